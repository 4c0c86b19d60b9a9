/**
 * A partial evaluator: it walks a body as if running it, does at once whatever is known, and emits the rest. Inlining,
 * constant propagation, branch folding, unrolling and value numbering all happen in that one walk, and a branch that is
 * not taken is never looked at, which is why the image library can be written for every format and sampler at once.
 *
 *     int twice(int v) { return v + v; }
 *     for (int i = 0; i < 2; i++) s += i ? twice(x) : 3;   =>   s = s + (x + x) + 3;
 */

import { NO_ARGS } from '../../ir/builder';
import { bool, constant, constantNumber, u32 } from '../../ir/constants';
import { InternalError } from '../../ir/internal-error';
import type {
  Body,
  CallNode,
  IfNode,
  IrFunction,
  Label,
  LoopNode,
  Node,
  SourcePlace,
  SwitchNode,
  Value,
  Variable,
} from '../../ir/nodes';
import { I32, POINTER, VOID } from '../../ir/types';
import { visit, withArgs } from '../../ir/walk';
import { type VariableScope, variableScopes } from '../variable-scopes';
import { SignedSpans } from './signed-spans';
import { Simplifier, type SimplifierOptions } from './simplifier';
import { type Changes, VariableState } from './variable-state';

export interface EvaluatorOptions extends SimplifierOptions {
  /** The most nodes that a loop may unroll into. Without it, none is unrolled. */
  readonly unrollNodes?: number;
  /** The loops to unroll even where a trip's test is unknown, if some trip's is known to end them, and their own limit. */
  readonly unrollWithExits?: { readonly applies: (loop: LoopNode) => boolean; readonly nodes: number };
  /** Whether to use `SignedSpans`. Only for the front end's own IR, in which a sum of `int`s is one that the user wrote. */
  readonly signedSpans?: boolean;
  /** Replaces a node that the variant gives meaning to. Its arguments are already evaluated. */
  readonly bind?: (node: Node, builder: Simplifier) => Value | undefined;
  /** The function to call in place of inlining this one. Without the option, every call is left as it is. */
  readonly keepCall?: (callee: IrFunction, args: readonly Value[]) => IrFunction | undefined;
  /** What to inline in place of a built-in that the user's code calls. */
  readonly specialize?: (callee: IrFunction, args: readonly Value[]) => IrFunction;
  /** Called when the result has grown past `LARGEST_KERNEL_NODES`. */
  readonly refuse?: () => never;
}

export const LARGEST_KERNEL_NODES = 1_000_000;
export const MOST_UNROLLED_TRIPS = 36;
/** How much further `#pragma unroll` lets a loop go. */
const UNROLL_HINT_FACTORS = { trips: 7, nodes: 3 };

/** A label of the result, with the paths that reach the point after it. */
interface Target {
  readonly label: Label;
  readonly stateMark: number;
  readonly paths: Changes[];
}

/** One activation of a function: what its values, variables and labels have become. */
interface Frame {
  readonly values: Map<Value | Variable, Value>;
  readonly variables: Map<Variable, Variable>;
  readonly targets: Map<Label, Target>;
  readonly scopes: ReadonlyMap<Variable, VariableScope>;
  readonly rolled: Set<LoopNode>;
  readonly library: boolean;
  /** For library code, the place of the user's call. */
  readonly place?: SourcePlace;
  /** For an inlined call, where `return` goes. */
  exit?: { readonly target: Target; readonly result?: Variable };
}

type EvaluatedFunction = Pick<IrFunction, 'parameters' | 'body'> & { readonly library?: boolean };

/** Evaluates a function's body. `args` makes the values of its parameters, where they are not to stay parameters. */
export function evaluate(
  fn: EvaluatedFunction,
  options: EvaluatorOptions,
  args: (builder: Simplifier) => readonly Value[] = () => fn.parameters,
): Body {
  const evaluator = new Evaluator(options);
  return evaluator.b.body(() => evaluator.run(fn.body, evaluator.enter(fn, args(evaluator.b), false)));
}

