/** Runs a batch of reads in a kernel, and judges each by the reference. */
import { formatInfo, type ImageDescriptor, samplerSource, samplerState } from '@texelcl/formats';
import type { Expectation } from '@texelcl/reproducer';
import type { KernelArgument } from '@texelcl/runtime';
import {
  type Diagnosis,
  diagnosisText,
  explainRead,
  explanationText,
  findCauses,
  type HostImage,
  type ImageRead,
  isLegalRead,
  legalInterval,
  type Observation,
  PRECISION,
  vectorText,
} from '@texelcl/sampler-reference';
import type { CaseContext } from '../case-context';
import { type Fault, nonEmpty } from '../fault';
import type { TestImage } from './images';
import { imageTypeName, type Kind, lanes, PROBES, pragmas, vectorArray, vectorName, widened } from './kernel-text';

export interface ReadOptions {
  /** The sampler is written in the source, and not passed as an argument. */
  readonly literal?: boolean;
  /** Why a wrong value is only a warning. */
  readonly unclear?: string;
}

interface DeviceRead extends Observation {
  /** In the array that the results were read into. */
  readonly got: Float32Array | Int32Array | Uint32Array;
}

/** What lanes that must be ignored hold. */
const JUNK = 1000;
/** How many wrong reads are searched for their cause. */
const DIAGNOSED = 12;
/** How many wrong lanes a reproducer checks. */
const CHECKED_LANES = 8;

/** All the reads are of one form, and have one sampler. */
export async function checkReads(
  t: CaseContext,
  { image, host }: TestImage,
  makeRead: () => ImageRead,
  options: ReadOptions = {},
): Promise<void> {
  const { context } = t;
  const reads = Array.from({ length: PROBES }, makeRead);
  const [form] = reads;
  const kind = form.kind ?? formatInfo(host.descriptor.format).kind;
  const source = readKernel(host.descriptor, form, kind, options.literal ?? false);

  const buffer = (data: ArrayBufferView) => t.own(context.createBuffer({ data }));
  const column = (as: Kind, row: (read: ImageRead) => readonly number[], rest = JUNK) =>
    buffer(vectorArray(as, reads.map(row), rest));
  const results = vectorArray(
    kind,
    reads.map(() => []),
    -JUNK,
  );
  const out = buffer(results);
  const args: Record<string, KernelArgument> = {
    image,
    coords: column(isInteger(form) ? 'i' : 'f', (read) => read.coord),
    out,
  };
  if (form.sampler && !options.literal) args.sampler = t.own(context.createSampler(samplerState(form.sampler)));
  if (form.lod !== undefined) args.lods = column('f', (read) => [read.lod ?? 0]);
  if (form.sample !== undefined) args.samples = column('i', (read) => [read.sample ?? 0]);
  if (form.gradients) {
    args.dx = column('f', (read) => read.gradients?.[0] ?? []);
    args.dy = column('f', (read) => read.gradients?.[1] ?? [], Number.NaN);
  }
  await t.launch(source, args, PROBES);
  await context.queue.readBuffer(out, { into: results });
  judgeReads(t, host, source, reads, results, options.unclear);
}

function isInteger(read: ImageRead): boolean {
  return !read.sampler || read.coordType === 'int';
}

function readKernel(descriptor: ImageDescriptor, form: ImageRead, kind: Kind, literal: boolean): string {
  const parameters = [`read_only ${imageTypeName(descriptor)} image`];
  const operands = ['image'];
  const add = (type: string, name: string, selector: string): void => {
    parameters.push(`global const ${type} *${name}`);
    operands.push(`${name}[i]${selector}`);
  };
  if (form.sampler) operands.push('sampler');
  if (form.sampler && !literal) parameters.push('sampler_t sampler');
  add(isInteger(form) ? 'int4' : 'float4', 'coords', lanes(descriptor));
  if (form.lod !== undefined) add('float4', 'lods', '.x');
  if (form.sample !== undefined) add('int4', 'samples', '.x');
  if (form.gradients) for (const name of ['dx', 'dy']) add('float4', name, lanes(descriptor, false));
  const constant = literal ? `constant sampler_t sampler = ${samplerSource(samplerState(form.sampler))};\n` : '';
  return `${pragmas(descriptor, kind === 'h' && 'cl_khr_fp16')}${constant}kernel void read_texels(${parameters.join(', ')}, global ${vectorName(kind)} *out) {
  size_t i = get_global_id(0);
  out[i] = ${widened(descriptor, kind, `read_image${kind}(${operands.join(', ')})`)};
}`;
}

