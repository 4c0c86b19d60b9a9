/** `construct`, `swizzle` and `insert`, which only move lanes: a chain of them becomes one shuffle where it can. */

import type { ConstructNode, InsertNode, SwizzleNode, Value } from '../../ir/nodes';
import { asNumeric, type NumericType } from '../../ir/types';
import type { Code } from './instructions';
import {
  constantPart,
  extractLane,
  type Held,
  lanesPerPart,
  mapParts,
  type Registers,
  replaceLane,
  shuffle,
  splat,
} from './registers';

type LaneMove = ConstructNode | SwizzleNode | InsertNode;

export interface LaneSource {
  readonly value: Value;
  readonly lane: number;
}

export function isLaneMove(value: Value): value is LaneMove {
  return value.op === 'construct' || value.op === 'swizzle' || value.op === 'insert';
}

/** Where each lane of the result comes from. */
export function laneSources(node: LaneMove): LaneSource[] {
  const { lanes } = asNumeric(node.type);
  return Array.from({ length: lanes }, (_, lane) => {
    let source = operandLane(node, lane);
    // A whole register is worth building once, since it is likely to be shared; a transposition relies on that.
    while (isLaneMove(source.value) && asNumeric(source.value.type).lanes !== 4)
      source = operandLane(source.value, source.lane);
    return source;
  });
}

export function operandLane(node: LaneMove, lane: number): LaneSource {
  if (node.op === 'swizzle') return { value: node.args[0], lane: node.lanes[lane] };
  if (node.op === 'insert')
    return lane === node.lane ? { value: node.args[1], lane: 0 } : { value: node.args[0], lane };
  let rest = lane;
  for (const value of node.args) {
    if (rest < asNumeric(value.type).lanes) return { value, lane: rest };
    rest -= asNumeric(value.type).lanes;
  }
  return { value: node.args[0], lane: 0 };
}

export function emitLaneMove(
  registers: Registers,
  type: NumericType,
  sources: readonly LaneSource[],
  held: (value: Value) => Held,
): Code[] {
  if (type.lanes === 1) return [extractLane(held(sources[0].value), sources[0].lane)];
  const width = lanesPerPart(type);
  return mapParts(type, (index) => assemble(registers, type, sources.slice(index * width, (index + 1) * width), held));
}

/** Shuffles together the lanes that are in vectors or constant, then inserts the scalars. */
function assemble(
  registers: Registers,
  type: NumericType,
  sources: readonly LaneSource[],
  held: (value: Value) => Held,
): Code {
  const width = lanesPerPart(type);
  const identity = Array.from({ length: width }, (_, lane) => lane);
  const vectors = new Map<Code, (number | undefined)[]>();
  const scalars: { at: number; value: Value }[] = [];
  let constants: Code | undefined;
  sources.forEach(({ value, lane }, at) => {
    const take = (part: Code, from: number): void => {
      const picks = vectors.get(part) ?? [];
      picks[at] = from;
      vectors.set(part, picks);
    };
    if (value.op === 'const') {
      const lanes = sources.map((source) => (source.value.op === 'const' ? source.value.lanes[source.lane] : 0));
      constants ??= constantPart(registers, type, ...lanes);
      take(constants, at);
    } else if (asNumeric(value.type).lanes === 1) scalars.push({ at, value });
    else take(held(value).parts[Math.floor(lane / width)], lane % width);
  });

  const [first, ...others] = vectors;
  let part = first ? first[0] : splat(type, held(scalars[0].value).parts[0]);
  let order = identity.map((at) => first?.[1][at] ?? at);
  for (const [other, picks] of others) {
    const lanes = identity.map((at) => (picks[at] === undefined ? order[at] : width + picks[at]));
    part = shuffle(part, other, lanes);
    order = identity;
  }
  if (order.some((lane, at) => lane !== at)) part = shuffle(part, part, order);
  for (const { at, value } of scalars)
    if (first || value !== scalars[0].value) part = replaceLane(type, part, at, held(value).parts[0]);
  return part;
}
