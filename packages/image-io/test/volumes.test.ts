import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parseFormat } from '@texelcl/formats';
import { convertImage, decodeImage, decodeSlices, encodeImage, sizeOf } from '@texelcl/image-io';
import { describeWith, program, pythonModule, seededRandom } from '@texelcl/test-support';
import { beforeAll, describe, expect, test } from 'vitest';
import { imageOf, largestGap, numbers, useScratch } from './scratch';

const { folder, run, bytesIn, read, write, python } = useScratch();
const words = (line) => line.split(' ');
const values = (image) => numbers(Float32Array, convertImage(image, parseFormat('R/FLOAT')).data);
const counting = (length, start = 0) => Array.from({ length }, (_, i) => start + i);
const filesIn = (name) =>
  readdirSync(join(folder, name)).map((each) => ({
    name: `${name}/${each}`,
    read: async () => bytesIn(`${name}/${each}`),
  }));

describeWith([pythonModule('nibabel'), program('teem-unu', 'teem-apps')], 'NIfTI and NRRD', () => {
  const TYPES = ['u1', 'i1', 'u2', 'i2', 'u4', 'i4', 'f4', 'f8'];
  const AFFINE = [
    [0, -0.5, 0, 10],
    [0.25, 0, 0, -20],
    [0, 0, 3, 30],
    [0, 0, 0, 1],
  ];

  beforeAll(() =>
    python(`import nibabel as nib
affine = np.array(${JSON.stringify(AFFINE)})
a = np.arange(24).reshape(2, 3, 4).T
for n, kind in enumerate(${JSON.stringify(TYPES)}):
    Kind = nib.Nifti2Image if n % 3 == 0 else nib.Nifti1Image
    image = Kind(a.astype(kind), affine, Kind.header_class(endianness='<>'[n % 2]), dtype=kind); image.header.set_xyzt_units('mm')
    image.header.extensions.append(nib.nifti1.Nifti1Extension('comment', b'skipped'))
    nib.save(image, kind + '.nii'); nib.save(image, kind + '.nii.gz')
image = nib.Nifti1Image(np.stack([a, a + 100], 3).astype('i2'), None); image.set_qform(affine, 1); image.header.set_slope_inter(0.5, -7); nib.save(image, 'series.nii.gz')`),
  );

  test("nibabel's files go through us to NIfTI and NRRD, with their numbers and their place in space", async () => {
    for (const type of TYPES) {
      for (const ending of ['nii', 'nii.gz']) {
        const image = await read(`${type}.${ending}`);
        expect([type, sizeOf(image.descriptor), values(image), image.geometry.spacing]).toEqual([
          type,
          [4, 3, 2],
          counting(24),
          [0.25, 0.5, 3],
        ]);
        await write(image, `ours-${type}.nrrd`);
        await write(await read(`ours-${type}.nrrd`), `ours-${type}.${ending}`);
      }
    }
    const report = python(`import nibabel as nib
for kind in ${JSON.stringify(TYPES)}:
    for ending in '.nii', '.nii.gz':
        a, b = nib.load(kind + ending), nib.load('ours-' + kind + ending)
        print(b.get_data_dtype().str[1:], np.array_equal(a.get_fdata(), b.get_fdata()), np.array_equal(a.affine, b.affine), b.header.get_zooms(), b.header.get_xyzt_units()[0])`);
    expect(report.split('\n')).toEqual(
      TYPES.flatMap((type) => Array(2).fill(`${type.replace('f8', 'f4')} True True (0.25, 0.5, 3.0) mm`)),
    );
    const text = run('teem-unu', ...words('save -i ours-i2.nrrd -f nrrd -e ascii')).toString();
    expect(text).toContain(
      'space: left-posterior-superior\nsizes: 4 3 2\nspace directions: (0,-0.25,0) (0.5,0,0) (0,0,3)',
    );
    expect(text).toContain('space origin: (-10,20,30)');
    expect(text.split('\n\n')[1].trim().split(/\s+/).map(Number)).toEqual(counting(24));
  });

  test('a time series gives one volume, rescaled, and placed by its quaternion', async () => {
    expect((await read('series.nii.gz')).warnings).toEqual([
      expect.stringContaining('only the first of its 2 volumes'),
    ]);
    const second = await read('series.nii.gz', { part: 1 });
    expect(values(second)).toEqual(counting(24, 100).map((stored) => 0.5 * stored - 7));
    expect(largestGap(second.geometry.placement.directions.flat(), [0, -1, 0, 1, 0, 0, 0, 0, 1])).toBeLessThan(1e-6);
  });

  test.each(['raw -en big', 'gzip', 'ascii', 'gzip -en big'])(
    "teem's NRRD in %s is read, with its header attached or not",
    async (encoding) => {
      await write(
        {
          ...imageOf('R/SIGNED_INT16', [4, 3, 2], Int16Array.from(counting(24, -5))),
          geometry: { spacing: [1, 2, 0.5] },
        },
        'plain.nrrd',
      );
      for (const name of ['theirs.nrrd', 'theirs.nhdr']) {
        run('teem-unu', ...words(`save -i plain.nrrd -f nrrd -e ${encoding} -o ${name}`));
        const image = await read(name, { readBeside: async (path) => bytesIn(path) });
        expect([values(image), image.geometry.spacing]).toEqual([counting(24, -5), [1, 2, 0.5]]);
      }
    },
  );

  test('channels are a vector in both', async () => {
    const field = imageOf('RG/FLOAT', [3, 1, 2], Float32Array.from(counting(12)));
    for (const name of ['field.nii', 'field.nrrd']) {
      await write(field, name);
      const { descriptor, data } = await read(name);
      expect([descriptor, numbers(Float32Array, data)]).toEqual([field.descriptor, counting(12)]);
    }
    expect(
      python("import nibabel as nib; a = nib.load('field.nii').get_fdata(); print(a.shape, a[1, 0, 1, 0].tolist())"),
    ).toBe('(3, 1, 2, 1, 2) [8.0, 9.0]');
    expect(run('teem-unu', ...words('save -i field.nrrd -f nrrd -e ascii')).toString()).toContain(
      'sizes: 2 3 1 2\nkinds: vector domain domain domain',
    );
  });
});

