/** One run of a built job: read its inputs, run its steps, save its outputs. */

import { resolve } from 'node:path';
import { formatName } from '@texelcl/formats';
import { sizeOf } from '@texelcl/image-io';
import type { BuiltJob, JobObject, PreparedJob, PrepareOptions } from '@texelcl/jobs';
import type { CheckReport, Event } from '@texelcl/runtime';
import { Failure, Stuck, UsageError } from '../errors';
import { checkWritable, writeOutputs } from '../files';

export interface RunResult {
  readonly steps: readonly {
    readonly kernel: string;
    readonly global: readonly number[];
    readonly deviceTimeMs?: number;
  }[];
  /** From the first launch, with the compiling that it needs, to the end of the last. */
  readonly runMs: number;
  readonly reports: readonly CheckReport[];
  readonly outputs: readonly SavedOutput[];
}

interface SavedOutput {
  readonly name: string;
  readonly file: string;
  readonly size: readonly number[];
  /** An image's format, or the type of a buffer's elements. */
  readonly format: string;
}

interface ExecuteOptions extends PrepareOptions {
  readonly timeoutSeconds?: number;
  readonly timed?: boolean;
}

/** If the checker reports an error, nothing is saved. */
export async function execute(built: BuiltJob, options: ExecuteOptions): Promise<RunResult> {
  const prepared = await built.prepare(options);
  try {
    const outputs = [...prepared.objects].flatMap(([name, object]) =>
      object.output ? [describeOutput(name, object.output, object)] : [],
    );
    await checkOutputs(outputs);

    const start = performance.now();
    const events = await runSteps(prepared, options);
    const runMs = performance.now() - start;
    const steps = prepared.steps.map(({ kernel, range }, index) => ({
      kernel: kernel.name,
      ...range,
      deviceTimeMs: events[index].deviceTimeMs,
    }));
    const reports = events.flatMap((event) => event.reports);
    if (reports.some(({ severity }) => severity === 'error')) return { steps, runMs, reports, outputs: [] };

    const encoded = new Map<string, Uint8Array>();
    for (const { name, file } of outputs) encoded.set(file, await prepared.encode(name, file));
    await writeOutputs(encoded);
    return { steps, runMs, reports, outputs };
  } finally {
    prepared.dispose();
  }
}

function describeOutput(name: string, file: string, object: JobObject): SavedOutput {
  if (object.kind === 'buffer') return { name, file, size: object.sides, format: object.element.name };
  return { name, file, size: sizeOf(object.memory.descriptor), format: formatName(object.memory.format) };
}

async function checkOutputs(outputs: readonly SavedOutput[]): Promise<void> {
  for (const output of outputs) {
    const twin = outputs.find(({ file }) => resolve(file) === resolve(output.file));
    if (twin !== output)
      throw new UsageError(`'${twin?.name}' and '${output.name}' would both be saved to ${output.file}`);
    await checkWritable(output.file);
  }
}

async function runSteps(prepared: PreparedJob, { timeoutSeconds, timed }: ExecuteOptions): Promise<Event[]> {
  if (timeoutSeconds === undefined) {
    const events = prepared.run({ timed });
    await prepared.context.queue.finish();
    return events;
  }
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
