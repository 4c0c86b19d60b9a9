/**
 * One attempt at a body for several work-items. It works from guesses about variables and control flow, and corrects those
 * that prove wrong; the result is good once an attempt corrects none.
 *
 * Where work-items part ways, a mask holds those that are active. An `if` runs both arms in turn, and a `break` moves the
 * active ones to a mask of those that wait at its label. Whatever reads memory or loops runs only while some work-item is active.
 */

import { constant, u32 } from '../../ir/constants';
import { InternalError } from '../../ir/internal-error';
import type { BlockNode, Body, CallNode, IfNode, Label, LoopNode, Node, Value, Variable } from '../../ir/nodes';
import { asNumeric, VOID } from '../../ir/types';
import { countNodes, someNode } from '../../ir/walk';
import { isAccess, isOperation, LANE, type MemoryAccess, maskBits, SHARED_QUOTIENT } from '../machine';
import { oneAtATime, spreadRead, spreadWrite } from './accesses';
import { across, linear, type Spread, SpreadBuilder, uniformValue, type Width } from './spread';
import { spreadValue } from './values';
import { pack, type Storage, storageOf, storedTypes, unpack, type VariableScopes } from './variables';

/** An arm of this many nodes costs less than the mispredicted branch that would skip it. */
const CHEAP_ARM_NODES = 24;

export class Guesses {
  readonly storage = new Map<Variable, Storage>();
  /** The blocks and loops that some work-items leave before others. */
  readonly divergent = new Set<Node>();
  /** The constructs that some work-items leave for a label further out. */
  readonly exitedEarly = new Set<Node>();
  corrected = false;

  add(set: Set<Node>, node: Node): void {
    this.corrected ||= !set.has(node);
    set.add(node);
  }
}

export interface Surroundings {
  readonly scopes: VariableScopes;
  readonly guesses: Guesses;
  /** The axis along which the work-items lie. */
  readonly axis: number;
  readonly width: Width;
  call(builder: SpreadBuilder, node: CallNode, args: readonly Spread[], mask: Value | undefined): Spread;
}

/** A construct that is being copied. */
interface Frame {
  readonly node: Node;
  readonly list: Body;
  /** Present where inactive work-items wait at the end of the list: the label to leave by when no others remain. */
  readonly exit?: Label;
  /** The mask of those that have left by the construct's own label. */
  readonly waiting?: Variable;
}

export class Vectorizer {
  readonly builder: SpreadBuilder;
  private readonly spreads = new Map<Value, Spread>();
  private readonly stores = new Map<Variable, { storage: Storage; parts: Variable[] }>();
  private readonly frames: Frame[] = [];
  private readonly active: Variable;
  private allActive = true;
  /** In an arm that is run without a test of whether any work-item takes it. */
  private mayBeNone = false;

  constructor(private readonly around: Surroundings) {
    this.builder = new SpreadBuilder(around.width);
    this.active = { name: 'active', type: this.builder.maskType };
  }

  bind(value: Value, spread: Spread): void {
    this.spreads.set(value, spread);
  }

  run(body: Body, mask?: Value): void {
    this.builder.set(this.active, mask ?? constant(this.builder.maskType, 1));
    this.allActive = !mask;
    this.list(body);
  }

  get(variable: Variable): Spread {
    const { storage, parts } = this.store(variable, 0);
    return unpack(
      parts.map((part) => this.builder.get(part)),
      storage,
    );
  }

  private get mask(): Value | undefined {
    return this.allActive ? undefined : this.builder.get(this.active);
  }

  spread(value: Value): Spread {
    const spread = this.spreads.get(value) ?? linear(value);
    this.spreads.set(value, spread);
    return spread;
  }

  private list(body: Body): void {
    for (const node of body) {
      const result = this.node(
        node,
        node.args.map((arg) => this.spread(arg)),
      );
      if (result) this.spreads.set(node, result);
      if (!this.around.guesses.exitedEarly.has(node)) continue;
      this.allActive = false;
      if (node !== body.at(-1) || this.frames.at(-1)?.exit === undefined || this.frames.at(-1)?.node.op === 'loop')
        this.builder.if(this.builder.op('not', this.any(this.builder.get(this.active))), () => this.leave());
    }
  }

  private node(node: Node, args: readonly Spread[]): Spread | undefined {
    const { builder } = this;
    if (isOperation(node, LANE)) return linear(u32(0), 1);
    if (isOperation(node, SHARED_QUOTIENT)) {
      // Only of a linear value is the first work-item's known to be right when that work-item is not active.
      const operands = args.map((arg) => (arg.form === 'linear' && args[0].form === 'linear' ? linear(arg.base) : arg));
      return spreadValue(builder, { op: 'div', type: node.type, args: node.args }, operands);
    }
    switch (node.op) {
      case 'id':
        return linear(builder.add(node), node.id !== 'group' && node.dimension === this.around.axis ? 1 : 0);
      case 'get':
        return this.get(node.variable);
      case 'read':
        return spreadRead(builder, node, (value) => this.spread(value), this.mask);
      case 'call':
        return this.around.call(builder, node, args, this.mask);
      case 'set':
        this.set(node.variable, args[0]);
        return undefined;
      case 'write': {
        const { mask, mayBeNone } = this;
        spreadWrite(builder, node, args, mask && { mask, mayBeNone });
        return undefined;
      }
      case 'update':
        return oneAtATime(builder, node, args, this.mask);
      case 'if':
        this.if(node, args[0]);
        return undefined;
      case 'block':
      case 'loop':
        this.labelled(node);
        return undefined;
      case 'break':
        this.break(node.label);
        return undefined;
      default:
        if (node.type === VOID) throw new InternalError(`a ${node.op} cannot be vectorised`);
        return spreadValue(builder, node, args);
    }
  }

