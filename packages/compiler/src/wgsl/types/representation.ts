/** The common part of the passes that replace a type which WGSL lacks by one or more values of other types. */

import type { Builder } from '../../ir/builder';
import type { Constant, IrFunction, Node, Parameter, Value, Variable } from '../../ir/nodes';
import { Rewriter, type Rule } from '../../ir/rewrite';
import { asNumeric, type NumericType, type Type } from '../../ir/types';
import { someNode } from '../../ir/walk';
import { mapProgram, type Program } from '../program';

/** The values that stand for one value. A value of a type that stays is its own only part. */
export type Parts = readonly Value[];

export interface Representation {
  replaces(type: NumericType): boolean;
  partTypes(type: NumericType): readonly NumericType[];
  partsOfConstant(value: Constant): Parts;
  /** Computes a pure node that takes or gives a replaced type. `node` has the original types and arguments. */
  lower(node: Node, args: readonly Parts[], builder: Builder): Parts;
}

/** Requires: no function returns a value of several parts, and none of the replaced types is read or written. */
export function represent(program: Program, representation: Representation): Program {
  const replaced = (type: Type): type is NumericType => type.kind === 'numeric' && representation.replaces(type);
  const touches = (node: Node): boolean => replaced(node.type) || node.args.some((arg) => replaced(arg.type));
  return mapProgram(program, (fn) => {
    const affected = fn.parameters.some(({ type }) => replaced(type)) || someNode(fn.body, touches);
    return affected ? representIn(fn) : fn;
  });

  function representIn(fn: IrFunction): IrFunction {
    const values = new Map<Value, Parts>();
    const variables = new Map<Variable, Variable[]>();
    const split = <Named extends Variable>(named: Named): Named[] =>
      representation.partTypes(asNumeric(named.type)).map((type) => ({ ...named, type }));

    const partsOf = (value: Value): Parts => {
      if (value.op === 'const' && replaced(value.type)) return representation.partsOfConstant(value);
      return values.get(value) ?? [rewriter.mapped(value)];
    };
    const compute = (node: Node, args: readonly Parts[]): Parts => {
      if (node.op === 'call') return [rewriter.call(node.callee, args.flat())];
      if (node.op === 'return') rewriter.return(args[0][0]);
      else if (node.op === 'get' || node.op === 'set') {
        const parts = variables.get(node.variable) ?? split(node.variable);
        variables.set(node.variable, parts);
        if (node.op === 'get') return parts.map((part) => rewriter.get(part));
        for (const [index, part] of parts.entries()) rewriter.set(part, args[0][index]);
      } else return representation.lower(node, args, rewriter);
      return [];
    };
    const rule: Rule = (_node, _builder, original) => {
      if (!touches(original)) return undefined;
      const parts = compute(original, original.args.map(partsOf));
      if (!replaced(original.type)) return parts[0] ?? null;
      values.set(original, parts);
      return null;
    };
    const rewriter: Rewriter = new Rewriter(rule);

    const parameters = fn.parameters.flatMap((parameter): Parameter[] => {
      if (!replaced(parameter.type)) return [parameter];
      const parts = split(parameter);
      values.set(parameter, parts);
      return parts;
    });
    const result = replaced(fn.result) ? representation.partTypes(fn.result)[0] : fn.result;
    return { ...fn, parameters, result, body: rewriter.body(() => rewriter.copy(fn.body)) };
  }
}

/** For a representation that keeps the lanes: a node that only moves lanes about, done to each part. */
export function moveLanes(
  node: Node,
  args: readonly Parts[],
  types: readonly NumericType[],
  builder: Builder,
): Parts | undefined {
  if (node.op !== 'select' && node.op !== 'construct' && node.op !== 'swizzle' && node.op !== 'insert')
    return undefined;
  return types.map((type, part) => builder.add({ ...node, type, args: args.map((arg) => arg[part] ?? arg[0]) }));
}
