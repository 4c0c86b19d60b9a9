/** What a run of a suite says about each of its cases. */

export interface Result {
  /** The file, as a filter matches it. */
  readonly file: string;
  readonly name: string;
  readonly status: 'pass' | 'fail' | 'skip';
  /** Why it failed or was skipped. */
  readonly reason?: string;
  /** Why a failure is no fault of the device. It still counts as one, but does not fail the run. */
  readonly excuse?: string;
  /** What was measured. */
  readonly note?: string;
}

export type Verdict = Pick<Result, 'status' | 'reason'>;

/** Runs a check that gives what is wrong, if anything is. An exception is a failure too. */
export async function verdictOf(check: () => Promise<string | undefined>): Promise<Verdict> {
  const reason = await check().catch(String);
  return reason === undefined ? { status: 'pass' } : { status: 'fail', reason };
}

/** One line for each failure without an excuse; for a test's message. */
export function failuresOf(results: readonly Result[]): string[] {
  return results
    .filter(({ status, excuse }) => status === 'fail' && !excuse)
    .map(({ file, name, reason }) => `${file}: ${name}: ${reason}`);
}
