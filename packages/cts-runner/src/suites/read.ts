/** Kernel reads, with a sampler and without. */
import { type ImageDescriptor, packPixel } from '@texelcl/formats';
import type { CaseContext } from '../case-context';
import { params } from '../params';
import { defineTest, type Suite } from '../suite';
import {
  extremeSizes,
  FORMATS,
  formatsAndTypes,
  infoOf,
  SAMPLED_TYPES,
  type SamplerParams,
  SIZED_FORMATS,
  samplerOf,
  spread,
  withSamplers,
} from './axes';
import { sampledCoord, texelInside } from './coordinates';
import { imagesOfSize, oddImage, type Placement, requireFormat, type TestImage, testImage, upload } from './images';
import { checkReads, type ReadOptions } from './reading';

const ADDRESSING = 'OpenCL C, "Addressing and Filter Modes"';
const SAMPLERLESS = 'OpenCL C, "Built-in Image Sampler-less Read Functions"';

/** The Khronos suite scrubs these from its images. The last three are subnormal in a float, a half and a half. */
const SPECIAL_VALUES = [
  Infinity,
  -Infinity,
  Number.NaN,
  0,
  -0,
  65504,
  2 ** -14,
  3.4028234663852886e38,
  2 ** -140,
  2 ** -24,
  -(2 ** -15),
];

function readable(t: CaseContext, descriptor: ImageDescriptor, placement: Placement = {}): TestImage {
  return testImage(t, descriptor, { ...placement, use: 'read_only' });
}

function checkSampled(
  t: CaseContext,
  subject: TestImage,
  how: SamplerParams,
  options?: ReadOptions & { kind?: 'h' },
): Promise<void> {
  const sampler = samplerOf(how);
  const integer = how.coords === 'int';
  const coordType = integer ? 'int' : 'float';
  const coord = (): number[] => sampledCoord(t, subject.host.descriptor, sampler, integer);
  return checkReads(t, subject, () => ({ coord: coord(), coordType, sampler, kind: options?.kind }), options);
}

function checkSamplerless(t: CaseContext, subject: TestImage): Promise<void> {
  return checkReads(t, subject, () => ({ coord: texelInside(t, subject.host.descriptor) }));
}

