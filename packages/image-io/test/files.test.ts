import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import {
  ALL_FORMATS,
  convertPixels,
  formatInfo,
  formatName,
  generateMipmaps,
  imageSizeBytes,
  parseFormat,
} from '@texelcl/formats';
import {
  convertImage,
  decodeArray,
  decodeImage,
  descriptorOfSize,
  encodeArray,
  encodeImage,
  sizeOf,
} from '@texelcl/image-io';
import { describeWith, pythonModule, seededRandom } from '@texelcl/test-support';
import * as ktx from 'ktx-parse';
import { describe, expect, test } from 'vitest';
import * as browserCodecs from '../src/codecs/photos-in-browser';
import { imageFromPicture } from '../src/raster-image';
import { as16Bits, imageMagick, imageOf, largestGap, numbers, openImageIo, useScratch } from './scratch';

const { folder, run, python, bytesIn, read, write, magickPixels } = useScratch();

function seeded(formatText, size = [13, 7], type = undefined) {
  const descriptor = descriptorOfSize(parseFormat(formatText), size, type);
  const { kind, encoding, signed, elementSize } = formatInfo(descriptor.format);
  const [low, span] =
    kind !== 'f' ? [signed ? -1e5 : 0, 2e5] : encoding === 'float' ? [-3, 40] : [signed ? -1 : 0, signed ? 2 : 1];
  const random = seededRandom(7);
  const values = random
    .floats((4 * imageSizeBytes(descriptor)) / elementSize, low, low + span)
    .map((value) => (kind === 'f' ? value : value / 2 ** random.int(0, 15)));
  return {
    descriptor,
    data: convertPixels(new Uint8Array(values.buffer), parseFormat('RGBA/FLOAT'), descriptor.format),
  };
}

describe('round trips', () => {
  const deep = ['UNORM_INT8', 'UNORM_INT16'];
  const all = [...deep, 'SIGNED_INT8', 'SIGNED_INT16', 'SIGNED_INT32', 'UNSIGNED_INT32', 'FLOAT'];
  const pictures = (extension, types) =>
    types
      .flatMap((type) => [`RGBA/${type}`, `${/SIGNED/.test(type) ? 'R' : 'LUMINANCE'}/${type}`])
      .map((format) => [extension, format]);

  test.each([
    ...pictures('png', deep),
    ...pictures('tif', all),
    ...pictures('exr', ['FLOAT']),
    ['pfm', 'LUMINANCE/FLOAT'],
    ['pgm', 'LUMINANCE/UNORM_INT16'],
  ])('.%s keeps %s', async (extension, format) => {
    const image = seeded(format);
    const warnings = [];
    const file = await encodeImage(image, `a.${extension}`, { onWarning: (text) => warnings.push(text) });
    const back = await decodeImage(file, `a.${extension.toUpperCase()}`);
    expect(back.descriptor).toEqual(image.descriptor);
    expect([...back.data]).toEqual([...image.data]);
    expect(warnings).toEqual([]);
  });

  test.each(['npy', 'ktx2', 'tif', 'nii', 'nrrd', 'raw'])(
    '.%s keeps every value of every format',
    async (extension) => {
      for (const format of ALL_FORMATS) {
        const size = [13 * formatInfo(format).pixelsPerGroup, 7];
        const image = seeded(formatName(format), size);
        const back = await decodeImage(await encodeImage(image, `a.${extension}`), `a.${extension}`, {
          format,
          size,
        });
        expect(Buffer.compare(back.data, image.data), formatName(format)).toBe(0);
      }
    },
  );

  test.each([
    ['1d', [9]],
    ['1d_array', [9, 3]],
    ['2d_array', [9, 5, 3]],
    ['3d', [9, 5, 6]],
  ])('KTX2 keeps a %s image and its mipmaps', async (type, size) => {
    const base = seeded('RGBA/HALF_FLOAT', size, type);
    const descriptor = { ...base.descriptor, numMipLevels: 4 };
    const image = { descriptor, data: generateMipmaps(descriptor, base.data) };
    expect(await decodeImage(await encodeImage(image, 'a.ktx2'), 'a.ktx2')).toEqual(image);
  });

  test("KTX2's orientation and swizzle are applied", async () => {
    const plain = await encodeImage(
      imageOf('RGBA/UNORM_INT8', [1, 2], Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8)),
      'a.ktx2',
    );
    const file = ktx.write({ ...ktx.read(plain), keyValue: { KTXorientation: 'ru', KTXswizzle: 'bgr1' } });
    expect([...(await decodeImage(file, 'a.ktx2')).data]).toEqual([7, 6, 5, 255, 3, 2, 1, 255]);
  });

  test('KTX2 has the header of its specification, and zlib levels are read', async () => {
    const image = seeded('sRGBA/UNORM_INT8', [4, 2, 3], '2d_array');
    const file = await encodeImage(image, 'a.ktx2');
    // VK_FORMAT_R8G8B8A8_SRGB, type size, width, height, depth, layers, faces, levels, supercompression.
    expect(numbers(Uint32Array, file.subarray(12, 48))).toEqual([43, 1, 4, 2, 0, 3, 1, 1, 0]);
    expect([...file.subarray(-96)]).toEqual([...image.data]);
    const levels = [{ levelData: deflateSync(image.data), uncompressedByteLength: 96 }];
    const packed = ktx.write({ ...ktx.read(file), supercompressionScheme: 3, levels });
    expect(await decodeImage(packed, 'a.ktx2')).toEqual(image);
  });
});

