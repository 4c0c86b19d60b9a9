/** Reads, writes and atomics for several work-items: one access where their addresses are consecutive, and otherwise one each. */

import type { MemoryNode, Node, Value } from '../../ir/nodes';
import { accessBytes, asNumeric, numeric } from '../../ir/types';
import { WASM_HEAP } from '../abi';
import { DISCARD_BYTES, maskBits, SCRATCH } from '../machine';
import { gatherAddresses } from './addresses';
import { across, type Clamped, inRows, linear, type Spread, type SpreadBuilder, uniformValue, upTo } from './spread';
import { pack, storedTypes, unpack } from './variables';

/** The work-items that do an access, if not all do. */
export interface Active {
  readonly mask: Value;
  /** If there may be none, nothing is known of any of their addresses. */
  readonly mayBeNone: boolean;
}

/**
 * `mask` has the active work-items, of which there is at least one; it is absent if all are. The others read too, from
 * an address that cannot trap, and what they get is never used.
 */
export function spreadRead(
  builder: SpreadBuilder,
  node: MemoryNode,
  spreadOf: (value: Value) => Spread,
  mask: Value | undefined,
): Spread {
  const address = spreadOf(node.args[0]);
  const isNear = (stride: number): boolean => Math.abs(stride) * builder.width <= WASM_HEAP.margin / 2;
  if (address.form === 'linear' && isNear(address.stride))
    return readLinear(builder, node, address.base, address.stride);
  const gather = (read: MemoryNode): Spread =>
    inRows(gatherAddresses(builder, node.args[0], spreadOf, mask).map((at) => builder.add({ ...read, args: [at] })));
  if (address.form === 'clamped' && isNear(address.stride))
    return readClamped(builder, { ...node, guarded: true }, address, gather);
  return gather(node);
}

function readLinear(builder: SpreadBuilder, node: MemoryNode, base: Value, stride: number): Spread {
  const type = asNumeric(node.type);
  const read = (at: Value, lanes = type.lanes): Value =>
    builder.add({ ...node, type: numeric(type.scalar, lanes), args: [at] });
  const bytes = accessBytes(type);
  if (stride === 0) return linear(read(base));
  if (type.lanes === 1 && stride === bytes) return across(read(base, builder.width));
  // Every other element, as of one colour in a mosaic. The two reads overlap, so as not to pass the last one.
  if (type.lanes === 1 && type.bits <= 32 && stride === 2 * bytes) {
    const halves = [0, builder.width - 1].map((first, odd) => {
      const half = read(builder.op('add', base, first * bytes), builder.width);
      return builder.swizzle(
        half,
        upTo(builder.width / 2).map((pair) => 2 * pair + odd),
      );
    });
    return across(builder.construct(builder.acrossType(type.scalar), halves));
  }
  return inRows(builder.rows(linear(base, stride)).map((at) => read(at)));
}

/** One scalar test shows that the bound holds back none of the work-items, as it almost never does. */
function readClamped(
  builder: SpreadBuilder,
  node: MemoryNode,
  address: Clamped,
  gather: (read: MemoryNode) => Spread,
): Spread {
  const { base, stride, bound, offset } = address;
  const type = asNumeric(node.type);
  const storage = type.lanes === 1 ? 'columns' : 'rows';
  const parts = storedTypes(builder, type, storage).map((stored) => ({ name: 'loaded', type: stored }));
  const keep = (spread: Spread): void =>
    pack(builder, spread, storage).forEach((part, index) => void builder.set(parts[index], part));
  const reach = stride * (builder.width - 1);
  const firstOutside = builder.op('sub', builder.op('max', bound, reach - 1), reach - 1);
  builder.if(
    builder.op('lt', base, firstOutside),
    () => keep(readLinear(builder, node, builder.op('add', offset, base), stride)),
    () => keep(gather(node)),
  );
  return unpack(
    parts.map((part) => builder.get(part)),
    storage,
  );
}

export function spreadWrite(
  builder: SpreadBuilder,
  node: MemoryNode,
  [address, value]: readonly Spread[],
  active: Active | undefined,
): void {
  if (address.form === 'linear' && !active?.mayBeNone) writeLinear(builder, node, address, value, active?.mask);
  else scatter(builder, node, address, value, active?.mask);
}

function writeLinear(
  builder: SpreadBuilder,
  node: MemoryNode,
  address: Spread & { form: 'linear' },
  value: Spread,
  mask: Value | undefined,
): void {
  const write = (stored: Value): void => void builder.add({ ...node, args: [address.base, stored] });
  const { scalar, lanes } = value.type;
  const bytes = accessBytes(value.type);
  const uniform = address.stride === 0 ? uniformValue(value) : undefined;
  const isOneVector =
    address.stride === bytes && (lanes === 1 || (bytes < 16 && lanes !== 3 && lanes * builder.width <= 16));
  const writeAll = (): void => {
    if (!isOneVector) scatter(builder, node, address, value, undefined);
    else if (lanes === 1) write(builder.vector(value));
    else write(builder.construct(numeric(scalar, lanes * builder.width), builder.rows(value)));
  };
  if (uniform) write(uniform);
  else if (!mask) writeAll();
  else if (isOneVector && lanes === 1 && (node.root.kind === 'local' || node.root.kind === 'private')) {
    // No other thread uses this memory, so what the inactive work-items have there can be written back.
    const type = builder.acrossType(scalar);
    const old = builder.add({ ...node, op: 'read', type, args: [address.base], volatile: true });
    write(builder.select(mask, builder.vector(value), old));
  } else {
    const areAll = builder.op('eq', maskBits(builder, mask), 2 ** builder.width - 1);
    builder.if(areAll, writeAll, () => scatter(builder, node, address, value, mask));
  }
}

/** Which work-items are active is hard to predict, so the others write too, where nothing reads. */
function scatter(
  builder: SpreadBuilder,
  node: MemoryNode,
  address: Spread,
  value: Spread,
  mask: Value | undefined,
): void {
  const canDiscard = mask && accessBytes(value.type) <= DISCARD_BYTES;
  const discard = canDiscard && builder.splat(builder.target(SCRATCH), builder.width);
  const addresses = builder.rows(discard ? across(builder.select(mask, builder.vector(address), discard)) : address);
  const values = builder.rows(value);
  const bits = mask && !canDiscard ? maskBits(builder, mask) : undefined;
  for (const item of builder.items)
    ifActive(builder, bits, item, () => builder.add({ ...node, args: [addresses[item], values[item]] }));
}

/** Runs a node for each active work-item in turn. */
export function oneAtATime(
  builder: SpreadBuilder,
  node: Node,
  args: readonly Spread[],
  mask: Value | undefined,
): Spread {
  const bits = mask && maskBits(builder, mask);
  const rows = args.map((arg) => builder.rows(arg));
  return inRows(
    builder.items.map((item) => {
      const result = { name: 'result', type: node.type };
      ifActive(builder, bits, item, () =>
        builder.set(result, builder.add({ ...node, args: rows.map((row) => row[item]) })),
      );
      return builder.get(result);
    }),
  );
}

/** `bits` is the mask as a number, or absent if all work-items are active. */
function ifActive(builder: SpreadBuilder, bits: Value | undefined, item: number, build: () => void): void {
  if (bits) builder.if(builder.op('ne', builder.op('and', bits, 1 << item), 0), build);
  else build();
}