export const read: Suite = {
  name: 'read',
  tests: [
    defineTest({
      name: 'sampler',
      spec: ADDRESSING,
      cases: withSamplers(formatsAndTypes(FORMATS, SAMPLED_TYPES)).filter(spread(SAMPLED_TYPES)),
      run: (t, p) => checkSampled(t, readable(t, oddImage(t, p)), p),
    }),
    defineTest({
      name: 'literal_sampler',
      spec: 'OpenCL C, "Samplers"',
      cases: withSamplers(formatsAndTypes(['RGBA/UNORM_INT8', 'RGBA/FLOAT'], SAMPLED_TYPES)),
      run: (t, p) => checkSampled(t, readable(t, oddImage(t, p)), p, { literal: true }),
    }),
    defineTest({
      name: 'size',
      spec: ADDRESSING,
      cases: formatsAndTypes(['R/UNORM_INT8', 'RGBA/FLOAT'], SAMPLED_TYPES)
        .combine('size', extremeSizes)
        .combine('filter', ['nearest', 'linear']),
      async run(t, p) {
        const how =
          p.filter === 'nearest'
            ? ({ coords: 'unnormalized', addressing: 'clamp_to_edge' } as const)
            : ({ coords: 'normalized', addressing: 'repeat' } as const);
        for (const descriptor of imagesOfSize(t, p, p.size))
          await checkSampled(t, readable(t, descriptor), { ...how, filter: p.filter });
      },
    }),
    defineTest({
      name: 'pitch',
      spec: 'OpenCL API, "Image Descriptor"',
      cases: formatsAndTypes(SIZED_FORMATS, SAMPLED_TYPES).combine('storage', ({ type }) =>
        type === '2d' ? ['host', 'buffer'] : ['host'],
      ),
      run(t, p) {
        if (p.storage === 'buffer') t.requireExtension('cl_khr_image2d_from_buffer');
        const subject = readable(t, oddImage(t, p), { padded: true, overBuffer: p.storage === 'buffer' });
        return checkSampled(t, subject, { coords: 'unnormalized', addressing: 'clamp_to_edge', filter: 'nearest' });
      },
    }),
    defineTest({
      name: 'half',
      spec: 'OpenCL C, "Built-in Image Read Functions"',
      cases: formatsAndTypes(['RGBA/HALF_FLOAT', 'RGBA/UNORM_INT8', 'RG/SNORM_INT16'], SAMPLED_TYPES).combine(
        'filter',
        ['nearest', 'linear'],
      ),
      run(t, p) {
        t.requireExtension('cl_khr_fp16');
        return checkSampled(
          t,
          readable(t, oddImage(t, p)),
          { coords: 'unnormalized', addressing: 'clamp_to_edge', filter: p.filter },
          { kind: 'h' },
        );
      },
    }),
    defineTest({
      name: 'special_values',
      spec: 'OpenCL C, "Conversion Rules for Half Precision Floating-Point Channel Data Type"',
      cases: params().combine(
        'format',
        FORMATS.filter((format) => infoOf(format).encoding === 'float'),
      ),
      run(t, { format }) {
        const descriptor = oddImage(t, { format, type: '2d' });
        requireFormat(t, descriptor, 'read_only');
        const pixels = Array.from({ length: descriptor.width * descriptor.height }, () =>
          [0, 1, 2, 3].map(() => t.pick(SPECIAL_VALUES)),
        );
        const host = {
          descriptor,
          data: Uint8Array.from(pixels.flatMap((color) => [...packPixel(descriptor.format, color)])),
        };
        return checkSampled(
          t,
          { image: upload(t, host, { use: 'read_only' }), host },
          { coords: 'int', addressing: 'clamp_to_edge', filter: 'nearest' },
        );
      },
    }),
    defineTest({
      name: 'view',
      spec: 'OpenCL API, "Compatible Image Channel Orders"',
      cases: params().combine('format', ['sRGBA/UNORM_INT8', 'RGBA/UNORM_INT8', 'sBGRA/UNORM_INT8', 'DEPTH/FLOAT']),
      run(t, { format }) {
        if (t.context.device.version < '2') t.skip('an image over an image needs OpenCL 2.0');
        const under = format.startsWith('DEPTH') ? 'R/FLOAT' : format.startsWith('s') ? format.slice(1) : `s${format}`;
        const base = readable(t, oddImage(t, { format: under, type: '2d' }));
        const { order, type } = infoOf(format);
        const descriptor = { ...base.host.descriptor, format: { order, type } };
        requireFormat(t, descriptor, 'read_only');
        const { width, height } = descriptor;
        const image = t.own(t.context.createImage({ format: descriptor.format, width, height, image: base.image }));
        return checkSampled(
          t,
          { image, host: { descriptor, data: base.host.data } },
          { coords: 'unnormalized', addressing: 'clamp_to_edge', filter: 'linear' },
        );
      },
    }),
  ],
};

export const samplerless: Suite = {
  name: 'samplerless',
  tests: [
    defineTest({
      name: 'format',
      spec: SAMPLERLESS,
      cases: formatsAndTypes(FORMATS),
      run: (t, p) => checkSamplerless(t, readable(t, oddImage(t, p))),
    }),
    defineTest({
      name: 'size',
      spec: SAMPLERLESS,
      cases: formatsAndTypes(['R/UNORM_INT8', 'RGBA/UNSIGNED_INT16']).combine('size', extremeSizes),
      async run(t, p) {
        for (const descriptor of imagesOfSize(t, p, p.size)) await checkSamplerless(t, readable(t, descriptor));
      },
    }),
    defineTest({
      name: 'multisample',
      spec: 'OpenCL Extensions, "cl_khr_gl_msaa_sharing"',
      cases: formatsAndTypes(
        [...SIZED_FORMATS, 'DEPTH/FLOAT', 'DEPTH_STENCIL/UNORM_INT24'],
        ['2d', '2d_array'],
      ).combine('samples', [2, 4]),
      run(t, p) {
        t.requireExtension('cl_khr_gl_msaa_sharing');
        const subject = readable(t, { ...oddImage(t, p), numSamples: p.samples });
        return checkReads(t, subject, () => ({
          coord: texelInside(t, subject.host.descriptor),
          sample: t.int(0, p.samples - 1),
        }));
      },
    }),
  ],
};
