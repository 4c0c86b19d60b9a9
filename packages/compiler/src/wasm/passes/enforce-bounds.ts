/**
 * Keeps every access inside its root: a read is moved inside, and a write or atomic outside is dropped.
 *
 *     a[i] = b[j];   ->   if (i < size of a) a[i] = b[min(j, size of b - 1)];
 *
 * Images need nothing, since the built-ins that address them clamp their coordinates.
 */

import { PRINTF_BUFFER_BYTES } from '../../builtins/printf';
import type { Builder } from '../../ir/builder';
import { bool, constant, u32 } from '../../ir/constants';
import type { LoweredKernel } from '../../ir/kernel';
import type { Body, MemoryNode, Root, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { accessBytes, U32 } from '../../ir/types';
import { MEMORY_RECORD } from '../../launch-block';
import { accessedType, isAccess, JOB_ROOT, type MemoryAccess, withOffset } from '../machine';

export function enforceBounds(body: Body, kernel: LoweredKernel): Body {
  return rewriteBody(body, (node, builder) => {
    if (!isAccess(node)) return undefined;
    if ((node.op !== 'update' && node.inBounds) || (isImage(node.root, kernel) && !kernel.variant.checked))
      return undefined;
    const type = accessedType(node);
    const bytes = accessBytes(type);
    const size = rootSize(builder, node.root, kernel);
    // A misaligned atomic would trap.
    const offset = node.op === 'update' ? builder.op('and', node.args[0], -bytes) : node.args[0];
    if (offset.op === 'const' && size.op === 'const' && Number(offset.lanes[0]) + bytes <= size.lanes[0])
      return undefined;
    if (size.op === 'const' && size.lanes[0] < bytes) return constant(type, 0);
    if (node.op === 'read') {
      // A vector may straddle either end of an allocation, into its padding: the lanes that are inside are then right.
      const slack = node.root.kind === 'allocation' ? bytes - type.bits / 8 : 0;
      const last = builder.op('add', builder.op('max', size, bytes - slack), 2 * slack - bytes);
      const clamped = builder.op('min', slack ? builder.op('add', offset, slack) : offset, last);
      return builder.add(withOffset(node, slack ? builder.op('add', clamped, -slack) : clamped));
    }
    const inside = isInside(builder, withOffset(node, offset), size);
    if (node.op === 'write') {
      builder.if(
        inside,
        () => builder.add(node),
        () => writeLanesInside(builder, node, size),
      );
      return null;
    }
    const old = { name: 'old', type };
    builder.set(old, constant(type, 0));
    builder.if(inside, () => builder.set(old, builder.add(withOffset(node, offset))));
    return builder.get(old);
  });
}

/** What becomes of a vector that straddles an end of a buffer, as the last of a row of `vstore4` calls may. */
function writeLanesInside(builder: Builder, node: MemoryNode, size: Value): void {
  const { lanes, bits } = accessedType(node);
  if (lanes === 1 || node.root.kind !== 'allocation') return;
  for (let lane = 0; lane < lanes; lane++) {
    const write = {
      ...node,
      args: [builder.op('add', node.args[0], (lane * bits) / 8), builder.lane(node.args[1], lane)],
    };
    builder.if(isInside(builder, write, size), () => builder.add(write));
  }
}

export function isInside(builder: Builder, node: MemoryAccess, size: Value): Value {
  const spare = accessBytes(accessedType(node)) - 1;
  if (size.op === 'const')
    return size.lanes[0] > spare ? builder.op('lt', node.args[0], Number(size.lanes[0]) - spare) : bool(false);
  return builder.op('lt', node.args[0], builder.op('sub', builder.op('max', size, spare), spare));
}

/** In bytes. */
export function rootSize(builder: Builder, root: Root, kernel: LoweredKernel): Value {
  switch (root.kind) {
    case 'allocation':
      return builder.read(U32, JOB_ROOT, u32(kernel.layout.offsets[root.parameters[0]] + MEMORY_RECORD.size), 4);
    case 'launch':
      return u32(kernel.layout.bytes);
    case 'printf':
      return u32(PRINTF_BUFFER_BYTES);
    case 'data':
      return u32(root.data.length);
    default:
      return u32(root.bytes);
  }
}

export function isImage(root: Root, { reflection }: LoweredKernel): boolean {
  return root.kind === 'allocation' && root.parameters.every((index) => reflection.parameters[index]?.kind === 'image');
}
