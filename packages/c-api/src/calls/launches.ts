import { OpenClError } from '@texelcl/formats';
import type { CheckReport, Launch, Outcome, WorkRange } from '@texelcl/runtime';
import {
  checkLocalMemory,
  footprintOf,
  type KernelFacts,
  launchArguments,
  MARKER,
  mayWrite,
  resolveRange,
  type Task,
} from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { readArray } from '../host-values';
import { ClKernel, type KernelArgument } from '../objects/kernel';
import type { ObservedLaunch, Observer } from '../observer';
import type { Platform } from '../platform';
import { Enqueue, type WaitArguments } from './enqueue';
import type { Calls } from './implementation';

export const LAUNCH_CALLS = {
  clEnqueueNDRangeKernel(
    platform,
    queue: number,
    handle: number,
    dimensions: number,
    offset: number,
    global: number,
    local: number,
    ...waits: WaitArguments
  ) {
    const call = new Enqueue(platform, queue, waits);
    const kernel = platform.objects.get(ClKernel, handle);
    if (dimensions < 1 || dimensions > 3)
      throw new OpenClError('CL_INVALID_WORK_DIMENSION', `work_dim is ${dimensions}; it must be 1, 2 or 3`);
    const sizes = (address: number): number[] | undefined =>
      address === 0 ? undefined : readArray(platform.host, address, dimensions);
    // Since OpenCL 2.1, no global size is an empty range.
    const range = {
      global: sizes(global) ?? new Array(dimensions).fill(0),
      local: sizes(local),
      offset: sizes(offset),
    };
    enqueueLaunch(platform, call, kernel, range, CL.COMMAND_NDRANGE_KERNEL);
  },
  clEnqueueTask(platform, queue: number, kernel: number, ...waits: WaitArguments) {
    const call = new Enqueue(platform, queue, waits);
    enqueueLaunch(platform, call, platform.objects.get(ClKernel, kernel), { global: 1, local: 1 }, CL.COMMAND_TASK);
  },
} satisfies Calls;

function enqueueLaunch(
  platform: Platform,
  call: Enqueue,
  kernel: ClKernel,
  given: WorkRange,
  commandType: number,
): void {
  const { session, observer } = platform;
  const { reflection, facts } = kernel;
  call.queue.context.assertOwns(kernel, 'the kernel');
  const args = argumentsOf(kernel);
  const bound = args.map((arg) => arg.bound);
  const range = resolveRange(session, reflection, given);
  checkLocalMemory(reflection, bound, platform.device.limits.localMemoryBytes);
  if (range.global.includes(0)) {
    call.submit(commandType, reflection.name, MARKER);
    return;
  }

  const number = ++platform.launchCount;
  const observed = {
    number,
    kernel: reflection,
    code: kernel.executable.binary,
    profile: platform.device.profile,
    range,
    args,
  };
  const { dimensions, global, local, offset } = range;
  const launch: Launch = {
    kind: 'launch',
    kernel: kernel.onDevice,
    args: launchArguments(facts, bound),
    dimensions,
    global,
    local,
    offset,
    timed: call.isTimed,
    signal: undefined,
  };
  if (observer.check) reportMappedArguments(observer, observed, args);
  const isAttended = reflection.usesPrintf || observer.launch || observer.report;
  const work = isAttended ? attendedLaunch(platform, launch, facts, observed) : launch;
  call.submit(commandType, reflection.name, work, { kernel: facts });
}

function argumentsOf({ args, reflection }: ClKernel): KernelArgument[] {
  return args.map((arg, index) => {
    if (arg && arg.object?.alive !== false) return arg;
    const state = arg ? 'has been released' : 'has not been set';
    throw new OpenClError(
      'CL_INVALID_KERNEL_ARGS',
      `${reflection.name}: '${reflection.parameters[index].declaration}' ${state}`,
    );
  });
}

/** The one fault that the checker cannot see from inside a kernel. */
function reportMappedArguments(observer: Observer, launch: ObservedLaunch, args: readonly KernelArgument[]): void {
  const kind = 'memory-is-mapped';
  if (observer.check?.silence.includes(kind)) return;
  const { name: kernel, parameters, place: location } = launch.kernel;
  for (const [index, { object }] of args.entries()) {
    const parameter = parameters[index];
    if (!object?.mappings.some(({ isForWriting }) => isForWriting || mayWrite(parameter))) continue;
    const message = `'${parameter.name}' is still mapped by the host; unmap it before the launch`;
    observer.report?.({ kind, severity: 'error', message, kernel, location, count: 1 }, launch);
  }
}

/** A launch with more to do than run: it prints, or it is being watched. */
function attendedLaunch(
  { session, host, observer }: Platform,
  launch: Launch,
  facts: KernelFacts,
  observed: ObservedLaunch,
): Task {
  const run = async (outcome: Outcome): Promise<void> => {
    const prints: Promise<void>[] = [];
    let deviceTimeMs: number | undefined;
    const listener: Partial<Outcome> = {
      label: outcome.label,
      print: (text, _calls, bytes) => prints.push(host.print(bytes ?? new TextEncoder().encode(text))),
      report: (report: CheckReport) => observer.report?.(report, observed),
      complete: (time) => (deviceTimeMs = time),
    };
    const watching = observer.launch?.(observed, async () => (await session.begin(launch, listener)).ended);
    const { ended } = watching ? { ended: await watching } : await session.begin(launch, listener);
    // The text is out before the launch's event completes.
    Promise.resolve(ended)
      .then(() => Promise.all(prints))
      .then(
        () => outcome.complete(deviceTimeMs),
        (error) => outcome.fail(error),
      );
  };
  return { kind: 'task', ...footprintOf(launch, facts), run };
}
