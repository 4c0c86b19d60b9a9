import {
  ALL_FORMATS,
  CL_ENUMS,
  copyStrided,
  didYouMean,
  errorCodeFromStatus,
  formatName,
  generateMipmaps,
  imageDescriptor,
  imageSizeBytes,
  levelLayout,
  OpenClError,
  parseFormat,
  parseSampler,
  samplerBits,
  samplerFromBits,
  samplerName,
  samplerSource,
} from '@texelcl/formats';
import { describe, expect, it } from 'vitest';

const format = parseFormat('R/UNORM_INT8');

describe('names', () => {
  it('reads formats as people type them', () => {
    for (const text of ['sRGBA/UNORM_INT8', 'cl_srgba/cl_unorm_int8', ' CLK_sRGBA / unorm_int8\r']) {
      expect(parseFormat(text)).toEqual({ order: 'sRGBA', type: 'UNORM_INT8' });
    }
    expect(ALL_FORMATS.map((each) => parseFormat(formatName(each).toLowerCase()))).toEqual(ALL_FORMATS);
  });

  it.each([
    ['RGBA', 'write ORDER/TYPE'],
    ['RGBA/FLAOT', "did you mean 'FLOAT'?"],
    ['RGBA/UNORM_SHORT_565', 'is not a legal format'],
    ['RGB/FLOAT', 'RGB goes with UNORM_SHORT_565'],
    ['constructor/FLOAT', 'is not a channel order'],
  ])('refuses the format %s', (text, message) => {
    expect(() => parseFormat(text)).toThrow(message);
  });

  it('converts enum values both ways', () => {
    const { channelOrder, channelType, imageType, addressing } = CL_ENUMS;
    expect([
      channelOrder.value('sBGRA'),
      channelType.value('HALF_FLOAT'),
      imageType.value('1d_buffer'),
      addressing.value('clamp'),
    ]).toEqual([0x10c2, 0x10dd, 0x10f6, 0x1132]);
    expect([channelOrder.name(0x10b8), imageType.name(0x10f3), channelType.name(0x10e2)]).toEqual([
      'INTENSITY',
      '2d_array',
      undefined,
    ]);
    expect(errorCodeFromStatus(-62)).toBe('CL_INVALID_MIP_LEVEL');
    expect(new OpenClError('CL_INVALID_VALUE', 'why')).toMatchObject({ status: -30, message: 'CL_INVALID_VALUE: why' });
  });

  it('converts a sampler to and from bits, source and words', () => {
    const sampler = parseSampler('Linear, normalised, REPEAT');
    expect(samplerBits(sampler)).toBe(0x27);
    expect(samplerSource(sampler)).toBe('CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR');
    expect([parseSampler(samplerSource(sampler)), parseSampler('0x27'), samplerFromBits(0x27)]).toEqual([
      sampler,
      sampler,
      sampler,
    ]);
    const mipmapped = 'normalized,mirrored_repeat,nearest,mip_linear,lod_min=1,lod_max=2.5';
    expect(samplerName(parseSampler(mipmapped))).toBe(mipmapped);
  });

  it.each([
    ['linear,nearest', 'cannot be both'],
    ['lnear', "did you mean 'linear'?"],
    ['', 'empty'],
    ['0x30', 'one filter mode'],
    ['lod_min=x', 'must be numbers'],
  ])('refuses the sampler %j', (text, message) => expect(() => parseSampler(text)).toThrow(message));

  it('suggests only a close name', () => {
    expect(didYouMean('gian', ['radius', 'gain'])).toContain('gain');
    expect([didYouMean('Radus', ['radius', 'gain']), didYouMean('zebra', ['radius', 'gain'])]).toEqual([
      "; did you mean 'radius'?",
      '',
    ]);
  });
});

describe('layout', () => {
  it('counts the base level, and halves every axis but the layers', () => {
    const image = imageDescriptor({ format, width: 12, height: 5, arraySize: 2, numMipLevels: 3 });
    expect([0, 1, 2].map((level) => levelLayout(image, level))).toMatchObject([
      { width: 12, height: 5, slices: 2, offsetBytes: 0 },
      { width: 6, height: 2, slices: 2, offsetBytes: 120 },
      { width: 3, height: 1, slices: 2, offsetBytes: 144 },
    ]);
    expect(imageSizeBytes(image)).toBe(150);
    expect(() => levelLayout(image, 3)).toThrow('CL_INVALID_MIP_LEVEL');
  });

  it.each([
    [{ width: 0 }, 'CL_INVALID_IMAGE_SIZE: width is 0'],
    [{ type: '2d', width: 1 }, 'CL_INVALID_IMAGE_SIZE: height is undefined'],
    [{ width: 12, height: 5, numMipLevels: 5 }, 'an image of 12x5 has at most 4'],
    [{ type: '1d_buffer', width: 4, numMipLevels: 2 }, 'cannot have mipmaps'],
    [{ width: 4, height: 4, depth: 4, numSamples: 4 }, 'cannot have 4 samples'],
  ])('refuses %j', (shape, message) => {
    expect(() => imageDescriptor({ format, ...shape })).toThrow(message);
  });

  it('leaves the padding between rows alone', () => {
    const target = new Uint8Array(8).fill(9);
    const strides = (offsetBytes, rowPitchBytes) => ({ offsetBytes, rowPitchBytes, slicePitchBytes: 0 });
    copyStrided(Uint8Array.of(1, 2, 3, 4), strides(0, 2), target, strides(1, 4), { rowBytes: 2, rows: 2, slices: 1 });
    expect([...target]).toEqual([9, 1, 2, 9, 9, 3, 4, 9]);
  });
});

describe('mip chains', () => {
  const chain = (shape, ...base) =>
    [...generateMipmaps(imageDescriptor({ format, numMipLevels: 2, ...shape }), Uint8Array.from(base))].slice(
      base.length,
    );

  it('average the area that a texel covers', () => {
    expect(chain({ width: 2, height: 2 }, 0, 10, 20, 50)).toEqual([20]);
    expect(chain({ width: 5 }, 10, 20, 50, 0, 100)).toEqual([22, 50]);
    expect(chain({ width: 1, height: 1, depth: 2 }, 10, 30)).toEqual([20]);
    expect(chain({ width: 2, arraySize: 2 }, 10, 30, 100, 200)).toEqual([20, 150]);
  });

  it('average sRGB in linear light, and alpha as it is', () => {
    expect(chain({ width: 2, format: parseFormat('sRGBA/UNORM_INT8') }, 0, 0, 0, 0, 255, 255, 255, 254)).toEqual([
      188, 188, 188, 127,
    ]);
  });
});
