/** `texelcl run`, and `texelcl check`, which is the same with the checker on. */

import { buildJob, type JobFiles } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import { describeDevice, openDevice } from '../../devices';
import { messageOf, reportFailure, Stuck } from '../../errors';
import { buildOptionsOf, DISK, jobFromCommandLine } from '../../job-from-flags';
import { withoutNativeNoise } from '../../native-noise';
import { expandBatch } from '../../run/batch';
import { execute, type RunResult } from '../../run/execute';
import { renderReport, summarizeReports } from '../../run/reports';
import { figure, note, print, printJson, printText, warn } from '../../terminal';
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
    };
    const loaded = await jobFromCommandLine(this.paths, flags, files);
    const context = await this.open();
    const start = performance.now();
    const build = () => buildJob(loaded, context, options);
    const built = await (context.device.backend === 'opencl' ? withoutNativeNoise(build) : build());
    const buildMs = performance.now() - start;
    if (built.log) note(built.log.trimEnd());

    const items = await expandBatch(loaded, built, flags.arg);
    const progress = items.length > 1 ? (await import('../../run/progress')).startProgress(items.length) : undefined;
    const say = (speak: () => void): void => (progress ? progress.interrupt(speak) : speak());
    const warnings = new Set<string>();
    const onWarning = (text: string): void => {
      if (!warnings.has(text)) say(() => warn(text));
      warnings.add(text);
    };
    const outcomes: Outcome[] = [];
    try {
      for (const { input, mapPath } of items) {
        this.printed = '';
        try {
          const result = await execute(built, { mapPath, onWarning, timeoutSeconds: flags.timeout, timed: flags.json });
          outcomes.push({ input, ...result, printf: this.printed });
          if (result.reports.some(({ severity }) => severity === 'error')) fail(1);
          if (flags.silence && !flags.json) {
            const summary = `${progress ? `${input}: ` : ''}${summarizeReports(result.reports, flags)}`;
            say(() => print([...result.reports.map((report) => renderReport(report, loaded)), summary].join('\n')));
          }
          if (progress) progress.advance(describeResult(result));
          else note(describeResult(result));
        } catch (error) {
          if (!progress || error instanceof Stuck) throw error;
          outcomes.push({ input, error: messageOf(error), printf: this.printed });
          say(() => fail(reportFailure(error)));
          progress.advance(`${input} failed`);
        }
      }
    } finally {
      progress?.stop();
      built.dispose();
    }

    const failed = outcomes.filter((outcome) => 'error' in outcome).map(({ input }) => input);
    if (progress)
      note(
        `${items.length - failed.length} of ${items.length} done${failed.length ? `; failed: ${failed.join(', ')}` : ''}`,
      );
    if (flags.json) {
      printJson({
        device: context.device,
        buildMs,
        runs: outcomes,
        warnings: [...warnings],
        peakMemoryBytes: process.resourceUsage().maxRSS * 1024,
      });
    }
    return outcomes.flatMap((outcome) => ('outputs' in outcome ? outcome.outputs.map(({ file }) => file) : []));
  }

  private async open(): Promise<Context> {
    if (this.context) return this.context;
    const { device, threads, json } = this.flags;
    const onPrintf = (text: string): void => {
      if (json) this.printed += text;
      else printText(text);
    };
    this.context = await openDevice(device, { threads, onPrintf, onReport: () => {} });
    note(`device ${describeDevice(this.context.device)}`);
    this.context.lost.then(() => {
      this.context = undefined;
    });
    return this.context;
  }
}

function fail(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}

function describeResult({ outputs, runMs }: RunResult): string {
  const saved = outputs.map(({ file, size, format }) => `${file} (${size.join('x')} ${format})`);
  return `ran in ${figure(runMs)} ms; ${saved.length > 0 ? `wrote ${saved.join(', ')}` : 'nothing was saved'}`;
}
