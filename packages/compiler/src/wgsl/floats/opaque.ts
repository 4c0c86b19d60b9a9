/**
 * WGSL lets a driver treat floats as real numbers: regroup them, and assume that none is a NaN, an infinity or a
 * negative zero. It cannot do so through an `opaque` node, which adds to the value's bits a zero that only the launch
 * block knows. An exclusive or would cancel where two of them meet.
 */

import type { Builder } from '../../ir/builder';
import type { Body, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { asNumeric, numeric } from '../../ir/types';
import { addOperation, callTo } from '../operation';
import { typeName } from '../text/literals';

/** The float operations that are to see less of their operands. */
export interface Hiding {
  /** Opaque to all their users. */
  readonly results: Set<Value>;
  /** Operations of a value with itself, such as `x - x`, whose second operand must look like another. */
  readonly secondOperands: Set<Value>;
}

export const emptyHiding = (): Hiding => ({ results: new Set(), secondOperands: new Set() });

export function applyHiding(body: Body, { results, secondOperands }: Hiding): Body {
  if (results.size + secondOperands.size === 0) return body;
  return rewriteBody(body, (node, b, original) => {
    const [hidesResult, hidesOperand] = [results.has(original), secondOperands.has(original)];
    if (!hidesResult && !hidesOperand) return undefined;
    const value = b.add(hidesOperand ? { ...node, args: node.args.with(1, b.op('opaque', node.args[1])) } : node);
    return hidesResult ? b.op('opaque', value) : value;
  });
}

/** `zero` is a WGSL expression of type u32. */
export function lowerOpaque(builder: Builder, value: Value, zero: string): Value {
  const { lanes } = asNumeric(value.type);
  const name = lanes === 1 ? 'cl_opaque' : `cl_opaque${lanes}`;
  const [float, bits] = [typeName(value.type), typeName(numeric('u32', lanes))];
  const declaration = `fn ${name}(cl_x: ${float}) -> ${float} {\n  return bitcast<${float}>(bitcast<${bits}>(cl_x) + (${zero}));\n}`;
  return addOperation(
    builder,
    { name, result: value.type, effect: 'none', spell: callTo(name), declarations: [declaration] },
    [value],
  );
}
