/** Every image call and buffer access of one work-item, explained. */
import { type ImageFormat, OpenClError, packPixel } from '@texelcl/formats';
import type { Buffer, Context, Image } from '@texelcl/runtime';
import {
  type Diagnosis,
  explainRead,
  findCauses,
  type HostImage,
  pixelOffset,
  type ReadExplanation,
  vectorText,
  writeImage,
} from '@texelcl/sampler-reference';
import {
  type BufferAccess,
  isBufferAccess,
  isImageCall,
  type RecordedAccess,
  type RecordedRead,
  type RecordedWrite,
} from './actions';
import type { Launch } from './launch';
import { Recorder, type TraceOptions, type WrittenPlace } from './recorder';
import { SourceLines } from './source-lines';

const MOST_LISTED = 4096;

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

export interface TracedBufferAccess extends BufferAccess {
  readonly sourceLine: string;
  /** Its index, if it starts at an element of the type that the kernel's parameter points to. */
  readonly element?: number;
  /** Where it falls among a trace's `accesses`. */
  readonly imageCallsBefore: number;
}

export interface Trace {
  readonly kernel: string;
  readonly workItem: readonly number[];
  /** The image calls, in the order that they happened. */
  readonly accesses: readonly TracedAccess[];
  readonly bufferAccesses?: readonly TracedBufferAccess[];
  /** Whether the work-item made more than a trace holds, which is 4096 of both together. */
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
 * Reruns a launch with its accesses recorded, on any back end. Call it before the launch itself, since it starts from
 * what the arguments hold; it changes none of them. `options` should have what the kernel was built with.
 */
export async function traceWorkItem(
  context: Context,
  launch: Launch,
  workItem: readonly number[],
  options: TraceOptions = {},
): Promise<Trace> {
  const { kernel, range } = launch;
  if (workItem.length > 3 || !hasWorkItem(launch, workItem)) {
    const from = range.offset ? ` from ${vectorText(range.offset)}` : '';
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `'${kernel.name}' runs over ${range.global.join('x')}${from}, so it has no work-item (${workItem.join(', ')})`,
    );
  }
  const recorder = await Recorder.create(context, launch, options);
  try {
    const [{ steps, truncated }] = await recorder.record([workItem]);
    const actions = steps.slice(0, MOST_LISTED).map(({ action }) => action);
    const imagesRead = new Set(actions.flatMap((action) => (action.kind === 'read' ? action.image : [])));
    const accesses: TracedAccess[] = [];
    const bufferAccesses: TracedBufferAccess[] = [];
    const lines = new SourceLines(launch);
    for (const action of actions) {
      if (isBufferAccess(action)) bufferAccesses.push(explainBufferAccess(action, launch, lines, accesses.length));
      if (!isImageCall(action)) continue;
      const contents = imagesRead.has(action.image) ? await recorder.contents(action.image) : undefined;
      accesses.push(explainAccess(action, recorder, contents, lines));
      // The work-item sees its own writes to a read_write image.
      if (contents && action.kind === 'write') writeImage(contents, action, action.value);
    }
    const isCutShort = truncated || steps.length > MOST_LISTED;
    return { kernel: kernel.name, workItem, accesses, bufferAccesses, truncated: isCutShort };
  } finally {
    recorder.dispose();
  }
}

/**
 * The global id of a work-item that writes a place in one of a launch's arguments, if one does. As `traceWorkItem`, it
 * reruns the launch on copies.
 */
export async function findWriter(
  context: Context,
  launch: Launch,
  object: Image | Buffer,
  place: WrittenPlace,
  options: TraceOptions = {},
): Promise<number[] | undefined> {
  const recorder = await Recorder.create(context, launch, options);
  try {
    const [writer] = await recorder.findWriters(object, [place]);
    return writer?.slice(0, launch.range.global.length);
  } finally {
    recorder.dispose();
  }
}

export function explainBufferAccess(
  access: BufferAccess,
  { kernel }: Launch,
  lines: SourceLines,
  imageCallsBefore = 0,
): TracedBufferAccess {
  const parameter = kernel.reflection.parameters.find(({ name }) => name === access.buffer);
  const element = parameter?.kind === 'buffer' ? access.byteOffset / parameter.element.size : Number.NaN;
  return {
    ...access,
    sourceLine: lines.at(access.place),
    ...(Number.isInteger(element) && { element }),
    imageCallsBefore,
  };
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