  private store(variable: Variable, guess: Storage): { storage: Storage; parts: Variable[] } {
    const storage = this.around.guesses.storage.get(variable) ?? guess;
    this.around.guesses.storage.set(variable, storage);
    let store = this.stores.get(variable);
    if (store?.storage !== storage) {
      store = {
        storage,
        parts: storedTypes(this.builder, asNumeric(variable.type), storage).map((type) => ({
          name: variable.name,
          type,
        })),
      };
      this.stores.set(variable, store);
    }
    return store;
  }

  private set(variable: Variable, value: Spread): void {
    const { builder } = this;
    const { guesses, scopes } = this.around;
    const rejoin = this.allActive ? undefined : this.frames.findLast((frame) => frame.exit);
    const blends = rejoin !== undefined && !scopes.isConfined(variable, rejoin.list);
    const own = storageOf(builder, value);
    const needed = blends && typeof own === 'number' ? 'columns' : own;
    const guessed = this.store(variable, needed).storage;
    if (typeof guessed === 'number' && guessed !== needed) {
      guesses.storage.set(variable, typeof needed === 'number' ? 'columns' : needed);
      guesses.corrected = true;
    }
    const { storage, parts } = this.store(variable, needed);
    let stored = value;
    if (blends) {
      const select: Node = { op: 'select', type: variable.type, args: [] };
      const kept = unpack(pack(builder, value, storage), storage);
      stored = spreadValue(builder, select, [across(builder.get(this.active)), kept, this.get(variable)]);
    }
    pack(builder, stored, storage).forEach((part, index) => void builder.set(parts[index], part));
  }

  private inside(frame: Frame, allActive: boolean): void {
    const outer = this.allActive;
    this.allActive = allActive;
    this.frames.push(frame);
    this.list(frame.list);
    this.frames.pop();
    this.allActive = outer;
  }

  private if(node: IfNode, condition: Spread): void {
    const { builder, active } = this;
    const uniform = uniformValue(condition);
    if (uniform) {
      const arm = (list: Body) => (): void => this.inside({ node, list }, this.allActive);
      builder.if(uniform, arm(node.ifTrue), arm(node.ifFalse));
      return;
    }
    const before = this.mask;
    const taken = builder.vector(condition);
    const arm = (list: Body, chosen: Value): Value => {
      const mask = before ? builder.op('and', before, chosen) : chosen;
      if (list.length === 0) return mask;
      builder.set(active, mask);
      const run = (): void => builder.block('arm', (exit) => this.inside({ node, list, exit }, false));
      const outer = this.mayBeNone;
      this.mayBeNone = isCheap(
        list,
        this.frames.some((frame) => frame.node.op === 'loop'),
      );
      if (this.mayBeNone) run();
      else builder.if(this.any(mask), run);
      this.mayBeNone = outer;
      return builder.get(active);
    };
    const remaining = builder.op('or', arm(node.ifTrue, taken), arm(node.ifFalse, builder.op('not', taken)));
    builder.set(
      active,
      this.around.guesses.exitedEarly.has(node) ? remaining : (before ?? constant(this.builder.maskType, 1)),
    );
  }

  private labelled(node: BlockNode | LoopNode): void {
    const { builder, active } = this;
    const { divergent, exitedEarly } = this.around.guesses;
    const { label, body: list } = node;
    const waiting = divergent.has(node) ? { name: 'waiting', type: this.builder.maskType } : undefined;
    const shrinks = node.op === 'loop' && (waiting !== undefined || exitedEarly.has(node));
    if (waiting) builder.set(waiting, constant(this.builder.maskType, 0));
    const frame = { node, list, waiting, exit: waiting && label };
    builder.add({ ...node, body: builder.body(() => this.inside(frame, this.allActive && !shrinks)) });
    if (waiting) builder.set(active, builder.op('or', builder.get(active), builder.get(waiting)));
  }

  private break(label: Label): void {
    const { builder, active, frames } = this;
    const { guesses } = this.around;
    const index = frames.findLastIndex(
      ({ node }) => (node.op === 'block' || node.op === 'loop') && node.label === label,
    );
    const { node, waiting } = frames[index];
    const crossed = frames.slice(index + 1);
    if (!crossed.some((frame) => frame.exit)) {
      builder.break(label);
      return;
    }
    guesses.add(guesses.divergent, node);
    for (const frame of crossed) guesses.add(guesses.exitedEarly, frame.node);
    if (waiting) builder.set(waiting, builder.op('or', builder.get(waiting), builder.get(active)));
    builder.set(active, constant(this.builder.maskType, 0));
    this.leave();
  }

  /** With nobody active, goes on to where some are waiting. */
  private leave(): void {
    const exit = this.frames.findLast((frame) => frame.exit)?.exit;
    if (exit) this.builder.break(exit);
  }

  private any(mask: Value): Value {
    return this.builder.op('ne', maskBits(this.builder, mask), 0);
  }
}

/** In a loop that counts a write to an array, as in a push on a stack, which some work-item is likely to make. */
function isCheap(arm: Body, inLoop: boolean): boolean {
  const isPush = (node: MemoryAccess): boolean => inLoop && node.op === 'write' && node.root.kind === 'private';
  const costly = (node: Node): boolean =>
    (isAccess(node) && node.root.kind !== 'launch' && !isPush(node)) || node.op === 'loop' || node.op === 'call';
  return countNodes(arm) <= CHEAP_ARM_NODES && !someNode(arm, costly);
}
