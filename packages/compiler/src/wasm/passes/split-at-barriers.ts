/**
 * Cuts a kernel into phases that have no barrier. One phase starts the kernel, and one resumes it after each barrier;
 * each runs up to the next barriers that it can reach, and is run for a whole group before another starts.
 *
 *     v = in[i]; t[l] = v;       phase 0: v = in[i]; t[l] = v; saved[l] = v;
 *     barrier();            ->   phase 1: out[i] = saved[l] + t[0];
 *     out[i] = v + t[0];
 *
 * Unless the phases simply follow one another, a flag says which is to run next. Where work-items may part ways, each
 * also records where it waits, so one that has returned is passed over and holds nobody up.
 */

import { u32 } from '../../ir/constants';
import type { LoweredKernel } from '../../ir/kernel';
import type { Body, FixedRoot, Label, Node } from '../../ir/nodes';
import { Rewriter } from '../../ir/rewrite';
import { U32, VOID } from '../../ir/types';
import { childBodies, mapBodies, someNode } from '../../ir/walk';
import { reportAbsence } from '../check/barriers';
import { reachable } from '../control-flow';
import { endsPhase } from '../machine';
import { findUniformity } from '../uniformity';
import type { Versions } from '../units/versions';
import { type GroupValues, SavedValues } from './saved-values';

export interface Phase extends Versions {
  /** What it follows: a barrier, or a `PHASE_END`. */
  readonly barrier?: Node;
}

export interface PhasePlan {
  readonly phases: readonly Phase[];
  /** A word for each phase, set when a work-item waits for it. Absent where each phase runs once, in order. */
  readonly pending?: FixedRoot;
  readonly groupValues?: GroupValues;
}

/** Where a work-item that has returned waits. */
const RETURNED = 0;

export function splitAtBarriers(body: Body, kernel: LoweredKernel): PhasePlan {
  const paths = continuations(body);
  if (paths.size === 0) return { phases: [{ body }] };
  const starts = [[undefined, body] as const, ...paths].map(([barrier, rest]) => ({ barrier, ...reachable(rest) }));
  const numbers = new Map(starts.map(({ barrier }, index) => [barrier as Node | undefined, index]));
  const inOrder = starts.every(({ body: rest, completes }, index) => {
    const next = (index + 1) % starts.length;
    const strays = (node: Node): boolean =>
      (node.op === 'return' && next !== RETURNED) || (endsPhase(node) && numbers.get(node) !== next);
    return (
      !someNode(rest, strays) && (!completes || next === RETURNED) && (next === RETURNED || someNode(rest, endsPhase))
    );
  });
  const { checked } = kernel.variant;
  const { isUniform, converges, returnsEarly } = findUniformity(body, kernel);
  const inStep = converges && !checked;
  const pending: FixedRoot | undefined =
    inOrder && !checked ? undefined : { kind: 'local', name: 'pending', bytes: 4 * starts.length };
  const state: FixedRoot | undefined =
    pending && (!inStep || returnsEarly) ? { kind: 'private', name: 'waiting at', bytes: 4 } : undefined;
  const saved = new SavedValues(
    body,
    starts.slice(1).map((start) => start.body),
    (thing) => inStep && isUniform(thing),
  );

  const phases = starts.map(({ barrier, body: rest }, index): Phase => {
    const changed = saved.variablesSetBy(rest, index === 0);
    const labels = new Map<Label, Label>();
    const leave = (next: number): null => {
      if (next !== RETURNED) saved.save(copier, changed);
      if (state) copier.write(state, u32(0), u32(next), 4);
      if (pending && next !== RETURNED) copier.write(pending, u32(4 * next), u32(1), 4);
      copier.return();
      return null;
    };
    // A continuation holds some nodes and labels twice, so every one is copied.
    const copier: Rewriter = new Rewriter((node, _, original) => {
      if (node.op === 'return' || endsPhase(node)) return leave(numbers.get(original) ?? RETURNED);
      if (node.op === 'break') return copier.add({ ...node, label: labels.get(node.label) ?? node.label });
      if (node.op === 'block' || node.op === 'loop') {
        const label = { ...node.label };
        labels.set(node.label, label);
        return copier.add(mapBodies({ ...node, label }, (child) => copier.body(() => copier.copy(child))));
      }
      if (childBodies(node).length > 0) return undefined;
      const copy = copier.add({ ...node });
      saved.computed(copier, original, copy);
      return copy;
    });
    const phase = copier.body(() => {
      if (state && barrier) {
        const waitingAt = copier.read(U32, state, u32(0), 4);
        copier.if(copier.op('ne', waitingAt, index), () => {
          if (checked && barrier.op === 'barrier') reportAbsence(copier, barrier, copier.op('eq', waitingAt, RETURNED));
          copier.return();
        });
      }
      if (barrier) saved.restore(copier, rest, changed);
      copier.copy(rest);
      leave(RETURNED);
    });
    return { barrier, body: reachable(phase).body };
  });
  return { phases, pending, groupValues: saved.group };
}

/**
 * The numbers of the phases after the first, in the order in which to look for one that work-items wait for. Those that
 * follow no real barrier come first, so that every work-item has arrived before a barrier lets any go.
 */
export function resumptionOrder({ phases }: PhasePlan): number[] {
  const waitsForAll = (index: number): number => Number(phases[index].barrier?.op === 'barrier');
  return [...phases.keys()].slice(1).sort((a, b) => waitsForAll(a) - waitsForAll(b));
}

/** For each barrier, the rest of the kernel as seen from just after it. */
function continuations(body: Body): Map<Node, Body> {
  const found = new Map<Node, Body>();
  body.forEach((node, index) => {
    const inside: [Node, Body][] = endsPhase(node)
      ? [[node, []]]
      : childBodies(node).flatMap((child) => [...continuations(child)]);
    for (const [barrier, rest] of inside) {
      const enclosed: Body =
        node.op === 'block' || node.op === 'loop'
          ? [
              {
                op: 'block',
                type: VOID,
                args: [],
                label: node.label,
                body: node.op === 'loop' ? [...rest, node] : rest,
              },
            ]
          : rest;
      found.set(barrier, reachable([...enclosed, ...body.slice(index + 1)]).body);
    }
  });
  return found;
}
