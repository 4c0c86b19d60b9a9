/**
 * Runs several work-items, here "items", in one invocation, side by side: each operation once for every item, or once
 * for all where it is the same for them. Both arms of a branch that the items may take differently are run, with only
 * assignments and stores guarded. Reads cannot fault, so they are not guarded, and equal ones can then be shared.
 *
 *     if (y > n) out[y] = in[y];   =>   a = in[y0], b = in[y1];
 *                                       if (y0 > n) out[y0] = a;
 *                                       if (y1 > n) out[y1] = b;
 *
 * The items may belong to different work-groups. Each then has its own local memory, and one barrier serves them all.
 */

import { Builder } from '../ir/builder';
import { bool } from '../ir/constants';
import type { Body, IdNode, IfNode, Node, Root, Value, Variable } from '../ir/nodes';
import { VOID } from '../ir/types';
import { countNodes, mapBodies, someNode, withArgs } from '../ir/walk';
import type { LockstepPlan } from './lockstep-plan';

export interface MergedItems {
  readonly count: number;
  /** An item's value for an id that differs between items. */
  readonly id: (b: Builder, node: IdNode, item: number) => Value;
  /** Whether an item is part of the launch. One that is not writes only its own local memory. */
  readonly exists: (b: Builder, item: number) => Value;
}

/** An arm smaller than this is run without asking whether any item takes it. */
const SMALLEST_SKIPPED_ARM = 12;

/** For each enclosing branch, outermost first: each item's condition, or nothing where all items take it. */
type Guards = readonly (readonly Value[] | undefined)[];

export function runInLockstep(body: Body, plan: LockstepPlan, items: MergedItems): Body {
  const b = new Builder();
  const each = <T>(make: (item: number) => T): T[] => Array.from({ length: items.count }, (_, item) => make(item));
  const values = new Map<Value, readonly Value[]>();
  const variables = new Map<Variable, readonly Variable[]>();
  const locals = new Map<Root, readonly Root[]>();

  const value = (original: Value, item: number): Value => values.get(original)?.[item] ?? original;
  const variable = (original: Variable, item: number): Variable => {
    const copies = variables.get(original) ?? each(() => ({ ...original }));
    variables.set(original, copies);
    return copies[item];
  };
  const forItem = (node: Node, item: number): Node => {
    const args = node.args.map((arg) => value(arg, item));
    if (!('root' in node) || node.root.kind !== 'local') return withArgs(node, args);
    const { kind, name, bytes } = node.root;
    const copies = locals.get(node.root) ?? each(() => ({ kind, name, bytes }));
    locals.set(node.root, copies);
    return { ...node, args, root: copies[item] };
  };
  const isActive = (guards: Guards, item: number): Value =>
    guards.reduce<Value>((all, guard) => (guard ? b.op('and', all, guard[item]) : all), bool(true));

  const compute = (node: Node, item: number): Value => {
    if (node.op === 'get') return b.get(variable(node.variable, item));
    return node.op === 'id' ? items.id(b, node, item) : b.add(forItem(node, item));
  };

  const store = (node: Node, guards: Guards): void => {
    const own = node.op === 'write' && node.root.kind === 'local';
    each((item) => {
      const active = b.op('and', isActive(guards, item), own ? bool(true) : items.exists(b, item));
      b.if(active, () => b.add(forItem(node, item)));
    });
  };

  const branch = (node: IfNode, guards: Guards): void => {
    const conditions = each((item) => value(node.args[0], item));
    const arm = (list: Body, guard: readonly Value[]): void => {
      const inner = [...guards, guard];
      const costly =
        countNodes(list) >= SMALLEST_SKIPPED_ARM || someNode(list, ({ op }) => op === 'loop' || op === 'call');
      // An item that is no part of the launch must not lead the others into a loop that might not end.
      const takers = each((item) => b.op('and', isActive(inner, item), items.exists(b, item)));
      const anyItem = takers.reduce((any, active) => b.op('or', any, active));
      b.if(costly ? anyItem : bool(true), () => run(list, inner));
    };
    arm(node.ifTrue, conditions);
    arm(
      node.ifFalse,
      conditions.map((condition) => b.op('not', condition)),
    );
  };

  const run = (list: Body, guards: Guards): void => {
    for (const node of list) {
      if (node.op === 'if' && plan.varying.has(node)) branch(node, guards);
      else if (node.op === 'set' && plan.varying.has(node.variable)) {
        const deeper = guards.slice(plan.depths.get(node.variable));
        each((item) => {
          const target = variable(node.variable, item);
          b.set(target, b.select(isActive(deeper, item), value(node.args[0], item), b.get(target)));
        });
      } else if (node.op === 'write' || (node.op === 'texture' && node.type === VOID)) store(node, guards);
      else if (node.type === VOID) {
        const inner = node.op === 'if' ? [...guards, undefined] : guards;
        b.add(mapBodies(forItem(node, 0), (child) => b.body(() => run(child, inner))));
      } else if (plan.varying.has(node))
        values.set(
          node,
          each((item) => compute(node, item)),
        );
      else values.set(node, new Array<Value>(items.count).fill(b.add(forItem(node, 0))));
    }
  };
  return b.body(() => run(body, []));
}
