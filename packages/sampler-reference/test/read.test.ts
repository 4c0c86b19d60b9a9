import { generateMipmaps, imageDescriptor, parseFormat, parseSampler } from '@texelcl/formats';
import {
  copyRegion,
  explainRead,
  explanationSvg,
  explanationText,
  fillRegion,
  findValue,
  isLegalRead,
  isSubnormal,
  judgeWrite,
  legalInterval,
  PRECISION,
  readImage,
  readRegion,
  seededImage,
  undefinedBehavior,
} from '@texelcl/sampler-reference';
import { describe, expect, it } from 'vitest';

const floats = (shape, values, format = 'R/FLOAT') => ({
  descriptor: imageDescriptor({ format: parseFormat(format), ...shape }),
  data: new Uint8Array(Float32Array.from(values).buffer),
});
const at = (sampler, ...coord) => ({ sampler: parseSampler(sampler), coord });
const ramp = floats({ width: 4 }, [10, 20, 30, 40]);

describe('addressing and filtering', () => {
  it.each([
    ['edge', 1.75, 20, 22.5],
    ['edge', -3, 10, 10],
    ['clamp', 0, 10, 5],
    ['normalized,clamp', 1, 0, 20],
    ['normalized,repeat', 1, 10, 25],
    ['normalized,repeat', -0.125, 40, 40],
    ['normalized,repeat', -(2 ** -30), 10, 25],
    ['normalized,mirror', 1, 40, 40],
    ['normalized,mirror', 1.25, 40, 35],
    ['normalized,mirror', -0.25, 20, 15],
    ['edge', 1e30, 40, 40],
    ['clamp', -1e30, 0, 0],
  ])('follows the formulas for %s at %d', (sampler, s, nearest, linear) => {
    expect(readImage(ramp, at(`${sampler},nearest`, s))[0]).toBe(nearest);
    expect(readImage(ramp, at(`${sampler},linear`, s))[0]).toBe(linear);
  });

  it('rounds a layer to even and never scales it', () => {
    const layers = floats({ width: 1, arraySize: 4 }, [0, 1, 2, 3]);
    const read = (layer) => readImage(layers, at('normalized,repeat', 0.5, layer))[0];
    expect([-5, 0.5, 1.5, 2.5, 2.51, 99].map(read)).toEqual([0, 0, 2, 2, 3, 3]);
  });

  it('refuses too few coordinates and too little data', () => {
    expect(() => readImage(floats({ width: 1, height: 1 }, [1]), { coord: [0] })).toThrow('takes 2 coordinates, not 1');
    expect(() => readImage(floats({ width: 2 }, [1]), { coord: [0] })).toThrow('needs 8 bytes');
  });
});

describe('mip levels', () => {
  const volume = floats({ width: 4, height: 4, depth: 4, numMipLevels: 3 }, [
    ...Array(64).fill(10),
    ...Array(8).fill(20),
    30,
  ]);
  const read = (sampler, more) => readImage(volume, { ...at(`normalized,edge,${sampler}`, 0.5, 0.5, 0.5), ...more })[0];

  it('takes the nearest level, the finer one at a tie, within the limits', () => {
    expect([-1, 0.5, 0.51, 1.5, 1.6, 9, Number.NaN].map((lod) => read('', { lod }))).toEqual([
      10, 10, 20, 20, 30, 30, 10,
    ]);
    expect([0, 9].map((lod) => read('lod_min=1,lod_max=1.2', { lod }))).toEqual([20, 20]);
  });

  it('blends two levels with a linear mip filter', () => {
    expect([0.25, 1.5, 2.5].map((lod) => read('mip_linear', { lod }))).toEqual([12.5, 25, 30]);
  });

  it('takes gradients of three or four components, and ignores the fourth', () => {
    for (const rest of [[], [0], [Number.NaN], [1000]]) {
      const along = (...dx) =>
        read('', {
          gradients: [
            [...dx, ...rest],
            [0, 0, 0, ...rest],
          ],
        });
      expect([along(0.25, 0, 0), along(0.5, 0, 0), along(0, 0, 1), along(0.3, 0.4, 0), along(0, 0, 0)]).toEqual([
        10, 20, 30, 20, 10,
      ]);
    }
  });
});

