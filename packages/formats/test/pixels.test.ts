import {
  ALL_FORMATS,
  convertPixels,
  elementSize,
  floatToHalf,
  formatInfo,
  halfToFloat,
  packPixel,
  parseFormat,
  roundToEven,
  storePixel,
  unpackPixel,
} from '@texelcl/formats';
import { seededRandom } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';

const hex = (bytes) => Buffer.from(bytes).toString('hex');

describe('pixels that no recorded driver offers', () => {
  // The bytes are worked out by hand from the bit layouts in the specification and the Khronos suite's headers.
  it.each([
    ['RGB/UNORM_SHORT_565', [1, 1 / 63, 2 / 31, 1], '22f8'],
    ['RGBx/UNORM_SHORT_555', [1, 1 / 31, 2 / 31, 1], '227c'],
    ['RGB/UNORM_INT_101010', [1, 1 / 1023, 2 / 1023, 1], '0204f03f'],
    ['RGBA/UNORM_INT_101010_2', [1, 1 / 1023, 2 / 1023, 1 / 3], '0910c0ff'],
    ['RGB/UNORM_SHORT_565_REV', [1, 1 / 63, 2 / 31, 1], '3f10'],
    ['RGB/UNORM_SHORT_555_REV', [1, 1 / 31, 2 / 31, 1], '3f08'],
    ['RGB/UNORM_INT_101010_REV', [1, 1 / 1023, 2 / 1023, 1], 'ff072000'],
    ['BGRA/UNORM_INT_8888', [1, 0.2, 0.4, 0], '6633ff00'],
    ['RGBA/UNORM_INT_8888_REV', [1, 0.2, 0.4, 0], '006633ff'],
    ['ABGR/UNORM_INT8', [1, 0.2, 0.4, 0], '006633ff'],
    ['1RGB/UNORM_INT8', [0, 0.2, 0.4, 1], 'ff003366'],
    ['BGR1/UNORM_INT8', [0, 0.2, 0.4, 1], '663300ff'],
    ['RG/SFIXED14', [-1, 1.5, 0, 1], '000000a0'],
    ['sRGB/UNORM_INT8', [1, 0.2158605, 0.00303527, 1], 'ff800a'],
    ['sRGBx/UNORM_INT8', [0, 1, 0.5028865, 1], '00ffbc00'],
    ['DEPTH_STENCIL/UNORM_INT24', [0x123456 / 0xffffff, 0, 0, 1], '00563412'],
    ['DEPTH_STENCIL/FLOAT', [2, 0, 0, 1], '0000004000000000'],
    ['ABGR/UNORM_INT_2_101010', [1, 1 / 1023, 2 / 1023, 1 / 3], 'ff072040'],
    ['RGBA/UNORM_INT10X6', [1, 1 / 1023, 2 / 1023, 0], 'c0ff400080000000'],
    ['RG/UNORM_INT12X4', [1, 1 / 4095, 0, 1], 'f0ff1000'],
    ['R/UNORM_INT14X2', [1 / 16383, 0, 0, 1], '0400'],
    ['R/UNSIGNED_INT10X6', [0x201, 0, 0, 1], '4080'],
    ['RG/UNSIGNED_INT12X4', [0x123, 0xabc, 0, 1], '3012c0ab'],
    ['RGBA/UNSIGNED_INT14X2', [1, 2, 0x3fff, 0x2000], '04000800fcff0080'],
    ['R/UNSIGNED_INT_RAW10', [0x2a9, 0, 0, 1], 'aaaaaaaa55'],
    ['R/UNSIGNED_INT_RAW12', [0xabc, 0, 0, 1], 'ababcc'],
  ])('%s packs and unpacks', (name, color, bytes) => {
    const format = parseFormat(name);
    expect(hex(packPixel(format, color))).toBe(bytes);
    expect(unpackPixel(format, Buffer.from(bytes, 'hex'))).toEqual(color.map((x) => expect.closeTo(x, 6)));
  });

  it.each([
    ['R/UNSIGNED_INT_RAW10', [0x3fc, 0x001, 0x202, 0x107, 1, 0, 0, 0x3ff], 'ff008041e4000000ffc1'],
    ['R/UNSIGNED_INT_RAW12', [0x123, 0xabc, 0xfff, 0], '12abc3ff000f'],
  ])('%s keeps the low bits of a group in its last byte', (name, codes, text) => {
    const [format, bytes] = [parseFormat(name), Buffer.from(text, 'hex')];
    const offsets = codes.map((_, x) => x * elementSize(format));
    expect(offsets.map((offset) => unpackPixel(format, bytes, offset)[0])).toEqual(codes);
    const stored = new Uint8Array(bytes.length).fill(0x5a);
    for (const [x, code] of codes.entries()) storePixel(format, packPixel(format, [code]), stored, offsets[x]);
    expect(hex(stored)).toBe(text);
  });

  it('keeps every sRGB code through a read and a write', () => {
    const format = parseFormat('sRGBA/UNORM_INT8');
    for (let code = 0; code < 256; code++) {
      const bytes = new Uint8Array(4).fill(code);
      expect(packPixel(format, unpackPixel(format, bytes))).toEqual(bytes);
    }
  });
});

