/**
 * Markers carry what `addProbes` knows of the source through the shared optimiser, to the passes that act on it. Each
 * gives its first argument back, unless it has no result.
 */

import type { Builder } from '../../ir/builder';
import type { SourcePlace, TargetOperation, Value } from '../../ir/nodes';
import { VOID } from '../../ir/types';
import type { CheckKindName } from './kinds';

export type Marker =
  /** `(value, condition, ...messageValues)`: where the condition holds, the value is undefined. */
  | { readonly kind: 'undefined'; readonly finding: CheckKindName; readonly message: string }
  /** `(zero)`: the value of a variable that has not been set. */
  | { readonly kind: 'unset' }
  /** `(zero)`: stored to a variable in memory, it says that none of it has been set. */
  | { readonly kind: 'unset-memory' }
  /** `(value)`: a read of a variable that was declared without a value. */
  | { readonly kind: 'variable'; readonly name: string }
  /** `(value)`: a member of a struct that is being copied, a texel that was read, or one that is to be written. */
  | { readonly kind: 'member' | 'texel-read' | 'texel-written' }
  /** `(value)`: the argument of a function that gives a NaN outside this range. */
  | { readonly kind: 'domain'; readonly name: string; readonly low: number; readonly high: number }
  /** `(condition)`, with no result: the user's code branches on it. */
  | { readonly kind: 'branch' }
  /** `(hash)` of the arguments of an asynchronous copy, and `()` before the wait for one. They have no result. */
  | { readonly kind: 'async-copy' | 'async-wait' };

interface MarkerOperation extends TargetOperation {
  readonly marker: Marker;
}

const STATEMENTS: readonly Marker['kind'][] = ['branch', 'async-copy', 'async-wait'];

export function mark(builder: Builder, marker: Marker, args: readonly Value[], place?: SourcePlace): Value {
  const isStatement = STATEMENTS.includes(marker.kind);
  const operation: MarkerOperation = {
    name: marker.kind,
    parameters: args.map((arg) => arg.type),
    result: isStatement ? VOID : args[0].type,
    effect: isStatement ? 'writes' : 'none',
    marker,
  };
  return builder.add({ op: 'target', type: operation.result, args, operation, place });
}

export function markerOf(value: Value): Marker | undefined {
  return value.op === 'target' ? (value.operation as Partial<MarkerOperation>).marker : undefined;
}

/** A reason for a value to be undefined. The condition has one lane, or as many as the value. */
export interface Fault {
  readonly finding: CheckKindName;
  readonly condition: Value;
  /** Each `{}` stands for the next of `values`, taken from the first lane that is at fault. */
  readonly message: string;
  readonly values: readonly Value[];
}

/** The `select` lets the optimiser drop the marker where it can tell that the condition is false. */
export function markUndefined(builder: Builder, value: Value, fault: Fault, place: SourcePlace | undefined): Value {
  const { finding, condition, message, values } = fault;
  const marked = mark(builder, { kind: 'undefined', finding, message }, [value, condition, ...values], place);
  return builder.select(condition, marked, value);
}
