/**
 * Moves what does not change out of loops, the loops over work-items above all, and computes equal values once.
 *
 * An address is first rewritten as a sum whose terms are added outermost loop first, with its constant last. The taps of
 * a stencil then share one sum for each row, and work-items that run together share their loads.
 *
 *     for x: out[y * w + x] = in[y * w + x + 1];   ->   from = in + y * w; to = out + y * w;
 *                                                       for x: to[x] = from[x + 1];
 *
 * What leaves a loop may run for a trip that never happens, so it has to be safe for any arguments: an operator, a
 * built-in, or a read whose address has been clamped. The user's functions and `guarded` reads stay where they are.
 *
 * Requires: roots are placed. Ensures: no node stands twice, and none is shared with the input.
 */

import { constantNumber, u32 } from '../../ir/constants';
import { declaredEffect } from '../../ir/effects';
import type { Body, IrFunction, Node, Root, TargetOperation, Value, Variable } from '../../ir/nodes';
import { isOperator, OPERATORS } from '../../ir/operators';
import { I32, U32 } from '../../ir/types';
import { mapBodies, someNode, visit } from '../../ir/walk';
import { isAccess, isPure, withOffset } from '../machine';

/** A list that is being written. */
interface Scope {
  readonly nodes: Node[];
  /** How many loops enclose it. */
  readonly depth: number;
  open: boolean;
}

interface Sum {
  readonly terms: ReadonlyMap<Value, number>;
  readonly constant: number;
}

type Identified = Value | Root | Variable | IrFunction | TargetOperation;

const MAX_TERMS = 8;
/** Taken off an address's terms and added to its constant, so that taps to the left have positive offsets too. */
const OFFSET_BIAS = 1024;

export function hoistInvariants(body: Body): Body {
  return new Hoister(body).list(body, 0);
}

class Hoister {
  private readonly replacements = new Map<Value, Value>();
  private readonly known = new Map<string, { value: Node; scope: Scope }>();
  private readonly ids = new Map<Identified, number>();
  private readonly depths = new Map<Value, number>();
  private readonly sums = new Map<Value, Sum>();
  /** Each root that the body writes, and each variable, with how often so far: reads are equal only between two writes. */
  private readonly writes = new Map<Root | Variable, number>();
  /** For each enclosing loop, the list that holds it. */
  private readonly preheaders: Scope[] = [];
  /** A procedure may write local memory that the body only reads. */
  private readonly callsProcedures: boolean;
  private scope: Scope = { nodes: [], depth: 0, open: true };

  constructor(body: Body) {
    this.callsProcedures = someNode(body, (node) => declaredEffect(node) === 'writes');
    visit(body, (node) => {
      if (node.op === 'set') this.writes.set(node.variable, 0);
      else if (isAccess(node) && node.op !== 'read') this.writes.set(node.root, 0);
    });
  }

  list(body: Body, depth: number): Body {
    const outer = this.scope;
    const scope = { nodes: [], depth, open: true };
    this.scope = scope;
    for (const node of body) this.replacements.set(node, this.node(node));
    scope.open = false;
    this.scope = outer;
    return scope.nodes;
  }

  private node(original: Node): Value {
    let node: Node = { ...original, args: original.args.map((arg) => this.replacements.get(arg) ?? arg) };
    if (isAccess(node)) node = withOffset(node, this.address(node.args[0]));
    if (node.op === 'read' && !node.volatile) {
      const fixed = !this.writes.has(node.root) && !(node.root.kind === 'local' && this.callsProcedures);
      return this.share(node, fixed && !node.guarded);
    }
    if (node.op === 'get') return this.share(node, false);
    // The user's own function might not end, given arguments that a condition keeps from it.
    if (isPure(node)) return this.share(node, node.op !== 'call' || node.callee.library);

    if (isAccess(node) && node.op !== 'read') this.invalidate([node.root]);
    if (node.op === 'set') this.invalidate([node.variable]);
    if (node.op === 'loop') {
      this.invalidate(this.writes.keys());
      this.preheaders.push(this.scope);
    }
    const depth = this.preheaders.length;
    node = mapBodies(node, (child) => this.list(child, depth));
    if (node.op === 'loop') this.preheaders.pop();
    return this.append(node, this.scope);
  }

  private invalidate(roots: Iterable<Root | Variable>): void {
    for (const root of roots) this.writes.set(root, (this.writes.get(root) ?? 0) + 1);
  }

  private append(node: Node, scope: Scope): Node {
    scope.nodes.push(node);
    this.depths.set(node, scope.depth);
    this.id(node);
    // In program order, so that the recursion is shallow.
    if (node.type === U32 || node.type === I32) this.sum(node);
    return node;
  }

