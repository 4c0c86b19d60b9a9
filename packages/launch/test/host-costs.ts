/**
 * Measures what a back end costs the calling process, in the patterns that native programs use. Each line gives the
 * processor time of all threads, and then the time on the clock.
 *
 *     npx tsx packages/launch/test/host-costs.ts cpu|webgpu [PART OF A NAME]
 */
import { createCpuBackend } from '@texelcl/cpu-backend';
import { createGpuBackend } from '@texelcl/gpu-backend';
import { createContext, type Image } from '@texelcl/runtime';

const [device = 'cpu', filter = ''] = process.argv.slice(2);
const backend = await (device === 'cpu' ? createCpuBackend() : createGpuBackend());
// As the C API does, this asks for memory that need not be zero.
const createImage = backend.createImage.bind(backend);
backend.createImage = (request) => createImage({ ...request, uninitialized: request.label !== 'zeroed' });
const context = createContext(backend);
const { queue } = context;

const program = await context.buildProgram(`
  kernel void plain(read_only image2d_t src, write_only image2d_t dst, global const float *table, int w, int h, float gain, float4 tint, int n) {
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    if (p.x < w && p.y < h) write_imagef(dst, p, gain * tint * read_imagef(src, p) + table[n]);
  }
  kernel void looping(read_only image2d_t src, write_only image2d_t dst, global const float *table, int w, int h, float gain, float4 tint, int n) {
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    for (int k = 0; k < n; k++) gain += table[k];
    if (p.x < w && p.y < h) write_imagef(dst, p, gain * tint * read_imagef(src, p));
  }`);

const format = { order: 'RGBA', type: 'FLOAT' } as const;
const newImage = (side: number, uninitialized = true): Image =>
  context.createImage({ format, width: side, height: side, label: uninitialized ? 'any' : 'zeroed' });
const table = context.createBuffer({ size: 64 });
const [src, dst, frame] = [newImage(16), newImage(16), newImage(1024)];
const pixels = new Uint8Array(16 * 1024 * 1024).fill(1);

function launch(name: string, from: Image, to: Image, round: number): void {
  queue.run(program.kernel(name), [from, to, table, 16, 16, round, [1, 2, 3, 4], 2], { global: [16, 16] });
}

function stepOnNewImage(side: number, uninitialized: boolean, round: number): void {
  using image = newImage(side, uninitialized);
  launch('plain', src, image, round);
}

const MEASURES: Record<string, { rounds: number; run(round: number): unknown }> = {
  'a queued launch with eight arguments': { rounds: 10_000, run: (round) => launch('plain', src, dst, round) },
  'the same with a loop': { rounds: 10_000, run: (round) => launch('looping', src, dst, round) },
  'the same on a new small image': { rounds: 3000, run: (round) => stepOnNewImage(16, true, round) },
  'a launch on a new image of 64 MiB': { rounds: 8, run: (round) => stepOnNewImage(2048, true, round) },
  'the same, zeroed': { rounds: 8, run: (round) => stepOnNewImage(2048, false, round) },
  'an upload of 16 MiB': { rounds: 8, run: () => queue.writeImage(frame, pixels) },
  'a read-back of 16 MiB': { rounds: 8, run: () => queue.readImage(frame, { into: pixels }) },
};

const TAKES = 5;
const median = (times: number[]): string =>
  `${times
    .toSorted((a, b) => a - b)
    [TAKES >> 1].toFixed(1)
    .padStart(9)} µs`;

for (const [name, { rounds, run }] of Object.entries(MEASURES)) {
  if (!name.includes(filter)) continue;
  const processorTimes: number[] = [];
  const clockTimes: number[] = [];
  for (let take = 0; take < TAKES; take++) {
    const startedAt = performance.now();
    const before = process.cpuUsage();
    for (let round = 0; round < rounds; round++) {
      const result = run(round);
      if (result instanceof Promise) await result;
    }
    await queue.finish();
    const { user, system } = process.cpuUsage(before);
    processorTimes.push((user + system) / rounds);
    clockTimes.push((1000 * (performance.now() - startedAt)) / rounds);
  }
  console.log(`${median(processorTimes)} ${median(clockTimes)}  ${name}`);
}
await context.dispose();
