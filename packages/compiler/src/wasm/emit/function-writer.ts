/** Writes one function: structured control flow, and a WebAssembly local for each part of each live value. */

import { uniformLane } from '../../ir/constants';
import { InternalError } from '../../ir/internal-error';
import type { Body, CallNode, IrFunction, Label, Node, SwitchNode, TargetNode, Value, Variable } from '../../ir/nodes';
import { isOperator } from '../../ir/operators';
import { asNumeric, type Type, VOID } from '../../ir/types';
import { WASM_HEAP, WASM_JOB } from '../abi';
import { isAtomicLoad, JOB, MASK_BITS, SCRATCH, ZERO_MEMORY } from '../machine';
import { emitOperator, emitSelect, type Operand } from './arithmetic';
import type { FunctionCode } from './binary';
import { emitBitcast, emitConvert, emitRoundToNarrow, roundedSource } from './conversions';
import {
  type Address,
  access,
  type Code,
  EMPTY_BLOCK,
  flatten,
  i32Const,
  localGet,
  localSet,
  op,
  unsigned,
  type ValueType,
} from './instructions';
import { findLifetimes, type Lifetimes, splitAddress } from './lifetimes';
import { emitAtomic, emitLoad, emitStore } from './memory';
import { findAnchors, findChainEnds, findPins } from './pins';
import { constantPart, lanesPerPart, mapParts, partType, type Registers } from './registers';
import { emitLaneMove, laneSources } from './shuffles';

export interface ModuleScope {
  readonly relaxedSimd: boolean;
  functionIndex(fn: IrFunction): number;
  /** Where these bytes lie in the module's constant data. */
  dataOffset(bytes: Uint8Array): number;
}

export function writeFunction(fn: IrFunction, scope: ModuleScope): FunctionCode {
  return new FunctionWriter(fn, scope).write();
}

const MAX_TABLE_ENTRIES = 256;
/** Every function takes these two before its own parameters. */
const [JOB_ADDRESS, SCRATCH_ADDRESS] = [localGet(0), localGet(1)];

const partTypes = (type: Type): ValueType[] => (type.kind === 'numeric' ? mapParts(type, () => partType(type)) : []);

class FunctionWriter implements Registers {
  private readonly prologue: Code[] = [];
  private readonly code: number[] = [];
  private readonly localTypes: ValueType[] = [];
  /** Locals are reused: engines limit their number, and compile in time that grows with it. */
  private readonly free: Record<ValueType, number[]> = { i32: [], i64: [], f32: [], f64: [], v128: [] };
  private readonly locals = new Map<Value | Variable, readonly number[]>();
  private readonly operands = new Map<Value, Operand>();
  private readonly constants = new Map<number, Code>();
  private readonly labels: (Label | undefined)[] = [];
  private readonly lifetimes: Lifetimes;
  private pinCount = 0;
  private temporaries: number[] = [];

  constructor(
    private readonly fn: IrFunction,
    private readonly scope: ModuleScope,
  ) {
    this.lifetimes = findLifetimes(fn.body);
  }

  get relaxedSimd(): boolean {
    return this.scope.relaxedSimd;
  }

  write(): FunctionCode {
    const { name, parameters, result, body } = this.fn;
    this.localTypes.push('i32', 'i32');
    for (const parameter of parameters) this.ownLocals(parameter);
    const parameterCount = this.localTypes.length;
    this.list(body);
    return {
      name,
      parameters: this.localTypes.slice(0, parameterCount),
      results: partTypes(result),
      locals: this.localTypes.slice(parameterCount),
      body: [this.prologue, this.code, result === VOID ? [] : op('unreachable'), op('end')],
    };
  }

  emit(code: Code): void {
    flatten(code, this.code);
  }

  keep(type: ValueType, code: Code): Code {
    const local = this.reusedLocal(type);
    this.temporaries.push(local);
    this.emit(localSet(local, code));
    return localGet(local);
  }

  /**
   * V8 builds a `v128.const` from two 64-bit moves wherever it is used, so constants are loaded instead: on entry to a
   * function that loops over work-items, and at each use in one that a work-item calls.
   */
  vectorConstant(bytes: Uint8Array): Code {
    if (bytes.every((byte) => byte === bytes[0] && (byte === 0 || byte === 255))) return [op('v128.const'), [...bytes]];
    const offset = this.scope.dataOffset(bytes);
    const data = this.onEntry(-1, 'i32', access('i32.load', { base: JOB_ADDRESS, offset: WASM_JOB.data }));
    const load = access('v128.load', { base: data, offset });
    return this.fn.result === VOID ? this.onEntry(offset, 'v128', load) : load;
  }

