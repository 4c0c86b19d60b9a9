/** Template text that differs with the precision, the build options or the target. */

import type { Gentype } from '../gentype';

/** One text for `float` and another for `double`. */
export function pick<T>(type: Gentype, single: T, double: T): T {
  return type.element === 'double' ? double : single;
}

/** Under `-cl-fast-relaxed-math`, a `float` function is this expression. */
export function relaxed(type: Gentype, expression: string): string {
  return pick(type, `if (__setting_fast_math()) return ${expression};`, '');
}

/** On a GPU that fuses `mad` and whose `exp2` is within 2 ulp, a `float` function is these statements. */
export function withFineExp2(type: Gentype, statements: string): string {
  return pick(type, `if (__setting_fine_exp2()) { ${statements} }`, '');
}

/**
 * On the CPU, where a select costs three instructions, a `float` function is these statements if the condition holds
 * in every lane. They need none of the special cases.
 */
export function usually(type: Gentype, condition: string, statements: string): string {
  return pick(type, `if (!__setting_gpu() && __every(${condition})) { ${statements} }`, '');
}
