/** The host's reads, writes and maps. They move bytes, so nothing but the same bytes will do. */
import { copyStrided, type ImageDescriptor, imageSizeBytes, isArrayType } from '@texelcl/formats';
import { copyRegion, type HostImage, readRegion } from '@texelcl/sampler-reference';
import type { CaseContext } from '../case-context';
import { params } from '../params';
import { defineTest, type Suite } from '../suite';
import { extremeSizes, formatsAndTypes, HOST_FORMATS, SAMPLED_TYPES, SIZED_FORMATS, spread } from './axes';
import {
  expectBytes,
  expectContents,
  expectPixels,
  randomRegion,
  regionText,
  rowsOf,
  type TestRegion,
} from './contents';
import {
  creationOptions,
  imagesOfSize,
  oddImage,
  padRows,
  randomBytes,
  requireFormat,
  seededHostImage,
  strides,
  type TestImage,
  testImage,
  tightStrides,
  withMipmaps,
} from './images';

const READ_WRITE = 'OpenCL API, "Reading, Writing and Copying Image Objects"';
const REGIONS = 3;

/** Gives a region of the host's image new pixels, and returns them tightly packed. */
function changeRegion(t: CaseContext, host: HostImage, { origin, region, level }: TestRegion): Uint8Array {
  const at = { coord: origin, level };
  const fresh = seededHostImage(t, host.descriptor);
  copyRegion(fresh, at, host, at, region);
  return readRegion(fresh, at, region);
}

/** Pitches for the host's side of a transfer, which need not be multiples of the pixel's size. */
function hostPitches(t: CaseContext, descriptor: ImageDescriptor, { region }: TestRegion, padded: boolean) {
  const rows = rowsOf(descriptor, region);
  const { type } = descriptor;
  const rowPitch = rows.rowBytes + (padded ? t.int(1, 48) : 0);
  const slicePitch = rowPitch * rows.rows + (padded && (type === '3d' || type === '2d_array') ? t.int(1, 48) : 0);
  const given = padded ? { rowPitch, slicePitch: type === '3d' || isArrayType(type) ? slicePitch : 0 } : {};
  return { rows, rowPitch, slicePitch, given };
}

async function checkTransfers(t: CaseContext, subject: TestImage, padded: boolean): Promise<void> {
  const { queue } = t.context;
  const { image, host } = subject;
  const { descriptor } = host;
  await expectContents(t, 'after creation', subject);
  for (let round = 0; round < REGIONS; round++) {
    const written = randomRegion(t, descriptor);
    const out = hostPitches(t, descriptor, written, padded);
    queue.writeImage(image, padRows(changeRegion(t, host, written), out.rows, out.rowPitch, out.slicePitch), {
      ...written,
      ...out.given,
    });
    await expectContents(
      t,
      `after a write of ${regionText(written)} with pitches ${out.rowPitch} and ${out.slicePitch}`,
      subject,
    );

    const wanted = randomRegion(t, descriptor);
    const { rows, rowPitch, slicePitch, given } = hostPitches(t, descriptor, wanted, padded);
    const expected = readRegion(host, { coord: wanted.origin, level: wanted.level }, wanted.region);
    const into = padRows(new Uint8Array(expected.length), rows, rowPitch, slicePitch);
    await queue.readImage(image, { ...wanted, ...given, into });
    const what = `a read of ${regionText(wanted)} with pitches ${rowPitch} and ${slicePitch}`;
    expectPixels(
      t,
      what,
      { format: descriptor.format, extent: wanted.region },
      { data: into, rows, rowPitch, slicePitch },
      expected,
    );
    if (padRows(expected, rows, rowPitch, slicePitch).some((byte, i) => byte !== into[i]))
      t.warn(`${what} changed the padding between rows`);
  }
}

