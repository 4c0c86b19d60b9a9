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
  /** Operations to which alone one operand is opaque, such as the second of `x - x`, with that operand's index. */
  readonly operands: Map<Value, number>;
}

export const emptyHiding = (): Hiding => ({ results: new Set(), operands: new Map() });

export function applyHiding(body: Body, { results, operands }: Hiding): Body {
  if (results.size + operands.size === 0) return body;
  return rewriteBody(body, (node, b, original) => {
    const index = operands.get(original);
    if (index === undefined && !results.has(original)) return undefined;
    const args = node.args.map((arg, at) => (at === index ? unlikeAnyOther(b, arg) : arg));
    const value = b.add({ ...node, args });
    return results.has(original) ? b.op('opaque', value) : value;
  });
}

/** A constant may be opaque in another place too, where a driver would find the same value. Hiding it twice is free. */
function unlikeAnyOther(b: Builder, value: Value): Value {
  return b.op('opaque', value.op === 'const' ? b.op('opaque', value) : value);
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
