/** Finds the counters of loops of the form `for (i = start; i < limit; i += step)`, upwards or downwards. */

import { constantNumber } from '../../ir/constants';
import type { Body, LoopNode, Node, Value } from '../../ir/nodes';
import { childBodies, someNode, visit } from '../../ir/walk';

/** It moves from `start` by `step` until it has reached or, if `inclusive`, passed `limit`. */
export interface Counter {
  readonly start: Value;
  readonly limit: Value;
  readonly step: number;
  readonly inclusive: boolean;
}

/** By the `get` at the top of the loop. */
export function findCounters(body: Body, counters = new Map<Value, Counter>()): Map<Value, Counter> {
  body.forEach((node, index) => {
    if (node.op === 'loop') addCounter(node, body.slice(0, index), counters);
    for (const child of childBodies(node)) findCounters(child, counters);
  });
  return counters;
}

function addCounter(loop: LoopNode, before: Body, counters: Map<Value, Counter>): void {
  const exit = loop.body.find((node) => childBodies(node).length > 0);
  const last = exit?.op === 'if' ? exit.ifTrue.at(-1) : undefined;
  if (!exit || last?.op !== 'break' || last.label !== loop.label) return;
  const [test] = exit.args;
  if (test.op !== 'lt' && test.op !== 'le' && test.op !== 'gt' && test.op !== 'ge') return;

  test.args.forEach((counter, side) => {
    if (counter.op !== 'get' || !loop.body.includes(counter)) return;
    const sets = (node: Node): boolean => node.op === 'set' && node.variable === counter.variable;
    const updates: Node[] = [];
    visit(loop.body, (node) => sets(node) && updates.push(node));
    const first = before.findLast((node) => someNode([node], sets));
    if (updates.length !== 1 || first?.op !== 'set') return;
    const [next] = updates[0].args;
    const step = next.op === 'add' && next.args[0] === counter ? (constantNumber(next.args[1]) ?? 0) | 0 : 0;
    const leavesAbove = (test.op === 'gt' || test.op === 'ge') === (side === 0);
    if (step === 0 || step > 0 !== leavesAbove) return;
    counters.set(counter, {
      start: first.args[0],
      limit: test.args[1 - side],
      step,
      inclusive: test.op === 'gt' || test.op === 'lt',
    });
  });
}
