import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  compileProgram,
  type ExportedReflection,
  type ExportOptions,
  emitWgsl,
  exportKernel,
  type Variant,
  type WgslOptions,
} from '@texelcl/compiler';
import { parseSampler } from '@texelcl/formats';
import { gpuDeviceOf } from '@texelcl/gpu-backend';
import { describeOnDevices, REPOSITORY_ROOT } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { bufferOf, dispatcher, download, FLAGS } from './plain-webgpu';

function kernelOf(source: string) {
  const program = compileProgram(source, { doubles: true });
  return program.kernel(program.reflection.kernels[0].name);
}

/** For a kernel of buffers and values, each buffer its own allocation. */
function emit(source: string, options?: WgslOptions, variant?: Partial<Variant>) {
  const kernel = kernelOf(source);
  const args = kernel.reflection.parameters.map(({ kind }, allocation) =>
    kind === 'buffer' ? { kind, allocation } : { kind: 'value' as const },
  );
  return emitWgsl(kernel, { args, localSize: [4, 1, 1], dimensions: 1, globalOffset: false, ...variant }, options);
}

/** A launch block from integer fields of the header (under '') and of each parameter. */
function blockOf({ launchBlock, parameters }: ExportedReflection, records: Record<string, Record<string, number[]>>) {
  const block = new Int32Array(launchBlock.bytes / 4);
  for (const [name, record] of Object.entries(records)) {
    const fields = parameters.find((each) => each.name === name)?.fields ?? launchBlock.fields;
    for (const [field, values] of Object.entries(record)) block.set(values, fields[field].offset / 4);
  }
  return block;
}

describe('generated WGSL', () => {
  it('binds typed arrays, read-only where it can, and indexes them as the source does', () => {
    const { code } = emit(`kernel void k(global float4 *x, global float4 *y, global float3 *z, float a) {
      size_t i = get_global_id(0); y[i] = a * x[i + 1]; z[i] = a; }`);
    expect(code).toContain('var<storage, read> x: array<vec4f>;');
    expect(code).toContain('var<storage, read_write> z: array<vec3f>;');
    expect(code).toMatch(/y\[global_x\] = .*x\[global_x \+ 1u\]/);
  });

  it('leaves barriers alone where WGSL can prove them uniform', () => {
    const { code, workgroupBytes } = emit(`kernel void k(global int *o, int count) {
      local int v[4]; int i = get_local_id(0); v[i] = o[i];
      for (int step = count; step > 0; step >>= 1) { barrier(CLK_LOCAL_MEM_FENCE); if (i < step) v[i] += v[i + step]; }
      if (i > 0) return; o[0] = v[0]; }`);
    expect(code).not.toMatch(/leaving|workgroupUniformLoad/);
    expect(workgroupBytes).toBe(16);
  });

  it('writes a counting loop in the one form that Tint proves finite', () => {
    const { code } = emit(`kernel void k(global int *o, int r) {
      int i; for (i = -r; i <= r; i++) o[0] += i; for (i = 0; i < r; i++) o[1] ^= i; }`);
    expect(code.match(/for \(var (\w+) = [^;]+; \1 > 0u; \1--\)/g)).toHaveLength(2);
  });

  it('tests for NaN in fmax only where the device needs it', () => {
    const source = 'kernel void k(global float *o) { o[0] = fmax(o[1], o[2]); }';
    expect(emit(source).code).toContain('is_nan');
    expect(emit(source, { minMaxIgnoreNan: true }).code).not.toContain('is_nan');
  });

  it.each([
    ['kernel void k(global double *o) { o[0] *= 3; }', /1:\d+: error\[unsupported\]: kernel 'k' computes with double/],
    [
      'kernel void k(global int *o) { int a[70000]; a[o[0]] = 1; o[0] = a[o[1]]; }',
      /280000 bytes in private variable 'a'/,
    ],
    [`kernel void k(global int *o) { ${'while (o[0]--) '.repeat(60)} o[1]++; }`, /nests more than the 36 loops/],
  ])('refuses what WebGPU cannot run, and says why (%#)', (source, message) => {
    expect(() => emit(source)).toThrow(message);
  });

  it.each<[ExportOptions, RegExp]>([
    [{ textures: { Src: 'rgba8unorm' } }, /no image parameter 'Src'; did you mean 'src'/],
    [{ textures: { src: 'rgba9unorm' } }, /no OpenCL format matches it/],
    [{ textures: { dst: 'rgba8unorm-srgb' } }, /cannot write to that format/],
    [{ textures: { src: 'r32uint' } }, /used as float, and R\/UNSIGNED_INT32 holds uint/],
    [{ textures: { src: 'r32float' }, formats: { src: { order: 'RG', type: 'FLOAT' } } }, /R\/FLOAT, not RG\/FLOAT/],
    [{ localSize: [8, 8, 1], dimensions: 1 }, /local size is 8x8x1/],
  ])('refuses an export option that does not fit (%j)', (options, message) => {
    const kernel = kernelOf(`kernel void k(read_only image2d_t src, write_only image2d_t dst) {
      write_imagef(dst, (int2)(0), read_imagef(src, (int2)(0))); }`);
    expect(() => exportKernel(kernel, options)).toThrow(message);
  });
});

