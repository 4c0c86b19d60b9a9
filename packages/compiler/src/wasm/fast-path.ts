/** A second version of a body, for the bulk of a large launch: without its edge cases, and four work-items at a time. */

import type { LoweredKernel } from '../ir/kernel';
import type { Body } from '../ir/nodes';
import { BOOL } from '../ir/types';
import { countNodes } from '../ir/walk';
import { simplifyBody } from '../passes/simplify';
import type { Size3 } from '../variant';
import { assumeInterior, type Interior } from './interior';
import { type SampleLaunch, Samples } from './interior/samples';
import type { FastPath } from './units/versions';
import { canVectorize, vectorize, WIDTH } from './vectorize';

/** Past this size, engines take longer to optimise the vector version than it is likely to save. */
const LARGEST_VECTORIZED_NODES = 8000;

/** `place` finishes a body as the general version was finished. Undefined if there is nothing to gain. */
export function chooseFastPath(
  body: Body,
  kernel: LoweredKernel,
  sample: SampleLaunch,
  place: (body: Body) => Body,
): FastPath | undefined {
  const { variant, reflection, fastMath } = kernel;
  const localSize = reflection.observesGroup ? variant.localSize : undefined;
  let interior: Interior = { body };
  if (!variant.disabled?.includes('drop-clamps')) {
    interior = assumeInterior(body, new Samples(sample, localSize));
    // What one phase writes another reads, so no access here is dead.
    interior = { ...interior, body: simplifyBody(interior.body, { fastMath, localSize, keepAccesses: true }) };
  }
  const { test } = interior;
  const applies: FastPath['applies'] =
    test &&
    ((builder, ids) => {
      const outcome = { name: 'interior', type: BOOL };
      for (const node of place(builder.body(() => builder.set(outcome, test(builder, ids))))) builder.add(node);
      return builder.get(outcome);
    });

  const placed = place(interior.body);
  const axis = localSize?.findIndex((size) => size % WIDTH === 0) ?? 0;
  const wide =
    axis >= 0 &&
    !variant.disabled?.includes('vectorize') &&
    canVectorize(placed) &&
    countNodes(placed) <= LARGEST_VECTORIZED_NODES;
  if (!wide) return applies && { body: placed, step: [1, 1, 1], applies };
  const step: Size3 = [axis === 0 ? WIDTH : 1, axis === 1 ? WIDTH : 1, axis === 2 ? WIDTH : 1];
  return { ...vectorize(placed, axis), step, applies };
}
