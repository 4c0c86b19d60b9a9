import type { ErrorCode } from '@texelcl/formats';
import type { CaseContext } from './case-context';
import type { Params } from './params';

export interface Test<P extends Params = Params> {
  /** In lower case, with underscores. */
  readonly name: string;
  /** The section of the specification that it checks, by title. */
  readonly spec: string;
  /** They must not depend on the device, so that a query means the same everywhere. A `format` is a row of the matrix. */
  readonly cases: Iterable<P>;
  /** Passes by returning. Any error that it does not catch is a failure. */
  run(t: CaseContext, params: P): void | Promise<void>;
  /** @internal For an invalid call, the codes that it may give. A case that crashes cannot tell its reproducer. */
  rightErrors?(params: P): readonly ErrorCode[];
}

export interface Suite {
  readonly name: string;
  readonly tests: readonly Test[];
}

/** Gives `run` the types of the parameters. */
export function defineTest<P extends Params>(test: Test<P>): Test {
  return test;
}
