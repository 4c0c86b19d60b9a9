/** Which work-items one invocation should do. The figures were measured on NVIDIA's H100 and H200; see docs/performance.md. */

import type { Body, Node } from '../ir/nodes';
import { someNode } from '../ir/walk';
import type { Lowering } from '../passes/pipeline';
import { isEnabled, type Size3, type Variant } from '../variant';
import type { Invocation, Merge } from './merge-work-items';
import { findRuns, WORD_BYTES } from './narrow-runs';
import { LOCAL_MEMORY_BUDGET_BYTES, localMemoryBytes, measureWorkload, type Workload } from './workload';

/**
 * Beyond this many nodes in the merged body, registers run out and compiling is slow. A kernel that reads no more
 * than a word at a time needs few registers, and gains at a larger size.
 */
const LARGEST_MERGED_NODES = { any: 2600, narrow: 6400 };
/** A kernel this small waits for memory and for its groups to start, unless an invocation has several reads in flight. */
const LIGHT = { nodes: 128, bytesMoved: 16 };
/** The same for four whole groups, which also share their barriers. One that moves few bytes gains at a larger size. */
const LIGHT_GROUP_NODES = { any: 160, fewBytes: 320 };
/** Two groups gain up to this size. */
const LARGEST_PAIRED_GROUP_NODES = 750;
/** Merging has to remove at least this share of the reads to be worth the registers. */
const LEAST_READS_SAVED = 0.25;
/** Largest first. Merging columns of words as well was slower: neighbouring invocations then no longer touch neighbouring pixels. */
const STENCIL_ROWS = { texture: [8, 4, 2], buffer: [4, 2] };
/** Beyond these, merged columns lose more on a kernel's other accesses than its narrow stores gain. */
const WIDEST_MERGED_TILE_BYTES = 8;
const MOST_WORD_STORES_PER_NARROW = 4;
/** A GPU runs this many invocations as one, so a smaller group wastes some. */
const SMALLEST_GROUP = 32;

/** Neighbours in a row, so that their narrow stores make whole words. */
export function mergesOfColumns({ body, groupSize }: Invocation, { source, variant }: Lowering): Merge[] {
  const partial = partialWordStores(body);
  if (partial === 0) return [];
  if (source.reflection.observesGroup && !(groupSize && canDivideGroup(groupSize, 0, WORD_BYTES, variant))) return [];
  const work = measureWorkload(body, variant);
  // Once merged, neighbouring invocations no longer touch neighbouring words.
  const scattersWords =
    work.widestLocalReadBytes > WIDEST_MERGED_TILE_BYTES || work.wordStores > MOST_WORD_STORES_PER_NARROW * partial;
  const gains = (variant.shape !== 'narrow' && !scattersWords) || variant.forced;
  const fits = WORD_BYTES * work.nodes <= LARGEST_MERGED_NODES.narrow;
  const paysOff = (merged: Body): boolean => partialWordStores(merged) < partial * WORD_BYTES;
  return gains && fits ? [{ axis: 0, count: WORD_BYTES, arrangement: 'neighbours', paysOff }] : [];
}

/** Rows of a wide launch, or stretches of a long one. The best comes first. */
export function mergesOfRows(invocation: Invocation, { source, variant }: Lowering): Merge[] {
  const axis = variant.shape === 'wide' ? 1 : 0;
  if (invocation.items[axis] > 1) return [];
  if (axis === 0 && !(isEnabled(variant, 'merge-lines') && (variant.shape === 'long' || variant.forced))) return [];
  const work = measureWorkload(invocation.body, variant);
  const propose = source.reflection.observesGroup ? mergesWithGroups : mergesWithoutGroups;
  return propose(invocation, work, axis, variant);
}

