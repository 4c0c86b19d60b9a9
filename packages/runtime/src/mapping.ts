/**
 * Maps memory into the host. No WebGPU or WebAssembly memory can be lent out while kernels run, so a mapping is a copy,
 * which OpenCL allows: it is read when made and written back when unmapped. A pass-through context uses the driver's.
 */
import { OpenClError } from '@texelcl/formats';
import type { Box, Command, Driver, DriverMapping, MapMode } from './backend';
import { knownOptions, oneOf } from './checks';
import { type Buffer, hasSlices, type Image, MemoryObject } from './memory';
import { boxesOverlap, hostLayout, REGION_OPTIONS, type Region } from './regions';
import type { Session } from './session';
import type { Event, QueueState, Waits } from './ticket';
import { assertHostMay, type ByteRange, bufferRange, imageBox } from './transfers';
import type { Placement } from './wait-lists';
import { MARKER } from './work';

export interface Mapping extends Disposable {
  /** Starts at the origin or offset that was mapped. It must not be used after `unmap`. */
  readonly data: Uint8Array;
  /** In bytes; 0 for a buffer. */
  readonly rowPitch: number;
  /** In bytes; 0 unless the image is 3D or an array. */
  readonly slicePitch: number;
  /** Ends the mapping, and gives the device what was written. */
  unmap(): Event;
}

/** The part of an object that is mapped, and how to move it either way. */
interface Area {
  readonly memory: Buffer | Image;
  /** In the object whose storage it is, for finding overlaps. */
  readonly box: Box;
  readonly size: number;
  readonly rowPitch: number;
  readonly slicePitch: number;
  transfer(direction: 'read' | 'write', data: Uint8Array): Command;
  mapByDriver(driver: Driver): Promise<DriverMapping>;
}

const MODES: readonly MapMode[] = ['read', 'write', 'read_write', 'write_invalidate'];

const mappedForWriting = new WeakMap<MemoryObject, Set<Box>>();

export function mapBuffer(
  session: Session,
  queue: QueueState,
  buffer: Buffer,
  mode: MapMode,
  range: ByteRange & Waits,
): Promise<Mapping> {
  knownOptions('mapBuffer', range, ['offset', 'size', 'after']);
  const { offset, size } = bufferRange(session, 'the buffer', buffer, range);
  return map(session, { queue, after: range.after }, mode, {
    memory: buffer,
    box: { x: buffer.offset + offset, y: 0, z: 0, level: 0, width: size, height: 1, depth: 1 },
    size,
    rowPitch: 0,
    slicePitch: 0,
    transfer: (direction, data) => ({ kind: `${direction}Buffer`, buffer: buffer.handle, offset, data }),
    mapByDriver: (driver) => driver.mapBuffer(buffer.handle, offset, size, mode),
  });
}

export function mapImage(
  session: Session,
  queue: QueueState,
  image: Image,
  mode: MapMode,
  region: Region & Waits,
): Promise<Mapping> {
  knownOptions('mapImage', region, [...REGION_OPTIONS, 'after']);
  const box = imageBox(session, 'the image', image, region);
  const { pitches, spanBytes } = hostLayout(image, box, {});
  return map(session, { queue, after: region.after }, mode, {
    memory: image,
    box,
    size: spanBytes,
    rowPitch: pitches.rowPitch,
    slicePitch: hasSlices(image.type) ? pitches.slicePitch : 0,
    transfer: (direction, data) => ({ kind: `${direction}Image`, image: image.handle, box, data, ...pitches }),
    mapByDriver: (driver) => driver.mapImage(image.handle, box, mode),
  });
}

function map(session: Session, placement: Placement, mode: MapMode, area: Area): Promise<Mapping> {
  oneOf('mode', mode, MODES);
  if (session.driver) return mapByDriver(session, placement, session.driver, area);
  const { memory, box } = area;
  const writes = mode !== 'read';
  if (mode.startsWith('read')) assertHostMay(memory, 'read');
  if (writes) assertHostMay(memory, 'write');

  const owner = (memory.kind === 'buffer' && memory.parent) || memory;
  const claimed = mappedForWriting.get(owner) ?? new Set();
  if (writes && [...claimed].some((other) => boxesOverlap(box, other))) {
    throw new OpenClError(
      'CL_INVALID_OPERATION',
      `an overlapping part of ${memory.label} is already mapped for writing`,
    );
  }
  const data = new Uint8Array(area.size);
  const mapped = session.submit('map', mode === 'write_invalidate' ? MARKER : area.transfer('read', data), placement);
  if (writes) mappedForWriting.set(owner, claimed.add(box));
  const unmap = (): Event => {
    claimed.delete(box);
    return session.submit('unmap', writes ? area.transfer('write', data) : MARKER, { queue: placement.queue });
  };
  return session.waitFor(mapped).then(
    () => mapping(memory, { ...area, data }, unmap),
    (error) => {
      claimed.delete(box);
      throw error;
    },
  );
}

async function mapByDriver(session: Session, placement: Placement, driver: Driver, area: Area): Promise<Mapping> {
  let mapped!: DriverMapping;
  const uses = [area.memory.handle];
  const mapNow = async (): Promise<void> => {
    mapped = await area.mapByDriver(driver);
  };
  await session.waitFor(session.perform('map', mapNow, uses, placement));
  const unmap = (): Event => session.perform('unmap', () => mapped.unmap(), uses, { queue: placement.queue });
  return mapping(area.memory, mapped, unmap);
}

function mapping(
  memory: MemoryObject,
  { data, rowPitch, slicePitch }: Omit<DriverMapping, 'unmap'>,
  end: () => Event,
): Mapping {
  let mapped = true;
  const unmap = (): Event => {
    if (!mapped) throw new OpenClError('CL_INVALID_VALUE', 'the mapping has already been unmapped');
    MemoryObject.assertUsable(memory.session, `the mapped ${memory.kind}`, memory);
    mapped = false;
    return end();
  };
  return { data, rowPitch, slicePitch, unmap, [Symbol.dispose]: () => void (mapped && unmap()) };
}
