/**
 * Predication: turns branches into straight-line code that computes everything, and assigns only where the branches
 * would have.
 *
 *     if (a > b) goto end; x = a;   =>   active = !(a > b); x = active ? a : x;
 *     if (c > d) goto end; y = c;        active = active && !(c > d); y = active ? c : y;
 *     end:
 */

import { Builder } from '../ir/builder';
import { bool } from '../ir/constants';
import type { Body, Label, Node, Value } from '../ir/nodes';
import { visit } from '../ir/walk';

/** Whether the list has only assignments, branches, jumps that stay inside it, and values that pass the test. */
export function canPredicate(body: Body, maySpeculate: (node: Node) => boolean): boolean {
  const labels = new Set<Label>();
  let possible = true;
  visit(body, (node) => {
    if (node.op === 'block') labels.add(node.label);
    else if (node.op === 'break') possible &&= labels.has(node.label);
    else if (node.op === 'set') possible &&= node.variable.type.kind === 'numeric';
    else possible &&= node.op === 'if' || maySpeculate(node);
  });
  return possible;
}

/** Requires: `canPredicate`. A `write` that its test lets through gets an `if` of its own. */
export function predicate(body: Body): Body {
  const b = new Builder();
  /** For each block, whether a jump has left it. */
  const left = new Map<Label, Value>();

  /** Returns whether control comes out at the end of the list. */
  const run = (list: Body, entered: Value): Value => {
    let active = entered;
    for (const node of list) {
      if (node.op === 'set') b.set(node.variable, b.select(active, node.args[0], b.get(node.variable)));
      else if (node.op === 'if') {
        const entries = [node.args[0], b.op('not', node.args[0])].map((condition) => b.op('and', active, condition));
        const exits = [run(node.ifTrue, entries[0]), run(node.ifFalse, entries[1])];
        if (exits[0] !== entries[0] || exits[1] !== entries[1]) active = b.op('or', exits[0], exits[1]);
      } else if (node.op === 'block') {
        left.set(node.label, bool(false));
        const ranOut = run(node.body, active);
        if (jumpsPast(node)) active = b.op('or', ranOut, left.get(node.label) as Value);
      } else if (node.op === 'break') {
        left.set(node.label, b.op('or', left.get(node.label) as Value, active));
        active = bool(false);
      } else if (node.op === 'write') b.if(active, () => b.add(node));
      else b.add(node);
    }
    return active;
  };
  return b.body(() => run(body, bool(true)));
}

/** Whether a jump leaves the block for one further out. */
function jumpsPast(block: Node): boolean {
  return !canPredicate([block], () => true);
}
