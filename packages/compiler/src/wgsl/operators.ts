/**
 * Rewrites the operations whose WGSL form would be wrong for a NaN, or would be rejected for its constants.
 *
 *     x != x           is_nan(x)
 *     fmin(x, 1.0f)    is_nan(x) ? 1.0f : min(x, 1.0f), unless the device's `min` drops a NaN
 *     n / 0            n / at_run_time(0)
 *
 * Requires: 32-bit types only.
 * Ensures: constant shift counts are below 32; no `fmin`, `fmax` or `insert` remains; every constant has a literal; and
 * no operation is a constant expression, in which WGSL makes an error of overflow, NaN and infinity.
 */

import type { Builder } from '../ir/builder';
import { constant } from '../ir/constants';
import type { Constant, Lane, Node, Value } from '../ir/nodes';
import { isOperator } from '../ir/operators';
import { asNumeric, isFloat, isInteger, numeric } from '../ir/types';
import type { ShaderContext } from './context';
import { atRunTime, callHelper } from './helpers';
import { allLanes, gather, origin } from './lanes';
import { type Program, rewriteProgram } from './program';
import { hasLiteral } from './text/literals';

export function lowerOperators(program: Program, { options }: ShaderContext): Program {
  return rewriteProgram(program, (node, builder) => {
    if (node.args.length === 0) return undefined;
    const add = (lowered: Node): Value => builder.add(withLegalConstants(builder, lowered));
    const [x, y] = node.args;
    switch (node.op) {
      case 'eq':
      case 'ne': {
        if (!isFloat(x.type)) break;
        // Drivers fold `x != x`, and Tint's `!=` is false where an operand is a NaN.
        if (x === y && x.op !== 'const')
          return node.op === 'ne' ? isNan(builder, x) : builder.op('not', isNan(builder, x));
        return node.op === 'eq' ? add(node) : builder.op('not', add({ ...node, op: 'eq' }));
      }
      case 'fmin':
      case 'fmax': {
        const legal = withLegalConstants(builder, { ...node, op: node.op === 'fmin' ? 'min' : 'max' });
        let result = builder.add(legal);
        for (const k of options.minMaxIgnoreNan ? [] : [0, 1]) {
          if (mayBeNan(node.args[k])) result = builder.select(isNan(builder, legal.args[k]), legal.args[1 - k], result);
        }
        return result;
      }
      case 'shl':
      case 'shr': {
        if (y.op === 'const') return add({ ...node, args: [x, constant(y.type, y.lanes.map(modulo32))] });
        return add({ ...node, args: [x, constantLanes(y).length > 0 ? atRunTime(builder, y) : y] });
      }
      case 'div':
      case 'rem':
        if (isInteger(y.type) && constantLanes(y).includes(0))
          return add({ ...node, args: [x, atRunTime(builder, y)] });
        break;
      case 'add': {
        if (y.op === 'const' && x.op !== 'const' && isInteger(y.type) && y.lanes.every(isSmallNegative)) {
          return builder.op(
            'sub',
            x,
            constant(
              y.type,
              y.lanes.map((lane) => -lane),
            ),
          );
        }
        break;
      }
      case 'bitcast':
        if (x.op === 'convert' && isInteger(x.type) && isInteger(x.args[0].type) && x.args[0].op !== 'const') {
          return builder.bitcast(asNumeric(node.type), x.args[0]);
        }
        break;
      case 'insert': {
        const [vector, scalar] = withLegalConstants(builder, node).args;
        return gather(builder, allLanes([vector]).with(node.lane, { value: scalar, lane: 0 }));
      }
    }
    const legal = withLegalConstants(builder, node);
    return legal === node ? undefined : builder.keep(legal);
  });
}

const modulo32 = (lane: number | bigint): number => Number(lane) & 31;
const isSmallNegative = (lane: number | bigint): boolean => Number(lane) >> 16 === -1;
const isNan = (builder: Builder, value: Value): Value => callHelper(builder, 'is_nan', value);

/** naga checks each constant lane of a divisor or a shift count, even where other lanes are not constant. */
function constantLanes(value: Value): Lane[] {
  const sources = allLanes([value]).map(origin);
  return sources.flatMap((source) => (source.value.op === 'const' ? source.value.lanes[source.lane] : []));
}

function mayBeNan(value: Value): boolean {
  if (value.op === 'const') return value.lanes.some(Number.isNaN);
  return value.op !== 'convert';
}

function withLegalConstants(builder: Builder, node: Node): Node {
  if (!node.args.some((arg) => arg.op === 'const')) return node;
  const args: Value[] = node.args.map((arg) =>
    arg.op === 'const' && lacksLiteral(arg) ? fromBits(builder, arg) : arg,
  );
  const computes = isOperator(node.op) || ['select', 'convert', 'bitcast', 'construct', 'swizzle'].includes(node.op);
  if (computes && !args.some((arg) => arg.op !== 'const')) args[0] = atRunTime(builder, args[0]);
  return args.every((arg, k) => arg === node.args[k]) ? node : { ...node, args };
}

const lacksLiteral = ({ type, lanes }: Constant): boolean => type.family === 'float' && !lanes.every(hasLiteral);

function fromBits(builder: Builder, { type, lanes }: Constant): Value {
  const words = new Uint32Array(Float32Array.from(lanes, Number).buffer);
  const bits = lanes.map((lane, k) => (Number.isNaN(lane) ? 0x7fc00000 : words[k]));
  return callHelper(builder, 'from_bits', constant(numeric('u32', asNumeric(type).lanes), bits));
}
