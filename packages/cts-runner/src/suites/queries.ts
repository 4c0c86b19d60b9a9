/** What the host and kernels are told of an image, and which formats a device must offer. */
import {
  ADDRESSING_MODES,
  type AddressingMode,
  CL_ENUMS,
  FILTER_MODES,
  type FilterMode,
  formatName,
  IMAGE_TYPES,
  type ImageDescriptor,
  isArrayType,
  levelLayout,
  spatialAxes,
} from '@texelcl/formats';
import type { Expectation } from '@texelcl/reproducer';
import type { CaseContext } from '../case-context';
import { params } from '../params';
import { defineTest, type Suite } from '../suite';
import { FORMATS, formatsAndTypes, infoOf, REQUIRED_FORMATS, SAMPLED_TYPES, SIZED_FORMATS, spread } from './axes';
import { creationOptions, oddImage, requireFormat, testImage, withMipmaps } from './images';
import { imageTypeName, pragmas } from './kernel-text';
import { requireWrites } from './writing';

const HOST_QUERIES = 'OpenCL API, "Image Object Queries"';
const KERNEL_QUERIES = 'OpenCL C, "Built-in Image Query Functions"';

type Answers = Readonly<Record<string, unknown>>;

/** `expect` says the same of one answer to a C program. By default it is an answer of the last query. */
function expectAnswers(
  t: CaseContext,
  got: Answers,
  expected: Answers,
  detail?: string,
  expect = (name: string, value: number): Expectation => ({ kind: 'answer', name, low: value, high: value }),
): void {
  const wrong = Object.keys(expected).filter((name) => got[name] !== expected[name]);
  if (wrong.length === 0) return;
  t.failWith({
    message: wrong.map((name) => `${name} is ${got[name]} and should be ${expected[name]}`).join('; '),
    detail,
    causes: [wrong.join('+')],
    expected: wrong.map((name) => expect(name, inC(name, expected[name]))),
  });
}

/** An answer as the number that the C API gives. A `cl_image_format` is read as one 64-bit word. */
function inC(name: string, answer: unknown): number {
  if (name === 'addressing') return CL_ENUMS.addressing.value(answer as AddressingMode);
  if (name === 'filter') return CL_ENUMS.filter.value(answer as FilterMode);
  if (name !== 'format') return Number(answer);
  const { order, type } = infoOf(String(answer));
  return CL_ENUMS.channelOrder.value(order) + CL_ENUMS.channelType.value(type) * 2 ** 32;
}

function checkInfo(t: CaseContext, descriptor: ImageDescriptor, padded: boolean): void {
  const { type, width, height, depth, arraySize } = descriptor;
  requireFormat(t, descriptor, 'read_only');
  const { pixelBytes, rowPitchBytes } = levelLayout(descriptor);
  const sliced = type === '3d' || isArrayType(type);
  const rowPitch = rowPitchBytes + (padded ? 3 * pixelBytes : 0);
  const slicePitch = sliced ? rowPitch * (height + Number(padded)) : 0;
  const options = { ...creationOptions(descriptor), access: 'read_only' } as const;
  const data = new Uint8Array((slicePitch || rowPitch * height) * depth * arraySize);
  const storage =
    type === '1d_buffer'
      ? { buffer: t.own(t.context.createBuffer({ data })) }
      : padded
        ? { data, rowPitch, slicePitch }
        : {};
  const info = t.own(t.context.createImage({ ...options, ...storage })).info();
  expectAnswers(
    t,
    { ...info, format: formatName(info.format) },
    {
      format: formatName(descriptor.format),
      elementSize: Math.ceil(pixelBytes),
      rowPitch,
      slicePitch,
      width,
      height: spatialAxes(type) > 1 ? height : 0,
      depth: type === '3d' ? depth : 0,
      arraySize: isArrayType(type) ? arraySize : 0,
      numMipLevels: options.numMipLevels,
      numSamples: 0,
    },
  );
}

async function checkKernelQueries(
  t: CaseContext,
  descriptor: ImageDescriptor,
  access: 'read_only' | 'write_only',
): Promise<void> {
  const { image } = testImage(t, descriptor, { use: access });
  const { type, format, width, height, depth, arraySize, numMipLevels, numSamples } = descriptor;
  const axes = spatialAxes(type);
  const expected: Record<string, number> = {
    'get_image_width(image)': width,
    'get_image_channel_order(image)': CL_ENUMS.channelOrder.value(format.order),
    'get_image_channel_data_type(image)': CL_ENUMS.channelType.value(format.type),
    ...(axes > 1 && {
      'get_image_height(image)': height,
      'get_image_dim(image).x': width,
      'get_image_dim(image).y': height,
    }),
    ...(axes > 2 && { 'get_image_depth(image)': depth, 'get_image_dim(image).z': depth, 'get_image_dim(image).w': 0 }),
    ...(isArrayType(type) && { 'get_image_array_size(image)': arraySize }),
    ...(numMipLevels > 1 && { 'get_image_num_mip_levels(image)': numMipLevels }),
    ...(numSamples > 1 && { 'get_image_num_samples(image)': numSamples }),
  };
  const calls = Object.keys(expected);
  const source = `${access === 'write_only' ? requireWrites(t, descriptor) : pragmas(descriptor)}kernel void query(${access} ${imageTypeName(descriptor)} image, global int *out) {
${calls.map((call, i) => `  out[${i}] = ${call};`).join('\n')}
}`;
  const answers = new Int32Array(calls.length).fill(-1);
  const out = t.own(t.context.createBuffer({ data: answers }));
  await t.launch(source, { image, out }, 1);
  await t.context.queue.readBuffer(out, { into: answers });
  expectAnswers(t, Object.fromEntries(calls.map((call, i) => [call, answers[i]])), expected, source, (what, value) => ({
    kind: 'range',
    what,
    at: answers.subarray(calls.indexOf(what)),
    type: 'int',
    low: value,
    high: value,
  }));
}

