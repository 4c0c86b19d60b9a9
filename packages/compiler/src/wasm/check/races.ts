/**
 * Reports two work-items that touch the same local memory with no barrier between them, unless both read, both update
 * atomically, or both write the same value.
 *
 * Each piece of local memory has a shadow that names a work-item which has read it, written it and updated it since the
 * last barrier. Work-items run one after another between barriers, so the first reader stands for all: if it is the
 * current one, there has been no other.
 */

import type { Builder } from '../../ir/builder';
import { bool, constant, u32 } from '../../ir/constants';
import type { Body, FixedRoot, Root, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { accessBytes, numeric, U32 } from '../../ir/types';
import { visit } from '../../ir/walk';
import type { Size3 } from '../../variant';
import { accessedType, countUp, isAccess, localIndex, type MemoryAccess } from '../machine';
import { isInside } from '../passes/enforce-bounds';
import { ACCESS_NAMES } from './bounds';
import { report } from './findings';

/** A shadow entry: for each kind of access, a u16 that is 0 or a work-item's index in its group plus 1. */
const FIELDS: Readonly<Record<MemoryAccess['op'], number>> = { read: 0, write: 2, update: 4 };
const ENTRY_BYTES = 6;
const U16 = numeric('u16');

interface Shadow {
  readonly root: FixedRoot;
  /** The bytes that one entry stands for. */
  readonly granule: number;
}

/** The shadows are to be zeroed at every barrier that fences local memory. */
export function checkRaces(body: Body, localSize: Size3): { body: Body; shadows: FixedRoot[] } {
  const granules = new Map<FixedRoot, number>();
  visit(body, (node) => {
    if (!isAccess(node) || node.root.kind !== 'local') return;
    const own = node.op === 'update' ? 4 : Math.min(node.align, accessedType(node).bits / 8);
    granules.set(node.root, Math.min(own, granules.get(node.root) ?? 4));
  });
  const shadows = new Map<Root, Shadow>();
  for (const [root, granule] of granules) {
    const bytes = Math.ceil(root.bytes / granule) * ENTRY_BYTES;
    shadows.set(root, { granule, root: { kind: 'local', name: root.name, bytes } });
  }

  const checked = rewriteBody(body, (node, builder) => {
    const shadow = isAccess(node) && shadows.get(node.root);
    if (!shadow || node.root.kind !== 'local') return undefined;
    builder.if(isInside(builder, node, u32(node.root.bytes)), () => checkAccess(builder, node, shadow, localSize));
    return undefined;
  });
  return { body: checked, shadows: [...shadows.values()].map((shadow) => shadow.root) };
}

function checkAccess(builder: Builder, node: MemoryAccess, { root, granule }: Shadow, localSize: Size3): void {
  const self = builder.convert(U16, builder.op('add', localIndex(builder, localSize), 1));
  const rival = { name: 'rival', type: U16 };
  const unchanged = node.op === 'write' ? rewritesSameValue(builder, node) : bool(false);
  builder.set(rival, constant(U16, 0));
  const first = builder.op('mul', builder.op('div', node.args[0], granule), ENTRY_BYTES);
  const end = builder.op('add', first, (accessBytes(accessedType(node)) / granule) * ENTRY_BYTES);
  countUp(builder, first, end, ENTRY_BYTES, (entry) => {
    const field = (kind: MemoryAccess['op']): Value => builder.op('add', entry, FIELDS[kind]);
    const owner = (kind: MemoryAccess['op']): Value => builder.read(U16, root, field(kind), 2);
    const harmless = builder.op('and', unchanged, builder.op('ne', owner('write'), 0));
    for (const kind of ['read', 'update', 'write'] as const) {
      if (kind === node.op && kind !== 'write') continue;
      const other = owner(kind);
      const foreign = builder.op('and', builder.op('ne', other, 0), builder.op('ne', other, self));
      builder.if(builder.op('and', foreign, builder.op('not', harmless)), () => builder.set(rival, other));
    }
    const recorded = node.op === 'write' ? bool(true) : builder.op('eq', owner(node.op), 0);
    builder.if(recorded, () => builder.write(root, field(node.op), self, 2));
  });
  const found = builder.convert(U32, builder.get(rival));
  builder.if(builder.op('ne', found, 0), () => {
    const index = builder.op('sub', found, 1);
    const row = builder.op('div', index, localSize[0]);
    const id = [
      builder.op('rem', index, localSize[0]),
      builder.op('rem', row, localSize[1]),
      builder.op('div', row, localSize[1]),
    ];
    const message = `${ACCESS_NAMES[node.op]} at byte offset {} of '${root.name}' races with the work-item of local id ({}, {}, {}): no barrier with CLK_LOCAL_MEM_FENCE lies between their accesses`;
    report(builder, 'local-memory-race', node.place, message, node.args[0], ...id);
  });
}

function rewritesSameValue(builder: Builder, node: MemoryAccess): Value {
  const { bits, lanes } = accessedType(node);
  const type = numeric(bits === 8 ? 'u8' : bits === 16 ? 'u16' : bits === 32 ? 'u32' : 'u64', lanes);
  const same = builder.op('eq', builder.read(type, node.root, node.args[0], 1), builder.bitcast(type, node.args[1]));
  return Array.from({ length: lanes }, (_, lane) => builder.lane(same, lane)).reduce((all, each) =>
    builder.op('and', all, each),
  );
}
