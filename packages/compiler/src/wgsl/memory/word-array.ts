/**
 * Reads, writes and updates by byte offset, in an array of words or of vectors of words. As on the CPU, a write or an
 * update outside the array is dropped, where WGSL would let it land on any element.
 */

import { advance, knownRemainder, quotient, wrapIndex } from '../../gpu-passes/offsets';
import type { Builder } from '../../ir/builder';
import { constant, constantNumber, u32 } from '../../ir/constants';
import type { MemoryNode, UpdateNode, Value } from '../../ir/nodes';
import { accessBytes, asNumeric, type NumericType, numeric, type Type, U32, VOID } from '../../ir/types';
import { atRunTime } from '../helpers';
import { allLanes, gather, type LaneOf, lanesOf, range, slice } from '../lanes';
import { addOperation, callTo } from '../operation';
import { typeName } from '../text/literals';
import type { Namer } from '../text/namer';
import { type Element, type RootAccess, strideOf } from './elements';
import { accessedType, alignmentOf } from './word-accesses';

export interface ArrayShape {
  /** The WGSL variable; several, for the pieces of an allocation that is larger than one binding. */
  readonly names: readonly string[];
  readonly pieceBytes?: number;
  readonly element: Element;
  readonly writable: boolean;
  /** Whether WGSL checks a constant index against the length, when it compiles. */
  readonly checked?: boolean;
  /** In elements. Without it, writes are known to be inside. */
  readonly length?: number | ((builder: Builder) => Value);
  /** Whether the device itself drops a store beyond `length`. */
  readonly dropsStrayStores?: boolean;
  /** Whether one more element follows `length`, for stray stores to land on. That takes no branch. */
  readonly hasSpare?: boolean;
  /** Moves an index to where the root lies in an array that it shares, and keeps it there. */
  readonly place?: (builder: Builder, index: Value) => Value;
}

/** Something done to one element: an expression, or statements that return the result. */
interface Operation {
  readonly name: string;
  readonly result: Type;
  readonly writes: boolean;
  readonly loops?: boolean;
  readonly text: (element: string, ...operands: string[]) => string;
}

/** One access that is being lowered. */
interface Access<Node extends RootAccess = RootAccess> {
  readonly b: Builder;
  readonly node: Node;
  /** The largest value that its offset can have. */
  readonly largestOffset: number;
}

/** Offsets that are known to be lower cannot have wrapped round. */
const WRAPPED_OFFSETS = 2 ** 31;

export class WordArray {
  private readonly type: NumericType;
  private readonly stride: number;
  private readonly helperNames = new Map<string, string>();

  constructor(
    private readonly shape: ArrayShape,
    private readonly namer: Namer,
  ) {
    this.type = shape.element.type;
    this.stride = strideOf(shape.element);
  }

  /** Gives the access's result, or `null` for a write. */
  lower(b: Builder, node: RootAccess, knownLimit = Number.POSITIVE_INFINITY): Value | null {
    const proved = node.op !== 'update' && node.inBounds && 'bytes' in node.root;
    const largestOffset = proved ? node.root.bytes - accessBytes(accessedType(node)) : knownLimit;
    if (node.op === 'update') return this.update({ b, node, largestOffset });
    if (node.op === 'read') return this.read({ b, node, largestOffset });
    this.write({ b, node, largestOffset });
    return null;
  }

  private read(access: Access<MemoryNode>): Value {
    const { b, node } = access;
    const type = accessedType(node);
    const { atomic } = this.shape.element;
    const start = this.firstLane(node);
    let lanes: LaneOf[];
    if (start === undefined) {
      const text = (element: string, lane: string): string => `${element}[${lane}]`;
      const operation = { name: 'load_lane', result: numeric(this.type.scalar), writes: false, text };
      lanes = allLanes(this.words(access).map(([index, lane]) => this.apply(access, operation, index, lane)));
    } else {
      const text = (element: string): string => (atomic ? `atomicLoad(&${element})` : element);
      const operation = { name: 'load', result: this.type, writes: false, text };
      const count = Math.ceil((start + type.lanes) / this.type.lanes);
      const indices = this.indices(access, this.stride, count);
      lanes = allLanes(indices.map((index) => this.apply(access, operation, index))).slice(start);
    }
    return b.bitcast(type, gather(b, lanes.slice(0, type.lanes)));
  }

