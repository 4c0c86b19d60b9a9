import { parseQuery } from './query';
import { type CaseResult, STATUSES, type Status } from './report';

export interface MatrixCell {
  /** The worst among the cases. It is `skip` only if all were skipped. */
  readonly status: Status;
  readonly counts: Readonly<Partial<Record<Status, number>>>;
  /** Selects the cell's cases. */
  readonly query: string;
  /** The first case with that status. */
  readonly example: CaseResult;
  /** The first case with each status. */
  readonly examples?: Readonly<Partial<Record<Status, CaseResult>>>;
}

export interface Matrix {
  /** The suites. */
  readonly features: readonly string[];
  /** A cell for each feature, undefined where there was no case. Cases that have no format are in the row `any`. */
  readonly rows: readonly { readonly format: string; readonly cells: readonly (MatrixCell | undefined)[] }[];
}

const severity = (status: Status): number => (status === 'skip' ? -1 : STATUSES.indexOf(status));

/** Results by format and feature. */
export function resultMatrix(results: readonly CaseResult[]): Matrix {
  const features = new Set<string>();
  const rows = new Map<string, Map<string, MatrixCell>>();
  for (const result of results) {
    const { suite, params } = parseQuery(result.query);
    const format = String(params.format ?? 'any');
    const row = rows.get(format) ?? new Map<string, MatrixCell>();
    const { example = result, examples, counts = {} as MatrixCell['counts'] } = row.get(suite) ?? {};
    const worst = severity(result.status) > severity(example.status) ? result : example;
    features.add(suite);
    rows.set(format, row);
    row.set(suite, {
      status: worst.status,
      counts: { ...counts, [result.status]: (counts[result.status] ?? 0) + 1 },
      query: params.format ? `${suite}:*:format=${format}` : suite,
      example: worst,
      examples: { [result.status]: result, ...examples },
    });
  }
  return {
    features: [...features],
    rows: [...rows].map(([format, row]) => ({ format, cells: [...features].map((feature) => row.get(feature)) })),
  };
}
