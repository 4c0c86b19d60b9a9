/**
 * Keeps arithmetic where the passes put it.
 *
 * V8's TurboFan moves each pure operation down to the blocks that use it: into a loop, or as a copy into every branch, with
 * all that it depends on. It then orders a block breadth first, which on an unrolled stencil keeps dozens of vectors alive.
 * - An *anchor* is a store that nothing reads. It holds a value that only branches use.
 * - A *pin* is a branch that is never taken, and uses the values computed so far. One stands before each loop, and others
 *   cut long runs of vector code short.
 *
 * Both store one value that is made of all a vector's parts. TurboFan then computes the parts in step, so that one fills the
 * time that another waits. Left alone, it finishes each part's chain before it starts the next.
 */

import type { Body, Node, Value } from '../../ir/nodes';
import { isFloat } from '../../ir/types';
import { childBodies } from '../../ir/walk';
import { hasEffect, isPure } from '../machine';
import { type Lifetimes, operandsOf } from './lifetimes';
import { lanesPerPart } from './registers';
import { isLaneMove } from './shuffles';

const SEGMENT_NODES = 64;
const LONG_CHAIN_NODES = 10;

const isVector = ({ type }: Value): boolean => type.kind === 'numeric' && type.lanes > 1;
const hasSeveralParts = ({ type }: Value): boolean => type.kind === 'numeric' && type.lanes > lanesPerPart(type);

/** The nodes of a list that an anchor follows. */
export function findAnchors(list: Body, lifetimes: Lifetimes): Set<Node> {
  const anchors = new Set<Node>();
  if (list.every((node) => childBodies(node).length === 0)) return anchors;
  const usedAlways = new Set<Value>();
  for (const node of list.toReversed()) {
    const life = lifetimes.get(node);
    if (!life) continue;
    if (node.op === 'loop' || node.op === 'block') for (const value of life.usedInside) usedAlways.add(value);
    if (
      !usedAlways.has(node) &&
      (isPure(node) || node.op === 'get') &&
      !isLaneMove(node) &&
      (isVector(node) || isFloat(node.type))
    )
      anchors.add(node);
    if (usedAlways.has(node) || anchors.has(node) || hasEffect(node) || node.op === 'read' || node.op === 'call')
      for (const value of operandsOf(node)) usedAlways.add(value);
  }
  return anchors;
}

/** The last values of long chains of arithmetic on vectors of several parts. An anchor follows these too. */
export function findChainEnds(list: Body, lifetimes: Lifetimes): Node[] {
  const lengths = new Map<Value, number>();
  const continued = new Set<Value>();
  for (const node of list) {
    if (!lifetimes.has(node) || !isPure(node) || node.op === 'call' || !hasSeveralParts(node)) continue;
    const operands = operandsOf(node);
    lengths.set(node, 1 + Math.max(0, ...operands.map((operand) => lengths.get(operand) ?? 0)));
    for (const operand of operands) continued.add(operand);
  }
  return list.filter((node) => !continued.has(node) && (lengths.get(node) ?? 0) >= LONG_CHAIN_NODES);
}

/** For the nodes of a list that a pin precedes, the values that it uses. */
export function findPins(list: Body, lifetimes: Lifetimes): Map<Node, Value[]> {
  const pins = new Map<Node, Value[]>();
  const loose = new Set<Value>();
  let length = 0;

  for (const node of list) {
    const life = lifetimes.get(node);
    if (!life) continue;
    if (node.op === 'loop' || (isVector(node) && ++length > SEGMENT_NODES)) {
      const values = [...loose].filter((value) => node.op === 'loop' || isVector(value));
      if (values.length > 0) pins.set(node, values);
      for (const value of values) loose.delete(value);
      length = 0;
    }
    if (isPure(node) && node.op !== 'call') loose.add(node);
    for (const value of life.dying) loose.delete(value);
  }
  return pins;
}
