/** Events, and the commands that only order others. */
import { OpenClError } from '@texelcl/formats';
import { MARKER } from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { assertPointer, hasOtherBits, hex, readArray } from '../host-values';
import { type Info, type Queries, size, uint, ulong } from '../info';
import { ClContext, requiredNotify } from '../objects/context';
import { ClEvent, CommandEvent, UserEvent } from '../objects/event';
import { memoryAt } from '../objects/memory';
import { ClQueue } from '../objects/queue';
import type { Platform } from '../platform';
import type { Times } from '../profiling';
import { Enqueue, eventFailed, type WaitArguments, waitUntil } from './enqueue';
import { type Calls, queryCall, releaseCall, retainCall } from './implementation';

const QUERIES: Queries<ClEvent> = {
  [CL.EVENT_COMMAND_QUEUE]: ({ queue }) => size(queue?.handle ?? 0),
  [CL.EVENT_CONTEXT]: ({ context }) => size(context.handle),
  [CL.EVENT_COMMAND_TYPE]: ({ commandType }) => uint(commandType),
  [CL.EVENT_COMMAND_EXECUTION_STATUS]: ({ status }) => uint(status),
  [CL.EVENT_REFERENCE_COUNT]: ({ references }) => uint(references),
};

const PROFILING_QUERIES: Queries<ClEvent> = {
  [CL.PROFILING_COMMAND_QUEUED]: (event) => timeOf(event, 'queued'),
  [CL.PROFILING_COMMAND_SUBMIT]: (event) => timeOf(event, 'submit'),
  [CL.PROFILING_COMMAND_START]: (event) => timeOf(event, 'start'),
  [CL.PROFILING_COMMAND_END]: (event) => timeOf(event, 'end'),
  [CL.PROFILING_COMMAND_COMPLETE]: (event) => timeOf(event, 'end'),
};

const MIGRATION_FLAGS = CL.MIGRATE_MEM_OBJECT_HOST | CL.MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;

export const EVENT_CALLS = {
  clWaitForEvents(platform, count: number, list: number) {
    const events = eventsAt(platform, count, list);
    let remaining = events.length;
    return waitUntil(
      (ended) => {
        for (const event of events) event.whenReached(CL.COMPLETE, () => --remaining === 0 && ended());
      },
      () => {
        const earlierFailure = events.map(({ queue }) => queue?.takeFailure()).find(Boolean);
        return events.some(({ status }) => status < 0) ? eventFailed() : earlierFailure;
      },
    );
  },
  clGetEventInfo: queryCall(ClEvent, QUERIES),
  clGetEventProfilingInfo: queryCall(ClEvent, PROFILING_QUERIES),
  clRetainEvent: retainCall(ClEvent),
  clReleaseEvent: releaseCall(ClEvent),
  clCreateUserEvent: ({ objects }, context: number) => new UserEvent(objects.get(ClContext, context)).handle,
  clSetUserEventStatus: ({ objects }, event: number, status: number) => objects.get(UserEvent, event).setStatus(status),
  clSetEventCallback({ objects }, handle: number, status: number, notify: number, userData: number) {
    const event = objects.get(ClEvent, handle);
    if (status < CL.COMPLETE || status > CL.SUBMITTED)
      throw new OpenClError('CL_INVALID_VALUE', `no callback can wait for the status ${status}`);
    event.addCallback(status, requiredNotify(notify, userData));
  },

  clEnqueueMarkerWithWaitList: (platform, queue: number, ...waits: WaitArguments) =>
    order(platform, queue, 'marker', waits),
  clEnqueueBarrierWithWaitList: (platform, queue: number, ...waits: WaitArguments) =>
    order(platform, queue, 'barrier', waits),
  clEnqueueMarker(platform, queue: number, event: number) {
    platform.objects.get(ClQueue, queue);
    assertPointer(event, 'event');
    order(platform, queue, 'marker', [0, 0, event]);
  },
  clEnqueueBarrier: (platform, queue: number) => order(platform, queue, 'barrier', [0, 0, 0]),
  clEnqueueWaitForEvents(platform, queue: number, count: number, list: number) {
    platform.objects.get(ClQueue, queue);
    eventsAt(platform, count, list);
    order(platform, queue, 'barrier', [count, list, 0]);
  },
  /** There is one device, so nothing moves. */
  clEnqueueMigrateMemObjects(
    platform,
    queue: number,
    count: number,
    list: number,
    flags: number,
    ...waits: WaitArguments
  ) {
    const call = new Enqueue(platform, queue, waits);
    if (count === 0 || list === 0) throw new OpenClError('CL_INVALID_VALUE', 'no memory objects are given');
    if (hasOtherBits(flags, MIGRATION_FLAGS))
      throw new OpenClError('CL_INVALID_VALUE', `${hex(flags)} holds an unknown flag`);
    for (const handle of readArray(platform.host, list, count)) memoryAt(platform, handle, call.queue.context);
    call.submit(CL.COMMAND_MIGRATE_MEM_OBJECTS, 'migrate', MARKER);
  },
} satisfies Calls;

function order(platform: Platform, queue: number, role: 'marker' | 'barrier', waits: WaitArguments): void {
  new Enqueue(platform, queue, waits).submit(role === 'marker' ? CL.COMMAND_MARKER : CL.COMMAND_BARRIER, role, MARKER, {
    role,
  });
}

function eventsAt({ host, objects }: Platform, count: number, list: number): ClEvent[] {
  if (count === 0 || list === 0) throw new OpenClError('CL_INVALID_VALUE', 'no events are given');
  const events = readArray(host, list, count).map((handle) => objects.get(ClEvent, handle));
  for (const event of events) events[0].context.assertOwns(event, 'one of the events');
  return events;
}

function timeOf(event: ClEvent, moment: keyof Times): Info {
  if (event instanceof CommandEvent && event.times && event.status === CL.COMPLETE) return ulong(event.times[moment]);
  throw new OpenClError(
    'CL_PROFILING_INFO_NOT_AVAILABLE',
    'times are kept only for a completed command of a queue with CL_QUEUE_PROFILING_ENABLE',
  );
}
