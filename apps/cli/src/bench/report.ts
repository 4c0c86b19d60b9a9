/** The results of a run, as data and as Markdown tables. */

import type { DeviceInfo } from '@texelcl/runtime';
import { markdownTable } from 'markdown-table';
import { figure } from '../terminal';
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

export interface BenchReport {
  readonly devices: readonly DeviceInfo[];
  readonly size: readonly number[];
  readonly filtering: string;
  readonly buildOptions: string;
  readonly disabledOptimizations: readonly string[];
  readonly cases: readonly CaseResult[];
  readonly measures: readonly MeasureResult[];
  /** Over the cases that have a speed-up; `null` if none has. */
  readonly geomeanSpeedup: number | null;
  readonly geomeanSpeedupByGroup: Readonly<Record<string, number | null>>;
}

export function geomeans(cases: readonly CaseResult[]): Pick<BenchReport, 'geomeanSpeedup' | 'geomeanSpeedupByGroup'> {
  const geomean = (some: readonly CaseResult[]): number | null => {
    const logs = some.flatMap(({ speedup }) => (speedup === undefined ? [] : [Math.log(speedup)]));
    return logs.length > 0 ? Math.exp(logs.reduce((sum, log) => sum + log) / logs.length) : null;
  };
  const byGroup = cases.map(({ group }) => [group, geomean(cases.filter((each) => each.group === group))]);
  return { geomeanSpeedup: geomean(cases), geomeanSpeedupByGroup: Object.fromEntries(byGroup) };
}

export function renderReport(report: BenchReport, deviceNames: readonly string[]): string {
  const letters = deviceNames.map((_, index) => 'AB'[index]);
  const { cases, measures } = report;
  return [
    deviceNames.map((name, index) => `${letters[index]}: ${name}`).join('\n'),
    cases.length > 0 && caseTable(cases, letters),
    renderGeomeans(report),
    cases
      .flatMap(({ name, shareOfCopy }) =>
        shareOfCopy ? [`${name} reaches ${figure(100 * shareOfCopy)}% of A's copy bandwidth.`] : [],
      )
      .join('\n'),
    measureTable(
      measures.filter(({ group }) => group === 'overhead'),
      letters,
    ),
    measureTable(
      measures.filter(({ group }) => group === 'tools'),
      ['This machine'],
    ),
    renderBounds(cases),
    [...cases, ...measures].flatMap((result) => describeFault(result) ?? []).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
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

function table(rows: readonly (readonly string[])[]): string {
  return markdownTable(rows, { align: rows[0].map((_, column) => (column === 0 ? 'l' : 'r')) });
}

function caseTable(cases: readonly CaseResult[], letters: readonly string[]): string {
  const paired = letters.length > 1;
  const each = (title: string): string[] => letters.map((letter) => `${letter} ${title}`);
  const searched = letters.flatMap((_, index) =>
    cases.some(({ timings }) => timings[index]?.workGroups.some(Boolean)) && index > 0 ? [index] : [],
  );
  const header = [
    'Case',
    ...each('ms'),
    ...(paired ? ['A speed-up', 'Largest difference'] : []),
    ...each('GB/s'),
    ...each('build ms'),
    ...searched.map((index) => `${letters[index]} work-group`),
  ];
  const rows = cases.map(({ name, timings, speedup, comparison, error }) => {
    if (error) return [name, 'failed'];
    const worst = Math.max(0, ...Object.values(comparison?.objects ?? {}).map((agreement) => agreement.worst));
    return [
      name,
      ...timings.map(({ ms }) => figure(ms)),
      ...(paired
        ? [
            speedup ? `${speedup.toFixed(2)}x` : 'differs',
            Number.isInteger(worst) ? `${worst}` : worst.toExponential(1),
          ]
        : []),
      ...timings.map(({ gigabytesPerSecond }) => figure(gigabytesPerSecond)),
      ...timings.map(({ buildMs }) => buildMs.toFixed(0)),
      ...searched.map((index) =>
        timings[index].workGroups.length > 2
          ? 'for each step'
          : timings[index].workGroups.map((shape) => shape?.join('x') ?? 'its own').join(', '),
      ),
    ];
  });
  return table([header, ...rows]);
}

function renderGeomeans({ cases, geomeanSpeedup, geomeanSpeedupByGroup }: BenchReport): string {
  if (geomeanSpeedup === null) return '';
  const counted = cases.filter(({ speedup }) => speedup !== undefined).length;
  const groups = Object.entries(geomeanSpeedupByGroup).flatMap(([group, mean]) =>
    mean ? [`${group} ${mean.toFixed(2)}x`] : [],
  );
  return `Geometric mean of A over B, ${counted} of ${cases.length} cases: ${geomeanSpeedup.toFixed(2)}x${groups.length > 1 ? ` (${groups.join(', ')})` : ''}`;
}

function measureTable(measures: readonly MeasureResult[], columns: readonly string[]): string {
  const rows = measures.flatMap(({ figures }) =>
    Object.keys(figures[0] ?? {}).map((label) => [label, ...figures.map((each) => figure(each[label]))]),
  );
  return rows.length > 0 ? table([['Measure', ...columns], ...rows]) : '';
}

function renderBounds(cases: readonly CaseResult[]): string {
  if (!cases.some(({ comparison }) => comparison)) return '';
  const exceptions = new Map<string, string[]>();
  for (const { name, comparison } of cases) {
    const { relative, codes, outliers, ignoreAlpha, reason } = comparison?.bound ?? {};
    if (!reason) continue;
    const limits = [
      relative && `within ${relative.toExponential(1)}`,
      codes && `within ${codes} code${codes > 1 ? 's' : ''}`,
      ignoreAlpha && 'in red, green and blue',
      outliers && `but for ${outliers} of the values`,
    ];
    const text = `${limits.filter(Boolean).join(', ')} (${reason})`;
    exceptions.set(text, [...(exceptions.get(text) ?? []), name]);
  }
  const lines = [...exceptions].map(([text, names]) => `\n- ${names.join(', ')}: ${text}`);
  return `Outputs match if integers are equal and floats within 1e-4 of max(1, |value|)${lines.length > 0 ? ', except:' : '.'}${lines.join('')}`;
}
