/** Finds which lanes of the vectors in local memory can affect a result, by following each use back to its sources. */

import type { Body, MemoryNode, Node, Root, Value, Variable } from '../ir/nodes';
import { isOperator } from '../ir/operators';
import { asNumeric } from '../ir/types';
import { visit } from '../ir/walk';

const ALL_LANES = 0xffff;

/**
 * For each of some arrays, a mask with bit `k` set if lane `k` of its elements matters. `firstLanes` has every access
 * of those arrays, with the lane at which it starts.
 */
export function usedLanes(body: Body, firstLanes: ReadonlyMap<Node, number>): Map<Root, number> {
  const arrays = new Set([...firstLanes.keys()].map((access) => (access as MemoryNode).root));
  const used = new Map<Value | Variable | Root, number>();
  let changed = true;
  const use = (source: Value | Variable | Root, lanes: number): void => {
    const before = used.get(source) ?? 0;
    changed ||= (before | lanes) !== before;
    used.set(source, before | lanes);
  };

  const nodes: Node[] = [];
  visit(body, (node) => nodes.push(node));
  nodes.reverse();
  while (changed) {
    changed = false;
    for (const node of nodes) {
      const lanes = used.get(node) ?? 0;
      const first = firstLanes.get(node);
      if (node.op === 'get') use(node.variable, lanes);
      else if (node.op === 'set') use(node.args[0], used.get(node.variable) ?? 0);
      else if ((node.op === 'read' || node.op === 'write') && first !== undefined) {
        use(node.args[0], ALL_LANES);
        if (node.op === 'read') use(node.root, (lanes & allLanesOf(node)) << first);
        else use(node.args[1], ((used.get(node.root) ?? 0) >> first) & allLanesOf(node.args[1]));
      } else for (const [index, arg] of node.args.entries()) use(arg, lanesOfOperand(node, index, lanes));
    }
  }
  return new Map([...arrays].map((root) => [root, used.get(root) ?? 0]));
}

/** The lanes of an operand on which these lanes of the result depend. */
function lanesOfOperand(node: Node, index: number, lanes: number): number {
  const { type } = node.args[index];
  if (node.op === 'swizzle') return node.lanes.reduce((mask, from, to) => mask | (((lanes >> to) & 1) << from), 0);
  if (node.op === 'construct' && node.args.length > 1) {
    return (lanes >> firstLaneOfPart(node, index)) & allLanesOf(node.args[index]);
  }
  if (node.op !== 'construct' && !isLaneWise(node)) return ALL_LANES;
  // A scalar beside vectors, such as the condition of a `select`, may reach every lane.
  return asNumeric(type).lanes === 1 ? Number(lanes !== 0) : lanes;
}

const allLanesOf = ({ type }: Value): number => 2 ** asNumeric(type).lanes - 1;

const firstLaneOfPart = ({ args }: Node, index: number): number =>
  args.slice(0, index).reduce((sum, { type }) => sum + asNumeric(type).lanes, 0);

function isLaneWise(node: Node): boolean {
  if (node.op === 'bitcast') return asNumeric(node.type).lanes === asNumeric(node.args[0].type).lanes;
  return isOperator(node.op) || node.op === 'select' || node.op === 'convert' || node.op === 'insert';
}
