import type { Constant, Node, Value } from '../../ir/nodes';
import { isOperator, OPERATORS } from '../../ir/operators';

/** How far the table had come; see `leave`. */
export interface ValueMark {
  readonly keys: number;
  readonly nodes: number;
}

/** The values that are in scope at the point being built, and for the pure ones, which computation each stands for. */
export class ValueTable {
  private readonly ids = new Map<object, number>();
  private readonly constants = new Map<string, Constant>();
  private readonly byKey = new Map<string, Value>();
  private readonly keys: string[] = [];
  private readonly nodes: Node[] = [];
  private readonly hidden = new Set<Value>();

  /** The one object for this constant, so that `===` compares constants too. */
  intern(value: Constant): Constant {
    if (this.ids.has(value)) return value;
    let key = value.type.name;
    for (const lane of value.lanes) key += Object.is(lane, -0) ? ' -0' : ` ${lane}`;
    const known = this.constants.get(key);
    if (known) return known;
    this.constants.set(key, value);
    this.id(value);
    return value;
  }

  /** The same for two pure nodes exactly when they compute the same thing. */
  keyOf(node: Node): string {
    const { args } = node;
    let key = `${node.op} ${node.type.name} ${this.detail(node)}`;
    if (isOperator(node.op) && OPERATORS[node.op].commutes) {
      const [a, b] = [this.id(args[0]), this.id(args[1])];
      return a < b ? `${key} ${a} ${b}` : `${key} ${b} ${a}`;
    }
    for (const arg of args) key += ` ${this.id(arg)}`;
    return key;
  }

  find(key: string): Value | undefined {
    return this.byKey.get(key);
  }

  define(node: Node, key?: string): void {
    this.nodes.push(node);
    if (key !== undefined) this.remember(key, node);
  }

  /** Records that a condition has this value until the current scope ends. */
  assume(condition: Value, value: Constant): void {
    const key = `known ${this.id(condition)}`;
    if (!this.byKey.has(key)) this.remember(key, this.intern(value));
  }

  assumed(condition: Value): Value | undefined {
    return this.byKey.get(`known ${this.id(condition)}`);
  }

  isVisible(value: Value): boolean {
    return !this.hidden.has(value);
  }

  mark(): ValueMark {
    return { keys: this.keys.length, nodes: this.nodes.length };
  }

  /** Ends the scope of everything defined since the mark. */
  leave(mark: ValueMark): void {
    for (const key of this.keys.splice(mark.keys)) this.byKey.delete(key);
    for (const node of this.nodes.splice(mark.nodes)) this.hidden.add(node);
  }

  private remember(key: string, value: Value): void {
    this.byKey.set(key, value);
    this.keys.push(key);
  }

  private id(thing: object): number {
    let id = this.ids.get(thing);
    if (id === undefined) {
      id = this.ids.size;
      this.ids.set(thing, id);
    }
    return id;
  }

  private detail(node: Node): string | number {
    switch (node.op) {
      case 'swizzle':
        return node.lanes.join();
      case 'insert':
        return node.lane;
      case 'call':
        return this.id(node.callee);
      case 'address':
      case 'read':
        return this.id(node.root);
      case 'id':
        return node.id + node.dimension;
      case 'texture':
        return node.access + node.parameter;
      default:
        return '';
    }
  }
}
