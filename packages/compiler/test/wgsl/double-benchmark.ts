/**
 * Times software double beside a driver's, on the same GPU, after comparing their results. docs/double.md has the figures.
 *
 *     npx tsx packages/compiler/test/wgsl/double-benchmark.ts nvidia [ELEMENTS]
 */
import { createGpuBackend } from '@texelcl/gpu-backend';
import { timeRuns } from '@texelcl/jobs';
import { createOpenClBackend } from '@texelcl/opencl-backend';
import { type Context, createContext } from '@texelcl/runtime';

const [driverName = '', elements = 2 ** 24] = process.argv.slice(2);
const COUNT = Number(elements);
const ROW = 2 ** Math.floor(Math.log2(COUNT) / 2);
/** The driver fuses products with sums, and has a math library of its own. */
const TOLERANCE = 1e-12;

const repeated = (trips: number, step: string) => `for (int k = 0; k < ${trips}; k++) x = ${step};`;

/** Each starts with `x` as `a[i]`, which lies between 1 and 2, and leaves its result there. */
const KERNELS: Record<string, string> = {
  '0.5 * a[i] + b[i]': 'x = 0.5 * x + b[i];',
  'a five-point stencil': `x = 0.2 * (x + a[(i - 1) & ${COUNT - 1}] + a[(i + 1) & ${COUNT - 1}]
    + a[(i - ${ROW}) & ${COUNT - 1}] + a[(i + ${ROW}) & ${COUNT - 1}]);`,
  '64 of x * y + z': repeated(64, 'x * y + y'),
  '64 of fma': repeated(64, 'fma(x, y, y)'),
  '16 of y + y / x': repeated(16, 'y + y / x'),
  '16 of sqrt(x + y)': repeated(16, 'sqrt(x + y)'),
  'one exp': 'x = exp(x);',
  'one log': 'x = log(x + y);',
  'one sin': 'x = sin(x);',
  'one pow': 'x = pow(x, y);',
};

const a = new Float64Array(COUNT).map((_, i) => 1 + ((i * 0.6180339887498949) % 1));
const b = a.map((x) => 0.9 / x);

async function open(backend: ReturnType<typeof createGpuBackend>) {
  const context: Context = createContext(await backend);
  const inputs = [a, b].map((data) => context.createBuffer({ data }));
  return { context, args: [context.createBuffer({ size: 8 * COUNT }), ...inputs] };
}

async function measure({ context, args }: Awaited<ReturnType<typeof open>>, statements: string) {
  const start = performance.now();
  const program = await context.buildProgram(`#pragma OPENCL EXTENSION cl_khr_fp64 : enable
    kernel void k(global double *out, global const double *a, global const double *b) {
      int i = get_global_id(0); double x = a[i], y = b[i]; ${statements} out[i] = x; }`);
  const launch = () => context.queue.run(program.kernel(), args, { global: COUNT });
  await launch().done;
  const firstMs = performance.now() - start;
  const results = await context.queue.readBuffer(args[0], { into: new Float64Array(COUNT) });
  return { firstMs, results, ms: await timeRuns(context, launch) };
}

const devices = [await open(createGpuBackend()), await open(createOpenClBackend({ device: driverName }))];
console.log(`${COUNT} doubles on ${devices.map(({ context }) => context.device.name).join(' and on ')}`);
for (const [name, statements] of Object.entries(KERNELS)) {
  const ours = await measure(devices[0], statements);
  const theirs = await measure(devices[1], statements);
  const differs = ours.results.findIndex((value, i) => !(Math.abs(value / theirs.results[i] - 1) <= TOLERANCE));
  if (differs >= 0)
    throw new Error(`${name}: element ${differs} is ${ours.results[differs]}, not ${theirs.results[differs]}`);
  const times = `${ours.ms.toFixed(3)} ms and ${theirs.ms.toFixed(3)} ms, ${(ours.ms / theirs.ms).toFixed(1)} times as long`;
  console.log(
    `${name}: ${times}; first results after ${ours.firstMs.toFixed(0)} ms and ${theirs.firstMs.toFixed(0)} ms`,
  );
}
await Promise.all(devices.map(({ context }) => context.dispose()));
// Dawn keeps a process alive.
process.exit();
