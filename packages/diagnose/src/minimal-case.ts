/** The smallest job that shows a device's fault: one work-item, one call, and only the texels that the call touches. */
import {
  formatInfo,
  formatName,
  type ImageDescriptor,
  type ImageFormat,
  imageDescriptor,
  isArrayType,
  packPixel,
  samplerName,
  samplerSource,
  samplerState,
  spatialAxes,
} from '@texelcl/formats';
import { buildJob, type Job, type JobBuildOptions, loadJob } from '@texelcl/jobs';
import { CallLog, checkedProgram, type Expectation, recordCalls } from '@texelcl/reproducer';
import { type Backend, type Context, createContext } from '@texelcl/runtime';
import {
  bytesText,
  explainRead,
  type HostImage,
  type ImageRead,
  isLegalRead,
  judgeWrite,
  legalInterval,
  PRECISION,
  readImage,
  readRegion,
  vectorText,
} from '@texelcl/sampler-reference';
import type { RecordedRead, RecordedWrite } from './actions';
import type { MathBound } from './math-bounds';

export interface MinimalCase {
  /** By name: `job.json`, `case.cl`, for a read `image.raw`, and `reproducer.c`, which needs only OpenCL. */
  readonly files: Readonly<Record<string, string | Uint8Array>>;
  /** Whether the device went wrong on this case too, when it was run alone. */
  readonly reproduces: boolean;
}

const LANES = { f: 'float', h: 'half', i: 'int', ui: 'uint' } as const;
const RESULTS = { f: Float32Array, h: Float32Array, i: Int32Array, ui: Uint32Array };

/** Tries the cropped image first, and then the whole one. A mip chain cannot be put in a raw file, so it has no case. */
export async function minimalRead(
  context: Context,
  whole: HostImage,
  { read }: RecordedRead,
  build: JobBuildOptions,
): Promise<MinimalCase | undefined> {
  if (whole.descriptor.numMipLevels > 1) return undefined;
  let last: MinimalCase | undefined;
  for (const [image, call] of [crop(whole, read), [whole, read] as const]) {
    const { kind = 'f' } = call;
    const components = formatInfo(image.descriptor.format).depth ? 1 : 4;
    const { min, max } = legalInterval(image, call, PRECISION.hardware);
    last = await tryCase(context, readFiles(image, call), build, ({ buffer, byteOffset }) => {
      const got = new RESULTS[kind](buffer as ArrayBuffer, byteOffset, components);
      const type = LANES[kind === 'h' ? 'f' : kind];
      return {
        legal: isLegalRead(image, call, got, PRECISION.hardware),
        expectations: Array.from(got, (_, at) => {
          return {
            kind: 'range',
            what: `result.${'xyzw'[at]}`,
            at: got.subarray(at),
            type,
            low: min[at],
            high: max[at],
          };
        }),
      };
    });
    if (last.reproduces) break;
  }
  return last;
}

export async function minimalWrite(
  context: Context,
  target: ImageDescriptor,
  write: RecordedWrite,
  build: JobBuildOptions,
): Promise<MinimalCase> {
  const image = imageDescriptor({
    type: target.type,
    format: target.format,
    width: 1,
    height: 1,
    depth: 1,
    arraySize: 1,
  });
  const lane = LANES[write.builtin.slice('write_image'.length) as keyof typeof LANES];
  const source = `${pragmas(image, lane)}// OpenCL requires the bytes ${bytesText(packPixel(image.format, write.value))}, within its rules for rounding.
kernel void minimal(write_only ${typeName(image)} result) {
  ${write.builtin}(result, ${literal(
    'int',
    write.coord.map(() => 0),
  )}, ${literal(lane, write.value)});
}
`;
  const files = jobFiles(source, { result: { ...imageSpec(image), output: 'result.raw' } });
  return tryCase(context, files, build, (got) => ({
    legal: judgeWrite(image.format, write.value, got).legal,
    expectations: storedCodes(image.format, write.value, got),
  }));
}

