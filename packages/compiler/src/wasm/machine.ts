/** The operations that this target adds to the IR, and the questions about nodes that its passes share. */

import type { Builder } from '../ir/builder';
import { uniformLane } from '../ir/constants';
import { declaredEffect } from '../ir/effects';
import type {
  Body,
  IdNode,
  IrFunction,
  MemoryNode,
  Node,
  Parameter,
  Root,
  TargetOperation,
  UpdateNode,
  Value,
} from '../ir/nodes';
import { isOperator } from '../ir/operators';
import { asNumeric, type NumericType, numeric, type Scalar, type Type, U32, VOID } from '../ir/types';
import type { Size3 } from '../variant';

/** The address of the launch's job block. */
export const JOB: TargetOperation = { name: 'job', parameters: [], result: U32, effect: 'none' };
/** The address of the thread's own memory. Values that are never read are stored in its first `DISCARD_BYTES`. */
export const SCRATCH: TargetOperation = { name: 'scratch', parameters: [], result: U32, effect: 'none' };
export const DISCARD_BYTES = 64;
/** Which of a vector's work-items this is: 0 where they run one at a time. */
export const LANE: TargetOperation = { name: 'lane', parameters: [], result: U32, effect: 'none' };
/** `(address, bytes)`. */
export const ZERO_MEMORY: TargetOperation = {
  name: 'zero_memory',
  parameters: [U32, U32],
  result: VOID,
  effect: 'writes',
};
/** Ends a phase as a barrier does, but waits for no other work-item. */
export const PHASE_END: TargetOperation = { name: 'phase_end', parameters: [], result: VOID, effect: 'writes' };
/** `(mask)`, of 4, 8 or 16 lanes: one bit for each. */
export const MASK_BITS: readonly TargetOperation[] = [4, 8, 16].map((lanes) => ({
  name: 'mask_bits',
  parameters: [numeric('bool', lanes)],
  result: U32,
  effect: 'none',
}));

/** `(dividend, divisor)`: their quotient, which is known to be the same for all the work-items of a vector. */
export const SHARED_QUOTIENT: TargetOperation = {
  name: 'shared_quotient',
  parameters: [U32, U32],
  result: U32,
  effect: 'none',
};

const LONG_VECTORS = new Map<string, NumericType>();

/** This target also has vectors of 32 and 64 lanes, which functions return. They are only put together and taken apart. */
export function longVector(scalar: Scalar, lanes: number): NumericType {
  if (lanes <= 16) return numeric(scalar, lanes);
  const name = `${scalar}x${lanes}`;
  const type = LONG_VECTORS.get(name) ?? { ...numeric(scalar), name, lanes };
  LONG_VECTORS.set(name, type);
  return type;
}

export function maskBits(builder: Builder, mask: Value): Value {
  return builder.target(MASK_BITS[Math.log2(asNumeric(mask.type).lanes / 4)], [mask]);
}

export const isOperation = (value: Value, operation: TargetOperation): boolean =>
  value.op === 'target' && value.operation === operation;

export const endsPhase = (node: Node): boolean => node.op === 'barrier' || isOperation(node, PHASE_END);

export const parameter = (name: string, type: Type = U32): Parameter => ({ op: 'param', type, name });

/** A function of the compiler's own that changes memory. */
export function procedure(name: string, parameters: readonly Parameter[], body: Body): IrFunction {
  return { name, parameters, result: VOID, body, library: true, effect: 'writes' };
}

/** Runs `build` for `from`, `from + step` and so on below `to`, and always at least once. */
export function countUp(builder: Builder, from: Value, to: Value, step: number, build: (index: Value) => void): void {
  const variable = { name: 'index', type: U32 };
  builder.set(variable, from);
  builder.loop(
    'count',
    (label) => {
      const index = builder.get(variable);
      build(index);
      const next = builder.op('add', index, step);
      builder.set(variable, next);
      builder.breakIf(builder.op('ge', next, to), label);
    },
    { bounded: true },
  );
}

/** Whether the node has to run even if nothing uses its result. */
export function hasEffect(node: Node): boolean {
  return node.type === VOID || node.op === 'update' || declaredEffect(node) === 'writes';
}

/** The root of the job block's own fields. */
export const JOB_ROOT: Root = { kind: 'launch', name: 'job' };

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

/** The library writes `atomic_load` as an `or` with 0. */
export function isAtomicLoad(node: MemoryAccess): boolean {
  return node.op === 'update' && node.operator === 'or' && Number(uniformLane(node.args[1])) === 0;
}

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
