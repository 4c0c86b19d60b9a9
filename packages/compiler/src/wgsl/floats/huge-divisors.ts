/**
 * Keeps division within OpenCL's bound for every divisor. WGSL promises nothing above 2^126, and GPUs multiply by a
 * reciprocal that they flush to zero there, so that 1e38f / 2e38f is 0. Such a pair is scaled down first.
 *
 *     x / y        s = fabs(y) > 0x1p126f ? 0.25f : 1.0f;  (x * s) / (y * s)
 *
 * Requires: 32-bit types only.
 */

import { constant } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import { isFloat } from '../../ir/types';
import { type Program, rewriteProgram } from '../program';

const LARGEST_DIVISOR = 2 ** 126;

export function scaleHugeDivisors(program: Program): Program {
  return rewriteProgram(program, (node, b) => {
    const { op, type, args } = node;
    if (op !== 'div' || !isFloat(type)) return undefined;
    const [x, y] = args;
    // The quotient of a small dividend is subnormal, and may be zero. The built-in library counts on this exception.
    if (isAtMost(x, 1) || isAtMost(y, LARGEST_DIVISOR) || y.op === 'convert') return undefined;
    const scale = b.select(b.op('gt', b.op('abs', y), LARGEST_DIVISOR), constant(type, 0.25), constant(type, 1));
    return b.op('div', b.op('mul', x, scale), b.op('mul', y, scale));
  });
}

function isAtMost(value: Value, size: number): boolean {
  return value.op === 'const' && value.lanes.every((lane) => Math.abs(Number(lane)) <= size);
}