export const transfer: Suite = {
  name: 'transfer',
  tests: [
    defineTest({
      name: 'format',
      spec: READ_WRITE,
      cases: formatsAndTypes(HOST_FORMATS),
      run: (t, p) => checkTransfers(t, testImage(t, oddImage(t, p)), false),
    }),
    defineTest({
      name: 'pitch',
      spec: READ_WRITE,
      cases: formatsAndTypes(SIZED_FORMATS).combine('padded', ['creation', 'transfer']),
      run: (t, p) =>
        checkTransfers(t, testImage(t, oddImage(t, p), { padded: p.padded === 'creation' }), p.padded === 'transfer'),
    }),
    // The slice pitch is "the size in bytes of each image in a 1D image array", whatever the row pitch.
    defineTest({
      name: 'layer_pitch',
      spec: READ_WRITE,
      cases: params().combine('format', SIZED_FORMATS).combine('call', ['create', 'write', 'read']),
      async run(t, { format, call }) {
        const descriptor = oddImage(t, { format, type: '1d_array' });
        requireFormat(t, descriptor, 'read_write');
        const host = seededHostImage(t, descriptor);
        const rows = rowsOf(descriptor, [descriptor.width, descriptor.arraySize]);
        const pitches = { rowPitch: rows.rowBytes, slicePitch: 2 * rows.rowBytes };
        const spaced = padRows(host.data, rows, pitches.rowPitch, pitches.slicePitch);
        const contents = call === 'create' ? { data: spaced, ...pitches } : call === 'read' ? { data: host.data } : {};
        const image = t.own(t.context.createImage({ ...creationOptions(descriptor), ...contents }));
        if (call === 'write') t.context.queue.writeImage(image, spaced, pitches);
        const given = call === 'read' ? pitches : { rowPitch: 0, slicePitch: 0 };
        const data = await t.context.queue.readImage(image, given);
        const got = { data, rows, rowPitch: rows.rowBytes, slicePitch: given.slicePitch || rows.rowBytes };
        expectPixels(
          t,
          `${call} with a slice pitch of two rows`,
          { format: descriptor.format, extent: [descriptor.width, descriptor.arraySize] },
          got,
          host.data,
        );
      },
    }),
    defineTest({
      name: 'size',
      spec: READ_WRITE,
      cases: formatsAndTypes(['R/UNORM_INT8', 'RGBA/FLOAT']).combine('size', extremeSizes),
      async run(t, p) {
        for (const descriptor of imagesOfSize(t, p, p.size)) await checkTransfers(t, testImage(t, descriptor), false);
      },
    }),
    defineTest({
      name: 'level',
      spec: READ_WRITE,
      cases: formatsAndTypes(SIZED_FORMATS, SAMPLED_TYPES),
      run: (t, p) => checkTransfers(t, testImage(t, withMipmaps(t, oddImage(t, p))), t.pick([false, true])),
    }),
    // NaNs and subnormals are only bits to a transfer.
    defineTest({
      name: 'raw_bits',
      spec: READ_WRITE,
      cases: formatsAndTypes(['RGBA/FLOAT', 'RGBA/HALF_FLOAT', 'DEPTH/FLOAT']),
      run(t, p) {
        const subject = testImage(t, oddImage(t, p));
        subject.host.data.set(
          randomBytes(t, imageSizeBytes(subject.host.descriptor)).map((byte) => t.pick([byte, byte, 0xff, 0x7f, 0])),
        );
        t.context.queue.writeImage(subject.image, subject.host.data);
        return expectContents(t, 'after a write of random bits', subject);
      },
    }),
    defineTest({
      name: 'over_buffer',
      spec: 'OpenCL API, "Image Descriptor"',
      cases: formatsAndTypes(SIZED_FORMATS, ['1d_buffer', '2d']),
      async run(t, p) {
        if (p.type === '2d') t.requireExtension('cl_khr_image2d_from_buffer');
        const { queue } = t.context;
        const subject = testImage(t, oddImage(t, p), { overBuffer: true });
        const { image, host } = subject;
        const buffer = image.parent?.kind === 'buffer' ? image.parent : t.fail('the image has no buffer');
        const rows = rowsOf(host.descriptor, [image.width, image.height]);
        const [rowPitch, slicePitch] = [buffer.size / image.height, buffer.size];
        host.data.set(seededHostImage(t, host.descriptor).data);
        queue.writeBuffer(buffer, padRows(host.data, rows, rowPitch, slicePitch));
        await expectContents(t, 'after a write to its buffer', subject);
        const region = randomRegion(t, host.descriptor);
        queue.writeImage(image, changeRegion(t, host, region), region);
        expectBytes(
          t,
          'the buffer, after a write to its image',
          { data: await queue.readBuffer(buffer), rows, rowPitch, slicePitch },
          host.data,
        );
      },
    }),
  ],
};

