/** Finds the counters of loops of the form `for (i = start; i < limit; i += step)`, upwards or downwards. */

import { constantNumber } from '../../ir/constants';
import type { Body, LoopNode, Node, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { asNumeric } from '../../ir/types';
import { childBodies, someNode, visit } from '../../ir/walk';
import { isTracked } from './bounds';

/** It moves from `start` by `step` until it has reached or, if `inclusive`, passed `limit`. */
export interface Counter {
  readonly start: Value;
  /** Its type may differ from the counter's in sign. */
  readonly limit: Value;
  readonly step: number;
  readonly inclusive: boolean;
}

/** A counter, its `get`, and the operand of the loop's test, which is that or a conversion of it. */
interface Found {
  readonly counter: Counter;
  readonly value: Value;
  readonly tested: Value;
}

/** The body, with a copy of each counter just after its loop's test for the rest of the loop to use; and those copies. */
export function findCounters(body: Body): { body: Body; counters: ReadonlyMap<Value, Counter> } {
  const byTest = new Map<Node, Found>();
  const search = (list: Body): void =>
    list.forEach((node, index) => {
      const exit = node.op === 'loop' ? node.body.find((inner) => childBodies(inner).length > 0) : undefined;
      const found = node.op === 'loop' && exit && counterOf(node, exit, list.slice(0, index));
      if (found) byTest.set(exit, found);
      childBodies(node).forEach(search);
    });
  search(body);

  const counters = new Map<Value, Counter>();
  if (byTest.size === 0) return { body, counters };
  const marked = rewriteBody(body, (node, builder, original) => {
    const found = byTest.get(original);
    if (!found || node.op !== 'if') return undefined;
    const { value, tested, counter } = found;
    builder.if(node.args[0], () => builder.copy(node.ifTrue));
    const copy = builder.add({ op: 'convert', type: value.type, args: [builder.mapped(value)] });
    counters.set(copy, { ...counter, start: builder.mapped(counter.start), limit: builder.mapped(counter.limit) });
    builder.replace(value, copy);
    // The test may have taken the counter as unsigned, and the loop may use that value too.
    if (tested !== value) builder.replace(tested, builder.convert(asNumeric(tested.type), copy));
    builder.copy(node.ifFalse);
    return null;
  });
  return { body: marked, counters };
}

function counterOf(loop: LoopNode, exit: Node, before: Body): Found | undefined {
  const last = exit.op === 'if' ? exit.ifTrue.at(-1) : undefined;
  const [test] = exit.args;
  if (last?.op !== 'break' || last.label !== loop.label) return undefined;
  if (test.op !== 'lt' && test.op !== 'le' && test.op !== 'gt' && test.op !== 'ge') return undefined;

  for (const [side, tested] of test.args.entries()) {
    const value = tested.op === 'convert' ? tested.args[0] : tested;
    const isWord = (each: Value): boolean => isTracked(each) && asNumeric(each.type).bits === 32;
    if (value.op !== 'get' || !isWord(value) || !isWord(tested) || !loop.body.includes(value)) continue;
    const sets = (node: Node): boolean => node.op === 'set' && node.variable === value.variable;
    const updates: Node[] = [];
    visit(loop.body, (node) => sets(node) && updates.push(node));
    const first = before.findLast((node) => someNode([node], sets));
    if (updates.length !== 1 || first?.op !== 'set') continue;
    const [next] = updates[0].args;
    const step = next.op === 'add' && next.args[0] === value ? (constantNumber(next.args[1]) ?? 0) | 0 : 0;
    const leavesAbove = (test.op === 'gt' || test.op === 'ge') === (side === 0);
    if (step === 0 || step > 0 !== leavesAbove) continue;
    const inclusive = test.op === 'gt' || test.op === 'lt';
    return { value, tested, counter: { start: first.args[0], limit: test.args[1 - side], step, inclusive } };
  }
  return undefined;
}
