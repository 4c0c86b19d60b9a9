/** Reads, writes and copies of a box of bytes in a buffer, by the rules of `clEnqueueCopyBufferRect` and its kin. */
import { type ByteBox, copyStrided, OpenClError, type Strides } from '@texelcl/formats';
import type { Command, Outcome, Resource } from './backend';
import { bytesOf, type HostData, knownOptions, wholeNumber } from './checks';
import { assertInside, type Buffer, MemoryObject } from './memory';
import { assertHolds, triple } from './regions';
import type { Session } from './session';
import type { Waits } from './ticket';
import { assertHostMay } from './transfers';
import type { Task, Work } from './work';

/** Where a box lies in a buffer or an array. All is in bytes, and a pitch of 0 means tightly packed. */
export interface RectPlace {
  /** The byte in the row, the row, and the slice. Entries that are left out are 0. */
  readonly origin?: readonly number[];
  readonly rowPitch?: number;
  readonly slicePitch?: number;
}

export interface RectOptions extends Waits {
  /** Bytes in a row, rows and slices. Entries that are left out are 1. */
  readonly region: readonly number[];
  readonly source?: RectPlace;
  readonly target?: RectPlace;
}

/** One side of a copy. */
export interface BufferRect {
  readonly buffer: Resource;
  readonly strides: Strides;
}

const RECT_OPTIONS = ['region', 'source', 'target', 'after'] as const;
const SCRATCH = { label: 'scratch for a rectangular copy', access: 'read_write', hostAccess: 'read_write' } as const;

export function copyBufferRect(session: Session, source: Buffer, target: Buffer, options: RectOptions): Work {
  knownOptions('copyBufferRect', options, RECT_OPTIONS);
  const box = rectBox(options.region);
  const from = bufferRect(session, 'the source', source, box, options.source);
  const to = bufferRect(session, 'the target', target, box, options.target);
  const { rowPitchBytes, slicePitchBytes } = from.strides;
  if (source === target && rowPitchBytes !== to.strides.rowPitchBytes && slicePitchBytes !== to.strides.slicePitchBytes)
    throw new OpenClError('CL_INVALID_VALUE', 'a copy within one buffer needs the same pitches on both sides');
  const inParent = ({ offset }: Buffer, { strides }: BufferRect): Strides => ({
    ...strides,
    offsetBytes: offset + strides.offsetBytes,
  });
  const isOneAllocation = (source.parent ?? source) === (target.parent ?? target);
  if (isOneAllocation && rectsOverlap(box, inParent(source, from), inParent(target, to)))
    throw new OpenClError('CL_MEM_COPY_OVERLAP', 'source and target share bytes of one buffer');
  return rectCopy(session, from, to, box);
}

export function readBufferRect(
  session: Session,
  buffer: Buffer,
  options: RectOptions & { readonly into?: HostData },
): Task & { readonly data: Uint8Array } {
  knownOptions('readBufferRect', options, [...RECT_OPTIONS, 'into']);
  const box = rectBox(options.region);
  const from = bufferRect(session, 'the buffer', buffer, box, options.source);
  const to = rectStrides(box, options.target);
  assertHostMay(buffer, 'read');
  const data = options.into === undefined ? new Uint8Array(rectEnd(box, to)) : bytesOf('into', options.into);
  assertHolds('into', data, rectEnd(box, to));
  const packed = new Uint8Array(rectEnd(box, tight(box)));
  const run = async (outcome: Outcome): Promise<void> => {
    await session.carryOut(rectTransfer(session, 'read', from, box, packed));
    copyStrided(packed, tight(box), data, to, box);
    outcome.complete();
  };
  return { kind: 'task', reads: [buffer.handle], writes: [], run, data };
}

export function writeBufferRect(session: Session, buffer: Buffer, data: HostData, options: RectOptions): Work {
  knownOptions('writeBufferRect', options, RECT_OPTIONS);
  const box = rectBox(options.region);
  const to = bufferRect(session, 'the buffer', buffer, box, options.target);
  const from = rectStrides(box, options.source);
  assertHostMay(buffer, 'write');
  const bytes = bytesOf('data', data);
  assertHolds('data', bytes, rectEnd(box, from));
  const packed = new Uint8Array(rectEnd(box, tight(box)));
  copyStrided(bytes, from, packed, tight(box), box);
  return rectTransfer(session, 'write', to, box, packed);
}

