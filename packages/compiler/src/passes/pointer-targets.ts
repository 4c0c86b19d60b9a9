import type { Body, DataRoot, Root, Value, Variable } from '../ir/nodes';
import { POINTER } from '../ir/types';
import { visit } from '../ir/walk';

export interface PointerTargets {
  /** The roots that each pointer value or variable may point into. */
  readonly of: (pointer: Value | Variable) => readonly Root[];
  /** The roots whose address is stored in memory or made an integer, and so may come back from there. */
  readonly escaped: ReadonlySet<Root>;
}

/** A points-to analysis that ignores the order of statements, with all of memory as one cell. */
export function findPointerTargets(body: Body, escapedEarlier?: Root): PointerTargets {
  const escaped = new Set<Root>(escapedEarlier && [escapedEarlier]);
  const targets = new Map<Value | Variable, Set<Root>>();
  const setOf = (pointer: Value | Variable): Set<Root> => {
    const set = targets.get(pointer) ?? new Set<Root>();
    targets.set(pointer, set);
    return set;
  };
  const flows = new Map<Set<Root>, Set<Root>[]>();
  const flow = (from: Set<Root>, to: Set<Root>): void => void (flows.get(from)?.push(to) ?? flows.set(from, [to]));

  visit(body, (node) => {
    if ('root' in node && node.root.kind === 'data') addHeldPointers(node.root, escaped);
    if (node.op === 'address') setOf(node).add(node.root);
    else if (node.op === 'set' && node.variable.type === POINTER) flow(setOf(node.args[0]), setOf(node.variable));
    else if (node.op === 'to_integer') flow(setOf(node.args[0]), escaped);
    else if (node.op === 'store' || node.op === 'write') {
      if (node.args[1].type === POINTER) flow(setOf(node.args[1]), escaped);
    } else if (node.type !== POINTER) return;
    else if (node.op === 'get') flow(setOf(node.variable), setOf(node));
    else if (node.op === 'offset' || node.op === 'select') {
      for (const arg of node.args) if (arg.type === POINTER) flow(setOf(arg), setOf(node));
    } else if (node.op !== 'to_pointer' || node.args[0].op !== 'const') flow(escaped, setOf(node));
  });

  const pending = [...flows.keys()].reverse();
  for (let from = pending.pop(); from; from = pending.pop()) {
    for (const to of flows.get(from) ?? []) {
      const before = to.size;
      for (const root of from) to.add(root);
      if (to.size > before) pending.push(to);
    }
  }
  return { of: (pointer) => [...setOf(pointer)], escaped };
}

function addHeldPointers(data: DataRoot, escaped: Set<Root>): void {
  for (const { root } of data.pointers ?? []) {
    if (escaped.has(root)) continue;
    escaped.add(root);
    addHeldPointers(root, escaped);
  }
}
