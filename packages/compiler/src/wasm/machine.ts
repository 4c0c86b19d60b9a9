/**
 * What the passes of this target add to the IR: two parameters that every function has, a few calls that are single
 * instructions, and calls with effects, which are those with no result.
 */

import type { Builder } from '../ir/builder';
import type {
  Body,
  IdNode,
  IrFunction,
  Label,
  MemoryNode,
  Node,
  Parameter,
  Root,
  UpdateNode,
  Value,
} from '../ir/nodes';
import { isOperator } from '../ir/operators';
import { asNumeric, type NumericType, numeric, type Type, U32, VOID } from '../ir/types';
import type { Size3 } from '../variant';

export const parameter = (name: string, type: Type = U32): Parameter => ({ op: 'param', type, name });

/** The address of the launch's job block. */
export const JOB: Parameter = parameter('job');
/** The address of the thread's own memory. */
export const SCRATCH: Parameter = parameter('scratch');
/** The first bytes of it, where the emitter stores values that are never read. */
export const DISCARD_BYTES = 16;

export function procedure(name: string, parameters: readonly Parameter[], body: Body): IrFunction {
  return { name, parameters, result: VOID, body, library: true };
}

/** `(mask)`, of four lanes or eight: one bit for each. */
export const MASK_BITS: IrFunction = {
  ...procedure('mask_bits', [parameter('mask', numeric('bool', 4))], []),
  result: U32,
};
/** `(address, bytes)`. */
export const ZERO_MEMORY: IrFunction = procedure('zero_memory', [parameter('address'), parameter('bytes')], []);

/** A loop of the compiler's own, which ends soon whatever the kernel does, and so need not poll the stop flag. */
interface BoundedLabel extends Label {
  readonly bounded: true;
}

export const isBounded = (label: Label): label is BoundedLabel => 'bounded' in label;

/** Runs `build` for `from`, `from + step` and so on below `to`, and always at least once. */
export function countUp(builder: Builder, from: Value, to: Value, step: number, build: (index: Value) => void): void {
  const label: BoundedLabel = { name: 'count', bounded: true };
  const variable = { name: 'index', type: U32 };
  builder.set(variable, from);
  const body = builder.body(() => {
    const index = builder.get(variable);
    build(index);
    const next = builder.op('add', index, step);
    builder.set(variable, next);
    builder.breakIf(builder.op('ge', next, to), label);
  });
  builder.add({ op: 'loop', type: VOID, args: [], label, body });
}

/** Whether the node has to run even if nothing uses its result. */
export function hasEffect(node: Node): boolean {
  return node.type === VOID || node.op === 'update';
}

/** The root of the job block's own fields. */
export const JOB_ROOT: Root = { kind: 'launch', name: 'job' };

/** Which of a vector's work-items this is: 0 where they run one at a time. */
export const LANE: Parameter = parameter('lane');

export function workItemId(builder: Builder, id: IdNode['id'], dimension: number): Value {
  return builder.add({ op: 'id', type: U32, args: [], id, dimension });
}

/** The work-item's place in its group, with x running fastest. */
export function localIndex(builder: Builder, localSize: Size3): Value {
  const row = builder.op('mul', workItemId(builder, 'local', 2), localSize[1]);
  const rows = builder.op('add', row, workItemId(builder, 'local', 1));
  return builder.op('add', builder.op('mul', rows, localSize[0]), workItemId(builder, 'local', 0));
}

export type MemoryAccess = MemoryNode | UpdateNode;

export function isAccess(node: Value): node is MemoryAccess {
  return node.op === 'read' || node.op === 'write' || node.op === 'update';
}

/** An access whose address is good only under the conditions round it. Any other read is safe wherever it is moved. */
export type GuardedAccess = MemoryAccess & { readonly guarded: true };

export const isGuarded = (node: MemoryAccess): node is GuardedAccess => 'guarded' in node;

export const accessedType = (node: MemoryAccess): NumericType =>
  asNumeric(node.op === 'write' ? node.args[1].type : node.type);

export function withOffset(node: MemoryAccess, offset: Value): MemoryAccess {
  return { ...node, args: [offset, ...node.args.slice(1)] };
}

/** Whether the node's result depends on its arguments alone. */
export function isPure(node: Node): boolean {
  return !hasEffect(node) && node.op !== 'get' && node.op !== 'read';
}

/** Whether each lane of the result depends only on the same lane of the arguments, or on a scalar condition. */
export function isLanewise(node: Node): boolean {
  if (node.op === 'bitcast') return asNumeric(node.type).lanes === asNumeric(node.args[0].type).lanes;
  return isOperator(node.op) || node.op === 'select' || node.op === 'convert';
}
