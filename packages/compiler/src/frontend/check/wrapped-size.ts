/**
 * Warns of `size_t` arithmetic that may go below zero and is then widened to `long`. Where `size_t` has 64 bits,
 * `long dx = get_global_id(0) - 32` is -32 for the first work-item. With 32 bits it is 4294967264.
 */
import type { Expression } from '../tree';
import { type NumberType, SIZE } from '../types';
import type { Checker } from './checker';
import { scalarValue } from './fold';

export function warnOfWrappedSize(checker: Checker, value: Expression, to: NumberType): void {
  const wrapping = to.ir.scalar === 'i64' ? firstBelowZero(value) : undefined;
  if (!wrapping) return;
  const message = "'size_t' has 32 bits here, so a negative result becomes a large 'long'";
  checker.diagnostics.advise('wrapped-size', wrapping.at, message, { help: "cast to 'long' before this operation" });
}

/** Looks through sums and products, as in `(get_global_id(0) - 32) * 2`. */
function firstBelowZero(value: Expression): Expression | undefined {
  // The array grows as it is walked.
  const terms = [value];
  for (const term of terms) {
    if (term.type !== SIZE) continue;
    if (term.kind === 'unary' && term.op === 'neg') return term;
    if (term.kind !== 'binary') continue;
    const { op, operand, right } = term;
    if (op === 'sub' && !staysPositive(operand, right)) return term;
    if (op !== 'add' && op !== 'mul') continue;
    if (isNegativeConstant(operand) || isNegativeConstant(right)) return term;
    terms.push(operand, right);
  }
  return undefined;
}

/** As `get_global_size(0) - 1` and `get_global_id(0) - get_global_offset(0)` do. */
function staysPositive(minuend: Expression, subtrahend: Expression): boolean {
  const isCount = minuend.kind === 'call' && /^get_(\w+_size|num_groups)$/.test(minuend.callee.name);
  const isPartOfId = subtrahend.kind === 'call' && /^get_(global_offset|local_id)$/.test(subtrahend.callee.name);
  const isId = minuend.kind === 'call' && minuend.callee.name === 'get_global_id';
  return isCount || (isId && isPartOfId);
}

/** One that has been converted to `size_t`. Larger constants than these are multipliers of hashes. */
function isNegativeConstant(term: Expression): boolean {
  return Number(scalarValue(term)) >= 2 ** 32 - 2 ** 16;
}
