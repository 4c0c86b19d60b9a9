/** The results of a run, as data. */

import type { DeviceInfo } from '@texelcl/runtime';
import type { Figures } from './measure';
import type { Comparison } from './run-case';
import type { Timing } from './trial';

export interface CaseResult {
  readonly name: string;
  readonly group: string;
  /** One for each device; none if the case failed. */
  readonly timings: readonly Timing[];
  readonly comparison?: Comparison;
  /** How many times as fast the first device is as the second. Absent unless their outputs match. */
  readonly speedup?: number;
  /** For a point operation, the first device's bandwidth over that of its copy. */
  readonly shareOfCopy?: number;
  readonly error?: string;
}

export interface MeasureResult {
  readonly name: string;
  readonly group: string;
  /** One for each device, or one in all. */
  readonly figures: readonly Figures[];
  readonly error?: string;
}

/** The first device against the second, over one group or over `all`. Means are geometric. */
export interface Summary {
  readonly group: string;
  readonly cases: number;
  /** How many of them ran on both devices with matching outputs. Only these count in the figures. */
  readonly compared: number;
  readonly speedup: number;
  readonly worst: { readonly name: string; readonly speedup: number };
  /** From source to the end of the first run. */
  readonly firstResultSpeedup: number;
}

export interface BenchReport {
  readonly devices: readonly DeviceInfo[];
  /** That of the generated images. Empty if only the user's own jobs ran. */
  readonly size: readonly number[];
  readonly cases: readonly CaseResult[];
  readonly measures: readonly MeasureResult[];
  /** One for each group that has a speed-up, and one for `all` if there are several. */
  readonly summaries: readonly Summary[];
  /** Over the cases that have a speed-up; `null` if none has. */
  readonly geomeanSpeedup: number | null;
  readonly geomeanSpeedupByGroup: Readonly<Record<string, number | null>>;
}

export function summarize(
  cases: readonly CaseResult[],
): Pick<BenchReport, 'summaries' | 'geomeanSpeedup' | 'geomeanSpeedupByGroup'> {
  const groups = [...new Set(cases.map(({ group }) => group))];
  const byGroup = groups.map((group) =>
    summaryOf(
      group,
      cases.filter((each) => each.group === group),
    ),
  );
  const all = summaryOf('all', cases);
  return {
    summaries: [...byGroup, ...(groups.length > 1 ? [all] : [])].filter((summary) => summary !== undefined),
    geomeanSpeedup: all?.speedup ?? null,
    geomeanSpeedupByGroup: Object.fromEntries(groups.map((group, index) => [group, byGroup[index]?.speedup ?? null])),
  };
}

function summaryOf(group: string, cases: readonly CaseResult[]): Summary | undefined {
  const compared = cases.flatMap(({ name, speedup, timings }) =>
    speedup === undefined ? [] : [{ name, speedup, timings }],
  );
  if (compared.length === 0) return undefined;
  const [slowest] = compared.toSorted((a, b) => a.speedup - b.speedup);
  const firstResultMs = ({ buildMs, ms }: Timing): number => buildMs + ms;
  return {
    group,
    cases: cases.length,
    compared: compared.length,
    speedup: geometricMean(compared.map(({ speedup }) => speedup)),
    worst: { name: slowest.name, speedup: slowest.speedup },
    firstResultSpeedup: geometricMean(compared.map(({ timings: [a, b] }) => firstResultMs(b) / firstResultMs(a))),
  };
}

function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Why a case or measure counts as failed. */
export function describeFault({
  name,
  error,
  comparison,
}: Pick<CaseResult, 'name' | 'error' | 'comparison'>): string | undefined {
  if (error) return `${name} failed: ${error}`;
  const differing = Object.entries(comparison?.objects ?? {}).filter(([, { matches }]) => !matches);
  if (differing.length === 0) return undefined;
  const details = differing.map(
    ([object, { beyond, values, first }]) =>
      `${beyond} of ${values} values of '${object}' (value ${first?.index} is ${first?.actual} on A, ${first?.expected} on B)`,
  );
  return `${name} differs in ${details.join(', and in ')}`;
}