class Evaluator {
  readonly b: Simplifier;
  private readonly spans: SignedSpans;
  private readonly state = new VariableState();
  /** The target of every `break` emitted, in order, so that an abandoned unrolling can take its paths back. */
  private readonly jumps: Target[] = [];

  constructor(private readonly options: EvaluatorOptions) {
    this.b = new Simplifier(options);
    this.spans = new SignedSpans(this.b.values);
  }

  enter(fn: EvaluatedFunction, args: readonly Value[], inlined: boolean, place?: SourcePlace): Frame {
    const values = new Map<Value | Variable, Value>();
    for (let index = 0; index < args.length; index++) values.set(fn.parameters[index], args[index]);
    const scopes = variableScopes(fn.body);
    const frame: Frame = {
      values,
      variables: new Map(),
      targets: new Map(),
      scopes,
      rolled: new Set(),
      library: fn.library ?? false,
      place,
    };
    for (const [variable, { home }] of scopes) {
      const { type } = variable;
      if (home || !(type.kind === 'numeric' || type === POINTER)) continue;
      const zero = type.kind === 'numeric' ? constant(type, 0) : this.b.add({ op: 'to_pointer', type, args: [u32(0)] });
      // The call may be in a loop, where the variable would keep what the last call left.
      if (inlined) this.assign(this.variable(frame, variable), zero);
      else this.state.set(this.variable(frame, variable), this.b.canonical(zero));
    }
    return frame;
  }

  /** Evaluates nodes into the current list. Returns whether control can come out at the end. */
  run(body: Body, frame: Frame, start = 0, end = body.length): boolean {
    for (let index = start; index < end; index++) if (!this.step(body[index], frame)) return false;
    return true;
  }

  private step(node: Node, frame: Frame): boolean {
    switch (node.op) {
      case 'get':
        frame.values.set(node, frame.values.get(node.variable) ?? this.read(this.variable(frame, node.variable)));
        return true;
      case 'set': {
        const scope = frame.scopes.get(node.variable);
        const value = this.value(node.args[0], frame);
        // A variable that is set once, before all its uses, is only a name for the value.
        if (scope?.home && scope.sets === 1) frame.values.set(node.variable, value);
        else this.assign(this.variable(frame, node.variable), value);
        return true;
      }
      case 'if':
        return this.if(node, frame);
      case 'switch':
        return this.switch(node, frame);
      case 'block':
        return this.block(node.label, (target) => {
          frame.targets.set(node.label, target);
          return this.run(node.body, frame);
        });
      case 'loop':
        return this.unrolled(node, frame) ?? this.loop(node, frame);
      case 'break':
        return this.jump(frame.targets.get(node.label));
      case 'return': {
        const args = node.args.map((arg) => this.value(arg, frame));
        if (frame.exit?.result) this.assign(frame.exit.result, args[0]);
        if (frame.exit) return this.jump(frame.exit.target);
        this.b.append({ ...node, args });
        return false;
      }
      default: {
        const args = node.args.map((arg) => this.value(arg, frame));
        const copy = frame.place && hasPlace(node) ? { ...node, args, place: frame.place } : withArgs(node, args);
        if (copy.op === 'call') return this.call(node, copy, frame);
        if (copy.type === I32 && this.options.signedSpans && !frame.library) this.recordSignedSum(copy);
        frame.values.set(node, this.options.bind?.(copy, this.b) ?? this.b.add(copy));
        return true;
      }
    }
  }

  private recordSignedSum({ op, args: [left, right] }: Node): void {
    if (op !== 'add' && op !== 'sub') return;
    const [from, term] = op === 'add' && left.op === 'const' ? [right, left] : [left, right];
    const distance = constantNumber(term);
    if (distance !== undefined) this.spans.record(from, op === 'add' ? distance : -distance);
  }

  private value(value: Value, frame: Frame): Value {
    const mapped = value.op === 'const' ? value : frame.values.get(value);
    if (mapped) return this.b.canonical(mapped);
    if (value.op === 'param') return value;
    throw new InternalError(`a '${value.op}' is used out of its scope`);
  }

