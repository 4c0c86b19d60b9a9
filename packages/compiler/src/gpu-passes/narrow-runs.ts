/** Finds the accesses of bytes and shorts that lie side by side in memory, and that can be made at one moment. */

import { isJump } from '../ir/builder';
import type { Body, MemoryNode, Node, Root, Value } from '../ir/nodes';
import { accessBytes, asNumeric, type NumericType } from '../ir/types';
import { childBodies, visit } from '../ir/walk';
import { asBasePlusConstant } from '../passes/simplify/integers';

export const WORD_BYTES = 4;
/** Beyond this, the words of a run would hold too many registers. */
const LONGEST_RUN_BYTES = 64;

export interface NarrowAccess {
  readonly node: MemoryNode;
  /** What stands in the list: the access, or the `if` that holds nothing else. */
  readonly statement: Node;
  /** The condition of that `if`. */
  readonly guard?: Value;
  readonly type: NumericType;
  /** Its offset, less the run's `base`. */
  readonly at: number;
}

/** Reads that can all be made at the first one's place in their list, or writes that can all be made at the last one's. */
export interface Run {
  readonly root: Root;
  /** The unknown part of the offsets. */
  readonly base: Value;
  /** From `base`, the first byte and the one after the last. Gaps are shorter than a word. */
  readonly start: number;
  readonly end: number;
  /** In the program's order. */
  readonly accesses: readonly NarrowAccess[];
}

export function findRuns(body: Body, op: 'read' | 'write'): Run[] {
  const runs: Run[] = [];
  const scan = (list: Body): void => {
    /** The accesses so far that later ones may still join, by root and base. */
    const open = new Map<Root, Map<Value, NarrowAccess[]>>();
    const close = (root: Root): void => {
      for (const [base, accesses] of open.get(root) ?? []) runs.push(...splitAtGaps(root, base, accesses));
      open.delete(root);
    };
    for (const statement of list) {
      const found = asNarrowAccess(statement, op);
      if (!found) {
        childBodies(statement).forEach(scan);
        if (open.size === 0) continue;
        visit([statement], (node) => {
          for (const root of open.keys()) if (mustKeepOrder(node, op, root)) close(root);
        });
        continue;
      }
      const { base, access } = found;
      const { root } = access.node;
      // A write from another base may hit the same bytes.
      if (op === 'write' && !open.get(root)?.has(base)) close(root);
      const byBase = open.get(root) ?? new Map<Value, NarrowAccess[]>();
      const accesses = byBase.get(base) ?? [];
      accesses.push(access);
      open.set(root, byBase.set(base, accesses));
    }
    for (const root of open.keys()) close(root);
  };
  scan(body);
  return runs;
}

/** Whether it is an access of shared memory that is not one of whole, aligned words. */
export function isNarrow(node: Node): node is MemoryNode {
  if ((node.op !== 'read' && node.op !== 'write') || node.volatile) return false;
  if (node.root.kind !== 'allocation' && node.root.kind !== 'local') return false;
  const type = accessedType(node);
  return type.bits < 32 && (node.align < WORD_BYTES || accessBytes(type) % WORD_BYTES !== 0);
}

function asNarrowAccess(statement: Node, op: 'read' | 'write'): { base: Value; access: NarrowAccess } | undefined {
  const isGuard = op === 'write' && statement.op === 'if' && statement.ifTrue.length === 1 && !statement.ifFalse.length;
  const node = isGuard ? statement.ifTrue[0] : statement;
  if (node.op !== op || !isNarrow(node)) return undefined;
  const { base, constant } = asBasePlusConstant(node.args[0]);
  const guard = isGuard ? statement.args[0] : undefined;
  return base && { base, access: { node, statement, guard, type: accessedType(node), at: constant } };
}

const accessedType = (node: MemoryNode): NumericType => asNumeric(node.op === 'read' ? node.type : node.args[1].type);

/** Whether a read or write of this root cannot be moved past the node. */
function mustKeepOrder(node: Node, op: 'read' | 'write', root: Root): boolean {
  if (node.op === 'barrier' || node.op === 'update' || ('volatile' in node && node.volatile)) return true;
  if (op === 'read') return node.op === 'write' && node.root === root;
  return isJump(node) || ('root' in node && node.root === root);
}

/** Runs share no byte, so their order does not matter. */
function splitAtGaps(root: Root, base: Value, accesses: readonly NarrowAccess[]): Run[] {
  const spans: { start: number; end: number }[] = [];
  for (const { at, type } of accesses.toSorted((a, b) => a.at - b.at)) {
    const last = spans.at(-1);
    const end = at + accessBytes(type);
    const joins = last && (at < last.end || (at < last.end + WORD_BYTES && end - last.start <= LONGEST_RUN_BYTES));
    if (joins) last.end = Math.max(last.end, end);
    else spans.push({ start: at, end });
  }
  return spans.map(({ start, end }) => ({
    root,
    base,
    start,
    end,
    accesses: accesses.filter(({ at }) => at >= start && at < end),
  }));
}
