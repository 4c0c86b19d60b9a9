/** Identities of swizzles, inserts and constructions. Each returns a simpler value, or nothing. */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { ConstructNode, InsertNode, SwizzleNode, Value } from '../../ir/nodes';
import { isOperator } from '../../ir/operators';
import { asNumeric, type NumericType, numeric } from '../../ir/types';

/** Where a lane's value was made: a scalar (lane 0), or a lane of a vector that is no mere rearrangement. */
interface Origin {
  readonly value: Value;
  readonly lane: number;
}

function originOf(start: Value, startLane: number): Origin {
  let value = start;
  let lane = startLane;
  for (;;) {
    if (value.op === 'swizzle') {
      lane = value.lanes[lane];
      value = value.args[0];
    } else if (value.op === 'insert') {
      const replaced = value.lane === lane;
      value = value.args[replaced ? 1 : 0];
      if (replaced) lane = 0;
    } else if (value.op === 'construct') {
      const parts: readonly Value[] = value.args;
      let part = 0;
      if (parts.length === 1) lane = 0;
      while (lane >= asNumeric(parts[part].type).lanes) lane -= asNumeric(parts[part++].type).lanes;
      value = parts[part];
    } else {
      return { value, lane };
    }
  }
}

function originsOf(value: Value): Origin[] {
  const origins: Origin[] = [];
  for (let lane = 0; lane < asNumeric(value.type).lanes; lane++) origins.push(originOf(value, lane));
  return origins;
}

export function simplifyLanes(b: Builder, node: SwizzleNode | InsertNode | ConstructNode): Value | undefined {
  const type = asNumeric(node.type);
  const origins = originsOf(node);
  const [first] = origins;
  if (origins.every(({ value }) => value.op === 'const')) {
    return constant(
      type,
      origins.map(({ value, lane }) => (value.op === 'const' ? value.lanes[lane] : 0)),
    );
  }
  if (origins.every(({ value }) => value === first.value)) return fromOneValue(b, node, type, origins);
  if (node.op === 'construct') return undefined;
  const scalars = origins.every(({ value }) => value.op === 'const' || asNumeric(value.type).lanes === 1);
  return scalars
    ? b.construct(
        type,
        origins.map(({ value, lane }) => b.lane(value, lane)),
      )
    : undefined;
}

function fromOneValue(b: Builder, node: Value, type: NumericType, origins: readonly Origin[]): Value | undefined {
  const source = origins[0].value;
  if (source.type === type && origins.every(({ lane }, index) => lane === index)) return source;
  if (type.lanes === 1 && levelsAboveScalars(source, 0) <= DEEPEST_SPLIT) return scalarLane(b, source, origins[0].lane);
  const direct = node.op === (asNumeric(source.type).lanes === 1 ? 'construct' : 'swizzle');
  if (direct && 'args' in node && node.args.length === 1 && node.args[0] === source) return undefined;
  return b.swizzle(
    source,
    origins.map(({ lane }) => lane),
  );
}

/** An operand that is used twice is split twice, so the work can double with each level. */
const DEEPEST_SPLIT = 8;
const NEVER = Number.POSITIVE_INFINITY;
const knownLevels = new WeakMap<Value, number>();

/**
 * For integer arithmetic on vectors that were put together from scalars, as coordinates are: how many operations deep
 * that is. One lane of such a value is better computed alone: it can then be folded, and shared with the same lane of a
 * neighbouring tap. `depth` is how far the search has come.
 */
function levelsAboveScalars(value: Value, depth: number): number {
  if (value.op === 'const') return 0;
  const type = asNumeric(value.type);
  if (type.lanes === 1) return 0;
  if (value.op === 'param' || depth > DEEPEST_SPLIT) return NEVER;
  // The launch block's vectors are the same for every work-item, so taking them apart costs nothing.
  if (value.op === 'read') return value.root.kind === 'launch' && depth > 0 ? 0 : NEVER;
  if (type.family === 'float' || type.lanes > 4) return NEVER;
  const { op } = value;
  const rearranges = op === 'construct' || op === 'swizzle' || op === 'insert';
  if (!(rearranges || op === 'select' || op === 'convert' || isOperator(op))) return NEVER;
  const known = knownLevels.get(value);
  if (known !== undefined) return known;
  let levels = 0;
  for (const arg of value.args) {
    levels = Math.max(levels, 1 + levelsAboveScalars(arg, depth + 1));
    if (levels === NEVER) return NEVER;
  }
  knownLevels.set(value, levels);
  return levels;
}

function scalarLane(b: Builder, value: Value, lane: number): Value | undefined {
  if (value.op === 'const' || value.op === 'param') return undefined;
  const args = value.args.map((arg) => b.lane(arg, lane));
  return b.add({ ...value, type: numeric(asNumeric(value.type).scalar), args });
}
