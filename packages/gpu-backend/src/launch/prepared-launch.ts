/** Records a launch: in the current batch if it is short, and otherwise in slices, each a submission of its own. */
import { PRINTF_BUFFER_BYTES, signedValue, writeLaunchBlock } from '@texelcl/compiler/internal';
import { deliverPrintf, PRINTF_HEADER_BYTES } from '@texelcl/launch/internal';
import type { Outcome, Size3 } from '@texelcl/runtime';
import type { Watcher } from '../device/recorder';
import { SUBMISSION_MS } from '../device/workload';
import type { Gpu } from '../memory/gpu';
import { BoundArguments } from './bind-arguments';
import type { DeviceTimer } from './device-timer';
import { STOP_WORD_BYTES, stopError } from './endless-loops';
import type { GpuLaunch } from './kernel';
import { nextBox, type Pace } from './pace';
import type { LaunchPlan } from './plan';
import type { CompiledVariant } from './wgsl-target';

/** What has been submitted cannot be called back, so a launch with a `signal` stays this close behind the device. */
const ABORTABLE_WINDOW_MS = 2 * SUBMISSION_MS;
/** A launch that is expected to be briefer shares its batch with many, and a better estimate would save nothing. */
const BRIEF_LAUNCH_MS = 1;
/** Bindings take a typed array faster than a list. */
const dynamicOffset = new Uint32Array(1);

/** All that is kept of a launch while the device runs it: thousands may be in flight, and the collector copies what lives. */
class Receipt implements Watcher {
  deviceMs: number | undefined;
  /** Set if the kernel stopped itself. */
  stopped: Error | undefined;

  constructor(readonly outcome: Outcome) {}

  addTime(ms: number): void {
    this.deviceMs = (this.deviceMs ?? 0) + ms;
  }

  complete(): void {
    if (this.stopped) this.outcome.fail(this.stopped);
    else this.outcome.complete(this.deviceMs);
  }

  fail(error: unknown): void {
    this.outcome.fail(error);
  }
}

/** Serves the launch that was planned, and later ones that differ from it only in values that are not compiled in. */
export class PreparedLaunch {
  private readonly grid: Size3;
  private readonly groups: number;
  private readonly borrows: boolean;
  private kept: BoundArguments | undefined;

  /** `remember` is called once its arguments are bound, if they can stay so. */
  constructor(
    private readonly gpu: Gpu,
    private readonly timer: DeviceTimer,
    private readonly plan: LaunchPlan,
    private readonly variant: CompiledVariant,
    private readonly remember: () => void,
  ) {
    const { global } = plan.launch;
    const span = variant.groupSpan;
    this.grid = [Math.ceil(global[0] / span[0]), Math.ceil(global[1] / span[1]), Math.ceil(global[2] / span[2])];
    this.groups = this.grid[0] * this.grid[1] * this.grid[2];
    this.borrows = plan.slots.some((slot) => slot?.image.store.borrowed);
  }

  start(launch: GpuLaunch, outcome: Outcome): void | Promise<void> {
    launch.signal?.throwIfAborted();
    const { recorder, capabilities } = this.gpu;
    const { paces } = this.variant;
    const pace = paces.of(paces.operations === undefined ? loopBoundsOf(launch) : 1);
    const receipt = new Receipt(outcome);
    const timedByHost = launch.timed && !capabilities.timestamps;
    const work = pace.workOf(this.groups);
    const gainsByWaiting = launch.signal !== undefined || work.expectedMs >= BRIEF_LAUNCH_MS;
    // The application counts on work on its own textures being submitted within the call.
    const mustWait = gainsByWaiting && !this.borrows && this.windowIsFull(launch);
    if (this.groups > pace.sliceGroups || mustWait || timedByHost) return this.runInSlices(launch, pace, receipt);
    const encode = (): void => {
      const bound = this.bind(launch);
      this.dispatch(bound, 0, this.groups, launch.timed ? receipt : undefined);
      this.finish(bound, receipt);
    };
    if (this.borrows) recorder.recordAlone(receipt, encode, work);
    else recorder.record(receipt, encode, work);
  }

  private windowIsFull({ signal }: GpuLaunch): boolean {
    const { workload } = this.gpu.recorder;
    return workload.expectedMsInFlight >= (signal ? ABORTABLE_WINDOW_MS : workload.windowMs);
  }

