/**
 * The results so far of a run, for `--resume`: a report with no results, then one result a line. It lies in the
 * temporary folder under a name made from the command, and is removed when the run ends.
 */
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type CaseResult, parseReport, type Report, runDifference } from '@texelcl/cts-runner';
import { UsageError } from '../errors';
import { writeOutput } from '../files';

interface Journal {
  /** From the run that was interrupted. */
  readonly earlier: readonly CaseResult[];
  add(result: CaseResult): void;
  remove(): void;
}

/** `command` is whatever tells this run from another in the same folder, less what `header` must agree on. */
export async function openJournal(command: unknown, header: Report, resume: boolean): Promise<Journal> {
  const name = createHash('sha256')
    .update(JSON.stringify([process.cwd(), command]))
    .digest('hex')
    .slice(0, 24);
  const path = join(tmpdir(), `texelcl-cts-${process.getuid?.() ?? 'user'}`, `${name}.jsonl`);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const earlier = resume ? readJournal(path, header) : [];
  await writeOutput(path, [header, ...earlier].map(line).join(''));
  return { earlier, add: (result) => appendFileSync(path, line(result)), remove: () => rmSync(path, { force: true }) };
}

function line(entry: Report | CaseResult): string {
  return `${JSON.stringify(entry)}\n`;
}

function readJournal(path: string, header: Report): CaseResult[] {
  if (!existsSync(path)) {
    throw new UsageError(
      'there is no interrupted run to resume: give the same queries, --device, --quick and --shard, in the same folder',
    );
  }
  // The last piece is empty, or a line that the interruption cut short.
  const [first = '', ...rest] = readFileSync(path, 'utf8').split('\n').slice(0, -1);
  const difference = runDifference(parseReport(first, path), header);
  if (difference)
    throw new UsageError(`the interrupted run is not this one: ${difference}; leave out --resume to start again`);
  return rest.map((text) => JSON.parse(text));
}
