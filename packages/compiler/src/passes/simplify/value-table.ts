import type { Constant, Lane, Node, Value } from '../../ir/nodes';
import { isOperator, OPERATORS } from '../../ir/operators';
import type { Type } from '../../ir/types';

/** How far the table had come; see `leave`. */
export interface ValueMark {
  readonly entries: number;
  readonly facts: number;
}

interface Entry {
  readonly node: Node;
  /** Only a pure node has one. */
  readonly hash: number | undefined;
  /** The entry with the same hash that this one went in front of. */
  readonly next: Entry | undefined;
}

const OUT_OF_SCOPE = -1;

/** The values that are in scope at the point being built, and for the pure ones, which computation each stands for. */
export class ValueTable {
  private readonly ids = new Map<object | string, number>();
  private readonly constants = new Map<Type, Map<Lane | string, Constant>>();
  private readonly buckets = new Map<number, Entry | undefined>();
  private readonly entries: Entry[] = [];
  private readonly facts = new Map<Value, Constant>();
  /** How to forget each fact that holds only in its scope. */
  private readonly forgetters: (() => void)[] = [];

  /** The one object for this constant, so that `===` compares constants too. */
  intern(value: Constant): Constant {
    const { type, lanes } = value;
    if (lanes.length > 1 && this.ids.has(value)) return value;
    let ofType = this.constants.get(type);
    if (!ofType) {
      ofType = new Map();
      this.constants.set(type, ofType);
    }
    const key = lanes.length === 1 ? laneKey(lanes[0]) : lanes.map(laneKey).join();
    const known = ofType.get(key);
    if (known) return known;
    ofType.set(key, value);
    this.id(value);
    return value;
  }

  /** The same for pure nodes that compute the same thing. The arguments' order is left out, as some operators commute. */
  hashOf(node: Node): number {
    let hash = Math.imul(this.id(node.op), 0x2c1b3c6d);
    for (const arg of node.args) {
      const id = Math.imul(this.id(arg), 0x297a2d39);
      hash += id ^ (id >>> 15);
    }
    return hash & 0x3fffffff;
  }

  find(node: Node, hash: number): Value | undefined {
    for (let entry = this.buckets.get(hash); entry; entry = entry.next) if (isSame(entry.node, node)) return entry.node;
    return undefined;
  }

  define(node: Node, hash: number | undefined): void {
    const entry = { node, hash, next: hash === undefined ? undefined : this.buckets.get(hash) };
    this.entries.push(entry);
    if (hash !== undefined) this.buckets.set(hash, entry);
  }

  /** Records that a condition has this value until the current scope ends. */
  assume(condition: Value, value: Constant): void {
    if (this.facts.has(condition)) return;
    this.facts.set(condition, this.intern(value));
    this.whenScopeEnds(() => this.facts.delete(condition));
  }

  whenScopeEnds(forget: () => void): void {
    this.forgetters.push(forget);
  }

  assumed(condition: Value): Value | undefined {
    return this.facts.get(condition);
  }

  isVisible(value: Value): boolean {
    return this.ids.get(value) !== OUT_OF_SCOPE;
  }

  mark(): ValueMark {
    return { entries: this.entries.length, facts: this.forgetters.length };
  }

  /** Ends the scope of everything defined since the mark. */
  leave(mark: ValueMark): void {
    for (const forget of this.forgetters.splice(mark.facts).reverse()) forget();
    for (const { node, hash, next } of this.entries.splice(mark.entries).reverse()) {
      if (hash !== undefined) this.buckets.set(hash, next);
      this.ids.set(node, OUT_OF_SCOPE);
    }
  }

  private id(thing: object | string): number {
    let id = this.ids.get(thing);
    if (id === undefined) {
      id = this.ids.size + 1;
      this.ids.set(thing, id);
    }
    return id;
  }
}

/** A `Map` takes -0 for 0. */
const laneKey = (lane: Lane): Lane | string => (Object.is(lane, -0) ? '-0' : lane);

/** Whether two pure nodes differ at most in their arguments. */
export function isSameOperation(a: Node, b: Node): boolean {
  return a.op === b.op && a.type === b.type && a.args.length === b.args.length && detail(a) === detail(b);
}

function isSame(a: Node, b: Node): boolean {
  if (!isSameOperation(a, b)) return false;
  if (a.args.every((arg, index) => arg === b.args[index])) return true;
  return isOperator(a.op) && !!OPERATORS[a.op].commutes && a.args[0] === b.args[1] && a.args[1] === b.args[0];
}

function detail(node: Node): unknown {
  switch (node.op) {
    case 'swizzle':
      return node.lanes.length === 1 ? node.lanes[0] : node.lanes.join();
    case 'insert':
      return node.lane;
    case 'call':
      return node.callee;
    case 'target':
      return node.operation;
    case 'address':
    case 'read':
      return node.root;
    case 'id':
      return node.id + node.dimension;
    case 'texture':
      return node.access + node.parameter;
    default:
      return undefined;
  }
}