  private share(node: Node, movable: boolean): Value {
    const key = this.key(node);
    const earlier = this.known.get(key);
    if (earlier?.scope.open) return earlier.value;
    const depth = Math.max(0, ...node.args.map((arg) => this.depth(arg)));
    const scope = (movable && this.preheaders[depth]) || this.scope;
    this.known.set(key, { value: node, scope });
    return this.append(node, scope);
  }

  private key(node: Node): string {
    const args = node.args.map((arg) =>
      arg.op === 'const'
        ? `${arg.type.name}:${arg.lanes.map((lane) => (Object.is(lane, -0) ? '-0' : lane))}`
        : `%${this.id(arg)}`,
    );
    if (isOperator(node.op) && OPERATORS[node.op].commutes) args.sort();
    return `${node.op} ${node.type.name} ${args.join(' ')} ${this.attributes(node)}`;
  }

  private attributes(node: Node): string | number {
    switch (node.op) {
      case 'swizzle':
        return node.lanes.join();
      case 'insert':
        return node.lane;
      case 'call':
        return this.id(node.callee);
      case 'target':
        return this.id(node.operation);
      case 'get':
        return `${this.id(node.variable)} ${this.writes.get(node.variable)}`;
      case 'id':
        return node.id + node.dimension;
      case 'read':
        return node.root.kind === 'launch' ? '' : `${this.id(node.root)} ${this.writes.get(node.root)}`;
      default:
        return '';
    }
  }

  private id(thing: Identified): number {
    const id = this.ids.get(thing) ?? this.ids.size;
    this.ids.set(thing, id);
    return id;
  }

  private depth(value: Value): number {
    return this.depths.get(value) ?? 0;
  }

  private address(value: Value): Value {
    const { terms, constant } = this.sum(value);
    const pure = (op: 'add' | 'mul' | 'convert', ...args: Value[]): Value => this.share({ op, type: U32, args }, true);
    const ordered = [...terms].sort(([a], [b]) => this.depth(a) - this.depth(b) || this.id(a) - this.id(b));
    const values = ordered.map(([term, factor]) => {
      const unsigned = term.type === U32 ? term : pure('convert', term);
      return factor === 1 ? unsigned : pure('mul', unsigned, u32(factor));
    });
    if (values.length === 0) return u32(constant);
    const bias = values.length > 1 && this.preheaders.length > 0 ? OFFSET_BIAS : 0;
    if (bias) values[0] = pure('add', values[0], u32(-bias));
    const total = values.reduce((sum, term) => pure('add', sum, term));
    return pure('add', total, u32(constant + bias));
  }

  private sum(value: Value): Sum {
    let sum = this.sums.get(value);
    if (!sum) {
      sum = this.expand(value);
      if (!sum || sum.terms.size > MAX_TERMS) sum = { terms: new Map([[value, 1]]), constant: 0 };
      this.sums.set(value, sum);
    }
    return sum;
  }

  private expand(value: Value): Sum | undefined {
    if (value.op === 'const') return { terms: new Map(), constant: Number(value.lanes[0]) | 0 };
    if (value.op === 'param' || !value.args.every((arg) => arg.type === U32 || arg.type === I32)) return undefined;
    const [first, second] = value.args;
    switch (value.op) {
      case 'convert':
      case 'bitcast':
        return this.sum(first);
      case 'add':
      case 'sub':
        return combine([this.sum(first), 1], [this.sum(second), value.op === 'add' ? 1 : -1]);
      case 'shl': {
        const count = constantNumber(second);
        return count === undefined ? undefined : combine([this.sum(first), 1 << count]);
      }
      case 'mul': {
        const [other, factor] = first.op === 'const' ? [second, first] : [first, second];
        return factor.op === 'const' ? combine([this.sum(other), Number(factor.lanes[0])]) : undefined;
      }
      default:
        return undefined;
    }
  }
}

/** The sum of multiples of sums, modulo 2^32. */
function combine(...parts: (readonly [sum: Sum, factor: number])[]): Sum {
  const terms = new Map<Value, number>();
  let constant = 0;
  for (const [sum, factor] of parts) {
    constant = (constant + Math.imul(sum.constant, factor)) | 0;
    for (const [term, own] of sum.terms) {
      const total = ((terms.get(term) ?? 0) + Math.imul(own, factor)) | 0;
      if (total === 0) terms.delete(term);
      else terms.set(term, total);
    }
  }
  return { terms, constant };
}
