/** Reports every access that is not wholly inside its root. */

import type { LoweredKernel } from '../../ir/kernel';
import type { Body, Root } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { accessBytes, I32 } from '../../ir/types';
import { accessedType, isAccess, type MemoryAccess } from '../machine';
import { isInside, rootSize } from '../passes/enforce-bounds';
import { report } from './findings';

const FINDINGS: Readonly<Partial<Record<Root['kind'], string>>> = {
  allocation: 'buffer-out-of-bounds',
  local: 'local-out-of-bounds',
  private: 'private-out-of-bounds',
  launch: 'private-out-of-bounds',
  data: 'constant-out-of-bounds',
};

export const ACCESS_NAMES: Readonly<Record<MemoryAccess['op'], string>> = {
  read: 'read',
  write: 'write',
  update: 'atomic update',
};

export function checkBounds(body: Body, kernel: LoweredKernel): Body {
  return rewriteBody(body, (node, builder) => {
    const finding = isAccess(node) && FINDINGS[node.root.kind];
    if (!finding || (node.op !== 'update' && node.inBounds)) return undefined;
    if (node.root.kind === 'launch' && !node.place) return undefined;
    const size = rootSize(builder, node.root, kernel);
    const what = `${ACCESS_NAMES[node.op]} of ${accessBytes(accessedType(node))} bytes at byte offset {}`;
    const where = node.root.kind === 'launch' ? "the kernel's arguments, which have" : `'${node.root.name}', which has`;
    builder.if(builder.op('not', isInside(builder, node, size)), () =>
      report(
        builder,
        finding,
        node.place,
        `${what} is outside ${where} {} bytes`,
        builder.convert(I32, node.args[0]),
        size,
      ),
    );
    return undefined;
  });
}
