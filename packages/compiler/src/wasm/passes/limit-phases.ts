/**
 * Keeps the phases of a kernel, together, in proportion to its size.
 *
 * A phase holds all the code that can be reached from its barrier without passing another. Barriers under conditions
 * may be passed by, so each of n phases would hold the rest of the kernel. After every few such barriers, this puts a
 * `phase_end` that all paths meet.
 *
 *     if (a) barrier();        if (a) barrier();
 *     if (b) barrier();   ->   if (b) barrier();
 *     rest();                  phase_end; rest();
 */

import type { Body, Node } from '../../ir/nodes';
import { VOID } from '../../ir/types';
import { mapBodies } from '../../ir/walk';
import { PHASE_END } from '../machine';

/** Ending a phase saves and restores the live values, so it is worth it only where this many would share what follows. */
const MOST_COPIES = 6;

export function limitPhases(body: Body): Body {
  let barriers = 0;
  const limit = (list: Body): Body => {
    const limited: Node[] = [];
    let copies = 0;
    for (const node of list) {
      if (copies >= MOST_COPIES && node.op !== 'barrier') {
        limited.push({ op: 'target', type: VOID, args: [], operation: PHASE_END });
        copies = 0;
      }
      const before = barriers;
      limited.push(mapBodies(node, limit));
      copies += barriers - before;
      if (node.op === 'barrier') {
        barriers++;
        copies = 0;
      }
    }
    return limited;
  };
  return limit(body);
}
