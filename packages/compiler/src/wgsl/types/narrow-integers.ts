/**
 * Holds 8 and 16-bit integers in 32 bits, zero- or sign-extended, and wraps whatever can leave that range.
 *
 *     (uchar)(a + b)        (a + b) & 0xff
 *
 * Requires: bitcasts are lane-wise, and no f16 or 64-bit type remains.
 */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import { asNumeric, type NumericType, numeric } from '../../ir/types';
import type { Program } from '../program';
import { type Representation, represent } from './representation';

const isNarrow = (type: NumericType): boolean => type.bits === 8 || type.bits === 16;
const widened = (type: NumericType): NumericType =>
  isNarrow(type) ? numeric(type.family === 'signed' ? 'i32' : 'u32', type.lanes) : type;

const OVERFLOWING = {
  signed: new Set(['add', 'sub', 'mul', 'neg', 'shl', 'abs', 'div']),
  unsigned: new Set(['add', 'sub', 'mul', 'neg', 'shl', 'not']),
};

const NARROW_INTEGERS: Representation = {
  replaces: isNarrow,
  partTypes: (type) => [widened(type)],
  partsOfConstant: ({ type, lanes }) => [constant(widened(type), lanes)],
  lower(node, parts, builder) {
    const type = asNumeric(node.type);
    const args = parts.flat();
    if (node.op === 'convert' || node.op === 'bitcast') {
      const converted = builder.convert(widened(type), args[0]);
      return [holds(type, asNumeric(node.args[0].type)) ? converted : wrap(builder, type, converted)];
    }
    if (node.op === 'shl' || node.op === 'shr') args[1] = builder.op('and', args[1], type.bits - 1);
    const result = builder.add({ ...node, type: widened(type), args });
    const overflows = OVERFLOWING[type.family === 'signed' ? 'signed' : 'unsigned'].has(node.op);
    return [overflows ? wrap(builder, type, result) : result];
  },
};

export const widenNarrowIntegers = (program: Program): Program => represent(program, NARROW_INTEGERS);

/** Whether converting to `type` needs no wrapping. */
function holds(type: NumericType, source: NumericType): boolean {
  if (!isNarrow(type) || source.family === 'bool') return true;
  return source.bits < type.bits && (source.family === 'unsigned' || type.family === 'signed');
}

function wrap(builder: Builder, type: NumericType, value: Value): Value {
  if (type.family === 'unsigned') return builder.op('and', value, 2 ** type.bits - 1);
  return builder.op('shr', builder.op('shl', value, 32 - type.bits), 32 - type.bits);
}
