/** Every image read and write of one work-item, explained. */
import type { SourcePlace } from '@texelcl/compiler';
import { formatName, type ImageFormat, OpenClError, packPixel } from '@texelcl/formats';
import type { JobBuildOptions } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import {
  bytesText,
  type Diagnosis,
  diagnosisText,
  explainRead,
  explanationText,
  findCauses,
  type HostImage,
  pixelOffset,
  type ReadExplanation,
  vectorText,
  writeImage,
} from '@texelcl/sampler-reference';
import type { RecordedAccess, RecordedRead, RecordedWrite } from './accesses';
import type { Launch } from './launch';
import { Recorder } from './recorder';

export interface TracedRead extends RecordedRead {
  readonly sourceLine: string;
  /** Both are absent for an image that the host cannot read, such as a multisample one. */
  readonly explanation?: ReadExplanation;
  /** Of the value that the device read. */
  readonly diagnosis?: Diagnosis;
}

export interface TracedWrite extends RecordedWrite {
  readonly sourceLine: string;
  readonly format: ImageFormat;
  /** What the pixel should hold afterwards. Absent if it is outside the image. */
  readonly bytes?: readonly number[];
}

export type TracedAccess = TracedRead | TracedWrite;

export interface Trace {
  readonly kernel: string;
  readonly workItem: readonly number[];
  /** In the order that they happened. */
  readonly accesses: readonly TracedAccess[];
  /** Whether the work-item made more calls than a trace holds, which is about 4096. */
  readonly truncated: boolean;
}

/** Whether a launch has a work-item with this global id. Missing numbers are 0. */
export function hasWorkItem({ range: { global, offset = [] } }: Launch, workItem: readonly number[]): boolean {
  return [0, 1, 2].every((axis) => {
    const index = (workItem[axis] ?? 0) - (offset[axis] ?? 0);
    return Number.isInteger(index) && index >= 0 && index < (global[axis] ?? 1);
  });
}

/**
 * Reruns a launch with its image calls recorded, on any back end. Call it before the launch itself, since it starts from
 * what the arguments hold; it changes none of them. `build` should be what the kernel was built with.
 */
export async function traceWorkItem(
  context: Context,
  launch: Launch,
  workItem: readonly number[],
  build: JobBuildOptions = {},
): Promise<Trace> {
  const { kernel, range } = launch;
  if (workItem.length > 3 || !hasWorkItem(launch, workItem)) {
    const from = range.offset ? ` from ${vectorText(range.offset)}` : '';
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `'${kernel.name}' runs over ${range.global.join('x')}${from}, so it has no work-item (${workItem.join(', ')})`,
    );
  }
  const recorder = await Recorder.create(context, launch, build);
  try {
    const [{ accesses, truncated }] = await recorder.record([workItem]);
    const traced: TracedAccess[] = [];
    const lines = new SourceLines(launch);
    for (const access of accesses) {
      const readBack = accesses.some(({ kind, image }) => kind === 'read' && image === access.image);
      const contents = readBack ? await recorder.contents(access.image) : undefined;
      traced.push(explainAccess(access, recorder, contents, lines));
      // The work-item sees its own writes to a read_write image.
      if (contents && access.kind === 'write') writeImage(contents, access, access.value);
    }
    return { kernel: kernel.name, workItem, accesses: traced, truncated };
  } finally {
    recorder.dispose();
  }
}

export function explainAccess(
  access: RecordedAccess,
  recorder: Recorder,
  contents: HostImage | undefined,
  lines: SourceLines,
): TracedAccess {
  const sourceLine = lines.at(access.place);
  if (access.kind === 'write') {
    const { descriptor, format } = recorder.argument(access.image);
    const inside = pixelOffset(descriptor, access) !== undefined;
    return { ...access, sourceLine, format, ...(inside && { bytes: [...packPixel(format, access.value)] }) };
  }
  if (!contents) return { ...access, sourceLine };
  const { read, value: got } = access;
  return {
    ...access,
    sourceLine,
    explanation: explainRead(contents, read),
    diagnosis: findCauses(contents, [{ read, got }]),
  };
}

export class SourceLines {
  private readonly texts: ReadonlyMap<string, string>;
  private readonly lines = new Map<string, string[]>();

  constructor({ program: { sources, headers } }: Launch) {
    this.texts = new Map([...Object.entries(headers), ...sources.map(({ name, text }) => [name, text] as const)]);
  }

  at({ file, line }: SourcePlace): string {
    const lines = this.lines.get(file) ?? this.texts.get(file)?.split(/\r\n?|\n/) ?? [];
    this.lines.set(file, lines);
    return lines[line - 1]?.trim() ?? '';
  }
}

export function traceText({ kernel, workItem, accesses, truncated }: Trace): string {
  const count = (kind: string): string => counted(accesses.filter((access) => access.kind === kind).length, kind);
  return [
    `work-item (${workItem.join(', ')}) of '${kernel}': ${count('read')}, ${count('write')}${truncated ? ', and more that are not listed' : ''}`,
    ...accesses.map((access, index) => `${index + 1}. ${accessText(access)}`),
  ].join('\n\n');
}

export function accessText(access: TracedAccess): string {
  const heading = `${placeText(access.place)}: ${access.builtin} ${access.kind === 'read' ? 'from' : 'to'} '${access.image}'`;
  return `${heading}\n${indent([access.sourceLine, ...detailLines(access)].filter(Boolean).join('\n'))}`;
}

function detailLines(access: TracedAccess): string[] {
  const row = (label: string, text: string): string => label.padEnd(10) + text;
  if (access.kind === 'write') {
    const { coord, level, value, format, bytes } = access;
    return [
      row('write', `${vectorText(value)} at ${vectorText(coord)}${level ? ` of level ${level}` : ''}`),
      bytes
        ? row('stores', `${bytesText(bytes)} as ${formatName(format)}`)
        : row('undefined', 'that is outside the image'),
    ];
  }
  const { explanation, diagnosis, read, value } = access;
  if (!explanation || !diagnosis) return [row('read', `${vectorText(value)} at ${vectorText(read.coord)}`)];
  const judged = diagnosis.verdict === 'correct' ? [] : [row('got', vectorText(value)), diagnosisText(diagnosis)];
  return [explanationText(explanation), ...judged];
}

export function placeText({ file, line, column }: SourcePlace): string {
  return `${file}:${line}:${column}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '   ');
}
