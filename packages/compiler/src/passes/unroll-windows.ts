/**
 * Unrolls a loop whose bounds are unknown but a known distance apart at most, as those of a window clamped to a picture
 * are. Each trip keeps its test.
 *
 *     for (j = y; j < min(y + 2, n); j++) f(j);           =>   if (y < min(y + 2, n)) { f(y); if (y + 1 < ...) f(y + 1); }
 *     for (j = max(y - 1, 0); j <= min(y, n); j++) f(j);  =>   if (y - 1 >= 0 && y - 1 <= n) f(y - 1);
 *                                                              if (y >= 0 && y <= n) f(y);
 *
 * In the second form each trip has a fixed place in the window, so neighbouring work-items can share their reads. The
 * evaluator itself unrolls a window that is not clamped; see `SignedSpans`. The distance may also follow from the ranges
 * of the bounds: in a group of 256, `for (i = get_local_id(0); i < 400; i += 256)` has two trips at most.
 *
 * Requires: simplified code. The result has to be simplified, which makes the trips' nodes distinct.
 */

import { Builder, NO_ARGS } from '../ir/builder';
import { constantNumber } from '../ir/constants';
import type { Body, IfNode, LoopNode, Node, Value, Variable } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { softwareCostOfBody } from '../ir/software-cost';
import { I32, U32, VOID } from '../ir/types';
import { countNodes, mapBodies, someNode, visit } from '../ir/walk';
import { leadingExit } from './loops';
import { canPredicate, predicate } from './predicate';
import { MOST_UNROLLED_TRIPS } from './simplify/evaluator';
import { asBasePlusConstant } from './simplify/integers';
import { Ranges } from './simplify/ranges';
import type { SimplifierOptions } from './simplify/simplifier';
import { isArithmetic, isSafeToSpeculate } from './speculation';

export interface WindowOptions extends Pick<SimplifierOptions, 'localSize' | 'largestId'> {
  /** The most nodes that a loop may unroll into. */
  readonly nodes: number;
  /** Whether to read even at the places of a window that are clamped away, so that no branch is left. */
  readonly speculate: boolean;
  readonly softwareFloats?: boolean;
}

const MOST_TRIPS_BY_RANGE = 8;

/** A loop ends once `counter > bound`, or if it is not `inclusive`, `counter >= bound`. */
interface Limit {
  readonly counter: Value;
  readonly bound: Value;
  readonly inclusive: boolean;
}

interface Window {
  readonly loop: LoopNode;
  readonly exit: IfNode;
  /** The `get` of the counter. */
  readonly counter: Value;
  /** The counter's first value, and the window's first place. They differ where the start is clamped. */
  readonly start: Value;
  readonly first: Value;
  readonly trips: number;
}

/** Returns the body itself if it has no such loop. */
export function unrollWindows(body: Body, options: WindowOptions): Body {
  if (!someNode(body, ({ op }) => op === 'loop')) return body;
  const ranges = new Ranges(options.localSize, options.largestId);
  visit(body, (node) => ranges.record(node));
  let changed = false;
  const unrollIn = (list: Body): Body =>
    list.map((original, index) => {
      const node = mapBodies(original, unrollIn);
      const mayUnroll = node.op === 'loop' && node.unroll !== false;
      const window = mayUnroll ? findWindow(node, list.slice(0, index), ranges) : undefined;
      if (!window || !isWorthUnrolling(window, options)) return node;
      changed = true;
      return { op: 'block', type: VOID, args: NO_ARGS, label: window.loop.label, body: tripsOf(window, options) };
    });
  const result = unrollIn(body);
  return changed ? result : body;
}

function isWorthUnrolling({ loop, trips }: Window, { nodes, softwareFloats }: WindowOptions): boolean {
  if (trips === 1) return true;
  if (someNode(loop.body, ({ op }) => op === 'loop' || op === 'barrier')) return false;
  const size = countNodes(loop.body) + (softwareFloats ? softwareCostOfBody(loop.body) : 0);
  return trips <= MOST_UNROLLED_TRIPS && trips * size <= nodes;
}

function tripsOf(window: Window, { speculate }: WindowOptions): Body {
  const { loop, exit, counter, start, first, trips } = window;
  if (first === start) return Array.from({ length: trips }, () => loop.body).flat();

  const b = new Builder();
  const tripAt = (place: Value): void =>
    b.block('trip', (label) => {
      b.breakIf(b.op('lt', place, start), label);
      const skip: IfNode = { ...exit, ifTrue: b.body(() => b.break(label)) };
      const skipping = loop.body.map((node) => (node === exit ? skip : node));
      for (const node of rewriteBody(skipping, (each) => (each === counter ? place : undefined))) b.add(node);
    });
  return Array.from({ length: trips }, (_, index) => {
    const trip = b.body(() => tripAt(b.op('add', first, index)));
    return speculate && canPredicate(trip, isSafeToSpeculate) ? predicate(trip) : trip;
  }).flat();
}

