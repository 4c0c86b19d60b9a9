/** Questions about structured control flow that several passes ask. */

import { isJump } from '../ir/builder';
import type { Body, Label, Node, Variable } from '../ir/nodes';
import { childBodies, mapBodies } from '../ir/walk';
import { endsPhase } from './machine';

/** The body without what can never run, and whether its end can be reached. A barrier ends a path, as `return` does. */
export function reachable(body: Body, broken = new Set<Label>()): { body: Body; completes: boolean } {
  const kept: Node[] = [];
  for (const node of body) {
    let completes = childBodies(node).length === 0 && !isJump(node) && !endsPhase(node);
    let endIsReached = false;
    const pruned = mapBodies(node, (child) => {
      const inner = reachable(child, broken);
      endIsReached ||= inner.completes;
      return inner.body;
    });
    completes ||= endIsReached && node.op !== 'loop';
    // Such as a loop that meets a barrier on every trip, and so does not repeat within one phase.
    if (pruned.op !== 'loop' || endIsReached) kept.push(pruned);
    else kept.push({ op: 'block', type: pruned.type, args: pruned.args, label: pruned.label, body: pruned.body });
    if (node.op === 'break') broken.add(node.label);
    if ((node.op === 'block' || node.op === 'loop') && broken.has(node.label)) completes = true;
    if (!completes) return { body: kept, completes };
  }
  return { body: kept, completes: true };
}

/** The variables that may be read before the body sets them. */
export function exposedVariables(body: Body): Set<Variable> {
  const exposed = new Set<Variable>();
  const assigned = new Set<Variable>();
  /** Returns the variables that the list is first to set. */
  const scan = (list: Body): Variable[] => {
    const own: Variable[] = [];
    const assign = (variable: Variable): void => {
      if (!assigned.has(variable)) own.push(variable);
      assigned.add(variable);
    };
    for (const node of list) {
      if (node.op === 'get' && !assigned.has(node.variable)) exposed.add(node.variable);
      if (node.op === 'set') assign(node.variable);
      const arms = childBodies(node).map(scan);
      if (node.op === 'if' || node.op === 'switch')
        arms.reduce((all, arm) => all.filter((variable) => arm.includes(variable))).forEach(assign);
    }
    for (const variable of own) assigned.delete(variable);
    return own;
  };
  scan(body);
  return exposed;
}
