/** Loads, stores, copies and clears of C objects in memory. */
import { constant, u32 } from '../../ir/constants';
import type { Value, Variable } from '../../ir/nodes';
import { BOOL, numeric, POINTER, U32, VOID } from '../../ir/types';
import type { Token } from '../preprocess/token';
import { alignOf, arrayOf, irType, isAggregate, numberType, sizeOf, type Type } from '../types';
import type { Lowering } from './context';

export interface Address {
  readonly pointer: Value;
  readonly align: number;
  readonly volatile: boolean;
}

/** No access gains from knowing more. */
const MAX_ALIGN = 16;
/** Longer arrays are copied and cleared in a loop. */
export const UNROLLED_BYTES = 256;
/** Larger structs are copied and cleared as words, whatever their members. */
const MEMBERWISE_BYTES = 4096;
const BYTE = numeric('u8');

export function addressOfType(pointer: Value, type: Type, volatile = false): Address {
  return { pointer, align: Math.min(alignOf(type), MAX_ALIGN), volatile };
}

/** Moves by a number of bytes, or by `index` times that number. */
export function advance({ builder }: Lowering, from: Address, bytes: number, index?: Value): Address {
  const constantBytes = index?.op === 'const' ? Math.imul(Number(index.lanes[0]), bytes) : bytes;
  const offset = index && index.op !== 'const' ? builder.op('mul', index, bytes) : constantBytes;
  const align = constantBytes === 0 ? from.align : Math.min(from.align, (constantBytes & -constantBytes) >>> 0);
  return { pointer: builder.offset(from.pointer, offset), align, volatile: from.volatile };
}

export function load(lowering: Lowering, { pointer, align, volatile }: Address, type: Type, at: Token): Value {
  const ir = irType(type);
  const node = {
    op: 'load',
    type: ir === BOOL ? BYTE : ir,
    args: [pointer],
    align,
    place: lowering.place(at),
  } as const;
  const value = lowering.builder.add(volatile ? { ...node, volatile } : node);
  return ir === BOOL ? lowering.builder.convert(BOOL, value) : value;
}

export function store(lowering: Lowering, { pointer, align, volatile }: Address, value: Value, at: Token): void {
  const stored = value.type === BOOL ? lowering.builder.convert(BYTE, value) : value;
  const node = { op: 'store', type: VOID, args: [pointer, stored], align, place: lowering.place(at) } as const;
  lowering.builder.add(volatile ? { ...node, volatile } : node);
}

/** Zero, or the null pointer. */
export function zeroOf({ builder }: Lowering, type: Type): Value {
  return type.kind === 'number'
    ? constant(type.ir, 0)
    : builder.add({ op: 'to_pointer', type: POINTER, args: [u32(0)] });
}

export function copy(lowering: Lowering, to: Address, from: Address, type: Type, at: Token): void {
  eachScalar(lowering, type, [to, from], (part, [target, source]) =>
    store(lowering, target, load(lowering, source, part, at), at),
  );
}

export function clear(lowering: Lowering, address: Address, type: Type, at: Token): void {
  eachScalar(lowering, type, [address], (part, [target]) => store(lowering, target, zeroOf(lowering, part), at));
}

/** Visits the same number, vector or pointer of several objects of one type, for each that the type holds. */
function eachScalar(
  lowering: Lowering,
  type: Type,
  objects: readonly Address[],
  visit: (type: Type, parts: readonly Address[]) => void,
): void {
  const { builder } = lowering;
  const size = sizeOf(type);
  const inner = (part: Type, bytes: number, index?: Value): void =>
    eachScalar(
      lowering,
      part,
      objects.map((object) => advance(lowering, object, bytes, index)),
      visit,
    );
  if (size === 0) return;
  if (!isAggregate(type)) {
    visit(type, objects);
  } else if (type.kind === 'record' && type.keyword === 'struct' && size <= MEMBERWISE_BYTES) {
    for (const field of type.fields ?? []) inner(field.type, field.offset);
  } else if (type.kind === 'record') {
    const word = numberType(type.align >= 4 ? 'u32' : type.align === 2 ? 'u16' : 'u8');
    inner(arrayOf(word, size / sizeOf(word)), 0);
  } else if (size <= UNROLLED_BYTES) {
    for (let offset = 0; offset < size; offset += sizeOf(type.element)) inner(type.element, offset);
  } else {
    const counter: Variable = { name: 'index', type: U32 };
    builder.set(counter, u32(0));
    builder.loop('elements', (label) => {
      const index = builder.get(counter);
      builder.breakIf(builder.op('ge', index, type.length ?? 0), label);
      inner(type.element, sizeOf(type.element), index);
      builder.set(counter, builder.op('add', index, 1));
    });
  }
}
