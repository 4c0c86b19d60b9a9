import { generateMipmaps } from '@texelcl/formats';
import { createGpuBackend, gpuDeviceOf } from '@texelcl/gpu-backend';
import { createContext, defaultLocalSize } from '@texelcl/runtime';
import { seededImage } from '@texelcl/sampler-reference';
import { describeOnDevices, describeWith, expectMatch, openContext, webgpu } from '@texelcl/test-support';
import { describe, expect, it, onTestFinished } from 'vitest';

const R8 = { order: 'R', type: 'UNORM_INT8' };
const RGBA8 = { order: 'RGBA', type: 'UNORM_INT8' };
const ADD = 'kernel void add(global int *sums, int step) { sums[get_global_id(0)] += step; }';
const ALL = ['cpu', 'webgpu', 'pocl'];

const ints = async (buffer) => [...new Int32Array((await buffer.context.queue.readBuffer(buffer)).buffer)];
const kernelOf = async (context, source, options?) => (await context.buildProgram(source, options)).kernel();

async function ownContext(name, options?) {
  const context = await openContext(name, options);
  onTestFinished(() => context.dispose());
  return context;
}

describeOnDevices(
  'the queue',
  (device) => {
    it('runs commands in order, with the arguments and data that each had at its call', async () => {
      const { context } = device;
      const add = await kernelOf(context, ADD);
      const data = Int32Array.of(1, 2, 3);
      const sums = context.createBuffer({ data });
      const args = { sums, step: 10 };
      // The first launch has to compile, so the rest wait behind it.
      context.queue.run(add, args, { global: 3 });
      const afterFirst = ints(sums);
      context.queue.writeBuffer(sums, data.subarray(0, 1), { offset: 4 });
      data.fill(-1);
      args.step = 100;
      context.queue.run(add, args, { global: 2 });
      context.queue.run(add, [sums, 1000], { global: 1, offset: 2 });
      context.queue.run(add, [sums, 7], { global: 0 });
      expect(await afterFirst).toEqual([11, 12, 13]);
      expect(await ints(sums)).toEqual([111, 101, 1013]);
    });

    it('completes events with no flush, and times a launch that asks', async () => {
      const { context } = device;
      const add = await kernelOf(context, ADD);
      const sums = context.createBuffer({ size: 4 << 16 });
      await add.prepare({ sums, step: 1 });
      const plain = context.queue.run(add, { sums, step: 1 }, { global: 1 << 16 });
      const timed = context.queue.run(add, { sums, step: 1 }, { global: 1 << 16, timed: true });
      expect([timed.label, timed.status]).toEqual(['add', 'pending']);
      await timed.done;
      expect([plain.status, timed.status]).toEqual(['complete', 'complete']);
      expect(timed.deviceTimeMs).toBeGreaterThan(0);
    });

    it('bounds the frames in flight', async () => {
      const { context } = device;
      const add = await kernelOf(context, ADD);
      const sums = context.createBuffer({ size: 4 });
      const frames = [];
      for (let frame = 0; frame < 8; frame++) {
        frames.push(context.queue.run(add, [sums, 1], { global: 1 }));
        await context.queue.throttle(2);
        expect(frames.filter(({ status }) => status === 'pending').length).toBeLessThanOrEqual(2);
      }
      expect(await ints(sums)).toEqual([8]);
    });

    it('holds later commands behind a task, and reports its failure once, by name', async () => {
      const { queue } = device.context;
      const buffer = device.context.createBuffer({ size: 4 });
      let refuse: (error: Error) => void;
      const task = queue.enqueue(
        'decode',
        () =>
          new Promise((_, reject) => {
            refuse = reject;
          }),
      );
      const write = queue.writeBuffer(buffer, Int32Array.of(5));
      const read = queue.readBuffer(buffer);
      await new Promise((resolve) => setTimeout(resolve, 20));
      expect(write.status).toBe('pending');
      refuse(new Error('no frame'));
      await expect(read).rejects.toThrow('decode: no frame');
      await expect(task.done).rejects.toThrow('decode: no frame');
      expect(await ints(buffer)).toEqual([5]);
    });

    it('reports the failure of a last frame that no throttle waited for', async () => {
      const { queue } = device.context;
      queue.enqueue('last', () => new Promise((_, reject) => setTimeout(reject, 5, new Error('failed'))));
      await queue.throttle(1000);
      await expect(queue.finish()).rejects.toThrow('last: failed');
    });

    it('puts a command that a task queues behind those already waiting', async () => {
      const { queue } = device.context;
      const buffer = device.context.createBuffer({ size: 4 });
      queue.enqueue('hold', () => Promise.resolve());
      const task = queue.enqueue('nest', () => void queue.writeBuffer(buffer, Int32Array.of(2)));
      queue.writeBuffer(buffer, Int32Array.of(1));
      await task.done;
      expect(await ints(buffer)).toEqual([2]);
    });

    it('does not start a launch whose signal is aborted', async () => {
      const { context } = device;
      const sums = context.createBuffer({ size: 4 });
      const event = context.queue.run(await kernelOf(context, ADD), [sums, 1], {
        global: 1,
        signal: AbortSignal.abort('enough'),
      });
      await expect(event.done).rejects.toBe('enough');
      await expect(context.queue.finish()).rejects.toBe('enough');
      expect(await ints(sums)).toEqual([0]);
    });

    it('lets queued work use what has since been disposed', async () => {
      const { context } = device;
      const program = await context.buildProgram(ADD);
      const [sums, kept] = [context.createBuffer({ data: Int32Array.of(1, 2) }), context.createBuffer({ size: 8 })];
      context.queue.run(program.kernel(), [sums, 5], { global: 2 });
      context.queue.copyBuffer(sums, kept);
      sums.dispose();
      program[Symbol.dispose]();
      // This would take the freed memory if it were freed too soon.
      context.createBuffer({ data: Int32Array.of(-1, -1) });
      expect(await ints(kept)).toEqual([6, 7]);
    });

    it('keeps a disposed buffer for the objects that share its storage', async () => {
      const { context } = device;
      const offset = context.limits.subBufferAlignmentBytes;
      const parent = context.createBuffer({ data: new Uint8Array(offset + 8).fill(9) });
      const part = parent.subBuffer({ offset });
      const image = context.createImage({ format: RGBA8, width: 2, buffer: parent });
      parent.dispose();
      await context.queue.finish();
      context.createBuffer({ data: new Uint8Array(offset + 8) });
      context.queue.run(await kernelOf(context, ADD), [part, 1], { global: 2 });
      expect(await ints(part)).toEqual([0x0909090a, 0x0909090a]);
      expect([...(await context.queue.readImage(image))]).toEqual(Array(8).fill(9));
    });

    it('runs two contexts at once, and finishes the work of one that is disposed', async () => {
      const contexts = [device.context, await ownContext(device.name)];
      const kernels = await Promise.all(contexts.map((context) => kernelOf(context, ADD)));
      const buffers = contexts.map((context) => context.createBuffer({ size: 4 }));
      for (let i = 0; i < 20; i++)
        contexts[i % 2].queue.run(kernels[i % 2], [buffers[i % 2], 1 + (i % 2)], { global: 1 });
      const { queue } = contexts[0];
      expect(() => queue.run(kernels[0], [buffers[1], 1], { global: 1 })).toThrow(
        'CL_INVALID_CONTEXT: add: sums belongs to another context',
      );
      expect(() => queue.run(kernels[1], [buffers[0], 1], { global: 1 })).toThrow('CL_INVALID_CONTEXT');
      const second = ints(buffers[1]);
      await contexts[1].dispose();
      expect([await ints(buffers[0]), await second]).toEqual([[10], [20]]);
      expect(() => contexts[1].createBuffer({ size: 4 })).toThrow('CL_INVALID_CONTEXT: the context has been disposed');
    });

    it("starts new memory at zero, and reads into the caller's array between its padding", async () => {
      const { context } = device;
      const image = context.createImage({ format: R8, width: 3, height: 2 });
      context.queue.writeImage(image, Uint8Array.of(1, 2), { origin: [1, 1] });
      const into = new Uint8Array(8).fill(7);
      expect(await context.queue.readImage(image, { rowPitch: 5, into })).toBe(into);
      expect([...into]).toEqual([0, 0, 0, 7, 7, 0, 1, 2]);
    });

    it('maps a region, and writes it back when it is unmapped', async () => {
      const { queue } = device.context;
      const image = device.context.createImage({
        format: R8,
        width: 2,
        height: 1,
        arraySize: 2,
        data: Uint8Array.of(1, 2, 3, 4),
      });
      const mapping = await queue.mapImage(image, 'read_write', { origin: [1, 0, 0] });
      expect([mapping.data[0], mapping.data[mapping.slicePitch]]).toEqual([2, 4]);
      expect(() => queue.mapImage(image, 'write')).toThrow('CL_INVALID_OPERATION: an overlapping part');
      mapping.data[mapping.slicePitch] = 40;
      mapping.unmap();
      expect(() => mapping.unmap()).toThrow('CL_INVALID_VALUE');
      expect([...(await queue.readImage(image))]).toEqual([1, 2, 3, 40]);

      const buffer = device.context.createBuffer({ data: Int32Array.of(1, 2) });
      const bytes = await queue.mapBuffer(buffer, 'write', { offset: 4 });
      bytes.data[1] = 1;
      bytes[Symbol.dispose]();
      expect(await ints(buffer)).toEqual([1, 258]);
    });

    it('packs structs, vectors, enums and 64-bit integers as the kernel lays them out', async () => {
      const { context } = device;
      const source = `typedef enum { OFF, ON = 5 } Mode;
        typedef struct { uchar tag; float3 direction; short weights[3]; union { int i; float f; } bits; } Ray;
        kernel void unpack(global int *out, Ray ray, Mode mode, char2 pair, ulong wide, int4 all, global int *absent) {
          out[0] = ray.tag; out[1] = ray.direction.z; out[2] = ray.weights[2]; out[3] = ray.bits.i;
          out[4] = mode; out[5] = pair.y; out[6] = wide >> 40; out[7] = all.w; out[8] = absent == 0;
        }`;
      const unpack = await kernelOf(context, source);
      const out = context.createBuffer({ size: 36 });
      const ray = { tag: 200, direction: Float32Array.of(1, 2, 3), weights: [4, 5, -6], bits: { f: 1 } };
      const args = { out, ray, mode: 'ON', pair: [1, -2], wide: 3n << 40n, all: 8, absent: null };
      context.queue.run(unpack, args, { global: 1 });
      expect(await ints(out)).toEqual([200, 3, -6, 0x3f800000, 5, -2, 3, 8, 1]);
      // By OpenCL's rules the fields lie at 0, 16, 32 and 40, in 48 bytes.
      context.queue.run(
        unpack,
        { ...args, ray: Int32Array.of(7, 0, 0, 0, 0, 0, 0x40000000, 0, 0, 9, 11, 0) },
        { global: 1 },
      );
      expect((await ints(out)).slice(0, 4)).toEqual([7, 2, 9, 11]);
    });

    it('builds several sources with headers, and gives a kernel that sees its group the documented one', async () => {
      const { context } = device;
      const sources = [
        { name: 'lib/scale.cl', text: '#include "unit.h"\nint scaled(int x) { return x * UNIT; }' },
        '#include <sizes.h>\nkernel void sizes(global int *out) { out[0] = scaled(SIZE(0)); out[1] = SIZE(1) + EXTRA; }',
      ];
      const headers = { 'lib/unit.h': '#pragma once\n#define UNIT 100', 'inc/sizes.h': '#define SIZE get_local_size' };
      const out = context.createBuffer({ size: 8 });
      context.queue.run(
        await kernelOf(context, sources, { headers, options: '-I inc -D EXTRA=1000' }),
        { out },
        { global: [48, 30] },
      );
      expect(await ints(out)).toEqual([1600, 1015]);
    });
  },
  ALL,
);

