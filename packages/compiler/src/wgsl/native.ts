/** WGSL's own operations, which the IR has no node for, appear in it as calls to functions without a body. */

import type { Builder } from '../ir/builder';
import type { IrFunction, Value } from '../ir/nodes';
import { type Type, VOID } from '../ir/types';

export interface Native {
  /** A primary expression or, without a result, a statement. The arguments come without parentheses. */
  readonly text: (...args: string[]) => string;
  /** `reads` memory that the kernel can change, or `writes` any. Neither may stand in the IR before `simplifyBody`. */
  readonly effect?: 'reads' | 'writes';
  /** Whether WGSL takes the result to differ between invocations even when the arguments do not. */
  readonly varying?: boolean;
  /** Whether it gets a `let` of its own, however little it is used. */
  readonly named?: boolean;
  /** What to call the result. */
  readonly hint?: string;
  /** Module-scope text that it needs. */
  readonly declaration?: string;
}

interface NativeFunction extends IrFunction {
  readonly native: Native;
}

export function nativeFunction(result: Type, parameters: readonly Type[], native: Native): IrFunction {
  const fn: NativeFunction = {
    name: native.hint ?? 'native',
    parameters: parameters.map((type) => ({ op: 'param', type, name: 'x' })),
    result,
    body: [],
    library: true,
    native,
  };
  return fn;
}

export function callNative(builder: Builder, result: Type, args: readonly Value[], native: Native): Value {
  const types = args.map((arg) => arg.type);
  return builder.call(nativeFunction(result, types, native), args);
}

export function nativeStatement(builder: Builder, args: readonly Value[], native: Native): null {
  callNative(builder, VOID, args, { ...native, effect: 'writes' });
  return null;
}

export function nativeOf(value: Value): Native | undefined {
  return value.op === 'call' ? (value.callee as Partial<NativeFunction>).native : undefined;
}

/** The `text` of a call to a WGSL function. */
export function callTo(name: string): Native['text'] {
  return (...args) => `${name}(${args.join(', ')})`;
}

/** The same value, which WGSL no longer sees as a constant expression, and so cannot reject. */
export function atRunTime(builder: Builder, value: Value): Value {
  return callNative(builder, value.type, [value], { text: (x) => x, named: true });
}
