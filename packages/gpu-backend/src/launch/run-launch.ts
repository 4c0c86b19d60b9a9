/** Records a launch: in the current batch if it is short, and otherwise slice by slice while the queue waits. */
import { decodePrintf, PRINTF_BUFFER_BYTES, writeLaunchBlock } from '@texelcl/compiler';
import type { Outcome, Size3 } from '@texelcl/runtime';
import type { Watcher } from '../device/recorder';
import type { Gpu } from '../memory/gpu';
import { BoundArguments } from './bind-arguments';
import { type CompiledVariant, variantFor } from './compile-variant';
import type { DeviceTimer } from './device-timer';
import { nextBox, type Pace } from './pace';
import { type GpuLaunch, type LaunchPlan, planLaunch } from './plan';
import type { Arithmetic } from './probe-arithmetic';

const PRINTF_HEADER_BYTES = 16;
/** Bindings take a typed array faster than a list. */
const dynamicOffset = new Uint32Array(1);

/** What all of a back end's launches share. */
export interface Launcher {
  readonly gpu: Gpu;
  readonly timer: DeviceTimer;
  readonly arithmetic: Promise<Arithmetic>;
}

/** Returns a promise where later commands have to wait. */
export function runLaunch(launcher: Launcher, launch: GpuLaunch, outcome: Outcome): void | Promise<void> {
  const { gpu, timer } = launcher;
  launch.signal?.throwIfAborted();
  const plan = planLaunch(launch, gpu.capabilities);
  const variant = variantFor(launcher, plan);
  if (!(variant instanceof Promise)) return new LaunchRun(gpu, timer, plan, variant, outcome).start();
  return variant.then((compiled) => {
    launch.signal?.throwIfAborted();
    return new LaunchRun(gpu, timer, plan, compiled, outcome).start();
  });
}

/** All that is kept of a launch while the device runs it: thousands may be in flight, and the collector copies what lives. */
class Receipt implements Watcher {
  deviceMs: number | undefined;

  constructor(
    readonly outcome: Outcome,
    private readonly pace: Pace,
  ) {}

  addTime(ms: number): void {
    this.deviceMs = (this.deviceMs ?? 0) + ms;
  }

  complete(overran: boolean): void {
    if (overran) this.pace.forget();
    this.outcome.complete(this.deviceMs);
  }

  fail(error: unknown): void {
    this.outcome.fail(error);
  }
}

class LaunchRun {
  private readonly grid: Size3;
  private readonly groups: number;
  private readonly effort: number;
  private readonly receipt: Receipt;

  constructor(
    private readonly gpu: Gpu,
    private readonly timer: DeviceTimer,
    private readonly plan: LaunchPlan,
    private readonly variant: CompiledVariant,
    outcome: Outcome,
  ) {
    this.receipt = new Receipt(outcome, variant.pace);
    const { global } = plan.launch;
    const span = variant.groupSpan;
    this.grid = [Math.ceil(global[0] / span[0]), Math.ceil(global[1] / span[1]), Math.ceil(global[2] / span[2])];
    this.groups = this.grid[0] * this.grid[1] * this.grid[2];
    this.effort = effortOf(plan.launch);
  }

  start(): void | Promise<void> {
    const { recorder, capabilities } = this.gpu;
    const expectedMs = this.variant.pace.expectedMs(this.groups, this.effort);
    if (expectedMs === undefined || (this.plan.launch.timed && !capabilities.timestamps)) return this.runInSlices();
    const encode = (): void => {
      const bound = this.bind();
      this.dispatch(bound, 0, this.groups);
      this.finish(bound);
    };
    if (this.plan.slots.some((slot) => slot?.image.store.borrowed))
      recorder.recordAlone(this.receipt, encode, expectedMs);
    else recorder.record(this.receipt, encode, expectedMs);
  }

  private async runInSlices(): Promise<void> {
    const { recorder, capabilities } = this.gpu;
    const { pace } = this.variant;
    const bound = await recorder.perform(() => this.bind());
    let largest = 0;
    try {
      for (let done = 0, slice = 0; done < this.groups; done += slice) {
        this.plan.launch.signal?.throwIfAborted();
        slice = Math.min(pace.nextSlice(slice, this.effort), this.groups - done);
        const started = performance.now();
        await recorder.perform(() => this.dispatch(bound, done, slice));
        const ms = performance.now() - started;
        if (this.plan.launch.timed && !capabilities.timestamps) this.receipt.addTime(ms);
        // The time of a short remainder is mostly the round trip.
        if (done + slice < this.groups || slice >= largest) pace.measured(slice, ms, this.effort);
        largest = Math.max(largest, slice);
      }
    } finally {
      // After an abort too, images are marked as changed and what was printed is delivered.
      await recorder.perform(() => this.finish(bound));
    }
    this.receipt.complete(false);
  }

  private bind(): BoundArguments {
    const bound = new BoundArguments(this.gpu, this.plan, this.variant);
    if (bound.printf) this.gpu.recorder.encoder().clearBuffer(bound.printf, 0, PRINTF_HEADER_BYTES);
    return bound;
  }

  /** Records `count` groups from group `start`, in row order. */
  private dispatch(bound: BoundArguments, start: number, count: number): void {
    const { recorder, capabilities } = this.gpu;
    const { kernel, dimensions, global, offset, timed } = this.plan.launch;
    for (let at = start; at < start + count; ) {
      const box = nextBox(this.grid, at, start + count - at, capabilities.groupsPerDimension);
      const block = recorder.reserve(kernel.layout.bytes);
      const range = { dimensions, global, offset, local: this.plan.groupShape, firstGroup: box.first };
      writeLaunchBlock(recorder.ringView, block, kernel.layout, range, bound.values);
      const stamps = timed && capabilities.timestamps ? this.timer.time((ms) => this.receipt.addTime(ms)) : undefined;
      const pass = recorder.compute(this.variant.pipeline, stamps);
      dynamicOffset[0] = block;
      pass.setBindGroup(0, bound.group, dynamicOffset, 0, 1);
      pass.dispatchWorkgroups(box.count[0], box.count[1], box.count[2]);
      at += box.count[0] * box.count[1] * box.count[2];
    }
  }

  private finish(bound: BoundArguments): void {
    bound.finish();
    const { printf } = bound;
    if (!printf) return;
    this.gpu.staging.download(
      PRINTF_BUFFER_BYTES,
      (buffer) => this.gpu.recorder.encoder().copyBufferToBuffer(printf, 0, buffer, 0, PRINTF_BUFFER_BYTES),
      (bytes) => {
        const { text } = decodePrintf(bytes, this.plan.launch.kernel.program.printfSites);
        if (text) this.receipt.outcome.print(text);
      },
    );
  }
}

/** The product of the integer arguments that may bound a loop: the launch's cost may grow as fast as this. */
function effortOf({ kernel, args }: GpuLaunch): number {
  let effort = 1;
  for (const index of kernel.study.usage.steeringScalars) {
    const arg = args[index];
    if (arg.kind === 'value')
      effort *= Math.max(1, Math.abs(arg.bytes.reduceRight((value, byte) => (value << 8) | byte, 0)));
  }
  return effort;
}
