/** `texelcl run --trace`. */

import { hasWorkItem, type Trace, traceText, traceWorkItem } from '@texelcl/diagnose';
import { buildJob } from '@texelcl/jobs';
import { describeDevice, openDevice } from '../../devices';
import { UsageError } from '../../errors';
import { buildOptionsOf, jobFromCommandLine } from '../../job-from-flags';
import { expandBatch } from '../../run/batch';
import { execute } from '../../run/execute';
import { note, print, printJson, warn } from '../../terminal';
import type { RunFlags } from '../run/flags';

export async function traceCommand(
  paths: readonly string[],
  workItem: readonly number[],
  flags: RunFlags,
): Promise<void> {
  const loaded = await jobFromCommandLine(paths, flags);
  let printf = '';
  const onPrintf = (text: string): void => {
    printf += text;
  };
  const context = await openDevice(flags.device, { threads: flags.threads, onPrintf });
  note(`device ${describeDevice(context.device)}`);
  const build = buildOptionsOf(flags);
  const built = await buildJob(loaded, context, build);
  if (built.log) note(built.log.trimEnd());

  const [{ mapPath }, ...others] = await expandBatch(loaded, built, flags.arg);
  if (flags.watch || others.length > 0)
    throw new UsageError('--trace follows one run, so it goes with neither --watch nor a batch');
  const prepared = await built.prepare({ mapPath, onWarning: warn });
  const reached = prepared.steps.filter((step) => hasWorkItem(step, workItem));
  if (reached.length === 0) {
    const ranges = new Set(prepared.steps.map(({ range }) => range.global.join('x')));
    throw new UsageError(`there is no work-item (${workItem.join(', ')}) in a range of ${[...ranges].join(' or ')}`);
  }
  // The real run comes first, so that --timeout catches a kernel that never ends.
  const result = await execute(built, { mapPath, timeoutSeconds: flags.timeout });
  const printed = printf;
  const traces: Trace[] = [];
  for (const step of prepared.steps) {
    await step.updateArgs?.();
    if (reached.includes(step)) traces.push(await traceWorkItem(context, step, workItem, build));
    if (step === reached.at(-1)) break;
    context.queue.run(step.kernel, step.args, step.range);
  }

  if (flags.json) printJson({ device: context.device, runs: [{ ...result, printf: printed }], traces });
  else print(printed + traces.map(traceText).join('\n\n'));
  for (const { file } of result.outputs) note(`wrote ${file}`);
}
