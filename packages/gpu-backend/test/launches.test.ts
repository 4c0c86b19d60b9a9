import { imageDescriptor, packPixel, parseFormat, unpackPixel } from '@texelcl/formats';
import { createGpuBackend, gpuDeviceOf, importTexture } from '@texelcl/gpu-backend';
import { type Context, createContext, type Image } from '@texelcl/runtime';
import { isLegalRead, PRECISION, seededImage } from '@texelcl/sampler-reference';
import { describeWith, expectMatch, seededRandom, webgpu } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { crampedDevice, defaultDevice, GPUTextureUsage, useContext } from './devices';
import { overriding } from './overriding';

const RGBA8 = parseFormat('RGBA/UNORM_INT8');
const RGBA_FLOAT = parseFormat('RGBA/FLOAT');

const INVERT = `kernel void invert(read_only image2d_t src, write_only image2d_t dst) {
  int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, p, 1.0f - read_imagef(src, p));
}`;
const COUNT = 'kernel void count(global uint *o) { o[get_global_id(0)] += get_global_id(0) + 1; }';

const kernelOf = async (context: Context, source: string, options = {}) =>
  (await context.buildProgram(source, options)).kernel();
const words = async (context: Context, buffer: Parameters<Context['queue']['readBuffer']>[0]) =>
  new Uint32Array((await context.queue.readBuffer(buffer)).buffer);
const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

async function sampleAt(context: Context, image: Image, coords: number[][]): Promise<Float32Array> {
  const is3d = image.type === '3d';
  const kernel = await kernelOf(
    context,
    `kernel void probe(read_only ${is3d ? 'image3d_t' : 'image2d_t'} m, global const float4 *at, global float4 *o) {
      o[get_global_id(0)] = read_imagef(m, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR, at[get_global_id(0)]${is3d ? '' : '.xy'});
    }`,
  );
  const at = context.createBuffer({ data: Float32Array.from(coords.flatMap((coord) => [...coord, 0, 0].slice(0, 4))) });
  const o = context.createBuffer({ size: at.size });
  context.queue.run(kernel, { m: image, at, o }, { global: coords.length });
  return new Float32Array((await context.queue.readBuffer(o)).buffer);
}

