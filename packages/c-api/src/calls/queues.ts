import { OpenClError } from '@texelcl/formats';
import { CL } from '../constants';
import { QUEUE_PROPERTIES } from '../device-info';
import { hasOtherBits, hex, readProperties } from '../host-values';
import { type Queries, size, uint, ulong } from '../info';
import { ClContext } from '../objects/context';
import { ClQueue } from '../objects/queue';
import { waitUntil } from './enqueue';
import { type Calls, queryCall, releaseCall, retainCall } from './implementation';

const ON_DEVICE = CL.QUEUE_ON_DEVICE | CL.QUEUE_ON_DEVICE_DEFAULT;

const QUERIES: Queries<ClQueue> = {
  [CL.QUEUE_CONTEXT]: ({ context }) => size(context.handle),
  [CL.QUEUE_DEVICE]: ({ context }) => size(context.platform.host.handles.device),
  [CL.QUEUE_REFERENCE_COUNT]: ({ references }) => uint(references),
  [CL.QUEUE_PROPERTIES]: ({ flags }) => ulong(flags),
  [CL.QUEUE_PROPERTIES_ARRAY]: ({ properties }) => ulong(...properties),
  [CL.QUEUE_DEVICE_DEFAULT]: () => size(0),
  [CL.QUEUE_SIZE]() {
    throw new OpenClError('CL_INVALID_COMMAND_QUEUE', 'only a queue on the device has a size');
  },
};

export const QUEUE_CALLS = {
  clCreateCommandQueue(platform, handle: number, device: number, flags: number) {
    const context = platform.objects.get(ClContext, handle);
    platform.assertDevice(device);
    assertKnownFlags(flags, QUEUE_PROPERTIES);
    return new ClQueue(context, flags, []).handle;
  },
  clCreateCommandQueueWithProperties(platform, handle: number, device: number, list: number) {
    const context = platform.objects.get(ClContext, handle);
    platform.assertDevice(device);
    const { given, values } = readProperties(
      platform.host,
      list,
      8,
      [CL.QUEUE_PROPERTIES, CL.QUEUE_SIZE],
      'CL_INVALID_VALUE',
    );
    const flags = values.get(CL.QUEUE_PROPERTIES) ?? 0;
    assertKnownFlags(flags, QUEUE_PROPERTIES | ON_DEVICE);
    if (flags & ON_DEVICE || values.has(CL.QUEUE_SIZE)) refuseDeviceQueue(flags);
    return new ClQueue(context, flags, given).handle;
  },
  clRetainCommandQueue: retainCall(ClQueue),
  clReleaseCommandQueue: releaseCall(ClQueue),
  clGetCommandQueueInfo: queryCall(ClQueue, QUERIES),
  clSetCommandQueueProperty({ objects }, queue: number) {
    objects.get(ClQueue, queue);
    throw new OpenClError('CL_INVALID_OPERATION', "a queue's properties could be changed only in OpenCL 1.0");
  },
  // Commands go to the device unprompted.
  clFlush: ({ objects }, queue: number) => void objects.get(ClQueue, queue),
  clFinish({ objects, session }, handle: number) {
    const queue = objects.get(ClQueue, handle);
    return waitUntil(
      (ended) => session.afterQueued(queue.state, ended),
      () => queue.takeFailure(),
    );
  },
} satisfies Calls;

function assertKnownFlags(flags: number, known: number): void {
  if (hasOtherBits(flags, known))
    throw new OpenClError('CL_INVALID_VALUE', `${hex(flags)} holds an unknown property of a queue`);
}

/** Hosts choose their fallback by the code: one for a request that is wrong, and another for one that we cannot meet. */
function refuseDeviceQueue(flags: number): never {
  const required = CL.QUEUE_ON_DEVICE | CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  if ((flags & required) === required)
    throw new OpenClError('CL_INVALID_QUEUE_PROPERTIES', 'the device has no queues of its own');
  throw new OpenClError('CL_INVALID_VALUE', 'a queue on the device needs CL_QUEUE_ON_DEVICE, and must be out of order');
}