  private write(access: Access<MemoryNode>): void {
    const { b, node } = access;
    const count = lanesOf(node.args[1]);
    const value = b.bitcast(numeric(this.type.scalar, count), node.args[1]);
    const width = this.type.lanes;
    if (this.firstLane(node) === 0 && count % width === 0) {
      const { atomic } = this.shape.element;
      const text = (element: string, a: string): string =>
        atomic ? `atomicStore(&${element}, ${a})` : `${element} = ${a}`;
      const operation = { name: 'store', result: VOID, writes: true, text };
      const indices = this.indices(access, this.stride, count / width);
      const part = (k: number): Value => slice(b, value, k * width, width);
      const storeAll = (): void => {
        for (const [k, index] of indices.entries()) this.applyInside(b, operation, index, [part(k)]);
      };
      const storeThoseInside = (): void => {
        for (const [k, index] of indices.entries()) this.apply(access, operation, index, part(k));
      };
      if (this.shape.dropsStrayStores || this.shape.hasSpare) {
        storeThoseInside();
        return;
      }
      // One test for all the elements, so that a driver can issue the stores together.
      const [first, last] = [...new Set([indices[0], indices[indices.length - 1]])].map((index) =>
        this.isInside(access, index),
      );
      if (first && last) b.if(b.op('and', first, last), storeAll, storeThoseInside);
      else if (first) b.if(first, storeAll);
      else storeAll();
      return;
    }
    const text = (element: string, lane: string, a: string): string => `${element}[${lane}] = ${a}`;
    const operation = { name: 'store_lane', result: VOID, writes: true, text };
    for (const [k, [index, lane]] of this.words(access).entries()) {
      this.apply(access, operation, index, lane, slice(b, value, k, 1));
    }
  }

  private update(access: Access<UpdateNode>): Value {
    const { b, node } = access;
    // This is how the library spells `atomic_load`.
    if (node.operator === 'or' && constantNumber(node.args[1]) === 0) {
      return this.read({
        ...access,
        node: { op: 'read', type: node.type, args: [node.args[0]], root: node.root, align: 4 },
      });
    }
    const words = node.args.slice(1).map((operand) => b.bitcast(this.type, operand));
    const operation = { name: node.operator, result: this.type, writes: true, ...this.atomicOperation(node) };
    const [index] = this.indices(access, 4, 1);
    return b.bitcast(asNumeric(node.type), this.apply(access, operation, index, ...words));
  }

  /** A function of naga's has to end in a `return`, so each loop is left by `break`. */
  private atomicOperation({ operator, type }: UpdateNode): Pick<Operation, 'text' | 'loops'> {
    // WGSL's compare-exchange may fail for no reason, and OpenCL's may not.
    if (operator === 'cmpxchg') {
      const text = (element: string, a: string, b: string): string => `var cl_old = ${a};
  loop {
    let cl_seen = atomicCompareExchangeWeak(&${element}, ${a}, ${b});
    cl_old = cl_seen.old_value;
    if cl_seen.exchanged || cl_old != ${a} { break; }
  }
  return cl_old;`;
      return { text, loops: true };
    }
    // A signed comparison, in an array of unsigned words.
    if ((operator === 'min' || operator === 'max') && type !== this.type) {
      const text = (element: string, a: string): string => `var cl_old: u32;
  loop {
    cl_old = atomicLoad(&${element});
    let cl_new = u32(${operator}(i32(cl_old), i32(${a})));
    if atomicCompareExchangeWeak(&${element}, cl_old, cl_new).exchanged { break; }
  }
  return cl_old;`;
      return { text, loops: true };
    }
    return { text: (element, a) => `atomic${operator[0].toUpperCase()}${operator.slice(1)}(&${element}, ${a})` };
  }

  /** The lane of its element at which an access starts, where that is a constant. */
  private firstLane(node: MemoryNode): number | undefined {
    if (alignmentOf(node) >= this.stride) return 0;
    const remainder = knownRemainder(node.args[0], this.stride);
    return remainder === undefined ? undefined : remainder >> 2;
  }

  /** The numbers of `count` units of `unitBytes`, from the one in which the access starts. */
  private indices({ b, node, largestOffset }: Access, unitBytes: number, count: number): Value[] {
    const first = quotient(b, node.args[0], unitBytes);
    const indices = range(count).map((k) => advance(b, first, k));
    return largestOffset < WRAPPED_OFFSETS ? indices : indices.map((index) => wrapIndex(b, index, unitBytes));
  }