describeWith([imageMagick], 'ImageMagick', () => {
  const noise = ['-seed', '5', '-size', '19x11', 'xc:none', '-channel', 'RGBA', '+noise', 'Random', '+channel'];
  const opaque = ['-alpha', 'off'];
  const grey = ['-colorspace', 'Gray'];
  const png = (colourType, depth) => [
    '-depth',
    `${depth}`,
    '-define',
    `png:color-type=${colourType}`,
    '-define',
    `png:bit-depth=${depth}`,
  ];
  const keyed = ['-alpha', 'off', '-depth', '8', '-fill', 'gray50', '-draw', 'point 3,3', '-transparent', 'gray50'];

  test.each([
    ...[1, 2, 4, 8, 16].map((depth) => [`grey${depth}.png`, [...opaque, ...grey, ...png(0, depth)], 'LUMINANCE']),
    ...[8, 16].flatMap((depth) => [
      [`grey-alpha${depth}.png`, [...grey, ...png(4, depth)], 'RGBA'],
      [`rgb${depth}.png`, [...opaque, ...png(2, depth)], 'RGBA'],
      [`rgba${depth}.png`, png(6, depth), 'RGBA'],
      [`interlaced${depth}.png`, [...png(6, depth), '-interlace', 'PNG'], 'RGBA'],
      [`lzw${depth}.tif`, ['-depth', `${depth}`, '-compress', 'LZW'], 'RGBA'],
    ]),
    ['interlaced2.png', [...opaque, ...grey, ...png(0, 2), '-interlace', 'PNG'], 'LUMINANCE'],
    [
      'palette4.png',
      [...opaque, '-colors', '9', '-depth', '8', '-define', 'png:color-type=3', '-define', 'png:bit-depth=4'],
      'RGBA',
    ],
    ['palette-alpha.png', ['-colors', '40', '-define', 'png:format=png8'], 'RGBA'],
    ['colour-key.png', [...keyed, '-define', 'png:format=png24'], 'RGBA'],
    ['grey16.pgm', [...opaque, ...grey, '-depth', '16'], 'LUMINANCE'],
    ['grey10.pgm', [...opaque, ...grey, '-depth', '10'], 'LUMINANCE'],
    ['text.ppm', [...opaque, '-depth', '8', '-compress', 'None'], 'RGBA'],
    ['bits.pbm', [...opaque, '-monochrome'], 'LUMINANCE'],
    ['text.pbm', [...opaque, '-monochrome', '-compress', 'None'], 'LUMINANCE'],
    ['alpha.pam', ['-depth', '16'], 'RGBA'],
    ['baseline.jpg', opaque, 'RGBA'],
    ['progressive.jpg', [...opaque, '-interlace', 'JPEG'], 'RGBA'],
    ['grey.jpg', [...opaque, ...grey], 'LUMINANCE'],
    ['big-endian.tif', [...opaque, '-depth', '16', '-define', 'tiff:endian=msb', '-compress', 'Zip'], 'RGBA'],
    [
      'big-endian-float.tif',
      [
        ...opaque,
        '-depth',
        '32',
        '-define',
        'quantum:format=floating-point',
        '-define',
        'tiff:endian=msb',
        '-define',
        'tiff:predictor=3',
        '-compress',
        'Zip',
      ],
      'RGBA',
    ],
    ['tiles.tif', [...opaque, '-depth', '8', '-define', 'tiff:tile-geometry=16x16', '-compress', 'RLE'], 'RGBA'],
    ['planes.tif', [...opaque, '-depth', '16', '-interlace', 'Plane'], 'RGBA'],
    ['bilevel.tif', [...opaque, '-monochrome', '-depth', '1', '-compress', 'None'], 'LUMINANCE'],
    ...['TopRight', 'BottomRight', 'BottomLeft', 'LeftTop', 'RightTop', 'RightBottom', 'LeftBottom'].map((corner) => [
      `${corner}.tif`,
      [...opaque, '-depth', '8', '-orient', corner],
      'RGBA',
    ]),
  ])('reads its %s as it does', async (name, options, order) => {
    run('convert', ...noise, ...options, name);
    const image = await read(name);
    const expected = magickPixels(name);
    expect(image.descriptor.format.order).toBe(order);
    expect(as16Bits(image)).toEqual(expected);
    if (name.endsWith('.png') && name !== 'interlaced2.png')
      expect(as16Bits(imageFromPicture(await browserCodecs.decodePng(bytesIn(name))))).toEqual(expected);
  });

  test.each([3, 6, 8])('turns a JPEG of EXIF orientation %i upright', async (orientation) => {
    run('convert', ...noise, ...opaque, 'plain.jpg');
    const tiff = [0x49, 0x49, 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0, 0, 0, 0, 0];
    const exif = [0xff, 0xe1, 0, 8 + tiff.length, ...Buffer.from('Exif\0\0'), ...tiff];
    writeFileSync(join(folder, 'turned.jpg'), Uint8Array.of(0xff, 0xd8, ...exif, ...bytesIn('plain.jpg').subarray(2)));
    const image = await read('turned.jpg');
    expect(sizeOf(image.descriptor)).toEqual(orientation === 3 ? [19, 11] : [11, 19]);
    expect(as16Bits(image)).toEqual(magickPixels('turned.jpg'));
  });

  test.each(
    ['png', 'tif', 'pam'].flatMap((extension) =>
      ['RGBA/UNORM_INT16', 'BGRA/UNORM_INT8', 'LUMINANCE/UNORM_INT16', 'LUMINANCE/UNORM_INT8', 'RG/UNORM_INT16'].map(
        (format) => [format, extension],
      ),
    ),
  )('it reads our %s .%s', async (format, extension) => {
    await write(seeded(format), `ours.${extension}`);
    expect(magickPixels(`ours.${extension}`)).toEqual(as16Bits(seeded(format)));
  });

  test('a JPEG that bends the rules is read as the plain one is, with a warning', async () => {
    run('convert', ...noise, ...opaque, 'plain.jpg');
    const plain = bytesIn('plain.jpg');
    const scan = plain.indexOf('ffda', 0, 'hex');
    // The last coefficient of a scan is 63, and some phones write 0.
    const zeroed = Buffer.from(plain).fill(0, scan + 12, scan + 13);
    for (const bent of [zeroed, Buffer.concat([plain.subarray(0, scan), Buffer.of(1, 2), plain.subarray(scan)])]) {
      writeFileSync(join(folder, 'bent.jpg'), bent);
      const image = await read('bent.jpg');
      expect([as16Bits(image), image.warnings.length]).toEqual([magickPixels('plain.jpg'), 1]);
    }
  });

  test('a CMYK JPEG goes through no colour profile', async () => {
    run('convert', '-size', '8x8', 'xc:rgb(51,102,204)', '-colorspace', 'CMYK', '-quality', '100', 'inks.jpg');
    expect(largestGap([...(await read('inks.jpg')).data.subarray(0, 4)], [51, 102, 204, 255])).toBeLessThanOrEqual(1);
  });

  test('it reads our JPEG within the loss of quality 92', async () => {
    run('convert', '-size', '64x48', 'gradient:orange-navy', '-depth', '8', 'smooth.png');
    await write(await read('smooth.png'), 'ours.jpg');
    const original = magickPixels('smooth.png');
    expect(Math.max(...magickPixels('ours.jpg').map((value, i) => Math.abs(value - original[i]) / 257))).toBeLessThan(
      5,
    );
  });

  test.each(['LSB', 'MSB'])('agrees on PFM in byte order %s', async (endian) => {
    run('convert', ...noise, ...opaque, '-endian', endian, 'theirs.pfm');
    await write(await read('theirs.pfm'), 'ours.pfm');
    expect(as16Bits(await read('theirs.pfm'))).toEqual(magickPixels('theirs.pfm'));
    expect(magickPixels('ours.pfm')).toEqual(magickPixels('theirs.pfm'));
  });
});

