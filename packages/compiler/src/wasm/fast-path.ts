/** A second version of a body, for the bulk of a large launch: without its edge cases, and several work-items at a time. */

import { Builder } from '../ir/builder';
import { u32 } from '../ir/constants';
import type { LoweredKernel } from '../ir/kernel';
import type { Body, IrFunction, Node } from '../ir/nodes';
import { BOOL } from '../ir/types';
import { countNodes, someNode, visit } from '../ir/walk';
import { simplifyBody } from '../passes/simplify';
import type { Size3 } from '../variant';
import { costOf } from './cost';
import { assumeInterior, type Interior } from './interior';
import { type SampleLaunch, Samples } from './interior/samples';
import { isAccess, type MemoryAccess } from './machine';
import { BOX_CORNERS, type FastPath, type IdBounds, SINGLE, type Versions } from './units/versions';
import { canVectorize, vectorize, type Width } from './vectorize';

const WIDE_COST_PER_ACCESS = 64;
const NARROWEST: Width = 4;
const WIDTHS: readonly Width[] = [4, 8, 16];
const LIGHT_BODY_NODES = 400;
const TINY_BODY_NODES = 150;
const POINTWISE_ACCESSES = 6;
/** The most work-items that have private memory at once, outside a group that meets barriers. */
export const PRIVATE_COPIES = 8;

/** The body for boxes of work-items that meet no edge, with the test of a box. `localSize` makes each box a work-group. */
export function interiorPath(
  general: Body,
  { fastMath }: LoweredKernel,
  sample: SampleLaunch,
  localSize: Size3 | undefined,
): FastPath {
  const { body, test } = assumeInterior(general, new Samples(sample, localSize, general));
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

/** Does several work-items at once wherever that can be done. */
export function vectorPaths(versions: Versions, localSize: Size3 | undefined, hasBarriers: boolean): Versions {
  const { body: general, fast } = versions;
  const wide = sweepOf(fast?.body ?? general, localSize, chooseWidth(fast?.body ?? general, hasBarriers));
  if (!wide) return versions;
  // A work-group that touches an edge leaves the fast path whole, and in a picture many do. A loop may reach an edge
  // from every work-item, if only with arguments other than the sample's.
  const hasManyEdges = localSize !== undefined || someNode(general, (node) => node.op === 'loop');
  const edges = hasManyEdges && fast?.applies ? sweepOf(general, localSize, NARROWEST) : undefined;
  return { body: general, edges, fast: { ...wide, applies: fast?.applies } };
}

function sweepOf(body: Body, localSize: Size3 | undefined, wanted: Width): FastPath | undefined {
  const axis = localSize?.findIndex((size) => size % NARROWEST === 0) ?? 0;
  if (axis < 0 || !canVectorize(body)) return undefined;
  const width = WIDTHS.findLast((each) => each <= wanted && (localSize?.[axis] ?? each) % each === 0) ?? NARROWEST;
  const step: Size3 = [axis === 0 ? width : 1, axis === 1 ? width : 1, axis === 2 ? width : 1];
  return { ...vectorize(body, axis, width), step };
}

const isMemoryAccess = (node: Node): node is MemoryAccess => isAccess(node) && node.root.kind !== 'launch';

/**
 * A long chain of arithmetic waits on each result, and vectors side by side fill those gaps. A short body of scalars
 * shares its overhead among more work-items, and moves bytes 16 at a time. Work-items that each walk down a column
 * wait for memory, and many in step fetch several cache lines at once. Code that moves whole pixels only runs out of
 * registers, and the wider a stencil's vectors are, the more of its edge takes the general path.
 */
function chooseWidth(body: Body, hasBarriers: boolean): Width {
  const accesses: MemoryAccess[] = [];
  visit(body, (node) => isMemoryAccess(node) && accesses.push(node));
  const loops = someNode(body, (node) => node.op === 'loop');
  const isLight =
    countNodes(body) <= LIGHT_BODY_NODES &&
    !someNode(body, ({ type }) => type.kind === 'numeric' && (type.lanes > 3 || type.bits === 64));
  const hasArrays = !hasBarriers && accesses.some(({ root }) => root.kind === 'private');
  if (isLight && !loops && !hasArrays && (hasBarriers || accesses.length <= POINTWISE_ACCESSES)) return 16;
  const walksBuffer = (node: Node): boolean =>
    node.op === 'loop' && someNode(node.body, (inner) => inner.op === 'write' && inner.root.kind === 'allocation');
  const usesImages = accesses.some(({ guarded }) => guarded);
  const isTiny = countNodes(body) <= TINY_BODY_NODES && !hasArrays;
  if (isTiny && !usesImages && someNode(body, walksBuffer)) return 16;
  const loopsOverMemory = someNode(body, (node) => node.op === 'loop' && someNode(node.body, isMemoryAccess));
  if (isTiny && isLight && loops && !loopsOverMemory) return 16;
  if (loops) return isLight ? 8 : NARROWEST;
  return costOf(body) >= WIDE_COST_PER_ACCESS * accesses.length ? 8 : NARROWEST;
}
