/** Which nodes are emitted, and where each value is used for the last time. */

import { constantNumber } from '../../ir/constants';
import type { Body, Node, Value } from '../../ir/nodes';
import { asNumeric } from '../../ir/types';
import { childBodies } from '../../ir/walk';
import { WASM_HEAP } from '../abi';
import { hasEffect, isAccess } from '../machine';
import { roundedSource } from './conversions';
import { isLaneMove, laneSources } from './shuffles';

export interface Lifetime {
  /** The values of the node's own list that nothing after it uses. */
  readonly dying: Value[];
  /** What the lists nested in it use from outside. */
  readonly usedInside: readonly Value[];
}

/** Has only the nodes that are needed. */
export type Lifetimes = ReadonlyMap<Node, Lifetime>;

export function findLifetimes(body: Body): Lifetimes {
  const lifetimes = new Map<Node, Lifetime>();
  /** Walks a list backwards, and returns what it uses from outside. */
  const scan = (list: Body): Value[] => {
    const lastUsers = new Map<Value, Node>();
    for (const node of list.toReversed()) {
      const lastUser = lastUsers.get(node);
      if (!lastUser && !hasEffect(node)) continue;
      const usedInside = childBodies(node).flatMap(scan);
      lifetimes.set(node, { dying: [], usedInside });
      lifetimes.get(lastUser ?? node)?.dying.push(node);
      lastUsers.delete(node);
      for (const value of [...operandsOf(node), ...usedInside])
        if (value.op !== 'const' && !lastUsers.has(value)) lastUsers.set(value, node);
    }
    return [...lastUsers.keys()];
  };
  scan(body);
  return lifetimes;
}

/** The values that a node's instructions take, which may be those of an argument that is folded into them. */
export function operandsOf(node: Node): readonly Value[] {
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