  private variable(frame: Frame, variable: Variable): Variable {
    let copy = frame.variables.get(variable);
    if (!copy) {
      copy = { name: variable.name, type: variable.type };
      frame.variables.set(variable, copy);
    }
    return copy;
  }

  private read(variable: Variable): Value {
    const value = this.state.get(variable) ?? this.b.get(variable);
    this.state.set(variable, value);
    return value;
  }

  private assign(variable: Variable, given: Value): void {
    const value = this.b.canonical(given);
    this.b.set(variable, value);
    this.state.set(variable, value);
  }

  private call(original: Node, node: CallNode, caller: Frame): boolean {
    const { keepCall, specialize, refuse } = this.options;
    const callee = keepCall ? keepCall(node.callee, node.args) : node.callee;
    if (callee) {
      caller.values.set(original, this.b.add({ ...node, callee }));
      return true;
    }
    if (++this.b.size > LARGEST_KERNEL_NODES) refuse?.();
    const inlined = (node.callee.library && !caller.place && specialize?.(node.callee, node.args)) || node.callee;
    const { name, result: type, body, library } = inlined;
    const stateMark = this.state.mark();
    const frame = this.enter(inlined, node.args, true, library ? node.place : undefined);
    const result = type === VOID ? undefined : { name, type };
    const returns = this.block({ name }, (target) => {
      frame.exit = { target, result };
      return this.run(body, frame);
    });
    if (returns && result) caller.values.set(original, this.read(result));
    // The callee's variables are dead, and it cannot have touched the caller's.
    this.state.undoTo(stateMark);
    return returns;
  }

  private if(node: IfNode, frame: Frame): boolean {
    const condition = this.value(node.args[0], frame);
    if (condition.op === 'const') return this.run(condition.lanes[0] ? node.ifTrue : node.ifFalse, frame);
    const paths: Changes[] = [];
    const ifTrue = this.arm(node.ifTrue, frame, paths, () => this.assume(condition, true));
    if (paths.length === 0) {
      // What follows an arm that jumps away needs no `else`, and its values then stay in scope.
      this.b.append({ ...node, args: [condition], ifTrue, ifFalse: [] });
      this.assume(condition, false);
      return this.run(node.ifFalse, frame);
    }
    const ifFalse = this.arm(node.ifFalse, frame, paths, () => this.assume(condition, false));
    this.b.append({ ...node, args: [condition], ifTrue, ifFalse });
    return this.join(paths);
  }

  private assume(condition: Value, value: boolean): void {
    this.b.values.assume(condition, bool(value));
    if (condition.op === 'not') this.assume(condition.args[0], !value);
    if (condition.op === (value ? 'and' : 'or'))
      for (const part of condition.args) this.b.values.assume(part, bool(value));
  }

  private switch(node: SwitchNode, frame: Frame): boolean {
    const selector = this.value(node.args[0], frame);
    const known = constantNumber(selector);
    if (known !== undefined) {
      const taken = node.cases.find(({ values }) => values.some((value) => (value | 0) === (known | 0)));
      return this.run(taken?.body ?? node.otherwise, frame);
    }
    const paths: Changes[] = [];
    const cases = node.cases.map(({ values, body }) => ({ values, body: this.arm(body, frame, paths) }));
    this.b.append({ ...node, args: [selector], cases, otherwise: this.arm(node.otherwise, frame, paths) });
    return this.join(paths);
  }

  /** Evaluates a list that may or may not run, and leaves the state as it found it. */
  private arm(body: Body, frame: Frame, paths: Changes[], first?: () => void): Body {
    const stateMark = this.state.mark();
    const valueMark = this.b.values.mark();
    const result = this.b.body(() => {
      first?.();
      if (this.run(body, frame)) paths.push(this.state.changesSince(stateMark));
    });
    this.state.undoTo(stateMark);
    this.b.values.leave(valueMark);
    return result;
  }

  private join(paths: readonly Changes[]): boolean {
    this.state.join(paths, (value) => this.b.values.isVisible(value));
    return paths.length > 0;
  }

  private target({ name }: Label): Target {
    return { label: { name }, stateMark: this.state.mark(), paths: [] };
  }

