/** Fills and copies, which stay on the device. */
import { formatInfo, OpenClError } from '@texelcl/formats';
import type { Image } from '@texelcl/runtime';
import {
  copyBuffer,
  copyBufferRect,
  copyImage,
  copyWithBuffer,
  fillBuffer,
  fillImage,
  MARKER,
} from '@texelcl/runtime/internal';
import { CL } from '../constants';
import type { Host } from '../host';
import { assertPointer } from '../host-values';
import { readOrigin, readRegion, readTriple } from '../image-regions';
import { bufferAt, imageAt } from '../objects/memory';
import { Enqueue, type WaitArguments } from './enqueue';
import type { Calls } from './implementation';

const MAX_PATTERN_BYTES = 128;
const COLOR_ARRAYS = { f: Float32Array, i: Int32Array, ui: Uint32Array };

export const COPY_CALLS = {
  clEnqueueFillBuffer(
    platform,
    queue: number,
    memory: number,
    pattern: number,
    patternBytes: number,
    offset: number,
    size: number,
    ...waits: WaitArguments
  ) {
    const call = new Enqueue(platform, queue, waits);
    const { stored } = bufferAt(platform, memory, call.queue.context);
    assertPointer(pattern, 'pattern');
    if (MAX_PATTERN_BYTES % patternBytes !== 0) {
      throw new OpenClError(
        'CL_INVALID_VALUE',
        `a pattern has a power of two bytes up to ${MAX_PATTERN_BYTES}, not ${patternBytes}`,
      );
    }
    const isEmpty = size === 0 && offset <= stored.size;
    const work = isEmpty
      ? MARKER
      : fillBuffer(platform.session, stored, platform.host.read(pattern, patternBytes), { offset, size });
    call.submit(CL.COMMAND_FILL_BUFFER, 'a fill', work);
  },
  clEnqueueFillImage(
    platform,
    queue: number,
    memory: number,
    color: number,
    origin: number,
    region: number,
    ...waits: WaitArguments
  ) {
    const { host, session } = platform;
    const call = new Enqueue(platform, queue, waits);
    const { stored } = imageAt(platform, memory, call.queue.context);
    const work = fillImage(session, stored, readColor(host, stored, color), readRegion(host, stored, origin, region));
    call.submit(CL.COMMAND_FILL_IMAGE, 'a fill', work);
  },
  clEnqueueCopyBuffer(
    platform,
    queue: number,
    source: number,
    target: number,
    sourceOffset: number,
    targetOffset: number,
    size: number,
    ...waits: WaitArguments
  ) {
    const call = new Enqueue(platform, queue, waits);
    const [from, to] = [source, target].map((handle) => bufferAt(platform, handle, call.queue.context).stored);
    call.submit(
      CL.COMMAND_COPY_BUFFER,
      'a copy',
      copyBuffer(platform.session, from, to, { sourceOffset, targetOffset, size }),
    );
  },
  clEnqueueCopyBufferRect(
    platform,
    queue: number,
    source: number,
    target: number,
    sourceOrigin: number,
    targetOrigin: number,
    region: number,
    sourceRowPitch: number,
    sourceSlicePitch: number,
    targetRowPitch: number,
    targetSlicePitch: number,
    ...waits: WaitArguments
  ) {
    const { host, session } = platform;
    const call = new Enqueue(platform, queue, waits);
    const [from, to] = [source, target].map((handle) => bufferAt(platform, handle, call.queue.context).stored);
    const work = copyBufferRect(session, from, to, {
      region: readTriple(host, region, 'region'),
      source: {
        origin: readTriple(host, sourceOrigin, 'src_origin'),
        rowPitch: sourceRowPitch,
        slicePitch: sourceSlicePitch,
      },
      target: {
        origin: readTriple(host, targetOrigin, 'dst_origin'),
        rowPitch: targetRowPitch,
        slicePitch: targetSlicePitch,
      },
    });
    call.submit(CL.COMMAND_COPY_BUFFER_RECT, 'a copy', work);
  },
  clEnqueueCopyImage(
    platform,
    queue: number,
    source: number,
    target: number,
    sourceOrigin: number,
    targetOrigin: number,
    region: number,
    ...waits: WaitArguments
  ) {
    const { host, session } = platform;
    const call = new Enqueue(platform, queue, waits);
    const [from, to] = [source, target].map((handle) => imageAt(platform, handle, call.queue.context).stored);
    const start = readOrigin(host, from, sourceOrigin);
    const end = readOrigin(host, to, targetOrigin);
    const work = copyImage(session, from, to, {
      sourceOrigin: start.origin,
      sourceLevel: start.level,
      targetOrigin: end.origin,
      targetLevel: end.level,
      region: readTriple(host, region, 'region'),
    });
    call.submit(CL.COMMAND_COPY_IMAGE, 'a copy', work);
  },
  clEnqueueCopyImageToBuffer(
    platform,
    queue: number,
    source: number,
    target: number,
    origin: number,
    region: number,
    offset: number,
    ...waits: WaitArguments
  ) {
    const call = new Enqueue(platform, queue, waits);
    const image = imageAt(platform, source, call.queue.context).stored;
    const buffer = bufferAt(platform, target, call.queue.context).stored;
    const options = { ...readRegion(platform.host, image, origin, region), offset };
    call.submit(
      CL.COMMAND_COPY_IMAGE_TO_BUFFER,
      'a copy',
      copyWithBuffer(platform.session, 'copyImageToBuffer', image, buffer, options),
    );
  },
  clEnqueueCopyBufferToImage(
    platform,
    queue: number,
    source: number,
    target: number,
    offset: number,
    origin: number,
    region: number,
    ...waits: WaitArguments
  ) {
    const call = new Enqueue(platform, queue, waits);
    const buffer = bufferAt(platform, source, call.queue.context).stored;
    const image = imageAt(platform, target, call.queue.context).stored;
    const options = { ...readRegion(platform.host, image, origin, region), offset };
    call.submit(
      CL.COMMAND_COPY_BUFFER_TO_IMAGE,
      'a copy',
      copyWithBuffer(platform.session, 'copyBufferToImage', image, buffer, options),
    );
  },
} satisfies Calls;

/** Four numbers of the kind that kernels read from the image, or one for a depth. */
function readColor(host: Host, { format }: Image, address: number): ArrayLike<number> {
  assertPointer(address, 'fill_color');
  const { depth, kind } = formatInfo(format);
  return new COLOR_ARRAYS[kind](new Uint8Array(host.read(address, depth ? 4 : 16)).buffer);
}
