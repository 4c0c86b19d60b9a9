/** One job on one device: built, run once for its results, then timed. */

import { imageSizeBytes } from '@texelcl/formats';
import {
  type BuiltJob,
  buildJob,
  type JobBuildOptions,
  type LoadedJob,
  type PreparedJob,
  type PreparedStep,
  type TimingOptions,
  timeRuns,
} from '@texelcl/jobs';
import { type Context, OpenClError } from '@texelcl/runtime';

export interface Timing {
  /** One run of the timed steps. */
  readonly ms: number;
  /** From source to the end of the first run, less the time of a run. It is that of a new source only if every cache is off. */
  readonly buildMs: number;
  readonly gigabytesPerSecond: number;
  /** For each timed step, the work-group that it ran with; `null` where the device chose. */
  readonly workGroups: readonly (readonly number[] | null)[];
}

// biome-ignore format: a table
const WORK_GROUPS = {
  gpu: [[[8], [16], [32], [64], [128], [256]], [[16, 16], [32, 8], [32, 4], [64, 4], [8, 8], [16, 8], [8, 16], [32, 16], [128, 1], [256, 1]]],
  // A CPU driver compiles again for each, so there are fewer.
  cpu: [[[16], [64], [256]], [[16, 16], [64, 4], [256, 1]]],
};

const BAND_ROWS = 128;

export class Trial {
  private constructor(
    private readonly built: BuiltJob,
    readonly prepared: PreparedJob,
    private readonly firstMs: number,
  ) {}

  static async start(
    loaded: LoadedJob,
    context: Context,
    options: JobBuildOptions,
    alsoOn?: readonly Context[],
  ): Promise<Trial> {
    let start = performance.now();
    const built = await buildJob(loaded, context, options);
    const buildMs = performance.now() - start;
    let prepared: PreparedJob | undefined;
    try {
      prepared = await built.prepare({ alsoOn });
      await context.queue.finish();
      start = performance.now();
      prepared.run();
      await context.queue.finish();
      return new Trial(built, prepared, buildMs + performance.now() - start);
    } catch (error) {
      prepared?.dispose();
      built.dispose();
      throw error;
    }
  }

  /** Where the job leaves the work-group open, an OpenCL driver gets the best that a search finds. Our devices choose alone. */
  async time(untimed: readonly number[] = [], timing?: TimingOptions): Promise<Timing> {
    const { context, objects } = this.prepared;
    const steps: PreparedStep[] = [];
    for (const step of this.prepared.steps.filter((_, index) => !untimed.includes(index))) {
      steps.push(context.device.backend === 'opencl' ? await withBestWorkGroup(context, step) : step);
    }
    const ms = await timeRuns(context, () => steps.map((step) => launch(context, step)), timing);
    const bytes = steps
      .flatMap(({ reads, writes }) => [...new Set([...reads, ...writes])].map((name) => objects.get(name)))
      .reduce(
        (sum, object) =>
          sum + (object?.kind === 'image' ? imageSizeBytes(object.memory.descriptor) : (object?.memory.size ?? 0)),
        0,
      );
    return {
      ms,
      buildMs: Math.max(0, this.firstMs - ms),
      gigabytesPerSecond: bytes / ms / 1e6,
      workGroups: steps.map(({ range }) => range.local ?? null),
    };
  }

  dispose(): void {
    this.prepared.dispose();
    this.built.dispose();
  }
}

function launch(context: Context, { kernel, args, range }: PreparedStep): unknown {
  return context.queue.run(kernel, args, range);
}

async function withBestWorkGroup(context: Context, step: PreparedStep): Promise<PreparedStep> {
  const { global, local } = step.range;
  const { observesGroup, requiredLocalSize } = step.kernel.reflection;
  if (local || observesGroup || requiredLocalSize) return step;
  const fitting = WORK_GROUPS[context.device.type][Math.min(global.length, 2) - 1]
    .map((shape) => global.map((_, axis) => shape[axis] ?? 1))
    .filter((shape) => shape.every((side, axis) => global[axis] % side === 0));
  // A band through the middle tells a CPU's best shape as well as the whole picture does, in a fraction of the time.
  const band = context.device.type === 'cpu' && global.length === 2 && global[1] > BAND_ROWS && !step.range.offset;
  const probed = band ? { global: [global[0], BAND_ROWS], offset: [0, (global[1] - BAND_ROWS) >> 1] } : {};
  let best = { step, ms: Infinity };
  for (const shape of [undefined, ...fitting]) {
    const candidate = { ...step, range: { ...step.range, local: shape } };
    const probe = { ...candidate, range: { ...candidate.range, ...probed } };
    try {
      const ms = await timeRuns(context, () => launch(context, probe), { batchMs: 3, batches: 1 });
      if (ms < best.ms) best = { step: candidate, ms };
    } catch (error) {
      // A kernel that needs many registers allows only smaller groups.
      if (!(error instanceof OpenClError && ['CL_INVALID_WORK_GROUP_SIZE', 'CL_OUT_OF_RESOURCES'].includes(error.code)))
        throw error;
    }
  }
  return best.step;
}
