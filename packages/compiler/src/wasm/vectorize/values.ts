/** Operators, conversions and lane moves on spreads. */

import { constantNumber, u32 } from '../../ir/constants';
import type { Node, Value } from '../../ir/nodes';
import { asNumeric, I32, numeric, U32 } from '../../ir/types';
import { isLaneMove, operandLane } from '../emit/shuffles';
import { isLanewise } from '../machine';
import { across, inColumns, inRows, linear, QUAD, type Spread, type SpreadBuilder, uniformValue } from './spread';

/** For a pure node other than a call or an id. */
export function spreadValue(builder: SpreadBuilder, node: Node, args: readonly Spread[]): Spread {
  const uniform = args.map(uniformValue);
  if (uniform.every((value) => value !== undefined)) return linear(builder.add({ ...node, args: uniform }));
  if (isLaneMove(node)) {
    const { lanes } = asNumeric(node.type);
    if (lanes > 2 && prefersRows(builder, args)) return byRows(builder, node, args);
    const sources = Array.from({ length: lanes }, (_, lane) => operandLane(node, lane));
    return inColumns(sources.map(({ value, lane }) => builder.columns(args[node.args.indexOf(value)])[lane]));
  }
  if (!isLanewise(node)) return reinterpret(builder, node, args[0]);
  const { lanes } = asNumeric(node.type);
  if (lanes === 1) return scalarValue(builder, node, args);
  return lanes > QUAD || (lanes > 2 && prefersRows(builder, args))
    ? byRows(builder, node, args)
    : byColumns(builder, node, args);
}

function prefersRows(builder: SpreadBuilder, args: readonly Spread[]): boolean {
  const cost = (form: 'rows' | 'columns'): number => args.filter((arg) => builder.needsTransposing(arg, form)).length;
  return cost('rows') <= cost('columns') && cost('columns') > 0;
}

function byRows(builder: SpreadBuilder, node: Node, args: readonly Spread[]): Spread {
  const type = asNumeric(node.type);
  // One condition for a whole row is a mask here: a branch on it would be unpredictable.
  const masks = node.op === 'select' && args[0].type.lanes === 1 && !uniformValue(args[0]);
  const operands = masks ? [inColumns(new Array<Spread>(type.lanes).fill(args[0])), ...args.slice(1)] : args;
  const rows = operands.map((operand) => builder.rows(operand));
  return inRows(builder.items.map((item) => builder.add({ ...node, args: rows.map((row) => row[item]) })));
}

function byColumns(builder: SpreadBuilder, node: Node, args: readonly Spread[]): Spread {
  const { scalar, lanes } = asNumeric(node.type);
  const columns = args.map((arg) => builder.columns(arg));
  const done: { operands: Spread[]; result: Spread }[] = [];
  for (let lane = 0; lane < lanes; lane++) {
    const operands = columns.map((column) => column[lane] ?? column[0]);
    const same = done.find((earlier) => earlier.operands.every((operand, index) => operand === operands[index]));
    done.push(same ?? { operands, result: spreadValue(builder, { ...node, type: numeric(scalar) }, operands) });
  }
  return inColumns(done.map((each) => each.result));
}

function scalarValue(builder: SpreadBuilder, node: Node, args: readonly Spread[]): Spread {
  const type = asNumeric(node.type);
  const stride = strideOf(node, args);
  if (stride !== undefined)
    return linear(builder.add({ ...node, args: args.map((arg) => builder.rows(arg)[0]) }), stride | 0);
  const clamped = node.type === U32 ? clampedValue(builder, node, args) : undefined;
  if (clamped) return clamped;
  // There is no vector instruction for most of what is done to 64-bit integers, and none at all for division.
  const scalarOnly =
    (type.bits === 64 && type.family !== 'float') ||
    (type.family !== 'float' && (node.op === 'div' || node.op === 'rem') && !uniformValue(args[1]));
  if (scalarOnly) return byRows(builder, node, args);
  const vectors = args.map((arg) => builder.vector(arg));
  return across(builder.add({ ...node, type: numeric(type.scalar, builder.width), args: vectors }));
}

/** The steps by which `enforceBounds` and `placeRoots` make an address of an offset that rises with the work-item. */
function clampedValue(builder: SpreadBuilder, { op }: Node, args: readonly Spread[]): Spread | undefined {
  const [varying, other] = uniformValue(args[0]) ? args.toReversed() : args;
  const uniform = args.length === 2 ? uniformValue(other) : undefined;
  if (!uniform) return undefined;
  if (op === 'min' && varying.form === 'linear' && varying.stride > 0)
    return { ...varying, form: 'clamped', bound: uniform, offset: u32(0) };
  if (op === 'add' && varying.form === 'clamped')
    return { ...varying, offset: builder.op('add', varying.offset, uniform) };
  return undefined;
}

/** The stride of the result, where it is linear. */
function strideOf(node: Node, args: readonly Spread[]): number | undefined {
  if (node.type !== I32 && node.type !== U32) return undefined;
  const operands = args.flatMap((arg) => (arg.form === 'linear' ? [arg] : []));
  if (operands.length < args.length) return undefined;
  const [a, b, c] = operands;
  const number = (operand: { base: Value; stride: number }): number | undefined =>
    operand.stride === 0 ? constantNumber(operand.base) : undefined;
  switch (node.op) {
    case 'convert':
    case 'bitcast':
      return a.stride;
    case 'neg':
      return -a.stride;
    case 'add':
      return a.stride + b.stride;
    case 'sub':
      return a.stride - b.stride;
    case 'mul': {
      const factor = number(a) ?? number(b);
      return factor === undefined ? undefined : Math.imul(a.stride + b.stride, factor);
    }
    case 'shl': {
      const count = number(b);
      return count === undefined ? undefined : a.stride << count;
    }
    case 'select':
      return b.stride === c.stride ? b.stride : undefined;
    default:
      return undefined;
  }
}

/** A `bitcast` that changes the count of lanes. Splitting a word into lanes is done for all the work-items at once. */
function reinterpret(builder: SpreadBuilder, node: Node, source: Spread): Spread {
  const type = asNumeric(node.type);
  if (source.form !== 'across' || source.type.bits !== 32 || type.family === 'float')
    return byRows(builder, node, [source]);
  const words = builder.bitcast(numeric(type.family === 'signed' ? 'i32' : 'u32', builder.width), source.vector);
  const columns = Array.from({ length: type.lanes }, (_, lane) => {
    const shifted = lane === 0 ? words : builder.op('shr', words, lane * type.bits);
    return across(builder.convert(numeric(type.scalar, builder.width), shifted));
  });
  return inColumns(columns);
}
