import { decodeImage, encodeImage, sizeOf } from '@texelcl/image-io';
import { describeWith, program, pythonModule, seededRandom } from '@texelcl/test-support';
import { beforeAll, describe, expect, test } from 'vitest';
import { as16Bits, imageMagick, imageOf, largestGap, numbers, openImageIo, useScratch } from './scratch';

const { run, bytesIn, read, write, python, magickPixels } = useScratch();
const words = (line) => line.split(' ').filter(Boolean);
const NOISE = words('-seed 5 -size 37x21 xc:none -channel RGBA +noise Random +channel');

describeWith([imageMagick], 'a matrix of TIFF files from ImageMagick', () => {
  const AXES = {
    depth: [1, 2, 4, 8, 10, 12, 14, 16, 32],
    colour: ['Grayscale', 'GrayscaleAlpha', 'TrueColor', 'TrueColorAlpha'],
    compression: ['None', 'LZW', 'Zip', 'RLE', 'Zstd', 'LZMA'],
  };
  const random = seededRandom(22);
  const pick = (choices) => choices[random.int(0, choices.length - 1)];
  // ImageMagick does not read these back as it wrote them, nor any file of 24 bits.
  const MISREAD = /^((1|10|12)-GrayscaleAlpha|10-TrueColorAlpha)-/;
  const all = AXES.depth.flatMap((depth) =>
    AXES.colour.flatMap((colour) =>
      AXES.compression.map((compression) => {
        const [endian, fill, layout, pages] = [
          pick(['lsb', 'msb']),
          pick(['msb', 'msb', 'lsb']),
          pick(['strip', 'strips', 'tiles']),
          pick([1, 1, 3]),
        ];
        const planes = colour.startsWith('True') ? pick(['None', 'Plane']) : 'None';
        const options = [
          `-type ${colour} -depth ${depth} -compress ${compression} -interlace ${planes}`,
          `-define tiff:endian=${endian} -define tiff:fill-order=${fill} `,
          ['None', 'RLE'].includes(compression)
            ? ''
            : `-define tiff:predictor=${[8, 16, 32].includes(depth) ? pick([1, 2]) : 1}`,
          `-define tiff:rows-per-strip=${layout === 'strips' ? 2 : 99}`,
          layout === 'tiles' ? '-define tiff:tile-geometry=16x16' : '',
        ];
        return {
          name: `${[depth, colour, compression, endian, fill, layout, planes, pages].join('-')}.tif`,
          options: options.join(' '),
          pages,
          depth,
        };
      }),
    ),
  );
  const cases = all.filter(({ name }) => !MISREAD.test(name));
  let theirs: Buffer;

  // One process writes them all, and one reads them all.
  beforeAll(() => {
    const writes = cases.map(
      ({ name, options, pages }) =>
        `( -clone 0 ${pages > 1 ? '( +clone -flip ) ( +clone -flop )' : ''} ${options} -write ${name} -delete 0--1 )`,
    );
    run('convert', '-respect-parentheses', ...NOISE, ...words(writes.join(' ')), 'null:');
    theirs = run('convert', ...cases.map(({ name }) => name), ...words('-depth 16 -endian LSB rgba:-'));
  });

  test(`all ${cases.length} are read as it reads them`, async () => {
    const wrong = [];
    let at = 0;
    for (const { name, pages, depth } of cases) {
      const expected = numbers(Uint16Array, theirs.subarray(at, at + 37 * 21 * 8 * pages));
      at += 2 * expected.length;
      const image = await read(name);
      // Whole 32-bit numbers are integers to us, and fractions of full scale to it.
      const grey = image.descriptor.format.order === 'R';
      const fractions = (codes) =>
        codes
          .flatMap((code) => (grey ? [code, code, code, 2 ** 32 - 1] : code))
          .map((code, i) => (i % 4 === 3 && !name.includes('Alpha') ? 65535 : code / 65537));
      const gap = largestGap(depth === 32 ? fractions(numbers(Uint32Array, image.data)) : as16Bits(image), expected);
      if (gap > 1 || image.warnings.length > 0) wrong.push([name, gap, ...image.warnings]);
    }
    expect(wrong).toEqual([]);
  });
});

describeWith([imageMagick, openImageIo], 'the TIFF files that ImageMagick misreads', () => {
  const KINDS = words(
    '1-GrayscaleAlpha 10-GrayscaleAlpha 12-GrayscaleAlpha 10-TrueColorAlpha 24-Grayscale 24-TrueColor 24-TrueColorAlpha',
  );
  test.each(KINDS)('%s is read as OpenImageIO reads it', async (kind) => {
    const [depth, colour] = kind.split('-');
    run('convert', ...NOISE, '-type', colour, '-depth', depth, `${kind}.tif`);
    run('oiiotool', ...words(`--iconfig oiio:UnassociatedAlpha 1 ${kind}.tif -d uint16 -o ${kind}-16.tif`));
    expect(largestGap(as16Bits(await read(`${kind}.tif`)), magickPixels(`${kind}-16.tif`))).toBeLessThanOrEqual(1);
  });
});

