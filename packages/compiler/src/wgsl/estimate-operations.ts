import type { Body, IrFunction } from '../ir/nodes';
import { softwareCost } from '../ir/software-cost';
import { childBodies } from '../ir/walk';
import { constantTrips } from './control/counted-loops';
import type { Program } from './program';

/** The loops of the built-in library are all short: `fmod`'s is the longest. */
const LIBRARY_TRIPS = 32;

/** Roughly the most operations that one invocation runs, a lane each. Nothing, if a loop's length is not a constant. */
export function estimateOperations(program: Program): number | undefined {
  const totals = new Map<IrFunction, number>();
  let total = 0;
  for (const fn of program) {
    const trips = constantTrips(fn.body);
    const unknownTrips = fn.library ? LIBRARY_TRIPS : Number.POSITIVE_INFINITY;
    const count = (body: Body): number =>
      body.reduce((sum, node) => {
        if (node.op === 'call') return sum + (totals.get(node.callee) ?? 0);
        if (node.op === 'loop') return sum + ((trips.get(node) ?? unknownTrips) + 1) * (1 + count(node.body));
        const own = softwareCost(node) || (node.type.kind === 'numeric' ? node.type.lanes : 1);
        return sum + own + count(childBodies(node).flat());
      }, 0);
    total = count(fn.body);
    totals.set(fn, total);
  }
  return Number.isFinite(total) ? total : undefined;
}
