/** Reads, writes and updates by byte offset, in an array of words or of vectors of words. */

import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { MemoryNode, UpdateNode, Value } from '../../ir/nodes';
import { asNumeric, type NumericType, numeric, type Type, U32, VOID } from '../../ir/types';
import { allLanes, gather, type LaneOf, lanesOf, range, slice } from '../lanes';
import { atRunTime, callNative, callTo, type Native } from '../native';
import { typeName } from '../text/literals';
import type { Namer } from '../text/namer';
import { type Element, strideOf } from './elements';
import { advance, knownRemainder, quotient } from './offsets';
import { accessedType, alignmentOf } from './word-accesses';

export interface ArrayShape {
  /** The WGSL variable; several, for the pieces of an allocation that is larger than one binding. */
  readonly names: readonly string[];
  readonly pieceBytes?: number;
  readonly element: Element;
  readonly writable: boolean;
  /** Whether WGSL checks a constant index against the length, when it compiles. */
  readonly checked?: boolean;
  /** In elements, where it is a constant. */
  readonly length?: number;
  /** Moves an index to where the root lies in an array that it shares, and keeps it there. */
  readonly confine?: (builder: Builder, index: Value) => Value;
}

/** Something done to one element: an expression, or statements that return the result. */
interface Operation {
  readonly name: string;
  readonly result: Type;
  readonly writes: boolean;
  readonly loops?: boolean;
  readonly text: (element: string, ...operands: string[]) => string;
}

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

  read(b: Builder, node: MemoryNode): Value {
    const type = accessedType(node);
    const { atomic } = this.shape.element;
    const start = this.firstLane(node);
    let lanes: LaneOf[];
    if (start === undefined) {
      const text = (element: string, lane: string): string => `${element}[${lane}]`;
      const operation = { name: 'load_lane', result: numeric(this.type.scalar), writes: false, text };
      lanes = allLanes(this.words(b, node).map(([index, lane]) => this.apply(b, operation, index, lane)));
    } else {
      const text = (element: string): string => (atomic ? `atomicLoad(&${element})` : element);
      const operation = { name: 'load', result: this.type, writes: false, text };
      const first = quotient(b, node.args[0], this.stride);
      const count = Math.ceil((start + type.lanes) / this.type.lanes);
      lanes = allLanes(range(count).map((k) => this.apply(b, operation, advance(b, first, k)))).slice(start);
    }
    return b.bitcast(type, gather(b, lanes.slice(0, type.lanes)));
  }

  write(b: Builder, node: MemoryNode): void {
    const count = lanesOf(node.args[1]);
    const value = b.bitcast(numeric(this.type.scalar, count), node.args[1]);
    const width = this.type.lanes;
    if (this.firstLane(node) === 0 && count % width === 0) {
      const { atomic } = this.shape.element;
      const text = (element: string, a: string): string =>
        atomic ? `atomicStore(&${element}, ${a})` : `${element} = ${a}`;
      const operation = { name: 'store', result: VOID, writes: true, text };
      const first = quotient(b, node.args[0], this.stride);
      for (const k of range(count / width))
        this.apply(b, operation, advance(b, first, k), slice(b, value, k * width, width));
      return;
    }
    const text = (element: string, lane: string, a: string): string => `${element}[${lane}] = ${a}`;
    const operation = { name: 'store_lane', result: VOID, writes: true, text };
    for (const [k, [index, lane]] of this.words(b, node).entries()) {
      this.apply(b, operation, index, lane, slice(b, value, k, 1));
    }
  }

  update(b: Builder, node: UpdateNode): Value {
    const [offset, ...operands] = node.args;
    const words = operands.map((operand) => b.bitcast(this.type, operand));
    const operation = { name: node.operator, result: this.type, writes: true, ...this.atomicOperation(node) };
    return b.bitcast(asNumeric(node.type), this.apply(b, operation, quotient(b, offset, 4), ...words));
  }

  private atomicOperation({ operator, type }: UpdateNode): Pick<Operation, 'text' | 'loops'> {
    // WGSL's compare-exchange may fail for no reason, and OpenCL's may not.
    if (operator === 'cmpxchg') {
      const text = (element: string, a: string, b: string): string => `loop {
    let cl_seen = atomicCompareExchangeWeak(&${element}, ${a}, ${b});
    if cl_seen.exchanged || cl_seen.old_value != ${a} { return cl_seen.old_value; }
  }`;
      return { text, loops: true };
    }
    // A signed comparison, in an array of unsigned words.
    if ((operator === 'min' || operator === 'max') && type !== this.type) {
      const text = (element: string, a: string): string => `loop {
    let cl_old = atomicLoad(&${element});
    let cl_new = u32(${operator}(i32(cl_old), i32(${a})));
    if atomicCompareExchangeWeak(&${element}, cl_old, cl_new).exchanged { return cl_old; }
  }`;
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

  /** The element and lane of each word of an access. */
  private words(b: Builder, node: MemoryNode): [Value, Value][] {
    const width = this.type.lanes;
    const start = this.firstLane(node);
    const first = quotient(b, node.args[0], start === undefined ? 4 : this.stride);
    return range(accessedType(node).lanes).map((k) => {
      if (start !== undefined) return [advance(b, first, Math.floor((start + k) / width)), u32((start + k) % width)];
      const word = advance(b, first, k);
      return [b.op('shr', word, Math.log2(width)), b.op('and', word, width - 1)];
    });
  }

  private apply(b: Builder, operation: Operation, position: Value, ...operands: Value[]): Value {
    const { names, writable, confine, checked, length = 0 } = this.shape;
    const effect = operation.writes ? 'writes' : writable ? 'reads' : undefined;
    const traits: Omit<Native, 'text'> = { effect, varying: writable, hint: names[0] };
    let index = confine ? confine(b, b.convert(U32, position)) : position;
    if (checked && index.op === 'const' && (Number(index.lanes[0]) >= length || !writable)) index = atRunTime(b, index);
    if (names.length === 1 && !operation.loops) {
      const text: Native['text'] = (at, ...rest) => operation.text(`${names[0]}[${at}]`, ...rest);
      return callNative(b, operation.result, [index, ...operands], { ...traits, text });
    }
    const name = this.helperNames.get(operation.name) ?? this.namer.name(`${names[0]}_${operation.name}`);
    this.helperNames.set(operation.name, name);
    const native = { ...traits, text: callTo(name), declaration: this.helper(name, operation, operands) };
    return callNative(b, operation.result, [b.convert(U32, index), ...operands], native);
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
