/**
 * Remembers which memory holds undefined values. Private and local memory have a tag for each granule. An allocation
 * outlives the kernel and its tags, so it has only a byte for each of its own that says whether anything has written it.
 *
 * A lane that is read counts as defined if any byte of it is.
 */

import type { Builder } from '../../ir/builder';
import { constant, u32 } from '../../ir/constants';
import type { Body, FixedRoot, Root, Value } from '../../ir/nodes';
import { numeric } from '../../ir/types';
import { visit } from '../../ir/walk';
import { accessedType, countUp, type MemoryAccess } from '../machine';
import { isImage, isInside, rootSize } from '../passes/enforce-bounds';
import { type CheckContext, isUserAccess } from './context';
import type { SiteDescription } from './findings';
import { anyLane, bitsType, laneCount, lanesOf } from './lanes';
import { markerOf } from './markers';
import { defined, TAG_FLAGS, tagOf, tagType } from './tags';

const TAG_BYTES = 2;

interface TagArray {
  readonly root: FixedRoot;
  readonly granuleBytes: number;
  /** Tags are stored exclusive-ored with this, so that local memory, which each group clears, starts as unset. */
  readonly flipped: number;
}

export const declaresUnset = (node: MemoryAccess): boolean =>
  node.op === 'write' && markerOf(node.args[1])?.kind === 'unset-memory';

export class MemoryTags {
  private readonly arrays = new Map<Root, TagArray>();

  /** `unset` is the tag of what has never been set, until a read of it gives it a tag with that read's place. */
  constructor(
    body: Body,
    private readonly context: CheckContext,
    private readonly unset: number,
  ) {
    const granules = new Map<FixedRoot, number>();
    visit(body, (node) => {
      if (!isUserAccess(node) || (node.root.kind !== 'private' && node.root.kind !== 'local')) return;
      const laneBytes = Math.min(accessedType(node).bits / 8, node.op === 'update' ? 4 : node.align);
      granules.set(node.root, Math.min(declaresUnset(node) ? 4 : laneBytes, granules.get(node.root) ?? 4));
    });
    for (const [memory, granuleBytes] of granules) {
      const { kind, name } = memory;
      const root = { kind, name: `${name}.tags`, bytes: Math.ceil(memory.bytes / granuleBytes) * TAG_BYTES };
      this.arrays.set(memory, { root, granuleBytes, flipped: kind === 'local' ? unset : 0 });
    }
  }

  /** Whether a read of this root may give something undefined. */
  tracks(root: Root): boolean {
    return this.arrays.has(root) || this.context.shadows.of(root) !== undefined;
  }

  /** Private memory holds what the last work-item left there. */
  startWorkItem(builder: Builder): void {
    for (const { root } of this.arrays.values()) if (root.kind === 'private') fill(builder, root, 0);
  }

  markUnset(builder: Builder, memory: Root): void {
    const array = this.arrays.get(memory);
    if (array) fill(builder, array.root, this.unset);
  }

  /** The tags of what an access reads. */
  load(builder: Builder, node: MemoryAccess): Value {
    const { kernel, findings } = this.context;
    const { lanes } = accessedType(node);
    const array = this.arrays.get(node.root);
    const written = this.context.shadows.of(node.root)?.written;
    const stored = array && this.loadTags(builder, node, array);
    const neverSet = stored
      ? builder.op('eq', stored, this.unset)
      : builder.op('eq', builder.read(bitsType(accessedType(node)), written ?? node.root, node.args[0], 1), 0);

    const [offset] = node.args;
    const site = findings.site(describeUnset(node, isImage(node.root, kernel)), [offset.type]);
    const flags = TAG_FLAGS.copy | (written ? TAG_FLAGS.mayBeStored : 0);
    const tags = builder.select(neverSet, constant(tagType(lanes), tagOf(site, flags)), stored ?? defined(lanes));
    builder.if(anyLane(builder, neverSet), () => findings.keepValues(builder, u32(site.offset), [offset]));
    // An access outside has a report of its own, and an allocation that is written all over has no flags.
    const inside = isInside(builder, node, rootSize(builder, written ?? node.root, kernel));
    return builder.select(inside, tags, defined(lanes));
  }

  store(builder: Builder, node: MemoryAccess, tags: Value): void {
    const array = this.arrays.get(node.root);
    const written = this.context.shadows.of(node.root)?.written;
    const type = accessedType(node);
    if (written) {
      const flags = bitsType(type);
      const allOnes = builder.op('not', constant(flags, 0));
      builder.write(written, node.args[0], builder.select(builder.op('eq', tags, 0), allOnes, constant(flags, 0)), 1);
    }
    if (!array) return;
    const stored = builder.convert(numeric('u16', type.lanes), builder.op('xor', tags, array.flipped));
    const first = tagOffset(builder, node, array);
    const perLane = type.bits / 8 / array.granuleBytes;
    if (perLane === 1) builder.write(array.root, first, stored, TAG_BYTES);
    else
      for (const [lane, tag] of lanesOf(builder, stored).entries()) {
        const at = builder.op('add', first, lane * perLane * TAG_BYTES);
        builder.write(array.root, at, builder.splat(tag, perLane), TAG_BYTES);
      }
  }

  private loadTags(builder: Builder, node: MemoryAccess, array: TagArray): Value {
    const { bits, lanes } = accessedType(node);
    const first = tagOffset(builder, node, array);
    const read = (at: Value, count: number): Value => {
      const stored = builder.read(numeric('u16', count), array.root, at, TAG_BYTES);
      return builder.op('xor', builder.convert(tagType(count), stored), array.flipped);
    };
    const perLane = bits / 8 / array.granuleBytes;
    if (perLane === 1) return read(first, lanes);
    const parts = Array.from({ length: lanes }, (_, lane) =>
      lanesOf(builder, read(builder.op('add', first, lane * perLane * TAG_BYTES), perLane)).reduce((least, each) =>
        builder.op('min', least, each),
      ),
    );
    return builder.construct(tagType(lanes), parts);
  }
}

function tagOffset(builder: Builder, node: MemoryAccess, { granuleBytes }: TagArray): Value {
  return builder.op('mul', builder.op('shr', node.args[0], Math.log2(granuleBytes)), TAG_BYTES);
}

function fill(builder: Builder, root: FixedRoot, tag: number): void {
  const value = constant(numeric('u16', root.bytes % 16 === 0 ? 8 : 1), tag);
  countUp(builder, u32(0), u32(root.bytes), TAG_BYTES * laneCount(value), (at) =>
    builder.write(root, at, value, TAG_BYTES),
  );
}

const ZERO_HERE = 'so it is zero here and undefined on a driver';

function describeUnset({ root, place }: MemoryAccess, ofImage: boolean): SiteDescription {
  const common = { place, memory: root.name };
  const where = `'${root.name}' is read at byte offset {}`;
  if (root.kind === 'private')
    return { place, finding: 'uninitialized-variable', message: `${where}, which has never been set` };
  if (root.kind === 'local')
    return {
      ...common,
      finding: 'uninitialized-local-memory',
      message: `${where}, local memory that the group has never written`,
    };
  if (ofImage)
    return {
      ...common,
      finding: 'uninitialized-image',
      message: `a pixel of '${root.name}' is read that nothing has written, ${ZERO_HERE}`,
    };
  return { ...common, finding: 'uninitialized-buffer', message: `${where}, which nothing has written, ${ZERO_HERE}` };
}
