import { expect } from 'vitest';

const FLOAT_TOLERANCE = 1e-4;

/**
 * Describes how two results differ, or gives undefined if they match: integers equal, and floats within `tolerance` of
 * max(1, |expected|). A NaN matches a NaN, and an infinity itself. `actual` holds floats if it is a float array.
 */
function findMismatch(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  tolerance: number = actual instanceof Float32Array || actual instanceof Float64Array ? FLOAT_TOLERANCE : 0,
): string | undefined {
  if (actual.length !== expected.length) return `got ${actual.length} values, expected ${expected.length}`;
  let count = 0;
  let first = -1;
  for (let i = 0; i < actual.length; i++) {
    const [got, want] = [actual[i], expected[i]];
    if (got === want || Object.is(got, want)) continue;
    if (Number.isFinite(want) && Math.abs(got - want) <= tolerance * Math.max(1, Math.abs(want))) continue;
    if (count++ === 0) first = i;
  }
  if (count === 0) return undefined;
  return `${count} of ${actual.length} values differ; the first, at ${first}, is ${actual[first]} and should be ${expected[first]}`;
}

export function expectMatch(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance?: number): void {
  expect(findMismatch(actual, expected, tolerance)).toBeUndefined();
}