/** `before` is what precedes the loop in its list. */
function findWindow(loop: LoopNode, before: Body, ranges: Ranges): Window | undefined {
  const exit = leadingExit(loop);
  if (!exit) return undefined;
  const limits = limitsOf(exit.args[0], true);
  const windows: Window[] = [];
  for (const limit of limits) {
    const counter = limit?.counter;
    if (!limit || counter?.op !== 'get' || !loop.body.includes(counter)) continue;
    const step = stepOf(loop, counter, counter.variable);
    const start = lastAssigned(before, counter.variable);
    if (!step || !start || (counter.type !== I32 && counter.type !== U32)) continue;
    const tripsOver = (distance: number): number => Math.ceil((distance + Number(limit.inclusive)) / step);
    const highest = ranges.of(limit.bound).max;
    // An unsigned counter may legally wrap past its bound, unless it meets the bound exactly.
    const mayWrap = counter.type === U32 && highest + Number(limit.inclusive) + step > 2 ** 32;
    if (mayWrap) continue;

    // The trips that are seldom taken would be most of a long loop.
    const most = tripsOver(highest - ranges.of(start).min);
    if (most > 0 && most <= MOST_TRIPS_BY_RANGE)
      windows.push({ loop, exit, counter, start, first: start, trips: most });
    const canSkip = step === 1 && limits.every((each) => each?.counter === counter && isInvariant(each.bound, loop));

    for (const first of operandsOf('max', start)) {
      for (const last of operandsOf('min', limit.bound)) {
        const [from, to] = [first, last].map(asBasePlusConstant);
        if (from.base !== to.base || (first !== start && !(canSkip && from.base))) continue;
        const trips = tripsOver(to.constant - from.constant);
        if (trips > 0) windows.push({ loop, exit, counter, start, first, trips });
      }
    }
  }
  return windows.sort((a, b) => a.trips - b.trips)[0];
}

/** The comparisons of which any one gives `condition` this outcome. `undefined` stands for a part of another kind. */
function limitsOf(condition: Value, outcome: boolean): (Limit | undefined)[] {
  if (condition.op === 'not') return limitsOf(condition.args[0], !outcome);
  if (condition.op === (outcome ? 'or' : 'and')) return condition.args.flatMap((part) => limitsOf(part, outcome));
  const { op } = condition;
  if (op !== 'lt' && op !== 'le' && op !== 'gt' && op !== 'ge') return [undefined];
  const leftIsGreater = (op === 'gt' || op === 'ge') === outcome;
  const [counter, bound] = leftIsGreater ? condition.args : condition.args.toReversed();
  return [{ counter, bound, inclusive: (op === 'gt' || op === 'lt') === outcome }];
}

/** The value, and what it is the `min` or the `max` of. */
function operandsOf(op: 'min' | 'max', value: Value): Value[] {
  return value.op === op ? [value, ...value.args.flatMap((arg) => operandsOf(op, arg))] : [value];
}

/** The positive constant that each trip adds to a variable that it gets once, as `counter`, and sets once. */
function stepOf(loop: LoopNode, counter: Value, variable: Variable): number | undefined {
  const uses: Node[] = [];
  visit(loop.body, (node) => 'variable' in node && node.variable === variable && uses.push(node));
  const [, update] = uses;
  if (uses.length !== 2 || update.op !== 'set' || !loop.body.includes(update)) return undefined;
  const [sum] = update.args;
  const step = sum.op === 'add' && sum.args[0] === counter ? constantNumber(sum.args[1]) : undefined;
  return step !== undefined && step > 0 ? step : undefined;
}

function lastAssigned(list: Body, variable: Variable): Value | undefined {
  const last = list.findLast((node) => sets([node], variable));
  return last?.op === 'set' ? last.args[0] : undefined;
}

/** For a value of the loop's test. */
function isInvariant(value: Value, loop: LoopNode): boolean {
  const varying = new Set<Value>();
  for (const node of loop.body) {
    const changes = node.op === 'get' ? sets(loop.body, node.variable) : !isArithmetic(node);
    if (changes || node.args.some((arg) => varying.has(arg))) varying.add(node);
    if (node === value) break;
  }
  return !varying.has(value);
}

function sets(list: Body, variable: Variable): boolean {
  return someNode(list, (node) => node.op === 'set' && node.variable === variable);
}