describeWith([pythonModule('pydicom')], 'DICOM', () => {
  const SAMPLES = '/usr/lib/python3/dist-packages/pydicom/data/test_files';

  beforeAll(() =>
    python(`import os, pydicom
from pydicom.dataset import Dataset, FileMetaDataset
def save(folder, name, z, series='1.2.3', syntax='1.2.840.10008.1.2.1'):
    d = Dataset(); d.file_meta = FileMetaDataset(); d.file_meta.TransferSyntaxUID = syntax
    d.SOPClassUID, d.SOPInstanceUID, d.SeriesInstanceUID, d.InstanceNumber = '1.2.840.10008.5.1.4.1.1.2', '1.2.%d' % z, series, 9 - z
    d.is_little_endian, d.is_implicit_VR = True, syntax == '1.2.840.10008.1.2'
    d.Rows, d.Columns, d.SamplesPerPixel, d.PhotometricInterpretation = 1, 2, 1, 'MONOCHROME2'
    d.BitsAllocated, d.BitsStored, d.HighBit, d.PixelRepresentation = 16, 12, 11, 1
    d.RescaleSlope, d.RescaleIntercept, d.PixelSpacing = z + 1, -1000, [0.5, 0.25]
    d.ImageOrientationPatient, d.ImagePositionPatient = [1, 0, 0, 0, 0, -1], [7, 8 + 2 * z, 9]
    d.PixelData = np.array([0xf000 + z, 0x0fff], '<u2').tobytes()
    os.makedirs(folder, exist_ok=True); d.save_as(folder + '/' + name, write_like_original=False)
for z, name in enumerate(['IM2', 'IM0', '1.2.840.5']): save('ct', name, z, syntax=['1.2.840.10008.1.2', '1.2.840.10008.1.2.1', '1.2.840.10008.1.2.1.99'][z])
open('ct/README', 'w').write('not an image')
for z in 0, 1, 3: save('gap', '%d.dcm' % z, z)
for z in 0, 1, 2: save('two', '%d.dcm' % z, z, series='1.%d' % (z // 2))`),
  );

  test('a series is sorted by position, and each slice has its own rescaling', async () => {
    const warnings = [];
    const volume = await decodeSlices(filesIn('ct'), 'ct', { onWarning: (text) => warnings.push(text) });
    expect([sizeOf(volume.descriptor), values(volume)]).toEqual([
      [2, 1, 3],
      [-1000, -1001, -998, -1002, -994, -1003],
    ]);
    expect(volume.geometry).toEqual({
      spacing: [0.25, 0.5, 2],
      unit: 'mm',
      placement: {
        origin: [7, 8, 9],
        directions: [
          [1, 0, 0],
          [0, 0, -1],
          [0, 1, 0],
        ],
      },
    });
    expect(warnings).toEqual([expect.stringContaining('such as ct/README')]);
  });

  test('a missing slice is warned of, and two series are not mixed', async () => {
    const warnings = [];
    await decodeSlices(filesIn('gap'), 'gap', { onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual([expect.stringContaining('not evenly spaced')]);
    await expect(decodeSlices(filesIn('two'), 'two')).rejects.toThrow(
      "two: it holds 2 series; choose one with 'part':\n  0: 2 x 1 x 2",
    );
    expect(values(await decodeSlices(filesIn('two'), 'two', { part: 1 }))).toEqual([-994, -1003]);
  });

  test("pydicom's samples are read as it reads them", async () => {
    // It cannot expand lossless JPEG alone, and has the same picture in RLE.
    const names = words(
      'CT_small MR_small_bigendian MR_small_implicit MR_small_RLE ExplVR_BigEnd image_dfl liver_1frame rtdose rtdose_rle SC_rgb_rle_16bit_2frame SC_rgb_small_odd SC_rgb_jpeg_gdcm',
    );
    python(`import pydicom, shutil
for name in ${JSON.stringify(names)}:
    shutil.copy('${SAMPLES}/' + name + '.dcm', '.'); d = pydicom.dcmread('${SAMPLES}/' + name.replace('jpeg_gdcm', 'rle') + '.dcm')
    (d.pixel_array * float(d.get('RescaleSlope', d.get('DoseGridScaling', 1))) + float(d.get('RescaleIntercept', 0))).astype('f4').tofile(name + '.raw')`);
    for (const name of names) {
      const image = await read(`${name}.dcm`);
      const isColour = image.descriptor.format.order === 'RGBA';
      const ours = isColour
        ? numbers(Uint32Array, convertImage(image, parseFormat('RGBA/UNSIGNED_INT32')).data).filter((_, i) => i % 4 < 3)
        : values(image);
      expect([name, largestGap(ours, numbers(Float32Array, bytesIn(`${name}.raw`)))]).toEqual([name, 0]);
    }
  });

  test.each([
    ['MR_small_jp2klossless', 'DICOM with JPEG 2000 is not supported'],
    ['MR_truncated', 'truncated'],
    ['rtplan', 'DICOM that is not an image is not supported'],
  ])('%s is refused: %s', async (name, message) => {
    run('cp', `${SAMPLES}/${name}.dcm`, '.');
    await expect(read(`${name}.dcm`)).rejects.toThrow(message);
  });

  test('a header that claims a huge size is refused', async () => {
    const file = bytesIn('gap/0.dcm');
    for (const element of ['28001000', '28001100']) file.writeUInt16LE(60000, file.indexOf(element, 0, 'hex') + 8);
    await expect(decodeImage(file, 'a.dcm')).rejects.toThrow('the limit is 2 GiB');
  });
});

test('pictures are stacked in the order given, and one of another size is named', async () => {
  const slice = (name, ...codes) => ({
    name,
    read: () => encodeImage(imageOf('R/UNORM_INT8', [codes.length, 1], Uint8Array.from(codes)), name),
  });
  const volume = await decodeSlices([slice('b.png', 1, 2), slice('a.pgm', 3, 4)], '*', { type: '2d_array' });
  expect([volume.descriptor.arraySize, ...volume.data]).toEqual([2, 1, 2, 3, 4]);
  await expect(decodeSlices([slice('a.png', 1, 2), slice('b.png', 3)], '*')).rejects.toThrow(
    "b.png: its size is 1 x 1, and the first slice's is 2 x 1",
  );
});

describe('a damaged file', () => {
  const NAMES = ['a.nii', 'a.nii.gz', 'a.nrrd', 'a.pgm', 'a.pam', 'a.ome.tif', 'a.exr'];
  const fileOf = async (name) => {
    const size = /pgm|pam|exr/.test(name) ? [16, 32] : [16, 8, 4];
    return Buffer.from(await encodeImage(imageOf('R/UNORM_INT16', size, seededRandom(3).bytes(1024)), name));
  };

  test.each(NAMES)('%s, cut short, is refused as truncated', async (name) => {
    const file = await fileOf(name);
    for (const length of [11, 50, file.length >> 1, file.length - 1]) {
      await expect(decodeImage(file.subarray(0, length), name), `${length}`).rejects.toThrow(/^a\.[^\n]*truncated/);
    }
  });

  test.each(NAMES)('%s, with bytes changed, is read or refused by name', async (name) => {
    const file = await fileOf(name);
    const random = seededRandom(4);
    for (let trial = 0; trial < 100; trial++) {
      const damaged = Buffer.from(file);
      for (let n = 0; n < 3; n++) damaged[random.int(0, Math.min(400, file.length - 1))] = random.int(0, 255);
      const outcome = await decodeImage(damaged, name).then(
        ({ data }) => data.length < 1 << 20 || data.length,
        (error) => error.name === 'ImageFileError',
      );
      expect(outcome).toBe(true);
    }
  });

  test('that claims a huge size is refused from its header', async () => {
    for (const [side, message] of [
      [30000, 'the limit is 2 GiB'],
      [900, 'needs at least'],
    ]) {
      const nifti = await fileOf('a.nii');
      for (const at of [42, 44, 46]) nifti.writeInt16LE(side, at);
      const nrrd = (encoding) =>
        Buffer.from(
          `NRRD0004\ntype: short\ndimension: 3\nsizes: ${side} ${side} ${side}\nendian: little\nencoding: ${encoding}\n\n12`,
        );
      const files = [
        ['a.nii', nifti],
        ['a.nii.gz', gzipSync(nifti)],
        ...['raw', 'gzip', 'ascii'].map((each) => ['a.nrrd', nrrd(each)]),
        ['a.pgm', Buffer.from(`P2 ${side * 30} ${side} 255 1`)],
      ];
      for (const [name, file] of files) await expect(decodeImage(file, name), name).rejects.toThrow(message);
    }
  });

  test('whose gzip checksum is wrong is refused', async () => {
    const file = await fileOf('a.nii.gz');
    file[file.length - 6] ^= 1;
    await expect(decodeImage(file, 'a.nii.gz')).rejects.toThrow('corrupt');
  });
});
