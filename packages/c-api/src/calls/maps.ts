/** A map is a read into the host's copy of the object, and an unmap is a write from it. See `ClMemory`. */
import { elementSize, levelLayout, OpenClError } from '@texelcl/formats';
import { assertHostMay, bufferRange, hasSlices, imageBox, MARKER } from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { onHost, rangeOnDevice, regionOnDevice } from '../device-boxes';
import { assertPointer, hasOtherBits, hex, writeArray } from '../host-values';
import { readRegion } from '../image-regions';
import { bufferAt, type ClMemory, imageAt, memoryAt } from '../objects/memory';
import type { Platform } from '../platform';
import { Enqueue, type WaitArguments } from './enqueue';
import type { Calls } from './implementation';
import { submitTransfer, type Transfer } from './transfers';

export const MAP_CALLS = {
  clEnqueueMapBuffer(
    platform,
    queue: number,
    handle: number,
    blocking: number,
    flags: number,
    offset: number,
    size: number,
    ...waits: WaitArguments
  ) {
    const call = new Enqueue(platform, queue, waits);
    const memory = bufferAt(platform, handle, call.queue.context);
    bufferRange(platform.session, 'the buffer', memory.stored, { offset, size });
    assertMayMap(memory, flags);
    const onDevice = rangeOnDevice(memory.stored, offset, size);
    const area = { commandType: CL.COMMAND_MAP_BUFFER, onDevice, onHost: onHost(onDevice, memory.hostCopy() + offset) };
    return map(platform, call, memory, blocking, flags, area);
  },

  clEnqueueMapImage(
    platform,
    queue: number,
    handle: number,
    blocking: number,
    flags: number,
    origin: number,
    region: number,
    rowPitchReturned: number,
    slicePitchReturned: number,
    ...waits: WaitArguments
  ) {
    const { host, session } = platform;
    const call = new Enqueue(platform, queue, waits);
    const memory = imageAt(platform, handle, call.queue.context);
    const image = memory.stored;
    const box = imageBox(session, 'the image', image, readRegion(host, image, origin, region));
    assertPointer(rowPitchReturned, 'image_row_pitch');
    if (hasSlices(image.type)) assertPointer(slicePitchReturned, 'image_slice_pitch');
    assertMayMap(memory, flags);

    // Only level 0 can have pitches of the program's choosing.
    const level = levelLayout(image.descriptor, box.level);
    const { rowPitch, slicePitch } =
      box.level === 0
        ? image.info()
        : { rowPitch: level.rowPitchBytes, slicePitch: hasSlices(image.type) ? level.slicePitchBytes : 0 };
    const offset = level.offsetBytes + box.z * slicePitch + box.y * rowPitch + box.x * elementSize(image.format);
    const onDevice = regionOnDevice(image, box);
    const inHost = onHost(onDevice, memory.hostCopy() + offset, rowPitch, slicePitch);
    writeArray(host, rowPitchReturned, [rowPitch]);
    writeArray(host, slicePitchReturned, [slicePitch]);
    return map(platform, call, memory, blocking, flags, {
      commandType: CL.COMMAND_MAP_IMAGE,
      onDevice,
      onHost: inHost,
    });
  },

  clEnqueueUnmapMemObject(platform, queue: number, handle: number, pointer: number, ...waits: WaitArguments) {
    const call = new Enqueue(platform, queue, waits);
    const { mappings } = memoryAt(platform, handle, call.queue.context);
    const index = mappings.findLastIndex((mapping) => mapping.onHost.address === pointer);
    if (index < 0) throw new OpenClError('CL_INVALID_VALUE', `${hex(pointer)} is no mapping of this object`);
    const [mapping] = mappings.splice(index, 1);
    const commandType = CL.COMMAND_UNMAP_MEM_OBJECT;
    if (mapping.isForWriting) submitTransfer(platform, call, { ...mapping, direction: 'write', commandType });
    else call.submit(commandType, 'an unmap', MARKER);
  },
} satisfies Calls;

function assertMayMap({ stored }: ClMemory, flags: number): void {
  const isValid = flags === CL.MAP_WRITE_INVALIDATE_REGION || !hasOtherBits(flags, CL.MAP_READ | CL.MAP_WRITE);
  if (!isValid)
    throw new OpenClError('CL_INVALID_VALUE', `the map flags ${hex(flags)} are unknown, or exclude each other`);
  if (flags & CL.MAP_READ) assertHostMay(stored, 'read');
  if (flags & ~CL.MAP_READ) assertHostMay(stored, 'write');
}

function map(
  platform: Platform,
  call: Enqueue,
  memory: ClMemory,
  blocking: number,
  flags: number,
  area: Omit<Transfer, 'direction'>,
): number | Promise<number> {
  const ticket =
    flags === CL.MAP_WRITE_INVALIDATE_REGION
      ? call.submit(area.commandType, 'a map', MARKER)
      : submitTransfer(platform, call, { ...area, direction: 'read' }).ticket;
  // With no flags at all, other drivers let the program both read and write.
  memory.mappings.push({ onDevice: area.onDevice, onHost: area.onHost, isForWriting: flags !== CL.MAP_READ });
  const { address } = area.onHost;
  const waiting = blocking ? call.waitFor(ticket) : undefined;
  return waiting ? waiting.then(() => address) : address;
}