export const info: Suite = {
  name: 'info',
  tests: [
    defineTest({
      name: 'format',
      spec: HOST_QUERIES,
      cases: formatsAndTypes(FORMATS).filter(spread()),
      run: (t, p) => checkInfo(t, oddImage(t, p), false),
    }),
    defineTest({
      name: 'pitch',
      spec: HOST_QUERIES,
      cases: formatsAndTypes(SIZED_FORMATS, SAMPLED_TYPES),
      run: (t, p) => checkInfo(t, oddImage(t, p), true),
    }),
    defineTest({
      name: 'level',
      spec: HOST_QUERIES,
      cases: formatsAndTypes(['RGBA/FLOAT'], SAMPLED_TYPES),
      run: (t, p) => checkInfo(t, withMipmaps(t, oddImage(t, p)), false),
    }),
    defineTest({
      name: 'sampler',
      spec: 'OpenCL API, "Sampler Object Queries"',
      cases: params()
        .combine('normalized', [false, true])
        .combine('addressing', ({ normalized }) =>
          ADDRESSING_MODES.filter((mode) => normalized || !mode.endsWith('repeat')),
        )
        .combine('filter', FILTER_MODES),
      run: (t, p) => expectAnswers(t, { ...t.own(t.context.createSampler(p)).state }, p),
    }),
    defineTest({
      name: 'minimum_formats',
      spec: 'OpenCL API, "Minimum List of Supported Image Formats"',
      cases: params()
        .combine('type', IMAGE_TYPES)
        .combine('use', ['read_only', 'write_only', 'read_write', 'kernel_read_write']),
      run(t, { type, use }) {
        const { context } = t;
        const version2 = context.device.version.startsWith('2');
        if (type === '3d' && use !== 'read_only') t.requireExtension('cl_khr_3d_image_writes');
        if (use === 'kernel_read_write' && !version2 && context.supportedFormats('2d', use).length === 0)
          t.skip('the device has no read_write images');
        const required =
          use === 'kernel_read_write'
            ? REQUIRED_FORMATS.readAndWrite
            : [
                ...REQUIRED_FORMATS.always,
                ...(version2 ? REQUIRED_FORMATS.version2 : []),
                ...(version2 && use === 'read_only' && type !== '1d_buffer' ? REQUIRED_FORMATS.version2Reads : []),
                ...(spatialAxes(type) === 2 && (version2 || t.hasExtension('cl_khr_depth_images'))
                  ? REQUIRED_FORMATS.depth
                  : []),
              ];
        const missing = [...new Set(required)].filter((format) => !context.supportsFormat(infoOf(format), type, use));
        if (missing.length === 0) return;
        t.failWith({
          message: `required formats are not offered: ${missing.join(', ')}`,
          expected: missing.map((format) => ({ kind: 'format', format: infoOf(format), imageType: type, use })),
        });
      },
    }),
  ],
};

export const kernelQuery: Suite = {
  name: 'kernel_query',
  tests: [
    defineTest({
      name: 'format',
      spec: KERNEL_QUERIES,
      cases: formatsAndTypes(FORMATS).filter(spread()),
      run: (t, p) => checkKernelQueries(t, oddImage(t, p), 'read_only'),
    }),
    defineTest({
      name: 'write_only',
      spec: KERNEL_QUERIES,
      cases: formatsAndTypes(['RGBA/UNORM_INT8', 'DEPTH/FLOAT']),
      run: (t, p) => checkKernelQueries(t, oddImage(t, p), 'write_only'),
    }),
    defineTest({
      name: 'level',
      spec: KERNEL_QUERIES,
      cases: formatsAndTypes(['RGBA/UNORM_INT8'], SAMPLED_TYPES),
      run: (t, p) => checkKernelQueries(t, withMipmaps(t, oddImage(t, p)), 'read_only'),
    }),
    defineTest({
      name: 'multisample',
      spec: 'OpenCL Extensions, "cl_khr_gl_msaa_sharing"',
      cases: formatsAndTypes(['RGBA/UNORM_INT8', 'DEPTH/FLOAT'], ['2d', '2d_array']),
      run(t, p) {
        t.requireExtension('cl_khr_gl_msaa_sharing');
        return checkKernelQueries(t, { ...oddImage(t, p), numSamples: 4 }, 'read_only');
      },
    }),
  ],
};
