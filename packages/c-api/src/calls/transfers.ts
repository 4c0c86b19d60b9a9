/** Reads and writes, between an object and the program's memory. */
import {
  assertHostMay,
  bufferRange,
  bufferRect,
  hostLayout,
  imageBox,
  rectBox,
  rectStrides,
  type Ticket,
} from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { onHost, rangeOnDevice, rectOnDevice, regionOnDevice } from '../device-boxes';
import type { HostBox } from '../host';
import type { DeviceBox, Direction } from '../host-transfers';
import { assertPointer } from '../host-values';
import { readRegion, readTriple } from '../image-regions';
import { bufferAt, imageAt } from '../objects/memory';
import type { Platform } from '../platform';
import { Enqueue, type WaitArguments } from './enqueue';
import type { Calls, Implementation } from './implementation';

export const TRANSFER_CALLS = {
  clEnqueueReadBuffer: rangeCall('read', CL.COMMAND_READ_BUFFER),
  clEnqueueWriteBuffer: rangeCall('write', CL.COMMAND_WRITE_BUFFER),
  clEnqueueReadBufferRect: rectCall('read', CL.COMMAND_READ_BUFFER_RECT),
  clEnqueueWriteBufferRect: rectCall('write', CL.COMMAND_WRITE_BUFFER_RECT),
  clEnqueueReadImage: imageCall('read', CL.COMMAND_READ_IMAGE),
  clEnqueueWriteImage: imageCall('write', CL.COMMAND_WRITE_IMAGE),
} satisfies Calls;

export interface Transfer {
  readonly direction: Direction;
  readonly commandType: number;
  readonly onDevice: DeviceBox;
  readonly onHost: HostBox;
}

function rangeCall(direction: Direction, commandType: number): Implementation {
  return (
    platform: Platform,
    queue: number,
    memory: number,
    blocking: number,
    offset: number,
    size: number,
    pointer: number,
    ...waits: WaitArguments
  ) => {
    const call = new Enqueue(platform, queue, waits);
    const { stored } = bufferAt(platform, memory, call.queue.context);
    bufferRange(platform.session, 'the buffer', stored, { offset, size });
    assertPointer(pointer, 'ptr');
    assertHostMay(stored, direction);
    const onDevice = rangeOnDevice(stored, offset, size);
    return transfer(platform, call, blocking, { direction, commandType, onDevice, onHost: onHost(onDevice, pointer) });
  };
}

function rectCall(direction: Direction, commandType: number): Implementation {
  return (
    platform: Platform,
    queue: number,
    memory: number,
    blocking: number,
    bufferOrigin: number,
    hostOrigin: number,
    region: number,
    rowPitch: number,
    slicePitch: number,
    hostRowPitch: number,
    hostSlicePitch: number,
    pointer: number,
    ...waits: WaitArguments
  ) => {
    const { host, session } = platform;
    const call = new Enqueue(platform, queue, waits);
    const { stored } = bufferAt(platform, memory, call.queue.context);
    const box = rectBox(readTriple(host, region, 'region'));
    const origin = readTriple(host, bufferOrigin, 'buffer_origin');
    const onDevice = rectOnDevice(
      session,
      bufferRect(session, 'the buffer', stored, box, { origin, rowPitch, slicePitch }),
      box,
    );
    const place = {
      origin: readTriple(host, hostOrigin, 'host_origin'),
      rowPitch: hostRowPitch,
      slicePitch: hostSlicePitch,
    };
    const { offsetBytes, rowPitchBytes, slicePitchBytes } = rectStrides(box, place);
    assertPointer(pointer, 'ptr');
    assertHostMay(stored, direction);
    const inHost = onHost(box, pointer + offsetBytes, rowPitchBytes, slicePitchBytes);
    return transfer(platform, call, blocking, { direction, commandType, onDevice, onHost: inHost });
  };
}

function imageCall(direction: Direction, commandType: number): Implementation {
  return (
    platform: Platform,
    queue: number,
    memory: number,
    blocking: number,
    origin: number,
    region: number,
    rowPitch: number,
    slicePitch: number,
    pointer: number,
    ...waits: WaitArguments
  ) => {
    const call = new Enqueue(platform, queue, waits);
    const { stored } = imageAt(platform, memory, call.queue.context);
    const box = imageBox(platform.session, 'the image', stored, readRegion(platform.host, stored, origin, region));
    const { pitches } = hostLayout(stored, box, { rowPitch, slicePitch });
    assertPointer(pointer, 'ptr');
    assertHostMay(stored, direction);
    const onDevice = regionOnDevice(stored, box);
    const inHost = onHost(onDevice, pointer, pitches.rowPitch, pitches.slicePitch);
    return transfer(platform, call, blocking, { direction, commandType, onDevice, onHost: inHost });
  };
}

function transfer(platform: Platform, call: Enqueue, blocking: number, what: Transfer): void | Promise<void> {
  const { ticket, isTaken } = submitTransfer(platform, call, what);
  // A blocking write has to last only until the program may use its memory again.
  if (blocking && (!isTaken || call.wantsEvent)) return call.waitFor(ticket);
}

/** `isTaken` says that it is a write whose bytes have left the program's memory already. */
export function submitTransfer(
  { transfers }: Platform,
  call: Enqueue,
  what: Transfer,
): { ticket: Ticket; isTaken: boolean } {
  const { direction, commandType, onDevice, onHost: inHost } = what;
  const isTaken = direction === 'write' && call.goesAtOnce && transfers.canTakeNow(inHost);
  const work = isTaken ? transfers.writeNow(onDevice, inHost) : transfers[direction](onDevice, inHost);
  return { ticket: call.submit(commandType, `a ${direction}`, work), isTaken };
}
