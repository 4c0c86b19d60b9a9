/** Runs the items of a batch one after another, each of which is a set of pictures or of videos. */

import type { BuiltJob, FileUse, JobSeries, LoadedJob, PreparedJob } from '@texelcl/jobs';
import { UsageError } from '../errors';
import { isVideoInput } from '../video/find';
import { type BatchItem, isSavedOnce, locatedUses } from './batch';
import { type ExecuteOptions, execute, type RunResult, type SavedOutput, saveOutputs } from './execute';

interface RunnerOptions extends ExecuteOptions {
  readonly onWarning: (message: string) => void;
}

export class ItemRunner {
  private readonly series: JobSeries;
  private readonly uses: readonly FileUse[];
  /** Saves what persists from file to file, as the latest run left it. */
  private saveLast: (() => Promise<readonly SavedOutput[]>) | undefined;

  constructor(
    loaded: LoadedJob,
    private readonly built: BuiltJob,
    private readonly isBatch: boolean,
    private readonly options: RunnerOptions,
  ) {
    this.series = built.series();
    this.uses = locatedUses(loaded, built);
  }

  async run({ mapPath }: BatchItem): Promise<RunResult> {
    const uses = this.uses.map((use) => ({
      ...use,
      file: use.file && mapPath(use.file),
      output: use.output && mapPath(use.output),
    }));
    const inputs: FileUse[] = [];
    for (const use of uses) if (use.file && (await isVideoInput(use.file, use))) inputs.push(use);
    const options = { ...this.options, mapPath };
    const savedOnce = this.uses.find(isSavedOnce);
    if (inputs.length > 0 && this.isBatch && savedOnce) {
      throw new UsageError(
        `each video has its own '${savedOnce.name}', and all would be saved to ${savedOnce.output}; put {name} in it`,
      );
    }
    if (inputs.length > 0) return (await import('../video/run')).runVideo(this.built, { ...options, uses, inputs });
    return execute(
      this.series,
      this.isBatch ? { ...options, save: (prepared, outputs) => this.saveAllButLast(prepared, outputs) } : options,
    );
  }

  /** Gives the outputs that it saved. */
  async finish(): Promise<readonly SavedOutput[]> {
    return (await this.saveLast?.()) ?? [];
  }

  dispose(): void {
    this.series.dispose();
  }

  private saveAllButLast(prepared: PreparedJob, outputs: readonly SavedOutput[]): Promise<readonly SavedOutput[]> {
    const last = outputs.filter(({ name }) =>
      this.uses.some((use) => isSavedOnce(use) && name.replace(/\[\d+\]$/, '') === use.name),
    );
    // The series keeps these objects after their run has been disposed of.
    this.saveLast = () => saveOutputs(prepared, last);
    return saveOutputs(
      prepared,
      outputs.filter((output) => !last.includes(output)),
    );
  }
}
