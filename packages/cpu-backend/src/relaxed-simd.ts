/**
 * Whether kernels may use WebAssembly's relaxed SIMD. An engine may lack it, and its multiply-add may round once or
 * twice. That choice is fixed for as long as the engine runs, so one trial settles it.
 */

import { body, KIND, moduleOf, name, SECTION, section } from './tiny-module';

/** `(f64, f64, f64) -> f64` */
const SIGNATURE = [0x60, 3, 0x7c, 0x7c, 0x7c, 1, 0x7c];
const SPLAT_THREE_PARAMETERS = [0, 1, 2].flatMap((parameter) => [0x20, parameter, 0xfd, 20]);
const RELAXED_MADD = [0xfd, 0x87, 2];
const FIRST_LANE = [0xfd, 33, 0];

export function hasFusingRelaxedSimd(): boolean {
  const bytes = moduleOf(
    section(SECTION.type, SIGNATURE),
    section(SECTION.function, [0]),
    section(SECTION.export, [...name('madd'), KIND.function, 0]),
    section(SECTION.code, body(SPLAT_THREE_PARAMETERS, RELAXED_MADD, FIRST_LANE)),
  );
  if (!WebAssembly.validate(bytes)) return false;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
  const madd = exports.madd as (a: number, b: number, c: number) => number;
  // The product is 1 - 2^-60, which alone would round to 1.
  return madd(1 + 2 ** -30, 1 - 2 ** -30, -1) === -(2 ** -60);
}
