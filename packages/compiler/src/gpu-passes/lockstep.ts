/**
 * Runs several work-items, here "items", in one invocation, side by side: each operation once for every item, or once
 * for all where it is the same for them. Both arms of a branch that the items may take differently are run, with only
 * assignments and stores guarded. Reads cannot fault, so they are not guarded, and equal ones can then be shared.
 *
 *     if (y > n) out[y] = in[y];   =>   a = in[y0], b = in[y1];
 *                                       if (y0 > n) out[y0] = a;
 *                                       if (y1 > n) out[y1] = b;
 *
 * A `break` that only some items take clears a flag of theirs, and jumps once no flag is left:
 *
 *     if (i >= n) break;           =>   inside0 &= i0 < n; inside1 &= i1 < n;
 *                                       if (!inside0 && !inside1) break;
 *
 * The items may belong to different work-groups. Each then has its own local memory, and one barrier serves them all.
 */

import { Builder } from '../ir/builder';
import { bool } from '../ir/constants';
import type { BlockNode, Body, IdNode, IfNode, Label, LoopNode, Node, Root, Value, Variable } from '../ir/nodes';
import { BOOL, VOID } from '../ir/types';
import { countNodes, mapBodies, someNode, withArgs } from '../ir/walk';
import type { ItemDifferences, LockstepPlan } from './lockstep-plan';

export interface MergedItems extends ItemDifferences {
  readonly count: number;
  /** An item's value for an id that differs between items. */
  readonly id: (b: Builder, node: IdNode, item: number) => Value;
  /** Whether an item is part of the launch, where any but the first may not be. One that is not writes only its own local memory. */
  readonly exists?: (b: Builder, item: number) => Value;
}

/** An arm smaller than this is run without asking whether any item takes it. */
const SMALLEST_SKIPPED_ARM = 12;

/** A list round the point being built. */
interface Enclosing {
  readonly list: Body;
  readonly label?: Label;
  /** For an arm that the items may take differently: whether each does. */
  readonly conditions?: readonly Value[];
  /** For a block or loop that they may leave at different times: whether each is still inside. */
  readonly inside?: readonly Variable[];
}

const diverges = ({ conditions, inside }: Enclosing): boolean => conditions !== undefined || inside !== undefined;

/** The result has to be simplified. */
export function runInLockstep(body: Body, plan: LockstepPlan, items: MergedItems): Body {
  const lockstep = new Lockstep(plan, items);
  return lockstep.b.body(() => lockstep.run(body, []));
}

class Lockstep {
  readonly b = new Builder();
  private readonly values = new Map<Value, readonly Value[]>();
  private readonly variables = new Map<Variable, readonly Variable[]>();
  private readonly locals = new Map<Root, readonly Root[]>();

  constructor(
    private readonly plan: LockstepPlan,
    private readonly items: MergedItems,
  ) {}

  run(list: Body, enclosing: readonly Enclosing[]): void {
    for (const node of list) {
      if (node.op === 'if' && this.plan.strideOf(node) !== 0) this.branch(node, enclosing);
      else if (node.op === 'block' || node.op === 'loop') this.labelled(node, enclosing);
      else if (node.op === 'break') this.jump(node.label, enclosing);
      else if (node.op === 'set') this.assign(node.variable, node.args[0], enclosing);
      else if (isStore(node)) this.store(node, enclosing);
      else if (node.type === VOID)
        this.b.add(mapBodies(this.forItem(node, 0), (child) => this.nested({ list: child }, enclosing)));
      else this.values.set(node, this.compute(node));
    }
  }

  private nested(inner: Enclosing, enclosing: readonly Enclosing[]): Body {
    return this.b.body(() => this.run(inner.list, [...enclosing, inner]));
  }

  private compute(node: Node): Value[] {
    const { b, items } = this;
    const stride = this.plan.strideOf(node);
    const forItem = (item: number): Value => {
      if (node.op === 'get') return b.get(this.copyOf(node.variable, item));
      return node.op === 'id' && stride !== 0 ? items.id(b, node, item) : b.add(this.forItem(node, item));
    };
    if (Number.isNaN(stride)) return this.each(forItem);
    const first = forItem(0);
    return this.each((item) => (item * stride === 0 ? first : b.op('add', first, item * stride)));
  }

  private assign(variable: Variable, value: Value, enclosing: readonly Enclosing[]): void {
    const { b, plan } = this;
    if (!Number.isNaN(plan.strideOf(variable))) {
      b.set(this.copyOf(variable, 0), this.valueOf(value, 0));
      return;
    }
    const guards = enclosing.filter(({ list }) => plan.outlives(variable, list));
    this.each((item) => {
      const copy = this.copyOf(variable, item);
      b.set(copy, b.select(this.isActive(guards, item), this.valueOf(value, item), b.get(copy)));
    });
  }

