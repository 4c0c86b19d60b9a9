/**
 * Gives each element of a local array of bytes or shorts a word of its own. WGSL stores less than a word only by two
 * atomic operations, and local memory is nobody else's business, so its layout is ours to choose.
 */

import type { Body, FixedRoot, Root } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { accessBytes, asNumeric, numeric, U32 } from '../ir/types';
import { visit } from '../ir/walk';

/** WebGPU's default limit on workgroup memory, less a little for the emitter's own use. */
export const LOCAL_MEMORY_BUDGET_BYTES = 16_000;

/** The bytes of local memory that a body uses: infinite if only the launch knows. */
export function localMemoryBytes(body: Body): number {
  const roots = new Set<FixedRoot>();
  visit(body, (node) => {
    if ('root' in node && node.root.kind === 'local') roots.add(node.root);
  });
  return [...roots].reduce((sum, { bytes }) => sum + (Math.ceil(bytes / 16) * 16 || Number.POSITIVE_INFINITY), 0);
}

/** Returns the body itself if there is nothing to widen, or no room. */
export function widenLocalMemory(body: Body): Body {
  /** The one size of all a root's accesses, or 4 where they differ or are not plain scalars. */
  const sizes = new Map<FixedRoot, number>();
  visit(body, (node) => {
    if (!('root' in node) || node.root.kind !== 'local') return;
    const type = asNumeric(node.op === 'write' ? node.args[1].type : node.type);
    const size = 'align' in node && type.lanes === 1 && node.align >= accessBytes(type) ? accessBytes(type) : 4;
    sizes.set(node.root, (sizes.get(node.root) ?? size) === size ? size : 4);
  });
  let room = LOCAL_MEMORY_BUDGET_BYTES - localMemoryBytes(body);
  const widened = new Map<Root, FixedRoot>();
  for (const [root, size] of sizes) {
    const { kind, name, bytes } = root;
    const wideBytes = Math.ceil(bytes / size) * 4;
    if (size >= 4 || wideBytes - bytes + 16 > room) continue;
    room -= wideBytes - bytes + 16;
    widened.set(root, { kind, name, bytes: wideBytes });
  }
  if (widened.size === 0) return body;

  return rewriteBody(body, (node, b) => {
    const root = node.op === 'read' || node.op === 'write' ? widened.get(node.root) : undefined;
    if (!root) return undefined;
    const type = asNumeric(node.op === 'write' ? node.args[1].type : node.type);
    const bits = numeric(type.bits === 8 ? 'u8' : 'u16');
    const offset = b.op('mul', node.args[0], 32 / type.bits);
    if (node.op === 'read') return b.bitcast(type, b.convert(bits, b.read(U32, root, offset, 4)));
    b.write(root, offset, b.convert(U32, b.bitcast(bits, node.args[1])), 4);
    return null;
  });
}