  private jump(target: Target | undefined): false {
    if (!target) throw new InternalError('a break names no enclosing label');
    target.paths.push(this.state.changesSince(target.stateMark));
    this.jumps.push(target);
    this.b.break(target.label);
    return false;
  }

  /** Builds into the current list, and wraps the result in a block only if a `break` still needs one. */
  private block(name: Label, build: (target: Target) => boolean): boolean {
    const target = this.target(name);
    const { label, paths, stateMark } = target;
    const start = this.b.position;
    const valueMark = this.b.values.mark();
    let open = build(target);
    if (!open && this.b.takeBreak(start, label)) {
      paths.pop();
      this.jumps.pop();
      open = true;
    }
    if (paths.length === 0) return open;
    const all = open ? [...paths, this.state.changesSince(stateMark)] : paths;
    this.state.undoTo(stateMark);
    this.b.values.leave(valueMark);
    this.b.append({ op: 'block', type: VOID, args: NO_ARGS, label, body: this.b.takeFrom(start) });
    return this.join(all);
  }

  private loop(node: LoopNode, frame: Frame): boolean {
    visit(node.body, (inner) => {
      if (inner.op === 'set') this.state.set(this.variable(frame, inner.variable), undefined);
    });
    const target = this.target(node.label);
    frame.targets.set(node.label, target);
    const body = this.arm(node.body, frame, []);
    this.b.append({ ...node, label: target.label, body, place: frame.place ?? node.place });
    return this.join(target.paths);
  }

  /** Runs the loop now, if its exit test is constant on every trip and the result is small. Otherwise does nothing. */
  private unrolled(node: LoopNode, frame: Frame): boolean | undefined {
    const exits = (arm: Body): boolean => arm.some((inner) => inner.op === 'break' && inner.label === node.label);
    const testAt = node.body.findIndex((inner) => inner.op === 'if' && (exits(inner.ifTrue) || exits(inner.ifFalse)));
    const { unrollNodes, unrollWithExits } = this.options;
    if (!unrollNodes || node.unroll === false || frame.rolled.has(node)) return undefined;
    const withExits = unrollWithExits?.applies(node) ? unrollWithExits : undefined;
    if (testAt < 0 && !withExits) return undefined;

    const factors = node.unroll ? UNROLL_HINT_FACTORS : { trips: 1, nodes: 1 };
    const limits = {
      trips: MOST_UNROLLED_TRIPS * factors.trips,
      nodes: withExits?.nodes ?? unrollNodes * factors.nodes,
    };
    const { position, size, softwareCost } = this.b;
    const growth = (): number => this.b.size - size + (this.b.softwareCost - softwareCost);
    const [stateMark, valueMark, jumpMark] = [this.state.mark(), this.b.values.mark(), this.jumps.length];
    let finished = false;
    const open = this.block(node.label, (target) => {
      frame.targets.set(node.label, target);
      for (let trip = 0; trip <= limits.trips && growth() <= limits.nodes && !finished; trip++) {
        const rest = Math.max(testAt, 0);
        finished = !this.run(node.body, frame, 0, rest);
        if (finished || !(withExits || this.settle(this.value(node.body[testAt].args[0], frame)))) break;
        finished = !this.run(node.body, frame, rest);
      }
      return !finished;
    });
    if (finished) return open;

    for (const target of this.jumps.splice(jumpMark)) target.paths.pop();
    this.state.undoTo(stateMark);
    this.b.values.leave(valueMark);
    this.b.takeFrom(position);
    this.b.size = size;
    this.b.softwareCost = softwareCost;
    frame.rolled.add(node);
    return undefined;
  }

  /** Whether a loop's test is known, which it then stays. */
  private settle(test: Value): boolean {
    const outcome = this.spans.settle(test);
    if (outcome !== undefined) this.assume(test, outcome);
    return outcome !== undefined || test.op === 'const';
  }
}

function hasPlace(node: Node): boolean {
  return node.op === 'call' || node.op === 'barrier' || node.op === 'report' || 'align' in node || 'operator' in node;
}
