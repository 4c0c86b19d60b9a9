/** Finds the constant tables that neighbouring invocations may read at different places. */

import type { Root, Value, Variable } from '../../ir/nodes';
import { visit } from '../../ir/walk';
import type { Program } from '../program';

/** It only steers a choice, so it follows data alone: a counter that some invocations advance further passes for uniform. */
export function varyingTables(program: Program): Set<Root> {
  const tables = new Set<Root>();
  const varying = new Set<Value | Variable>();
  const varies = (value: Value): boolean => value.op === 'param' || varying.has(value);
  let before: number;
  do {
    before = varying.size;
    for (const { body } of program) {
      visit(body, (node) => {
        const isOwn = node.op === 'read' ? node.root.kind === 'private' : node.op === 'id' && node.id !== 'group';
        const source = isOwn || node.op === 'update' || (node.op === 'get' && varying.has(node.variable));
        if (!source && !node.args.some(varies)) return;
        varying.add(node.op === 'set' ? node.variable : node);
        if (node.op === 'read' && node.root.kind === 'data') tables.add(node.root);
      });
    }
  } while (varying.size > before);
  return tables;
}
