import { assess } from '../expectations';
import { parseQuery } from '../query';
import type { CaseResult, Report } from '../report';
import { escaped } from './markup';
import { evidence, groupBy, type RenderOptions, rerunCommand } from './text';

/** An unexpected result is a failure, or an error if it is a crash or a timeout. An expected failure counts as skipped. */
export function renderJUnit(report: Report, options: RenderOptions = {}): string {
  const { unexpected, problems } = assess(report, options.expectations);
  const expectedOf = new Map(unexpected.map(({ result, expected }) => [result, expected]));
  const tagOf = (result: CaseResult): string | undefined => {
    if (expectedOf.has(result)) return result.status === 'crash' || result.status === 'timeout' ? 'error' : 'failure';
    return result.status === 'pass' ? undefined : result.status === 'warn' ? 'system-out' : 'skipped';
  };
  const testCase = (result: CaseResult): string => {
    const { suite, test } = parseQuery(result.query);
    const tag = tagOf(result);
    const note = expectedOf.has(result) ? `, expected ${expectedOf.get(result)}` : '';
    const message = escaped([result.status + note, result.message].filter(Boolean).join(': '));
    const body =
      result.status === 'skip'
        ? ''
        : escaped([...evidence(result), `rerun: ${rerunCommand(report, result, options)}`].join('\n'));
    const child =
      tag === 'system-out'
        ? `<${tag}>${message}\n${body}</${tag}>`
        : tag
          ? `<${tag} message="${message}">${body}</${tag}>`
          : '';
    return `    <testcase classname="${escaped(`${suite}.${test}`)}" name="${escaped(result.query)}" time="${result.durationMs / 1000}">${child}</testcase>`;
  };
  const { device, seed, runnerVersion } = report;
  const properties = Object.entries({ device: device.name, driver: device.driver, seed, version: runnerVersion })
    .map(([name, value]) => `<property name="${name}" value="${escaped(value)}"/>`)
    .join('');
  const suites = groupBy(report.results, ({ query }) => parseQuery(query).suite).flatMap((results) => {
    const count = (tag: string): number => results.filter((result) => tagOf(result) === tag).length;
    const totals = `tests="${results.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
    const opening = `  <testsuite name="${escaped(parseQuery(results[0].query).suite)}" ${totals}>`;
    return [opening, `    <properties>${properties}</properties>`, ...results.map(testCase), '  </testsuite>'];
  });
  const faults = problems.map(
    (problem) =>
      `  <testsuite name="run" tests="1" failures="1"><testcase name="run"><failure message="${escaped(problem)}"/></testcase></testsuite>`,
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="${escaped(device.name)}">`,
    ...suites,
    ...faults,
    '</testsuites>',
    '',
  ].join('\n');
}
