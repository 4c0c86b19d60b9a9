import type { Body, Root } from '../ir/nodes';
import { visit } from '../ir/walk';
import { removeDeadCode } from './dead-code';
import { type EvaluatorOptions, evaluate } from './simplify/evaluator';

export interface SimplifyOptions extends EvaluatorOptions {
  /** For the checker: remove no access and share no read. */
  readonly keepAccesses?: boolean;
}

/** Folds constants and branches, shares equal values and reads, and removes dead code. Parameters stay as they are. */
export function simplifyBody(body: Body, options: SimplifyOptions = {}): Body {
  const isReadOnly = options.keepAccesses ? undefined : readOnlyTest(body);
  return removeDeadCode(evaluate({ parameters: [], body }, { isReadOnly, ...options }), options.keepAccesses);
}

/** Tells the roots, and the texture parameters, that the body cannot write. */
export function readOnlyTest(body: Body): (memory: Root | number) => boolean {
  const written = new Set<Root | number>();
  visit(body, (node) => {
    if (node.op === 'write' || node.op === 'update' || node.op === 'address') written.add(node.root);
    if (node.op === 'texture' && node.access === 'store') written.add(node.parameter);
  });
  return (memory) => !written.has(memory);
}
