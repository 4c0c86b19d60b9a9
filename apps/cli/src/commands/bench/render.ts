/** A benchmark's report as Markdown tables. */

import { type BenchReport, type CaseResult, describeFault, type MeasureResult, type Summary } from '@texelcl/bench';
import { markdownTable } from 'markdown-table';
import { figure } from '../../terminal';

export function renderReport(report: BenchReport, deviceNames: readonly string[]): string {
  const letters = deviceNames.map((_, index) => 'AB'[index]);
  const { cases, measures } = report;
  return [
    deviceNames.map((name, index) => `${letters[index]}: ${name}`).join('\n'),
    cases.length > 0 && caseTable(cases, letters),
    summaryTable(report),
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

/** Each mean stands beside its worst case, and the count of cases that it leaves out. */
function summaryTable({ summaries }: BenchReport): string {
  const times = (ratio: number): string => `${ratio.toFixed(2)}x`;
  const row = ({ group, cases, compared, speedup, worst, firstResultSpeedup }: Summary): string[] => [
    group,
    `${compared} of ${cases}`,
    times(speedup),
    `${times(worst.speedup)} ${worst.name}`,
    times(firstResultSpeedup),
  ];
  const header = ['A over B', 'Cases', 'Geometric mean', 'Worst case', 'Source to first result'];
  return summaries.length > 0 ? table([header, ...summaries.map(row)]) : '';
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
    const { relative, scale, codes, integers, outliers, ignoreAlpha, reason } = comparison?.bound ?? {};
    if (!reason) continue;
    const limits = [
      relative && `within ${relative.toExponential(1)}${scale ? ` of max(${scale}, |value|)` : ''}`,
      codes && `within ${codes} code${codes > 1 ? 's' : ''}`,
      integers && `within ${integers}`,
      ignoreAlpha && 'in red, green and blue',
      outliers && `but for ${outliers} of the values`,
    ];
    const text = `${limits.filter(Boolean).join(', ')} (${reason})`;
    exceptions.set(text, [...(exceptions.get(text) ?? []), name]);
  }
  const lines = [...exceptions].map(([text, names]) => `\n- ${names.join(', ')}: ${text}`);
  return `Outputs match if integers are equal and floats within 1e-4 of max(1, |value|)${lines.length > 0 ? ', except:' : '.'}${lines.join('')}`;
}