/** Moves a box between a buffer and tightly packed bytes. One with gaps goes through a scratch buffer, in one piece. */
export function rectTransfer(
  session: Session,
  direction: 'read' | 'write',
  rect: BufferRect,
  box: ByteBox,
  data: Uint8Array,
): Work {
  const kind = `${direction}Buffer` as const;
  const { buffer, strides } = rect;
  const hasGaps = rectEnd(box, strides) - strides.offsetBytes > data.length;
  if (!hasGaps) return { kind, buffer, offset: strides.offsetBytes, data };
  const run = async (outcome: Outcome): Promise<void> => {
    const scratch = { buffer: session.backend.createBuffer({ ...SCRATCH, size: data.length }), strides: tight(box) };
    const transfer: Command = { kind, buffer: scratch.buffer, offset: 0, data };
    try {
      if (direction === 'read') await session.carryOut(rectCopy(session, rect, scratch, box), transfer);
      else await session.carryOut(transfer, rectCopy(session, scratch, rect, box));
    } finally {
      scratch.buffer.dispose();
    }
    outcome.complete();
  };
  const [reads, writes] = direction === 'read' ? [[buffer], []] : [[], [buffer]];
  return { kind: 'task', reads, writes, run };
}

export function rectBox(region: readonly number[]): ByteBox {
  const [rowBytes, rows, slices] = triple('region', region, 1);
  if (rowBytes * rows * slices > 0) return { rowBytes, rows, slices };
  throw new OpenClError('CL_INVALID_VALUE', `region [${region.join(', ')}] has a side of 0`);
}

export function rectStrides({ rowBytes, rows }: ByteBox, place: RectPlace = {}): Strides {
  knownOptions('a side of a rectangular copy', place, ['origin', 'rowPitch', 'slicePitch']);
  const [x, y, z] = triple('origin', place.origin ?? [], 0);
  const rowPitchBytes = wholeNumber('rowPitch', place.rowPitch || rowBytes, 'CL_INVALID_VALUE', rowBytes);
  const sliceBytes = rowPitchBytes * rows;
  const slicePitchBytes = wholeNumber('slicePitch', place.slicePitch || sliceBytes, 'CL_INVALID_VALUE', sliceBytes);
  if (slicePitchBytes % rowPitchBytes !== 0)
    throw new OpenClError('CL_INVALID_VALUE', `slicePitch ${slicePitchBytes} is no multiple of ${rowPitchBytes}`);
  return { offsetBytes: x + y * rowPitchBytes + z * slicePitchBytes, rowPitchBytes, slicePitchBytes };
}

/** `role` names the buffer in errors. */
export function bufferRect(session: Session, role: string, buffer: Buffer, box: ByteBox, at?: RectPlace): BufferRect {
  MemoryObject.assertUsable(session, role, buffer, 'buffer');
  const strides = rectStrides(box, at);
  assertInside(buffer, strides.offsetBytes, rectEnd(box, strides) - strides.offsetBytes);
  return { buffer: buffer.handle, strides };
}

/** The strides of a box with no gaps, at offset 0. */
export function tight({ rowBytes, rows }: ByteBox): Strides {
  return { offsetBytes: 0, rowPitchBytes: rowBytes, slicePitchBytes: rowBytes * rows };
}

/** A back end with no copy of its own is given a plain one for each row. */
function rectCopy(session: Session, from: BufferRect, to: BufferRect, box: ByteBox): Task {
  const { backend } = session;
  const [source, target] = [from.buffer, to.buffer];
  const byRows = async (outcome: Outcome): Promise<void> => {
    const ends: Promise<void>[] = [];
    for (let row = 0; row < box.rows * box.slices; row++) {
      const offsets = { sourceOffset: rowStart(box, from.strides, row), targetOffset: rowStart(box, to.strides, row) };
      ends.push((await session.begin({ kind: 'copyBuffer', source, target, ...offsets, size: box.rowBytes })).ended);
    }
    await Promise.all(ends);
    outcome.complete();
  };
  const run: Task['run'] = (outcome) =>
    backend.copyBufferRect
      ? backend.copyBufferRect({ source, target, from: from.strides, to: to.strides, box }, outcome)
      : byRows(outcome);
  return { kind: 'task', reads: [source], writes: [target], run };
}

/** `row` counts on through the slices. */
function rowStart({ rows }: ByteBox, { offsetBytes, rowPitchBytes, slicePitchBytes }: Strides, row: number): number {
  return offsetBytes + Math.floor(row / rows) * slicePitchBytes + (row % rows) * rowPitchBytes;
}

/** The offset just past the last byte. */
function rectEnd(box: ByteBox, strides: Strides): number {
  return rowStart(box, strides, box.rows * box.slices - 1) + box.rowBytes;
}

/** The rows of each side are in rising order, so one pass over both finds any two that meet. */
function rectsOverlap(box: ByteBox, first: Strides, second: Strides): boolean {
  const count = box.rows * box.slices;
  for (let firstRow = 0, secondRow = 0; firstRow < count && secondRow < count; ) {
    const distance = rowStart(box, second, secondRow) - rowStart(box, first, firstRow);
    if (Math.abs(distance) < box.rowBytes) return true;
    if (distance > 0) firstRow++;
    else secondRow++;
  }
  return false;
}
