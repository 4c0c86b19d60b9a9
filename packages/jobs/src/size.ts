import { evaluateNumber, roundingHint, type Scope, splitOutsideBrackets } from './arithmetic';
import { JobError } from './errors';
import type { Size } from './job';

/** A comma, or an x that is not part of a name: `640x480`, `src.width / 2 x rows`. */
const BETWEEN_SIDES = /,|×|(?<=(?:\b|\dx)\d+|[)\]]|\.width|\.height)\s*x|\sx\s(?=\s*[\w(])/gi;

/** One to three whole numbers of at least `least`. */
export async function resolveSize(size: Size, scope: Scope, least = 1): Promise<number[]> {
  const parts = typeof size === 'string' ? splitOutsideBrackets(size, BETWEEN_SIDES) : [size].flat();
  const sides: number[] = [];
  for (const part of parts) sides.push(part === '' ? Number.NaN : await evaluateNumber(part, scope));
  const wrong = sides.find((side) => !Number.isSafeInteger(side) || side < least);
  if (sides.length > 3 || wrong !== undefined) {
    const computed = sides.join() !== parts.join() && sides.every(Number.isFinite);
    const advice = computed
      ? `it is ${sides.join('x')}${roundingHint(wrong ?? 0)}`
      : `give one to three whole numbers from ${least} up, such as 640x480`;
    throw new JobError(`'${parts.join('x')}' is not a size: ${advice}`);
  }
  return sides;
}

export function product(sides: readonly number[]): number {
  return sides.reduce((total, side) => total * side, 1);
}