describeWith([pythonModule('tifffile')], 'a matrix of TIFF files from tifffile', () => {
  test('every number type, in every layout, has the numbers that were written', async () => {
    const names = python(`import itertools, tifffile
rng = np.random.default_rng(1)
for n, (kind, channels, order, layout) in enumerate(itertools.product('u1 i1 u2 i2 u4 i4 i8 f2 f4 f8'.split(), (1, 2, 4), '<>', ('strips', 'tiles'))):
    pages, planar, packed = 1 + n % 3, channels > 1 and n % 5 < 2, n % 7 < 4
    a = rng.normal(0, 900, (pages, 19, 23, channels)) if kind[0] == 'f' else rng.integers(-2**31, 2**31, (pages, 19, 23, channels))
    a = a.astype(kind)
    name = '-'.join(map(str, (kind, channels, 'le' if order == '<' else 'be', layout, pages, planar, packed)))
    np.save(name, a)
    tifffile.imwrite(name + '.tif', a[..., 0] if channels == 1 else np.moveaxis(a, 3, 1) if planar else a, byteorder=order, bigtiff=n % 4 == 1,
        photometric='minisblack', planarconfig=None if channels == 1 else 'separate' if planar else 'contig', extrasamples=[0] * (channels - 1),
        compression='zlib' if packed else None, predictor=packed and kind[0] != 'f' and kind != 'i8', metadata=None,
        **({'tile': (16, 16)} if layout == 'tiles' else {'rowsperstrip': 4}))
    print(name)`).split('\n');
    expect(names).toHaveLength(120);
    for (const name of names) {
      const ours = await read(`${name}.tif`, { type: '3d' });
      const truth = await read(`${name}.npy`, { type: '3d', format: ours.descriptor.format });
      expect([name, sizeOf(ours.descriptor), Buffer.compare(ours.data, truth.data)]).toEqual([
        name,
        sizeOf(truth.descriptor),
        0,
      ]);
    }
  });

  describe("a microscope's stack", () => {
    // The value of a pixel is 1000 t + 100 z + 10 c + x.
    beforeAll(() =>
      python(`import tifffile
t, z, c, y, x = np.indices((2, 3, 2, 1, 5)); a = (1000 * t + 100 * z + 10 * c + x).astype('u2').repeat(6, 3)
tifffile.imwrite('imagej.tif', a, imagej=True, resolution=(4, 2), metadata={'axes': 'TZCYX', 'spacing': 3.5, 'unit': 'micron'})
tifffile.imwrite('one-directory.tif', a, imagej=True, truncate=True, byteorder='>', resolution=(4, 2), metadata={'axes': 'TZCYX', 'spacing': 3.5, 'unit': 'um'})
sizes = {'PhysicalSizeX': 0.25, 'PhysicalSizeY': 0.5, 'PhysicalSizeZ': 3500, 'PhysicalSizeZUnit': 'nm'}
tifffile.imwrite('a.ome.tif', a.transpose(2, 0, 1, 3, 4), photometric='minisblack', metadata={'axes': 'CTZYX', **sizes})
tifffile.imwrite('shaped.tif', a[:, :, 0], photometric='minisblack')`),
    );
    const column = ({ data }, channels) =>
      [0, 1, 2].flatMap((z) => numbers(Uint16Array, data).slice(30 * channels * z, 30 * channels * z + channels));

    test.each(['imagej.tif', 'one-directory.tif', 'a.ome.tif'])(
      '%s gives a volume of two channels, with its spacing',
      async (name) => {
        const first = await read(name);
        expect([sizeOf(first.descriptor), first.descriptor.format.order]).toEqual([[5, 6, 3], 'RG']);
        expect(first.geometry.unit).toBe('um');
        expect(largestGap(first.geometry.spacing, [0.25, 0.5, 3.5])).toBeLessThan(1e-12);
        expect(column(first, 2)).toEqual([0, 10, 100, 110, 200, 210]);
        expect(first.warnings).toEqual([expect.stringContaining('only the first of its 2 volumes')]);
        expect(column(await read(name, { part: 1 }), 2)).toEqual([1000, 1010, 1100, 1110, 1200, 1210]);
      },
    );

    test("tifffile's own shape keeps time apart from depth", async () => {
      expect(column(await read('shaped.tif', { part: 1 }), 1)).toEqual([1000, 1100, 1200]);
    });

    test('it reads our stacks, with their spacing', async () => {
      const volume = {
        ...imageOf('R/FLOAT', [2, 1, 3], Float32Array.of(0, 1, 2, 3, 4, 5.5)),
        geometry: { spacing: [0.25, 0.5, 3], unit: 'um' },
      };
      await write(volume, 'ours.tif');
      await write(volume, 'ours.ome.tif');
      await write(imageOf('RGBA/UNORM_INT8', [1, 1, 2], Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8)), 'colour.tif');
      expect(
        python(`import tifffile
f = tifffile.TiffFile('ours.tif'); m = f.imagej_metadata; x, y = (f.pages[0].tags[axis + 'Resolution'].value for axis in 'XY')
print(f.asarray().tolist(), x[1] / x[0], y[1] / y[0], m['spacing'], m['unit'])
f = tifffile.TiffFile('ours.ome.tif'); m = tifffile.xml2dict(f.ome_metadata)['OME']['Image']['Pixels']
print(f.series[0].axes, f.asarray().tolist(), [m['PhysicalSize' + axis] for axis in 'XYZ'], ascii(m['PhysicalSizeZUnit']))
print(tifffile.imread('colour.tif').ravel().tolist())`).split('\n'),
      ).toEqual([
        '[[[0.0, 1.0]], [[2.0, 3.0]], [[4.0, 5.5]]] 0.25 0.5 3 um',
        "ZYX [[[0.0, 1.0]], [[2.0, 3.0]], [[4.0, 5.5]]] [0.25, 0.5, 3] '\\xb5m'",
        '[1, 2, 3, 4, 5, 6, 7, 8]',
      ]);
    });
  });
});