function mergesWithoutGroups({ items }: Invocation, work: Workload, axis: 0 | 1, variant: Variant): Merge[] {
  const rows = (count: number): Merge => ({ axis: 1, count, arrangement: 'neighbours', folded: axis === 0 });
  const unrelated = (count: number): Merge => (axis === 0 ? { axis, count, arrangement: 'spread' } : rows(count));
  const isLight = !work.loops && work.nodes <= LIGHT.nodes && work.bytesMoved <= LIGHT.bytesMoved;
  const isSlimStencil = items[0] === 1 && work.widestReadBytes <= WORD_BYTES && work.regularReads > work.reads / 2;
  const room = LARGEST_MERGED_NODES[isSlimStencil && work.textureReads === 0 ? 'narrow' : 'any'];
  const count = STENCIL_ROWS[work.textureReads === work.reads ? 'texture' : 'buffer'].find(
    (each) => each * work.nodes <= room,
  );
  if (variant.forced) return axis === 0 ? [rows(count ?? 2), unrelated(count ?? 2)] : [rows(count ?? 2)];
  if (isLight) return [unrelated(4)];
  if (!count || work.regularReads <= 2) return [];
  return [{ ...rows(count), paysOff: savesReads('reads', work, count, variant) }];
}

function mergesWithGroups(invocation: Invocation, work: Workload, axis: 0 | 1, variant: Variant): Merge[] {
  const { body, items, groupSize } = invocation;
  // A kernel whose stores are all atomics waits for those, and needs every invocation to hide them.
  if (!groupSize || (items[0] === 1 && someNode(body, clearsPartOfWord) && !variant.forced)) return [];
  const merges: Merge[] = [];

  // Within the group, where its work-items read the same elements of a tile. In a loop, that is most of their work.
  const within = (work.loops ? [4, 2] : [2]).find(
    (count) => count * work.nodes <= LARGEST_MERGED_NODES.any && canDivideGroup(groupSize, axis, count, variant),
  );
  if (within && work.localReads > 0 && items[0] === 1) {
    const arrangement = axis === 1 ? 'neighbours' : 'spread-in-group';
    merges.push({ axis, count: within, arrangement, paysOff: savesReads('localReads', work, within, variant) });
  }

  const isLight = work.nodes <= LIGHT_GROUP_NODES[work.bytesMoved <= LIGHT.bytesMoved ? 'fewBytes' : 'any'];
  const localBytes = localMemoryBytes(body);
  const groups = (isLight ? [4, 2] : [2]).find((count) => count * localBytes <= LOCAL_MEMORY_BUDGET_BYTES);
  const gains = variant.forced || (work.reads > 0 && work.nodes <= LARGEST_PAIRED_GROUP_NODES);
  if (groups && gains && !variant.singleGroupAxes?.includes(axis))
    merges.push({ axis, count: groups, arrangement: 'groups' });
  return merges;
}

function savesReads(kind: 'reads' | 'localReads', single: Workload, count: number, variant: Variant): Merge['paysOff'] {
  return (merged) => measureWorkload(merged, variant)[kind] <= (1 - LEAST_READS_SAVED) * single[kind] * count;
}

/** How many narrow stores to buffers do not add up to whole words with their neighbours. */
function partialWordStores(body: Body): number {
  const runs = findRuns(body, 'write').filter(({ root }) => root.kind === 'allocation');
  const partial = runs.filter(({ start, end }) => (end - start) % WORD_BYTES !== 0);
  return partial.reduce((sum, { accesses }) => sum + accesses.length, 0);
}

/** The first of the two updates that `whole-words.ts` has made of a narrow store. */
const clearsPartOfWord = (node: Node): boolean =>
  node.op === 'update' && node.operator === 'and' && node.root.kind === 'allocation';

function canDivideGroup(size: Size3, axis: number, count: number, variant: Variant): boolean {
  const staysLarge = variant.forced || size[0] * size[1] * size[2] >= SMALLEST_GROUP * count;
  return isEnabled(variant, 'merge-within-groups') && size[axis] % count === 0 && staysLarge;
}
