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
  type WgslShader,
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
    expect(code).toContain('x[(global_x + 1u) & 0xfffffffu]');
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

  it.each([
    ['a convolution', 'float s = 0.0f; for (int k = 0; k < n; k++) s += x[k] * x[k + 9]; o[0] = s;'],
    ['a stencil', 'o[0] = x[0] - 2.0f * x[1] + x[2] - x[3] * 4.0f;'],
    [
      'a complex square',
      'float a = x[0], b = x[1]; while (n--) { float t = a * a - b * b + x[2]; b = 2 * a * b + x[3]; a = t; } o[0] = a;',
    ],
    ['a search by index', 'int at = x[0] < x[1] ? 2 : 3; o[0] = x[at];'],
    ['a polynomial', 'o[0] = ((x[0] * 0.3f + 0.2f) * x[0] - 0.7f) * x[0] + 1.0f;'],
  ])('hides no computed value of %s from the driver', (_, body) => {
    const { code } = emit(`kernel void k(global float *o, global float *x, int n) { ${body} }`);
    expect(code.slice(code.indexOf('@compute'))).not.toMatch(/cl_opaque\((?!0\.0\))/);
  });

  it('does not take the centre of a window, which is subtracted from itself, for a rounding error', () => {
    const { code } = emit(`kernel void k(global float *o, global const float *x) {
      float sum = 0; for (int i = 0; i < 9; i++) { float d = x[i] - x[4]; sum += d * d; } o[0] = sum; }`);
    expect(code.slice(code.indexOf('@compute')).match(/cl_opaque\((?!0\.0\))/g)).toHaveLength(1);
  });

  it('hides nothing under relaxed math, and tests no conversion whose operand is known to fit', () => {
    const source = 'kernel void k(global float *o) { o[0] = ((o[1] + o[2]) - o[1]) * 0.0f; }';
    const kernel = compileProgram(source, { options: '-cl-fast-relaxed-math' }).kernel('k');
    expect(exportKernel(kernel).wgsl).not.toContain('cl_opaque');
    const fits = 'kernel void k(global int *o, float x) { o[0] = clamp(x, 0.0f, 1.0f) * 255.0f + 0.5f; }';
    expect(emit(fits, { minMaxIgnoreNan: true }).code).not.toContain('select');
  });

  it('leaves stray stores to a device that drops them', () => {
    const source = 'kernel void k(global int *o, int at) { o[at] = 1; }';
    expect(emit(source).code).toContain('arrayLength');
    expect(emit(source, { dropsStrayStores: true }).code).not.toContain('arrayLength');
  });

  it('binds a small table as a buffer only where work-items read it at different places', () => {
    const kindsFor = (index: string) =>
      emit(
        `constant int t[4] = {3, 1, 4, 1}; kernel void k(global int *o, int n) { int x = get_global_id(0); o[x] = t[${index}]; }`,
        {},
        { shape: 'narrow' },
      ).bindings.map(({ kind }) => kind);
    expect(kindsFor('o[x] & 3')).toContain('constants');
    expect(kindsFor('n')).not.toContain('constants');
  });

  it('clears a private array only where an earlier trip may have written it', () => {
    const use = 'int t[40] = {0}; t[o[0]] = 7; o[1] += t[o[2]];';
    const clears = (body: string) =>
      emit(`kernel void k(global int *o, int n) { ${body} }`).code.includes('t[39u] = 0');
    expect([clears(use), clears(`while (n--) { ${use} }`)]).toEqual([false, true]);
  });

  it('rounds by adding only what has been clamped to a small range', () => {
    const rounds = (name: string) =>
      emit(`kernel void k(global long *o, float x) { o[0] = ${name}(x); }`).code.includes('round(');
    const names = ['convert_uchar_sat_rte', 'convert_short_sat_rte', 'convert_int_sat_rte', 'convert_uchar_rte'];
    expect(names.map(rounds)).toEqual([false, false, true, true]);
  });

  it('tells a kernel that computes its rows from one that computes only a table’s index', () => {
    const gathers = (index: string) =>
      emit(`kernel void k(global const int *a, global int *o, float s, int w) {
        int x = get_global_id(0), far = x * s; o[x] = a[${index}]; }`).gathers;
    expect([gathers('far * w + x'), gathers('far'), gathers('x * w')]).toEqual([true, false, false]);
  });

  it('estimates the operations of a kernel only where its loops have constant lengths', () => {
    const operations = (trips: string) =>
      emit(`kernel void k(global int *o) { for (int i = 0; i < ${trips}; i++) o[i] += i; }`).operations;
    expect(operations('o[0]')).toBeUndefined();
    expect(operations('100000')).toBeGreaterThan(300000);
    expect(operations('100000')).toBeLessThan(3000000);
  });

  it('tests for NaN in fmax only where the device needs it', () => {
    const source = 'kernel void k(global float *o) { o[0] = fmax(o[1], o[2]); }';
    expect(emit(source).code).toContain('is_nan');
    expect(emit(source, { minMaxIgnoreNan: true }).code).not.toContain('is_nan');
  });

  it.each([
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

    /** Runs groups of 4 on a buffer of zeros, and gives its words and the `stop` word. Spill buffers start dirty. */
    async function runGroups(shader: WgslShader, groups: number) {
      const device = gpuDeviceOf(test.context);
      const [o, stop] = [4 * groups, 1].map((words) => bufferOf(device, new Int32Array(words)));
      (await dispatcher(device, shader))((binding) => {
        if (binding.kind !== 'spill') return { buffer: o, stop }[binding.kind] ?? bufferOf(device, new Int32Array(64));
        const bytes = binding.bytes * groups * (binding.per === 'invocation' ? 4 : 1);
        return bufferOf(device, new Uint8Array(bytes).fill(0x55));
      }, groups);
      const [words, [stoppedAt]] = await Promise.all(
        [o, stop].map(async (buffer) => [...new Int32Array(await download(device, buffer))]),
      );
      return { words, stoppedAt };
    }

    it('keep in buffers the private and local arrays that have no room, cleared and apart', async () => {
      const shader = emit(
        `kernel void k(global int *o) {
          int id = get_global_id(0), l = get_local_id(0), zero = o[id], big[2049], small[4];
          local int tile[100], counts[80], last[4];
          big[2048 - zero] = id; big[5000 + zero] = 1000; small[zero] = 100;
          tile[99 - l] = 10 * id; atomic_inc(counts + zero); last[l] = 1;
          barrier(CLK_LOCAL_MEM_FENCE);
          o[id] = big[2048 + zero] + big[zero] + small[zero] + tile[96 + l] + tile[l] + counts[zero] + last[3 - l];
        }`,
        { maxPrivateBytes: 8192, maxComputeWorkgroupStorageSize: 64 },
      );
      const spills = shader.bindings.filter((binding) => binding.kind === 'spill');
      expect(spills.map(({ per, bytes }) => [per, bytes])).toEqual([
        ['group', 720],
        ['invocation', 8196],
      ]);
      expect(shader.workgroupBytes).toBe(16);
      const expected = Array.from({ length: 12 }, (_, id) => id + 100 + 10 * (id ^ 3) + 4 + 1);
      expect((await runGroups(shader, 3)).words).toEqual(expected);
    });

    it('make room for a vote where local memory fills the limit', async () => {
      const source = (exit: string) => `kernel void k(global int *o) { local int t[16]; int l = get_local_id(0); ${exit}
        for (int r = 0; r < 2 + o[3]; r++) { t[l] += l; barrier(CLK_LOCAL_MEM_FENCE); } o[l] = t[(l + 1) % 3]; }`;
      const options = { maxComputeWorkgroupStorageSize: 64 };
      const shader = emit(source('if (l == 3) return;'), options);
      expect(shader.workgroupBytes).toBe(16);
      expect((await runGroups(shader, 1)).words).toEqual([2, 4, 0, 0]);
      expect(emit(source('').replace('2 + o[3]', '50'), options).workgroupBytes).toBe(64);
    });

    it.each([
      ['a loop', 'while (x != 1) x += 2;'],
      ['a loop with no exit', 'for (;;) o[l]++;'],
      ['a loop with a barrier', 'while (o[l] != 1) { o[l] += 2; barrier(CLK_GLOBAL_MEM_FENCE); }'],
      ['a loop with a barrier that WGSL can prove uniform', 'for (;;) barrier(CLK_LOCAL_MEM_FENCE);'],
      ['a loop before a barrier', 'while (l == 2 && x != 1) x += 2; barrier(CLK_LOCAL_MEM_FENCE);'],
    ])('stop %s that would not end, and say where', async (_, loop) => {
      const source = `kernel void k(global int *o) { int l = get_local_id(0), x = o[l];
        for (int i = 0; i < 3 + x; i++) o[l] += 2;
        ${loop}
        o[l] = x; }`;
      const shader = emit(source, { stopAfterTrips: 5000 });
      const { stoppedAt } = await runGroups(shader, 8);
      expect(shader.bindings.find((binding) => binding.kind === 'stop')?.places[stoppedAt - 1]?.line).toBe(3);
    });

    it('let a stoppable kernel that ends run to its end', async () => {
      const source = `kernel void k(global int *o) { int l = get_local_id(0), sum = 0;
        for (int i = 0; i < 3000 + o[l]; i++) sum += l;
        for (int i = 0; i < 40; i++) { o[l] += sum; barrier(CLK_GLOBAL_MEM_FENCE); } }`;
      const { words, stoppedAt } = await runGroups(emit(source, { stopAfterTrips: 5000 }), 1);
      expect([words, stoppedAt]).toEqual([[0, 120000, 240000, 360000], 0]);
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