describeWith([imageMagick, program('tiffcp', 'libtiff-tools'), program('ffmpeg')], 'other kinds of TIFF', () => {
  const BLUE = words('-size 8x8 xc:rgb(51,102,204)');
  const firstPixel = (image) =>
    as16Bits(image)
      .slice(0, 4)
      .map((code) => code / 257);

  test.each([
    ['-colorspace Lab -depth 16', 1],
    ['-colorspace CMYK -depth 16', 0.01],
    ['-type TrueColor -depth 24', 0.01],
    ['-colorspace CMYK -depth 8 -compress JPEG -quality 100', 1],
    ['-colorspace YCbCr -depth 8 -sampling-factor 1x1', 2],
  ])('a colour survives %s', async (options, tolerance) => {
    run('convert', ...BLUE, ...words(options), 'colour.tif');
    expect(largestGap(firstPixel(await read('colour.tif')), [51, 102, 204, 255])).toBeLessThanOrEqual(tolerance);
  });

  test.each([
    '-type PaletteAlpha -depth 8',
    '-alpha off -colors 12 -type Palette -depth 4',
    '-alpha off -monochrome -compress Group4',
    '-alpha off -monochrome -compress Fax -define tiff:rows-per-strip=5',
    '-depth 8 -compress WebP',
    '-alpha off -depth 8 -compress JPEG -define tiff:rows-per-strip=16',
    '-alpha off -resize 4x300! -depth 16 -define tiff:endian=msb -define tiff:rows-per-strip=1',
    '-alpha off -resize 400x300! -depth 8 -compress LZW -define tiff:rows-per-strip=300',
  ])('%s is read as ImageMagick reads it', async (options) => {
    run('convert', ...NOISE, ...words(options), 'kind.tif');
    expect(largestGap(as16Bits(await read('kind.tif')), magickPixels('kind.tif'))).toBe(0);
  });

  test.each(['lerc', 'lerc:s1', 'lerc:s2'])("libtiff's %s keeps every value", async (compression) => {
    run('convert', ...NOISE, ...words('-alpha off -depth 16 plain.tif'));
    run('tiffcp', '-c', compression, 'plain.tif', 'lerc.tif');
    expect(as16Bits(await read('lerc.tif'))).toEqual(magickPixels('plain.tif'));
  });

  test.each([
    ['TrueColorAlpha', [51, 102, 204, 128]],
    ['GrayscaleAlpha', [51, 51, 51, 128]],
  ])('JPEG compression keeps the alpha of %s', async (type, colour) => {
    run(
      'convert',
      ...words(`-size 8x8 xc:rgba(${colour.slice(0, 3)},0.5) -type ${type} -depth 8 -compress JPEG alpha.tif`),
    );
    expect(firstPixel(await read('alpha.tif'))).toEqual(colour);
  });

  test('min-is-white is inverted, and 8 bits of Lab are those of the specification', async () => {
    // ImageMagick only labels the first, and scales a* and b* of the second in a way of its own.
    run('convert', ...words('-size 1x1 xc:gray(20%) -depth 4 -define quantum:polarity=min-is-white white.tif'));
    expect([bytesIn('white.tif')[8] >> 4, firstPixel(await read('white.tif'))[0]]).toEqual([3, 17 * 12]);
    run('convert', ...BLUE, ...words('-colorspace Lab -depth 8 lab.tif'));
    const [l, a, b] = bytesIn('lab.tif').subarray(8);
    run('convert', ...words(`-size 1x1 xc:cielab(${l / 2.55},${a},${b - 256}) -colorspace sRGB lab.ppm`));
    expect(largestGap(firstPixel(await read('lab.tif')), firstPixel(await read('lab.ppm')))).toBeLessThanOrEqual(1);
  });

  test("FFmpeg's subsampled YCbCr is read as libtiff reads it", async () => {
    run('ffmpeg', ...words('-y -f lavfi -i testsrc=s=38x22 -frames:v 1 -pix_fmt yuv420p sub.tif'));
    run('tiff2rgba', 'sub.tif', 'rgba.tif');
    expect(largestGap(as16Bits(await read('sub.tif')), magickPixels('rgba.tif')) / 257).toBeLessThanOrEqual(2);
  });

  test('premultiplied alpha is warned of, and undone on the way to PNG', async () => {
    run(
      'convert',
      ...words('-size 1x1 xc:rgba(255,0,0,0.5) -type TrueColorAlpha -depth 16 -define tiff:alpha=associated half.tif'),
    );
    const image = await read('half.tif');
    expect([firstPixel(image).map(Math.ceil), image.warnings]).toEqual([
      [128, 0, 0, 128],
      [expect.stringContaining('premultiplied')],
    ]);
    expect(firstPixel(await decodeImage(await encodeImage(image, 'a.png'), 'a.png')).map(Math.ceil)).toEqual([
      255, 0, 0, 128,
    ]);
  });

  test('pages of different kinds make one volume, without the thumbnail', async () => {
    run(
      'convert',
      ...words(
        '-size 2x2 xc:blue -size 4x4 ( xc:black -type Bilevel -depth 1 ) ( xc:red -type TrueColor -depth 16 ) pages.tif',
      ),
    );
    const volume = await read('pages.tif');
    expect([sizeOf(volume.descriptor), as16Bits(volume).slice(60, 68)]).toEqual([
      [4, 4, 2],
      [0, 0, 0, 65535, 65535, 0, 0, 65535],
    ]);
    expect(volume.warnings).toEqual([expect.stringContaining('1 of its 3 pages is not part of its largest')]);
    expect((await read('pages.tif', { type: '2d' })).warnings[1]).toContain('only the first of its 2 pages');
    expect(firstPixel(await read('pages.tif', { type: '2d', part: 0 }))).toEqual([0, 0, 255, 255]);
  });
});

