/** Moves lanes of 8 or 16 bits into and out of 32-bit words. */

import type { Builder } from '../ir/builder';
import type { Value } from '../ir/nodes';
import { asNumeric, type NumericType, numeric, U32 } from '../ir/types';
import { WORD_BYTES } from './narrow-runs';

const unsignedLane = ({ bits }: NumericType): NumericType => numeric(bits === 8 ? 'u8' : 'u16');

/** Each lane's bits, as the low bits of a u32. */
export function packLanes(b: Builder, value: Value): Value[] {
  const type = asNumeric(value.type);
  return Array.from({ length: type.lanes }, (_, lane) =>
    b.convert(U32, b.bitcast(unsignedLane(type), b.lane(value, lane))),
  );
}

/** The value that starts at byte `first` of these words. */
export function unpackLanes(b: Builder, words: readonly Value[], first: number, type: NumericType): Value {
  const laneBytes = type.bits / 8;
  const lanes = Array.from({ length: type.lanes }, (_, lane) => {
    const at = first + lane * laneBytes;
    const [index, byte] = [Math.floor(at / WORD_BYTES), at % WORD_BYTES];
    let bits = b.op('shr', words[index], 8 * byte);
    if (byte + laneBytes > WORD_BYTES) bits = b.op('or', bits, b.op('shl', words[index + 1], 8));
    return b.bitcast(numeric(type.scalar), b.convert(unsignedLane(type), bits));
  });
  return b.construct(type, lanes);
}
