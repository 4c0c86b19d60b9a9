/** The two measurements of `pacing-benchmark.ts`, which run where the device is. */
import { createGpuBackend } from '@texelcl/gpu-backend';
import { createContext } from '@texelcl/runtime';
import { BUFFER_USAGE } from '../src/device/flags';
import { overriding } from './overriding';

const ITEMS = 262_144;
const LAUNCHES = 100;

const requestDevice = async (): Promise<GPUDevice> =>
  ((await navigator.gpu.requestAdapter()) as GPUAdapter).requestDevice();

async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/**
 * Milliseconds for a hundred launches, ours and in plain WebGPU, in each of several rounds. Shaders are compiled
 * before. With `looping` the kernel has a loop whose length is not known, though it makes one trip.
 */
export async function queuedLaunches(rounds: number, looping: boolean): Promise<{ ours: number[]; plain: number[] }> {
  const device = await requestDevice();
  const context = createContext(await createGpuBackend({ device }));
  const body = looping ? 'do o[i] += 1; while (o[i] > 1000000);' : 'o[i] += 1;';
  const source = `kernel void add(global uint *o) { uint i = get_global_id(0); ${body} }`;
  const kernel = (await context.buildProgram(source)).kernel();
  const counts = context.createBuffer({ size: 4 * ITEMS });
  await kernel.prepare([counts], { global: ITEMS });

  const plainBody = looping ? 'loop { o[id.x] += 1; if o[id.x] <= 1000000 { break; } }' : 'o[id.x] += 1;';
  const code = `@group(0) @binding(0) var<storage, read_write> o: array<u32>;
    @compute @workgroup_size(256) fn add(@builtin(global_invocation_id) id: vec3u) { ${plainBody} }`;
  const compute = { module: device.createShaderModule({ code }) };
  const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute });
  const buffer = device.createBuffer({ size: 4 * ITEMS, usage: BUFFER_USAGE.storage });
  const entries = [{ binding: 0, resource: { buffer } }];
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });

  const runPlain = (): Promise<unknown> => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    for (let launch = 0; launch < LAUNCHES; launch++) pass.dispatchWorkgroups(ITEMS / 256);
    pass.end();
    device.queue.submit([encoder.finish()]);
    return device.queue.onSubmittedWorkDone();
  };
  const runOurs = (): Promise<unknown> => {
    for (let launch = 0; launch < LAUNCHES; launch++) context.queue.run(kernel, [counts], { global: ITEMS });
    return context.queue.finish();
  };
  const times = { ours: [] as number[], plain: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    times.plain.push(await elapsedMs(runPlain));
    times.ours.push(await elapsedMs(runOurs));
  }
  const result = await context.queue.readBuffer(counts, { into: new Uint32Array(ITEMS) });
  if (result.some((count) => count !== rounds * LAUNCHES)) throw new Error('the launches gave a wrong result');
  await context.dispose();
  return times;
}

/**
 * Queues small launches whose loops run as long as a word in memory says, and gives the most that one submission held.
 * `cheapFirst` teaches the back end beforehand that they cost nothing.
 */
export async function slowLaunches(launches: number, trips: number, cheapFirst: boolean) {
  const real = await requestDevice();
  let dispatches = 0;
  let mostPerSubmission = 0;
  const countingPass = (pass: GPUComputePassEncoder) =>
    overriding(pass, {
      dispatchWorkgroups(...counts: [number, number?, number?]) {
        mostPerSubmission = Math.max(mostPerSubmission, ++dispatches);
        return pass.dispatchWorkgroups(...counts);
      },
    });
  // The back end submits each encoder by itself.
  const createCommandEncoder = () => {
    const encoder = real.createCommandEncoder();
    dispatches = 0;
    return overriding(encoder, {
      beginComputePass: (descriptor) => countingPass(encoder.beginComputePass(descriptor)),
    });
  };
  const context = createContext(await createGpuBackend({ device: overriding(real, { createCommandEncoder }) }));
  const program = await context.buildProgram(`kernel void churn(global uint *o, global const uint *trips) {
    uint h = get_global_id(0);
    for (uint k = 0; k < *trips; k++) h = h * h + k;
    o[get_global_id(0)] = h;
  }`);
  const args = [context.createBuffer({ size: 4 * 4096 }), context.createBuffer({ size: 4 })];
  const run = (count: number): Promise<void> => {
    for (let launch = 0; launch < count; launch++) context.queue.run(program.kernel(), args, { global: 4096 });
    return context.queue.finish();
  };
  await program.kernel().prepare(args, { global: 4096 });
  if (cheapFirst) await run(100);
  context.queue.writeBuffer(args[1], Uint32Array.of(trips));
  mostPerSubmission = 0;
  const msPerLaunch = (await elapsedMs(() => run(launches))) / launches;
  await context.dispose();
  return { msPerLaunch, mostPerSubmission };
}
