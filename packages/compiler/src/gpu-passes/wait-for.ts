/** A way to make a driver's compiler finish computing some values at one place, where it would put each off until its use. */

import type { Builder } from '../ir/builder';
import { constant } from '../ir/constants';
import type { Value } from '../ir/nodes';
import { asNumeric, F32, isFloat, numeric, type Scalar, U32 } from '../ir/types';

/** A condition that is always true, but only once the first lane of each value is known: `((a | b) & zero) == 0`. */
export function haveArrived(b: Builder, values: readonly Value[]): Value {
  const unknownZero = b.bitcast(U32, b.op('opaque', constant(F32, 0)));
  const bits = values.map((value) => lowBits(b, b.lane(value, 0))).reduce((all, each) => b.op('or', all, each));
  return b.op('eq', b.op('and', bits, unknownZero), 0);
}

function lowBits(b: Builder, scalar: Value): Value {
  const unsigned = numeric(`u${asNumeric(scalar.type).bits}` as Scalar);
  return b.convert(U32, isFloat(scalar.type) ? b.bitcast(unsigned, scalar) : scalar);
}
