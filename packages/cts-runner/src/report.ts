/** The record of a run, as plain data that survives JSON. */
import type { DeviceInfo } from '@texelcl/runtime';
import { version as packageVersion } from '../package.json';
import type { CallTrail, Finding } from './fault';
import { CtsInputError } from './input-error';
import type { Selection, Shard } from './selection';

export const DEFAULT_SEED = 1;

/** `warn` is a departure where the specification is unclear. `crash` is a lost device or a dead process. */
export const STATUSES = ['pass', 'warn', 'skip', 'fail', 'crash', 'timeout'] as const;
export type Status = (typeof STATUSES)[number];

export interface CaseResult extends Partial<Finding>, CallTrail {
  readonly query: string;
  readonly status: Status;
  readonly durationMs: number;
  /** What the driver printed, where it was run in a process of its own. */
  readonly output?: string;
  /** The section of the specification that was broken, by title. */
  readonly spec?: string;
  /** With the option `reproducers`, a C program that shows a failure or a crash. */
  readonly reproducer?: string;
}

export interface Report {
  /** Of this format. */
  readonly version: 1;
  /** Of the suites. */
  readonly runnerVersion: string;
  readonly device: DeviceInfo;
  readonly seed: number;
  readonly queries: readonly string[];
  readonly quick: boolean;
  readonly shard: Shard;
  /** The queries that select no case. */
  readonly unmatched: readonly string[];
  /** How many cases were selected. An interrupted run has fewer results. */
  readonly selected: number;
  readonly results: readonly CaseResult[];
}

export interface ReportFields extends Selection, Pick<Report, 'device' | 'unmatched' | 'selected' | 'results'> {
  readonly seed?: number;
}

export function createReport(fields: ReportFields): Report {
  const {
    device,
    seed = DEFAULT_SEED,
    queries = [],
    quick = false,
    shard = { index: 1, count: 1 },
    unmatched,
    selected,
    results,
  } = fields;
  return {
    version: 1,
    runnerVersion: packageVersion,
    device,
    seed,
    queries,
    quick,
    shard,
    unmatched,
    selected,
    results,
  };
}

/** Reads a report's JSON. `name` is for errors. */
export function parseReport(text: string, name: string): Report {
  let report: Report;
  try {
    report = JSON.parse(text.trim());
  } catch (error) {
    throw new CtsInputError(`${name} is not JSON: ${(error as Error).message}`);
  }
  if (typeof report?.version === 'number' && report.version !== 1) {
    throw new CtsInputError(`${name} is a report of version ${report.version}, and this release reads version 1`);
  }
  const isResult = (result: CaseResult): boolean =>
    typeof result?.query === 'string' && STATUSES.includes(result.status);
  const wellFormed =
    report?.version === 1 &&
    typeof report.device?.name === 'string' &&
    [report.seed, report.selected, report.shard?.index, report.shard?.count].every(Number.isInteger) &&
    [report.queries, report.unmatched, report.results].every(Array.isArray) &&
    report.results.every(isResult);
  if (!wellFormed) throw new CtsInputError(`${name} is not a conformance report`);
  return report;
}

/** Names the first way in which two reports are not of the same run, whatever their shards; undefined if they are. */
export function runDifference(a: Report, b: Report): string | undefined {
  const traits = (report: Report): Record<string, unknown> => ({
    seed: report.seed,
    version: report.runnerVersion,
    device: report.device.name,
    driver: report.device.driver,
    selection: [...report.queries, ...(report.quick ? ['--quick'] : [])].join(' ') || '*',
    'count of shards': report.shard.count,
  });
  const [first, second] = [traits(a), traits(b)];
  const trait = Object.keys(first).find((name) => first[name] !== second[name]);
  return trait && `the ${trait} is ${first[trait]} in one and ${second[trait]} in the other`;
}

/** Joins the reports of all the shards of one run. Throws if any is missing, repeated, unfinished or of another run. */
export function mergeReports(reports: readonly Report[]): Report {
  const [first] = reports;
  if (!first) throw new CtsInputError('there are no reports to merge');
  const { count } = first.shard;
  for (const report of reports) {
    const difference = runDifference(first, report);
    if (difference) throw new CtsInputError(`the reports are not of one run: ${difference}`);
    if (report.results.length < report.selected) {
      throw new CtsInputError(
        `shard ${report.shard.index}/${count} has only ${report.results.length} of its ${report.selected} results`,
      );
    }
  }
  const shards = [...reports].sort((a, b) => a.shard.index - b.shard.index);
  for (let index = 1; index <= Math.max(count, shards.length); index++) {
    const found = shards[index - 1]?.shard.index ?? Infinity;
    if (found !== index)
      throw new CtsInputError(
        `shard ${Math.min(found, index)}/${count} is ${found < index ? 'given twice' : 'missing'}`,
      );
  }
  // Cases are dealt to the shards in turn, so taking one from each in turn restores their order.
  const results = shards[0].results.flatMap((_, turn) => shards.flatMap((shard) => shard.results[turn] ?? []));
  return { ...first, shard: { index: 1, count: 1 }, selected: results.length, results };
}
