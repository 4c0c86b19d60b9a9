import {
  ADDRESSING_MODES,
  ALL_FORMATS,
  convertPixels,
  elementSize,
  floatToHalf,
  formatInfo,
  formatName,
  halfToFloat,
  IMAGE_TYPES,
  imageDescriptor,
  isArrayType,
  levelLayout,
  loadPixel,
  maxMipLevels,
  packPixel,
  parseFormat,
  parseSampler,
  spatialAxes,
} from '@texelcl/formats';
import {
  explainRead,
  explanationText,
  isLegalRead,
  judgeWrite,
  PRECISION,
  pixelOffset,
  readImage,
  seededImage,
} from '@texelcl/sampler-reference';
import {
  describeOnDevices,
  matchesRead,
  matchesStore,
  readVectors,
  seededRandom,
  storeVectors,
} from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { download, readOnDevice, upload, writeOnDevice } from './probes';

/** Each format costs a compile, so a run takes every nth, unless TEXELCL_TEST_ALL is set. */
const STRIDES = process.env.TEXELCL_TEST_ALL ? { cpu: 1, webgpu: 1 } : { cpu: 3, webgpu: 11 };
const SEED = Number(process.env.TEXELCL_TEST_SEED ?? 1);

const BUILDS = [
  { filtering: 'exact' },
  { filtering: 'exact', disableOptimizations: ['choose-storage'], prepared: true },
  { filtering: 'fast', prepared: true },
];

function drawImage(random, format, { written = false } = {}) {
  const { depth, order, pixelsPerGroup } = formatInfo(format);
  const type = random.pick(depth ? ['2d', '2d_array'] : [...IMAGE_TYPES, '2d']);
  const shape = imageDescriptor({
    format,
    type,
    width: random.int(1, 13) * pixelsPerGroup,
    height: random.int(1, 9),
    depth: random.int(1, 5),
    arraySize: random.int(1, 4),
  });
  const isRaw = pixelsPerGroup > 1;
  const multisample = !isRaw && !written && spatialAxes(type) === 2 && random.float() < 0.15;
  const mipmapped = !isRaw && !depth && !multisample && type !== '1d_buffer' && random.float() < 0.4;
  const descriptor = {
    ...shape,
    numSamples: multisample ? random.pick([2, 4]) : 1,
    numMipLevels: mipmapped ? maxMipLevels(shape) : 1,
  };
  const padding = multisample || order === 'DEPTH_STENCIL' ? 0 : random.int(0, 3);
  return { image: seededImage(descriptor, random.int(0, 1e9)), padding };
}

function sizesOf(descriptor, level = 0) {
  const { width, height, slices } = levelLayout(descriptor, level);
  return [
    ...[width, height, slices].slice(0, spatialAxes(descriptor.type)),
    ...(isArrayType(descriptor.type) ? [slices] : []),
  ];
}

