/** The basic operations on doubles, with IEEE 754's results: JavaScript's own, or worked out in whole numbers. */
import type { Context } from '@texelcl/runtime';
import type { Random } from '@texelcl/test-support';

type Operands = readonly [number, number, number];

const view = new DataView(new ArrayBuffer(8));

function bitsOf(value: number): bigint {
  view.setFloat64(0, value);
  return view.getBigUint64(0);
}

function fromBits(bits: bigint): number {
  view.setBigUint64(0, bits);
  return view.getFloat64(0);
}

/** A finite double as `whole * 2^power`. */
function decompose(value: number) {
  const bits = bitsOf(Math.abs(value));
  const steps = bits >> 52n > 0n ? (bits >> 52n) - 1n : 0n;
  const size = bits - (steps << 52n);
  return { whole: value < 0 ? -size : size, power: Number(steps) - 1074 };
}

function fusedMultiplyAdd(x: number, y: number, z: number): number {
  if (!Number.isFinite(x) || !Number.isFinite(y) || x === 0 || y === 0) return x * y + z;
  if (!Number.isFinite(z)) return z;
  const [a, b, c] = [x, y, z].map(decompose);
  const power = Math.min(a.power + b.power, c.power);
  const sum = ((a.whole * b.whole) << BigInt(a.power + b.power - power)) + (c.whole << BigInt(c.power - power));
  if (sum === 0n) return 0;

  const size = sum < 0n ? -sum : sum;
  const steps = BigInt(Math.max(0, size.toString(2).length - 53 + power + 1074));
  const dropped = steps - BigInt(1074 + power);
  const kept = size >> dropped;
  const roundsUp = dropped > 0n && 2n * (size - (kept << dropped)) + (kept & 1n) > 1n << dropped;
  const bits = kept + BigInt(roundsUp) + (steps << 52n);
  return (sum < 0n ? -1 : 1) * (bits >= bitsOf(Infinity) ? Infinity : fromBits(bits));
}

/** Adding 2^52 leaves no room for a fraction. */
const rint = (x: number) => (Math.abs(x) >= 2 ** 52 ? x : Math.sign(x) * (Math.abs(x) + 2 ** 52 - 2 ** 52));

const saturated = (x: number, least: number, greatest: number) =>
  Number.isNaN(x) ? 0 : Math.min(Math.max(Math.trunc(x), least), greatest) + 0;

/** By their text in OpenCL C. Either zero will do for the results of those in `EITHER_ZERO`. */
export const DOUBLE_OPERATIONS: Record<string, (...operands: Operands) => number> = {
  'x + y': (x, y) => x + y,
  'x - y': (x, y) => x - y,
  'x * y': (x, y) => x * y,
  'x / y': (x, y) => x / y,
  'sqrt(x)': Math.sqrt,
  'fma(x, y, z)': fusedMultiplyAdd,
  'mad(x, y, z)': (x, y, z) => x * y + z,
  '-fabs(x)': (x) => -Math.abs(x),
  'floor(x)': Math.floor,
  'ceil(x)': Math.ceil,
  'trunc(x)': Math.trunc,
  'rint(x)': rint,
  'fmin(x, y)': (x, y) => (Number.isNaN(x) || y < x ? y : x),
  'fmax(x, y)': (x, y) => (Number.isNaN(x) || y > x ? y : x),
  '(x < y) + 2 * (x <= y) + 4 * (x > y) + 8 * (x >= y) + 16 * (x == y) + 32 * (x != y) + 64 * !x': (x, y) =>
    [x < y, x <= y, x > y, x >= y, x === y, x !== y, x === 0].reduce((sum, holds, bit) => sum + (+holds << bit), 0),
  '(float)x': Math.fround,
  '(int)x': (x) => saturated(x, -(2 ** 31), 2 ** 31 - 1),
  '(uint)x': (x) => saturated(x, 0, 2 ** 32 - 1),
  '(char)x': (x) => saturated(x, -128, 127),
  '(long)x': (x) => saturated(x, -(2 ** 63), 2 ** 63),
  '(ulong)x': (x) => saturated(x, 0, 2 ** 64),
  'as_long(z)': (_, __, z) => Number(BigInt.asIntN(64, bitsOf(z))),
  'as_ulong(z) >> as_int2(y).x': (_, y, z) => Number(bitsOf(z) >> (bitsOf(y) & 63n)),
};
const EITHER_ZERO = /^fm(in|ax)/;

