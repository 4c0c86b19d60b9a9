/** `texelcl run`, and `texelcl check`, which is the same with the checker on. */

import { buildJob, type JobFiles } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import { describeDevice, openDevice } from '../../devices';
import { messageOf, reportFailure, Stuck } from '../../errors';
import { DISK } from '../../files';
import { buildOptionsOf, jobFromCommandLine } from '../../job-from-flags';
import { withoutNativeNoise } from '../../native-noise';
import { expandBatch } from '../../run/batch';
import { hasErrors, type RunResult, type SavedOutput } from '../../run/execute';
import { renderReport, summarizeReports } from '../../run/reports';
import { ItemRunner } from '../../run/run-items';
import {
  figure,
  inform,
  isStandardStream,
  print,
  printJson,
  printText,
  reserveStandardOutput,
  warn,
} from '../../terminal';
import type { RunFlags } from './flags';

type Outcome = { readonly input?: string; readonly printf: string } & (RunResult | { readonly error: string });

export async function runCommand(paths: readonly string[], flags: RunFlags): Promise<void> {
  if (flags.trace) return (await import('../trace/action')).traceCommand(paths, flags.trace, flags);
  const session = new Session(paths, flags);
  if (flags.watch) await (await import('../../run/watch')).watchAndRepeat((files) => session.runAll(files));
  else await session.runAll(DISK);
}

export function checkCommand(paths: readonly string[], flags: RunFlags): Promise<void> {
  return runCommand(paths, { silence: [], ...flags, device: 'cpu' });
}

/** Holds the device, which `--watch` keeps between runs. */
class Session {
  private context: Context | undefined;
  private printed = '';

  constructor(
    private readonly paths: readonly string[],
    private readonly flags: RunFlags,
  ) {}

  /** Builds once, runs every input, and gives the files that were written. */
  async runAll(files: JobFiles): Promise<string[]> {
    const { flags } = this;
    const options = {
      ...buildOptionsOf(flags),
      check: flags.silence && { silence: flags.silence, enable: flags.enable },
      // WebGPU cannot stop a kernel, so its loops are made to end by themselves some time after the deadline.
      stoppable: flags.timeout && 2000 * flags.timeout,
    };
    const loaded = await jobFromCommandLine(this.paths, flags, files);
    const context = await this.open();
    const start = performance.now();
    const build = () => buildJob(loaded, context, options);
    const built = await (context.device.backend === 'opencl' ? withoutNativeNoise(build) : build());
    const buildMs = performance.now() - start;
    if (built.log) inform(built.log.trimEnd());

    const items = await expandBatch(loaded, built, flags.arg);
    if (built.files().some(({ output = '' }) => isStandardStream(output))) reserveStandardOutput();
    const progress = items.length > 1 ? (await import('../../run/progress')).startProgress(items.length) : undefined;
    const say = (speak: () => void): void => (progress ? progress.interrupt(speak) : speak());
    const warnings = new Set<string>();
    const onWarning = (text: string): void => {
      if (!warnings.has(text)) say(() => warn(text));
      warnings.add(text);
    };
    const sources = [
      ...this.paths,
      ...loaded.programs.flatMap((program) => [
        ...program.sources.map(({ name }) => name),
        ...Object.keys(program.headers),
      ]),
    ];
    const runner = new ItemRunner(loaded, built, items.length > 1, {
      onWarning,
      sources,
      timeoutSeconds: flags.timeout,
      timed: flags.json,
    });
    const outcomes: Outcome[] = [];
    let lastOutputs: readonly SavedOutput[];
    try {
      for (const item of items) {
        const { input } = item;
        this.printed = '';
        try {
          const result = await runner.run(item);
          outcomes.push({ input, ...result, printf: this.printed });
          if (hasErrors(result.reports)) fail(1);
          if (flags.silence && !flags.json) {
            const summary = `${progress ? `${input}: ` : ''}${summarizeReports(result.reports, flags)}`;
            say(() => print([...result.reports.map((report) => renderReport(report, loaded)), summary].join('\n')));
          }
          if (progress) progress.advance(describeResult(result));
          else inform(describeResult(result));
        } catch (error) {
          if (!progress || error instanceof Stuck) throw error;
          outcomes.push({ input, error: messageOf(error), printf: this.printed });
          say(() => fail(reportFailure(error)));
          progress.advance(`${input} failed`);
        }
      }
      lastOutputs = await runner.finish();
    } finally {
      progress?.stop();
      runner.dispose();
      built.dispose();
    }

    if (lastOutputs.length > 0) inform(describeOutputs(lastOutputs));
    const failed = outcomes.filter((outcome) => 'error' in outcome).map(({ input }) => input);
    if (progress)
      inform(
        `${items.length - failed.length} of ${items.length} done${failed.length ? `; failed: ${failed.join(', ')}` : ''}`,
      );
    if (flags.json) {
      printJson({
        device: context.device,
        buildMs,
        runs: outcomes,
        ...(lastOutputs.length > 0 && { outputs: lastOutputs }),
        warnings: [...warnings],
        peakMemoryBytes: process.resourceUsage().maxRSS * 1024,
      });
    }
    const saved = outcomes.flatMap((outcome) => ('outputs' in outcome ? outcome.outputs : []));
    return [...saved, ...lastOutputs].map(({ file }) => file);
  }

  private async open(): Promise<Context> {
    if (this.context) return this.context;
    const { device, threads, json } = this.flags;
    const onPrintf = (text: string): void => {
      if (json) this.printed += text;
      else printText(text);
    };
    this.context = await openDevice(device, { threads, onPrintf, onReport: () => {} });
    inform(`device ${describeDevice(this.context.device)}`);
    this.context.lost.then(() => {
      this.context = undefined;
    });
    return this.context;
  }
}

function fail(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}

function describeResult({ outputs, runMs, frames }: RunResult): string {
  const ran =
    frames === undefined
      ? `in ${figure(runMs)} ms`
      : `${frames} ${frames === 1 ? 'frame' : 'frames'} in ${figure(runMs / 1000)} s, ${figure((1000 * frames) / runMs)} frames/s`;
  return `ran ${ran}; ${describeOutputs(outputs)}`;
}

function describeOutputs(outputs: readonly SavedOutput[]): string {
  const saved = outputs.map(
    ({ file, size, format }) => `${isStandardStream(file) ? 'standard output' : file} (${size.join('x')} ${format})`,
  );
  return saved.length > 0 ? `wrote ${saved.join(', ')}` : 'nothing was saved';
}