describeOnDevices("texelcl's own devices", (device) => {
  it('hand printf output to the listener and the event', async () => {
    const printed = [];
    const context = await ownContext(device.name, { onPrintf: (text) => printed.push(text) });
    const event = context.queue.run(await kernelOf(context, 'kernel void say(int n) { printf("n=%d\\n", n); }'), [7], {
      global: 1,
    });
    await event.done;
    expect([event.output, printed]).toEqual(['n=7\n', ['n=7\n']]);
  });

  it('generate a mip chain in order with other commands, in linear light for sRGB', async () => {
    const { context } = device;
    const image = context.createImage({
      format: { order: 'sRGBA', type: 'UNORM_INT8' },
      width: 2,
      height: 2,
      numMipLevels: 2,
    });
    context.queue.fillImage(image, [1, 1, 0, 1], { region: [2, 1] });
    context.queue.generateMipmaps(image);
    context.queue.fillImage(image, [0, 0, 0, 0]);
    // Linear 0.5 encodes as 188, and alpha is not encoded.
    expect([...(await context.queue.readImage(image, { level: 1 }))]).toEqual([188, 188, 0, 128]);
  });

  it.each([
    ['1d', 'FLOAT', { width: 11 }],
    ['1d_array', 'FLOAT', { width: 6, arraySize: 3 }],
    ['2d', 'FLOAT', { width: 13, height: 2 }],
    ['2d_array', 'FLOAT', { width: 5, height: 6, arraySize: 2 }],
    ['3d', 'FLOAT', { width: 4, height: 7, depth: 5 }],
    ['2d', 'SIGNED_INT32', { width: 5, height: 4 }],
  ])('generate the chain of a %s image of %s as area means', async (type, channelType, size) => {
    const { context } = device;
    const image = context.createImage({ format: { order: 'RG', type: channelType }, type, ...size, numMipLevels: 3 });
    const { data } = seededImage(image.descriptor, 1);
    context.queue.writeImage(image, data);
    context.queue.generateMipmaps(image);
    const levels = await Promise.all([0, 1, 2].map((level) => context.queue.readImage(image, { level })));
    const Values = channelType === 'FLOAT' ? Float32Array : Int32Array;
    const got = Uint8Array.from(levels.flatMap((level) => [...level]));
    expectMatch(new Values(got.buffer), new Values(generateMipmaps(image.descriptor, data).buffer));
  });

  it('count the base among the mip levels', async () => {
    const { context } = device;
    const images = [0, 1, 3].map((numMipLevels) =>
      context.createImage({ format: R8, width: 12, height: 5, numMipLevels }),
    );
    expect(images.map((image) => [image.numMipLevels, image.info().numMipLevels])).toEqual([
      [1, 0],
      [1, 1],
      [3, 3],
    ]);
    const levels = await Promise.all([0, 1, 2].map((level) => context.queue.readImage(images[2], { level })));
    expect(levels.map(({ length }) => length)).toEqual([12 * 5, 6 * 2, 3 * 1]);
    expect(() => context.queue.readImage(images[2], { level: 3 })).toThrow('CL_INVALID_MIP_LEVEL');
  });

  it('refuse a suspended object, and any view of it, until it is resumed', async () => {
    const { context } = device;
    const buffer = context.createBuffer({ size: 4 });
    const image = context.createImage({ format: RGBA8, width: 1, buffer });
    buffer.suspend('GL has it');
    expect(() => context.queue.readImage(image)).toThrow('CL_INVALID_OPERATION: the image: GL has it');
    buffer.resume();
    expect(await context.queue.readImage(image)).toHaveLength(4);
  });
});

