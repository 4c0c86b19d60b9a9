/**
 * Inlines the functions whose results will become several values, since a function of the IR returns one, and those
 * that would get more parameters than WGSL allows.
 *
 *     long y = square(x);        long y; block { y = x * x; }
 */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { IrFunction, Label, Value, Variable } from '../../ir/nodes';
import { Rewriter } from '../../ir/rewrite';
import { asNumeric, type Type } from '../../ir/types';
import { visit } from '../../ir/walk';
import { type Program, rewriteProgram } from '../program';

const MAX_PARAMETERS = 255;

export function inlineWideCalls(program: Program): Program {
  if (!program.some(isWide)) return program;
  const inlined = rewriteProgram(program, (node, builder) =>
    node.op === 'call' && isWide(node.callee) ? inline(node.callee, node.args, builder) : undefined,
  );
  return inlined.filter((fn) => !isWide(fn));
}

function isWide(fn: IrFunction): boolean {
  return partCount(fn.result) > 1 || fn.parameters.reduce((sum, { type }) => sum + partCount(type), 0) > MAX_PARAMETERS;
}

function partCount(type: Type): number {
  return type.kind === 'numeric' ? Math.ceil(type.lanes / 4) * (type.bits === 64 ? 2 : 1) : 1;
}

function inline(callee: IrFunction, args: readonly Value[], builder: Builder): Value {
  const result: Variable = { name: `${callee.name}_result`, type: callee.result };
  const variables = new Map<Variable, Variable>();
  const labels = new Map<Label, Label>();
  visit(callee.body, (node) => {
    if ('variable' in node && !variables.has(node.variable)) variables.set(node.variable, { ...node.variable });
    if ('label' in node) labels.set(node.label, { ...node.label });
  });
  builder.block(callee.name, (exit) => {
    for (const variable of variables.values()) builder.set(variable, constant(asNumeric(variable.type), 0));
    const copier = new Rewriter((node, into) => {
      if (node.op === 'return') {
        into.set(result, node.args[0]);
        into.break(exit);
        return null;
      }
      const variable = 'variable' in node && { variable: variables.get(node.variable) ?? node.variable };
      const label = 'label' in node && { label: labels.get(node.label) ?? node.label };
      return into.keep({ ...node, ...variable, ...label });
    });
    for (const [index, parameter] of callee.parameters.entries()) copier.replace(parameter, args[index]);
    for (const node of copier.body(() => copier.copy(callee.body))) builder.add(node);
  });
  return builder.get(result);
}
