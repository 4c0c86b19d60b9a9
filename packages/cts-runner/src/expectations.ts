/**
 * Known results. A file starts with `version 1`; each other line is an outcome and a query, and `#` starts a comment.
 * The last line that matches a case decides, and a case that none matches should pass.
 */
import { CtsInputError } from './input-error';
import { parseQuery, queryMatcher } from './query';
import type { CaseResult, Report, Status } from './report';

/** The statuses that each outcome allows. */
const OUTCOMES = {
  pass: ['pass', 'warn'],
  fail: ['fail'],
  crash: ['crash', 'timeout'],
  skip: ['skip'],
  flaky: ['pass', 'warn', 'fail', 'crash', 'timeout'],
} as const satisfies Record<string, readonly Status[]>;

export type ExpectedOutcome = keyof typeof OUTCOMES;

/** Gives the outcome expected of the case with this query. */
export type Expectations = (query: string) => ExpectedOutcome;

/** `name` is for errors. */
export function parseExpectations(text: string, name: string): Expectations {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ place: `${name}:${index + 1}`, words: line.replace(/#.*/, '').trim().split(/\s+/) }))
    .filter(({ words }) => words[0] !== '');
  const header = lines.shift();
  if (header?.words.join(' ').toLowerCase() !== 'version 1') {
    throw new CtsInputError(`${header?.place ?? name}: a file of expectations starts with the line 'version 1'`);
  }
  // A file that was written from a run names thousands of single cases, which are looked up and not matched.
  const rules = lines.map(({ place, words: [word, ...rest] }, order) => {
    const outcome = word.toLowerCase() as ExpectedOutcome;
    const query = rest.join(' ');
    if (!Object.hasOwn(OUTCOMES, outcome) || !query) {
      throw new CtsInputError(
        `${place}: write one of ${Object.keys(OUTCOMES).join(', ')} and then a query, not '${[word, ...rest].join(' ')}'`,
      );
    }
    try {
      return { outcome, order, matches: queryMatcher(query), key: indexKey(query) };
    } catch (error) {
      throw new CtsInputError(`${place}: ${(error as Error).message}`);
    }
  });
  const index = new Map<string, typeof rules>();
  for (const rule of rules) index.set(rule.key, index.get(rule.key)?.concat(rule) ?? [rule]);
  return (query) => {
    const parsed = parseQuery(query);
    const candidates = [indexKey(query), ''].flatMap(
      (key) => index.get(key)?.findLast((rule) => rule.matches(parsed)) ?? [],
    );
    return candidates.sort((a, b) => b.order - a.order)[0]?.outcome ?? 'pass';
  };
}

/** The one format that a query can match, or '' if it can match several. */
function indexKey(query: string): string {
  const format = String(parseQuery(query).params.format ?? '').toLowerCase();
  return /\*|cl_/.test(format) ? '' : format;
}

/** A file that expects exactly the results of a run. */
export function formatExpectations({ device, results }: Report): string {
  const outcomes: Partial<Record<Status, ExpectedOutcome>> = {
    fail: 'fail',
    crash: 'crash',
    timeout: 'crash',
    skip: 'skip',
  };
  const lines = results.flatMap(({ status, query }) => (outcomes[status] ? `${outcomes[status]} ${query}` : []));
  return ['version 1', `# ${device.name} (${device.driver})`.replace(/\s+/g, ' '), ...lines, ''].join('\n');
}

export interface Assessment {
  /** Whether nothing was unexpected, and something was tested. */
  readonly ok: boolean;
  readonly counts: Readonly<Record<Status, number>>;
  readonly unexpected: readonly { readonly result: CaseResult; readonly expected: ExpectedOutcome }[];
  /** What is wrong with the run as a whole. */
  readonly problems: readonly string[];
}

/** Without expectations, every failure, crash and timeout is unexpected. With them, so is a new pass or a new skip. */
export function assess(report: Report, expectations?: Expectations): Assessment {
  const { results, selected, unmatched } = report;
  const counts = { pass: 0, warn: 0, skip: 0, fail: 0, crash: 0, timeout: 0 };
  const unexpected = results.flatMap((result) => {
    counts[result.status]++;
    const expected = expectations?.(result.query) ?? (result.status === 'skip' ? 'skip' : 'pass');
    return (OUTCOMES[expected] as readonly Status[]).includes(result.status) ? [] : { result, expected };
  });
  const problems = unmatched.map((query) => `'${query}' selects no case`);
  if (selected === 0 && unmatched.length === 0) problems.push('no case was selected');
  if (results.length < selected) problems.push(`the run stopped after ${results.length} of ${selected} cases`);
  else if (selected > 0 && counts.skip === selected) problems.push('every case was skipped');
  return { ok: unexpected.length + problems.length === 0, counts, unexpected, problems };
}
