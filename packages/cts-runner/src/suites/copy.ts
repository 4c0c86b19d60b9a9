/** Copies between images, between an image and a buffer, and within buffers. */
import { IMAGE_TYPES, type ImageDescriptor } from '@texelcl/formats';
import { copyRegion, readRegion } from '@texelcl/sampler-reference';
import type { CaseContext } from '../case-context';
import { params } from '../params';
import { defineTest, type Suite } from '../suite';
import { extremeSizes, formatsAndTypes, HOST_FORMATS, SAMPLED_TYPES, SIZED_FORMATS, spread } from './axes';
import { expectBytes, expectContents, inGroups, inPixels, randomRegion, regionText } from './contents';
import {
  extentOf,
  imagesOfSize,
  oddImage,
  randomBytes,
  seededHostImage,
  type TestImage,
  testImage,
  withMipmaps,
} from './images';

const IMAGES = 'OpenCL API, "Reading, Writing and Copying Image Objects"';
const IMAGE_AND_BUFFER = 'OpenCL API, "Copying Between Image and Buffer Objects"';
const REGIONS = 3;

/** A copy ignores what kernels may do with an image, so even the target is read-only. */
function readOnly(t: CaseContext, descriptor: ImageDescriptor, padded = false): TestImage {
  return testImage(t, descriptor, { use: 'read_only', padded });
}

async function checkCopies(t: CaseContext, source: TestImage, target: TestImage): Promise<void> {
  const both = [source.host.descriptor, target.host.descriptor];
  for (let round = 0; round < REGIONS; round++) {
    const levels = both.map(({ numMipLevels }) => t.int(0, numMipLevels - 1));
    const extents = both.map((descriptor, i) => inGroups(descriptor, extentOf(descriptor, levels[i])));
    // An axis that either image lacks has a side of 1.
    const sides = [0, 1, 2].map((axis) => t.int(1, Math.min(...extents.map((extent) => extent[axis] ?? 1))));
    const origins = extents.map((extent) => extent.map((side, axis) => t.int(0, side - sides[axis])));
    const [region, from, to] = [sides, ...origins].map((groups) => inPixels(both[0], groups));
    t.context.queue.copyImage(source.image, target.image, {
      sourceOrigin: from,
      targetOrigin: to,
      region,
      sourceLevel: levels[0],
      targetLevel: levels[1],
    });
    copyRegion(source.host, { coord: from, level: levels[0] }, target.host, { coord: to, level: levels[1] }, region);
    const what = `after a copy of ${regionText({ origin: from, region, level: levels[0] })} to (${to.join(', ')})`;
    await expectContents(t, what, target, 'values');
  }
}

async function checkBufferCopies(t: CaseContext, subject: TestImage): Promise<void> {
  const { queue } = t.context;
  const { image, host } = subject;
  const area = randomRegion(t, host.descriptor);
  const at = { coord: area.origin, level: area.level };
  const pixels = readRegion(host, at, area.region);
  const offset = t.int(0, 37);
  const bytes = randomBytes(t, offset + pixels.length + t.int(0, 5));
  const buffer = t.own(t.context.createBuffer({ data: bytes }));
  queue.copyImageToBuffer(image, buffer, { ...area, offset });
  bytes.set(pixels, offset);
  expectBytes(
    t,
    `the buffer, after a copy of ${regionText(area)} to offset ${offset}`,
    await queue.readBuffer(buffer),
    bytes,
  );

  const fresh = seededHostImage(t, host.descriptor);
  queue.writeBuffer(buffer, readRegion(fresh, at, area.region), { offset });
  queue.copyBufferToImage(buffer, image, { ...area, offset });
  copyRegion(fresh, at, host, at, area.region);
  await expectContents(t, `after a copy from offset ${offset} of a buffer to ${regionText(area)}`, subject, 'values');
}

