/**
 * An image built-in is written for every format and sampler, and nearly all of it folds away. A stencil calls it dozens
 * of times with the same image and sampler, so it is folded once for each such pair, and what remains is inlined.
 *
 *     read_imagef(src, nearest, p)   =>   a function of `p` alone: two clamps and one read
 */

import { constantNumber } from '../ir/constants';
import type { Body, IrFunction, Parameter, Value } from '../ir/nodes';
import { IMAGE } from '../ir/types';
import type { Simplifier } from './simplify/simplifier';

export type Reduce = (fn: IrFunction, args: (builder: Simplifier) => readonly Value[]) => Body;

/** Returns what to inline for a call: a function with the callee's parameters, whose handles it no longer uses. */
export function imageCallSpecializer(reduce: Reduce): (callee: IrFunction, args: readonly Value[]) => IrFunction {
  const known = new Map<IrFunction, Map<string, IrFunction>>();
  const parameterIds = new Map<Parameter, number>();
  const describe = (arg: Value): string | undefined => {
    if (arg.type.kind === 'numeric') return '';
    if (arg.op === 'sampler') return constantNumber(arg.args[0])?.toString();
    if (arg.op !== 'param') return undefined;
    if (!parameterIds.has(arg)) parameterIds.set(arg, parameterIds.size);
    return `#${parameterIds.get(arg)}`;
  };

  return (callee, args) => {
    if (args[0]?.type !== IMAGE) return callee;
    const parts = args.map(describe);
    if (parts.includes(undefined)) return callee;
    const versions = known.get(callee) ?? new Map<string, IrFunction>();
    known.set(callee, versions);
    const key = parts.join();
    const bound = (b: Simplifier): Value[] =>
      args.map((arg, index) =>
        arg.type.kind === 'numeric' ? callee.parameters[index] : arg.op === 'sampler' ? b.add({ ...arg }) : arg,
      );
    // A first call is inlined as it is, since many are the only one.
    const earlier = versions.get(key);
    const version = earlier === callee ? { ...callee, body: reduce(callee, bound) } : (earlier ?? callee);
    versions.set(key, version);
    return version;
  };
}
