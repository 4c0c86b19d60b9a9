/**
 * Keeps what outlives a barrier. A value that follows from ids, arguments and uniform values is computed again. One that
 * is the same for the whole group is kept once, so that the next phase still knows that it is; any other has a slot in
 * private memory.
 */

import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { Body, FixedRoot, Node, Value, Variable } from '../../ir/nodes';
import type { Rewriter } from '../../ir/rewrite';
import { accessBytes, asNumeric, type NumericType, numeric, VOID } from '../../ir/types';
import { visit } from '../../ir/walk';
import { alignUp } from '../../launch-block';
import { exposedVariables } from '../control-flow';
import { isPure } from '../machine';

const DEEPEST_RECOMPUTED = 16;

/** Work-items take turns, so a phase reads one copy and writes the other. The first is brought up to date between phases. */
export interface GroupValues {
  readonly read: FixedRoot;
  readonly written: FixedRoot;
}

export class SavedValues {
  private readonly privateSlots = new Map<Value | Variable, readonly FixedRoot[]>();
  private readonly groupOffsets = new Map<Variable, number>();
  /** A uniform value waits in a variable until the work-item reaches a barrier, as one that returns must not store it. */
  private readonly carriers = new Map<Value, Variable>();
  private readonly variables = new Set<Variable>();
  readonly group: GroupValues;

  constructor(whole: Body, resumed: readonly Body[], isUniform: (thing: Value | Variable) => boolean) {
    const recomputable = recomputableValues(whole, isUniform);
    const needed = new Set<Value>(resumed.flatMap((body) => [...freeValues(body)]));
    // The set grows as it is walked.
    for (const value of needed) {
      if (value.op === 'const' || value.op === 'param') continue;
      if (recomputable.has(value)) for (const arg of value.args) needed.add(arg);
      else if (isUniform(value)) this.carriers.set(value, { name: 'uniform', type: value.type });
      else this.addPrivateSlots(value);
    }
    let bytes = 0;
    for (const variable of new Set([
      ...resumed.flatMap((body) => [...exposedVariables(body)]),
      ...this.carriers.values(),
    ])) {
      this.variables.add(variable);
      if (isUniform(variable)) {
        this.groupOffsets.set(variable, bytes);
        bytes += alignUp(accessBytes(storedType(variable)), 4);
      } else this.addPrivateSlots(variable);
    }
    const [read, written] = ['group values', 'next group values'].map(
      (name): FixedRoot => ({ kind: 'local', name, bytes }),
    );
    this.group = { read, written };
  }

  /** The first phase counts as setting them all, to zero if to nothing else. */
  variablesSetBy(body: Body, first: boolean): ReadonlySet<Variable> {
    if (first) return this.variables;
    const set = new Set<Variable>();
    visit(body, (node) => {
      const variable = node.op === 'set' ? node.variable : this.carriers.get(node);
      if (variable && this.variables.has(variable)) set.add(variable);
    });
    return set;
  }

  /** `copy` stands for `original` in a phase. Does nothing for what is not saved. */
  computed(builder: Builder, original: Node, copy: Value): void {
    const carrier = this.carriers.get(original);
    if (carrier) builder.set(carrier, copy);
    else if (this.privateSlots.has(original)) this.store(builder, original, copy);
  }

  save(builder: Builder, changed: ReadonlySet<Variable>): void {
    for (const variable of changed) this.store(builder, variable, builder.get(variable));
  }

  restore(copier: Rewriter, body: Body, changed: ReadonlySet<Variable>): void {
    const restored = new Map<Value, Value>();
    const restore = (value: Value): Value => {
      if (value.op === 'const' || value.op === 'param') return value;
      const owner = this.carriers.get(value) ?? (this.privateSlots.has(value) ? value : undefined);
      const copy =
        restored.get(value) ??
        (owner ? this.load(copier, owner) : copier.add({ ...value, args: value.args.map(restore) }));
      restored.set(value, copy);
      return copy;
    };
    for (const value of freeValues(body)) copier.replace(value, restore(value));
    for (const variable of new Set([...exposedVariables(body), ...changed]))
      copier.set(variable, this.load(copier, variable));
  }

  private store(builder: Builder, owner: Value | Variable, value: Value): void {
    const stored = builder.convert(storedType(owner), value);
    const places = this.placesOf(owner, this.group.written);
    for (const [lane, { root, offset }] of places.entries()) {
      const args = [offset, places.length > 1 ? builder.lane(stored, lane) : stored];
      builder.add({ op: 'write', type: VOID, root, args, align: 4, inBounds: true });
    }
  }

  private load(builder: Builder, owner: Value | Variable): Value {
    const whole = storedType(owner);
    const places = this.placesOf(owner, this.group.read);
    const type = places.length > 1 ? numeric(whole.scalar) : whole;
    const parts = places.map(({ root, offset }) =>
      builder.add({ op: 'read', type, root, args: [offset], align: 4, inBounds: true }),
    );
    return builder.convert(asNumeric(owner.type), builder.construct(whole, parts));
  }

  private placesOf(owner: Value | Variable, group: FixedRoot): { root: FixedRoot; offset: Value }[] {
    const slots = this.privateSlots.get(owner)?.map((root) => ({ root, offset: u32(0) }));
    return slots ?? [{ root: group, offset: u32(this.groupOffsets.get(owner as Variable) ?? 0) }];
  }

  /** The vectoriser computes a short vector lane by lane, so each lane of one has a slot. A pixel stays whole. */
  private addPrivateSlots(owner: Value | Variable): void {
    const type = storedType(owner);
    const length = type.lanes < 4 ? type.lanes : 1;
    const slot = (): FixedRoot => ({ kind: 'private', name: 'saved', bytes: accessBytes(type) / length });
    this.privateSlots.set(owner, Array.from({ length }, slot));
  }
}

/** What follows by a little arithmetic from ids, arguments and the uniform values that are saved. */
function recomputableValues(body: Body, isUniform: (value: Value) => boolean): Set<Value> {
  const recomputable = new Set<Value>();
  const depths = new Map<Value, number>();
  visit(body, (node) => {
    const fixed = node.op === 'read' ? node.root.kind === 'launch' : isPure(node) && node.op !== 'call';
    const below = node.args.map((arg) => (arg.op === 'const' ? 0 : (depths.get(arg) ?? DEEPEST_RECOMPUTED)));
    if (fixed && below.every((depth) => depth < DEEPEST_RECOMPUTED)) {
      recomputable.add(node);
      depths.set(node, 1 + Math.max(0, ...below));
    } else if (isUniform(node)) depths.set(node, 0);
  });
  return recomputable;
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
