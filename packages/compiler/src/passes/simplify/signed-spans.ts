/**
 * Settles the test of `for (int y = Y - 1; y <= Y + 1; y++)`, though `Y` is unknown. The IR's integers wrap, so it
 * cannot say that `Y - 1 <= Y + 1`. But C does not let a signed sum overflow, so once the program has computed both,
 * there is no wrap anywhere between them.
 */

import type { Value } from '../../ir/nodes';
import { I32 } from '../../ir/types';
import { compareLanes } from './fold';
import { asBasePlusConstant } from './integers';
import type { ValueTable } from './value-table';

/** From `base + low` to `base + high`, each integer is one more than the last. */
interface Span {
  readonly low: number;
  readonly high: number;
}

export class SignedSpans {
  private readonly byBase = new Map<Value, Span | undefined>();

  constructor(private readonly scopes: ValueTable) {}

  /** Records, until the current scope ends, that the user's code has added `distance` to the `int` that is `from`. */
  record(from: Value, distance: number): void {
    const { base, constant } = asBasePlusConstant(from);
    if (!base) return;
    const step = { low: Math.min(constant, constant + distance), high: Math.max(constant, constant + distance) };
    const known = this.byBase.get(base);
    const touches = known && known.low <= step.high && step.low <= known.high;
    this.byBase.set(
      base,
      touches ? { low: Math.min(known.low, step.low), high: Math.max(known.high, step.high) } : step,
    );
    this.scopes.whenScopeEnds(() => this.byBase.set(base, known));
  }

  /** The outcome of a comparison of two values in one span. */
  settle(condition: Value): boolean | undefined {
    if (condition.op !== 'lt' && condition.op !== 'le' && condition.op !== 'gt' && condition.op !== 'ge')
      return undefined;
    if (condition.args[0].type !== I32) return undefined;
    const [left, right] = condition.args.map(asBasePlusConstant);
    const span = left.base && left.base === right.base ? this.byBase.get(left.base) : undefined;
    if (!span || [left, right].some(({ constant }) => constant < span.low || constant > span.high)) return undefined;
    return compareLanes(condition.op, left.constant, right.constant) === 1;
  }
}
