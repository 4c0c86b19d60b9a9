/** What a device costs around its kernels. */

import { randomInt } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { decodeText, timeRuns } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import { examplesFolder } from './examples-folder';
import { elapsedMs, type Figures, type Measure, type MeasureSetting, medianOf } from './measure';

const FLOAT = { order: 'RGBA', type: 'FLOAT' } as const;
const BYTES = { order: 'RGBA', type: 'UNORM_INT8' } as const;

const KERNELS = `
kernel void copy(global const float4 *src, global float4 *dst) { dst[get_global_id(0)] = src[get_global_id(0)]; }
kernel void scale(read_only image2d_t src, write_only image2d_t dst, float gain)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, p, gain * read_imagef(src, p));
}`;

export const COPY_BANDWIDTH = 'copy bandwidth, GB/s';

/** The better of a copy command and a kernel, counting the bytes read and the bytes written. */
async function copy(context: Context, { width, height, noise, build }: MeasureSetting): Promise<Figures> {
  using program = await context.buildProgram(KERNELS, build);
  using src = context.createBuffer({ data: noise.floats(4 * width * height) });
  using dst = context.createBuffer({ size: src.size });
  const byCommand = await timeRuns(context, () => context.queue.copyBuffer(src, dst));
  const byKernel = await timeRuns(context, () =>
    context.queue.run(program.kernel('copy'), [src, dst], { global: width * height }),
  );
  return { [COPY_BANDWIDTH]: (2 * src.size) / Math.min(byCommand, byKernel) / 1e6 };
}

/** Calls `work` with a function that queues launches of a 16 x 16 kernel, each with another scalar, and waits for them. */
async function withTinyLaunches<T>(
  context: Context,
  { build }: MeasureSetting,
  work: (launch: (count: number) => Promise<void>) => Promise<T>,
): Promise<T> {
  using program = await context.buildProgram(KERNELS, build);
  using src = context.createImage({ format: BYTES, width: 16, height: 16 });
  using dst = context.createImage({ format: BYTES, width: 16, height: 16 });
  const kernel = program.kernel('scale');
  const launch = (count: number): Promise<void> => {
    for (let i = 0; i < count; i++) context.queue.run(kernel, { src, dst, gain: i / count }, { global: [16, 16] });
    return context.queue.finish();
  };
  await launch(2000);
  return await work(launch);
}

/** A device may do the work of a launch after `run` has returned, so the clock stops when the queue has drained. */
function launch(context: Context, setting: MeasureSetting): Promise<Figures> {
  return withTinyLaunches(context, setting, async (run) => ({
    'queued launch, µs': await medianOf(7, () => elapsedMs(() => run(1000))),
    'launch and wait, µs': 1000 * (await medianOf(101, () => elapsedMs(() => run(1)))),
  }));
}

/** Each take has a constant of its own in the arithmetic, so that no cache at any level knows the kernel. */
async function firstResult(context: Context, { build }: MeasureSetting): Promise<Figures> {
  const source = decodeText(await readFile(join(examplesFolder(), 'bilateral.cl')));
  using src = context.createImage({ format: FLOAT, width: 64, height: 64 });
  using dst = context.createImage({ format: FLOAT, width: 64, height: 64 });
  const ms = await medianOf(5, () =>
    elapsedMs(async () => {
      using program = await context.buildProgram(source.replace('-0.5f', `-0.5${randomInt(1e5, 1e6)}f`), build);
      context.queue.run(program.kernel(), [src, dst, 3, 2, 0.25], { global: [64, 64] });
      await context.queue.readImage(dst);
    }),
  );
  return { 'new source to first result, ms': ms };
}

async function transfer(context: Context, { width, height, noise }: MeasureSetting): Promise<Figures> {
  const figures: Figures = {};
  for (const [name, format, pixelBytes] of [
    ['RGBA8', BYTES, 4],
    ['RGBA float', FLOAT, 16],
  ] as const) {
    const data = noise.bytes(width * height * pixelBytes);
    const into = new Uint8Array(data.length);
    using image = context.createImage({ format, width, height });
    const speed = async (work: () => Promise<unknown>): Promise<number> =>
      data.length / (await medianOf(3, () => elapsedMs(work))) / 1e6;
    figures[`upload ${name}, GB/s`] = await speed(() => context.queue.writeImage(image, data).done);
    figures[`read back ${name}, GB/s`] = await speed(() => context.queue.readImage(image, { into }));
    if (Buffer.compare(data, into) !== 0) throw new Error(`an ${name} image came back changed`);
  }
  return figures;
}

/** The growth of the resident set over a second round of the work, after a first has filled every pool. */
async function growthMegabytes(round: () => Promise<void>): Promise<number> {
  setFlagsFromString('--expose-gc');
  const collectGarbage: () => void = runInNewContext('gc');
  const settled = async (): Promise<number> => {
    await round();
    for (let pass = 0; pass < 3; pass++) {
      collectGarbage();
      await new Promise((resume) => setTimeout(resume, 20));
    }
    return process.memoryUsage.rss() / 1e6;
  };
  const before = await settled();
  return (await settled()) - before;
}

async function memory(context: Context, setting: MeasureSetting): Promise<Figures> {
  const launches = await withTinyLaunches(context, setting, (run) =>
    growthMegabytes(async () => {
      for (let batch = 0; batch < 10; batch++) await run(1000);
    }),
  );
  using program = await context.buildProgram(KERNELS, setting.build);
  const data = setting.noise.bytes(4 * 256 * 256);
  const rounds = await growthMegabytes(async () => {
    for (let round = 0; round < 1000; round++) {
      using src = context.createImage({ format: BYTES, width: 256, height: 256, data });
      using dst = context.createImage({ format: BYTES, width: 256, height: 256 });
      context.queue.run(program.kernel('scale'), [src, dst, 1], { global: [256, 256] });
      await context.queue.throttle(4);
    }
    await context.queue.finish();
  });
  return { 'growth over 10,000 launches, MB': launches, 'growth over 1,000 rounds of two 256 kB images, MB': rounds };
}

const group = 'overhead';

export const OVERHEAD_MEASURES: readonly Measure[] = [
  { name: 'copy', group, summary: 'bandwidth of a copy on the device', run: copy },
  { name: 'launch', group, summary: 'host time of a launch of a tiny kernel', run: launch },
  {
    name: 'first-result',
    group,
    summary: "from new source to its first result, with the driver's cache off",
    run: firstResult,
  },
  { name: 'transfer', group, summary: 'upload and read-back', run: transfer },
  { name: 'memory', group, summary: 'memory over many launches, and many images made and disposed', run: memory },
];
