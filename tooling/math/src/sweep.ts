/** Measures a math function's error on a device. */

import type { Context } from '@texelcl/runtime';
import { type Result, seededRandom } from '@texelcl/test-support';
import { type Arguments, drawArguments } from './arguments';
import { exactly } from './exact';
import type { MathFunction } from './functions';
import { copysign, DOUBLE, FLOAT, HALF, type Precision, ulpAt } from './precision';
import { isRegular } from './reference';

export interface SweepOptions {
  /** How many random arguments; a hundredth of them where the oracle is slow. */
  readonly samples: number;
  readonly seed: number;
  /** The vector widths to try. */
  readonly widths: readonly number[];
  readonly precisions?: readonly Precision[];
}

/** A multiple of every vector width. */
const BATCH = 48;

/** One result for each precision that the function and the device have. */
export async function sweep(context: Context, f: MathFunction, options: SweepOptions): Promise<Result[]> {
  // WebGPU has `double` without reporting it.
  const doubles = context.device.backend === 'webgpu' || context.device.extensions.includes('cl_khr_fp64');
  const halves = context.device.extensions.includes('cl_khr_fp16');
  const precisions = (options.precisions ?? [FLOAT, HALF, DOUBLE]).filter(
    (precision) => precision === FLOAT || (!f.quick && (precision === HALF ? halves : doubles)),
  );
  const results: Result[] = [];
  for (const precision of precisions) {
    const slow = (precision === DOUBLE && f.exact) || /^(erf|.gamma\()/.test(f.call);
    const count = Math.ceil(options.samples / (slow ? 100 : 1));
    const args = drawArguments(f, precision, count, seededRandom(options.seed));
    while (args.length % BATCH !== 0) args.push([1, 1, 1]);
    const answers = [];
    for (const lanes of options.widths) answers.push(await evaluate(context, f, precision, lanes, args));
    // Only a GPU may flush subnormals, and `half` has none in `float`.
    const flushes = (context.device.backend === 'webgpu' || f.quick === true) && precision === FLOAT;
    results.push({ file: f.call, name: precision.name, ...judge(f, precision, flushes, args, answers) });
  }
  return results;
}

async function evaluate(
  context: Context,
  f: MathFunction,
  precision: Precision,
  lanes: number,
  args: readonly Arguments[],
): Promise<number[]> {
  const [scalar, width] = [precision.name, lanes === 1 ? '' : lanes];
  const load = (name: string): string => (lanes === 1 ? `${name}[i]` : `vload${lanes}(i, ${name})`);
  const source = `${precision === FLOAT ? '' : `#pragma OPENCL EXTENSION cl_khr_fp${8 * precision.bytes} : enable`}
    #define T ${scalar}${width}
    #define convert_T convert_${scalar}${width}
    kernel void f(global ${scalar} *results, global const ${scalar} *xs, global const ${scalar} *ys,
                  global const ${scalar} *zs, global const int *ns) {
      size_t i = get_global_id(0);
      T x = ${load('xs')}, y = ${load('ys')}, z = ${load('zs')}, out;
      int${width} n = ${load('ns')}, count;
      T result = (${f.call});
      ${lanes === 1 ? 'results[i] = result' : `vstore${lanes}(result, i, results)`};
    }`;
  const program = await context.buildProgram(source, { options: f.relaxed ? '-cl-fast-relaxed-math' : '' });
  const columns = [0, 1, 2].map((column) => precision.encode(args.map((row) => row[column])));
  const inputs = [...columns, Int32Array.from(args, (row) => row[1])].map((data) => context.createBuffer({ data }));
  const results = context.createBuffer({ size: args.length * precision.bytes });
  const launch = [[results, ...inputs], { global: args.length / lanes }] as const;
  // The CPU back end vectorises across work-items only for a large launch, or one that was prepared.
  if (lanes === 1) await program.kernel().prepare(...launch);
  context.queue.run(program.kernel(), ...launch);
  const bytes = await context.queue.readBuffer(results);
  for (const object of [program, results, ...inputs]) object.dispose();
  return precision.decode(bytes);
}

function judge(
  f: MathFunction,
  precision: Precision,
  flushes: boolean,
  args: readonly Arguments[],
  answers: readonly (readonly number[])[],
): Omit<Result, 'file' | 'name'> {
  const isSubnormal = (value: number): boolean => value !== 0 && Math.abs(value) < 2 ** (1 - precision.bias);
  let worst = { error: 0, at: '' };
  for (const [index, row] of args.entries()) {
    for (const got of answers.map((list) => list[index]).filter((value, at, all) => !Object.is(value, all[at - 1]))) {
      let error = errorOf(f, precision, row, got);
      // OpenCL C, "Edge Case Behavior in Flush to Zero Mode": a subnormal argument or result may be any zero.
      if (flushes && error > 0) {
        const readings = combinations(row.map((value) => (isSubnormal(value) ? [value, 0, -0] : [value])));
        for (const reading of readings) {
          const wanted = f.value(...reading, precision);
          const flushed = isSubnormal(wanted * (1 - 2 ** -23 * f.ulp)) || (readings.length > 1 && wanted === 0);
          error = Math.min(error, flushed && got === 0 ? 0 : errorOf(f, precision, reading, got));
        }
      }
      if (error > worst.error) {
        worst = {
          error,
          at: `(${row.map(show).join(', ')}) gave ${show(got)} for ${show(f.value(...row, precision))}`,
        };
      }
    }
  }
  const note = `${worst.error.toFixed(2)} ulp of ${f.ulp}, over ${args.length} arguments`;
  return worst.error <= f.ulp ? { status: 'pass', note } : { status: 'fail', reason: `${note}: ${worst.at}` };
}

/** In ulp; infinite for a wrong NaN, infinity or sign of zero. */
function errorOf(f: MathFunction, precision: Precision, row: Arguments, got: number): number {
  const wanted = f.value(...row, precision);
  const nearest = precision.round(wanted);
  if (f.anyZero && got === 0 && nearest === 0) return 0;
  if (f.ulp === 0 || Number.isNaN(got) || (!isRegular(wanted) && !(f.floor && wanted === 0))) {
    // An answer below the least double is not zero itself, and its neighbour is within the bound.
    const underflow = f.ulp > 0 && wanted === 0 && Math.abs(got) === Number.MIN_VALUE;
    return Object.is(got, nearest) || underflow ? 0 : Number.POSITIVE_INFINITY;
  }
  if (!Number.isFinite(nearest) && got === nearest) return 0;
  const gap = ulpAt(Math.max(Math.abs(wanted), f.floor ?? 0), precision);
  // In gaps. Infinity stands for the value that would follow the largest.
  const position = Number.isFinite(got) ? got / gap : copysign(2 * (2 ** precision.bias / gap), got);
  const [x, y] = row;
  if (precision === DOUBLE && f.exact && isRegular(x) && (isRegular(y) || !/\b[yn]\b/.test(f.call))) {
    return f.exact(exactly(x), exactly(y)).div(exactly(gap)).minus(exactly(position)).abs().toNumber();
  }
  return Math.abs(position - wanted / gap);
}

function combinations([xs, ys, zs]: readonly (readonly number[])[]): Arguments[] {
  return xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Arguments => [x, y, z])));
}

function show(value: number): string {
  return Object.is(value, -0) ? '-0' : String(value);
}
