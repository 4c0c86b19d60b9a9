/**
 * Finds the integer variables that only ever hold multiples of 4, and says so where they are read. An offset that walks
 * down the rows of a picture then stays aligned, so its bytes are accessed as whole words with no test.
 *
 *     at = 4 * x; loop { out[at] = v; at += 4 * pitch; }   =>   at = 4 * x; loop { out[at & ~3] = v; at += 4 * pitch; }
 */

import type { Body, Variable } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { I32, U32 } from '../ir/types';
import { someNode, visit } from '../ir/walk';
import { Ranges } from '../passes/simplify/ranges';
import { isNarrow, WORD_BYTES } from './narrow-runs';

const ZERO_BITS = Math.log2(WORD_BYTES);

/** Returns the body itself if it has no such variable, or no access that could gain. The result has to be simplified. */
export function alignVariables(body: Body): Body {
  if (!someNode(body, isNarrow)) return body;
  const aligned = alignedVariables(body);
  if (aligned.size === 0) return body;
  return rewriteBody(body, (node, b) =>
    node.op === 'get' && aligned.has(node.variable) ? b.op('and', b.add(node), -WORD_BYTES) : undefined,
  );
}

/** Takes all to be aligned, as the zero that they start with is, and strikes out those that an assignment contradicts. */
function alignedVariables(body: Body): Set<Variable> {
  const aligned = new Set<Variable>();
  visit(body, (node) => {
    if (node.op === 'get' && (node.type === I32 || node.type === U32)) aligned.add(node.variable);
  });
  let before: number;
  do {
    before = aligned.size;
    const ranges = new Ranges();
    visit(body, (node) => {
      if (node.op === 'get' && aligned.has(node.variable)) ranges.assumeZeros(node, ZERO_BITS);
      else ranges.record(node);
      if (node.op === 'set' && ranges.of(node.args[0]).zeros < ZERO_BITS) aligned.delete(node.variable);
    });
  } while (aligned.size < before);
  return aligned;
}
