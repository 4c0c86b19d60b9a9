/** Which nodes are emitted, and where each value is used for the last time. */

import { constantNumber } from '../../ir/constants';
import type { Body, Node, Value } from '../../ir/nodes';
import { asNumeric } from '../../ir/types';
import { childBodies } from '../../ir/walk';
import { WASM_HEAP } from '../abi';
import { hasEffect, isAccess } from '../machine';
import { roundedSource } from './conversions';
import { isLaneMove, laneSources } from './shuffles';

/** For each node that is needed, the values of its own list that nothing after it uses. */
export type Lifetimes = ReadonlyMap<Node, readonly Value[]>;

export function findLifetimes(body: Body): Lifetimes {
  const lifetimes = new Map<Node, Value[]>();
  /** Walks a list backwards, and returns what it uses from outside. */
  const scan = (list: Body): Set<Value> => {
    const lastUsers = new Map<Value, Node>();
    for (const node of list.toReversed()) {
      const lastUser = lastUsers.get(node);
      if (!lastUser && !hasEffect(node)) continue;
      lifetimes.set(node, []);
      lifetimes.get(lastUser ?? node)?.push(node);
      lastUsers.delete(node);
      for (const used of [operandsOf(node), ...childBodies(node).map(scan)])
        for (const value of used) if (!lastUsers.has(value)) lastUsers.set(value, node);
    }
    return new Set(lastUsers.keys());
  };
  scan(body);
  return lifetimes;
}

/** The values that a node's instructions take, which may be those of an argument that is folded into them. */
function operandsOf(node: Node): readonly Value[] {
  if (isLaneMove(node)) return laneSources(node).map((source) => source.value);
  if (node.op === 'convert') return [roundedSource(asNumeric(node.type), node.args[0]) ?? node.args[0]];
  if (isAccess(node)) return [splitAddress(node.args[0]).base, ...node.args.slice(1)];
  return node.args;
}

/**
 * Takes a small constant out of an address, to be the instruction's offset. That sum does not wrap as the IR's does,
 * but no object lies in the heap's margin, so the rest of a good address is never negative.
 */
export function splitAddress(address: Value): { base: Value; offset: number } {
  const offset = address.op === 'add' ? constantNumber(address.args[1]) : undefined;
  if (address.op !== 'add' || offset === undefined || offset < 0 || offset > WASM_HEAP.margin / 2)
    return { base: address, offset: 0 };
  return { base: address.args[0], offset };
}