/** Each channel has the preferred code, or its neighbour if the value lies about half-way between the two. */
function storedCodes(format: ImageFormat, color: readonly number[], got: Uint8Array): Expectation[] {
  const { channels, pixelsPerGroup } = formatInfo(format);
  const preferred = packPixel(format, color);
  const bitsOf = (bytes: Uint8Array): bigint => bytes.reduceRight((all, byte) => (all << 8n) | BigInt(byte), 0n);
  return (pixelsPerGroup > 1 ? [] : channels).map(({ component, offsetBits, bits }): Expectation => {
    const code = Number(BigInt.asUintN(bits, bitsOf(preferred) >> BigInt(offsetBits)));
    const isLegal = (other: number): boolean => {
      const changed = bitsOf(preferred) ^ (BigInt((code ^ other) >>> 0) << BigInt(offsetBits));
      return judgeWrite(
        format,
        color,
        preferred.map((_, at) => Number((changed >> BigInt(8 * at)) & 255n)),
      ).legal;
    };
    const codes = [code - 1, code, code + 1].filter((each) => each >= 0 && each < 2 ** bits && isLegal(each));
    const runs = codes.map((each) => [each, each] as const);
    return { kind: 'bits', what: `the stored .${'xyzw'[component]}`, at: got, offsetBits, bits, runs };
  });
}

/** The arguments come from a buffer, so that no compiler works the call out by itself. */
export function minimalCall(context: Context, bound: MathBound, build: JobBuildOptions): Promise<MinimalCase> {
  const { builtin, args, exact, ulps, low, high } = bound;
  const what = `${builtin}(${args.map((arg) => vectorText([arg])).join(', ')})`;
  const source = `// OpenCL requires ${what} to be within ${ulps} ulp of ${exact}.
kernel void minimal(global const float *x, global float *result) {
  *result = ${builtin}(${args.map((_, index) => `x[${index}]`).join(', ')});
}
`;
  const files = jobFiles(source, { x: { values: args }, result: { size: 1, output: 'result.raw' } });
  return tryCase(context, files, build, ({ buffer, byteOffset }) => {
    const got = new Float32Array(buffer as ArrayBuffer, byteOffset, 1);
    const expectations: Expectation[] = [{ kind: 'range', what, at: got, type: 'float', low, high }];
    return { legal: got[0] >= low && got[0] <= high, expectations };
  });
}

/** An axis that repeats is kept whole, since its size is part of the addressing. */
function crop(image: HostImage, read: ImageRead): readonly [HostImage, ImageRead] {
  const { sampler, layer, levels } = explainRead(image, read);
  const windows = levels[0].axes.map(({ coordinate, size, position, indices }) => {
    if (sampler.addressing.endsWith('repeat')) return { start: 0, length: size, coordinate };
    const inside = indices.map((index) => Math.min(Math.max(index, 0), size - 1));
    const [start, length] = [inside[0], inside[inside.length - 1] - inside[0] + 1];
    return { start, length, coordinate: Math.fround((position - start) / (sampler.normalized ? length : 1)) };
  });
  if (layer !== undefined) windows.push({ start: layer, length: 1, coordinate: 0 });
  const [width, height, depth] = windows.map(({ length }) => length);
  const descriptor = imageDescriptor({ ...image.descriptor, width, height, depth, arraySize: 1 });
  const data = readRegion(
    image,
    { coord: windows.map(({ start }) => start) },
    windows.map(({ length }) => length),
  );
  return [
    { descriptor, data },
    { ...read, coord: windows.map(({ coordinate }) => coordinate) },
  ];
}