describeWith(webgpu, 'launches', () => {
  describe('on the adapter’s limits', () => {
    const suite = useContext();

    it.each(['RGBA/UNORM_INT8', 'R/UNORM_INT8', 'ARGB/UNORM_INT8', 'RG/UNORM_INT16', 'RGB/UNORM_SHORT_565'])(
      'write part of a %s image and keep the rest',
      async (name) => {
        const { context } = suite;
        const format = parseFormat(name);
        const [src, dst] = [1, 2].map((seed) => seededImage(imageDescriptor({ format, width: 13, height: 5 }), seed));
        const images = [src, dst].map(({ descriptor, data }) => context.createImage({ ...descriptor, data }));
        context.queue.run(await kernelOf(context, INVERT), images, { global: [13, 2], offset: [0, 1] });
        const rowBytes = src.data.length / 5;
        const expected = dst.data.map((byte, at) => (at >= rowBytes && at < 3 * rowBytes ? ~src.data[at] : byte));
        expectMatch(await context.queue.readImage(images[1]), expected);
      },
    );

    it('write NaN as 0 and ties to even through the hardware’s conversion', async () => {
      const { context } = suite;
      const colors = Float32Array.of(Number.NaN, 0.5, Infinity, -Infinity, 2.5 / 255, 3.5 / 255, 0.999, -0);
      const kernel = await kernelOf(
        context,
        'kernel void put(global float4 *c, write_only image1d_t m) { int i = get_global_id(0); write_imagef(m, i, c[i]); }',
      );
      const image = context.createImage({ format: RGBA8, width: 2 });
      context.queue.run(kernel, [context.createBuffer({ data: colors }), image], { global: 2 });
      expectMatch(
        await context.queue.readImage(image),
        [0, 4].flatMap((at) => [...packPixel(RGBA8, [...colors.subarray(at, at + 4)] as never)]),
      );
    });

    it('read a 1D image bit for bit as one over a buffer, and still filter it', async () => {
      const { context } = suite;
      const source = `kernel void k(read_only image1d_t a, read_only image1d_buffer_t b, global uint4 *o) {
        int x = get_global_id(0);
        o[x] = as_uint4(read_imagef(a, x)) ^ as_uint4(read_imagef(b, x));
      }`;
      const data = Uint8Array.from(times(256, (code) => code));
      const line = context.createImage({ format: RGBA8, type: '1d', width: 64, data });
      const over = context.createImage({
        format: RGBA8,
        type: '1d_buffer',
        width: 64,
        buffer: context.createBuffer({ data }),
      });
      const o = context.createBuffer({ data: new Uint32Array(256).fill(1) });
      context.queue.run(await kernelOf(context, source), [line, over, o], { global: 64 });
      expectMatch(await words(context, o), new Uint32Array(256));

      const filter = `kernel void k(read_only image1d_t a, global uint *o) {
        *o = rint(255 * read_imagef(a, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR, 2.0f).x);
      }`;
      context.queue.run(await kernelOf(context, filter), [line, o], { global: 1 });
      expect((await words(context, o))[0]).toBe(6);
    });

    it('work in place on one image passed twice', async () => {
      const { context } = suite;
      const image = context.createImage({ format: RGBA8, width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 4) });
      context.queue.run(await kernelOf(context, INVERT), [image, image], { global: [1, 1] });
      expectMatch(await context.queue.readImage(image), [254, 253, 252, 251]);
    });

    it.each([
      'R/UNORM_INT16',
      'RG/SNORM_INT16',
      'R/SFIXED14',
      'BGRA/SNORM_INT8',
      'RGBA/HALF_FLOAT',
      'RGBA/FLOAT',
      'sBGRA/UNORM_INT8',
      'A/UNORM_INT8',
    ])('filter a %s volume, again after it changes, and leave its bits alone', async (name) => {
      const { context } = suite;
      const random = seededRandom(3);
      const coords = times(40, () => [random.float(-1, 8), random.float(-1, 6), random.float(-1, 4)].map(Math.fround));
      const image = context.createImage({ format: parseFormat(name), width: 7, height: 5, depth: 3 });
      for (const seed of [1, 2]) {
        const host = seededImage(image.descriptor, seed);
        context.queue.writeImage(image, host.data);
        const got = await sampleAt(context, image, coords);
        const sampler = { addressing: 'clamp_to_edge', filter: 'linear' } as const;
        const illegal = coords.filter(
          (coord, at) =>
            !isLegalRead(host, { coord, sampler }, [...got.subarray(at * 4, at * 4 + 4)], PRECISION.khronos),
        );
        expect(illegal).toEqual([]);
        expectMatch(await context.queue.readImage(image), host.data);
      }
    });

    it('read an sRGB view of an image that a kernel wrote', async () => {
      const { context } = suite;
      const src = context.createImage({ format: RGBA8, width: 1, height: 1, data: Uint8Array.of(67, 127, 255, 0) });
      const dst = context.createImage({ format: RGBA8, width: 1, height: 1 });
      const view = context.createImage({ format: parseFormat('sRGBA/UNORM_INT8'), width: 1, height: 1, image: dst });
      context.queue.run(await kernelOf(context, INVERT), [src, dst], { global: [1, 1] });
      expectMatch(await sampleAt(context, view, [[0.5, 0.5]]), [0.5028865, 0.2158605, 0, 1]);
    });

    it('keep a thousand launches in order, each with its own arguments', async () => {
      const { context } = suite;
      const kernel = await kernelOf(context, 'kernel void step(global uint *o, uint k) { *o = *o * 31 + k; }');
      const o = context.createBuffer({ size: 4 });
      let expected = 0;
      for (let k = 0; k < 1500; k++) {
        context.queue.run(kernel, [o, k], { global: 1 });
        expected = (Math.imul(expected, 31) + k) >>> 0;
      }
      expectMatch(await words(context, o), [expected]);
    });

    it('find an image again after another launch has moved it, or the host has changed it', async () => {
      const { context } = suite;
      const [src, dst] = times(2, () => context.createImage({ format: RGBA8, width: 1, height: 1 }));
      const ramp = context.createImage({ format: parseFormat('R/UNORM_INT16'), width: 2, height: 1 });
      const invert = await kernelOf(context, INVERT);
      const blend = await kernelOf(
        context,
        'kernel void blend(read_only image2d_t m, write_only image2d_t o) { write_imagef(o, (int2)(0), read_imagef(m, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR, (float2)(1, 0.5f))); }',
      );
      const range = { global: [1, 1] };
      for (const code of [10, 20, 30, 40]) {
        context.queue.writeImage(ramp, Uint16Array.of(0, 2 * 257 * code));
        context.queue.run(blend, [ramp, src], range);
        if (code === 30) for (let twice = 0; twice < 2; twice++) context.queue.run(invert, [src, src], range);
        context.queue.run(invert, [src, dst], range);
        expectMatch(await context.queue.readImage(dst), [255 - code, 255, 255, 0]);
      }
    });

    it('run more than 65535 groups', async () => {
      const { context } = suite;
      const kernel = await kernelOf(
        context,
        'kernel void ids(global uint *o) { o[get_group_id(0)] += get_num_groups(0) + get_global_id(0); }',
      );
      const o = context.createBuffer({ size: 4 * 66_000 });
      context.queue.run(kernel, [o], { global: 66_000, local: 1 });
      expectMatch(
        await words(context, o),
        times(66_000, (id) => 66_000 + id),
      );
    });

    it('stop a long launch on abort, and carry on', async () => {
      const { context } = suite;
      const slow = await kernelOf(
        context,
        'kernel void slow(global uint *o, int n) { uint h = get_global_id(0); for (int i = 0; i < n; i++) h = h * h + i; if (h == 7) *o = 1; }',
      );
      const o = context.createBuffer({ size: 8 });
      await context.queue.run(slow, [o, 40], { global: 1 << 16 }).done;
      const controller = new AbortController();
      // Left alone, this would take hours.
      const event = context.queue.run(slow, [o, 5000], { global: 2 ** 30, signal: controller.signal });
      setTimeout(() => controller.abort(new Error('enough')), 50);
      await expect(event.done).rejects.toThrow('enough');
      await expect(context.queue.finish()).rejects.toThrow('enough');
      context.queue.fillBuffer(o, Uint8Array.of(0));
      context.queue.run(await kernelOf(context, COUNT), [o], { global: 2 });
      expectMatch(await words(context, o), [1, 2]);
    });

    it('give each launch its own printf output and, if timed, its time', async () => {
      const context = createContext(await createGpuBackend({ device: gpuDeviceOf(suite.context) }), { onPrintf() {} });
      const kernel = await kernelOf(context, 'kernel void say(int k) { printf("%d.%d ", k, (int)get_global_id(0)); }');
      const events = [1, 2, 3].map((k) => context.queue.run(kernel, [k], { global: 2, timed: k !== 2 }));
      await context.dispose();
      expect(events.map((event) => event.output)).toEqual(['1.0 1.1 ', '2.0 2.1 ', '3.0 3.1 ']);
      expect(events.map((event) => (event.deviceTimeMs ?? 0) > 0)).toEqual([true, false, true]);
    });
  });

  describe('on the default limits', () => {
    const suite = useContext(defaultDevice);

    it('bind more images and buffers than the device does', async () => {
      const { context } = suite;
      const [reads, writes, buffers] = [20, 7, 12];
      const kernel = await kernelOf(
        context,
        `kernel void many(${[...times(reads, (i) => `read_only image1d_t r${i}`), ...times(writes, (i) => `write_only image1d_t w${i}`), ...times(buffers, (i) => `global uint *b${i}`)]}) {
          int x = get_global_id(0);
          uint4 sum = ${times(reads, (i) => `read_imageui(r${i}, x)`).join(' + ')};
          ${times(writes, (i) => `write_imageui(w${i}, x, sum + ${i});`).join('')}
          ${times(buffers, (i) => `b${i}[x] += sum.x; b${i}[x + 1000] = 0;`).join('')}
        }`,
      );
      const format = parseFormat('R/UNSIGNED_INT32');
      const images = times(reads + writes, (i) =>
        context.createImage({ format, width: 2, data: Uint32Array.of(i, 1) }),
      );
      const totals = times(buffers, (i) => context.createBuffer({ data: new Uint32Array(4000).fill(i) }));
      for (let round = 0; round < 2; round++) context.queue.run(kernel, [...images, ...totals], { global: 2 });
      for (let i = 0; i < writes; i++)
        expectMatch(await context.queue.readImage(images[reads + i], { into: new Uint32Array(2) }), [190 + i, 20 + i]);
      for (let i = 0; i < buffers; i++)
        expectMatch((await words(context, totals[i])).subarray(0, 3), [380 + i, 40 + i, i]);
    });

    it('find bindings for large private and local arrays and for the stop word, beside eight buffers', async () => {
      const { context } = suite;
      const inputs = times(7, (n) => `global const uint *in${n}`).join(', ');
      const source = `kernel void k(global uint *o, ${inputs}) {
        local uint tile[8192];
        uint own[2100], l = get_local_id(0), sum = ${times(7, (n) => `*in${n}`).join(' + ')};
        for (uint n = 0; n < sum; n++) own[n * 75] = n + get_global_id(0);
        tile[8191 - l] = own[75 * (sum - 1)];
        barrier(CLK_LOCAL_MEM_FENCE);
        o[get_global_id(0)] = tile[8188 + l];
      }`;
      const kernel = await kernelOf(context, source, { stoppable: true });
      const o = context.createBuffer({ size: 32 });
      const args = [o, ...times(7, (n) => context.createBuffer({ data: Uint32Array.of(n + 1) }))];
      context.queue.run(kernel, args, { global: 8, local: 4 });
      expect([...(await words(context, o))]).toEqual([30, 29, 28, 27, 34, 33, 32, 31]);
    });

    it('fail only the launch that is endless, and go on', async () => {
      const { context } = suite;
      const source = 'kernel void k(global uint *o, uint step) { while (*o < 6) *o += step; }';
      const kernel = await kernelOf(context, source, { stoppable: 1 });
      const o = context.createBuffer({ size: 4 });
      const events = [0, 4].map((step) => context.queue.run(kernel, [o, step], { global: 1 }));
      await expect(context.queue.finish()).rejects.toThrow(/k: the loop at source.cl:1:\d+ was stopped/);
      expect(events.map(({ status }) => status)).toEqual(['failed', 'complete']);
      expect([...(await words(context, o))]).toEqual([8]);
      await expect(kernelOf(context, source, { stoppable: -1 })).rejects.toThrow(/CL_INVALID_VALUE: stoppable/);
    });

    it('process a 4096 x 4096 float image', async () => {
      const { context } = suite;
      const [src, dst] = times(2, () => context.createImage({ format: RGBA_FLOAT, width: 4096, height: 4096 }));
      const corner = { origin: [4094, 4095], region: [2, 1] };
      context.queue.fillImage(src, [0.25, 0.5, 2, -1], { origin: [4095, 4095], region: [1, 1] });
      context.queue.run(await kernelOf(context, INVERT), [src, dst], { global: [4096, 64], offset: [0, 4032] });
      expectMatch(
        await context.queue.readImage(dst, { ...corner, into: new Float32Array(8) }),
        [1, 1, 1, 1, 0.75, 0.5, -1, 2],
      );
      src.dispose();
      dst.dispose();
    });

    it('filter a 512 x 512 x 512 volume of 16 bits', async () => {
      const { context } = suite;
      const volume = context.createImage({ format: parseFormat('R/UNORM_INT16'), width: 512, height: 512, depth: 512 });
      context.queue.writeImage(volume, Uint16Array.of(0, 8, 16, 24, 32, 40, 48, 65535), {
        origin: [510, 510, 510],
        region: [2, 2, 2],
      });
      const got = await sampleAt(context, volume, [
        [511, 511, 511],
        [512, 512, 512],
      ]);
      expectMatch([got[0], got[4]], [(168 + 65535) / 8 / 65535, 1], 1e-6);
      volume.dispose();
    });
  });

  describe('with objects larger than a binding', () => {
    const suite = useContext(crampedDevice);

    it('reach every page of a buffer, through a sub-buffer too', async () => {
      const { context } = suite;
      const buffer = context.createBuffer({ size: 4 * 3000 });
      context.queue.run(await kernelOf(context, COUNT), [buffer.subBuffer({ offset: 4 * 64 })], { global: 3000 - 64 });
      expectMatch(
        await words(context, buffer),
        times(3000, (at) => Math.max(0, at - 63)),
      );
    });

    it('run on images too wide for a texture', async () => {
      const { context } = suite;
      const { descriptor, data } = seededImage(imageDescriptor({ format: RGBA8, width: 101, height: 27 }), 4);
      const images = [context.createImage({ ...descriptor, data }), context.createImage(descriptor)];
      context.queue.run(await kernelOf(context, INVERT), images, { global: [101, 27] });
      expectMatch(
        await context.queue.readImage(images[1]),
        data.map((byte) => ~byte),
      );
    });

    it('refuse arguments that cannot all be bound', async () => {
      const { context } = suite;
      const kernel = await kernelOf(context, 'kernel void add(global int *a, global int *b) { *a += *b; }');
      const event = context.queue.run(
        kernel,
        times(2, () => context.createBuffer({ size: 5 * 4096 })),
        { global: 1 },
      );
      await expect(event.done).rejects.toThrow(/CL_OUT_OF_RESOURCES: add: the arguments need 40960 bytes/);
      await expect(context.queue.finish()).rejects.toThrow();
    });
  });

  describe('with little room for private arrays', () => {
    const suite = useContext(() => crampedDevice(1 << 16));
    const SOURCE = `kernel void k(global uint *o, uint at) {
      uint own[4096];
      own[at] = get_global_id(0) + get_local_size(0);
      o[get_global_id(0)] += own[at + o[99]];
    }`;

    it('run as many groups at a time as there is room for', async () => {
      const { context } = suite;
      const o = context.createBuffer({ size: 400 });
      context.queue.run(await kernelOf(context, SOURCE), [o, 4095], { global: 10, local: 2 });
      expect([...(await words(context, o))].slice(0, 11)).toEqual([...times(10, (n) => n + 2), 0]);
    });

    it('refuse a group that has no room', async () => {
      const { context } = suite;
      context.queue.run(await kernelOf(context, SOURCE), [context.createBuffer({ size: 400 }), 0], { global: 8 });
      await expect(context.queue.finish()).rejects.toThrow(/private arrays of a work-group of 8 take 131072 bytes/);
    });
  });

  describe('on recycled memory', () => {
    let created = 0;
    const suite = useContext(async () => {
      const real = await defaultDevice();
      const createTexture = (descriptor: GPUTextureDescriptor) => {
        created++;
        return real.createTexture(descriptor);
      };
      return overriding(real, { createTexture });
    });
    const shape = { format: RGBA8, width: 2, height: 1 };

    it('see each frame’s own pixels, while new memory without data is still zero', async () => {
      const { context } = suite;
      const kernel = await kernelOf(context, INVERT);
      for (const value of [10, 20, 30]) {
        using src = context.createImage({ ...shape, data: new Uint8Array(8).fill(value) });
        using dst = context.createImage(shape);
        context.queue.run(kernel, [src, dst], { global: 1 });
        expect([...(await context.queue.readImage(dst))]).toEqual([...times(4, () => 255 - value), 0, 0, 0, 0]);
      }
      expect(created).toBe(1 + 3);
    });

    it('leave a buffer without data zero', async () => {
      const { context } = suite;
      const old = context.createBuffer({ data: Uint32Array.of(7) });
      await words(context, old);
      old.dispose();
      const [empty, filled] = [context.createBuffer({ size: 4 }), context.createBuffer({ data: Uint32Array.of(9) })];
      expect([...(await words(context, empty)), ...(await words(context, filled))]).toEqual([0, 9]);
    });
  });

  describe('on the application’s textures', () => {
    const suite = useContext(defaultDevice);
    const { TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
    const texture = (format: GPUTextureFormat, usage: number, sampleCount = 1) =>
      gpuDeviceOf(suite.context).createTexture({ format, usage, sampleCount, size: [1, 1] });
    const draw = (pass: GPURenderPassDescriptor) => {
      const encoder = gpuDeviceOf(suite.context).createCommandEncoder();
      encoder.beginRenderPass(pass).end();
      gpuDeviceOf(suite.context).queue.submit([encoder.finish()]);
    };
    const clear = (target: GPUTexture, clearValue: number[]) =>
      draw({ colorAttachments: [{ view: target.createView(), clearValue, loadOp: 'clear', storeOp: 'store' }] });

    it.each([
      ['rgba8unorm', STORAGE_BINDING | COPY_SRC],
      ['bgra8unorm', COPY_SRC | COPY_DST],
    ] as const)('see each new drawing, and leave the result in a %s texture', async (format, usage) => {
      const { context } = suite;
      const [drawn, target] = [texture('bgra8unorm', TEXTURE_BINDING | RENDER_ATTACHMENT), texture(format, usage)];
      const images = [importTexture(context, drawn), importTexture(context, target)];
      const kernel = await kernelOf(context, INVERT);
      await kernel.prepare(images, { global: [1, 1] });
      for (const red of [0.2, 0.6]) {
        clear(drawn, [red, 1, 0, 1]);
        context.queue.run(kernel, images, { global: [1, 1] });
      }
      for (const image of images) image.dispose();
      const again = importTexture(context, target);
      expectMatch(
        Float32Array.from(unpackPixel(again.format, await context.queue.readImage(again), 0)),
        [0.4, 0, 1, 0],
      );
    });

    it('read samples and depth', async () => {
      const { context } = suite;
      const [color, depth] = [
        texture('rgba8unorm', TEXTURE_BINDING | RENDER_ATTACHMENT, 4),
        texture('depth24plus-stencil8', TEXTURE_BINDING | RENDER_ATTACHMENT),
      ];
      clear(color, [0.2, 0, 0, 1]);
      draw({
        colorAttachments: [],
        depthStencilAttachment: {
          view: depth.createView(),
          depthClearValue: 0.75,
          depthLoadOp: 'clear',
          depthStoreOp: 'store',
          stencilReadOnly: true,
        },
      });
      const kernel = await kernelOf(
        context,
        `kernel void peek(read_only image2d_msaa_t c, read_only image2d_depth_t d, global float *o) {
          o[0] = read_imagef(c, (int2)(0), 3).x; o[1] = get_image_num_samples(c); o[2] = read_imagef(d, (int2)(0));
        }`,
      );
      const o = context.createBuffer({ size: 12 });
      context.queue.run(kernel, [importTexture(context, color), importTexture(context, depth), o], { global: 1 });
      expectMatch(await context.queue.readBuffer(o, { into: new Float32Array(3) }), [0.2, 4, 0.75]);
    });

    it('name the usage or the format that is in the way', async () => {
      const { context } = suite;
      await expect(
        context.queue.readImage(importTexture(context, texture('r8unorm', TEXTURE_BINDING))),
      ).rejects.toThrow('needs the usage COPY_SRC');
      expect(() => importTexture(context, texture('rg11b10ufloat', TEXTURE_BINDING))).toThrow(
        /CL_IMAGE_FORMAT_NOT_SUPPORTED.*rg11b10ufloat/,
      );
    });

    it('fail only the launch whose texture was destroyed', async () => {
      const { context } = suite;
      const gone = texture('rgba8unorm', TEXTURE_BINDING);
      const images = [importTexture(context, gone), context.createImage({ format: RGBA8, width: 1, height: 1 })];
      const kernel = await kernelOf(context, INVERT);
      await kernel.prepare(images, { global: [1, 1] });
      gone.destroy();
      const fill = () => context.queue.fillImage(images[1], [1, 1, 1, 1]);
      const events = [fill(), context.queue.run(kernel, images, { global: [1, 1] }), fill()];
      await expect(context.queue.finish()).rejects.toThrow(/CL_OUT_OF_RESOURCES: invert: .*estroyed/);
      expect(events.map((event) => event.status)).toEqual(['complete', 'failed', 'complete']);
    });
  });

  describe('when the device fails', () => {
    it('report an allocation that WebGPU refused at every use of the object', async () => {
      const real = await defaultDevice();
      const createBuffer = (descriptor: GPUBufferDescriptor) =>
        real.createBuffer(descriptor.label === 'doomed' ? { ...descriptor, size: 2 ** 40 } : descriptor);
      const context = createContext(await createGpuBackend({ device: overriding(real, { createBuffer }) }));
      const doomed = context.createBuffer({ size: 64, label: 'doomed' });
      for (let use = 0; use < 2; use++)
        await expect(context.queue.readBuffer(doomed)).rejects.toThrow('could not allocate 64 bytes for doomed');
      expectMatch(await context.queue.readBuffer(context.createBuffer({ data: Uint8Array.of(5) })), [5]);
      await context.dispose();
      real.destroy();
    });

    it('reject everything with one code after the device is destroyed', async () => {
      const context = createContext(await createGpuBackend());
      const buffer = context.createBuffer({ size: 64 });
      const before = context.queue.readBuffer(buffer);
      gpuDeviceOf(context).destroy();
      const results = await Promise.allSettled([before, context.queue.fillBuffer(buffer, Uint8Array.of(1)).done]);
      const { code } = await context.lost;
      expect(results).toMatchObject([{ reason: { code } }, { reason: { code } }]);
      await context.dispose();
    });
  });
});
