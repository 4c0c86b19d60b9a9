/** What may be speculated: run where the program would not have run it, or earlier than it would have. */

import { declaredEffect } from '../ir/effects';
import type { IrFunction, Node } from '../ir/nodes';
import { isOperator } from '../ir/operators';
import { someNode } from '../ir/walk';

/**
 * Whether computing this value with any arguments at all has no effect, cannot fault, and ends. A read cannot fault on
 * either target. False for statements, which have no value.
 */
export function isSafeToSpeculate(node: Node): boolean {
  switch (node.op) {
    case 'read':
      return !node.volatile;
    case 'texture':
      return node.access !== 'store';
    case 'call':
      return declaredEffect(node) === 'none' && !mayNotEnd(node.callee);
    default:
      return isArithmetic(node);
  }
}

/** Whether it is safe to speculate, and needs neither a call nor memory but for the kernel's arguments. */
export function isArithmetic(node: Node): boolean {
  switch (node.op) {
    case 'select':
    case 'convert':
    case 'bitcast':
    case 'construct':
    case 'swizzle':
    case 'insert':
    case 'get':
    case 'id':
      return true;
    case 'read':
      return node.root.kind === 'launch' && node.args[0].op === 'const';
    default:
      return isOperator(node.op);
  }
}

/** Whether a work-item could learn here of what others have written, or wait for them: nothing moves across that. */
export function mayHearFromOthers(node: Node): boolean {
  return node.args.some(({ op }) => op === 'update') || ('volatile' in node && node.volatile === true);
}

const endless = new WeakMap<IrFunction, boolean>();

/** A user's loop need end only for the arguments that the program gives it. The built-ins end for all. */
function mayNotEnd(fn: IrFunction): boolean {
  if (fn.library) return false;
  const answer =
    endless.get(fn) ??
    someNode(fn.body, (node) => node.op === 'loop' || (node.op === 'call' && mayNotEnd(node.callee)));
  endless.set(fn, answer);
  return answer;
}
