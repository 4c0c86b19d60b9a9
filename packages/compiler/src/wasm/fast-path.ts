/** A second version of a body, for the bulk of a large launch: without its edge cases, and several work-items at a time. */

import { Builder } from '../ir/builder';
import { u32 } from '../ir/constants';
import type { LoweredKernel } from '../ir/kernel';
import type { Body, IrFunction } from '../ir/nodes';
import { BOOL } from '../ir/types';
import { someNode, visit } from '../ir/walk';
import { simplifyBody } from '../passes/simplify';
import type { Size3 } from '../variant';
import { costOf } from './cost';
import { assumeInterior, type Interior } from './interior';
import { type SampleLaunch, Samples } from './interior/samples';
import { isAccess } from './machine';
import { BOX_CORNERS, type FastPath, type IdBounds, SINGLE, type Versions } from './units/versions';
import { canVectorize, vectorize, type Width } from './vectorize';

const WIDE_COST_PER_ACCESS = 64;
const NARROWEST: Width = 4;
export const WIDEST: Width = 8;

/** The body for boxes of work-items that meet no edge, with the test of a box. `localSize` makes each box a work-group. */
export function interiorPath(
  general: Body,
  { fastMath }: LoweredKernel,
  sample: SampleLaunch,
  localSize: Size3 | undefined,
): FastPath {
  const { body, test } = assumeInterior(general, new Samples(sample, localSize));
  return {
    // What one phase writes another reads, so no access here is dead.
    body: simplifyBody(body, { fastMath, localSize, keepAccesses: true }),
    step: SINGLE,
    applies: test && testFunction(test, localSize ?? SINGLE),
  };
}

function testFunction(test: NonNullable<Interior['test']>, localSize: Size3): IrFunction {
  const builder = new Builder();
  const ids: IdBounds = ({ id, dimension }) => {
    if (id === 'global') return BOX_CORNERS[dimension];
    if (id === 'local') return [u32(0), u32(localSize[dimension] - 1)];
    const group = builder.op('div', BOX_CORNERS[dimension][0], localSize[dimension]);
    return [group, group];
  };
  const body = builder.body(() => builder.return(test(builder, ids)));
  return { name: 'interior', parameters: BOX_CORNERS.flat(), result: BOOL, body, library: true };
}

/** The fast path, or the general one if there is none, for several work-items at once. Undefined if that cannot be done. */
export function vectorPath({ body: general, fast }: Versions, localSize: Size3 | undefined): FastPath | undefined {
  const body = fast?.body ?? general;
  const axis = localSize?.findIndex((size) => size % NARROWEST === 0) ?? 0;
  if (axis < 0 || !canVectorize(body)) return undefined;
  const wanted = chooseWidth(body);
  const width = localSize && localSize[axis] % wanted !== 0 ? NARROWEST : wanted;
  const step: Size3 = [axis === 0 ? width : 1, axis === 1 ? width : 1, axis === 2 ? width : 1];
  return { ...vectorize(body, axis, width), step, applies: fast?.applies };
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
