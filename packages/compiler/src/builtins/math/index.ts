/** OpenCL C, "Math Functions". Each is straight-line code on the whole vector, but for rare arguments. */

import type { BuiltinTable } from '../overload';
import { table } from '../template';
import { exactFunctions } from './exact';
import { exponentials, logarithms } from './exponential';
import { multiplyAdd } from './fma';
import { hyperbolic } from './hyperbolic';
import { inverseTrigonometric } from './inverse-trigonometric';
import { nativeFunctions } from './native';
import { powers } from './power';
import { primitives } from './primitives';
import { withSoftwareDoubleShapes } from './software-double';
import { special } from './special';
import { trigonometric } from './trigonometric';

export { TRIGONOMETRIC_DATA } from './trigonometric';

export function mathBuiltins(): BuiltinTable {
  const definitions = [
    primitives(),
    exactFunctions(),
    multiplyAdd(),
    exponentials(),
    logarithms(),
    powers(),
    trigonometric(),
    inverseTrigonometric(),
    hyperbolic(),
    special(),
    nativeFunctions(),
  ];
  return table(withSoftwareDoubleShapes(definitions.flat()));
}
