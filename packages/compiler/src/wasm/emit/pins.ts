/**
 * Keeps arithmetic where the passes put it.
 *
 * V8's TurboFan moves each pure operation down to the block that uses it, even into a loop, and orders a block breadth
 * first, which on an unrolled stencil keeps dozens of vectors alive at once. A *pin* is a branch that is never taken and
 * that uses the values computed so far. One stands before each loop, and others cut long runs of vector code short.
 */

import type { Body, Node, Value } from '../../ir/nodes';
import { isPure } from '../machine';
import type { Lifetimes } from './lifetimes';

const SEGMENT_NODES = 64;

const isVector = ({ type }: Value): boolean => type.kind === 'numeric' && type.lanes > 1;

/** For the nodes of a list that a pin precedes, the values that it uses. */
export function findPins(list: Body, lifetimes: Lifetimes): Map<Node, Value[]> {
  const pins = new Map<Node, Value[]>();
  const loose = new Set<Value>();
  let length = 0;
  for (const node of list) {
    const dying = lifetimes.get(node);
    if (!dying) continue;
    if (node.op === 'loop' || (isVector(node) && ++length > SEGMENT_NODES)) {
      const values = [...loose].filter((value) => node.op === 'loop' || isVector(value));
      if (values.length > 0) pins.set(node, values);
      for (const value of values) loose.delete(value);
      length = 0;
    }
    if (isPure(node) && node.op !== 'call') loose.add(node);
    for (const value of dying) loose.delete(value);
  }
  return pins;
}
