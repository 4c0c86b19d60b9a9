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
import { integerOf } from './recent-launches';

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
  const repeated = launch.kernel.recent.find(launch, launcher.gpu.storageEpoch);
  if (repeated) return repeated.start(launch, outcome);
  const plan = planLaunch(launch, launcher.gpu.capabilities);
  const variant = variantFor(launcher, plan);
  if (!(variant instanceof Promise)) return new PreparedLaunch(launcher, plan, variant).start(launch, outcome);
  return variant.then((compiled) => new PreparedLaunch(launcher, plan, compiled).start(launch, outcome));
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

/** Serves the launch that was planned, and later ones that differ from it only in ordinary scalars. */
export class PreparedLaunch {
  private readonly grid: Size3;
  private readonly groups: number;
  /** The product of the integer arguments that may bound a loop: the cost of a group may grow as fast as this. */
  private readonly effort: number;
  private readonly borrows: boolean;
  private kept: BoundArguments | undefined;

  constructor(
    private readonly launcher: Launcher,
    private readonly plan: LaunchPlan,
    private readonly variant: CompiledVariant,
  ) {
    const { global, kernel } = plan.launch;
    const span = variant.groupSpan;
    this.grid = [Math.ceil(global[0] / span[0]), Math.ceil(global[1] / span[1]), Math.ceil(global[2] / span[2])];
    this.groups = this.grid[0] * this.grid[1] * this.grid[2];
    this.effort = kernel.study.usage.steeringScalars.reduce(
      (product, index) => product * Math.max(1, Math.abs(integerOf(plan.launch, index))),
      1,
    );
    this.borrows = plan.slots.some((slot) => slot?.image.store.borrowed);
  }

  start(launch: GpuLaunch, outcome: Outcome): void | Promise<void> {
    launch.signal?.throwIfAborted();
    const { recorder, capabilities } = this.launcher.gpu;
    const receipt = new Receipt(outcome, this.variant.pace);
    const expectedMs = this.variant.pace.expectedMs(this.groups, this.effort);
    if (expectedMs === undefined || (launch.timed && !capabilities.timestamps))
      return this.runInSlices(launch, receipt);
    const encode = (): void => {
      const bound = this.bind(launch);
      this.dispatch(bound, 0, this.groups, launch.timed ? receipt : undefined);
      this.finish(bound, outcome);
    };
    if (this.borrows) recorder.recordAlone(receipt, encode, expectedMs);
    else recorder.record(receipt, encode, expectedMs);
  }

  private async runInSlices(launch: GpuLaunch, receipt: Receipt): Promise<void> {
    const { recorder, capabilities } = this.launcher.gpu;
    const { pace } = this.variant;
    const elapsedMs = async (encode: () => void): Promise<number> => {
      const started = performance.now();
      await recorder.perform(encode);
      return performance.now() - started;
    };
    const bound = await recorder.perform(() => this.bind(launch));
    const roundTripMs = await elapsedMs(() => recorder.encoder());
    const stamped = launch.timed && capabilities.timestamps;
    let largest = 0;
    try {
      for (let done = 0, slice = 0; done < this.groups; done += slice) {
        launch.signal?.throwIfAborted();
        slice = Math.min(pace.nextSlice(slice, this.effort, roundTripMs), this.groups - done);
        const ms = await elapsedMs(() => this.dispatch(bound, done, slice, stamped ? receipt : undefined));
        if (launch.timed && !stamped) receipt.addTime(ms);
        // The time of a short remainder is mostly the round trip.
        if (done + slice < this.groups || slice >= largest) pace.measured(slice, ms, this.effort);
        largest = Math.max(largest, slice);
      }
    } finally {
      // After an abort too, images are marked as changed and what was printed is delivered.
      await recorder.perform(() => this.finish(bound, receipt.outcome));
    }
    receipt.complete(false);
  }

  private bind(launch: GpuLaunch): BoundArguments {
    const { gpu } = this.launcher;
    const bound = this.kept?.withScalarsOf(launch) ?? new BoundArguments(gpu, this.plan, this.variant);
    // Binding may record copies of borrowed textures and of buffers that share a binding, and those cannot be skipped.
    if (!this.kept && !this.borrows && this.plan.shared.length === 0) {
      this.kept = bound;
      launch.kernel.recent.add(launch, gpu.storageEpoch, this);
    }
    if (bound.printf) gpu.recorder.encoder().clearBuffer(bound.printf, 0, PRINTF_HEADER_BYTES);
    return bound;
  }

  /** Records `count` groups from group `start`, in row order. `timed` is given their time on the device. */
  private dispatch(bound: BoundArguments, start: number, count: number, timed: Receipt | undefined): void {
    const { gpu, timer } = this.launcher;
    const { recorder, capabilities } = gpu;
    const { kernel, dimensions, global, offset } = this.plan.launch;
    for (let at = start; at < start + count; ) {
      const box = nextBox(this.grid, at, start + count - at, capabilities.groupsPerDimension);
      const block = recorder.reserve(kernel.layout.bytes);
      const range = { dimensions, global, offset, local: this.plan.groupShape, firstGroup: box.first };
      writeLaunchBlock(recorder.ringView, block, kernel.layout, range, bound.values);
      const pass = recorder.compute(this.variant.pipeline, timed && timer.time((ms) => timed.addTime(ms)));
      dynamicOffset[0] = block;
      pass.setBindGroup(0, bound.group, dynamicOffset, 0, 1);
      pass.dispatchWorkgroups(box.count[0], box.count[1], box.count[2]);
      at += box.count[0] * box.count[1] * box.count[2];
    }
  }

  private finish(bound: BoundArguments, outcome: Outcome): void {
    bound.finish();
    const { printf } = bound;
    if (!printf) return;
    const { staging, recorder } = this.launcher.gpu;
    staging.download(
      PRINTF_BUFFER_BYTES,
      (buffer) => recorder.encoder().copyBufferToBuffer(printf, 0, buffer, 0, PRINTF_BUFFER_BYTES),
      (bytes) => {
        const { text, entries } = decodePrintf(bytes, this.plan.launch.kernel.program.printfSites);
        if (text) outcome.print(text, entries);
      },
    );
  }
}
