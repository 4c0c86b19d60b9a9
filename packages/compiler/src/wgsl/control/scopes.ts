/**
 * Predication puts nodes under guards of their own, away from later users. Such a value goes through a variable:
 *
 *     if active { a = load(); }        if active { a = load(); v = a; }
 *     barrier();                       barrier();
 *     if active { store(a); }          if active { store(v); }
 */

import type { Body, Value, Variable } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { childBodies } from '../../ir/walk';
import { operationOf } from '../operation';

export function keepValuesInScope(body: Body): Body {
  const variables = new Map<Value, Variable>();
  const outOfScope = new Set<Value>();
  const search = (list: Body): void => {
    for (const node of list) {
      for (const arg of node.args) {
        if (outOfScope.has(arg) && !variables.has(arg)) variables.set(arg, { name: nameFor(arg), type: arg.type });
      }
      childBodies(node).forEach(search);
    }
    for (const node of list) outOfScope.add(node);
  };
  search(body);
  if (variables.size === 0) return body;

  return rewriteBody(body, (node, b, original) => {
    const own = variables.get(original);
    if (!own && !original.args.some((arg) => variables.has(arg))) return undefined;
    const args = original.args.map((arg, index) => {
      const variable = variables.get(arg);
      return variable ? b.get(variable) : node.args[index];
    });
    const value = b.keep({ ...node, args });
    if (own) b.set(own, value);
    return value;
  });
}

const nameFor = (value: Value): string =>
  value.op === 'get' ? value.variable.name : (operationOf(value)?.hint ?? 'kept');
