/** The analysis behind `lockstep.ts`: what differs between the work-items, or "items", that one invocation does. */

import { constantNumber } from '../ir/constants';
import type { Body, IdNode, Label, Node, Root, Value, Variable } from '../ir/nodes';
import { I32, U32 } from '../ir/types';
import { childBodies, someNode } from '../ir/walk';
import { isSafeToSpeculate, mayHearFromOthers } from '../passes/speculation';
import { variableScopes } from '../passes/variable-scopes';

/**
 * How much a value grows from each item to the next: 0 where they share it, and `IRREGULAR` where each has its own.
 * If `x` has a stride of 1, `4 * x + n` has one of 4, and `x * n` is irregular.
 */
export type Stride = number;
export const IRREGULAR: Stride = Number.NaN;

/** How the items differ to begin with. */
export interface ItemDifferences {
  readonly strideOfId: (id: IdNode) => Stride;
  /** Whether they belong to different work-groups, and so each has local memory of its own. */
  readonly ownLocalMemory: boolean;
}

export interface LockstepPlan {
  readonly strideOf: (value: Value | Variable) => Stride;
  /** The blocks and loops that some items may leave before the others. */
  readonly divergent: ReadonlySet<Label>;
  /** Whether an item that skips a list may yet read the variable, which a `set` there must then leave alone for it. */
  readonly outlives: (variable: Variable, list: Body) => boolean;
}

/** A larger stride would wrap within a few items. */
const LARGEST_STRIDE = 2 ** 24;

/** A list round the point being scanned, with the label whose body it is. */
interface Enclosing {
  readonly list: Body;
  readonly label?: Label;
  readonly isLoop: boolean;
  /** Whether only some of the items may be running it. */
  readonly diverges: boolean;
}

/** There is no plan where the items would each need private memory, a barrier or an order of their own. */
export function planLockstep(body: Body, items: ItemDifferences): LockstepPlan | undefined {
  if (someNode(body, needsOwnInvocation)) return undefined;
  const outlives = outlivesTest(body);
  const strides = new Map<Value | Variable, Stride>();
  const divergent = new Set<Label>();
  const strideOf = (value: Value | Variable): Stride => strides.get(value) ?? 0;
  const hasOwnCopy = (root: Root): boolean => root.kind === 'local' && items.ownLocalMemory;
  // Such a variable starts as the same zero for all.
  for (const [variable, { home }] of variableScopes(body)) if (!home) strides.set(variable, 0);
  let [possible, changed] = [true, true];

  const assign = (variable: Variable, stride: Stride): void => {
    const before = strides.get(variable);
    if (before === undefined) strides.set(variable, stride);
    else if (before !== stride && !Number.isNaN(before)) {
      strides.set(variable, IRREGULAR);
      changed = true;
    }
  };
  const jump = (label: Label, enclosing: readonly Enclosing[]): void => {
    const [target, ...crossed] = enclosing.slice(enclosing.findLastIndex((each) => each.label === label));
    if (!crossed.some(({ diverges }) => diverges)) return;
    // A loop that the jump crosses has to end too once its last item has gone.
    for (const left of [target, ...crossed.filter(({ isLoop }) => isLoop)]) {
      changed ||= !divergent.has(left.label as Label);
      divergent.add(left.label as Label);
    }
  };
  const scan = (list: Body, enclosing: readonly Enclosing[]): void => {
    const diverged = enclosing.filter(({ diverges }) => diverges);
    for (const node of list) {
      if (node.op === 'id') strides.set(node, items.strideOfId(node));
      else if (node.op === 'get') strides.set(node, strideOf(node.variable));
      else if (node.op === 'read' && hasOwnCopy(node.root)) strides.set(node, IRREGULAR);
      else strides.set(node, resultStride(node, strideOf));
      const differs = strideOf(node) !== 0;

      if (node.op === 'set') {
        const isGuarded = diverged.some((each) => outlives(node.variable, each.list));
        assign(node.variable, isGuarded ? IRREGULAR : strideOf(node.args[0]));
      }
      if (node.op === 'break') jump(node.label, enclosing);
      if ((node.op === 'switch' && differs) || (node.op === 'barrier' && diverged.length > 0)) possible = false;
      const label = node.op === 'block' || node.op === 'loop' ? node.label : undefined;
      for (const child of childBodies(node)) {
        const diverges = label ? divergent.has(label) : differs;
        scan(child, [...enclosing, { list: child, label, isLoop: node.op === 'loop', diverges }]);
      }
    }
  };
  while (possible && changed) {
    changed = false;
    scan(body, []);
  }
  return possible ? { strideOf, divergent, outlives } : undefined;
}

function needsOwnInvocation(node: Node): boolean {
  if (mayHearFromOthers(node)) return true;
  // An item that is switched off still makes the calls, with arguments that the user's function never expected.
  if (node.op === 'call') return !isSafeToSpeculate(node);
  if (node.op === 'write' || node.op === 'update') return node.root.kind !== 'allocation' && node.root.kind !== 'local';
  return node.op === 'return' || node.op === 'report' || node.op === 'target';
}

function resultStride({ op, type, args }: Node, strideOf: (value: Value) => Stride): Stride {
  if (args.every((arg) => strideOf(arg) === 0)) return 0;
  if (type !== I32 && type !== U32) return IRREGULAR;
  const [left, right] = args.map(strideOf);
  const constant = args[1] && constantNumber(args[1]);
  let stride = IRREGULAR;
  if (op === 'convert') stride = left;
  else if (op === 'add') stride = left + right;
  else if (op === 'sub') stride = left - right;
  else if (op === 'mul' && constant !== undefined) stride = left * (constant | 0);
  else if (op === 'shl' && constant !== undefined) stride = left * 2 ** (constant & 31);
  return Math.abs(stride) <= LARGEST_STRIDE ? stride : IRREGULAR;
}

/** A variable outlives a list if it is read further on, or if a loop can bring control back while it holds its value. */
function outlivesTest(body: Body): LockstepPlan['outlives'] {
  const scopes = variableScopes(body);
  /** Positions count nodes in program order. */
  const lastRead = new Map<Variable, number>();
  const lists = new Map<Body, { end: number; loopsOutside: number; loopsInside: number }>();
  let position = 0;
  const scan = (list: Body, loopsOutside: number, loopsInside: number): void => {
    for (const node of list) {
      position++;
      if (node.op === 'get') lastRead.set(node.variable, position);
      for (const child of childBodies(node)) scan(child, loopsInside, loopsInside + Number(node.op === 'loop'));
    }
    lists.set(list, { end: position, loopsOutside, loopsInside });
  };
  scan(body, 0, 0);

  return (variable, list) => {
    const { end = 0, loopsOutside = 0 } = lists.get(list) ?? {};
    const loopsAtHome = lists.get(scopes.get(variable)?.home ?? body)?.loopsInside ?? 0;
    return (lastRead.get(variable) ?? 0) > end || loopsOutside > loopsAtHome;
  };
}