describeWith([openImageIo], 'OpenImageIO', () => {
  const dumped = (name) =>
    [
      ...run('oiiotool', '--dumpdata', name)
        .toString()
        .matchAll(/Pixel \(.*?\): (.*)/g),
    ].flatMap(([, row]) => row.trim().split(/\s+/).map(Number));
  const expectSame = (image, name) => {
    const theirs = dumped(name);
    const ours = numbers(Float32Array, image.data);
    expect(ours).toHaveLength(theirs.length);
    // It prints nine decimals.
    expect(Math.max(...ours.map((value, i) => Math.abs(value - theirs[i])))).toBeLessThan(1e-8);
  };

  test.each([
    ['zip.exr', 4, '-d float --compression zip'],
    ['piz.exr', 4, '-d half --compression piz'],
    ['tiled.exr', 1, '-d half --tile 16 16'],
    ['predicted.tif', 4, '-d float --compression zip'],
    ['half.tif', 1, '-d half --attrib tiff:half 1'],
  ])('reads its %s', async (name, channels, options) => {
    run(
      'oiiotool',
      '--pattern',
      'noise:type=uniform:min=-2:max=30',
      '19x21',
      `${channels}`,
      ...options.split(' '),
      '-o',
      name,
    );
    expectSame(await read(name), name);
  });

  test.each([
    ['ours.exr', 'RGBA/FLOAT'],
    ['grey.exr', 'R/FLOAT'],
    ['ours.tif', 'R/FLOAT'],
  ])('it reads our %s', async (name, format) => {
    await write(seeded(format), name);
    expectSame(seeded(format), name);
  });
});