  private onEntry(key: number, type: ValueType, code: Code): Code {
    let loaded = this.constants.get(key);
    if (loaded === undefined) {
      const local = this.newLocal(type);
      this.prologue.push(localSet(local, code));
      loaded = localGet(local);
      this.constants.set(key, loaded);
    }
    return loaded;
  }

  private newLocal(type: ValueType): number {
    return this.localTypes.push(type) - 1;
  }

  private reusedLocal(type: ValueType): number {
    return this.free[type].pop() ?? this.newLocal(type);
  }

  private release(locals: readonly number[]): void {
    for (const local of locals) this.free[this.localTypes[local]].push(local);
  }

  /** The locals of a parameter or variable, which it keeps for good. */
  private ownLocals(owner: Value | Variable): readonly number[] {
    const locals = this.locals.get(owner) ?? partTypes(owner.type).map((type) => this.newLocal(type));
    this.locals.set(owner, locals);
    return locals;
  }

  private readonly operand = (value: Value): Operand => {
    const known = this.operands.get(value);
    if (known) return known;
    const type = asNumeric(value.type);
    const width = lanesPerPart(type);
    // One load serves all the parts of a long constant whose lanes are equal.
    const lane = value.op === 'const' && type.lanes > width ? uniformLane(value) : undefined;
    if (lane !== undefined) {
      const part = this.keep('v128', constantPart(this, type, lane));
      return { value, type, parts: mapParts(type, () => part) };
    }
    const parts =
      value.op === 'const'
        ? mapParts(type, (index) => constantPart(this, type, ...value.lanes.slice(index * width, (index + 1) * width)))
        : this.locals.get(value)?.map(localGet);
    if (!parts) throw new InternalError(`in ${this.fn.name}, a ${value.op} is used outside its scope`);
    const operand = { value, type, parts };
    this.operands.set(value, operand);
    return operand;
  };

  private list(body: Body): void {
    const anchors = new Set([...findAnchors(body, this.lifetimes), ...findChainEnds(body, this.lifetimes)]);
    const pins = findPins(body, this.lifetimes);
    for (const node of body) {
      const dying = this.lifetimes.get(node)?.dying;
      if (!dying) continue;
      const pinned = pins.get(node);
      if (pinned) this.pin(pinned);
      const outer = this.temporaries;
      this.temporaries = [];
      if (node.type === VOID) this.statement(node);
      else {
        this.emit(this.expression(node));
        const locals = partTypes(node.type).map((type) => this.reusedLocal(type));
        this.locals.set(node, locals);
        this.emit(locals.toReversed().map((local) => localSet(local, [])));
      }
      if (anchors.has(node)) this.emit(this.discard(node));
      this.release(this.temporaries);
      this.temporaries = outer;
      for (const value of dying) {
        this.release(this.locals.get(value) ?? []);
        this.locals.delete(value);
        this.operands.delete(value);
      }
    }
  }

  /** No job lies in the heap's margin, but the engine cannot know that. Equal tests would be merged. */
  private pin(values: readonly Value[]): void {
    const uses = values.map((value) => this.discard(value));
    this.emit([
      op('if', op('i32.eq', JOB_ADDRESS, i32Const(this.pinCount++ % WASM_HEAP.margin))),
      EMPTY_BLOCK,
      uses,
      op('end'),
    ]);
  }

  private discard(value: Value): Code {
    const { type, parts } = this.operand(value);
    const address = { base: SCRATCH_ADDRESS, offset: 0 };
    const joined = parts.reduce((all, part) => op('v128.or', all, part));
    return access(`${partType(type)}.store`, address, joined);
  }

  /** Code that leaves the node's parts on the stack. */
  private expression(node: Node): Code {
    const type = asNumeric(node.type);
    switch (node.op) {
      case 'construct':
      case 'swizzle':
      case 'insert':
        return emitLaneMove(this, type, laneSources(node), this.operand);
      case 'select':
        return emitSelect(this, node.args.map(this.operand));
      case 'convert': {
        const unrounded = roundedSource(type, node.args[0]);
        if (unrounded) return emitRoundToNarrow(this, type, this.operand(unrounded));
        return emitConvert(this, type, this.operand(node.args[0]));
      }
      case 'bitcast':
        return emitBitcast(this, type, this.operand(node.args[0]));
      case 'get':
        return this.ownLocals(node.variable).map(localGet);
      case 'call':
        return this.call(node);
      case 'target':
        return this.operation(node);
      case 'read':
        return emitLoad(this, type, this.address(node.args[0]));
      case 'update':
        if (isAtomicLoad(node)) return access(`${partType(type)}.atomic.load`, this.address(node.args[0]));
        return emitAtomic(this, node.operator, this.address(node.args[0]), node.args.slice(1).map(this.operand));
      default:
        if (isOperator(node.op)) return emitOperator(this, node.op, node.args.map(this.operand));
        throw new InternalError(`a ${node.op} reached the WebAssembly emitter`);
    }
  }