describe('the CPU device', () => {
  it('stops a kernel that never ends, and goes on working', async () => {
    const context = await ownContext('cpu');
    const flag = context.createBuffer({ size: 4 });
    const spin = await kernelOf(context, 'kernel void spin(volatile global int *flag) { while (*flag == 0) {} }');
    await spin.prepare({ flag });
    context.queue.run(spin, { flag }, { global: 1, signal: AbortSignal.timeout(100) });
    await expect(context.queue.finish()).rejects.toMatchObject({ name: 'TimeoutError' });
    expect(await ints(flag)).toEqual([0]);
  });

  it("hands the checker's findings to the listener and the event", async () => {
    const heard = [];
    const context = await ownContext('cpu', { onReport: (report) => heard.push(report) });
    const event = context.queue.run(
      await kernelOf(context, ADD, { check: true }),
      [context.createBuffer({ data: Int32Array.of(0) }), 1],
      { global: 2 },
    );
    await event.done;
    expect(event.reports[0]).toMatchObject({ kernel: 'add', workItem: [1, 0, 0], location: { line: 1 } });
    expect(heard).toEqual(event.reports);
  });
});

describeWith(webgpu, 'a WebGPU device', () => {
  it('that is destroyed in mid-queue fails everything with one code, and a new context works', async () => {
    const context = await ownContext('webgpu');
    const add = await kernelOf(context, ADD);
    const sums = context.createBuffer({ size: 4 });
    const before = context.queue.run(add, [sums, 1], { global: 1 });
    const read = context.queue.readBuffer(sums);
    gpuDeviceOf(context).destroy();
    const lost = { code: 'CL_DEVICE_NOT_AVAILABLE' };
    await expect(read).rejects.toMatchObject(lost);
    expect(await context.lost).toMatchObject(lost);
    const after = context.queue.run(add, [sums, 1], { global: 1 });
    for (const waiting of [
      () => before.done,
      () => after.done,
      () => context.queue.finish(),
      () => context.buildProgram(ADD),
    ]) {
      await expect(waiting()).rejects.toMatchObject(lost);
    }
    expect(() => context.createBuffer({ size: 4 })).toThrow(lost.code);
    expect(await ints((await ownContext('webgpu')).createBuffer({ data: Int32Array.of(3) }))).toEqual([3]);
  });

  it('that is borrowed outlives the context', async () => {
    const owner = await ownContext('webgpu');
    await createContext(await createGpuBackend({ device: gpuDeviceOf(owner) })).dispose();
    expect(await ints(owner.createBuffer({ data: Int32Array.of(3) }))).toEqual([3]);
  });
});

it.each([
  [[1024], [256]],
  [
    [1920, 1080],
    [16, 15],
  ],
  [
    [17, 13],
    [1, 13],
  ],
  [
    [64, 12, 6],
    [8, 6, 3],
  ],
])('the default work-group of %j is %j', (global, local) => {
  expect(defaultLocalSize(global)).toEqual(local);
});
