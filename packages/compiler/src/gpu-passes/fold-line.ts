/**
 * Sees a launch of one dimension as the picture that the kernel cuts it into, so that its rows can be merged.
 *
 *     x = id % width, y = id / width;   =>   id = y * width + x;
 *
 * The work-items after the last whole block of rows are done one at a time, by a copy of the kernel as it was. So is
 * the whole launch if `width` is not positive.
 */

import { Builder } from '../ir/builder';
import { constant, constantNumber, u32 } from '../ir/constants';
import type { Body, Label, Node, Value, Variable } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { asNumeric, I32, U32 } from '../ir/types';
import { visit, withArgs } from '../ir/walk';
import { LAUNCH_HEADER } from '../launch-block';
import { addId, type LaunchBinding } from '../passes/bind-launch';
import { isArithmetic } from '../passes/speculation';
import { variableScopes } from '../passes/variable-scopes';
import { invocationsAlong } from './arrangements';

export interface FoldedLine {
  /** The body in terms of two global ids: the column and the row. */
  readonly folded: Body;
  /** Turns that body, once each invocation does `rows` rows of it, back into one for the launch as it is. */
  unfold(merged: Body, rows: number): Body;
}

/** The global id divided by what is the same for the whole launch. */
interface Division {
  readonly gives: 'row' | 'column';
  readonly width: Value;
}

/** How many operations deep the expression for a width may be. */
const DEEPEST_WIDTH = 4;

/** Requires: a body that has no `return`. */
export function foldLine(body: Body, launch: LaunchBinding): FoldedLine | undefined {
  const divisions = new Map<Node, Division>();
  visit(body, (node) => {
    const division = asDivision(node);
    if (division) divisions.set(node, division);
  });
  const first = [...divisions.values()].find(({ gives }) => gives === 'row');
  if (!first || launch.variant.dimensions !== 1) return undefined;
  const width = (b: Builder): Value => b.convert(U32, recompute(b, first.width));
  const isSameWidth = (other: Value): boolean =>
    other.op === 'const' ? constantNumber(other) === constantNumber(first.width) : other === first.width;

  const folded = rewriteBody(body, (node, b, original) => {
    const division = divisions.get(original);
    const as = (value: Value): Value => b.convert(asNumeric(node.type), value);
    const [column, row] = [0, 1].map((axis) => () => as(addId(b, 'global', axis)));
    if (division && isSameWidth(division.width)) return division.gives === 'row' ? row() : column();
    return isGlobalId(original) ? b.op('add', b.op('mul', row(), as(width(b))), column()) : undefined;
  });

  const unfold = (merged: Body, rows: number): Body => {
    const b = new Builder();
    return b.body(() => {
      const [invocation, columns] = [addId(b, 'global', 0), width(b)];
      const size = launch.header(b, LAUNCH_HEADER.globalSize, 0);
      // A negative width, taken as unsigned, is larger than any launch.
      const inBlocks = b.op('mul', b.op('div', b.op('div', size, columns), rows), columns);
      const doBlock = (): void => {
        const row = b.op('div', invocation, columns);
        addWithIds(b, merged, [b.op('sub', invocation, b.op('mul', row, columns)), row]);
      };
      const doRest = (): void => {
        const all = invocationsAlong(b, launch, 0, rows);
        b.if(b.op('ge', invocation, all), () => b.return());
        const start = b.op('add', invocation, b.op('mul', inBlocks, rows - 1));
        addOneAtATime(b, body, { start, end: size, step: b.op('sub', all, inBlocks) });
      };
      b.if(b.op('lt', invocation, inBlocks), doBlock, doRest);
    });
  };
  return { folded, unfold };
}

function addOneAtATime(b: Builder, body: Body, { start, end, step }: Record<'start' | 'end' | 'step', Value>): void {
  const next: Variable = { name: 'work_item', type: U32 };
  b.set(next, start);
  const trip = (label: Label): void => {
    const id = b.get(next);
    b.breakIf(b.op('ge', id, end), label);
    // Each work-item finds its variables zero.
    for (const [variable, { home }] of variableScopes(body))
      if (!home) b.set(variable, constant(asNumeric(variable.type), 0));
    addWithIds(b, body, [id]);
    b.set(next, b.op('add', id, step));
  };
  b.loop('work_items', trip, { bounded: true });
}

function addWithIds(b: Builder, body: Body, ids: readonly Value[]): void {
  for (const node of rewriteBody(body, (each) => (each.op === 'id' ? ids[each.dimension] : undefined))) b.add(node);
}

const withoutCast = (value: Value): Value =>
  value.op === 'convert' && [value, value.args[0]].every(({ type }) => type === I32 || type === U32)
    ? value.args[0]
    : value;

const isGlobalId = (value: Value): boolean => withoutCast(value).op === 'id';

/** Whether it is computed from constants and the kernel's scalar arguments alone. */
function isFixedForLaunch(value: Value, depth = DEEPEST_WIDTH): boolean {
  if (value.op === 'const') return true;
  if (value.op === 'param' || value.op === 'get' || value.op === 'id' || depth === 0) return false;
  return isArithmetic(value) && value.args.every((arg) => isFixedForLaunch(arg, depth - 1));
}

function recompute(b: Builder, value: Value): Value {
  if (value.op === 'const' || value.op === 'param') return value;
  return b.add(
    withArgs(
      value,
      value.args.map((arg) => recompute(b, arg)),
    ),
  );
}

function asDivision({ op, args }: Node): Division | undefined {
  if (args.length !== 2 || !isGlobalId(args[0])) return undefined;
  const divisor = withoutCast(args[1]);
  const known = constantNumber(divisor);
  if (op === 'div' || op === 'rem') {
    return isFixedForLaunch(divisor) ? { gives: op === 'div' ? 'row' : 'column', width: divisor } : undefined;
  }
  // The simplifier has made these of divisions by a power of two.
  if (op === 'shr' && known) return { gives: 'row', width: u32(2 ** (known & 31)) };
  const isLowBits = op === 'and' && known !== undefined && known > 0 && (known & (known + 1)) === 0;
  return isLowBits ? { gives: 'column', width: u32(known + 1) } : undefined;
}
