/**
 * Makes a copy of a body for the interior of a launch: without the clamps, bounds checks and edge tests that have the
 * same outcome for every work-item there. A test of a few comparisons tells whether a box of work-items is interior.
 *
 *     in[clamp(x - 1, 0, w - 1)]   ->   in[x - 1], for a box in which least x >= 1 and greatest x <= w
 *
 * A box that lies within one row of `i / w` has one quotient, so `i % w` rises with the work-item as `x` does.
 *
 * The sample launch only chooses what to assume. The test is exact for any launch.
 *
 * Requires: bounds are enforced, and roots are not yet placed.
 */

import type { Builder } from '../../ir/builder';
import { bool } from '../../ir/constants';
import type { Body, Node, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { asNumeric, U32 } from '../../ir/types';
import { SHARED_QUOTIENT } from '../machine';
import type { IdBounds } from '../units/versions';
import { type Bound, evaluate, isTracked, termsKey } from './bounds';
import { findCounters } from './counters';
import { type Assumptions, Intervals } from './intervals';
import type { Samples } from './samples';

const NEAR = 2 ** 30;

export interface Interior {
  readonly body: Body;
  /** Absent if nothing had to be assumed. It reads the launch block by offsets, as the body does. */
  readonly test?: (builder: Builder, ids: IdBounds) => Value;
}

export function assumeInterior(general: Body, samples: Samples): Interior {
  const { body, counters } = findCounters(general);
  const intervals = new Intervals(samples, counters);
  // Of assumptions that differ only by a constant, the tightest implies the others.
  const tightest = new Map<string, Bound>();
  const assume = (assumptions: Assumptions): void => {
    for (const bound of assumptions) {
      const key = termsKey(bound);
      if (bound.constant <= (tightest.get(key) ?? bound).constant) tightest.set(key, bound);
    }
  };
  const interior = rewriteBody(body, (_, builder, node) => {
    // What the arguments alone decide is a setting, which the next launch may change.
    if (node.type.kind !== 'numeric' || samples.uniform(node)) return undefined;
    if (isTracked(node)) intervals.of(node);
    if (node.args.length !== 2 || !node.args.every(isTracked)) return undefined;
    for (const [outcome, assumptions] of outcomes(node, intervals, (value) => builder.mapped(value))) {
      if (!assumptions) continue;
      assume(assumptions);
      return builder.mapped(outcome);
    }
    const row = node.op === 'div' || node.op === 'rem' ? intervals.sharedQuotient(node) : undefined;
    if (!row) return undefined;
    assume(row.assumes);
    const [dividend, divisor] = node.args.map((arg) => builder.convert(U32, builder.mapped(arg)));
    const quotient = builder.target(SHARED_QUOTIENT, [dividend, divisor]);
    const result = node.op === 'div' ? quotient : builder.op('sub', dividend, builder.op('mul', quotient, divisor));
    return builder.convert(node.type, result);
  });
  if (tightest.size === 0) return { body: interior };
  return {
    body: interior,
    test(builder, ids) {
      const at = { builder, ids, values: new Map() };
      const least = [...tightest.values()]
        .map((bound) => evaluate(bound, at))
        .reduce((a, b) => builder.op('min', a, b));
      return builder.op('ge', least, 0);
    },
  };
}

/** What a node may turn out to be, each with what that takes. */
function outcomes(
  { op, args }: Node,
  intervals: Intervals,
  mapped: (value: Value) => Value,
): (readonly [Value, Assumptions | undefined])[] {
  const [a, b] = op === 'gt' || op === 'ge' ? args.toReversed() : args;
  const below = (low: Value, high: Value, gap = 0): Assumptions | undefined => {
    const [first, second] = [splitSum(mapped(low)), splitSum(mapped(high))];
    if (first.base !== second.base) return intervals.below(low, high, gap);
    // As `x - 1` and `x + 2`, whose intervals overlap. They are that far apart unless one has wrapped round.
    const [above, under] = [intervals.below(low, high, -NEAR), intervals.below(high, low, -NEAR)];
    return above && under && ((second.added - first.added) | 0) >= gap ? [...above, ...under] : undefined;
  };
  switch (op) {
    case 'min':
    case 'max':
      return [
        [op === 'min' ? a : b, below(a, b)],
        [op === 'min' ? b : a, below(b, a)],
      ];
    case 'lt':
    case 'gt':
    case 'le':
    case 'ge': {
      const gap = op === 'lt' || op === 'gt' ? 1 : 0;
      return [
        [bool(true), below(a, b, gap)],
        [bool(false), below(b, a, 1 - gap)],
      ];
    }
    case 'eq':
    case 'ne':
      return [[bool(op === 'ne'), below(a, b, 1) ?? below(b, a, 1)]];
    default:
      return [];
  }
}

/** A value as some other plus a constant, modulo 2^32. */
function splitSum(value: Value): { base: Value; added: number } {
  let sum = { base: value, added: 0 };
  while (sum.base.op === 'add' && sum.base.args[1].op === 'const' && asNumeric(sum.base.type).bits === 32)
    sum = { base: sum.base.args[0], added: (sum.added + Number(sum.base.args[1].lanes[0])) | 0 };
  return sum;
}
