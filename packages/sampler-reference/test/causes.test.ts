import { imageDescriptor, imageSizeBytes, parseFormat } from '@texelcl/formats';
import { diagnosisText, findCauses, readImage, seededImage } from '@texelcl/sampler-reference';
import { seededRandom } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';

const FORMATS = [
  'RGBA/UNORM_INT8',
  'RGBA/FLOAT',
  'R/FLOAT',
  'RG/UNORM_INT16',
  'sRGBA/UNORM_INT8',
  'RGBA/HALF_FLOAT',
  'R/UNORM_INT8',
];
const MODES = ['clamp_to_edge', 'clamp', 'repeat', 'mirrored_repeat'];

function draw(random, { formats = FORMATS, shape = {}, sampler: fixed = {}, range = 2 } = {}) {
  const [width, height] = [random.int(5, 24), random.int(5, 24)];
  const descriptor = imageDescriptor({ format: parseFormat(random.pick(formats)), width, height, ...shape });
  const normalized = fixed.normalized ?? random.pick([true, false]);
  const sampler = {
    normalized,
    addressing: random.pick(normalized ? MODES : MODES.slice(0, 2)),
    filter: random.pick(['nearest', 'linear']),
    ...fixed,
  };
  const coord = [width, height].map((size) => Math.fround(random.float(-0.3, 1.3) * (normalized ? 1 : size)));
  return {
    image: seededImage(descriptor, random.int(0, 1e9), { range }),
    read: {
      sampler,
      coord: [...coord, random.float(0, descriptor.arraySize - 1)],
      lod: shape.numMipLevels && random.int(0, 2),
    },
  };
}

const resample = ({ image, read }, change) => readImage(image, { ...read, sampler: { ...read.sampler, ...change } });
const relabel = ({ image, read }, order) =>
  readImage({ ...image, descriptor: { ...image.descriptor, format: { ...image.descriptor.format, order } } }, read);
const texels = ({ image: { descriptor }, read }) =>
  [descriptor.width, descriptor.height].map((size) => (read.sampler.normalized ? size : 1));
const moved = ({ image, read }, coord) => readImage(image, { ...read, coord });

function rows({ image, read }, start) {
  const { descriptor, data } = image;
  const pitch = data.length / descriptor.height;
  const seen = new Uint8Array(imageSizeBytes(descriptor));
  for (let y = 0; y < descriptor.height; y++)
    seen.set(data.subarray(start(y, pitch), start(y, pitch) + pitch), y * pitch);
  return readImage({ descriptor, data: seen }, read);
}

// Each mistake is made as a program would make it: on the inputs or the result, not through the hooks that the search uses.
const MAKE = {
  'half-texel-offset': [
    {},
    (c, random) => {
      const shift = random.pick([0.5, -0.5]);
      return moved(
        c,
        texels(c).map((size, axis) => c.read.coord[axis] + shift / size),
      );
    },
  ],
  'filter-mode': [{}, (c) => resample(c, { filter: c.read.sampler.filter === 'linear' ? 'nearest' : 'linear' })],
  'addressing-mode': [{}, (c, random) => resample(c, { addressing: random.pick(MODES) })],
  normalization: [{}, (c) => resample(c, { normalized: !c.read.sampler.normalized })],
  'border-color': [
    { formats: ['R/FLOAT', 'R/UNORM_INT8', 'RG/UNORM_INT16'], sampler: { addressing: 'clamp' } },
    (c) => relabel(c, `${c.image.descriptor.format.order}x`),
  ],
  // On a read of the border alone, this and a clear border are the same observation.
  'missing-alpha': [
    { formats: ['R/FLOAT', 'RG/UNORM_INT16'], sampler: { addressing: 'clamp_to_edge' } },
    (c) => resample(c, {}).with(3, 0),
  ],
  'channel-order': [
    { formats: ['RGBA/UNORM_INT8', 'RGBA/FLOAT'] },
    (c, random) => relabel(c, random.pick(['BGRA', 'ARGB', 'ABGR'])),
  ],
  srgb: [
    { formats: ['RGBA/UNORM_INT8', 'sRGBA/UNORM_INT8'] },
    (c) => relabel(c, c.image.descriptor.format.order === 'RGBA' ? 'sRGBA' : 'RGBA'),
  ],
  'flipped-rows': [{}, (c) => rows(c, (y, pitch) => (c.image.descriptor.height - 1 - y) * pitch)],
  pitch: [
    {},
    (c, random) => {
      const pixels = random.pick([-1, -2]);
      return rows(c, (y, pitch) => y * (pitch + (pixels * pitch) / c.image.descriptor.width));
    },
  ],
  layer: [{ shape: { arraySize: 5 } }, (c, random) => moved(c, c.read.coord.with(2, random.int(0, 4)))],
  level: [
    { shape: { numMipLevels: 3 }, sampler: { normalized: true } },
    ({ image, read }, random) => readImage(image, { ...read, lod: random.int(0, 2) }),
  ],
  truncation: [
    { formats: ['RGBA/UNORM_INT8', 'RGBA/FLOAT'] },
    (c) => resample(c, {}).map((x) => Math.trunc(Math.fround(x * 255)) / 255),
  ],
  'flushed-subnormals': [
    { formats: ['RGBA/FLOAT', 'R/FLOAT'], range: 2e-38, sampler: { filter: 'nearest' } },
    (c) => resample(c, {}).map((x) => (Math.abs(x) < 2 ** -126 ? 0 : x)),
  ],
  'filter-weights': [
    { sampler: { filter: 'linear' } },
    (c) =>
      moved(
        c,
        texels(c).map((size, axis) => Math.round(c.read.coord[axis] * size * 256) / 256 / size),
      ),
  ],
};