const valueAt = (file, tag) => file.indexOf(Buffer.from(Uint16Array.of(tag, 3).buffer)) + 8;

test('a float of 24 bits has 7 of exponent and 16 of fraction', async () => {
  const file = Buffer.from(await encodeImage(imageOf('R/FLOAT', [1, 1], Uint8Array.of(0, 0x80, 0xc0, 0)), 'a.tif'));
  file.writeUInt16LE(24, valueAt(file, 258));
  expect(numbers(Float32Array, (await decodeImage(file, 'a.tif')).data)).toEqual([-3]);
});

describe('a bad TIFF', () => {
  const stack = async () =>
    Buffer.from(await encodeImage(imageOf('R/UNORM_INT16', [8, 8, 4], new Uint16Array(256)), 'a.tif'));

  test('is called unsupported, by name, where it is valid', async () => {
    const file = await stack();
    file.writeUInt16LE(34712, valueAt(file, 259));
    await expect(decodeImage(file, 'a.tif')).rejects.toThrow('a.tif: TIFF with JPEG 2000 compression is not supported');
  });

  test('with its last slice cut short, or with pages in a circle, is refused', async () => {
    await expect(decodeImage((await stack()).subarray(0, -1), 'a.tif')).rejects.toThrow('truncated');
    const file = Buffer.from(await encodeImage(imageOf('R/UNORM_INT8', [1, 1], new Uint8Array(1)), 'a.tif'));
    file.writeUInt32LE(8, 10 + 12 * file.readUInt16LE(8));
    await expect(decodeImage(file, 'a.tif')).rejects.toThrow('runs in a circle');
  });
});
