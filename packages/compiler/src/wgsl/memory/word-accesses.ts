/**
 * Rewrites memory accesses in terms of aligned 32-bit words, which is all that WGSL's memory holds.
 *
 *     bytes[i]            (uchar)(words[i / 4] >> 8 * (i % 4))
 *     bytes[i] = x        atomic_and(words + i / 4, ...); atomic_or(words + i / 4, ...)
 *
 * Ensures: every read and write is of 1 to 4 lanes of 32 bits, aligned to 4 bytes or more.
 */

import { advance, knownAlignment, knownRemainder } from '../../gpu-passes/offsets';
import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { MemoryNode, Value } from '../../ir/nodes';
import { accessBytes, asNumeric, type NumericType, numeric, U32 } from '../../ir/types';
import { slice } from '../lanes';
import { type Program, rewriteProgram } from '../program';
import { unsigned } from '../types/bitcasts';

interface Place {
  readonly offset: Value;
  readonly align: number;
}

export const accessedType = (node: MemoryNode): NumericType => asNumeric(node.args[1]?.type ?? node.type);
export const alignmentOf = (node: MemoryNode): number => Math.max(node.align, knownAlignment(node.args[0]));

const isWordAccess = (type: NumericType, align: number): boolean => type.bits === 32 && type.lanes <= 4 && align >= 4;

export function lowerToWordAccesses(program: Program): Program {
  return rewriteProgram(program, (node, builder) => {
    if (node.op !== 'read' && node.op !== 'write') return undefined;
    if (isWordAccess(accessedType(node), node.align)) return undefined;
    const access = new Access(builder, node);
    const place = { offset: node.args[0], align: alignmentOf(node) };
    if (node.op === 'read') return access.read(accessedType(node), place);
    access.write(node.args[1], place);
    return null;
  });
}

type Step =
  | { readonly kind: 'words' | 'subword' }
  | { readonly kind: 'reinterpret'; readonly type: NumericType }
  | { readonly kind: 'split'; readonly lanes: number };

function nextStep(type: NumericType, align: number): Step {
  const bytes = accessBytes(type);
  if (isWordAccess(type, align)) return { kind: 'words' };
  if (bytes <= 2 && align >= bytes) return { kind: 'subword' };
  if (type.lanes === 3) return { kind: 'split', lanes: 2 };
  if (align >= 4 && bytes <= 16) return { kind: 'reinterpret', type: numeric('u32', bytes / 4) };
  if (type.lanes > 1) return { kind: 'split', lanes: type.lanes / 2 };
  return { kind: 'reinterpret', type: unsigned(align * 8, bytes / align) };
}

class Access {
  constructor(
    private readonly b: Builder,
    private readonly node: MemoryNode,
  ) {}

  read(type: NumericType, place: Place): Value {
    const { b } = this;
    const step = nextStep(type, place.align);
    switch (step.kind) {
      case 'words':
        return b.add({ ...this.node, op: 'read', type, args: [place.offset], align: place.align });
      case 'reinterpret':
        return b.bitcast(type, this.read(step.type, place));
      case 'split': {
        const first = numeric(type.scalar, step.lanes);
        const second = numeric(type.scalar, type.lanes - step.lanes);
        return b.construct(type, [this.read(first, place), this.read(second, this.after(place, first))]);
      }
      case 'subword': {
        const { word, shift } = this.enclosingWord(place);
        return b.bitcast(type, b.convert(unsigned(8 * accessBytes(type)), b.op('shr', this.read(U32, word), shift)));
      }
    }
  }

  write(value: Value, place: Place): void {
    const { b } = this;
    const type = asNumeric(value.type);
    const step = nextStep(type, place.align);
    if (step.kind === 'words') b.add({ ...this.node, args: [place.offset, value], align: place.align });
    else if (step.kind === 'reinterpret') this.write(b.bitcast(step.type, value), place);
    else if (step.kind === 'split') {
      const first = slice(b, value, 0, step.lanes);
      this.write(first, place);
      this.write(slice(b, value, step.lanes, type.lanes - step.lanes), this.after(place, asNumeric(first.type)));
    } else this.writeSubword(value, place);
  }

  private writeSubword(value: Value, place: Place): void {
    const { b } = this;
    const { root } = this.node;
    const { word, shift } = this.enclosingWord(place);
    const width = 8 * accessBytes(value.type);
    const bits = b.op('shl', b.convert(U32, b.bitcast(unsigned(width), value)), shift);
    const others = b.op('not', b.op('shl', u32(2 ** width - 1), shift));
    if (root.kind === 'private') {
      this.write(b.op('or', b.op('and', this.read(U32, word), others), bits), word);
      return;
    }
    // Neighbours share the word. Neither update waits for a result or retries, and work-items that store the same
    // value to one byte never disturb each other, as they would with a load and an exclusive or.
    b.add({ op: 'update', type: U32, root, operator: 'and', args: [word.offset, b.op('or', others, bits)] });
    b.add({ op: 'update', type: U32, root, operator: 'or', args: [word.offset, bits] });
  }

  private after({ offset, align }: Place, skipped: NumericType): Place {
    const bytes = accessBytes(skipped);
    return { offset: advance(this.b, offset, bytes), align: Math.min(align, bytes) };
  }

  private enclosingWord(place: Place): { word: Place; shift: Value } {
    const { b } = this;
    const { offset, align } = place;
    const byte = align >= 4 ? 0 : knownRemainder(offset, 4);
    if (byte === undefined) {
      return { word: { offset: b.op('and', offset, ~3), align: 4 }, shift: b.op('shl', b.op('and', offset, 3), 3) };
    }
    return { word: { offset: advance(b, offset, -byte), align: Math.max(align, 4) }, shift: u32(8 * byte) };
  }
}
