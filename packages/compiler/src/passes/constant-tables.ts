/**
 * Turns a private array that is only ever given constants, such as a filter's weights, into constant data. Otherwise
 * every work-item would fill its own copy before indexing it.
 *
 * Requires: dead code removed, so that an `address` that remains is one that escapes.
 */

import { constantNumber, writeConstant } from '../ir/constants';
import type { Body, FixedRoot, Root } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { accessBytes } from '../ir/types';
import { childBodies } from '../ir/walk';

interface Table {
  readonly data: Uint8Array;
  /** The list of the first write. All the writes that build the table are in it, so none of them is conditional. */
  readonly home: Body;
  read: boolean;
}

/** Returns the body itself if it has no such array. */
export function shareConstantTables(body: Body): Body {
  const tables = new Map<FixedRoot, Table>();
  const excluded = new Set<Root>();
  const scan = (list: Body): void => {
    for (const node of list) {
      childBodies(node).forEach(scan);
      if (!('root' in node) || node.root.kind !== 'private' || excluded.has(node.root)) continue;
      const table = tables.get(node.root) ?? { data: new Uint8Array(node.root.bytes), home: list, read: false };
      tables.set(node.root, table);
      const offset = constantNumber(node.args[0]);
      const value = node.args[1];
      if (node.op === 'read') table.read = true;
      else if (node.op !== 'write' || !node.inBounds || offset === undefined || value.op !== 'const')
        excluded.add(node.root);
      else {
        const bytes = new Uint8Array(accessBytes(value.type));
        writeConstant(new DataView(bytes.buffer), 0, value);
        if (!table.read && list === table.home) table.data.set(bytes, offset);
        // A function inlined twice builds its table twice.
        else if (bytes.some((byte, index) => byte !== table.data[offset + index])) excluded.add(node.root);
      }
    }
  };
  scan(body);

  const shared = new Map<Root, Root>();
  for (const [root, { data }] of tables)
    if (!excluded.has(root)) shared.set(root, { kind: 'data', name: root.name, data });
  if (shared.size === 0) return body;
  return rewriteBody(body, (node, b) => {
    const root = node.op === 'read' || node.op === 'write' ? shared.get(node.root) : undefined;
    if (!root) return undefined;
    return node.op === 'read' ? b.add({ ...node, root }) : null;
  });
}
