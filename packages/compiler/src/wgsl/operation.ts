/** WGSL's own operations, which stand in the IR as `target` nodes. Each declares its effect, and how it is spelled. */

import type { Builder } from '../ir/builder';
import type { TargetOperation, Value } from '../ir/nodes';
import { VOID } from '../ir/types';

export interface WgslOperation extends TargetOperation {
  /** A primary expression or, without a result, a statement. The arguments come without parentheses. */
  readonly spell: (...args: string[]) => string;
  /** Whether WGSL takes the result to differ between invocations even when the arguments do not. */
  readonly varying?: boolean;
  /** Whether all invocations of a group must reach it together. Its result is then the same in all. */
  readonly collective?: boolean;
  /** Whether it loads from memory, even from memory that cannot change. */
  readonly loads?: boolean;
  /** Whether it gets a `let` of its own, however little it is used. */
  readonly named?: boolean;
  /** Roughly how many it runs, where that is far more than one. */
  readonly instructions?: number;
  /** What to call the result. */
  readonly hint?: string;
  /** Module-scope text that it needs. A shader holds equal texts once. */
  readonly declarations?: readonly string[];
}

/** An operation whose parameters are the types of the arguments that it is applied to. */
export type OperationUse = Omit<WgslOperation, 'parameters'>;

export function addOperation(builder: Builder, operation: OperationUse, args: readonly Value[] = []): Value {
  return builder.target({ ...operation, parameters: args.map((arg) => arg.type) }, args);
}

/** Adds an operation that is done for its effect alone. */
export function addStatement(
  builder: Builder,
  statement: Omit<OperationUse, 'result' | 'effect'>,
  args: readonly Value[] = [],
): void {
  addOperation(builder, { ...statement, result: VOID, effect: 'writes' }, args);
}

export function operationOf(value: Value): WgslOperation | undefined {
  return value.op === 'target' ? (value.operation as WgslOperation) : undefined;
}

/** The spelling of a call to a WGSL function, whose first arguments may be fixed. */
export function callTo(name: string, ...fixed: string[]): WgslOperation['spell'] {
  return (...args) => `${name}(${[...fixed, ...args].join(', ')})`;
}