describe('halves', () => {
  it.each([
    [1 + 2 ** -11, 0x3c00, 0x3c00, 0x3c01, 0x3c00],
    [1 + 3 * 2 ** -11, 0x3c02, 0x3c01, 0x3c02, 0x3c01],
    [-1 - 2 ** -12, 0xbc00, 0xbc00, 0xbc00, 0xbc01],
    [65519.9, 0x7bff, 0x7bff, 0x7c00, 0x7bff],
    [65520, 0x7c00, 0x7bff, 0x7c00, 0x7bff],
    [-1e9, 0xfc00, 0xfbff, 0xfbff, 0xfc00],
    [2 ** -25, 0, 0, 1, 0],
    [1.5 * 2 ** -25, 1, 0, 1, 0],
    [2 ** -14 - 2 ** -26, 0x400, 0x3ff, 0x400, 0x3ff],
  ])('round %d in each mode', (value, ...bits) => {
    expect(['rte', 'rtz', 'rtp', 'rtn'].map((mode) => floatToHalf(value, mode))).toEqual(bits);
  });

  it('all survive a round trip', () => {
    const changed = Array.from({ length: 65536 }, (_, bits) => bits).filter(
      (bits) => floatToHalf(halfToFloat(bits)) !== bits,
    );
    expect(changed.every((bits) => (bits & 0x7fff) > 0x7c00 && Number.isNaN(halfToFloat(bits)))).toBe(true);
  });

  it('break ties to even', () => {
    expect([0.5, 1.5, 2.5, -1.5, -2.5, 0.49999999999999994].map(roundToEven)).toEqual([0, 2, 2, -2, -2, 0]);
  });
});

describe('bulk conversion', () => {
  const random = seededRandom(1);
  function oneByOne(bytes, from, to) {
    const pixels = bytes.length / elementSize(from);
    const result = new Uint8Array(pixels * elementSize(to));
    for (let i = 0; i < pixels; i++) {
      storePixel(to, packPixel(to, unpackPixel(from, bytes, i * elementSize(from))), result, i * elementSize(to));
    }
    return result;
  }

  it('equals a read and a write of each pixel, from and to every format', () => {
    const pairs = ALL_FORMATS.flatMap((format) => [
      [format, random.pick(ALL_FORMATS)],
      [random.pick(ALL_FORMATS), format],
    ]);
    for (const [from, to] of pairs.filter(([a, b]) => a !== b)) {
      const colors = Array.from({ length: 300 }, () =>
        packPixel(from, random.floats(4, -1, formatInfo(from).kind === 'f' ? 1.2 : 300)),
      );
      // One byte in front leaves the data unaligned.
      const bytes = Buffer.concat([Buffer.of(0), ...colors]).subarray(1);
      expect(hex(convertPixels(bytes, from, to)), `${formatInfo(from).name} to ${formatInfo(to).name}`).toBe(
        hex(oneByOne(bytes, from, to)),
      );
    }
  });

  it.each(['sRGBA/UNORM_INT8', 'RGBA/UNORM_INT16', 'RGBA/HALF_FLOAT', 'RGB/UNORM_SHORT_565'])(
    'rounds floats to %s as a write does',
    (name) => {
      const values = Float32Array.of(
        ...random.floats(20000, -0.1, 1.1),
        Number.NaN,
        Infinity,
        -0,
        65520,
        1e-7,
        0.5,
        1,
        65504,
      );
      const [bytes, from, to] = [new Uint8Array(values.buffer), parseFormat('RGBA/FLOAT'), parseFormat(name)];
      expect(hex(convertPixels(bytes, from, to))).toBe(hex(oneByOne(bytes, from, to)));
    },
  );
});
