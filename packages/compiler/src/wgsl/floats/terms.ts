/** Finds the terms of a float sum as a driver's optimiser could: through lanes, variables and memory. */

import type { Body, Node, OperatorNode, Root, Value, Variable } from '../../ir/nodes';
import { isFloat } from '../../ir/types';
import { visit } from '../../ir/walk';
import { lanesOf, origin } from '../lanes';
import { isPowerOfTwo } from './products';

/** A variable, or all of a root. */
export type Storage = Variable | Root;

/** Each term's name, with the set of signs that it has. */
export type Terms = Map<string, number>;
const PLUS = 1;
const MINUS = 2;
const opposite = (signs: number): number => ((signs & PLUS) << 1) | ((signs & MINUS) >> 1);

/** A sum with more steps than this is not searched to its end. */
const MAX_STEPS = 96;

export const isMultiplyAdd = (value: Value): value is OperatorNode & { op: 'mad' | 'fma' } =>
  value.op === 'mad' || value.op === 'fma';

export const isSum = (node: Value): boolean =>
  (node.op === 'add' || node.op === 'sub' || isMultiplyAdd(node)) && isFloat(node.type);

export function storageOf(node: Value): Storage | undefined {
  if (node.op === 'get' || node.op === 'set') return node.variable;
  return node.op === 'read' || node.op === 'write' ? node.root : undefined;
}

export const storedValue = (node: Node): Value | undefined =>
  node.op === 'set' || node.op === 'write' ? node.args.at(-1) : undefined;

/** Whether some term of one sum has the opposite sign in the other. */
export function cancel(first: Terms, second: Terms): boolean {
  for (const [name, signs] of second) if ((first.get(name) ?? 0) & opposite(signs)) return true;
  return false;
}

export class TermFinder {
  /** Values that are opaque already, and so count as one term. */
  readonly boundaries = new Set<Value>();
  /** For each `get` and `read`, the values that a driver may know it to give. */
  private readonly stored = new Map<Value, readonly Value[]>();
  private readonly numbers = new Map<object, number>();

  constructor(body: Body) {
    const lists = new Map<Storage, Value[]>();
    const shared = new Set<Storage>();
    visit(body, (node) => {
      // After a barrier, memory that other work-items share may hold anything.
      if (node.op === 'barrier') for (const root of shared) lists.delete(root);
      const [storage, value] = [storageOf(node), storedValue(node)];
      if (!storage || !isFloat((value ?? node).type)) return;
      if ('kind' in storage && storage.kind !== 'private') shared.add(storage);
      const list = lists.get(storage) ?? [];
      lists.set(storage, list);
      if (value) list.push(value);
      else this.stored.set(node, list);
    });
  }

  /** The values whose terms are also this one's, whatever their lanes and signs. */
  sources(value: Value): readonly Value[] {
    switch (value.op) {
      case 'add':
      case 'sub':
      case 'neg':
      case 'swizzle':
      case 'construct':
      case 'insert':
        return value.args;
      case 'mad':
      case 'fma':
        return value.args.slice(2);
      case 'mul':
        return isPowerOfTwo(value.args[1]) ? value.args.slice(0, 1) : [];
      case 'select':
        return value.args.slice(1);
      case 'get':
      case 'read':
        return this.stored.get(value) ?? [];
      default:
        return [];
    }
  }

  /** The terms of one lane of a sum's two sides, with the sum's own sign applied. Nothing, if there are too many. */
  sides(sum: Node, lane: number): readonly [Terms, Terms] | undefined {
    const [x, y, z] = sum.args;
    const first = isMultiplyAdd(sum) ? new Map([[this.productName(x, y, lane), PLUS]]) : this.termsOf(x, lane, PLUS);
    const second = this.termsOf(isMultiplyAdd(sum) ? z : y, lane, sum.op === 'sub' ? MINUS : PLUS);
    return first && second && [first, second];
  }

  /** Whether a lane of `term` may be among the terms of that lane of `sum`. */
  hasTerm(sum: Value, term: Value, lane: number): boolean {
    return term.op !== 'const' && (this.termsOf(sum, lane, PLUS)?.has(this.nameOf(term, lane)) ?? true);
  }

  /** Equal for lanes that a driver may find to be equal. */
  nameOf(given: Value, givenLane: number): string {
    const { value, lane } = origin({ value: given, lane: givenLane });
    // A driver drops `fabs` where it knows the sign.
    if (value.op === 'abs') return this.nameOf(value.args[0], lane);
    if (value.op === 'mul') return this.productName(value.args[0], value.args[1], lane);
    if (value.op === 'read') return `${this.number(value.root)}[${this.numberOrConstant(value.args[0], 0)}].${lane}`;
    return value.op === 'get' ? `${this.number(value.variable)}.${lane}` : this.numberOrConstant(value, lane);
  }

  private termsOf(whole: Value, wholeLane: number, wholeSign: number): Terms | undefined {
    const terms: Terms = new Map();
    const pending = [{ value: whole, lane: wholeLane, sign: wholeSign }];
    let steps = 0;
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (++steps > MAX_STEPS) return undefined;
      const { sign } = next;
      const { value, lane } = this.boundaries.has(next.value) ? next : origin(next);
      const name = this.nameOf(value, lane);
      const signs = terms.get(name) ?? 0;
      if (value.op === 'const' || signs & sign) continue;
      terms.set(name, signs | sign);
      if (this.boundaries.has(value)) continue;
      if (isMultiplyAdd(value)) terms.set(this.productName(value.args[0], value.args[1], lane), sign);
      for (const [index, source] of this.sources(value).entries()) {
        const flipped = negates(value, index, lane) ? opposite(sign) : sign;
        pending.push({ value: source, lane: lane % lanesOf(source), sign: flipped });
      }
    }
    return terms;
  }

  private productName(x: Value, y: Value, lane: number): string {
    const factors = [x, y].map((factor) => origin({ value: factor, lane }));
    return factors
      .map((factor) => this.numberOrConstant(factor.value, factor.lane))
      .sort()
      .join('*');
  }

  private numberOrConstant(value: Value, lane: number): string {
    return value.op === 'const' ? `=${value.lanes[lane]}` : `${this.number(value)}.${lane}`;
  }

  private number(thing: object): number {
    const number = this.numbers.get(thing) ?? this.numbers.size;
    this.numbers.set(thing, number);
    return number;
  }
}

/** Whether a value holds one of its `sources` with the opposite sign. */
export function negates(value: Value, source: number, lane: number): boolean {
  if (value.op === 'mul') return value.args[1].op === 'const' && value.args[1].lanes[lane] < 0;
  return value.op === 'neg' || (value.op === 'sub' && source === 1);
}