export const map: Suite = {
  name: 'map',
  tests: [
    defineTest({
      name: 'image',
      spec: 'OpenCL API, "Mapping Image Objects"',
      cases: formatsAndTypes(HOST_FORMATS).filter(spread()),
      run: (t, p) => checkMaps(t, testImage(t, oddImage(t, p))),
    }),
    defineTest({
      name: 'level',
      spec: 'OpenCL API, "Mapping Image Objects"',
      cases: formatsAndTypes(SIZED_FORMATS, SAMPLED_TYPES),
      run: (t, p) => checkMaps(t, testImage(t, withMipmaps(t, oddImage(t, p)))),
    }),
  ],
};

async function checkMaps(t: CaseContext, subject: TestImage): Promise<void> {
  const { image, host } = subject;
  const { descriptor } = host;
  const sliced = descriptor.type === '3d' || isArrayType(descriptor.type);
  let straySlicePitch = 0;
  for (const [index, mode] of (['read', 'write', 'read_write', 'write_invalidate'] as const).entries()) {
    const area = randomRegion(t, descriptor);
    const rows = rowsOf(descriptor, area.region);
    const what = `a ${mode} map of ${regionText(area)}`;
    const mapping = await t.context.queue.mapImage(image, mode, area);
    const { data, rowPitch, slicePitch } = mapping;
    try {
      const least = { rowPitch: rows.rows > 1 ? rows.rowBytes : 0, slicePitch: sliced ? rows.rowBytes * rows.rows : 0 };
      if (rowPitch < least.rowPitch || slicePitch < least.slicePitch) {
        t.failWith({
          message: `${what} has pitches ${rowPitch} and ${slicePitch}, which are too small`,
          expected: Object.entries(least).map(([name, low]) => ({ kind: 'answer', name, low, high: Infinity })),
        });
      }
      if (rowPitch < rows.rowBytes)
        t.warnWith({
          message: `${what} has a row pitch of ${rowPitch}, though with one row nothing depends on it`,
          blame: `&mapped${index + 1}_`,
        });
      if (!sliced) straySlicePitch ||= slicePitch;
      if (mode !== 'write_invalidate') {
        const expected = readRegion(host, { coord: area.origin, level: area.level }, area.region);
        expectPixels(
          t,
          what,
          { format: descriptor.format, extent: area.region },
          { data, rows, rowPitch, slicePitch },
          expected,
        );
      }
      if (mode !== 'read')
        copyStrided(changeRegion(t, host, area), tightStrides(rows), data, strides(rowPitch, slicePitch), rows);
    } finally {
      mapping.unmap();
    }
    await expectContents(t, `after ${what}`, subject);
  }
  // This comes last, so that it does not hide wrong pixels.
  if (straySlicePitch)
    t.failWith({
      message: `a map has a slice pitch of ${straySlicePitch}, which must be 0 for a ${descriptor.type} image`,
      expected: [{ kind: 'answer', name: 'slicePitch', low: 0, high: 0 }],
    });
}
