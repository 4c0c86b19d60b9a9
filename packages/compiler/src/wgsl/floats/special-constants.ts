/**
 * Hides the constants for which a driver's algebra is wrong. It takes `x * 0` for 0 and `x + 0` for `x`, and may assume
 * that nothing equals an infinity. A hidden constant is computed once, so the operations that use it cost no more.
 *
 *     x * 0.0f                x * opaque(0.0f)
 *     x == INFINITY           x == opaque(INFINITY)
 *     (float)(a < b) * x      (a < b ? 1.0f : opaque(0.0f)) * x
 *     max(x, 0.0f) stays as it is
 *
 * Requires: 32-bit types only.
 */

import type { Builder } from '../../ir/builder';
import { constant, uniformLane } from '../../ir/constants';
import type { Constant, Node, Value } from '../../ir/nodes';
import { asNumeric, F32, isFloat } from '../../ir/types';
import type { ShaderContext } from '../context';
import { type Program, rewriteProgram } from '../program';
import { MAX_FLOAT } from '../text/literals';
import { FloatBounds, isFiniteFloat } from './bounds';

/** Arithmetic, whatever can carry a zero to it, and the comparisons for which `a - b` and 0 differ from `a` and `b`. */
const USES_OF_ZERO = new Set([
  'add',
  'sub',
  'mul',
  'div',
  'mad',
  'fma',
  'eq',
  'ne',
  'le',
  'ge',
  'select',
  'construct',
  'insert',
  'set',
  'call',
  'return',
]);

export function hideSpecialConstants(program: Program, context: ShaderContext): Program {
  const { finiteOnly, noSignedZeros } = context.relaxations;
  if (finiteOnly && noSignedZeros) return program;
  const bounds = new FloatBounds(context);

  /** The product of zero and a texel of a normalised format is +0, so the read can be dropped. */
  const isZeroProduct = ({ op, args }: Node): boolean =>
    op === 'mul' &&
    args.some((arg) => Object.is(uniformLane(arg), 0)) &&
    args.map((arg) => bounds.of(arg)).every((each) => isFiniteFloat(each) && hasNoSignBit(each.min));

  return rewriteProgram(program, (node, b, original) => {
    const { op, type, args } = node;
    if (op === 'convert' && isFloat(type) && asNumeric(args[0].type).family === 'bool') {
      return b.select(args[0], constant(type, 1), b.op('opaque', constant(type, 0)));
    }
    if (op === 'opaque' || !args.some(isFloatConstant)) return undefined;
    if (isZeroProduct(original)) return b.op('opaque', constant(asNumeric(type), 0));
    const carriesZero = USES_OF_ZERO.has(op) || (op === 'write' && node.root.kind === 'private');
    const isSpecial = (lane: number): boolean =>
      Object.is(lane, 0) ? carriesZero : lane === 0 || !(Math.abs(lane) < MAX_FLOAT);
    const hidden = args.map((arg) => (isFloatConstant(arg) ? hideLanes(b, arg, isSpecial) : arg));
    return hidden.every((arg, index) => arg === args[index]) ? undefined : b.add({ ...node, args: hidden });
  });
}

const hasNoSignBit = (least: number): boolean => least > 0 || Object.is(least, 0);

const isFloatConstant = (value: Value): value is Constant => value.op === 'const' && isFloat(value.type);

/** The other lanes stay constants, so that the driver can still drop the ones of `x * (float4)(1, 1, 1, 0)`. */
function hideLanes(b: Builder, value: Constant, isSpecial: (lane: number) => boolean): Value {
  const special = value.lanes.map((lane) => isSpecial(Number(lane)));
  if (!special.includes(true)) return value;
  if (!special.includes(false)) return b.op('opaque', value);
  const lanes = value.lanes.map((lane) => constant(F32, lane));
  return b.construct(
    value.type,
    lanes.map((lane, index) => (special[index] ? b.op('opaque', lane) : lane)),
  );
}
