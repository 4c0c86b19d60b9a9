/**
 * Keeps every access inside its root: a read is moved inside, and a write or atomic outside is dropped.
 *
 * Images need nothing, since the built-ins that address them clamp their coordinates.
 */

import { PRINTF_BUFFER_BYTES } from '../../builtins/printf';
import type { Builder } from '../../ir/builder';
import { bool, constant, u32 } from '../../ir/constants';
import type { LoweredKernel } from '../../ir/kernel';
import type { Body, Root, Value } from '../../ir/nodes';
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
    const offset = node.op === 'update' ? builder.op('and', node.args[0], ~3) : node.args[0];
    if (offset.op === 'const' && size.op === 'const' && Number(offset.lanes[0]) + bytes <= size.lanes[0])
      return undefined;
    if (size.op === 'const' && size.lanes[0] < bytes) return constant(type, 0);
    if (node.op === 'read') {
      // An allocation smaller than the read has padding for the rest of it.
      const last = builder.op('sub', builder.op('max', size, bytes), bytes);
      return builder.add(withOffset(node, builder.op('min', offset, last)));
    }
    const inside = isInside(builder, withOffset(node, offset), size);
    if (node.op === 'write') {
      builder.if(inside, () => builder.add(node));
      return null;
    }
    const old = { name: 'old', type };
    builder.set(old, constant(type, 0));
    builder.if(inside, () => builder.set(old, builder.add(withOffset(node, offset))));
    return builder.get(old);
  });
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
  return root.kind === 'allocation' && root.parameters.every((index) => reflection.parameters[index].kind === 'image');
}