  /** The element and lane of each word of an access. */
  private words(access: Access<MemoryNode>): [Value, Value][] {
    const { b, node } = access;
    const width = this.type.lanes;
    const count = accessedType(node).lanes;
    const start = this.firstLane(node);
    if (start === undefined) {
      const words = this.indices(access, 4, count);
      return words.map((word) => [b.op('shr', word, Math.log2(width)), b.op('and', word, width - 1)]);
    }
    const elements = this.indices(access, this.stride, Math.ceil((start + count) / width));
    return range(count, start).map((lane) => [elements[Math.floor(lane / width)], u32(lane % width)]);
  }

  private apply(access: Access, operation: Operation, index: Value, ...operands: Value[]): Value {
    const { b } = access;
    const { dropsStrayStores, hasSpare, length } = this.shape;
    // A loop that waits for its exchange to succeed would never end on a stray word.
    const needsTest = operation.writes && (operation.loops || !dropsStrayStores);
    const inside = needsTest ? this.isInside(access, index) : undefined;
    if (!inside) return this.applyInside(b, operation, index, operands);
    if (hasSpare && typeof length === 'number') {
      return this.applyInside(b, operation, b.op('min', b.convert(U32, index), length), operands);
    }
    const old = { name: 'old', type: operation.result };
    if (old.type !== VOID) b.set(old, constant(this.type, 0));
    b.if(inside, () => {
      const result = this.applyInside(b, operation, index, operands);
      if (old.type !== VOID) b.set(old, result);
    });
    return old.type === VOID ? inside : b.get(old);
  }

  /** The test for an index, unless it is known to pass. */
  private isInside({ b, node, largestOffset }: Access, index: Value): Value | undefined {
    const { length } = this.shape;
    if (length === undefined) return undefined;
    if (typeof length !== 'number') return b.op('lt', b.convert(U32, index), length(b));
    const end = largestOffset + accessBytes(node.args[1].type);
    return end <= length * this.stride ? undefined : b.op('lt', b.convert(U32, index), length);
  }

  private applyInside(b: Builder, operation: Operation, position: Value, operands: readonly Value[]): Value {
    const { names, writable, place, checked, length } = this.shape;
    const traits = {
      name: `${operation.name} ${names[0]}`,
      result: operation.result,
      effect: operation.writes ? 'writes' : writable ? 'reads' : 'none',
      varying: writable,
      loads: !operation.writes,
      hint: names[0],
    } as const;
    let index = place ? place(b, b.convert(U32, position)) : position;
    if (checked && index.op === 'const') {
      const inside = typeof length === 'number' && Number(index.lanes[0]) < length;
      if (!inside || !writable) index = atRunTime(b, index);
    }
    if (names.length === 1 && !operation.loops) {
      const spell = (at: string, ...rest: string[]): string => operation.text(`${names[0]}[${at}]`, ...rest);
      return addOperation(b, { ...traits, spell }, [index, ...operands]);
    }
    const name = this.helperNames.get(operation.name) ?? this.namer.name(`${names[0]}_${operation.name}`);
    this.helperNames.set(operation.name, name);
    const call = { ...traits, spell: callTo(name), declarations: [this.helper(name, operation, operands)] };
    return addOperation(b, call, [b.convert(U32, index), ...operands]);
  }

  /** A function for an operation that is more than an expression. */
  private helper(name: string, operation: Operation, operands: readonly Value[]): string {
    const { names, pieceBytes = 0 } = this.shape;
    const letters = ['cl_a', 'cl_b'].slice(0, operands.length);
    const parameters = ['cl_index: u32', ...operands.map(({ type }, k) => `${letters[k]}: ${typeName(type)}`)];
    const on = (element: string): string => {
      const text = operation.text(element, ...letters);
      return operation.loops ? text : operation.result === VOID ? `${text};` : `return ${text};`;
    };
    const perPiece = pieceBytes / this.stride;
    const arms = names.map((piece, k) => {
      const selector = k === names.length - 1 ? 'default' : `case ${k}u`;
      return `    ${selector} { ${on(`${piece}[cl_index % ${perPiece}u]`)} }\n`;
    });
    const body =
      names.length === 1 ? on(`${names[0]}[cl_index]`) : `switch cl_index / ${perPiece}u {\n${arms.join('')}  }`;
    const result = operation.result === VOID ? '' : ` -> ${typeName(operation.result)}`;
    return `fn ${name}(${parameters.join(', ')})${result} {\n  ${body}\n}`;
  }
}
