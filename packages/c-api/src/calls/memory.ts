/** Making buffers, and what buffers and images have in common. */
import { CL_ENUMS, OpenClError } from '@texelcl/formats';
import type { Buffer, Image } from '@texelcl/runtime';
import { createBuffer as allocateBuffer, imageBox, MARKER, QueueState } from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { onHost, rangeOnDevice, regionOnDevice } from '../device-boxes';
import { assertPointer, hex, readArray, readProperties } from '../host-values';
import { type Queries, size, uint, ulong } from '../info';
import { assertHostPointer, inheritFlags, rightsOf } from '../memory-flags';
import { ClContext, requiredNotify } from '../objects/context';
import { bufferAt, ClMemory, type Creation, memoryAt } from '../objects/memory';
import type { Platform } from '../platform';
import { type Calls, queryCall, releaseCall, retainCall } from './implementation';

const QUERIES: Queries<ClMemory> = {
  [CL.MEM_TYPE]: ({ stored }) =>
    uint(stored.kind === 'buffer' ? CL.MEM_OBJECT_BUFFER : CL_ENUMS.imageType.value(stored.type)),
  [CL.MEM_FLAGS]: ({ creation }) => ulong(creation.flags),
  [CL.MEM_SIZE]: ({ sizeBytes }) => size(sizeBytes),
  [CL.MEM_HOST_PTR]: ({ creation }) => size(creation.hostPointer),
  [CL.MEM_MAP_COUNT]: ({ mappings }) => uint(mappings.length),
  [CL.MEM_REFERENCE_COUNT]: ({ references }) => uint(references),
  [CL.MEM_CONTEXT]: ({ context }) => size(context.handle),
  [CL.MEM_ASSOCIATED_MEMOBJECT]: ({ creation }) => size(creation.parent?.handle ?? 0),
  [CL.MEM_OFFSET]: ({ stored }) => size(stored.kind === 'buffer' ? stored.offset : 0),
  [CL.MEM_USES_SVM_POINTER]: () => uint(0),
  [CL.MEM_PROPERTIES]: ({ creation }) => ulong(...creation.properties),
};

export const MEMORY_CALLS = {
  clCreateBuffer: (platform, context: number, flags: number, bytes: number, pointer: number) =>
    createBuffer(platform, context, 0, flags, bytes, pointer),
  clCreateBufferWithProperties: createBuffer,
  clCreateSubBuffer(platform, handle: number, ownFlags: number, type: number, region: number) {
    const parent = bufferAt(platform, handle);
    if (parent.creation.parent) throw new OpenClError('CL_INVALID_MEM_OBJECT', 'a sub-buffer cannot have sub-buffers');
    const flags = inheritFlags(ownFlags, parent.creation.flags);
    if (type !== CL.BUFFER_CREATE_TYPE_REGION)
      throw new OpenClError('CL_INVALID_VALUE', `${hex(type)} is no type of sub-buffer`);
    assertPointer(region, 'the region');
    const [offset, bytes] = readArray(platform.host, region, 2);
    if (bytes > parent.sizeBytes)
      throw new OpenClError('CL_INVALID_VALUE', `${bytes} bytes are more than the buffer has`);
    const stored = parent.stored.subBuffer({ ...rightsOf(flags), offset, size: bytes });
    const hostPointer = parent.creation.hostPointer && parent.creation.hostPointer + offset;
    return new ClMemory(parent.context, stored, { flags, properties: [], hostPointer, parent }).handle;
  },
  clRetainMemObject: retainCall(ClMemory),
  clReleaseMemObject: releaseCall(ClMemory),
  clGetMemObjectInfo: queryCall<ClMemory>(ClMemory, QUERIES),
  clSetMemObjectDestructorCallback(platform, memory: number, notify: number, userData: number) {
    memoryAt(platform, memory).destructors.push(requiredNotify(notify, userData));
  },
} satisfies Calls;

function createBuffer(
  platform: Platform,
  handle: number,
  list: number,
  flags: number,
  bytes: number,
  pointer: number,
): number | Promise<number> {
  const { session, device } = platform;
  const context = platform.objects.get(ClContext, handle);
  const creation = creationOf(platform, list, flags, pointer);
  const rights = rightsOf(flags);
  if (bytes === 0 || bytes > device.maxObjectBytes) {
    throw new OpenClError(
      'CL_INVALID_BUFFER_SIZE',
      `a buffer has from 1 to ${device.maxObjectBytes} bytes, not ${bytes}`,
    );
  }
  assertHostPointer(flags, pointer);
  // Some programs count on new buffers being zero: FFmpeg's `tonemap` indexes memory with one.
  const contents = pointer === 0 ? 'zeros' : 'about to be written';
  return createMemory(context, creation, () => allocateBuffer(session, { ...rights, size: bytes }, contents), pointer);
}

/** No property of a memory object is known, so a list can only be empty. */
export function creationOf({ host }: Platform, list: number, flags: number, pointer: number): Creation {
  const properties = readProperties(host, list, 8, [], 'CL_INVALID_PROPERTY').given;
  return { flags, properties, hostPointer: flags & CL.MEM_USE_HOST_PTR ? pointer : 0 };
}

/** Makes an object with storage of its own, and fills it from `pointer` unless that is null. */
export function createMemory(
  context: ClContext,
  creation: Creation,
  allocate: () => Buffer | Image,
  pointer: number,
): number | Promise<number> {
  const { host, session } = context.platform;
  const create = (isDuringCall: boolean): number | Promise<number> => {
    const memory = new ClMemory(context, allocate(), creation);
    return pointer === 0 ? memory.handle : fillFromHost(memory, pointer, isDuringCall);
  };
  try {
    return create(true);
  } catch (error) {
    const isOutOfRoom = error instanceof OpenClError && error.code === 'CL_MEM_OBJECT_ALLOCATION_FAILURE';
    if (!isOutOfRoom || !host.canAlwaysWait) throw error;
    // What the program has released is freed only once the commands before that have ended.
    return session.submit('a wait for room', MARKER, { queue: new QueueState(false) }).done.then(() => create(false));
  }
}

/** The call waits only if the contents cannot be read at once. */
function fillFromHost(memory: ClMemory, pointer: number, isDuringCall: boolean): number | Promise<number> {
  const { session, transfers } = memory.context.platform;
  const { stored } = memory;
  const whole =
    stored.kind === 'buffer'
      ? rangeOnDevice(stored, 0, stored.size)
      : regionOnDevice(stored, imageBox(session, 'the image', stored, {}));
  const layout = stored.kind === 'image' ? stored.info() : undefined;
  const from = onHost(whole, pointer, layout?.rowPitch, layout?.slicePitch);
  const isDirect = isDuringCall && transfers.isSmall(from);
  const work = isDirect ? transfers.writeNow(whole, from) : transfers.write(whole, from);
  const ticket = session.submit('the first contents of an object', work, { queue: new QueueState(false) });
  if (isDirect) return memory.handle;
  return ticket.done.then(
    () => memory.handle,
    (error) => {
      memory.release();
      throw error;
    },
  );
}
