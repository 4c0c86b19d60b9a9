/**
 * Turns private memory into variables where every access has a constant offset, as is usual once calls are inlined and
 * loops unrolled: structs, unions, small arrays, and values whose address was passed to a function.
 *
 *     int a[2]; a[0] = x; a[1] = y; s = a[0] + a[1];   =>   int a_0 = x, a_4 = y; s = a_0 + a_4;
 *
 * Requires: dead code removed, so that an `address` that remains is one that escapes.
 */

import type { Builder } from '../ir/builder';
import { constant, constantNumber, readConstant, u32, writeConstant } from '../ir/constants';
import type { Body, Constant, FixedRoot, MemoryNode, Root, Value, Variable } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import {
  accessBytes,
  asNumeric,
  LANE_COUNTS,
  type NumericType,
  numeric,
  POINTER,
  type Scalar,
  type Type,
} from '../ir/types';
import { visit } from '../ir/walk';
import { type SimplifyOptions, simplifyBody } from './simplify';

interface Span {
  readonly start: number;
  readonly end: number;
  readonly type: Type;
}

/** A run of bytes that accesses overlap in, held in one variable. */
interface Slot {
  readonly start: number;
  readonly end: number;
  readonly variable: Variable;
}

/** Promoting an array can make an index into another one constant, but that rarely goes far. */
const MOST_ROUNDS = 4;

/** Promotes and simplifies in turn. Returns the body itself if there is nothing to promote. */
export function promoteRepeatedly(body: Body, options: SimplifyOptions): Body {
  let result = body;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const promoted = promoteRoots(result);
    if (promoted === result) break;
    result = simplifyBody(promoted, options);
  }
  return result;
}

function promoteRoots(body: Body): Body {
  const spans = new Map<FixedRoot, Span[]>();
  const fills = new Map<Root, Span[]>();
  const excluded = new Set<Root>();
  visit(body, (node) => {
    if (!('root' in node) || node.root.kind !== 'private') return;
    const isPlain = (node.op === 'read' || node.op === 'write') && node.inBounds && !node.volatile;
    const span = isPlain ? spanOf(node) : undefined;
    const { root } = node;
    if (!spans.has(root)) spans.set(root, []);
    if (!span) excluded.add(root);
    // A constant can be cut to fit any slots, so zero-filling a struct by words does not decide its types.
    else if (node.args[1]?.op === 'const') fills.get(root)?.push(span) ?? fills.set(root, [span]);
    else spans.get(root)?.push(span);
  });

  const slots = new Map<Root, Slot[]>();
  for (const [root, accesses] of spans) {
    const found = excluded.has(root) ? undefined : slotsOf(root, accesses, fills.get(root) ?? []);
    if (found) slots.set(root, found);
  }
  if (slots.size === 0) return body;

  return rewriteBody(body, (node, b) => {
    if (node.op !== 'read' && node.op !== 'write') return undefined;
    const span = spanOf(node);
    const touched = span && slots.get(node.root)?.filter(({ start, end }) => start < span.end && end > span.start);
    if (!span || !touched) return undefined;
    if (node.op === 'read') return readSlot(b, touched[0], span);
    const value = node.args[1];
    for (const slot of touched) {
      if (value.op === 'const') fillSlot(b, slot, span, value);
      else writeSlot(b, slot, span, value);
    }
    return null;
  });
}

function spanOf(node: MemoryNode): Span | undefined {
  const start = constantNumber(node.args[0]);
  const type = node.op === 'read' ? node.type : node.args[1].type;
  return start === undefined ? undefined : { start, end: start + accessBytes(type), type };
}