export const copy: Suite = {
  name: 'copy',
  tests: [
    defineTest({
      name: 'format',
      spec: IMAGES,
      cases: formatsAndTypes(HOST_FORMATS),
      run: (t, p) => checkCopies(t, readOnly(t, oddImage(t, p)), readOnly(t, oddImage(t, p))),
    }),
    defineTest({
      name: 'between_types',
      spec: IMAGES,
      cases: formatsAndTypes(SIZED_FORMATS).combine('target', ({ type }) =>
        IMAGE_TYPES.filter((other) => other !== type),
      ),
      run: (t, p) => checkCopies(t, readOnly(t, oddImage(t, p)), readOnly(t, oddImage(t, { ...p, type: p.target }))),
    }),
    defineTest({
      name: 'within_image',
      spec: IMAGES,
      cases: formatsAndTypes(SIZED_FORMATS),
      run(t, p) {
        const subject = readOnly(t, oddImage(t, p));
        const [width, ...rest] = extentOf(subject.host.descriptor);
        const region = [Math.floor(width / 2), ...rest];
        const targetOrigin = [width - region[0]];
        t.context.queue.copyImage(subject.image, subject.image, { targetOrigin, region });
        copyRegion(subject.host, { coord: [0] }, subject.host, { coord: targetOrigin }, region);
        return expectContents(t, 'after a copy of the left half to the right', subject, 'values');
      },
    }),
    defineTest({
      name: 'size',
      spec: IMAGES,
      cases: formatsAndTypes(['R/UNORM_INT8', 'RGBA/FLOAT']).combine('size', extremeSizes),
      async run(t, p) {
        for (const descriptor of imagesOfSize(t, p, p.size))
          await checkCopies(t, readOnly(t, descriptor), readOnly(t, descriptor));
      },
    }),
    defineTest({
      name: 'pitch',
      spec: IMAGES,
      cases: formatsAndTypes(SIZED_FORMATS, SAMPLED_TYPES),
      run: (t, p) => checkCopies(t, readOnly(t, oddImage(t, p), true), readOnly(t, oddImage(t, p), true)),
    }),
    defineTest({
      name: 'level',
      spec: IMAGES,
      cases: formatsAndTypes(['R/UNORM_INT8', 'RGBA/FLOAT'], SAMPLED_TYPES).combine('target', SAMPLED_TYPES),
      run: (t, p) =>
        checkCopies(
          t,
          readOnly(t, withMipmaps(t, oddImage(t, p))),
          readOnly(t, withMipmaps(t, oddImage(t, { ...p, type: p.target }))),
        ),
    }),
  ],
};

export const bufferCopy: Suite = {
  name: 'buffer_copy',
  tests: [
    defineTest({
      name: 'format',
      spec: IMAGE_AND_BUFFER,
      cases: formatsAndTypes(HOST_FORMATS).filter(spread()),
      run: (t, p) => checkBufferCopies(t, readOnly(t, oddImage(t, p))),
    }),
    defineTest({
      name: 'level',
      spec: IMAGE_AND_BUFFER,
      cases: formatsAndTypes(SIZED_FORMATS, SAMPLED_TYPES),
      run: (t, p) => checkBufferCopies(t, readOnly(t, withMipmaps(t, oddImage(t, p)))),
    }),
    defineTest({
      name: 'buffers',
      spec: 'OpenCL API, "Buffer Objects"',
      cases: params().combine('pattern_bytes', [1, 2, 4, 16, 128]).combine('sub_buffer', [false, true]),
      async run(t, p) {
        const { context } = t;
        const { queue } = context;
        const start = p.sub_buffer ? context.limits.subBufferAlignmentBytes : 0;
        const size = 1031;
        const bytes = randomBytes(t, start + size + 2);
        const parent = t.own(context.createBuffer({ data: bytes }));
        const buffer = p.sub_buffer ? t.own(parent.subBuffer({ offset: start, size })) : parent;
        const window = bytes.subarray(start);
        const check = async (what: string): Promise<void> =>
          expectBytes(t, `after ${what}`, await queue.readBuffer(parent), bytes);

        const pattern = randomBytes(t, p.pattern_bytes);
        const filled = { offset: pattern.length * t.int(1, 3), size: pattern.length * t.int(1, 5) };
        queue.fillBuffer(buffer, pattern, filled);
        for (let at = 0; at < filled.size; at += pattern.length) window.set(pattern, filled.offset + at);
        await check(`a fill of ${filled.size} bytes at ${filled.offset}`);

        const copied = { sourceOffset: t.int(0, 99), targetOffset: t.int(500, 599), size: t.int(1, 400) };
        queue.copyBuffer(buffer, buffer, copied);
        window.copyWithin(copied.targetOffset, copied.sourceOffset, copied.sourceOffset + copied.size);
        await check(`a copy of ${copied.size} bytes from ${copied.sourceOffset} to ${copied.targetOffset}`);

        const [written, offset] = [randomBytes(t, t.int(1, 99)), t.int(0, 900)];
        queue.writeBuffer(buffer, written, { offset });
        window.set(written, offset);
        await check(`a write of ${written.length} bytes at ${offset}`);
      },
    }),
  ],
};
