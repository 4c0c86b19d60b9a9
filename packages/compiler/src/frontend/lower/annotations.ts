/**
 * What the checker needs to know of the source, and the IR has no other way to say. An annotated lowering passes values
 * through operations that give their argument back and carry one of these. The checker replaces them all.
 */
import type { TargetOperation, Value } from '../../ir/nodes';

export type Annotation =
  /** The value of an expression, with the name of its C type. The argument of an `operator` is that operator's node. */
  | { readonly kind: 'operator' | 'conversion' | 'operand'; readonly typeName: string }
  /** The zero that stands in for the initial value of a variable that is declared without one. */
  | { readonly kind: 'unset'; readonly name: string }
  /** The same for a variable in memory: a zero byte that is stored at its start, and stands for all of it. */
  | { readonly kind: 'unset-memory' }
  /** The zero that a function gives when it runs off its end. */
  | { readonly kind: 'missing-return'; readonly name: string }
  /** An index into an array that is part of a larger object. With `addressOnly`, it may be one past the end. */
  | { readonly kind: 'index'; readonly length: number; readonly addressOnly: boolean };

export interface AnnotationOperation extends TargetOperation {
  readonly annotation: Annotation;
}

export function annotationOf(value: Value): Annotation | undefined {
  return value.op === 'target' ? (value.operation as Partial<AnnotationOperation>).annotation : undefined;
}