describeWith([pythonModule('numpy')], 'NumPy', () => {
  test('its arrays are read in any byte order, axis order and width', async () => {
    python(`a = np.arange(60).reshape(4, 5, 3)
np.save('int64', a); np.save('fortran', np.asfortranarray(a.astype('>f4'))); np.save('double', a / 2)
np.save('volume', np.arange(210, dtype='u2').reshape(5, 6, 7)); np.save('complex', a * 1j); np.save('wide', a << 40)`);
    const rgba = (scale) => Array.from({ length: 80 }, (_, i) => (i % 4 === 3 ? 1 : scale * (i - (i >> 2))));
    expect(numbers(Int32Array, (await read('int64.npy')).data)).toEqual(rgba(1));
    expect(numbers(Float32Array, (await read('fortran.npy')).data)).toEqual(rgba(1));
    expect(numbers(Float32Array, (await read('double.npy')).data)).toEqual(rgba(0.5));
    expect((await read('int64.npy', { type: '2d_array' })).descriptor).toMatchObject({
      width: 3,
      height: 5,
      arraySize: 4,
    });
    expect((await read('volume.npy')).descriptor).toMatchObject({ type: '3d', width: 7, height: 6, depth: 5 });
    expect(await decodeArray(bytesIn('double.npy'), 'double.npy')).toMatchObject({
      elementType: 'float64',
      shape: [4, 5, 3],
    });
    await expect(read('complex.npy')).rejects.toThrow("complex.npy: its element type, '<c16', is not supported");
    await expect(read('wide.npy')).rejects.toThrow('element 1 does not fit');
  });

  test('true is full scale, or 1 as an integer, and a header may have double quotes', async () => {
    python("np.save('mask', np.array([[True, False]]))");
    writeFileSync(join(folder, 'mask.npy'), bytesIn('mask.npy').toString('latin1').replaceAll("'", '"'), 'latin1');
    expect(numbers(Float32Array, (await read('mask.npy', { format: parseFormat('R/FLOAT') })).data)).toEqual([1, 0]);
    expect([...(await read('mask.npy', { wholeNumbers: true })).data]).toEqual([1, 0]);
  });

  test('it reads our images and buffers', async () => {
    await write(imageOf('BGRA/UNORM_INT8', [2, 1], Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8)), 'image.npy');
    writeFileSync(
      join(folder, 'buffer.npy'),
      encodeArray({ elementType: 'int16', shape: [2], bytes: Uint8Array.of(255, 255, 2, 0) }),
    );
    expect(python("for name in 'image', 'buffer': a = np.load(name + '.npy'); print(a.dtype, a.tolist())")).toBe(
      'uint8 [[[3, 2, 1, 4], [7, 6, 5, 8]]]\nint16 [-1, 2]',
    );
  });
});

