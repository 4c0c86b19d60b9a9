/** What every suite's command shares: choosing a device and files, worker processes, the summary and the report. */

import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { type Context, createContext } from '@texelcl/runtime';
import { type Command, InvalidArgumentError } from 'commander';
import { isChild, serveParent, startChild } from '../../../apps/cli/src/workers/child-process';
import { Restartable } from '../../../apps/cli/src/workers/restartable';
import { type DeviceName, openContext } from './devices';
import type { Need } from './needs';
import { failuresOf, type Result } from './suite-result';

interface Suite {
  readonly files: readonly string[];
  /** The name to report, where the work is not done on the context. */
  readonly device?: string;
  run(context: Context, file: string): Promise<Result[]>;
}

interface SuiteOptions {
  readonly device: string;
  readonly jobs: number;
  readonly shard: readonly [index: number, count: number];
  readonly timeout: number;
  readonly json?: string;
}

/** Gives a command the shared flags, and its action. `open` gets the flags, with the command's own. */
export function suiteCommand<Flags>(command: Command, open: (flags: Flags) => Suite): void {
  command
    .argument('[filters...]', 'run the files whose path contains one of these')
    .option(
      '--device <name>',
      'cpu, webgpu, pocl or opencl:PART OF A NAME',
      matching(/^(cpu|webgpu|pocl|opencl:.+)$/),
      'cpu',
    )
    .option('--jobs <count>', 'worker processes', count, availableParallelism())
    .option('--shard <i/n>', 'run every nth file, from the ith', shard, [1, 1] as const)
    .option('--timeout <seconds>', 'for one file', count, 600)
    .option('--json <file>', 'write every result')
    .action(async (filters: string[], options: SuiteOptions & Flags) => {
      const suite = open(options);
      if (isChild()) return serve(suite, options.device);
      const [first, step] = options.shard;
      const files = suite.files
        .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
        .filter((_, index) => index % step === first - 1);
      if (files.length === 0) command.error('no file matches', { exitCode: 2 });
      const started = performance.now();
      const { device, results } = await distribute(files, options);
      const seconds = Math.round((performance.now() - started) / 1000);
      const totals = summarize(results, `${device}, ${seconds} s`);
      const report = { version: 1, suite: command.name(), device, seconds, totals, results };
      if (options.json) writeFileSync(options.json, `${JSON.stringify(report, null, 1)}\n`);
      process.exitCode = failuresOf(results).length > 0 ? 1 : 0;
    });
}

/** The path of something that a suite cannot run without. */
export function required(need: Need): string {
  const path = need.find();
  if (path) return path;
  console.error(`this needs ${need.what}; to enable it: ${need.command}`);
  return process.exit(2);
}

export function count(text: string): number {
  return Number(matching(/^[1-9]\d*$/)(text));
}

function matching(pattern: RegExp): (text: string) => string {
  return (text) => {
    if (!pattern.test(text)) throw new InvalidArgumentError('See --help.');
    return text;
  };
}

function shard(text: string): readonly [number, number] {
  const [index, total] = matching(/^\d+\/\d+$/)(text)
    .split('/')
    .map(count);
  if (index > total) throw new InvalidArgumentError(`There are only ${total} shards.`);
  return [index, total];
}

export async function openDevice(name: string): Promise<Context> {
  if (!name.startsWith('opencl:')) return openContext(name as DeviceName);
  const { createOpenClBackend } = await import('@texelcl/opencl-backend');
  return createContext(await createOpenClBackend({ device: name.slice('opencl:'.length) }));
}

interface Reply {
  readonly device: string;
  readonly results: Result[];
}

async function serve(suite: Suite, deviceName: string): Promise<void> {
  const opening = openDevice(deviceName);
  await serveParent(async (file: string): Promise<Reply> => {
    const context = await opening;
    return { device: suite.device ?? context.device.name, results: await suite.run(context, file) };
  });
}

/** A worker that crashes or hangs fails its file, and is replaced. */
async function distribute(files: readonly string[], options: SuiteOptions): Promise<Reply> {
  const byFile = new Map<string, Result[]>();
  const waiting = files.values();
  let { device } = options;
  const work = async (): Promise<void> => {
    const worker = new Restartable(() => startChild<string, Reply>());
    for (const file of waiting) {
      const answer = await worker.ask(file, { timeoutSeconds: options.timeout });
      if (answer.kind === 'reply') device = answer.reply.device;
      const results: Result[] =
        answer.kind === 'reply'
          ? answer.reply.results
          : [{ file, name: 'all', status: 'fail', reason: answer.message }];
      byFile.set(file, results);
      for (const failure of failuresOf(results)) console.log(`FAIL ${failure}`);
      for (const { name, note } of results) if (note) console.log(`${file}: ${name}: ${note}`);
    }
    await worker.stop();
  };
  await Promise.all(Array.from({ length: options.jobs }, work));
  return { device, results: files.flatMap((file) => byFile.get(file) ?? []) };
}

function summarize(results: readonly Result[], about: string): Record<Result['status'], number> {
  const totals = { pass: 0, fail: 0, skip: 0 };
  const causes = new Map<string, number>();
  for (const { status, reason = '', excuse } of results) {
    totals[status]++;
    const cause = status === 'skip' ? `skipped: ${reason.split(':')[0]}` : excuse && `failed: ${excuse}`;
    if (cause) causes.set(cause, (causes.get(cause) ?? 0) + 1);
  }
  for (const [cause, times] of causes) console.log(`${times} ${cause}`);
  const share = ((100 * totals.pass) / Math.max(totals.pass + totals.fail, 1)).toFixed(2);
  console.log(`${totals.pass} passed (${share}%), ${totals.fail} failed, ${totals.skip} skipped; ${about}`);
  return totals;
}
