import { constant, u32 } from './constants';
import type {
  Body,
  IrFunction,
  Label,
  Lane,
  LoopNode,
  Node,
  Root,
  SourcePlace,
  SwitchCase,
  TargetOperation,
  Value,
  Variable,
} from './nodes';
import { type AtomicOperator, OPERATORS, type Operator } from './operators';
import { asNumeric, type NumericType, numeric, POINTER, type Type, VOID } from './types';

export const NO_ARGS: readonly Value[] = [];

/** Whether control never reaches the node after this one. */
export function isJump(node: Node | undefined): boolean {
  return node?.op === 'break' || node?.op === 'return';
}

/** Appends nodes to a body. Whatever is added after a `break` or `return` in the same list is dropped. */
export class Builder {
  protected nodes: Node[] = [];

  /** Every method below goes through this one. */
  add(node: Node): Value {
    if (!this.ended) this.nodes.push(node);
    return node;
  }

  /** Whether the current list has ended in a jump. */
  get ended(): boolean {
    return this.nodes.length > 0 && isJump(this.nodes[this.nodes.length - 1]);
  }

  /** The nodes that `build` adds, as a list of their own. */
  body(build: () => void): Body {
    const outer = this.nodes;
    const inner: Node[] = [];
    this.nodes = inner;
    try {
      build();
    } finally {
      this.nodes = outer;
    }
    return inner;
  }

  /** A number stands for a constant of the first operand's type. */
  op(op: Operator, first: Value, ...rest: (Value | Lane)[]): Value {
    const type = asNumeric(first.type);
    const args = [first];
    for (const operand of rest) args.push(typeof operand === 'object' ? operand : constant(type, operand));
    return this.add({ op, type: OPERATORS[op].compares ? numeric('bool', type.lanes) : type, args });
  }

  select(condition: Value, ifTrue: Value, ifFalse: Value): Value {
    return this.add({ op: 'select', type: ifTrue.type, args: [condition, ifTrue, ifFalse] });
  }

  convert(type: NumericType, value: Value): Value {
    return value.type === type ? value : this.add({ op: 'convert', type, args: [value] });
  }

  bitcast(type: NumericType, value: Value): Value {
    return value.type === type ? value : this.add({ op: 'bitcast', type, args: [value] });
  }

  construct(type: NumericType, parts: readonly Value[]): Value {
    return parts.length === 1 && parts[0].type === type ? parts[0] : this.add({ op: 'construct', type, args: parts });
  }

  splat(scalar: Value, lanes: number): Value {
    return this.construct(numeric(asNumeric(scalar.type).scalar, lanes), [scalar]);
  }

  /** Also takes a scalar, as a vector of one lane. */
  swizzle(vector: Value, lanes: readonly number[]): Value {
    const type = asNumeric(vector.type);
    if (type.lanes === 1) return this.splat(vector, lanes.length);
    return this.add({ op: 'swizzle', type: numeric(type.scalar, lanes.length), args: [vector], lanes });
  }

  lane(vector: Value, lane: number): Value {
    return this.swizzle(vector, [lane]);
  }

  insert(vector: Value, scalar: Value, lane: number): Value {
    return this.add({ op: 'insert', type: vector.type, args: [vector, scalar], lane });
  }

  get(variable: Variable): Value {
    return this.add({ op: 'get', type: variable.type, args: NO_ARGS, variable });
  }

  set(variable: Variable, value: Value): void {
    this.add({ op: 'set', type: VOID, args: [value], variable });
  }

  call(callee: IrFunction, args: readonly Value[], place?: SourcePlace): Value {
    return this.add({ op: 'call', type: callee.result, args, callee, place });
  }

  target(operation: TargetOperation, args: readonly Value[] = NO_ARGS): Value {
    return this.add({ op: 'target', type: operation.result, args, operation });
  }

  if(condition: Value, ifTrue: () => void, ifFalse?: () => void): void {
    const arms = { ifTrue: this.body(ifTrue), ifFalse: ifFalse ? this.body(ifFalse) : [] };
    this.add({ op: 'if', type: VOID, args: [condition], ...arms });
  }

  switch(selector: Value, cases: readonly SwitchCase[], otherwise: Body): void {
    this.add({ op: 'switch', type: VOID, args: [selector], cases, otherwise });
  }

  block(name: string, build: (label: Label) => void): void {
    const label = { name };
    this.add({ op: 'block', type: VOID, args: NO_ARGS, label, body: this.body(() => build(label)) });
  }

  loop(name: string, build: (label: Label) => void, hints: Pick<LoopNode, 'unroll' | 'bounded' | 'place'> = {}): void {
    const label = { name };
    this.add({ op: 'loop', type: VOID, args: NO_ARGS, label, body: this.body(() => build(label)), ...hints });
  }

  break(label: Label): void {
    this.add({ op: 'break', type: VOID, args: NO_ARGS, label });
  }

  breakIf(condition: Value, label: Label): void {
    this.if(condition, () => this.break(label));
  }

  return(value?: Value): void {
    this.add({ op: 'return', type: VOID, args: value ? [value] : NO_ARGS });
  }

  address(root: Root, offset: Value = u32(0)): Value {
    return this.add({ op: 'address', type: POINTER, args: [offset], root });
  }

  offset(pointer: Value, bytes: Value | number): Value {
    if (bytes === 0) return pointer;
    return this.add({ op: 'offset', type: POINTER, args: [pointer, typeof bytes === 'number' ? u32(bytes) : bytes] });
  }

  load(type: Type, pointer: Value, align: number, place?: SourcePlace): Value {
    return this.add({ op: 'load', type, args: [pointer], align, place });
  }

  store(pointer: Value, value: Value, align: number, place?: SourcePlace): void {
    this.add({ op: 'store', type: VOID, args: [pointer, value], align, place });
  }

  atomic(operator: AtomicOperator, pointer: Value, operands: readonly Value[], place?: SourcePlace): Value {
    return this.add({ op: 'atomic', type: operands[0].type, args: [pointer, ...operands], operator, place });
  }

  read(type: Type, root: Root, offset: Value, align: number): Value {
    return this.add({ op: 'read', type, args: [offset], root, align });
  }

  write(root: Root, offset: Value, value: Value, align: number): void {
    this.add({ op: 'write', type: VOID, args: [offset, value], root, align });
  }
}
