/** One run of a built job: read its inputs, run its steps, save its outputs. */

import { formatName } from '@texelcl/formats';
import { sizeOf } from '@texelcl/image-io';
import type { BuiltJob, PreparedJob, PrepareOptions } from '@texelcl/jobs';
import type { CheckReport, Event } from '@texelcl/runtime';
import { Failure, Stuck } from '../errors';
import { checkWritable, writeOutputs } from '../files';
import { refuseOverwriting } from './overwriting';

export interface RunResult {
  readonly steps: readonly {
    readonly kernel: string;
    readonly global: readonly number[];
    readonly deviceTimeMs?: number;
  }[];
  /** From the first launch, with the compiling that it needs, to the end of the last. */
  readonly runMs: number;
  /** For a video. `runMs` then has the reading and writing too, and `steps` are those of the last frame. */
  readonly frames?: number;
  readonly reports: readonly CheckReport[];
  readonly outputs: readonly SavedOutput[];
}

export interface SavedOutput {
  readonly name: string;
  readonly file: string;
  readonly size: readonly number[];
  /** An image's format, or the type of a buffer's elements. */
  readonly format: string;
}

export interface StepOptions {
  readonly timeoutSeconds?: number;
  readonly timed?: boolean;
}

export interface ExecuteOptions extends PrepareOptions, StepOptions {
  /** Files that no output may replace. */
  readonly sources?: readonly string[];
  /** Takes the place of `saveOutputs`. */
  readonly save?: typeof saveOutputs;
}

/** If the checker reports an error, nothing is saved. */
export async function execute(built: Pick<BuiltJob, 'prepare'>, options: ExecuteOptions): Promise<RunResult> {
  const prepared = await built.prepare(options);
  try {
    const outputs = outputsOf(prepared);
    await checkOutputs(outputs, options.sources ?? []);

    const start = performance.now();
    const events = await runSteps(prepared, options);
    const runMs = performance.now() - start;
    const steps = stepsOf(prepared, events);
    const reports = events.flatMap((event) => event.reports);
    if (hasErrors(reports)) return { steps, runMs, reports, outputs: [] };
    return { steps, runMs, reports, outputs: await (options.save ?? saveOutputs)(prepared, outputs) };
  } finally {
    prepared.dispose();
  }
}

export function stepsOf({ steps }: PreparedJob, events: readonly Event[]): RunResult['steps'] {
  return steps.map(({ kernel, range }, index) => ({
    kernel: kernel.name,
    ...range,
    deviceTimeMs: events[index].deviceTimeMs,
  }));
}

export function hasErrors(reports: readonly CheckReport[]): boolean {
  return reports.some(({ severity }) => severity === 'error');
}

export function outputsOf({ objects }: PreparedJob): SavedOutput[] {
  return [...objects].flatMap(([name, object]) => {
    const { output: file } = object;
    if (!file) return [];
    if (object.kind === 'buffer') return { name, file, size: object.sides, format: object.element.name };
    return { name, file, size: sizeOf(object.memory.descriptor), format: formatName(object.memory.format) };
  });
}

export async function checkOutputs(outputs: readonly SavedOutput[], sources: readonly string[]): Promise<void> {
  await refuseOverwriting(
    sources,
    outputs.map(({ name, file }) => ({ from: `'${name}'`, file })),
  );
  for (const { file } of outputs) await checkWritable(file);
}

/** Gives the outputs that it saved. */
export async function saveOutputs(
  prepared: PreparedJob,
  outputs: readonly SavedOutput[],
): Promise<readonly SavedOutput[]> {
  const encoded: [string, Uint8Array][] = [];
  for (const { name, file } of outputs) encoded.push([file, await prepared.encode(name, file)]);
  await writeOutputs(encoded);
  return outputs;
}

/** Resolves when the steps have run. */
export async function runSteps(prepared: PreparedJob, { timeoutSeconds, timed }: StepOptions): Promise<Event[]> {
  if (timeoutSeconds === undefined) {
    const events = prepared.run({ timed });
    await prepared.context.queue.finish();
    return events;
  }
  // Compiling does not count towards the time.
  for (const { kernel, args, range, updateArgs } of prepared.steps) if (!updateArgs) await kernel.prepare(args, range);
  const abort = new AbortController();
  const events = prepared.run({ timed, signal: abort.signal });
  let timer: NodeJS.Timeout | undefined;
  // Not every driver can stop a kernel, so the deadline does not wait for the queue.
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      const running = prepared.steps[events.findIndex(({ status }) => status !== 'complete')] ?? prepared.steps[0];
      const Timeout = prepared.context.device.backend === 'cpu' ? Failure : Stuck;
      reject(new Timeout(`timeout: '${running.kernel.name}' was stopped after ${timeoutSeconds} s`));
      abort.abort();
    }, timeoutSeconds * 1000);
  });
  await Promise.race([prepared.context.queue.finish(), deadline]).finally(() => clearTimeout(timer));
  return events;
}