const SPECIAL_SIZES = [
  [0, Number.MIN_VALUE, 2 ** -1022, 2 ** -1022 - Number.MIN_VALUE, 2 ** -149, 2 ** -150],
  [0.5, 1, 1 - 2 ** -53, 1 + 2 ** -52, 3, 2 ** 31, 2 ** 63, Number.MAX_VALUE, Infinity, NaN],
].flat();
const SPECIALS = SPECIAL_SIZES.flatMap((size) => [size, Number.isNaN(size) ? size : -size]);

/** Exponent fields round which something changes: subnormals, halving and doubling, float's range, integers' ranges. */
const EDGES = [0, 26, 511, 873, 897, 1023, 1023, 1054, 1075, 1086, 1151, 1535, 2046];

/** Significands with long runs of equal bits, which make ties and long carries, and random ones. */
function drawDouble(random: Random): number {
  if (random.int(0, 19) === 0) return random.pick(SPECIALS);
  const noise = (BigInt(random.int(0, 2 ** 26 - 1)) << 26n) | BigInt(random.int(0, 2 ** 26 - 1));
  const run = () => (1n << BigInt(random.int(0, 52))) - 1n;
  const fraction = random.pick([noise, noise, noise & ~run(), noise | run(), run() ^ run(), run() ^ run() ^ run()]);
  const near = random.pick(EDGES) + random.pick([random.int(-1, 1), random.int(-60, 60)]);
  const exponent = random.int(0, 4) === 0 ? random.int(0, 2046) : Math.min(Math.max(near, 0), 2046);
  return fromBits((BigInt(random.int(0, 1)) << 63n) | (BigInt(exponent) << 52n) | fraction);
}

/** Besides unrelated operands: sums that cancel, exact and nearly exact quotients and roots, and a product's own error. */
function drawOperands(random: Random): Operands {
  const [x, y, z] = [drawDouble(random), drawDouble(random), drawDouble(random)];
  const nudged = (value: number) =>
    value !== 0 && Math.abs(value) < 1e308 ? fromBits(bitsOf(value) + BigInt(random.int(-1, 1))) : value;
  const scale = 2 ** random.int(-110, 110);
  const choices: Operands[] = [
    [x, y, z],
    [x, y, nudged(-x * y)],
    [x, y, x * y * scale],
    [x, nudged(-x), z],
    [x, nudged(x * 2 ** random.int(-56, 2)), z],
    [nudged(x * y), y, z],
    [nudged(x * x), y, z],
  ];
  // One NaN stands for all, since a JavaScript engine may change a NaN's bits.
  return random.pick(choices).map((value) => (Number.isNaN(value) ? Infinity : value)) as unknown as Operands;
}

/** Every pair of special values, each with some third, and then so many drawn ones. */
export function doubleOperands(count: number, random: Random): Operands[] {
  const thirds = [0, -0, 1, Infinity, -Infinity];
  const special = SPECIALS.flatMap((x) => SPECIALS.flatMap((y) => thirds.map((z): Operands => [x, y, z])));
  return [...special, ...Array.from({ length: count }, () => drawOperands(random))];
}

/** Runs one operation, and describes each wrong result. */
export async function wrongResults(context: Context, text: string, operands: readonly Operands[]): Promise<string[]> {
  const program = await context.buildProgram(`kernel void test(global double *o, global const double *operands) {
    int i = get_global_id(0);
    double x = operands[3 * i], y = operands[3 * i + 1], z = operands[3 * i + 2];
    o[i] = ${text};
  }`);
  const given = Float64Array.from(operands.flat());
  const buffers = [context.createBuffer({ size: 8 * operands.length }), context.createBuffer({ data: given })];
  context.queue.run(program.kernel(), buffers, { global: operands.length });
  const results = await context.queue.readBuffer(buffers[0], { into: new Float64Array(operands.length) });
  for (const object of [program, ...buffers]) object.dispose();

  return operands.flatMap((row, index) => {
    const [got, wanted] = [results[index], DOUBLE_OPERATIONS[text](...row)];
    const isRight = Object.is(got, wanted) || (EITHER_ZERO.test(text) && got === wanted);
    return isRight ? [] : `of ${row.join(', ')} gave ${got}, not ${wanted}`;
  });
}