describe('legal values', () => {
  const step = floats({ width: 2 }, [0, 1000]);

  it('allows 8-bit weights of a device, but not of an exact filter', () => {
    const read = at('edge,linear', 0.8);
    expect(isLegalRead(step, read, [300.78125])).toBe(true);
    expect(isLegalRead(step, read, [300.78125], PRECISION.exact)).toBe(false);
    expect(isLegalRead(step, read, [308])).toBe(false);
    const { min, max } = legalInterval(step, read, { ...PRECISION.exact, weight: 2 ** -8 });
    expect([min[0], max[0]]).toEqual([expect.closeTo(300 - 1000 / 256, 2), expect.closeTo(300 + 1000 / 256, 2)]);
  });

  it('allows what an NVIDIA GPU gave for a trilinear read, which the Khronos bound does not', () => {
    const taps = [-1.4560547, 0.5019531, 0.8198242, -1.5703125, -0.92089844, 1.7949219, 1.4931641, -0.85009766];
    const legal = (precision) =>
      isLegalRead(
        floats({ width: 2, height: 2, depth: 2 }, taps),
        at('edge,linear', 1, 1, 0.9),
        [-0.12359619],
        precision,
      );
    expect([legal(PRECISION.hardware), legal(PRECISION.khronos)]).toEqual([true, false]);
  });

  it('allows either texel near an edge, and nothing between, for normalised coordinates only', () => {
    const legal = (read) => [0, 500, 1000].map((got) => isLegalRead(step, read, [got]));
    expect(legal(at('normalized,edge', 0.48))).toEqual([true, false, true]);
    expect(legal(at('normalized,edge', 0.44))).toEqual([true, false, false]);
    expect(legal(at('edge', 0.99))).toEqual([true, false, false]);
  });

  it('allows a subnormal to be flushed, and a NaN only for a NaN', () => {
    const odd = floats({ width: 3 }, [1e-40, Number.NaN, 1e-30]);
    expect([0, 1, 2].map((x) => isLegalRead(odd, { coord: [x] }, [0]))).toEqual([true, false, false]);
    expect([0, 1].map((x) => isLegalRead(odd, { coord: [x] }, [Number.NaN]))).toEqual([false, true]);
    expect([isSubnormal(1e-40), isSubnormal(0), isSubnormal(1e-5), isSubnormal(1e-5, 16)]).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  it('holds a write to 0.6 of a code, and a half to one of two roundings', () => {
    const unorm = (value, code) => judgeWrite(parseFormat('R/UNORM_INT8'), [value], Uint8Array.of(code));
    expect([unorm(0.5, 127).legal, unorm(0.5, 128).legal, unorm(0.999, 254).legal]).toEqual([true, true, false]);
    expect(unorm(0.999, 254).errorCodes[0]).toBeCloseTo(-0.745);
    const half = (low, options?) =>
      judgeWrite(parseFormat('R/HALF_FLOAT'), [1 + 3 * 2 ** -11], Uint8Array.of(low, 0x3c), options).legal;
    expect([half(0), half(1), half(2), half(1, { halfRounding: 'rte' })]).toEqual([false, true, true, false]);
    expect(judgeWrite(parseFormat('R/SNORM_INT8'), [-2], Uint8Array.of(0x81)).legal).toBe(true);
  });

  it.each([
    ['image-format-mismatch', { coord: [0], kind: 'ui' }],
    ['image-read-outside', { coord: [4] }],
    ['address-none-outside', at('linear', 0.25)],
    ['unnormalized-repeat', at('repeat', 1)],
    ['integer-coordinate-sampler', { ...at('normalized,clamp', 2), coordType: 'int' }],
    ['non-finite-coordinate', at('edge', Infinity)],
  ])('names %s as undefined', (kind, read) => {
    expect(undefinedBehavior(ramp, read).map((each) => each.kind)).toEqual([kind]);
  });
});

describe('host operations', () => {
  it('copy between image types, fill a level and find a value', () => {
    const source = floats({ width: 3, height: 2 }, [1, 2, 3, 4, 5, 6]);
    const target = floats({ width: 4, arraySize: 2, numMipLevels: 2 }, Array(12).fill(0));
    copyRegion(source, { coord: [1, 0] }, target, { coord: [2, 0] }, [2, 2]);
    fillRegion(target, { coord: [1, 1], level: 1 }, [1, 1], [9]);
    expect([...new Float32Array(target.data.buffer)]).toEqual([0, 0, 2, 3, 0, 0, 5, 6, 0, 0, 0, 9]);
    expect(findValue(target, [9])).toEqual([{ coord: [1, 1], level: 1, sample: 0 }]);
    expect(() => readRegion(source, { coord: [2, 0] }, [2, 1])).toThrow('CL_INVALID_VALUE');
  });

  it('makes the same image from the same seed', () => {
    const bytes = (seed) => seededImage(ramp.descriptor, seed).data;
    expect(bytes(1)).toEqual(bytes(1));
    expect(bytes(1)).not.toEqual(bytes(2));
  });
});

describe('explanations', () => {
  it('give each step of a read as text', () => {
    const image = {
      descriptor: imageDescriptor({ format: parseFormat('R/UNORM_INT8'), width: 2, height: 1 }),
      data: Uint8Array.of(51, 255),
    };
    expect(
      explanationText(explainRead(image, at('normalized,clamp,linear', 0.375, 0.75), PRECISION.exact)).split('\n'),
    ).toEqual([
      'read      read_imagef at (0.375, 0.75)',
      'image     2x1 R/UNORM_INT8',
      'sampler   normalized,clamp,linear',
      'x         0.375, times 2, is 0.75: 0.75 of texel 0 and 0.25 of texel 1',
      'y         0.75, times 1, is 0.75: 0.75 of texel 0 and 0.25 of the border',
      '          texel   weight  bytes   value',
      '          (0, 0)  0.5625  33      (0.2, 0, 0, 1)',
      '          (1, 0)  0.1875  ff      (1, 0, 0, 1)',
      '          (0, 1)  0.1875  border  (0, 0, 0, 1)',
      '          (1, 1)  0.0625  border  (0, 0, 0, 1)',
      'result    (0.3, 0, 0, 1)',
      expect.stringMatching(/^legal {5}from \(0\.29999\d+, 0, 0, 0\.99999\d+\) to \(0\.30000\d+, 0, 0, 1\.00000\d\)$/),
    ]);
  });

  it('draw a grid for each level and slice, with every texel that is read outlined', () => {
    const descriptor = imageDescriptor({
      format: parseFormat('RGBA/UNORM_INT8'),
      width: 8,
      height: 8,
      depth: 8,
      numMipLevels: 2,
    });
    const image = { descriptor, data: generateMipmaps(descriptor, seededImage(descriptor, 1).data) };
    const svg = explanationSvg(
      explainRead(image, { ...at('normalized,repeat,linear,mip_linear', 0.01, 0.4, 0.6), lod: 0.5 }),
    );
    expect(svg.match(/<g /g)).toHaveLength(4);
    expect(svg.match(/fill="none"/g)).toHaveLength(16);
    expect(svg).not.toMatch(/NaN|undefined|Infinity/);
  });
});
