import { describeChecks } from '@texelcl/compiler/internal';
import type { LoadedJob } from '@texelcl/jobs';
import type { CheckReport } from '@texelcl/runtime';

/** A finding of the checker, laid out as the compiler's diagnostics are. */
export function renderReport(report: CheckReport, { programs }: LoadedJob): string {
  const { location } = report;
  const text = programs
    .flatMap(({ sources, headers }) => [
      ...sources,
      ...Object.entries(headers).map(([name, header]) => ({ name, text: header })),
    ])
    .find(({ name }) => name === location?.file)?.text;
  return renderReportAt(report, location && text?.split(/\r\n?|\n/)[location.line - 1]);
}

/** `source` is the line that the report points to. */
export function renderReportAt(
  { severity, kind, message, kernel, location, workItem, count }: CheckReport,
  source: string | undefined,
): string {
  const lines = [
    `${location ? `${location.file}:${location.line}:${location.column}: ` : ''}${severity}[${kind}]: ${message}`,
  ];
  if (location && source)
    lines.push(`  ${source}`, `  ${source.slice(0, location.column - 1).replace(/[^\t]/g, ' ')}^`);
  const times = count === 1 ? 'once' : `${count} times`;
  lines.push(
    `  in '${kernel}', ${times}${workItem ? `, ${count === 1 ? '' : 'first '}at work-item (${workItem.join(', ')})` : ''}`,
  );
  return lines.join('\n');
}

/** The closing line of a check, which says what it looked for. */
export function summarizeReports(
  reports: readonly CheckReport[],
  { silence, enable }: { readonly silence?: readonly string[]; readonly enable?: readonly string[] } = {},
): string {
  const counted = (severity: string): string => {
    const count = reports.filter((report) => report.severity === severity).length;
    return `${count} ${severity}${count === 1 ? '' : 's'}`;
  };
  const found = reports.length === 0 ? 'no undefined behaviour found' : `${counted('error')}, ${counted('warning')}`;
  return `${found}; looked for ${describeChecks(silence, enable)}`;
}
