/** Which values and which branches are the same for all the work-items of a group that have not returned. */

import type { LoweredKernel } from '../ir/kernel';
import type { Body, Label, Node, Value, Variable } from '../ir/nodes';
import { childBodies, someNode } from '../ir/walk';
import { endsPhase, isPure } from './machine';

export interface Uniformity {
  isUniform(thing: Value | Variable): boolean;
  /** Whether all that have not returned reach the same barriers, in the same order. */
  readonly converges: boolean;
  /** Whether some may return while others go on to a barrier. */
  readonly returnsEarly: boolean;
}

export function findUniformity(body: Body, { roots }: LoweredKernel): Uniformity {
  /** A label is here if some work-items break to it and others do not. */
  const varying = new Set<Value | Variable | Label>();
  let converges = true;
  let returnsEarly = false;
  let someHaveReturned = false;

  const varies = (node: Node): boolean => {
    if (node.op === 'id') return node.id !== 'group';
    if (node.op === 'get') return varying.has(node.variable);
    // Memory that changes may be different by the time that the next work-item reads it.
    const isFixed = node.op === 'read' ? node.root.kind !== 'private' && !roots.get(node.root)?.written : isPure(node);
    return !isFixed || node.args.some((arg) => varying.has(arg));
  };

  /** Gives the labels by which some work-items, but not all, leave the list. */
  const scan = (list: Body, isDivergent: boolean): Label[] => {
    const left: Label[] = [];
    for (const node of list) {
      const divergent = isDivergent || left.length > 0;
      if (node.type.kind !== 'void' && varies(node)) varying.add(node);
      if (node.op === 'set' && (divergent || varying.has(node.args[0]))) varying.add(node.variable);
      if (node.op === 'return') someHaveReturned ||= divergent;
      if (node.op === 'break' && divergent) {
        varying.add(node.label);
        left.push(node.label);
      }
      if (endsPhase(node)) {
        converges &&= !divergent;
        returnsEarly ||= someHaveReturned;
      }
      const label = node.op === 'block' || node.op === 'loop' ? node.label : undefined;
      // Those that leave a loop miss the start of its next trip too.
      const inside = divergent || (node.op === 'loop' ? varying.has(node.label) : varying.has(node.args[0]));
      const leaving = new Set(childBodies(node).flatMap((child) => scan(child, inside)));
      if (node.op === 'loop' && leaving.size > 0) varying.add(node.label);
      if (node.op === 'loop' && someHaveReturned) returnsEarly ||= someNode(node.body, endsPhase);
      for (const each of leaving) if (each !== label) left.push(each);
    }
    return left;
  };

  for (let known = -1; known < varying.size; ) {
    known = varying.size;
    someHaveReturned = false;
    scan(body, false);
  }
  return { isUniform: (thing) => !varying.has(thing), converges, returnsEarly };
}
