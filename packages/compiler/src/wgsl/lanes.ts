import type { Builder } from '../ir/builder';
import { constant } from '../ir/constants';
import type { Value } from '../ir/nodes';
import { asNumeric, numeric } from '../ir/types';

export const lanesOf = (value: Value): number => asNumeric(value.type).lanes;

/** `count` numbers, rising from `first`. */
export const range = (count: number, first = 0): number[] => Array.from({ length: count }, (_, k) => first + k);

/** One lane of a scalar or vector. */
export interface LaneOf {
  readonly value: Value;
  readonly lane: number;
}

/** Every lane of these values, in order. */
export function allLanes(values: readonly Value[]): LaneOf[] {
  return values.flatMap((value) => range(lanesOf(value)).map((lane) => ({ value, lane })));
}

/** The vector of these lanes, with one swizzle for each run that has one source. */
export function gather(builder: Builder, lanes: readonly LaneOf[]): Value {
  const runs: { value: Value; lanes: number[] }[] = [];
  for (const { value, lane } of lanes.map(origin)) {
    const last = runs.at(-1);
    if (last?.value === value && last.lanes.length < 4) last.lanes.push(lane);
    else runs.push({ value, lanes: [lane] });
  }
  const { scalar } = asNumeric(lanes[0].value.type);
  const parts = runs.map(({ value, lanes: picked }) => {
    if (picked.length === lanesOf(value) && picked.every((lane, k) => lane === k)) return value;
    if (value.op !== 'const') return builder.swizzle(value, picked);
    const held = picked.map((lane) => value.lanes[lane]);
    return constant(numeric(scalar, picked.length), held);
  });
  const type = numeric(scalar, lanes.length);
  if (!parts.every((part) => part.op === 'const')) return builder.construct(type, parts);
  const held = parts.flatMap((part) => part.lanes);
  return constant(type, held);
}

/** `count` neighbouring lanes of a value. */
export function slice(builder: Builder, value: Value, first: number, count: number): Value {
  const picked = range(count, first).map((lane) => ({ value, lane }));
  return gather(builder, picked);
}

/** The lane that this one is a copy of. */
export function origin({ value, lane }: LaneOf): LaneOf {
  if (value.op === 'swizzle') return origin({ value: value.args[0], lane: value.lanes[lane] });
  if (value.op !== 'construct') return { value, lane };
  const sources = allLanes(value.args);
  return origin(sources[sources.length === 1 ? 0 : lane]);
}