describeOnDevices(
  'shaders without the runtime',
  (test) => {
    const { COPY_SRC, COPY_DST, TEXTURE_BINDING, STORAGE_BINDING } = FLAGS.GPUTextureUsage;
    const usage = COPY_SRC | COPY_DST | TEXTURE_BINDING | STORAGE_BINDING;

    it("run as the manual's example says", async () => {
      const device = gpuDeviceOf(test.context);
      const manual = readFileSync(join(REPOSITORY_ROOT, 'docs/exported-wgsl.md'), 'utf8');
      const [source, script] = ['c', 'js'].map((language) => manual.split(`\`\`\`${language}\n`)[1].split('```')[0]);
      const { wgsl, reflection } = exportKernel(kernelOf(source), {
        dimensions: 2,
        textures: { src: 'rgba8unorm', dst: 'rgba8unorm' },
      });
      expect(reflection.itemsPerInvocation[1]).toBeGreaterThan(1);
      const brighten = new Function(...Object.keys(FLAGS), script.replace('export', 'return'))(...Object.values(FLAGS));
      const [src, dst] = [0, 1].map(() => device.createTexture({ size: [41, 1], format: 'rgba8unorm', usage }));
      const pixels = Uint8Array.from({ length: 4 * 41 }, (_, index) => index);
      device.queue.writeTexture({ texture: src }, pixels, {}, [41]);
      brighten(device, wgsl, reflection, { src, dst, gain: 2 });
      const expected = pixels.map((value, index) => (index % 4 === 3 ? value : Math.min(255, 2 * value)));
      expect(new Uint8Array(await download(device, dst))).toEqual(expected);
    });

    const PROBE = `kernel void probe(read_only image3d_t volume, sampler_t s, float x, global float *o) {
      o[0] = read_imagef(volume, s, (float4)(x, 0, 0, 0)).x; }`;

    it.each<[string, ExportOptions]>([
      ['a buffer of any format', {}],
      ['a texture', { textures: { volume: 'r32float' } }],
    ])('read texel 13 of 22 from %s with either kind of coordinate, in one pipeline', async (_, options) => {
      const device = gpuDeviceOf(test.context);
      const { wgsl, reflection } = exportKernel(kernelOf(PROBE), options);
      const [volume, sampler, x] = reflection.parameters;
      expect(sampler.images).toEqual(['volume']);
      expect(volume).toMatchObject({ imageType: '3d', samplers: ['s'] });

      const dispatch = await dispatcher(device, { code: wgsl, bindings: reflection.bindings });
      const texels = Float32Array.from({ length: 22 * 4 }, (_, index) => index % 22);
      const texture = device.createTexture({ size: [22, 2, 2], dimension: '3d', format: 'r32float', usage });
      device.queue.writeTexture({ texture }, texels, { bytesPerRow: 88, rowsPerImage: 2 }, [22, 2, 2]);
      const shape = { width: [22], height: [2], depth: [2], levels: [1], rowPitch: [88], slicePitch: [176] };
      const read = async (bits: number, at: number) => {
        const image = { ...shape, order: [0x10b0], type: [0x10de] };
        const block = blockOf(reflection, { '': { globalSize: [1, 1, 1] }, volume: image, s: { bits: [bits] } });
        new Float32Array(block.buffer)[x.offset / 4] = at;
        const o = bufferOf(device, new Float32Array(1));
        dispatch((binding) => {
          if (binding.kind === 'texture') return texture.createView();
          return binding.name === 'o'
            ? o
            : bufferOf(device, binding.kind === 'launch' ? block : constantsOr(binding, texels));
        });
        return new Float32Array(await download(device, o))[0];
      };
      expect(await read(0x12, 13)).toBe(13);
      expect(await read(0x13, 13.5 / 22)).toBe(13);
      expect(await read(0x22, 13.75)).toBe(13.25);
    });

    it('filter with the hardware sampler that the reflection describes', async () => {
      const device = gpuDeviceOf(test.context);
      const samplers = { s: parseSampler('normalized,repeat,linear') };
      const { wgsl, reflection } = exportKernel(kernelOf(PROBE), { textures: { volume: 'rgba8unorm' }, samplers });
      const texture = device.createTexture({ size: [2, 1, 1], dimension: '3d', format: 'rgba8unorm', usage });
      device.queue.writeTexture({ texture }, new Uint8Array([0, 0, 0, 0, 255, 0, 0, 0]), {}, [2]);
      const volume = { width: [2], height: [1], depth: [1], levels: [1] };
      const block = blockOf(reflection, { '': { globalSize: [1, 1, 1] }, volume });
      const o = bufferOf(device, new Float32Array(1));
      (await dispatcher(device, { code: wgsl, bindings: reflection.bindings }))((binding) => {
        if (binding.kind === 'sampler') return device.createSampler(binding.descriptor);
        return binding.kind === 'texture' ? texture.createView() : binding.name === 'o' ? o : bufferOf(device, block);
      });
      expect(reflection.bindings.map(({ kind }) => kind)).toContain('sampler');
      expect(new Float32Array(await download(device, o))[0]).toBeCloseTo(0.5, 2);
    });

    it('take the sizes of the group and of local memory as overrides', async () => {
      const device = gpuDeviceOf(test.context);
      const { wgsl, reflection } = exportKernel(
        kernelOf(`kernel void reverse(global int *o, local int *v) {
          int i = get_local_id(0); v[i] = o[i]; barrier(CLK_LOCAL_MEM_FENCE); o[i] = v[get_local_size(0) - 1 - i] + v[2]; }`),
      );
      const [x, y] = reflection.workgroupSizeOverrides ?? [];
      const constants = { [x]: 3, [y]: 1, [reflection.parameters[1].override ?? '']: 12 };
      const o = bufferOf(device, new Int32Array([1, 2, 30]));
      const block = bufferOf(device, blockOf(reflection, { '': { localSize: [3, 1, 1] } }));
      (await dispatcher(device, { code: wgsl, bindings: reflection.bindings }, constants))(({ kind }) =>
        kind === 'launch' ? block : o,
      );
      expect([...new Int32Array(await download(device, o))]).toEqual([60, 32, 31]);
    });

    it('reach every piece of an allocation that is split over bindings', async () => {
      const device = gpuDeviceOf(test.context);
      const shader = emit(
        'kernel void k(global int *o) { int i = get_local_id(0); o[3 * i] += 10; atomic_cmpxchg(o + 3 * i + 1, 1, 7); }',
        { splitAllocations: [{ allocation: 0, pieces: 3, pieceBytes: 16 }] },
      );
      const pieces = [0, 1, 2].map(() => bufferOf(device, new Int32Array(4).fill(1)));
      const block = bufferOf(device, new Int32Array(64));
      (await dispatcher(device, shader))((binding) =>
        binding.kind === 'buffer' ? pieces[binding.piece ?? -1] : block,
      );
      const words = await Promise.all(pieces.map(async (piece) => [...new Int32Array(await download(device, piece))]));
      expect(words.flat()).toEqual([11, 7, 1, 11, 7, 1, 11, 7, 1, 11, 7, 1]);
    });

    it('keep each allocation of a shared binding to itself, and find tables room in a uniform buffer', async () => {
      const device = gpuDeviceOf(test.context);
      const shader = emit(
        `constant int table[100] = {[97] = 5};
         kernel void k(global int *a, global int *b) { int i = get_local_id(0); a[4 + i] = 0; a[-1 - i] = 0; b[i] += table[96 + i]; }`,
        { sharedBindings: [[0, 1]], maxStorageBuffersPerShaderStage: 1 },
      );
      const arena = bufferOf(device, new Int32Array(12).fill(1));
      const block = new Int32Array(28);
      block.set([16, 16, 0, 0, 32, 16], 20);
      (await dispatcher(device, shader))((binding) =>
        binding.kind === 'buffer' ? arena : bufferOf(device, constantsOr(binding, block)),
      );
      const words = [...new Int32Array(await download(device, arena))];
      expect(shader.bindings.at(-1)?.layout).toEqual({ buffer: { type: 'uniform' } });
      expect([words.slice(0, 4), words.slice(8)]).toEqual([
        [1, 1, 1, 1],
        [1, 6, 1, 1],
      ]);
    });

    it('write the mip level that each work-item chooses', async () => {
      const device = gpuDeviceOf(test.context);
      const kernel = kernelOf(`kernel void k(write_only image2d_t dst) {
        int i = get_local_id(0); write_imageui(dst, (int2)(0), i, (uint4)(10 + i)); }`);
      const storage = {
        kind: 'texture',
        format: 'r32uint',
        dimension: '2d',
        texels: 'color',
        filterable: false,
      } as const;
      const image = {
        kind: 'image',
        storage,
        format: { order: 'R', type: 'UNSIGNED_INT32' },
        numMipLevels: 2,
      } as const;
      const shader = emitWgsl(kernel, { args: [image], localSize: [2, 1, 1] });
      const texture = device.createTexture({ size: [2, 1], mipLevelCount: 2, format: 'r32uint', usage });
      const block = new Int32Array(36);
      block.set([2, 1, 1, 1, 2], 24);
      (await dispatcher(device, shader))((binding) =>
        binding.kind === 'storage-texture'
          ? texture.createView({ baseMipLevel: binding.level, mipLevelCount: 1 })
          : bufferOf(device, block),
      );
      expect([...new Uint32Array(await download(device, texture, 0))]).toEqual([10, 0]);
      expect([...new Uint32Array(await download(device, texture, 1))]).toEqual([11]);
    });
  },
  ['webgpu'],
);

function constantsOr(binding: ExportedReflection['bindings'][number], other: ArrayBufferView<ArrayBuffer>) {
  return binding.kind === 'constants' ? new Uint32Array(binding.words) : other;
}