/**
 * A value outside the Khronos suite's tolerance is a failure, unless a GPU's precision explains it: the specification
 * bounds no filter weight, and the suite asks linear filtering of CPUs alone.
 */
export function judgeReads(
  t: CaseContext,
  host: HostImage,
  source: string,
  reads: readonly ImageRead[],
  results: Float32Array | Int32Array | Uint32Array,
  unclear?: string,
): void {
  const { depth, order } = formatInfo(host.descriptor.format);
  const observations = reads.map(
    (read, i): DeviceRead => ({
      read,
      got: results.subarray(4 * i, 4 * i + (depth ? 1 : 4)),
    }),
  );
  const outside = observations.filter(({ read, got }) => !isLegalRead(host, read, got, PRECISION.khronos));
  if (outside.length === 0) return;
  const wrong = outside.filter(({ read, got }) => !isLegalRead(host, read, got, PRECISION.hardware));
  // The specification and the Khronos suite give the orders with an x different alphas.
  const alphaOnly =
    order.endsWith('x') &&
    wrong.every(({ read, got }) => isLegalRead(host, read, Array.from(got).slice(0, 3), PRECISION.hardware));
  const excuse =
    wrong.length === 0
      ? "a GPU's precision explains them"
      : (unclear ??
        (alphaOnly
          ? `only in alpha, on which the specification and the Khronos suite differ for ${order}`
          : undefined));
  const finding = describe(host, source, wrong.length > 0 ? wrong : outside, observations);
  if (excuse) t.warn({ ...finding, message: `${finding.message}; ${excuse}` });
  else t.failWith(finding);
}

function describe(host: HostImage, source: string, wrong: readonly DeviceRead[], all: readonly DeviceRead[]): Fault {
  const examined = wrong.slice(0, DIAGNOSED);
  const { example, diagnosis, scope } = diagnose(
    host,
    examined,
    all.filter((each) => !wrong.includes(each)).slice(0, DIAGNOSED),
  );
  const explanation = explanationText(explainRead(host, example.read, PRECISION.khronos));
  return {
    message: `${wrong.length} of ${all.length} reads are outside the legal interval`,
    detail: `${source}\n\n${explanation}\ngot       ${vectorText(Array.from(example.got))}\n${diagnosisText(diagnosis)}${scope}`,
    causes: diagnosis.causes.map(({ mistake }) => mistake),
    expected: nonEmpty(
      [...new Set([example, ...examined])].flatMap((each) => brokenLanes(host, each)).slice(0, CHECKED_LANES),
    ),
  };
}

/**
 * The mistakes that give every wrong value, and if possible leave the right ones right: "the layer was 1" may fit the
 * wrong reads alone. A driver may have two faults at once, so failing that, it is the mistake that most of the wrong
 * values have when each is taken alone.
 */
function diagnose(
  host: HostImage,
  wrong: readonly DeviceRead[],
  right: readonly DeviceRead[],
): { example: DeviceRead; diagnosis: Diagnosis; scope: string } {
  const withRight = findCauses(host, [...wrong, ...right]);
  if (withRight.causes.length > 0) return { example: wrong[0], diagnosis: withRight, scope: '' };
  const together = { example: wrong[0], diagnosis: findCauses(host, wrong), scope: '' };
  if (together.diagnosis.causes.length > 0) return together;
  const alone = wrong.map((each) => findCauses(host, [each]).causes.map(({ message }) => message));
  const [most = []] = [...new Set(alone.flat())]
    .map((message) => wrong.filter((_, index) => alone[index].includes(message)))
    .sort((a, b) => b.length - a.length);
  if (2 * most.length < wrong.length) return together;
  const scope = `\nThat gives ${most.length} of the ${wrong.length} wrong values that were examined.`;
  return { example: most[0], diagnosis: findCauses(host, most), scope };
}

/** The legal interval of each lane that lies outside it. */
function brokenLanes(host: HostImage, { read, got }: DeviceRead): Expectation[] {
  const { min, max } = legalInterval(host, read, PRECISION.hardware);
  const type = got instanceof Float32Array ? 'float' : got instanceof Int32Array ? 'int' : 'uint';
  return Array.from(got).flatMap((value, lane): Expectation[] => {
    const [low, high] = [min[lane], max[lane]];
    if (Number.isNaN(low) ? Number.isNaN(value) : value >= low && value <= high) return [];
    return [
      {
        kind: 'range',
        what: `.${'xyzw'[lane]} of the read at ${vectorText(read.coord)}`,
        at: got.subarray(lane),
        type,
        low,
        high,
      },
    ];
  });
}
