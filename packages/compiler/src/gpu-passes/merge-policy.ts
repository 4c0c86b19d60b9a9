/** Which work-items one invocation should do. The figures were measured on an NVIDIA H100; see docs/performance.md. */

import type { Body } from '../ir/nodes';
import type { Lowering } from '../passes/pipeline';
import { isEnabled, type Variant } from '../variant';
import type { Invocation, Merge } from './merge-work-items';
import { findRuns, WORD_BYTES } from './narrow-runs';
import { LOCAL_MEMORY_BUDGET_BYTES, localMemoryBytes, measureWorkload, type Workload } from './workload';

/** Beyond this many nodes in the merged body, registers run out and compiling is slow. */
const LARGEST_MERGED_NODES = 2600;
/** A kernel this small waits for memory and for its groups to start, unless an invocation has several reads in flight. */
const LIGHT = { nodes: 100, bytesMoved: 16 };
/** The same for whole groups, which also share their barriers. One that moves few bytes gains at a larger size. */
const LIGHT_GROUP_NODES = { any: 160, fewBytes: 320 };
/** Merging has to remove at least this share of the reads to be worth the registers. */
const LEAST_READS_SAVED = 0.25;
/** Largest first. Merging columns of words as well was slower: neighbouring invocations then no longer touch neighbouring pixels. */
const STENCIL_ROWS = { texture: [8, 4, 2], buffer: [4, 2] };
/** A GPU runs this many invocations as one, so a smaller group wastes some. */
const SMALLEST_GROUP = 32;

/** Neighbours in a row, so that their narrow stores make whole words. */
export function mergesOfColumns({ body, groupSize }: Invocation, { source, variant }: Lowering): Merge[] {
  const partial = partialWordStores(body);
  if (partial === 0) return [];
  if (source.reflection.observesGroup && !(groupSize && canDivideGroup(groupSize, 0, WORD_BYTES, variant))) return [];
  const gains = variant.shape !== 'narrow' && WORD_BYTES * measureWorkload(body, variant).nodes <= LARGEST_MERGED_NODES;
  const paysOff = (merged: Body): boolean => partialWordStores(merged) < partial * WORD_BYTES;
  return gains || variant.forced ? [{ axis: 0, count: WORD_BYTES, arrangement: 'neighbours', paysOff }] : [];
}

/** How many narrow stores to buffers do not add up to whole words with their neighbours. */
function partialWordStores(body: Body): number {
  const runs = findRuns(body, 'write').filter(({ root }) => root.kind === 'allocation');
  const partial = runs.filter(({ start, end }) => (end - start) % WORD_BYTES !== 0);
  return partial.reduce((sum, { accesses }) => sum + accesses.length, 0);
}

function canDivideGroup(size: readonly number[], axis: number, count: number, variant: Variant): boolean {
  const staysLarge = variant.forced || size[0] * size[1] * size[2] >= SMALLEST_GROUP * count;
  return isEnabled(variant, 'merge-within-groups') && size[axis] % count === 0 && staysLarge;
}

/** Rows of a wide launch, or stretches of a long one. The best comes first. */
export function mergesOfRows({ body, items, groupSize }: Invocation, { source, variant }: Lowering): Merge[] {
  const axis = variant.shape === 'wide' ? 1 : 0;
  if (items[axis] > 1) return [];
  if (axis === 0 && !(isEnabled(variant, 'merge-lines') && (variant.shape === 'long' || variant.forced))) return [];
  const work = measureWorkload(body, variant);
  if (source.reflection.observesGroup) return groupSize ? mergesOfGroups(body, work, axis, groupSize, variant) : [];

  const isLight = work.reads > 0 && !work.loops && work.nodes <= LIGHT.nodes && work.bytesMoved <= LIGHT.bytesMoved;
  const choices = STENCIL_ROWS[work.textureReads === work.reads ? 'texture' : 'buffer'];
  const count = isLight ? 4 : choices.find((rows) => rows * work.nodes <= LARGEST_MERGED_NODES);
  const rows: Merge = { axis: 1, count: count ?? 2, arrangement: 'neighbours', folded: axis === 0 };
  const plain: Merge = axis === 0 ? { axis, count: rows.count, arrangement: 'spread' } : rows;
  if (variant.forced) return axis === 0 ? [rows, plain] : [rows];
  if (isLight) return [plain];
  if (!count || work.regularReads <= 2) return [];
  const paysOff = (merged: Body): boolean =>
    measureWorkload(merged, variant).reads <= (1 - LEAST_READS_SAVED) * work.reads * count;
  return [{ ...rows, paysOff }];
}

function mergesOfGroups(body: Body, work: Workload, axis: 0 | 1, size: readonly number[], variant: Variant): Merge[] {
  const count = [4, 2].find((groups) => groups * localMemoryBytes(body) <= LOCAL_MEMORY_BUDGET_BYTES);
  const isLight =
    work.reads > 0 && work.nodes <= LIGHT_GROUP_NODES[work.bytesMoved <= LIGHT.bytesMoved ? 'fewBytes' : 'any'];
  const within: Merge[] =
    variant.forced && work.nodes % 2 === 0 && canDivideGroup(size, axis, 2, variant)
      ? [{ axis, count: 2, arrangement: axis ? 'neighbours' : 'spread-in-group' }]
      : [];
  return count && (isLight || variant.forced) ? [...within, { axis, count, arrangement: 'groups' }] : [];
}
