/**
 * Makes one call site of the repeated calls to a long function of doubles. A driver inlines every site, and its compile
 * time grows faster than the code: NVIDIA's takes a second for one `pow`, and over half a minute for ten.
 *
 *     a = pow(x, y);              base = x; power = y;
 *     b = pow(a + 1, z);          for (step = 0;; step++) {
 *     use(a, b);                    result = pow(base, power);
 *                                   if (step == 0) { a = result; base = a + 1; power = z; } else break;
 *                                 }
 *                                 use(a, result);
 *
 * Only calls in one list share a site, and none across a barrier. Every invocation takes the steps in the same order, so
 * nothing diverges that did not before.
 */

import { u32 } from '../../ir/constants';
import type { Body, CallNode, IrFunction, Label, Node, Variable } from '../../ir/nodes';
import { Rewriter } from '../../ir/rewrite';
import { softwareCostOfFunction } from '../../ir/software-cost';
import { U32 } from '../../ir/types';
import { childBodies, mapBodies, someNode } from '../../ir/walk';
import { keepValuesInScope } from '../control/scopes';
import { mapProgram, type Program } from '../program';

/** In instructions. Beside a function this long, a step of the loop costs nothing. */
const SHORTEST_SHARED = 1000;
/** Below this many instructions saved, separate sites are better: a driver can fold their constants. */
const LEAST_SAVING = 5000;
/** Each step is a case of one `switch`, and what it leaves for later steps takes registers throughout. */
const MOST_STEPS = 64;

/** Where the one call to a function takes its arguments from, and leaves its result. */
interface Site {
  readonly args: readonly Variable[];
  readonly result: Variable;
}

export function shareCallSites(program: Program): Program {
  return mapProgram(program, (fn) => {
    if (!someNode(fn.body, isLongCall)) return fn;
    let changed = false;
    const copyList = (list: Body): void => {
      for (const stretch of stretchesOf(list)) {
        const calls = callsToShare(stretch);
        changed ||= calls.length > 0;
        if (calls.length > 0) copyAsSteps(b, stretch, calls);
        else b.copy(stretch);
      }
    };
    const b: Rewriter = new Rewriter((node) =>
      childBodies(node).length > 0 ? b.add(mapBodies(node, (child) => b.body(() => copyList(child)))) : undefined,
    );
    const body = b.body(() => copyList(fn.body));
    return changed ? { ...fn, body: keepValuesInScope(body) } : fn;
  });
}

const isLongCall = (node: Node): node is CallNode =>
  node.op === 'call' && softwareCostOfFunction(node.callee) >= SHORTEST_SHARED;

/** Cuts a list after each node that holds a barrier, and after as many long calls as one loop takes. */
function stretchesOf(list: Body): Body[] {
  const stretches: Node[][] = [[]];
  let calls = 0;
  for (const node of list) {
    stretches[stretches.length - 1].push(node);
    if (isLongCall(node)) calls++;
    if (calls < MOST_STEPS && !someNode([node], ({ op }) => op === 'barrier')) continue;
    stretches.push([]);
    calls = 0;
  }
  return stretches;
}

function callsToShare(stretch: Body): CallNode[] {
  const long = stretch.filter(isLongCall);
  const repeated = long.filter((call) => long.some((other) => other !== call && other.callee === call.callee));
  const cost = (callees: Iterable<IrFunction>): number =>
    [...callees].reduce((sum, callee) => sum + softwareCostOfFunction(callee), 0);
  const callees = repeated.map(({ callee }) => callee);
  return cost(callees) - cost(new Set(callees)) >= LEAST_SAVING ? repeated : [];
}

function copyAsSteps(b: Rewriter, stretch: Body, calls: readonly CallNode[]): void {
  const sites = new Map(calls.map(({ callee }) => [callee, siteFor(callee)]));
  const siteOf = (call: CallNode): Site => sites.get(call.callee) as Site;
  const step: Variable = { name: 'step', type: U32 };

  /** Takes the result of the call before this one, copies what lies between the two, and sets this one's arguments. */
  const leadUpTo = (index: number): void => {
    const [previous, next] = [calls[index - 1], calls[index]];
    if (previous) b.replace(previous, b.get(siteOf(previous).result));
    b.copy(stretch.slice(previous ? stretch.indexOf(previous) + 1 : 0, next ? stretch.indexOf(next) : undefined));
    if (next) for (const [at, arg] of next.args.entries()) b.set(siteOf(next).args[at], b.mapped(arg));
  };
  const callCases = [...sites].map(([callee, { args, result }]) => ({
    values: calls.flatMap((call, index) => (call.callee === callee ? index : [])),
    body: b.body(() => {
      const given = args.map((arg) => b.get(arg));
      b.set(result, b.call(callee, given));
    }),
  }));
  const trip = (label: Label): void => {
    if (callCases.length > 1) b.switch(b.get(step), callCases.slice(1), callCases[0].body);
    else for (const node of callCases[0].body) b.add(node);
    const between = calls.slice(1).map((_, index) => ({ values: [index], body: b.body(() => leadUpTo(index + 1)) }));
    const afterLast = b.body(() => b.break(label));
    b.switch(b.get(step), between, afterLast);
    b.set(step, b.op('add', b.get(step), 1));
  };

  leadUpTo(0);
  b.set(step, u32(0));
  b.loop('calls', trip, { bounded: true });
  leadUpTo(calls.length);
}

function siteFor({ name, parameters, result }: IrFunction): Site {
  return {
    args: parameters.map((parameter) => ({ name: `${name}_${parameter.name}`, type: parameter.type })),
    result: { name: `${name}_result`, type: result },
  };
}