describe('naming the cause of a value', () => {
  it.each(Object.keys(MAKE))('names %s 19 times in 20, and first 4 times in 5', (mistake) => {
    const random = seededRandom(8);
    const [options, make] = MAKE[mistake];
    const places = [];
    while (places.length < 200) {
      const drawn = draw(random, options);
      const got = make(drawn, random);
      const right = readImage(drawn.image, drawn.read);
      if (got.every((x, i) => Math.abs(x - right[i]) <= 2e-5 * (options.range ?? 1))) continue;
      places.push(
        findCauses(drawn.image, [{ read: drawn.read, got }]).causes.findIndex((cause) => cause.mistake === mistake),
      );
    }
    const share = (test) => places.filter(test).length / places.length;
    expect(share((place) => place >= 0)).toBeGreaterThanOrEqual(0.95);
    expect(share((place) => place === 0)).toBeGreaterThanOrEqual(0.8);
  });

  it('never blames a correct value, even one printed to four places', () => {
    const random = seededRandom(9);
    for (let i = 0; i < 1000; i++) {
      const { image, read } = draw(random);
      const got = readImage(image, read);
      expect(findCauses(image, [{ read, got }])).toEqual({ verdict: 'correct', causes: [] });
      expect(
        findCauses(image, [{ read, got: got.map((x) => Number(x.toFixed(4))) }], { tolerance: 5e-5 }).causes,
      ).toEqual([]);
    }
  });

  it('calls 8-bit weights legal, and says when nothing fits', () => {
    const image = {
      descriptor: imageDescriptor({ format: parseFormat('R/FLOAT'), width: 2 }),
      data: new Uint8Array(Float32Array.of(0, 1000).buffer),
    };
    const judge = (got) =>
      findCauses(image, [
        { read: { coord: [0.8], sampler: { addressing: 'clamp_to_edge', filter: 'linear' } }, got: [got] },
      ]);
    expect(judge(300.78125)).toMatchObject({ verdict: 'legal', causes: [{ mistake: 'filter-weights', legal: true }] });
    expect(diagnosisText(judge(617))).toBe('That is outside the legal range. No known mistake gives it.');
  });

  it('keeps, over many pixels, only the causes that fit all', () => {
    const image = seededImage(imageDescriptor({ format: parseFormat('RGBA/UNORM_INT8'), width: 4, height: 4 }), 3);
    const sampler = { addressing: 'clamp_to_edge' };
    const flipped = (x, y) => ({
      read: { coord: [x, y], sampler },
      got: readImage(image, { coord: [x, 4 - y], sampler }),
    });
    const named = (...seen) => findCauses(image, seen).causes.map(({ mistake }) => mistake);
    expect(named(flipped(1.2, 1.7))).toEqual(expect.arrayContaining(['flipped-rows', 'half-texel-offset']));
    expect(named(flipped(1.2, 1.7), flipped(2.5, 0.5))).toEqual(['flipped-rows']);
  });
});
