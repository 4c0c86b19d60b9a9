/**
 * Reads and writes memory as the type that is wanted, where the value only passes through a `bitcast`. A pixel that is
 * fetched as a word and split into bytes then takes one extending load.
 *
 *     as_uchar4(*(uint *)p)   ->   *(uchar4 *)p
 */

import type { Body, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { asNumeric, type Type } from '../../ir/types';
import { visit } from '../../ir/walk';

export function retypeAccesses(body: Body): Body {
  // For each value, the one type that all its users cast it to; null if there is none.
  const wanted = new Map<Value, Type | null>();
  visit(body, (node) => {
    const type = node.op === 'bitcast' ? node.type : null;
    for (const arg of node.args) wanted.set(arg, wanted.has(arg) && wanted.get(arg) !== type ? null : type);
  });
  return rewriteBody(body, (node, builder, original) => {
    const type = wanted.get(original);
    if (node.op === 'read' && type) return builder.add({ ...node, type });
    if (node.op === 'bitcast') return builder.bitcast(asNumeric(node.type), node.args[0]);
    if (node.op !== 'write' || node.args[1].op !== 'bitcast') return undefined;
    return builder.add({ ...node, args: [node.args[0], node.args[1].args[0]] });
  });
}
