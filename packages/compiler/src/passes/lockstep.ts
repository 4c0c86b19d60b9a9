/**
 * Runs the work-items of several rows in one invocation, side by side: each operation once for every row, or once for
 * all where it is the same for them. Both arms of a branch that the rows may take differently are run, with only
 * assignments and stores guarded. Reads cannot fault, so they are not guarded, and equal ones can then be shared.
 *
 * A row may also be a row of work-groups. Each then has its own local memory, and one barrier serves them all.
 */

import { Builder } from '../ir/builder';
import { bool } from '../ir/constants';
import type { Body, IdNode, IfNode, Node, Root, Value, Variable } from '../ir/nodes';
import { VOID } from '../ir/types';
import { countNodes, mapBodies, someNode, withArgs } from '../ir/walk';
import type { LockstepPlan } from './lockstep-plan';

export interface Rows {
  readonly count: number;
  /** A row's value for an id that differs between rows. */
  readonly id: (b: Builder, node: IdNode, row: number) => Value;
  /** Whether a row is part of the launch. One that is not writes only its own local memory. */
  readonly exists: (b: Builder, row: number) => Value;
}

/** An arm smaller than this is run without asking whether any row takes it. */
const SMALLEST_SKIPPED_ARM = 12;

/** For each enclosing branch, outermost first: each row's condition, or nothing where all rows take it. */
type Guards = readonly (readonly Value[] | undefined)[];

export function runInLockstep(body: Body, plan: LockstepPlan, rows: Rows): Body {
  const b = new Builder();
  const each = <T>(make: (row: number) => T): T[] => Array.from({ length: rows.count }, (_, row) => make(row));
  const values = new Map<Value, readonly Value[]>();
  const variables = new Map<Variable, readonly Variable[]>();
  const locals = new Map<Root, readonly Root[]>();

  const value = (original: Value, row: number): Value => values.get(original)?.[row] ?? original;
  const variable = (original: Variable, row: number): Variable => {
    const copies = variables.get(original) ?? each(() => ({ ...original }));
    variables.set(original, copies);
    return copies[row];
  };
  const forRow = (node: Node, row: number): Node => {
    const args = node.args.map((arg) => value(arg, row));
    if (!('root' in node) || node.root.kind !== 'local') return withArgs(node, args);
    const { kind, name, bytes } = node.root;
    const copies = locals.get(node.root) ?? each(() => ({ kind, name, bytes }));
    locals.set(node.root, copies);
    return { ...node, args, root: copies[row] };
  };
  const isActive = (guards: Guards, row: number): Value =>
    guards.reduce<Value>((all, guard) => (guard ? b.op('and', all, guard[row]) : all), bool(true));

  const compute = (node: Node, row: number): Value => {
    if (node.op === 'get') return b.get(variable(node.variable, row));
    return node.op === 'id' ? rows.id(b, node, row) : b.add(forRow(node, row));
  };

  const store = (node: Node, guards: Guards): void => {
    const own = node.op === 'write' && node.root.kind === 'local';
    each((row) => {
      const active = b.op('and', isActive(guards, row), own ? bool(true) : rows.exists(b, row));
      b.if(active, () => b.add(forRow(node, row)));
    });
  };

  const branch = (node: IfNode, guards: Guards): void => {
    const conditions = each((row) => value(node.args[0], row));
    const arm = (list: Body, guard: readonly Value[]): void => {
      const inner = [...guards, guard];
      const costly =
        countNodes(list) >= SMALLEST_SKIPPED_ARM || someNode(list, ({ op }) => op === 'loop' || op === 'call');
      const anyRow = each((row) => isActive(inner, row)).reduce((any, active) => b.op('or', any, active));
      b.if(costly ? anyRow : bool(true), () => run(list, inner));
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
        each((row) => {
          const target = variable(node.variable, row);
          b.set(target, b.select(isActive(deeper, row), value(node.args[0], row), b.get(target)));
        });
      } else if (node.op === 'write' || (node.op === 'texture' && node.type === VOID)) store(node, guards);
      else if (node.type === VOID) {
        const inner = node.op === 'if' ? [...guards, undefined] : guards;
        b.add(mapBodies(forRow(node, 0), (child) => b.body(() => run(child, inner))));
      } else if (plan.varying.has(node))
        values.set(
          node,
          each((row) => compute(node, row)),
        );
      else values.set(node, new Array<Value>(rows.count).fill(b.add(forRow(node, 0))));
    }
  };
  return b.body(() => run(body, []));
}
