/**
 * Removes the blocks that `if` and `else` can express, as most of those are that stand for `continue` or for an inlined
 * function's `return`. WGSL has no labelled block, so each one that stays costs a `switch`, and often a flag.
 *
 *     block { if (c) break; a(); }        if (!c) a();
 */

import type { Body, Label, Node } from '../../ir/nodes';
import { mapBodies } from '../../ir/walk';

/** Beyond this depth, code is not moved into an `else`. */
const MAX_DEPTH = 8;

export function tidyBlocks(body: Body): Body {
  const targeted = new Set<Label>();
  /** Labels that end just where a loop does, while that loop is being tidied. */
  const aliases = new Map<Label, Label>();

  /** `ending` holds the blocks that end when this list does. */
  const tidy = (list: Body, ending: readonly Label[], depth: number): Body => {
    const leaves = (arm: Body): boolean => {
      const last = arm.at(-1);
      return last?.op === 'break' && ending.includes(last.label);
    };
    const result: Node[] = [];
    for (const [index, original] of list.entries()) {
      let node = original;
      let isLast = index === list.length - 1 || (index === list.length - 2 && leaves(list));
      if (!isLast && node.op === 'if' && depth < MAX_DEPTH && leaves(node.ifTrue) !== leaves(node.ifFalse)) {
        const open = leaves(node.ifTrue) ? 'ifFalse' : 'ifTrue';
        const jumps = ['break', 'return'].includes(node[open].at(-1)?.op ?? '');
        node = jumps ? node : { ...node, [open]: [...node[open], ...list.slice(index + 1)] };
        isLast = true;
      }
      const outer = isLast ? ending : [];
      if (node.op === 'break') {
        if (ending.includes(node.label)) break;
        const label = aliases.get(node.label) ?? node.label;
        targeted.add(label);
        result.push({ ...node, label });
      } else if (node.op === 'block') {
        const inner = tidy(node.body, [...outer, node.label], depth);
        if (targeted.delete(node.label)) result.push({ ...node, body: inner });
        else for (const each of inner) result.push(each);
      } else if (node.op === 'loop') {
        for (const label of outer) aliases.set(label, node.label);
        result.push({ ...node, body: tidy(node.body, [], depth + 1) });
        for (const label of outer) aliases.delete(label);
      } else result.push(mapBodies(node, (child) => tidy(child, outer, depth + 1)));
      const last = result.at(-1)?.op;
      if (isLast || last === 'break' || last === 'return') break;
    }
    return result;
  };
  return tidy(body, [], 0);
}
