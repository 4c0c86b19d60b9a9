import { type Assessment, assess, type Expectations } from '../expectations';
import { parseQuery } from '../query';
import { type CaseResult, type Report, STATUSES, type Status } from '../report';

export interface RenderOptions {
  readonly expectations?: Expectations;
  /** The command that reruns a case, less its query and seed. The default is `texelcl cts --device` and the back end. */
  readonly command?: string;
}

/** One fault often fails hundreds of cases, so only the first of each test and cause is shown in full. */
const MAX_DETAILS = 20;
const MAX_LISTED = 5;

export function renderText(report: Report, options: RenderOptions = {}): string {
  const assessment = assess(report, options.expectations);
  const unexpected = assessment.unexpected.map(({ result, expected }) => ({
    result,
    note: expected === 'pass' ? '' : `, expected ${expected}`,
  }));
  const warnings = report.results.filter(({ status }) => status === 'warn').map((result) => ({ result, note: '' }));
  const groups = groupBy([...unexpected, ...warnings], ({ result, note }) => kindOf(result) + note);
  const blocks = groups.map(([{ result, note }, ...alike], index) => {
    const lines = [
      result.message,
      ...(index < MAX_DETAILS ? evidence(result) : place(result)),
      `rerun: ${rerunCommand(report, result, options)}`,
    ];
    if (alike.length > 0)
      lines.push(
        `${alike.length} more like it:`,
        ...alike.slice(0, MAX_LISTED).map((each) => `  ${each.result.query}`),
      );
    if (alike.length > MAX_LISTED) lines.push('  ...');
    return `${result.status.toUpperCase()}${note}: ${result.query}\n${lines
      .filter(Boolean)
      .join('\n')
      .replace(/^(?=.)/gm, '  ')}`;
  });
  const skips = skipReasons(report).map(([reason, count]) => `${String(count).padStart(7)}  ${reason}`);
  if (skips.length > 0) blocks.push(['Skipped:', ...skips].join('\n'));
  return `${[runTitle(report), ...blocks, suiteTable(report), summary(assessment)].filter(Boolean).join('\n\n')}\n`;
}

/** Cases of one kind are probably one fault. */
function kindOf({ query, status, causes }: CaseResult): string {
  const { suite, test, params } = parseQuery(query);
  return [status, suite, test, causes?.[0], params.call, params.colors].join();
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function runTitle({ device, seed, quick, shard, runnerVersion }: Report): string {
  const traits = [
    `suites ${runnerVersion}`,
    `seed ${seed}`,
    quick && 'quick',
    shard.count > 1 && `shard ${shard.index}/${shard.count}`,
  ];
  return `${device.name} (${device.driver})\n${traits.filter(Boolean).join(', ')}`;
}

/** Where a result went wrong, in a line or two. */
function place({ call, spec }: CaseResult): string[] {
  return [call && `call: ${call}`, spec && `spec: ${spec}`].filter((text): text is string => Boolean(text));
}

export function evidence(result: CaseResult): string[] {
  const { detail, call, calls = [], output } = result;
  const trail = calls.map((each, index) => `${index === calls.lastIndexOf(call ?? '') ? '>' : ' '} ${each}`);
  const blocks = [
    detail && `\n${detail}\n`,
    trail.length > 1 && `its last calls:\n${trail.join('\n')}`,
    output && `the driver's output:\n${output}`,
  ];
  return [...place(result), ...blocks.filter((text): text is string => Boolean(text))];
}

export function rerunCommand({ device, seed }: Report, { query }: CaseResult, { command }: RenderOptions): string {
  return `${command ?? `texelcl cts --device ${device.backend}`} --seed ${seed} ${query}`;
}

export function skipReasons({ results }: Report): [reason: string, count: number][] {
  const skipped = results.filter(({ status }) => status === 'skip');
  return groupBy(skipped, ({ message }) => String(message)).map((group) => [String(group[0].message), group.length]);
}

export function summary({ counts, unexpected, problems }: Assessment): string {
  const totals = STATUSES.filter((status) => counts[status] > 0).map((status) => `${counts[status]} ${status}`);
  return [`${totals.join(', ') || 'no results'}; ${unexpected.length} unexpected`, ...problems].join('\n');
}

function suiteTable({ results }: Report): string {
  if (results.length === 0) return '';
  const row = (name: string, cell: (status: Status) => unknown): string =>
    name.padEnd(14) + STATUSES.map((status) => String(cell(status)).padStart(8)).join('');
  const rows = groupBy(results, ({ query }) => parseQuery(query).suite).map((group) =>
    row(parseQuery(group[0].query).suite, (status) => group.filter((result) => result.status === status).length || '.'),
  );
  return [row('', (status) => status), ...rows].join('\n');
}
