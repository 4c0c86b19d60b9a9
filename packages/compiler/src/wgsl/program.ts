import { Builder } from '../ir/builder';
import type { Body, IrFunction } from '../ir/nodes';
import { type Rule, rewriteBody } from '../ir/rewrite';
import { someNode } from '../ir/walk';

/** Callees first; the last function is the entry point. */
export type Program = readonly IrFunction[];

/** Transforms each function, after pointing its calls at the callees' new versions. */
export function mapProgram(program: Program, transform: (fn: IrFunction) => IrFunction): Program {
  const versions = new Map<IrFunction, IrFunction>();
  const relink: Rule = (node, builder) => {
    const callee = node.op === 'call' && versions.get(node.callee);
    return callee ? builder.add({ ...node, callee }) : undefined;
  };
  return program.map((fn) => {
    const calls = versions.size > 0 && someNode(fn.body, (node) => node.op === 'call' && versions.has(node.callee));
    const version = transform(calls ? { ...fn, body: rewriteBody(fn.body, relink) } : fn);
    if (version !== fn) versions.set(fn, version);
    return version;
  });
}

/** A function in which the rule keeps every node stays the same object. */
export function rewriteProgram(program: Program, rule: Rule): Program {
  return mapProgram(program, (fn) => {
    let changed = false;
    const body = rewriteBody(fn.body, (node, builder, original) => {
      const result = rule(node, builder, original);
      changed ||= result !== undefined;
      return result;
    });
    return changed ? { ...fn, body } : fn;
  });
}

export function buildBody(build: (builder: Builder) => void): Body {
  const builder = new Builder();
  return builder.body(() => build(builder));
}
