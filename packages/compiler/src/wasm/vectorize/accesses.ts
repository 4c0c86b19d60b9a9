/** Reads and writes for several work-items: one access where their addresses are consecutive, and otherwise one each. */

import type { MemoryNode, Value } from '../../ir/nodes';
import { accessBytes, asNumeric, numeric } from '../../ir/types';
import { WASM_HEAP } from '../abi';
import { maskBits } from '../machine';
import { gatherAddresses } from './addresses';
import { across, inRows, linear, type Spread, type SpreadBuilder, uniformValue } from './spread';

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
  const type = asNumeric(node.type);
  const address = spreadOf(node.args[0]);
  const read = (at: Value): Value => builder.add({ ...node, args: [at] });
  if (address.form !== 'linear' || Math.abs(address.stride) * builder.width > WASM_HEAP.margin / 2)
    return inRows(gatherAddresses(builder, node.args[0], spreadOf, mask).map(read));
  if (address.stride === 0) return linear(read(address.base));
  // Every other element, as of one colour in a mosaic. The two reads overlap, so as not to pass the last one.
  if (type.lanes === 1 && type.bits === 32 && address.stride === 8) {
    const [low, high] = [0, 4 * (builder.width - 1)].map((at) =>
      builder.add({ ...node, type: numeric(type.scalar, builder.width), args: [builder.op('add', address.base, at)] }),
    );
    return across(
      builder.construct(
        asNumeric(low.type),
        [low, high].map((half, odd) =>
          builder.swizzle(
            half,
            builder.items.filter((item) => item % 2 === odd),
          ),
        ),
      ),
    );
  }
  if (type.lanes > 1 || address.stride !== accessBytes(type)) return inRows(builder.rows(address).map(read));
  return across(builder.add({ ...node, type: numeric(type.scalar, builder.width), args: [address.base] }));
}

export function spreadWrite(
  builder: SpreadBuilder,
  node: MemoryNode,
  [address, value]: readonly Spread[],
  mask: Value | undefined,
): void {
  const write = (at: Value, stored: Value): void => void builder.add({ ...node, args: [at, stored] });
  const [uniformAddress, uniformStored] = [address, value].map(uniformValue);
  if (uniformAddress && uniformStored) {
    write(uniformAddress, uniformStored);
    return;
  }

  const bits = mask && maskBits(builder, mask);
  const separately = (): void => {
    const [addresses, values] = [builder.rows(address), builder.rows(value)];
    for (const item of builder.items) ifActive(builder, bits, item, () => write(addresses[item], values[item]));
  };
  const { scalar, lanes } = value.type;
  const bytes = accessBytes(value.type);
  const fitsOneVector = lanes === 1 || (bytes < 16 && lanes !== 3 && lanes * builder.width <= 16);
  if (address.form !== 'linear' || address.stride !== bytes || !fitsOneVector) {
    separately();
    return;
  }
  const together = (): void =>
    write(
      address.base,
      lanes === 1
        ? builder.vector(value)
        : builder.construct(numeric(scalar, lanes * builder.width), builder.rows(value)),
    );
  if (bits) builder.if(builder.op('eq', bits, 2 ** builder.width - 1), together, separately);
  else together();
}

/** `bits` is the mask as a number, or absent if all work-items are active. */
export function ifActive(builder: SpreadBuilder, bits: Value | undefined, item: number, build: () => void): void {
  if (bits) builder.if(builder.op('ne', builder.op('and', bits, 1 << item), 0), build);
  else build();
}