  private store(node: Node, enclosing: readonly Enclosing[]): void {
    const isLocal = 'root' in node && node.root.kind === 'local';
    this.each((item) => {
      const happens = isLocal ? this.isActive(enclosing, item) : this.isRunning(enclosing, item);
      this.b.if(happens, () => this.b.add(this.forItem(node, item)));
    });
  }

  private branch({ args, ifTrue, ifFalse }: IfNode, enclosing: readonly Enclosing[]): void {
    const { b } = this;
    const arm = (list: Body, conditions: readonly Value[]): void => {
      const inner = [...enclosing, { list, conditions }];
      const isCostly = countNodes(list) >= SMALLEST_SKIPPED_ARM || someNode(list, ({ op }) => op === 'call');
      b.if(isCostly ? this.anyRunning(inner) : bool(true), () => this.run(list, inner));
    };
    const conditions = this.each((item) => this.valueOf(args[0], item));
    arm(ifTrue, conditions);
    arm(
      ifFalse,
      conditions.map((condition) => b.op('not', condition)),
    );
  }

  private labelled(node: BlockNode | LoopNode, enclosing: readonly Enclosing[]): void {
    const { b } = this;
    const { label } = node;
    const inside = this.plan.divergent.has(label) ? this.each(() => ({ name: 'inside', type: BOOL })) : undefined;
    for (const [item, flag] of inside?.entries() ?? []) b.set(flag, this.isRunning(enclosing, item));
    // A loop need end only for the items that really reach it.
    const mayHaveNoItem = node.op === 'loop' && enclosing.some(diverges);
    b.if(mayHaveNoItem ? this.anyRunning(enclosing) : bool(true), () =>
      b.add({ ...node, body: this.nested({ list: node.body, label, inside }, enclosing) }),
    );
  }

  private jump(label: Label, enclosing: readonly Enclosing[]): void {
    const { b } = this;
    const left = enclosing.slice(enclosing.findLastIndex((each) => each.label === label));
    if (!left.slice(1).some(diverges)) {
      b.break(label);
      return;
    }
    const stays = this.each((item) => b.op('not', this.isActive(left.slice(1), item)));
    for (const { label: outer, inside } of left) {
      if (!outer || !inside) continue;
      const remaining = inside.map((flag, item) => b.op('and', b.get(flag), stays[item]));
      for (const [item, flag] of inside.entries()) b.set(flag, remaining[item]);
      b.breakIf(b.op('not', this.any(remaining)), outer);
    }
  }

  /** Whether an item has come into all these lists, and is still there. */
  private isActive(enclosing: readonly Enclosing[], item: number): Value {
    let active: Value = bool(true);
    for (const { conditions, inside } of enclosing) {
      if (conditions) active = this.b.op('and', active, conditions[item]);
      if (inside) active = this.b.op('and', active, this.b.get(inside[item]));
    }
    return active;
  }

  /** Whether it is active, and part of the launch. */
  private isRunning(enclosing: readonly Enclosing[], item: number): Value {
    return this.b.op('and', this.isActive(enclosing, item), this.items.exists?.(this.b, item) ?? bool(true));
  }

  private anyRunning(enclosing: readonly Enclosing[]): Value {
    return this.any(this.each((item) => this.isRunning(enclosing, item)));
  }

  private any(conditions: readonly Value[]): Value {
    return conditions.reduce((any, each) => this.b.op('or', any, each));
  }

  private each<T>(make: (item: number) => T): T[] {
    return Array.from({ length: this.items.count }, (_, item) => make(item));
  }

  private valueOf(original: Value, item: number): Value {
    return this.values.get(original)?.[item] ?? original;
  }

  private copyOf(original: Variable, item: number): Variable {
    const copies = this.variables.get(original) ?? this.each(() => ({ ...original }));
    this.variables.set(original, copies);
    return copies[item];
  }

  /** The node with one item's arguments, and its local memory. */
  private forItem(node: Node, item: number): Node {
    const args = node.args.map((arg) => this.valueOf(arg, item));
    if (!('root' in node) || node.root.kind !== 'local' || !this.items.ownLocalMemory) return withArgs(node, args);
    const { kind, name, bytes } = node.root;
    const copies = this.locals.get(node.root) ?? this.each(() => ({ kind, name, bytes }));
    this.locals.set(node.root, copies);
    return { ...node, args, root: copies[item] };
  }
}

function isStore(node: Node): boolean {
  return node.op === 'write' || node.op === 'update' || (node.op === 'texture' && node.access === 'store');
}
