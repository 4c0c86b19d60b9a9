/**
 * Reads and writes neighbouring bytes and shorts as whole words. WebGPU's memory holds nothing smaller, so a narrow store
 * by itself takes two atomic updates, which leave the rest of its word to other work-items.
 *
 *     p[i] = a; p[i + 1] = b; p[i + 2] = c; p[i + 3] = d;   =>   word = a | b << 8 | c << 16 | d << 24;
 *                                                                if (i % 4 == 0) words[i / 4] = word;
 *                                                                else update the two words that it straddles
 *
 * Each store may have a condition of its own, as those of merged work-items have. The result has to be simplified.
 */

import type { Builder } from '../ir/builder';
import { bool, u32 } from '../ir/constants';
import type { Body, Node, Root, Value } from '../ir/nodes';
import { type Rewriter, rewriteBody } from '../ir/rewrite';
import { accessBytes, U32 } from '../ir/types';
import { packLanes, unpackLanes } from './lanes-in-words';
import { findRuns, type NarrowAccess, type Run, WORD_BYTES } from './narrow-runs';

const ALL_BITS = 0xffffffff;

/** The bytes of one word that are to be written: those whose bits are set in `mask`. */
interface MaskedWord {
  readonly bits: Value;
  readonly mask: Value;
}

/** Returns the body itself if it has no such accesses. */
export function accessWholeWords(body: Body): Body {
  const reads = findRuns(body, 'read').filter((run) => separateAccesses(run) > wordsTouched(run));
  const writes = findRuns(body, 'write').filter((run) => separateAccesses(run) > 1);
  const members = new Map<Node, { run: Run; access: NarrowAccess }>();
  for (const run of [...reads, ...writes])
    for (const access of run.accesses) members.set(access.statement, { run, access });
  if (members.size === 0) return body;

  const loaded = new Map<Run, Value[]>();
  return rewriteBody(body, (_, b, original) => {
    const member = members.get(original);
    if (!member) return undefined;
    const { run, access } = member;
    if (access.node.op === 'write') {
      if (access === run.accesses.at(-1)) writeGuardedRun(b, run);
      return null;
    }
    const words = loaded.get(run) ?? readRun(b, run);
    loaded.set(run, words);
    return unpackLanes(b, words, access.at - run.start, access.type);
  });
}

/** How many accesses of words the run takes as it stands. */
function separateAccesses({ accesses }: Run): number {
  // Three lanes are accessed as two and one.
  const piecesOf = ({ node, type }: NarrowAccess): number =>
    Math.max(type.lanes === 3 ? 2 : 1, Math.ceil(accessBytes(type) / Math.min(node.align, WORD_BYTES)));
  return accesses.reduce((sum, access) => sum + piecesOf(access), 0);
}

/** At most, since where the run starts in its first word may be known only at run time. */
function wordsTouched({ accesses, start, end }: Run): number {
  // An access's alignment holds only if the program makes it, and any one of them may be the only one that it makes.
  const implied = accesses.map(({ node, at }) => ((at - start) % node.align === 0 ? node.align : 1));
  const align = Math.min(WORD_BYTES, ...implied);
  return Math.ceil((end - start + WORD_BYTES - align) / WORD_BYTES);
}

/** Where a run lies among the words of its root. */
function locate(b: Rewriter, run: Run): { offsetOfWord: (index: number) => Value; shift: Value } {
  const start = b.op('add', b.mapped(run.base), run.start);
  return {
    offsetOfWord: (index) => b.op('and', b.op('add', start, WORD_BYTES * index), ~(WORD_BYTES - 1)),
    shift: b.op('shl', b.op('and', start, WORD_BYTES - 1), 3),
  };
}

/** `value << (32 - shift)` or the same to the right, which is 0 for a shift of 0. One shift would take 32 for 0. */
function shiftByRest(b: Builder, op: 'shl' | 'shr', value: Value, shift: Value): Value {
  return b.op(op, b.op(op, value, 1), b.op('xor', shift, 31));
}

/** The run's bytes, from the first, four to a word. */
function readRun(b: Rewriter, run: Run): Value[] {
  const { offsetOfWord, shift } = locate(b, run);
  const stored = Array.from({ length: wordsTouched(run) }, (_, index) =>
    b.read(U32, run.root, offsetOfWord(index), WORD_BYTES),
  );
  return stored.map((word, index) =>
    b.op('or', b.op('shr', word, shift), shiftByRest(b, 'shl', stored[index + 1] ?? u32(0), shift)),
  );
}