function readFiles(image: HostImage, read: ImageRead): MinimalCase['files'] {
  const { descriptor } = image;
  const { kind = 'f', sampler, lod, gradients } = read;
  const { depth } = formatInfo(descriptor.format);
  const args = [
    'image',
    ...(sampler ? ['sampler'] : []),
    literal(read.coordType === 'int' ? 'int' : 'float', read.coord),
    ...[...(lod === undefined ? [] : [[lod]]), ...(gradients ?? [])].map((values) => literal('float', values)),
  ];
  const call = `read_image${kind}(${args.join(', ')})`;
  const result = depth ? 'float' : `${LANES[kind === 'h' ? 'f' : kind]}4`;
  const state = samplerState(sampler);
  const declaration = sampler
    ? `// ${samplerName(state)}\nconstant sampler_t sampler = ${samplerSource(state)};\n\n`
    : '';
  const source = `${pragmas(descriptor, LANES[kind])}${declaration}// For this ${formatName(descriptor.format)} image, OpenCL requires ${vectorText(readImage(image, read).slice(0, depth ? 1 : 4))}.
kernel void minimal(read_only ${typeName(descriptor)} image, global ${result} *result) {
  *result = ${kind === 'h' ? `convert_float4(${call})` : call};
}
`;
  const objects = { image: { ...imageSpec(descriptor), file: 'image.raw' }, result: { size: 1, output: 'result.raw' } };
  return { ...jobFiles(source, objects), 'image.raw': image.data };
}

function jobFiles(source: string, args: Record<string, unknown>): MinimalCase['files'] {
  const job: Job = { version: 1, program: 'case.cl', steps: [{ args, global: 1 }] };
  return { 'job.json': `${JSON.stringify(job, undefined, 2)}\n`, 'case.cl': source };
}

/** Runs a case, judges its `result`, and adds the calls that it took as a C program. */
async function tryCase(
  { backend }: Context,
  files: MinimalCase['files'],
  build: JobBuildOptions,
  judge: (result: Uint8Array) => { legal: boolean; expectations: readonly Expectation[] },
): Promise<MinimalCase> {
  const read = async (name: string): Promise<Uint8Array> => {
    const file = files[name];
    return typeof file === 'string' ? new TextEncoder().encode(file) : file;
  };
  const log = new CallLog({ withData: true });
  // The back end stays the caller's.
  const borrowed: Backend = Object.create(
    recordCalls(backend, () => log),
    { dispose: { value: () => {} } },
  );
  const context = createContext(borrowed);
  try {
    const built = await buildJob(await loadJob(JSON.parse(String(files['job.json'])), { read }), context, build);
    const prepared = await built.prepare();
    prepared.run();
    const { legal, expectations } = judge(await prepared.read('result'));
    const comment = /^\/\/ (.*OpenCL requires.*)$/m.exec(String(files['case.cl']))?.[1] ?? '';
    const program = expectations.length > 0 ? checkedProgram(log, comment, expectations) : undefined;
    return { files: { ...files, ...(program && { 'reproducer.c': program }) }, reproduces: !legal };
  } finally {
    await context.dispose();
  }
}

function imageSpec({ type, format, width, height, depth, arraySize }: ImageDescriptor): {
  format: string;
  size: string;
} {
  const size = [...[width, height, depth].slice(0, spatialAxes(type)), ...(isArrayType(type) ? [arraySize] : [])];
  return { format: formatName(format), size: size.join('x') };
}

function typeName({ type, format }: ImageDescriptor): string {
  return `image${type}${formatInfo(format).depth ? '_depth' : ''}_t`;
}

function pragmas({ type }: ImageDescriptor, lane: string): string {
  const extensions = [...(lane === 'half' ? ['fp16'] : []), ...(type === '3d' ? ['3d_image_writes'] : [])];
  return extensions.map((name) => `#pragma OPENCL EXTENSION cl_khr_${name} : enable\n`).join('');
}

/** Three values are padded to a vector of four. */
function literal(lane: string, values: readonly number[]): string {
  const lanes = (values.length === 3 ? [...values, 0] : values).map((value) => {
    if (lane === 'int' || lane === 'uint') return `${value}${lane === 'uint' ? 'u' : ''}`;
    if (!Number.isFinite(value)) return String(value).toUpperCase();
    return `${vectorText([value]).replace(/^-?\d+$/, '$&.0')}f`;
  });
  return lanes.length === 1 ? lanes[0] : `(${lane}${lanes.length})(${lanes.join(', ')})`;
}
