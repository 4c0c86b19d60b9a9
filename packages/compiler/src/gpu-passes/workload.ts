/** Measures of a kernel's body, from which the GPU's passes judge what will pay. */

import { elementSize } from '@texelcl/formats';
import type { Body, FixedRoot, Node, Root, Value, Variable } from '../ir/nodes';
import { softwareCost } from '../ir/software-cost';
import { accessBytes, asNumeric, isFloat } from '../ir/types';
import { visit } from '../ir/walk';
import { alignUp } from '../launch-block';
import type { Variant } from '../variant';

/** WebGPU's default limit on workgroup memory, less a little for the emitter's own use. */
export const LOCAL_MEMORY_BUDGET_BYTES = 16_000;

/** What one invocation does, each loop counted once. */
export interface Workload {
  readonly nodes: number;
  /** Reads of buffers and images. */
  readonly reads: number;
  readonly textureReads: number;
  /** The reads that rows could share: those whose place is not computed from a float or from what was read. */
  readonly regularReads: number;
  /** Reads of local memory. Those of one address count once, as a driver makes them once. */
  readonly localReads: number;
  readonly widestReadBytes: number;
  readonly widestLocalReadBytes: number;
  /** Stores to buffers whose lanes are words or wider. */
  readonly wordStores: number;
  readonly bytesMoved: number;
  readonly loops: boolean;
}

export function measureWorkload(body: Body, variant: Variant): Workload {
  const work = {
    nodes: 0,
    reads: 0,
    textureReads: 0,
    regularReads: 0,
    localReads: 0,
    widestReadBytes: 0,
    widestLocalReadBytes: 0,
    wordStores: 0,
    bytesMoved: 0,
    loops: false,
  };
  const irregular = new Set<Value | Variable>();
  const localOffsets = new Map<Root, Set<Value>>();
  visit(body, (node) => {
    work.nodes += 1 + softwareCost(node);
    const bytes = bytesMoved(node, variant);
    const regular =
      !node.args.some((arg) => irregular.has(arg)) && !(node.op === 'get' && irregular.has(node.variable));
    if (!regular || isFloat(node.type) || bytes > 0) irregular.add(node.op === 'set' ? node.variable : node);
    work.loops ||= node.op === 'loop';
    work.bytesMoved += bytes;
    if (node.op === 'barrier') localOffsets.clear();
    if (node.op === 'read' && node.root.kind === 'local') {
      const seen = localOffsets.get(node.root) ?? new Set<Value>();
      if (!seen.has(node.args[0])) work.localReads++;
      localOffsets.set(node.root, seen.add(node.args[0]));
      work.widestLocalReadBytes = Math.max(work.widestLocalReadBytes, accessBytes(node.type));
    }
    if (node.op === 'write' && bytes > 0 && asNumeric(node.args[1].type).bits >= 32) work.wordStores++;
    if (bytes === 0 || node.type.kind === 'void') return;
    work.reads++;
    work.widestReadBytes = Math.max(work.widestReadBytes, bytes);
    if (regular) work.regularReads++;
    if (node.op === 'texture') work.textureReads++;
  });
  return work;
}

/** Infinite if only the launch knows. */
export function localMemoryBytes(body: Body): number {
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