  private statement(node: Node): void {
    switch (node.op) {
      case 'set': {
        const { parts } = this.operand(node.args[0]);
        this.emit(this.ownLocals(node.variable).map((local, index) => localSet(local, parts[index])));
        break;
      }
      case 'write':
        emitStore(this, this.address(node.args[0]), this.operand(node.args[1]));
        break;
      case 'call':
        this.emit(this.call(node));
        break;
      case 'target':
        this.emit(this.operation(node));
        break;
      case 'if':
        this.nest(op('if', this.operand(node.args[0]).parts), undefined, () => {
          this.list(node.ifTrue);
          if (node.ifFalse.length > 0) this.emit(op('else'));
          this.list(node.ifFalse);
        });
        break;
      case 'switch':
        this.switch(node);
        break;
      case 'block':
        this.nest(op('block'), node.label, () => this.list(node.body));
        break;
      case 'loop':
        this.nest(op('block'), node.label, () =>
          this.nest(op('loop'), undefined, () => {
            this.list(node.body);
            if (!node.bounded) this.pollStopFlag();
            this.emit([op('br'), 0]);
          }),
        );
        break;
      case 'break':
        this.branch(node.label);
        break;
      case 'return':
        this.emit(op('return', ...node.args.map((arg) => this.operand(arg).parts)));
        break;
      default:
        throw new InternalError(`a ${node.op} reached the WebAssembly emitter`);
    }
  }

  private address(value: Value): Address {
    const { base, offset } = splitAddress(value);
    return { base: this.operand(base).parts[0], offset };
  }

  private call({ callee, args }: CallNode): Code {
    const parts = args.map((arg) => this.operand(arg).parts);
    return [op('call', JOB_ADDRESS, SCRATCH_ADDRESS, parts), unsigned(this.scope.functionIndex(callee))];
  }

  private operation({ operation, args }: TargetNode): Code {
    const parts = args.map((arg) => this.operand(arg).parts);
    if (operation === JOB) return JOB_ADDRESS;
    if (operation === SCRATCH) return SCRATCH_ADDRESS;
    if (operation === ZERO_MEMORY) return [op('memory.fill', parts[0], i32Const(0), parts[1]), 0];
    if (!MASK_BITS.includes(operation)) throw new InternalError(`a ${operation.name} reached the WebAssembly emitter`);
    return parts[0]
      .map((part) => op('i32x4.bitmask', part))
      .reduceRight((high, low) => op('i32.or', op('i32.shl', high, i32Const(4)), low));
  }

  private nest(opening: Code, label: Label | undefined, inside: () => void): void {
    this.emit([opening, EMPTY_BLOCK]);
    this.labels.push(label);
    inside();
    this.labels.pop();
    this.emit(op('end'));
  }

  private branch(label: Label): void {
    const index = this.labels.lastIndexOf(label);
    if (index < 0) throw new InternalError(`in ${this.fn.name}, a break names no enclosing label`);
    this.emit([op('br'), unsigned(this.labels.length - 1 - index)]);
  }

  private pollStopFlag(): void {
    const flag = access('i32.atomic.load', { base: i32Const(0), offset: WASM_HEAP.stopFlag });
    this.emit([op('if', flag), EMPTY_BLOCK, op('unreachable'), op('end')]);
  }

  /** Each arm follows the end of a block of its own, and the jump to those ends is innermost. */
  private switch({ args, cases, otherwise }: SwitchNode): void {
    const selector = this.operand(args[0]).parts[0];
    const arms = [...cases.map((arm) => arm.body), otherwise];
    const targets = new Map(cases.flatMap((arm, index) => arm.values.map((value) => [value | 0, index] as const)));
    const keys = [...targets.keys()].sort((a, b) => a - b);
    const span = keys.length > 0 ? keys[keys.length - 1] - keys[0] + 1 : Number.POSITIVE_INFINITY;
    const done = { name: 'switch' };
    this.nest(op('block'), done, () => {
      this.emit(arms.map(() => [op('block'), EMPTY_BLOCK]));
      for (const _ of arms) this.labels.push(undefined);
      if (span <= MAX_TABLE_ENTRIES) {
        const table = Array.from({ length: span }, (_, at) => unsigned(targets.get(keys[0] + at) ?? cases.length));
        this.emit([op('br_table', op('i32.sub', selector, i32Const(keys[0]))), unsigned(span), table]);
      } else {
        for (const [key, arm] of targets)
          this.emit([op('br_if', op('i32.eq', selector, i32Const(key))), unsigned(arm)]);
        this.emit(op('br'));
      }
      this.emit(unsigned(cases.length));
      for (const arm of arms) {
        this.emit(op('end'));
        this.labels.pop();
        this.list(arm);
        this.branch(done);
      }
    });
  }
}
