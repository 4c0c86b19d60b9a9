/**
 * Makes a copy of a body for the interior of a launch: without the clamps, bounds checks and edge tests that have the
 * same outcome for every work-item there. A test of a few comparisons tells whether a box of work-items is interior.
 *
 *     in[clamp(x - 1, 0, w - 1)]   ->   in[x - 1], for a box in which least x >= 1 and greatest x <= w
 *
 * The sample launch only chooses what to assume. The test is exact for any launch.
 *
 * Requires: bounds are enforced, and roots are not yet placed.
 */

import type { Builder } from '../../ir/builder';
import { bool } from '../../ir/constants';
import type { Body, Node, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import type { IdBounds } from '../units/versions';
import { type Bound, evaluate, isTracked, termsKey } from './bounds';
import { findCounters } from './counters';
import { type Assumptions, Intervals } from './intervals';
import type { Samples } from './samples';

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
  const interior = rewriteBody(body, (_, builder, node) => {
    // What the arguments alone decide is a setting, which the next launch may change.
    if (node.type.kind !== 'numeric' || samples.uniform(node)) return undefined;
    if (isTracked(node)) intervals.of(node);
    if (node.args.length !== 2 || !node.args.every(isTracked)) return undefined;
    for (const [outcome, assumptions] of outcomes(node, intervals)) {
      if (!assumptions) continue;
      for (const bound of assumptions) {
        const key = termsKey(bound);
        if (bound.constant <= (tightest.get(key) ?? bound).constant) tightest.set(key, bound);
      }
      return builder.mapped(outcome);
    }
    return undefined;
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
function outcomes({ op, args }: Node, intervals: Intervals): (readonly [Value, Assumptions | undefined])[] {
  const [a, b] = op === 'gt' || op === 'ge' ? args.toReversed() : args;
  switch (op) {
    case 'min':
    case 'max':
      return [
        [op === 'min' ? a : b, intervals.below(a, b)],
        [op === 'min' ? b : a, intervals.below(b, a)],
      ];
    case 'lt':
    case 'gt':
    case 'le':
    case 'ge': {
      const gap = op === 'lt' || op === 'gt' ? 1 : 0;
      return [
        [bool(true), intervals.below(a, b, gap)],
        [bool(false), intervals.below(b, a, 1 - gap)],
      ];
    }
    case 'eq':
    case 'ne':
      return [[bool(op === 'ne'), intervals.below(a, b, 1) ?? intervals.below(b, a, 1)]];
    default:
      return [];
  }
}
