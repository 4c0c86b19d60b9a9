/**
 * Control flow by predication. An invocation that leaves a construct does not jump. It stores the construct's number in
 * the variable `leaving`, which masks it: it skips all guarded code until the end of that construct clears the variable.
 *
 *     block { if (c) break; a(); }        if (c) leaving = 1;  if (leaving == 0) a();  if (leaving == 1) leaving = 0;
 *
 * Guards separate values from their users, so a pass that uses masks ends with `keepValuesInScope`.
 */

import type { Builder } from '../../ir/builder';
import { bool, u32 } from '../../ir/constants';
import type { Body, IfNode, Label, Node, SwitchNode, Value, Variable } from '../../ir/nodes';
import { U32, VOID } from '../../ir/types';
import { childBodies, mapBodies } from '../../ir/walk';
import { buildBody } from '../program';
import { tidyBlocks } from './tidy-blocks';

/** What a `return` leaves. */
export const KERNEL: Label = { name: 'kernel' };

const targetOf = (node: Node): Label | undefined =>
  node.op === 'break' ? node.label : node.op === 'return' ? KERNEL : undefined;

/** The constructs outside a node that jumps in it leave. */
export function exitsOf(node: Node, found = new Set<Label>()): Set<Label> {
  const target = targetOf(node);
  if (target) found.add(target);
  for (const body of childBodies(node)) for (const child of body) exitsOf(child, found);
  if (node.op === 'block' || node.op === 'loop') found.delete(node.label);
  return found;
}

export class Masks {
  private readonly leaving: Variable = { name: 'leaving', type: U32 };
  private readonly numbers = new Map<Label, Value>();

  isActive(b: Builder): Value {
    return b.op('eq', b.get(this.leaving), 0);
  }

  /** Adds nodes that only active invocations run, and in which a jump to one of `masked` sets the mask instead. */
  guard(b: Builder, nodes: Body, masked: ReadonlySet<Label>, allActive: boolean): void {
    if (nodes.length === 0) return;
    const label = { name: 'guarded' };
    const rewrite = (body: Body): Body =>
      body.flatMap((node) => {
        const target = targetOf(node);
        if (!target || !masked.has(target)) return mapBodies(node, rewrite);
        return buildBody((inner) => {
          inner.set(this.leaving, this.numberOf(target));
          inner.break(label);
        });
      });
    const body =
      masked.size === 0 ? nodes : tidyBlocks([{ op: 'block', type: VOID, args: [], label, body: rewrite(nodes) }]);
    if (allActive) for (const node of body) b.add(node);
    else b.add({ op: 'if', type: VOID, args: [this.isActive(b)], ifTrue: body, ifFalse: [] });
  }

  /** Ends a construct: the invocations that left it are active again. */
  rejoin(b: Builder, label: Label): void {
    b.if(b.op('eq', b.get(this.leaving), this.numberOf(label)), () => b.set(this.leaving, u32(0)));
  }

  /** Adds the arms of a branch one after another, each with only its own invocations active. */
  eachArm(b: Builder, node: IfNode | SwitchNode, add: (arm: Body, label: Label) => void): void {
    const [selector] = node.args;
    const matches = (values: readonly number[]): Value =>
      values.map((value) => b.op('eq', selector, value)).reduce((any, match) => b.op('or', any, match), bool(false));
    for (const [index, arm] of childBodies(node).entries()) {
      if (arm.length === 0) continue;
      let skips: Value;
      if (node.op === 'if') skips = index === 0 ? b.op('not', selector) : selector;
      else if (index < node.cases.length) skips = b.op('not', matches(node.cases[index].values));
      else skips = matches(node.cases.flatMap(({ values }) => values));
      const label = { name: 'arm' };
      b.if(b.op('and', this.isActive(b), skips), () => b.set(this.leaving, this.numberOf(label)));
      add(arm, label);
      this.rejoin(b, label);
    }
  }

  private numberOf(label: Label): Value {
    const number = this.numbers.get(label) ?? u32(this.numbers.size + 1);
    this.numbers.set(label, number);
    return number;
  }
}
