/**
 * Reports every access that is not wholly inside its root, is misaligned, or is one that its buffer's flags forbid.
 *
 *     a[i] = 1;   ->   if (i >= size of a) report('buffer-out-of-bounds'); a[i] = 1;
 */

import type { Builder } from '../../ir/builder';
import type { Body, Root } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { accessBytes, I32 } from '../../ir/types';
import { WASM_FORBIDDEN, WASM_SHADOW } from '../abi';
import { accessedType, isAtomicLoad, type MemoryAccess } from '../machine';
import { isImage, isInside, rootSize } from '../passes/enforce-bounds';
import { ACCESS_NAMES, type CheckContext, isUserAccess } from './context';
import { report } from './findings';
import type { CheckKindName } from './kinds';
import { launchWord } from './shadows';

const OUT_OF_BOUNDS: Readonly<Partial<Record<Root['kind'], CheckKindName>>> = {
  allocation: 'buffer-out-of-bounds',
  local: 'local-out-of-bounds',
  private: 'private-out-of-bounds',
  launch: 'private-out-of-bounds',
  data: 'constant-out-of-bounds',
};

export function checkAccesses(body: Body, context: CheckContext): Body {
  return rewriteBody(body, (node, builder) => {
    // The built-ins that address an image keep inside it, and have reports of their own.
    if (!isUserAccess(node) || node.root.kind === 'printf' || isImage(node.root, context.kernel)) return undefined;
    checkBounds(builder, node, context);
    checkAlignment(builder, node);
    checkFlags(builder, node, context);
    return undefined;
  });
}

const describe = (node: MemoryAccess): string =>
  `${ACCESS_NAMES[node.op]} of ${accessBytes(accessedType(node))} bytes at byte offset {}`;

function checkBounds(builder: Builder, node: MemoryAccess, { kernel }: CheckContext): void {
  const finding = OUT_OF_BOUNDS[node.root.kind];
  if (!finding || (node.op !== 'update' && node.inBounds)) return;
  const size = rootSize(builder, node.root, kernel);
  const where = node.root.kind === 'launch' ? "the kernel's arguments, which have" : `'${node.root.name}', which has`;
  const message = `${describe(node)} is outside ${where} {} bytes`;
  builder.if(builder.op('not', isInside(builder, node, size)), () =>
    report(builder, finding, node.place, message, builder.convert(I32, node.args[0]), size),
  );
}

function checkAlignment(builder: Builder, node: MemoryAccess): void {
  const align = node.op === 'update' ? accessBytes(node.type) : node.align;
  const [offset] = node.args;
  if (align === 1 || (offset.op === 'const' && Number(offset.lanes[0]) % align === 0)) return;
  const message = `${describe(node)} of '${node.root.name}' is not aligned to ${align} bytes`;
  builder.if(builder.op('ne', builder.op('and', offset, align - 1), 0), () =>
    report(builder, 'misaligned-pointer', node.place, message, builder.convert(I32, offset)),
  );
}

function checkFlags(builder: Builder, node: MemoryAccess, { shadows }: CheckContext): void {
  const record = shadows.of(node.root)?.shadow.record;
  if (record === undefined) return;
  const forbid = (bit: number, flag: string): void => {
    const forbidden = launchWord(builder, record + WASM_SHADOW.forbidden);
    const message = `${ACCESS_NAMES[node.op]} of '${node.root.name}', a buffer that was created with ${flag}`;
    builder.if(builder.op('ne', builder.op('and', forbidden, bit), 0), () =>
      report(builder, 'buffer-access-forbidden', node.place, message),
    );
  };
  if (node.op !== 'write') forbid(WASM_FORBIDDEN.read, 'CL_MEM_WRITE_ONLY');
  if (node.op !== 'read' && !isAtomicLoad(node)) forbid(WASM_FORBIDDEN.write, 'CL_MEM_READ_ONLY');
}