/** The run's bytes as `readRun` has them, with a mask of those that it stores, given that it stores every place. */
function pack(b: Rewriter, run: Run): MaskedWord[] {
  const length = Math.ceil((run.end - run.start) / WORD_BYTES);
  const words = Array.from({ length }, (): { bits: Value; mask: number } => ({ bits: u32(0), mask: 0 }));
  const put = (index: number, bits: Value, mask: number, guard: Value): void => {
    const old = words[index];
    const replaced = (): Value => b.select(guard, b.op('or', b.op('and', old.bits, ~mask), bits), old.bits);
    words[index] = { bits: old.mask & mask ? replaced() : b.op('or', old.bits, bits), mask: old.mask | mask };
  };

  for (const access of run.accesses) {
    const { node, type, at } = access;
    const happens = guardOf(b, access);
    const laneBytes = type.bits / 8;
    const laneMask = 2 ** type.bits - 1;
    for (const [lane, bits] of packLanes(b, b.mapped(node.args[1])).entries()) {
      const place = at - run.start + lane * laneBytes;
      const [index, byte] = [Math.floor(place / WORD_BYTES), place % WORD_BYTES];
      put(index, b.op('shl', bits, 8 * byte), laneMask << (8 * byte), happens);
      if (byte + laneBytes > WORD_BYTES) put(index + 1, b.op('shr', bits, 8), 0xff, happens);
    }
  }
  return words.map(({ bits, mask }) => ({ bits, mask: u32(mask >>> 0) }));
}

/**
 * Stores are joined only when they leave out none of their places. With a mask put together from their conditions, such as
 * `select(0, 0xff, a) | select(0, 0xff0000, b)`, an NVIDIA H200 lost stores where both held.
 */
function writeGuardedRun(b: Rewriter, run: Run): void {
  const { accesses } = run;
  const writeEach = (): void => {
    if (accesses.every(({ guard }) => guard === accesses[0].guard)) return;
    for (const access of accesses) {
      const { node } = access;
      b.if(guardOf(b, access), () => b.add({ ...node, args: node.args.map((arg) => b.mapped(arg)) }));
    }
  };
  b.if(storesEveryPlace(b, run), () => writeRun(b, run), writeEach);
}

/** One place may have several stores, as from the two arms of an `if`. Any of them will do. */
function storesEveryPlace(b: Rewriter, { accesses }: Run): Value {
  const isStored = new Map<string, Value>();
  for (const access of accesses) {
    const place = `${access.at} ${access.type.lanes * access.type.bits}`;
    const [earlier, guard] = [isStored.get(place), guardOf(b, access)];
    isStored.set(place, earlier ? b.op('or', earlier, guard) : guard);
  }
  return [...new Set(isStored.values())].reduce((all, stored) => b.op('and', all, stored));
}

const guardOf = (b: Rewriter, { guard }: NarrowAccess): Value => (guard ? b.mapped(guard) : bool(true));

function writeRun(b: Rewriter, run: Run): void {
  const { offsetOfWord, shift } = locate(b, run);
  const words = pack(b, run);
  const isWhole = words.reduce((all, { mask }) => b.op('and', all, b.op('eq', mask, ALL_BITS)), b.op('eq', shift, 0));
  const writeAligned = (): void => {
    for (const [index, { bits }] of words.entries()) b.write(run.root, offsetOfWord(index), bits, WORD_BYTES);
  };
  const writeShifted = (): void => {
    for (let index = 0; index < wordsTouched(run); index++) {
      const shifted = (part: keyof MaskedWord): Value => {
        const [own, previous] = [words[index], words[index - 1]].map((word) => word?.[part] ?? u32(0));
        return b.op('or', b.op('shl', own, shift), shiftByRest(b, 'shr', previous, shift));
      };
      writeMasked(b, run.root, offsetOfWord(index), { bits: shifted('bits'), mask: shifted('mask') });
    }
  };
  b.if(isWhole, writeAligned, writeShifted);
}

function writeMasked(b: Builder, root: Root, offset: Value, { bits, mask }: MaskedWord): void {
  // As for a single byte: work-items that store the same value to one byte never disturb each other.
  const update = (): void => {
    b.add({ op: 'update', type: U32, root, operator: 'and', args: [offset, b.op('or', bits, b.op('not', mask))] });
    b.add({ op: 'update', type: U32, root, operator: 'or', args: [offset, b.op('and', bits, mask)] });
  };
  b.if(
    b.op('eq', mask, ALL_BITS),
    () => b.write(root, offset, bits, WORD_BYTES),
    () => b.if(b.op('ne', mask, 0), update),
  );
}
