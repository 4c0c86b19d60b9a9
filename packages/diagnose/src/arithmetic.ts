/** Finds where the values that one work-item computes first differ between two devices, and where they differ by much. */
import type { SourcePlace } from '@texelcl/compiler';
import type { Step } from './actions';
import { argumentGap, type Pair, type StepPair, valueGap } from './align';
import type { MathBound } from './math-bounds';
import type { SourceLines } from './source-lines';
import { isFloatType } from './value-types';

/** Values that differ by less than this, relative to their size, are put down to the precision of math functions. */
export const MATH_PRECISION = 2 ** -10;
/** What a few roundings of one statement can come to. */
const ROUNDING = 2 ** -18;

/**
 * - `fused`, `division`: the statement has a multiply and an add that may be fused, or a division.
 * - `function`: a built-in function gives close results for equal arguments. `native`: any results, as it may.
 * - `read`: an image read does.
 * - `other-work-item`: the value comes from memory that others write.
 */
export type PartingCause = 'fused' | 'division' | 'function' | 'native' | 'read' | 'other-work-item';

/** A statement or a call at which two devices differ. */
export interface Parting {
  readonly place: SourcePlace;
  readonly sourceLine: string;
  readonly builtin?: string;
  /** Absent for a device that does not come here. A call of a math function has its arguments. */
  readonly results: Pair<
    { readonly args: readonly (readonly number[])[]; readonly value: readonly number[] } | undefined
  >;
  /** Those that the source and the size of the difference allow, at the first parting. */
  readonly causes: readonly PartingCause[];
}

export interface ArithmeticComparison {
  /** Absent if the devices agree on everything that was recorded. */
  readonly first?: Parting;
  /** Where a small difference has first become a large one. */
  readonly magnified?: Parting;
  /** For a device's fault: what the specification allows the call at `first` to give. */
  readonly brokenBound?: MathBound;
  /** Whether the work-item computed more than was recorded. */
  readonly truncated: boolean;
}

export function compareArithmetic(
  pairs: readonly StepPair[],
  truncated: boolean,
  lines: SourceLines,
): ArithmeticComparison {
  // What an atomic finds depends on the order of the work-items.
  const compared = pairs.filter(([step]) => step?.action.kind !== 'atomic');
  const gapOf = (pair: StepPair): number => Math.max(argumentGap(pair), valueGap(pair));
  const first = compared.find((pair) => gapOf(pair) > 0);
  const large = compared.find((pair) => gapOf(pair) > MATH_PRECISION);
  return {
    ...(first && { first: describeParting(first, causesOf(first), lines) }),
    ...(large && large !== first && { magnified: describeParting(large, [], lines) }),
    truncated,
  };
}

export function describeParting([a, b]: StepPair, causes: readonly PartingCause[], lines: SourceLines): Parting {
  const { place, builtin } = ((a ?? b) as Step).action;
  const resultOf = (step: Step | undefined): Parting['results'][0] =>
    step && { args: step.action.kind === 'computation' ? step.action.args : [], value: step.action.value };
  return {
    place,
    sourceLine: lines.at(place),
    ...(builtin && { builtin }),
    results: [resultOf(a), resultOf(b)],
    causes,
  };
}

function causesOf(pair: StepPair): PartingCause[] {
  const [a, b] = pair;
  if (!a || !b) return [];
  const { action, inexact, type } = a;
  const givenGap = argumentGap(pair);
  if (givenGap === 0 && action.kind === 'read') return ['read'];
  if (givenGap === 0 && action.kind === 'load') return ['other-work-item'];
  if (givenGap === 0 && action.kind === 'computation' && action.builtin) {
    if (/^(native|half|fast)_/.test(action.builtin)) return ['native'];
    return valueGap(pair) <= MATH_PRECISION ? ['function'] : [];
  }
  const crossesWhole = !isFloatType(type) && action.value.every((lane, at) => Math.abs(lane - b.action.value[at]) <= 1);
  const isRounding = givenGap > 0 ? givenGap <= ROUNDING : valueGap(pair) <= ROUNDING || crossesWhole;
  const causes: PartingCause[] = [];
  if (inexact?.fuses && isRounding) causes.push('fused');
  if (inexact?.divides && isRounding) causes.push('division');
  if (inexact?.readsLocalMemory) causes.push('other-work-item');
  return causes;
}