  private async runInSlices(launch: GpuLaunch, pace: Pace, receipt: Receipt): Promise<void> {
    const { recorder, capabilities } = this.gpu;
    const stamped = launch.timed && capabilities.timestamps;
    const timedByHost = launch.timed && !stamped;
    const part: Watcher = { complete() {}, fail: (error) => receipt.fail(error) };
    if (this.borrows) recorder.flush();
    const bound = recorder.record(part, () => this.bind(launch));
    if (timedByHost) await recorder.idle();
    const startedAt = performance.now();
    let last: Watcher = receipt;
    try {
      for (let done = 0; done < this.groups; ) {
        while (this.windowIsFull(launch)) await recorder.nextBatchEnd();
        launch.signal?.throwIfAborted();
        recorder.throwIfLost();
        const slice = Math.min(pace.sliceGroups, this.groups - done);
        recorder.record(
          part,
          () => this.dispatch(bound, done, slice, stamped ? receipt : undefined),
          pace.workOf(slice),
        );
        done += slice;
        if (done < this.groups) recorder.flush();
      }
    } catch (error) {
      // After an abort too, images are marked as changed and what was printed is delivered.
      last = { complete: () => receipt.fail(error), fail: () => receipt.fail(error) };
    }
    if (timedByHost) {
      await recorder.idle();
      receipt.addTime(performance.now() - startedAt);
    }
    recorder.record(last, () => this.finish(bound, receipt));
    if (this.borrows) recorder.flush();
  }

  private bind(launch: GpuLaunch): BoundArguments {
    const { gpu } = this;
    const bound = this.kept?.withScalarsOf(launch) ?? new BoundArguments(gpu, this.plan, this.variant, this.groups);
    // Binding may record copies of borrowed textures and of buffers that share a binding, and those cannot be skipped.
    if (!this.kept && !this.borrows && bound.lasting) {
      this.kept = bound;
      this.remember();
    }
    if (bound.printf) gpu.recorder.encoder().clearBuffer(bound.printf, 0, PRINTF_HEADER_BYTES);
    if (bound.stopWord) gpu.recorder.encoder().clearBuffer(bound.stopWord, 0, STOP_WORD_BYTES);
    return bound;
  }

  /** Records `count` groups from group `start`, in row order. `timed` is given their time on the device. */
  private dispatch(bound: BoundArguments, start: number, count: number, timed: Receipt | undefined): void {
    const { recorder, capabilities } = this.gpu;
    const { kernel, dimensions, global, offset } = this.plan.launch;
    const { layout } = kernel.core;
    for (let at = start; at < start + count; ) {
      const most = Math.min(start + count - at, this.variant.groupsPerDispatch);
      const box = nextBox(this.grid, at, most, capabilities.groupsPerDimension);
      const block = recorder.reserve(layout.bytes);
      const range = { dimensions, global, offset, local: this.plan.groupShape, firstGroup: box.first };
      writeLaunchBlock(recorder.ringView, block, layout, range, bound.values);
      const pass = recorder.compute(this.variant.pipeline, timed && this.timer.time(timed));
      dynamicOffset[0] = block;
      pass.setBindGroup(0, bound.group, dynamicOffset, 0, 1);
      pass.dispatchWorkgroups(box.count[0], box.count[1], box.count[2]);
      at += box.count[0] * box.count[1] * box.count[2];
    }
  }

  private finish(bound: BoundArguments, receipt: Receipt): void {
    bound.finish();
    const { staging } = this.gpu;
    const { printfSites, stop } = this.variant;
    if (bound.printf)
      staging.downloadStart(bound.printf, PRINTF_BUFFER_BYTES, (bytes) =>
        deliverPrintf(bytes, printfSites, receipt.outcome),
      );
    if (bound.stopWord && stop) {
      staging.downloadStart(bound.stopWord, STOP_WORD_BYTES, (word) => {
        receipt.stopped = stopError(word, stop, this.plan.launch.kernel.stopAfterTrips as number);
      });
    }
  }
}

/** The product of the integer arguments that may bound a loop. */
function loopBoundsOf({ kernel, args }: GpuLaunch): number {
  let product = 1;
  for (const index of kernel.core.usage.steeringScalars) {
    const arg = args[index];
    if (arg.kind === 'value') product *= Math.max(1, Math.abs(signedValue(arg.bytes)));
  }
  return product;
}