/** Undefined reads are drawn too, as the back ends promise the reference's result for them. */
function drawReads(random, { descriptor }, asArguments) {
  const axes = spatialAxes(descriptor.type);
  const sizes = sizesOf(descriptor);
  const many = (make) => Array.from({ length: 24 }, make);
  const integers = () => sizes.map((size) => random.int(-2, size + 1));
  const { kind, type, depth } = formatInfo(descriptor.format);
  if (descriptor.numSamples > 1)
    return many(() => ({ coord: integers(), sample: random.int(-1, descriptor.numSamples) }));
  const otherKind = depth ? 'f' : random.pick(['f', 'i', 'ui']);
  const direct = [...many(() => ({ coord: integers() })), ...many(() => ({ coord: integers(), kind: otherKind }))];
  if (descriptor.type === '1d_buffer') return direct;
  const sampled = [0, 1, 2].flatMap((form) => {
    const addressing = random.pick(ADDRESSING_MODES);
    // Only a literal sampler can repeat without normalised coordinates.
    const normalized = random.float() < 0.6 || (asArguments && addressing.endsWith('repeat'));
    const sampler = { normalized, addressing, filter: random.pick(['nearest', 'linear', 'linear']) };
    // Short binary fractions, whose products with a size are exact however a device rounds.
    const float = (size, axis) =>
      normalized && axis < axes ? random.int(-200, 330) / 128 : random.int(-32, 16 * size + 32) / 16;
    const floats = () => (random.float() < 0.1 ? sizes.map(() => random.pick([-1e9, 0.5, 1e9])) : sizes.map(float));
    if (form === 0 && descriptor.numMipLevels > 1) {
      const limits = asArguments
        ? {
            mipFilter: random.pick(['nearest', 'linear']),
            lodMin: random.pick([0, 0.75]),
            lodMax: random.pick([1.25, 99]),
          }
        : {};
      const mip = { ...sampler, ...limits };
      const gradient = () =>
        sizes
          .slice(0, axes)
          .map((size) => random.float(-4, 4) / size)
          .map(Math.fround);
      return [
        ...many(() => ({ sampler: mip, coord: floats(), lod: random.int(-4, 36) / 8 })),
        ...many(() => ({ sampler: mip, coord: floats(), gradients: [gradient(), gradient()] })),
      ];
    }
    if (form === 1) return many(() => ({ sampler, coord: integers(), coordType: 'int' }));
    const half = form === 2 && kind === 'f' && type !== 'FLOAT' && !depth && random.float() < 0.3;
    return many(() => ({ sampler, coord: floats(), kind: half ? 'h' : undefined }));
  });
  return [...direct, ...sampled];
}

function drawColor(random, { kind, channels: [{ minCode, maxCode }], encoding }) {
  const component = () => {
    if (kind !== 'f')
      return Math.min(
        Math.max(random.int(minCode - 100, maxCode + 100), kind === 'i' ? -(2 ** 31) : 0),
        kind === 'i' ? 2 ** 31 - 1 : 2 ** 32 - 1,
      );
    if (random.float() < 0.15) return random.pick([0, 1, -1, 0.5, Number.NaN, Infinity, -Infinity, 70000, 1e-3]);
    return Math.fround(random.float(encoding === 'unorm' ? -0.1 : -1.2, encoding === 'sfixed14' ? 3.2 : 1.2));
  };
  return [component(), component(), component(), component()];
}