describe('conversion', () => {
  const grey = imageOf('LUMINANCE/UNORM_INT8', [1, 1], Uint8Array.of(51));

  test.each([
    ['R/UNSIGNED_INT16', Uint16Array, [51]],
    ['RGBA/UNSIGNED_INT8', Uint8Array, [51, 51, 51, 255]],
    ['sRGBA/UNORM_INT8', Uint8Array, [51, 51, 51, 255]],
    ['A/UNORM_INT16', Uint16Array, [51 * 257]],
    ['RGBA/FLOAT', Float32Array, [0.2, 0.2, 0.2, 1].map(Math.fround)],
  ])('grey 51 as %s', (format, Type, expected) => {
    expect(numbers(Type, convertImage(grey, parseFormat(format)).data)).toEqual(expected);
  });

  test.each([
    [
      'a.png',
      imageOf('R/FLOAT', [3, 1], Float32Array.of(-1, 0.5, 7)),
      '2 of 3 values were clipped to 0..1 (they run from -1 to 7)',
    ],
    ['a.png', imageOf('R/FLOAT', [1, 1], Float32Array.of(0.123456789)), 'FLOAT values were rounded to 16 bits'],
    ['a.png', imageOf('R/UNSIGNED_INT32', [1, 1], Uint32Array.of(70000)), 'clipped to 0..65535'],
    ['a.jpg', imageOf('R/UNORM_INT16', [1, 1], Uint16Array.of(300)), 'UNORM_INT16 values were rounded to 8 bits'],
    ['a.jpg', imageOf('RGBA/UNORM_INT8', [1, 1], Uint8Array.of(1, 2, 3, 4)), 'JPEG has no alpha channel'],
    ['a.exr', imageOf('R/SIGNED_INT32', [1, 1], Int32Array.of(2 ** 24 + 1)), 'SIGNED_INT32 values were rounded'],
  ])('saving says what %s cannot hold (%#)', async (name, image, expected) => {
    const warnings = [];
    await encodeImage(image, name, { onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual([expect.stringContaining(expected)]);
  });
});

describe('bad input', () => {
  const EXTENSIONS = ['png', 'jpg', 'tif', 'pfm', 'exr', 'ktx2', 'npy'];
  const fileOf = async (extension) =>
    Buffer.from(await encodeImage(seeded('RGBA/UNORM_INT8', [40, 30]), `a.${extension}`));

  test('a .pfm header that is only a long comment is refused', async () => {
    const file = Buffer.from(`PF\n${'# '.repeat(400)}`);
    await expect(decodeImage(file, 'a.pfm')).rejects.toThrow(/its header is truncated/);
  });

  test.each(EXTENSIONS)('a truncated .%s is refused by name', async (extension) => {
    const file = await fileOf(extension);
    for (const length of [13, 30, 100, file.length >> 1, file.length - 3]) {
      await expect(decodeImage(file.subarray(0, length), `my cut.${extension}`), `${length}`).rejects.toThrow(
        /^my cut\.\w+: [^\n]*truncated[^\n]*$/,
      );
    }
  });

  test.each([
    ['png', (file, side) => [16, 20].map((at) => file.writeUInt32BE(side, at))],
    ['jpg', (file, side) => [5, 7].map((at) => file.writeUInt16BE(side, file.indexOf('ffc0', 0, 'hex') + at))],
    ['tif', (file, side) => [18, 30].map((at) => file.writeUInt32LE(side, at))],
    ['exr', (file, side) => [29, 33].map((at) => file.writeInt32LE(side - 1, file.indexOf('dataWindow') + at))],
    ['ktx2', (file, side) => [20, 24].map((at) => file.writeUInt32LE(side, at))],
    ['pfm', (file, side) => file.write(`PF\n${side} ${side}\n-1\n`)],
    ['npy', (file, side) => file.write(`(${side}, ${side}, 4)}`, file.indexOf('('))],
  ])('a .%s header that claims a huge size is refused', async (extension, claim) => {
    const file = await fileOf(extension);
    claim(file, 60000);
    await expect(decodeImage(file, `a.${extension}`)).rejects.toThrow(/60000 x 60000.*the limit is 2 GiB/);
    claim(file, 11000);
    await expect(decodeImage(file, `a.${extension}`)).rejects.toThrow(/11000.*(needs at least|gives it)/);
  });

  test('damaged pixel data, misnamed and empty files are told apart', async () => {
    const file = await fileOf('png');
    await expect(decodeImage(file, 'a.jpg')).rejects.toThrow('a.jpg: misnamed: it holds PNG data, not JPEG');
    expect((await decodeImage(file, 'download')).descriptor.width).toBe(40);
    await expect(decodeImage(file.fill(7, 200, 900), 'a.png')).rejects.toThrow('a.png: the PNG data is corrupt');
    await expect(decodeImage(Buffer.from('<html>'), 'a.png')).rejects.toThrow('a.png: not a PNG file');
    await expect(decodeImage(new Uint8Array(0), 'a.png')).rejects.toThrow('a.png: the file is empty');
  });

  test('a raw file must have the length of its format and size', async () => {
    const options = { format: parseFormat('RGBA/FLOAT'), size: [3, 2] };
    await expect(decodeImage(new Uint8Array(95), 'a.raw', options)).rejects.toThrow(
      'it has 95 bytes, but 3 x 2 pixels of RGBA/FLOAT take 96',
    );
    await expect(decodeImage(new Uint8Array(96), 'a.raw')).rejects.toThrow('needs a format');
  });

  test('an unknown extension suggests the nearest, and a volume does not fit a picture', async () => {
    await expect(encodeImage(seeded('R/FLOAT'), 'a.pgn')).rejects.toThrow(/\.pgn is not a known type of file/);
    await expect(encodeImage(seeded('R/FLOAT'), 'a.tff')).rejects.toThrow("did you mean 'tif");
    await expect(encodeImage(seeded('R/FLOAT', [2, 2, 2]), 'a.png')).rejects.toThrow('PNG holds one 2D picture');
  });
});
