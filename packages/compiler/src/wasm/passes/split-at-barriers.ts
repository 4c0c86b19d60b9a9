/**
 * Cuts a kernel into phases that have no barrier. One phase starts the kernel, and one resumes it after each barrier;
 * each runs up to the next barriers that it can reach, and is run for a whole group before another starts.
 *
 *     v = in[i]; t[l] = v;       phase 0: v = in[i]; t[l] = v; saved[l] = v;
 *     barrier();            ->   phase 1: out[i] = saved[l] + t[0];
 *     out[i] = v + t[0];
 *
 * What a later phase needs is computed again if it follows from ids and arguments, and otherwise kept in private memory.
 * Unless the phases simply follow one another, each work-item records where it waits, so one that has returned is
 * passed over and holds nobody up.
 */

import type { Builder } from '../../ir/builder';
import { constant, u32 } from '../../ir/constants';
import type { Body, FixedRoot, Label, Node, Value, Variable } from '../../ir/nodes';
import { Rewriter } from '../../ir/rewrite';
import { accessBytes, asNumeric, type NumericType, numeric, U32, VOID } from '../../ir/types';
import { childBodies, mapBodies, someNode, visit } from '../../ir/walk';
import { reportAbsence } from '../check/barriers';
import { exposedVariables, reachable } from '../control-flow';
import { endsPhase, isPure } from '../machine';
import type { Versions } from '../units/versions';

export interface Phase extends Versions {
  /** What it follows: a barrier, or a `PHASE_END`. */
  readonly barrier?: Node;
}

export interface PhasePlan {
  readonly phases: readonly Phase[];
  /** A word for each phase, set when a work-item waits for it. Absent where each phase runs once, in order. */
  readonly pending?: FixedRoot;
}

/** Where a work-item that has returned waits. */
const RETURNED = 0;
const DEEPEST_RECOMPUTED = 16;

export function splitAtBarriers(body: Body, checked: boolean): PhasePlan {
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
  const pending: FixedRoot | undefined =
    inOrder && !checked ? undefined : { kind: 'local', name: 'pending', bytes: 4 * starts.length };
  const state: FixedRoot = { kind: 'private', name: 'waiting at', bytes: 4 };
  const saved = new SavedValues(
    body,
    starts.slice(1).map((start) => start.body),
  );

  const phases = starts.map(({ barrier, body: rest }, index): Phase => {
    const changed = saved.variablesSetBy(rest, index === 0);
    const labels = new Map<Label, Label>();
    const leave = (next: number): null => {
      if (next !== RETURNED) for (const variable of changed) saved.store(copier, variable, copier.get(variable));
      if (pending) copier.write(state, u32(0), u32(next), 4);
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
      saved.store(copier, original, copy);
      return copy;
    });
    const phase = copier.body(() => {
      if (pending && barrier) {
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
  return { phases, pending };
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

/** The values and variables that outlive a barrier. */
class SavedValues {
  private readonly slots = new Map<Value | Variable, FixedRoot>();
  private readonly variables = new Set<Variable>();

  constructor(whole: Body, resumed: readonly Body[]) {
    const recomputable = recomputableValues(whole);
    for (const body of resumed) {
      for (const value of freeValues(body)) if (!recomputable.has(value)) this.addSlot(value);
      for (const variable of exposedVariables(body)) this.variables.add(variable);
    }
    for (const variable of this.variables) this.addSlot(variable);
  }

  /** The first phase counts as setting them all, to zero if to nothing else. */
  variablesSetBy(body: Body, first: boolean): ReadonlySet<Variable> {
    if (first) return this.variables;
    const set = new Set<Variable>();
    visit(body, (node) => node.op === 'set' && this.variables.has(node.variable) && set.add(node.variable));
    return set;
  }

  /** Does nothing for what is not saved. */
  store(builder: Builder, owner: Value | Variable, value: Value): void {
    const slot = this.slots.get(owner);
    if (slot) builder.write(slot, u32(0), builder.convert(storedType(owner), value), 4);
  }

  restore(copier: Rewriter, body: Body, changed: ReadonlySet<Variable>): void {
    const load = (owner: Value | Variable): Value => {
      const slot = this.slots.get(owner);
      const type = asNumeric(owner.type);
      return slot ? copier.convert(type, copier.read(storedType(owner), slot, u32(0), 4)) : constant(type, 0);
    };
    const recomputed = new Map<Value, Value>();
    const recompute = (value: Value): Value => {
      if (value.op === 'const' || value.op === 'param') return value;
      const copy = recomputed.get(value) ?? copier.add({ ...value, args: value.args.map(recompute) });
      recomputed.set(value, copy);
      return copy;
    };
    for (const value of freeValues(body)) copier.replace(value, this.slots.has(value) ? load(value) : recompute(value));
    for (const variable of new Set([...exposedVariables(body), ...changed])) copier.set(variable, load(variable));
  }

  private addSlot(owner: Value | Variable): void {
    this.slots.set(owner, { kind: 'private', name: 'saved', bytes: accessBytes(storedType(owner)) });
  }
}

/** What follows from ids and arguments by a little arithmetic, each with the depth of its expression. */
function recomputableValues(body: Body): Map<Value, number> {
  const depths = new Map<Value, number>();
  visit(body, (node) => {
    const fixed = node.op === 'read' ? node.root.kind === 'launch' : isPure(node) && node.op !== 'call';
    const below = node.args.map((arg) => (arg.op === 'const' ? 0 : (depths.get(arg) ?? DEEPEST_RECOMPUTED)));
    if (fixed && below.every((depth) => depth < DEEPEST_RECOMPUTED)) depths.set(node, 1 + Math.max(0, ...below));
  });
  return depths;
}

function storedType(owner: Value | Variable): NumericType {
  const type = asNumeric(owner.type);
  return type.family === 'bool' ? numeric('i32', type.lanes) : type;
}

/** The nodes that a continuation uses before it computes them. */
function freeValues(body: Body): Set<Node> {
  const free = new Set<Node>();
  const computed = new Set<Value>();
  visit(body, (node) => {
    for (const arg of node.args) if (arg.op !== 'const' && arg.op !== 'param' && !computed.has(arg)) free.add(arg);
    computed.add(node);
  });
  return free;
}
