/** Which calls stay calls. Everything else is inlined, which is how pointers, images and barriers reach the kernel. */

import { declaredEffect } from '../ir/effects';
import type { IrFunction, Value } from '../ir/nodes';
import { softwareCostOfFunction } from '../ir/software-cost';
import { isDouble } from '../ir/types';
import { someNode, visit } from '../ir/walk';

/** In source nodes, callees included. Below this a call saves neither code nor compile time. */
const SMALLEST_KEPT = 150;
/** About five operations. */
const SMALLEST_KEPT_DOUBLE_COST = 500;
/** Up to this size a constant argument is taken as a sign that much will fold. */
const LARGEST_SPECIALIZED = { library: Number.POSITIVE_INFINITY, user: 3000 } as const;

interface Summary {
  readonly pure: boolean;
  readonly size: number;
  readonly inlinedSize: number;
}

const summaries = new WeakMap<IrFunction, Summary>();

export function staysCall(callee: IrFunction, args: readonly Value[]): boolean {
  if (callee.result.kind !== 'numeric' || args.some((arg) => arg.type.kind !== 'numeric')) return false;
  const { pure, size } = summarize(callee);
  if (!pure || size < SMALLEST_KEPT) return false;
  return size > LARGEST_SPECIALIZED[callee.library ? 'library' : 'user'] || !args.some((arg) => arg.op === 'const');
}

/**
 * The same question where `double` is software. A long built-in function then stays a call even with a constant
 * argument, unless it has a short way for that constant, as `pow(x, 2.0)` has.
 */
export function staysSoftwareDoubleCall(callee: IrFunction, args: readonly Value[]): boolean {
  if (!callee.library || !isDouble(callee.result) || args.some((arg) => arg.type.kind !== 'numeric')) return false;
  if (!summarize(callee).pure || softwareCostOfFunction(callee) < SMALLEST_KEPT_DOUBLE_COST) return false;
  const constants = args.filter((arg) => arg.op === 'const').length;
  if (constants === 0) return true;
  return constants < args.length && !someNode(callee.body, ({ op }) => op === 'is_constant');
}

/** How many nodes of the user's own code a function has once its calls are inlined, found without inlining them. */
export function inlinedSize(fn: IrFunction): number {
  return summarize(fn).inlinedSize;
}

function summarize(fn: IrFunction): Summary {
  const known = summaries.get(fn);
  if (known) return known;
  const summary = { pure: true, size: 0, inlinedSize: 0 };
  visit(fn.body, (node) => {
    if (node.op === 'get' || node.op === 'set') return;
    summary.size++;
    summary.inlinedSize++;
    if (node.op === 'call') {
      const callee = summarize(node.callee);
      summary.pure &&= callee.pure;
      summary.size += callee.size;
      if (!node.callee.library && !staysCall(node.callee, node.callee.parameters))
        summary.inlinedSize += callee.inlinedSize;
    } else if (node.op === 'address') {
      summary.pure &&= node.root.kind === 'private' || node.root.kind === 'data';
    } else if (node.op === 'to_pointer') {
      summary.pure &&= node.args[0].op === 'const';
    } else if (
      node.op === 'work_query' ||
      node.op === 'barrier' ||
      node.op === 'atomic' ||
      node.op === 'report' ||
      declaredEffect(node) !== 'none'
    ) {
      summary.pure = false;
    }
  });
  summaries.set(fn, summary);
  return summary;
}
