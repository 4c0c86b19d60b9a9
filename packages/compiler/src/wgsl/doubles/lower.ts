/**
 * Turns the operations on doubles into calls of this folder's WGSL functions, one for each lane. docs/double.md says
 * what users get.
 *
 *     a * b + 1.0        cl_f64_add(cl_f64_mul(a, b), vec2u(0u, 0x3ff00000u))
 *     -a                 vec2u(a.x, a.y ^ 0x80000000u)
 */

import type { Builder } from '../../ir/builder';
import { constant, u32 } from '../../ir/constants';
import type { Node, Value } from '../../ir/nodes';
import { asNumeric, I32, type NumericType, numeric, U32 } from '../../ir/types';
import { allLanes, gather, range } from '../lanes';
import type { Parts } from '../types/representation';
import { callRoutine, WORD_PAIR } from './routines';

const SIGN_BIT = 0x80000000;

/** For a pure node that takes or gives doubles. A 64-bit value comes and goes as its low words and its high words. */
export function lowerDoubleOperation(b: Builder, node: Node, args: readonly Parts[]): Parts {
  const [low, high] = args[0];
  if (node.op === 'bitcast' || node.op === 'opaque') return args[0];
  if (node.op === 'neg') return [low, b.op('xor', high, SIGN_BIT)];
  if (node.op === 'abs') return [low, b.op('and', high, SIGN_BIT - 1)];

  const type = asNumeric(node.type);
  const results = range(type.lanes).map((lane) => {
    const operands = args.map((parts) =>
      gather(
        b,
        parts.map((value) => ({ value, lane })),
      ),
    );
    return computeLane(b, node, operands);
  });
  if (type.bits < 64) return [gather(b, allLanes(results))];
  return [0, 1].map((word) =>
    gather(
      b,
      results.map((value) => ({ value, lane: word })),
    ),
  );
}

function computeLane(b: Builder, node: Node, operands: readonly Value[]): Value {
  const [x, y, z] = operands;
  switch (node.op) {
    case 'convert': {
      const to = numeric(asNumeric(node.type).scalar);
      return to.scalar === 'f64' ? toDouble(b, asNumeric(node.args[0].type), x) : fromDouble(b, to, x);
    }
    case 'ne':
      return b.op('not', callRoutine(b, 'eq', x, y));
    case 'gt':
      return callRoutine(b, 'lt', y, x);
    case 'ge':
      return callRoutine(b, 'le', y, x);
    case 'mad':
      // Unfused, as on the CPU, so that both back ends give the same bits.
      return callRoutine(b, 'add', callRoutine(b, 'mul', x, y), z);
    default:
      return callRoutine(b, node.op, ...operands);
  }
}

function toDouble(b: Builder, from: NumericType, value: Value): Value {
  if (from.family === 'float' || from.bits === 64) return callRoutine(b, `from_${from.scalar}`, value);
  const word = from.family === 'signed' ? I32 : U32;
  return callRoutine(b, `from_${word.scalar}`, b.convert(word, value));
}

function fromDouble(b: Builder, to: NumericType, value: Value): Value {
  if (to.family === 'float') return callRoutine(b, 'to_f32', value);
  if (to.family === 'bool') return b.op('not', callRoutine(b, 'is_zero', value));
  const mostNegative = to.family === 'signed' ? 1n << BigInt(to.bits - 1) : 0n;
  const mostPositive = (1n << BigInt(to.bits)) - mostNegative - 1n;
  const limits = [mostPositive, mostNegative];
  if (to.bits < 64) return b.convert(to, callRoutine(b, 'to_32_bits', value, ...limits.map(Number).map(u32)));
  return callRoutine(b, 'to_64_bits', value, ...limits.map((limit) => constant(WORD_PAIR, [limit, limit >> 32n])));
}
