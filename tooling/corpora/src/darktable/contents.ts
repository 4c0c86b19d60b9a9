/** What a plan's buffers and images hold, and how two results compare. */

import type { TypeLayout } from '@texelcl/compiler';
import { packValue } from '@texelcl/runtime';
import { type Random, seededRandom } from '@texelcl/test-support';
import { INITIALISED_LANES } from './exceptions';
import type { Contents, Plan, PlannedArgument } from './launch';
import { seededValue } from './plan';

/** Of max(1, |expected|). */
const TOLERANCE = 1e-4;
const NUDGE_ULP = 32;
/** The colours of Fujifilm's sensor, row by row. Kernels count on every 3 x 3 block having all three. */
const X_TRANS = '110112112110201021112110110112021201';

export function seededContents(plan: Plan, attempt: number): Contents {
  const random = seededRandom(attempt + 1);
  return plan.args.map((planned) => {
    if (planned.kind === 'value') return undefined;
    if (planned.kind === 'buffer' && planned.name === 'xtrans') {
      return new Uint8Array(planned.count * planned.element.size).map((_, index) => Number(X_TRANS[index % 36]));
    }
    if (planned.kind === 'buffer' && !holdsFloats(planned))
      return packedElements(planned.element, planned.count, random, attempt);
    const count =
      planned.kind === 'image' ? 4 * planned.width * planned.height : (planned.count * planned.element.size) / 4;
    const values = random.floats(count, 0.05, 1);
    return new Uint8Array((holdsFloats(planned) ? values : Uint16Array.from(values, (value) => value * 4096)).buffer);
  });
}

function packedElements(element: TypeLayout, count: number, random: Random, attempt: number): Uint8Array {
  const bytes = new Uint8Array(count * element.size);
  for (let index = 0; index < count; index++) {
    bytes.set(packValue(element, seededValue('', element, random, attempt), 'element'), index * element.size);
  }
  return bytes;
}

/** The same contents with each float moved up or down a little: about as far as a `native_` function may be off. */
export function nudged(plan: Plan, contents: Contents, seed: number): Contents {
  const random = seededRandom(seed);
  return contents.map((bytes, index) => {
    if (!bytes || !holdsFloats(plan.args[index])) return bytes;
    return new Uint8Array(
      new Int32Array(bytes.buffer).map((bits) => bits + random.pick([-NUDGE_ULP, NUDGE_ULP])).buffer,
    );
  });
}

export interface Comparison {
  /** How many values the reference changed. */
  readonly written: number;
  /** How many of them are numbers, and stay within the tolerance when its inputs are nudged. */
  readonly stable: number;
  readonly mismatch?: string;
}

/**
 * Integers must be equal, and floats within the tolerance. A value that the reference itself cannot hold to that when
 * its inputs are nudged, beside a threshold or after cancellation, says nothing about either device and is left out.
 */
export function compareContents(
  plan: Plan,
  before: Contents,
  [expected, ...neighbours]: readonly Contents[],
  actual: Contents,
): Comparison {
  let [written, stable, wrong, first] = [0, 0, 0, ''];
  for (const [argument, planned] of plan.args.entries()) {
    if (!expected[argument]) continue;
    const [initial, wanted, got, ...near] = [before, expected, actual, ...neighbours].map((each) =>
      numbersOf(planned, each[argument] as Uint8Array),
    );
    const tolerance = holdsFloats(planned) ? TOLERANCE : 0;
    for (let index = 0; index < wanted.length; index++) {
      if (index % 4 >= (INITIALISED_LANES[plan.kernel] ?? 4)) continue;
      const agrees = (values: ArrayLike<number>): boolean =>
        Object.is(values[index], wanted[index]) ||
        (Number.isFinite(wanted[index]) &&
          Math.abs(values[index] - wanted[index]) <= tolerance * Math.max(1, Math.abs(wanted[index])));
      const changed = !Object.is(initial[index], wanted[index]);
      if (changed) written++;
      if (!near.every(agrees)) continue;
      if (changed && Number.isFinite(wanted[index])) stable++;
      if (!agrees(got) && wrong++ === 0)
        first = `argument ${argument}[${index}] is ${got[index]}, not ${wanted[index]}`;
    }
  }
  return { written, stable, mismatch: wrong > 0 ? `${wrong} of ${written} values differ; ${first}` : undefined };
}

function holdsFloats(planned: PlannedArgument): boolean {
  if (planned.kind !== 'buffer') return planned.kind === 'image' && !planned.integers;
  let type = planned.element;
  while (type.kind === 'array') type = type.element;
  return type.kind === 'number' && type.scalar === 'float';
}

function numbersOf(planned: PlannedArgument, bytes: Uint8Array): ArrayLike<number> {
  return holdsFloats(planned) ? new Float32Array(bytes.slice().buffer) : bytes;
}
