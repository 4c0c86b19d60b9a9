/**
 * Makes a function that returns one or two doubles return their words in one vector. It can then stay a call, where
 * `inlineWideCalls` would copy it to each caller.
 *
 *     double f() { return x; }        uint2 f() { return as_uint2(x); }
 *     y = f();                        y = as_double(f());
 */

import { rewriteBody } from '../../ir/rewrite';
import { asNumeric, isDouble, type NumericType, numeric, type Type } from '../../ir/types';
import { mapProgram, type Program, rewriteProgram } from '../program';

export function packDoubleResults(program: Program): Program {
  if (!program.some(({ result }) => wordsFor(result))) return program;
  const packed = mapProgram(program, (fn) => {
    const words = wordsFor(fn.result);
    if (!words) return fn;
    const body = rewriteBody(fn.body, (node, b) =>
      node.op === 'return' ? b.add({ ...node, args: [b.bitcast(words, node.args[0])] }) : undefined,
    );
    return { ...fn, result: words, body };
  });
  return rewriteProgram(packed, (node, b) =>
    node.op === 'call' && wordsFor(node.type)
      ? b.bitcast(asNumeric(node.type), b.call(node.callee, node.args, node.place))
      : undefined,
  );
}

function wordsFor(type: Type): NumericType | undefined {
  return isDouble(type) && type.lanes <= 2 ? numeric('u32', 2 * type.lanes) : undefined;
}
