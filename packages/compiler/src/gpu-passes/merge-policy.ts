/** Which work-items one invocation should do. The figures were measured on an NVIDIA H100; see docs/performance.md. */

import { elementSize } from '@texelcl/formats';
import type { Body, FixedRoot, Node, Value, Variable } from '../ir/nodes';
import { accessBytes, isFloat } from '../ir/types';
import { visit } from '../ir/walk';
import { alignUp } from '../launch-block';
import { isEnabled, type Variant } from '../variant';
import { findRuns, WORD_BYTES } from './narrow-runs';

/** What one work-item does, each loop counted once. */
interface Workload {
  readonly nodes: number;
  /** Reads of buffers and images. */
  readonly reads: number;
  readonly textureReads: number;
  /** The reads that rows could share: those whose place is not computed from a float or from what was read. */
  readonly regularReads: number;
  readonly bytesMoved: number;
  readonly loops: boolean;
}

export interface Merge {
  readonly axis: 0 | 1;
  readonly count: number;
  /**
   * Which work-items an invocation gets. For the first of two invocations and a count of 2: `neighbours` are 0 and 1,
   * `spread` are 0 and 2, and `groups` are those at its own local id in groups 0 and 1.
   */
  readonly arrangement: 'neighbours' | 'spread' | 'groups';
  /** Judges the merged body, where the gain cannot be told in advance. */
  readonly paysOff?: (merged: Body) => boolean;
}

/** WebGPU's default limit on workgroup memory, less a little for the emitter's own use. */
const LOCAL_MEMORY_BUDGET_BYTES = 16_000;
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

/** The merges to try, best first. */
export function proposeMerges(body: Body, variant: Variant, observesGroup: boolean): Merge[] {
  const work = measureWorkload(body, variant);
  const columns = observesGroup ? [] : mergeColumns(body, work, variant);
  return [...columns, ...mergeAlongLaunch(body, work, variant, observesGroup)];
}

/** Neighbours in a row, so that their narrow stores make whole words. */
function mergeColumns(body: Body, work: Workload, variant: Variant): Merge[] {
  const isLarge = variant.shape !== 'narrow' && WORD_BYTES * work.nodes <= LARGEST_MERGED_NODES;
  const partial = partialWordStores(body);
  if (partial === 0 || !(isLarge || variant.forced) || !isEnabled(variant, 'whole-words')) return [];
  const paysOff = (merged: Body): boolean => partialWordStores(merged) < partial * WORD_BYTES;
  return [{ axis: 0, count: WORD_BYTES, arrangement: 'neighbours', paysOff }];
}

/** How many narrow stores to buffers do not add up to whole words with their neighbours. */
function partialWordStores(body: Body): number {
  const runs = findRuns(body, 'write').filter(({ root }) => root.kind === 'allocation');
  const partial = runs.filter(({ start, end }) => (end - start) % WORD_BYTES !== 0);
  return partial.reduce((sum, { accesses }) => sum + accesses.length, 0);
}

/** Rows of a wide launch, or stretches of a long one. */
function mergeAlongLaunch(body: Body, work: Workload, variant: Variant, observesGroup: boolean): Merge[] {
  const axis = variant.shape === 'wide' ? 1 : 0;
  if (axis === 0 && !(isEnabled(variant, 'merge-lines') && (variant.shape === 'long' || variant.forced))) return [];
  if (observesGroup) return variant.localSize ? mergeGroups(body, work, axis, variant) : [];

  // Along x, neighbouring invocations must go on touching neighbouring elements.
  const arrangement = axis === 0 ? 'spread' : 'neighbours';
  const isLight = work.reads > 0 && !work.loops && work.nodes <= LIGHT.nodes && work.bytesMoved <= LIGHT.bytesMoved;
  if (isLight) return [{ axis, count: 4, arrangement }];
  const choices = STENCIL_ROWS[work.textureReads === work.reads ? 'texture' : 'buffer'];
  const count = choices.find((rows) => rows * work.nodes <= LARGEST_MERGED_NODES);
  if (variant.forced) return [{ axis, count: count ?? 2, arrangement }];
  if (axis === 0 || !count || work.regularReads <= 2) return [];
  const paysOff = (merged: Body): boolean =>
    measureWorkload(merged, variant).reads <= (1 - LEAST_READS_SAVED) * work.reads * count;
  return [{ axis, count, arrangement, paysOff }];
}

function mergeGroups(body: Body, work: Workload, axis: Merge['axis'], { forced }: Variant): Merge[] {
  const count = [4, 2].find((groups) => groups * localMemoryBytes(body) <= LOCAL_MEMORY_BUDGET_BYTES);
  const isLight =
    work.reads > 0 && work.nodes <= LIGHT_GROUP_NODES[work.bytesMoved <= LIGHT.bytesMoved ? 'fewBytes' : 'any'];
  return count && (isLight || forced) ? [{ axis, count, arrangement: 'groups' }] : [];
}

function measureWorkload(body: Body, variant: Variant): Workload {
  const work = { nodes: 0, reads: 0, textureReads: 0, regularReads: 0, bytesMoved: 0, loops: false };
  const irregular = new Set<Value | Variable>();
  visit(body, (node) => {
    work.nodes++;
    const bytes = bytesMoved(node, variant);
    const regular =
      !node.args.some((arg) => irregular.has(arg)) && !(node.op === 'get' && irregular.has(node.variable));
    if (!regular || isFloat(node.type) || bytes > 0) irregular.add(node.op === 'set' ? node.variable : node);
    work.loops ||= node.op === 'loop';
    work.bytesMoved += bytes;
    if (bytes === 0 || node.type.kind === 'void') return;
    work.reads++;
    if (regular) work.regularReads++;
    if (node.op === 'texture') work.textureReads++;
  });
  return work;
}

/** Infinite if only the launch knows. */
function localMemoryBytes(body: Body): number {
  const roots = new Set<FixedRoot>();
  visit(body, (node) => {
    if ('root' in node && node.root.kind === 'local') roots.add(node.root);
  });
  return [...roots].reduce((sum, { bytes }) => sum + (alignUp(bytes, 16) || Number.POSITIVE_INFINITY), 0);
}

function bytesMoved(node: Node, variant: Variant): number {
  if (node.op === 'texture') {
    const image = variant.args[node.parameter];
    return image.kind === 'image' && image.format ? elementSize(image.format) : 16;
  }
  if ((node.op !== 'read' && node.op !== 'write') || node.root.kind !== 'allocation') return 0;
  return accessBytes(node.op === 'read' ? node.type : node.args[1].type);
}
