/** A second version of a body, for the bulk of a large launch: without its edge cases, and several work-items at a time. */

import type { LoweredKernel } from '../ir/kernel';
import type { Body } from '../ir/nodes';
import { BOOL } from '../ir/types';
import { someNode, visit } from '../ir/walk';
import { simplifyBody } from '../passes/simplify';
import type { Size3 } from '../variant';
import { costOf } from './cost';
import { assumeInterior, type Interior } from './interior';
import { type SampleLaunch, Samples } from './interior/samples';
import { isAccess } from './machine';
import type { FastPath } from './units/versions';
import { canVectorize, vectorize, type Width } from './vectorize';

const WIDE_COST_PER_ACCESS = 64;
const NARROWEST: Width = 4;
export const WIDEST: Width = 8;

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
  const wanted = chooseWidth(placed);
  const axis = localSize?.findIndex((size) => size % NARROWEST === 0) ?? 0;
  const vectors = axis >= 0 && !variant.disabled?.includes('vectorize') && canVectorize(placed);
  if (!vectors) return applies && { body: placed, step: [1, 1, 1], applies };
  const width = localSize && localSize[axis] % wanted !== 0 ? NARROWEST : wanted;
  const step: Size3 = [axis === 0 ? width : 1, axis === 1 ? width : 1, axis === 2 ? width : 1];
  return { ...vectorize(placed, axis, width), step, applies };
}

/**
 * A long chain of arithmetic waits on each result, and two vectors side by side fill those gaps. Code that moves pixels
 * or loops over them only runs out of registers.
 */
function chooseWidth(body: Body): Width {
  let accesses = 0;
  visit(body, (node) => isAccess(node) && node.root.kind !== 'launch' && accesses++);
  const loops = someNode(body, (node) => node.op === 'loop');
  return !loops && costOf(body) >= WIDE_COST_PER_ACCESS * accesses ? WIDEST : NARROWEST;
}
