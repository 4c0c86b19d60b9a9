/**
 * Leaves `if`, `block`, `loop` and `break` as the only control flow, and no variable read before it is set.
 *
 *     switch (n) { case 1: return; default: a(); }   ->   block end { if (n == 1) break end; else a(); }
 */

import { bool, constant } from '../../ir/constants';
import type { Body, Value, Variable } from '../../ir/nodes';
import { Rewriter } from '../../ir/rewrite';
import { asNumeric, VOID } from '../../ir/types';
import { exposedVariables } from '../control-flow';

/** A `return` sets `result`, and leaves the one block that the body becomes. */
export function normalizeControl(body: Body, result?: Variable): Body {
  const label = { name: 'return' };
  const copier: Rewriter = new Rewriter((node) => {
    if (node.op === 'return') {
      if (result) copier.set(result, node.args[0]);
      copier.break(label);
      return null;
    }
    if (node.op !== 'switch') return undefined;
    const chain = (index: number): void => {
      const arm = node.cases[index];
      if (!arm) {
        copier.copy(node.otherwise);
        return;
      }
      const matches = arm.values.reduce<Value>(
        (any, value) => copier.op('or', any, copier.op('eq', node.args[0], value)),
        bool(false),
      );
      copier.if(
        matches,
        () => copier.copy(arm.body),
        () => chain(index + 1),
      );
    };
    chain(0);
    return null;
  });
  return copier.body(() => {
    for (const variable of exposedVariables(body)) copier.set(variable, constant(asNumeric(variable.type), 0));
    copier.add({ op: 'block', type: VOID, args: [], label, body: copier.body(() => copier.copy(body)) });
  });
}