function slotsOf(root: FixedRoot, accesses: readonly Span[], fills: readonly Span[]): Slot[] | undefined {
  const groups: { start: number; end: number; members: Span[] }[] = [];
  for (const span of accesses.toSorted((a, b) => a.start - b.start)) {
    const last = groups.at(-1);
    if (!last || span.start >= last.end) groups.push({ start: span.start, end: span.end, members: [span] });
    else {
      last.end = Math.max(last.end, span.end);
      last.members.push(span);
    }
  }
  const slots: Slot[] = [];
  for (const { start, end, members } of groups) {
    const overlapping = fills.filter((fill) => fill.start < end && fill.end > start);
    const type = slotType(start, end, members, overlapping);
    if (!type) return undefined;
    slots.push({ start, end, variable: { name: groups.length === 1 ? root.name : `${root.name}_${start}`, type } });
  }
  return slots;
}

/** A vector whose lanes every access starts and ends on. */
function slotType(start: number, end: number, members: readonly Span[], fills: readonly Span[]): Type | undefined {
  const cuts = [...members, ...fills].flatMap((span) => [Math.max(span.start, start), Math.min(span.end, end)]);
  const fits = (laneBytes: number): boolean =>
    cuts.every((cut) => (cut - start) % laneBytes === 0) &&
    LANE_COUNTS.includes((end - start) / laneBytes) &&
    [...members, ...fills].every((span) => {
      const bytes = Math.min(span.end, end) - Math.max(span.start, start);
      return LANE_COUNTS.includes(bytes / laneBytes);
    });
  if (members.some(({ type }) => type === POINTER)) {
    return end - start === 4 && fits(4) && members.every(({ type }) => type === POINTER) ? POINTER : undefined;
  }
  const { scalar, bits } = asNumeric(members[0].type);
  // Only words are sure to keep an integer's bits; a float register on a GPU may flush them.
  const candidates: [Scalar, number][] = [
    ['u32', 4],
    ['u16', 2],
    ['u8', 1],
  ];
  if (members.every(({ type }) => asNumeric(type).scalar === scalar)) candidates.unshift([scalar, bits / 8]);
  const chosen = candidates.find(([, laneBytes]) => fits(laneBytes));
  return chosen && numeric(chosen[0], (end - start) / chosen[1]);
}

function lanesOf(slot: Slot, span: Span): number[] {
  const laneBytes = asNumeric(slot.variable.type).bits / 8;
  const first = (span.start - slot.start) / laneBytes;
  return Array.from({ length: (span.end - span.start) / laneBytes }, (_, index) => first + index);
}

function readSlot(b: Builder, slot: Slot, span: Span): Value {
  const whole = b.get(slot.variable);
  return whole.type === span.type ? whole : b.bitcast(asNumeric(span.type), b.swizzle(whole, lanesOf(slot, span)));
}

function writeSlot(b: Builder, slot: Slot, span: Span, value: Value): void {
  const { variable } = slot;
  if (variable.type === value.type) {
    b.set(variable, value);
    return;
  }
  const type = asNumeric(variable.type);
  const lanes = lanesOf(slot, span);
  const part = b.bitcast(numeric(type.scalar, lanes.length), value);
  const insert = (whole: Value, lane: number, index: number): Value => b.insert(whole, b.lane(part, index), lane);
  b.set(variable, part.type === type ? part : lanes.reduce(insert, b.get(variable)));
}

function fillSlot(b: Builder, slot: Slot, span: Span, value: Constant): void {
  const bytes = new DataView(new ArrayBuffer(span.end - span.start));
  writeConstant(bytes, 0, value);
  const [start, end] = [Math.max(span.start, slot.start), Math.min(span.end, slot.end)];
  if (slot.variable.type === POINTER) {
    const address = u32(bytes.getUint32(start - span.start, true));
    b.set(slot.variable, b.add({ op: 'to_pointer', type: POINTER, args: [address] }));
    return;
  }
  const { bits } = asNumeric(slot.variable.type);
  const type: NumericType = numeric(`u${bits}` as Scalar, ((end - start) * 8) / bits);
  writeSlot(b, slot, { start, end, type }, readConstant(bytes, start - span.start, type) ?? constant(type, 0));
}
