/**
 * Groups a long run of early exits into blocks. A driver nests what follows each exit one level deeper, and lavapipe
 * silently skips whatever lies more than 80 levels deep.
 *
 *     if (a1) break; ... if (a99) break;        block { if (a1) break; ... if (a24) break; } block { if (a25) ...
 */

import type { Body, Node } from '../../ir/nodes';
import { VOID } from '../../ir/types';
import { mapBodies, visit } from '../../ir/walk';
import { keepValuesInScope } from './scopes';

const LONGEST_RUN = 48;
const EXITS_PER_BLOCK = 24;

export function groupEarlyExits(body: Body): Body {
  let exits = 0;
  visit(body, (node) => (exits += Number(isEarlyExit(node))));
  return exits <= LONGEST_RUN ? body : keepValuesInScope(group(body));
}

function group(body: Body): Body {
  const nodes = body.map((node) => mapBodies(node, group));
  if (nodes.filter(isEarlyExit).length <= LONGEST_RUN) return nodes;
  const blocks: Node[] = [];
  let run: Node[] = [];
  let exits = 0;
  for (const node of nodes) {
    run.push(node);
    if (!isEarlyExit(node) || ++exits % EXITS_PER_BLOCK !== 0) continue;
    blocks.push({ op: 'block', type: VOID, args: [], label: { name: 'exits' }, body: run });
    run = [];
  }
  return [...blocks, ...run];
}

const isEarlyExit = (node: Node): boolean =>
  node.op === 'if' && [node.ifTrue, node.ifFalse].some((arm) => arm.at(-1)?.op === 'break');