describeOnDevices('the image model', (device) => {
  const some = (items) => items.filter((_, index) => (index + SEED) % STRIDES[device.name] === 0);

  it('reads what real implementations read', async () => {
    const wrong = [];
    for (const [index, { id, image, probes }] of some(readVectors()).entries()) {
      const results = await readOnDevice(
        device.context,
        image,
        probes.map(({ read }) => read),
        BUILDS[index % 2],
      );
      for (const [i, probe] of probes.entries()) {
        const tolerance = probe.read.sampler?.filter === 'linear' ? 1e-6 : probe.tolerance;
        // A GPU may decode sRGB in hardware, which only the specification's bound holds.
        const decoded = device.name === 'webgpu' && formatInfo(image.descriptor.format).srgb;
        const right = decoded
          ? isLegalRead(image, probe.read, results[i], PRECISION.exact)
          : matchesRead({ ...probe, tolerance }, results[i]);
        if (!right) wrong.push(`${id}: got ${results[i]}\n${explanationText(explainRead(image, probe.read))}`);
      }
    }
    expect(wrong.slice(0, 3), `${wrong.length} wrong`).toEqual([]);
  });

  it('writes what real implementations write', async () => {
    const wrong = [];
    for (const [index, { id, image, probes }] of some(storeVectors('write')).entries()) {
      const data = await writeOnDevice(device.context, image, probes, BUILDS[index % 2]);
      for (const probe of probes) {
        const got = data.subarray(pixelOffset(image.descriptor, probe)).subarray(0, probe.expect.length);
        if (!matchesStore(image, probe, got))
          wrong.push(`${id} ${formatName(image.descriptor.format)}: ${probe.color} stored ${got}, not ${probe.expect}`);
      }
    }
    expect(wrong.slice(0, 5), `${wrong.length} wrong`).toEqual([]);
  });

  it('fills what real implementations fill', async () => {
    const wrong = [];
    for (const { id, image, probes } of some(storeVectors('fill'))) {
      for (const probe of probes) {
        using target = upload(device.context, image);
        device.context.queue.fillImage(target, probe.color, { origin: probe.coord, region: probe.region });
        const got = await download(target);
        if (!matchesStore(image, probe, got)) wrong.push(`${id}: ${probe.color} stored ${got}, not ${probe.expect}`);
      }
    }
    expect(wrong.slice(0, 5), `${wrong.length} wrong`).toEqual([]);
  });

  it('reads any format, shape, pitch, sampler and level as the reference does', async () => {
    const wrong = [];
    for (const format of some(ALL_FORMATS)) {
      const random = seededRandom(SEED * 1000 + ALL_FORMATS.indexOf(format));
      const { image, padding } = drawImage(random, format);
      const options = { ...random.pick(BUILDS), padding, samplerArguments: random.float() < 0.6 };
      const reads = drawReads(random, image, options.samplerArguments);
      const results = await readOnDevice(device.context, image, reads, options);
      const precision = options.filtering === 'fast' && device.name === 'webgpu' ? PRECISION.hardware : PRECISION.exact;
      const index = reads.findIndex((read, i) => !isLegalRead(image, read, results[i], precision));
      if (index >= 0)
        wrong.push(
          `${JSON.stringify(options)}: got ${results[index]}\n${explanationText(explainRead(image, reads[index], precision))}`,
        );
    }
    expect(wrong.slice(0, 4), `${wrong.length} wrong`).toEqual([]);
  });

  it('writes any format, shape, pitch and level as the reference does, and drops what is outside', async () => {
    const wrong = [];
    for (const format of some(ALL_FORMATS.filter(({ order }) => order !== 'DEPTH_STENCIL'))) {
      const random = seededRandom(SEED * 2000 + ALL_FORMATS.indexOf(format));
      const info = formatInfo(format);
      const { image, padding } = drawImage(random, format, { written: true });
      const { descriptor } = image;
      const plain = descriptor.numMipLevels === 1;
      const kind =
        plain && info.kind === 'f' && !info.depth && info.type !== 'FLOAT' && random.float() < 0.2 ? 'h' : undefined;
      const writes = new Map();
      for (let i = 0; i < 80; i++) {
        const level = plain ? 0 : random.int(-1, descriptor.numMipLevels);
        const coord = sizesOf(descriptor, Math.min(Math.max(level, 0), descriptor.numMipLevels - 1)).map(
          (size) => random.int(-4, 4 * size + 3) >> 2,
        );
        const color = drawColor(random, info).map((each) => (kind ? halfToFloat(floatToHalf(each)) : each));
        writes.set(pixelOffset(descriptor, { coord, level }) ?? -1 - i, { coord, level, color });
      }
      const access = plain && random.float() < 0.3 ? 'read_write' : undefined;
      const data = await writeOnDevice(device.context, image, [...writes.values()], {
        ...random.pick(BUILDS),
        padding,
        kind,
        access,
      });
      for (let at = 0; at < data.length; at += info.elementSize) {
        const got = loadPixel(format, data, at);
        const color = writes.get(at)?.color;
        const right = color
          ? judgeWrite(format, color, got, { halfRounding: 'rte' }).legal
          : Buffer.compare(got, loadPixel(format, image.data, at)) === 0;
        if (!right) wrong.push(`${info.name} ${descriptor.type} at byte ${at}: ${color ?? 'no write'} left ${got}`);
      }
    }
    expect(wrong.slice(0, 5), `${wrong.length} wrong`).toEqual([]);
  });

  it.each(['R/UNSIGNED_INT_RAW10', 'R/UNSIGNED_INT_RAW12'])(
    'loses none of the %s pixels that share bytes',
    async (name) => {
      const { context } = device;
      const [format, width, height] = [parseFormat(name), 1020, 257];
      using program = await context.buildProgram(`kernel void mirror(read_only image2d_t in, write_only image2d_t out) {
      int x = get_global_id(0), y = get_global_id(1);
      write_imageui(out, (int2)(x, y), read_imageui(in, (int2)(get_image_width(in) - 1 - x, y)));
    }`);
      const input = seededImage(imageDescriptor({ format, width, height }), 3);
      using source = upload(context, input, 1);
      using target = upload(context, input);
      await program.kernel().prepare([source, target], { global: [width, height] });
      context.queue.run(program.kernel(), [source, target], { global: [width, height] });
      const codes = (bytes) => new Uint16Array(convertPixels(bytes, format, parseFormat('R/UNSIGNED_INT16')).buffer);
      const [before, after] = [codes(input.data), codes(await download(target))];
      expect(after.findIndex((code, at) => code !== before[at + width - 1 - 2 * (at % width)])).toBe(-1);
      expect(() => context.queue.readImage(target, { origin: [1] })).toThrow(/must be multiples of/);
      expect(() => context.createImage({ format, width: 7, height: 2 })).toThrow(/is a multiple of/);
    },
  );

  it('keeps every sRGB code through a read and a write', async () => {
    const format = parseFormat('sRGBA/UNORM_INT8');
    const image = {
      descriptor: imageDescriptor({ format, width: 256 }),
      data: new Uint8Array(1024).map((_, i) => i >> 2),
    };
    const reads = Array.from({ length: 256 }, (_, x) => ({ coord: [x] }));
    const colors = await readOnDevice(device.context, image, reads, BUILDS[1]);
    expect(colors).toEqual(reads.map((read) => readImage(image, read).map((value) => expect.closeTo(value, 5))));
    const blank = { ...image, data: new Uint8Array(1024) };
    expect(
      await writeOnDevice(
        device.context,
        blank,
        reads.map((read, x) => ({ ...read, color: colors[x] })),
      ),
    ).toEqual(image.data);
  });

  it.each(['R/UNORM_INT8', 'RGB/UNORM_SHORT_565', 'sRGB/UNORM_INT8'])(
    'loses none of the %s pixels that neighbours write',
    async (name) => {
      const { context } = device;
      const [format, width, height] = [parseFormat(name), 1021, 509];
      using program = await context.buildProgram(
        `kernel void paint(write_only image2d_t out) {
        int x = get_global_id(0), y = get_global_id(1), bits = x + 3 * y;
        write_imagef(out, (int2)(x, y), (float4)(bits & 1, bits >> 1 & 1, bits >> 2 & 1, 1));
      }`,
        { disableOptimizations: ['choose-storage'] },
      );
      const size = elementSize(format);
      using out = context.createImage({
        format,
        width,
        height,
        data: new Uint8Array(width * height * size).fill(0x5a),
      });
      context.queue.run(program.kernel(), [out], { global: [width, height] });
      const palette = Array.from({ length: 8 }, (_, bits) =>
        packPixel(format, [bits & 1, (bits >> 1) & 1, bits >> 2, 1]),
      );
      const lost = (await download(out)).findIndex((byte, at) => {
        const pixel = Math.floor(at / size);
        return byte !== palette[((pixel % width) + 3 * Math.floor(pixel / width)) & 7][at % size];
      });
      expect(lost).toBe(-1);
    },
  );

  const floats = (format, shape, ...values) => ({
    descriptor: imageDescriptor({ format: parseFormat(format), ...shape }),
    data: format.endsWith('FLOAT') ? new Uint8Array(Float32Array.from(values).buffer) : Uint8Array.from(values),
  });
  const at = (sampler, ...coord) => ({ sampler: parseSampler(sampler), coord });
  const integer = (sampler, ...coord) => ({ ...at(sampler, ...coord), coordType: 'int' });
  const square = floats('R/FLOAT', { width: 2, height: 2 }, 0, 4, 8, 12);
  const ramp = Array.from({ length: 88 }, (_, i) => i % 22);
  const levels = floats(
    'R/FLOAT',
    { width: 4, height: 4, depth: 4, numMipLevels: 3 },
    ...Array(64).fill(10),
    ...Array(8).fill(20),
    30,
  );
  const gradient = (dx, w) => ({
    ...at('normalized,edge', 0.5, 0.5, 0.5),
    gradients: [
      [...dx, w],
      [0, 0, 0, 0],
    ],
  });
  const red = (value) => [value, 0, 0, 1];
  const fifth = expect.closeTo(0.2, 7);
  const single = (order, color) => [
    `puts ${order} in its own components`,
    floats(`${order}/UNORM_INT8`, { width: 1, height: 1 }, 51),
    [[{ coord: [0, 0] }, color]],
  ];

  it.each([
    [
      'gives alpha 1 when every texel is border',
      floats('RG/FLOAT', { width: 4 }, ...Array(8).fill(5)),
      [[at('normalized,clamp,linear', -0.5625), red(0)]],
    ],
    [
      'gives alpha 1 in integer reads and at the border',
      floats('R/UNSIGNED_INT8', { width: 2, height: 1 }, 7, 9),
      [
        [integer('clamp', 0, 0), red(7)],
        [integer('clamp', -1, 0), red(0)],
      ],
    ],
    [
      'gives Rx a clear border',
      floats('Rx/UNSIGNED_INT8', { width: 2, height: 1 }, 7, 9),
      [[integer('clamp', -1, 0), [0, 0, 0, 0]]],
    ],
    [
      'filters in float when asked to',
      floats('R/FLOAT', { width: 2 }, 0, 1000),
      [[at('edge,linear', 0.8), red(expect.closeTo(300, 3))]],
    ],
    [
      'puts a texel centre at a half',
      square,
      [
        [at('edge,linear', 1, 1), red(6)],
        [at('edge,linear', 1.5, 1.5), red(12)],
        [at('edge', 1, 1), red(12)],
      ],
    ],
    [
      'reads the exact texel of a volume',
      floats('R/FLOAT', { width: 22, height: 2, depth: 2 }, ...ramp),
      [[at('edge', 13, 0, 0), red(13)]],
    ],
    [
      'reads the exact texel of an array',
      floats('R/FLOAT', { width: 22, height: 2, arraySize: 2 }, ...ramp),
      [[at('edge', 13, 0, 1), red(13)]],
    ],
    [
      'wraps a tiny negative coordinate to the first texel',
      square,
      [[at('normalized,repeat', -(2 ** -30), 0.75), red(8)]],
    ],
    ...[
      single('R', red(fifth)),
      single('A', [0, 0, 0, fifth]),
      single('LUMINANCE', [fifth, fifth, fifth, 1]),
      single('INTENSITY', Array(4).fill(fifth)),
    ],
    [
      'steps over the padding of sRGBx',
      floats('sRGBx/UNORM_INT8', { width: 2, height: 1 }, 255, 0, 0, 0x11, 0, 255, 0, 0x22),
      [[{ coord: [1, 0] }, [0, 1, 0, 1]]],
    ],
    [
      'ignores the fourth component of a gradient',
      levels,
      [0, Number.NaN, 1000].flatMap((w) => [
        [gradient([0.25, 0, 0], w), red(10)],
        [gradient([0.5, 0, 0], w), red(20)],
        [gradient([0, 0, 1], w), red(30)],
      ]),
    ],
  ])('%s', async (_, image, probes) => {
    for (const samplerArguments of [false, true]) {
      const results = await readOnDevice(
        device.context,
        image,
        probes.map(([read]) => read),
        { ...BUILDS[0], samplerArguments },
      );
      expect(results).toEqual(probes.map(([, color]) => color));
    }
  });

  it('rounds a write to nearest even', async () => {
    const write = (format, ...values) =>
      writeOnDevice(
        device.context,
        floats(format, { width: values.length }, ...values.map(() => 0)),
        values.map((value, x) => ({ coord: [x], color: [value] })),
      );
    expect([...(await write('R/UNORM_INT8', 0.999, 0.5)), ...(await write('R/SNORM_INT8', -0.5))]).toEqual([
      255,
      128,
      256 - 64,
    ]);
  });

  it('stays inside the image for coordinates that are not finite', async () => {
    const image = floats('R/FLOAT', { width: 3, height: 3, arraySize: 2 }, ...Array(18).fill(7));
    const reads = ['edge', 'normalized,repeat', 'normalized,mirror'].flatMap((sampler) =>
      [Number.NaN, Infinity, -Infinity].map((value) => at(sampler, value, value, value)),
    );
    for (const [value] of await readOnDevice(device.context, image, reads)) expect(value).toBe(7);
  });

  it('answers every query', async () => {
    const { context } = device;
    using program =
      await context.buildProgram(`kernel void ask(image3d_t a, image1d_array_t b, image2d_array_msaa_t c, global int *out) {
      int4 d = get_image_dim(a);
      int answers[] = {get_image_width(a), get_image_height(a), get_image_depth(a), d.x, d.y, d.z, d.w, get_image_num_mip_levels(a),
        get_image_channel_order(a) == CLK_sBGRA, get_image_channel_data_type(b) == CLK_HALF_FLOAT, get_image_array_size(b),
        get_image_dim(c).y, get_image_num_samples(c), get_image_array_size(c)};
      for (int i = 0; i < 14; i++) out[i] = answers[i];
    }`);
    using a = context.createImage({
      format: parseFormat('sBGRA/UNORM_INT8'),
      width: 5,
      height: 6,
      depth: 7,
      numMipLevels: 3,
    });
    using b = context.createImage({ format: parseFormat('R/HALF_FLOAT'), width: 2, arraySize: 9 });
    using c = context.createImage({ format: parseFormat('R/FLOAT'), width: 2, height: 3, arraySize: 8, numSamples: 4 });
    using out = context.createBuffer({ size: 56 });
    context.queue.run(program.kernel(), [a, b, c, out], { global: 1 });
    expect([...(await context.queue.readBuffer(out, { into: new Int32Array(14) }))]).toEqual([
      5, 6, 7, 5, 6, 7, 0, 3, 1, 1, 9, 3, 4, 8,
    ]);
  });

  it('refuses a slice pitch for a 2D image, a missing level, and mipmaps of depth', async () => {
    const { context } = device;
    const attempt = async (work) => work();
    using flat = context.createImage({ format: parseFormat('RGBA/UNORM_INT8'), width: 2, height: 2 });
    await expect(attempt(() => context.queue.readImage(flat, { rowPitch: 8, slicePitch: 16 }))).rejects.toThrow(
      'CL_INVALID_VALUE',
    );
    expect(await context.queue.readImage(flat, { rowPitch: 8, slicePitch: 0 })).toHaveLength(16);
    const chain = (numMipLevels) =>
      context.createImage({ format: parseFormat('R/UNORM_INT8'), width: 12, height: 5, numMipLevels });
    const sizes = async (image) => (await download(image)).length;
    expect([await sizes(chain(0)), await sizes(chain(1)), await sizes(chain(3))]).toEqual([60, 60, 60 + 12 + 3]);
    await expect(attempt(() => context.queue.readImage(chain(3), { level: 3 }))).rejects.toThrow(
      'CL_INVALID_MIP_LEVEL',
    );
    expect(() =>
      context.createImage({ format: parseFormat('DEPTH/FLOAT'), width: 4, height: 4, numMipLevels: 2 }),
    ).toThrow('CL_INVALID_IMAGE_DESCRIPTOR');
  });

  it('says that a 3D gradient has four components', async () => {
    const source =
      'kernel void k(image3d_t m, sampler_t s, float3 d, global float4 *o) { *o = read_imagef(m, s, (float4)(0.5f), d, d); }';
    await expect(device.context.buildProgram(source)).rejects.toThrow(/float3[\s\S]*float4/);
  });
});
