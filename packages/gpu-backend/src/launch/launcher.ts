/** Takes a launch to the point where it can be recorded: planned, compiled and, if it is a repeat, already bound. */
import { RecentLaunches } from '@texelcl/launch/internal';
import type { Outcome } from '@texelcl/runtime';
import type { Gpu } from '../memory/gpu';
import { DeviceTimer } from './device-timer';
import type { GpuKernel, GpuLaunch } from './kernel';
import { type LaunchPlan, type Probed, planLaunch, requestOf } from './plan';
import { PreparedLaunch } from './prepared-launch';
import { probeArithmetic } from './probe-arithmetic';
import { probeStrayStores } from './probe-stray-stores';
import type { CompiledVariant, LoadedVariant } from './wgsl-target';

interface History {
  /** The `storageEpoch` for which `launches` hold. */
  epoch: number;
  readonly launches: RecentLaunches<PreparedLaunch>;
  /** The scalars that those launches took to be multiples of 4. */
  readonly aligned: readonly number[];
}

interface Compiled {
  readonly plan: LaunchPlan;
  readonly variant: CompiledVariant;
}

export class Launcher {
  private readonly timer: DeviceTimer;
  private readonly histories = new WeakMap<GpuKernel, History>();
  private probed: Probed | Promise<Probed>;

  constructor(private readonly gpu: Gpu) {
    this.timer = new DeviceTimer(gpu);
    this.probed = Promise.all([probeArithmetic(gpu), probeStrayStores(gpu)]).then(([arithmetic, dropsStrayStores]) => {
      this.probed = { ...arithmetic, dropsStrayStores };
      return this.probed;
    });
  }

  async prepare(launch: GpuLaunch): Promise<void> {
    launch.kernel.aligned.observe(launch);
    await this.compile(launch, launch.kernel.core.pinScalars(launch));
  }

  /** Returns a promise where later commands have to wait. */
  run(launch: GpuLaunch, outcome: Outcome): void | Promise<void> {
    const pinned = launch.kernel.core.pinScalars(launch);
    launch.kernel.aligned.observe(launch);
    const aligned = launch.kernel.aligned.parameters;
    const repeated = this.recentLaunchesOf(launch.kernel, aligned).find(launch, pinned);
    if (repeated) return repeated.start(launch, outcome);

    const start = ({ plan, variant }: Compiled): void | Promise<void> => {
      const remember = (): void => this.recentLaunchesOf(launch.kernel, aligned).add(launch, pinned, prepared);
      const prepared = new PreparedLaunch(this.gpu, this.timer, plan, variant, remember);
      return prepared.start(launch, outcome);
    };
    const compiled = this.compile(launch, pinned);
    return compiled instanceof Promise ? compiled.then(start) : start(compiled);
  }

  dispose(): void {
    this.timer.dispose();
  }

  /** Answers at once if the variant is ready. `reserved` storage bindings are left for the shader's own buffers. */
  private compile(launch: GpuLaunch, pinned: readonly number[], reserved = 0): Compiled | Promise<Compiled> {
    const { probed } = this;
    if (probed instanceof Promise) return probed.then(() => this.compile(launch, pinned));
    const { capabilities } = this.gpu;
    const plan = planLaunch(launch, capabilities, reserved);
    const cached = launch.kernel.core.variant(requestOf(plan, pinned, capabilities, probed));
    const accept = (variant: LoadedVariant): Compiled | Promise<Compiled> =>
      'surplusBindings' in variant
        ? this.compile(launch, pinned, reserved + variant.surplusBindings)
        : { plan, variant };
    return cached.loaded ? accept(cached.loaded) : cached.load().then(accept);
  }

  private recentLaunchesOf(kernel: GpuKernel, aligned: History['aligned']): RecentLaunches<PreparedLaunch> {
    const epoch = this.gpu.storageEpoch;
    let history = this.histories.get(kernel);
    if (history?.epoch !== epoch || history.aligned !== aligned) {
      history = { epoch, aligned, launches: new RecentLaunches() };
      this.histories.set(kernel, history);
    }
    return history.launches;
  }
}
