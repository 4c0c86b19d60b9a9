/** How a scalar or a vector of OpenCL C is written into the log, and read back. */

const LANE_BYTES: Readonly<Record<string, number>> = {
  ...{ char: 1, uchar: 1, short: 2, ushort: 2, half: 2 },
  ...{ int: 4, uint: 4, float: 4, long: 8, ulong: 8, double: 8 },
};

/** `float4` is four lanes of `float`. */
export function splitType(type: string): { lane: string; lanes: number; laneBytes: number } {
  const [, lane, lanes] = /^(\D+)(\d*)$/.exec(type) ?? [];
  return { lane, lanes: Number(lanes || 1), laneBytes: LANE_BYTES[lane] };
}

export const isNumberType = (type: string): boolean => splitType(type).laneBytes !== undefined;
export const isFloatType = (type: string): boolean => ['half', 'float', 'double'].includes(splitType(type).lane);

export function wordCount(type: string): number {
  const { lanes, laneBytes } = splitType(type);
  return laneBytes === 8 ? 2 * lanes : lanes;
}

/** An expression for each word of a value. Narrow integers are widened, and a half becomes a float. */
export function wordsOf(type: string, value: string): string[] {
  const { lane, lanes, laneBytes } = splitType(type);
  return Array.from({ length: lanes }, (_, index) => (lanes > 1 ? `${value}.s${index.toString(16)}` : value)).flatMap(
    (scalar) => {
      if (laneBytes === 8) return [`as_uint2(${scalar}).x`, `as_uint2(${scalar}).y`];
      return isFloatType(lane) ? `as_uint((float)${scalar})` : `(uint)${scalar}`;
    },
  );
}

/** A 64-bit integer beyond 2^53 is rounded. */
export function numbersIn(type: string, words: Uint32Array): number[] {
  const { lane, laneBytes } = splitType(type);
  const { buffer } = words.slice();
  if (lane === 'double') return [...new Float64Array(buffer)];
  if (laneBytes === 8) return [...new (lane === 'long' ? BigInt64Array : BigUint64Array)(buffer)].map(Number);
  if (isFloatType(lane)) return [...new Float32Array(buffer)];
  return [...(lane.startsWith('u') ? words : new Int32Array(buffer))];
}
