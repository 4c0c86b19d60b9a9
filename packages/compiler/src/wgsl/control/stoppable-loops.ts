/**
 * Lets an endless kernel end. Nothing can interrupt a shader, so each invocation counts its trips. The first to pass
 * the limit writes its loop's number to the `stop` binding, and all others leave their loops when they next look there.
 *
 *     while (n != 1) { ... }        while (n != 1) { if (must_stop()) break; ... }
 *
 * A loop with a barrier has to be left by the whole group at once. It uses a count of its own, which WGSL can prove
 * uniform, and looks at the binding only when the kernel starts.
 */

import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { Body, IrFunction, LoopNode, Node, SourcePlace, Variable } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { BOOL, U32 } from '../../ir/types';
import { childBodies, someNode } from '../../ir/walk';
import type { ShaderContext } from '../context';
import { addOperation, addStatement, callTo, operationOf } from '../operation';
import { buildBody, mapProgram, type Program } from '../program';
import { anyInGroup } from './vote';

/** A long trip counts as several, so that the limit is nearer to one of time. */
const INSTRUCTIONS_PER_TRIP = 64;
const DEFAULT_TRIPS_PER_BARRIER = 64;
const TRIPS_BETWEEN_LOOKS = 1024;
/** Leaves room in a u32 for the trips that are counted after it. */
const LARGEST_LIMIT = 2 ** 31;

export function makeLoopsStoppable(program: Program, { options, scope }: ShaderContext): Program {
  if (!program.some((fn) => !fn.library && someNode(fn.body, mayNotEnd))) return program;
  const limit = Math.min(Math.ceil(options.stopAfterTrips ?? LARGEST_LIMIT), LARGEST_LIMIT);
  const places: (SourcePlace | null)[] = [];
  const stop = scope.bind('stopped_at', 'atomic<u32>', {
    kind: 'stop',
    layout: { buffer: { type: 'storage' } },
    places,
  });
  const groupTrips: Variable = { name: 'group_trips', type: U32 };

  const leaveAlone = (b: Builder, loop: LoopNode, number: number): void => {
    const traits = { effect: 'writes', varying: true, hint: 'stop', declarations: [mustStop(stop, limit)] } as const;
    const operation = { name: 'must_stop', result: BOOL, spell: callTo('cl_must_stop'), ...traits };
    b.breakIf(addOperation(b, operation, [u32(number), u32(tripsFor(loop))]), loop.label);
  };
  const leaveTogether = (b: Builder, loop: LoopNode, number: number): void => {
    const trips = b.get(groupTrips);
    b.if(b.op('ge', trips, limit), () => {
      const spell = (): string => `_ = atomicCompareExchangeWeak(&${stop}, 0u, ${number}u)`;
      addStatement(b, { name: 'stop', spell });
      b.break(loop.label);
    });
    b.set(groupTrips, b.op('add', trips, (options.tripsPerBarrier ?? DEFAULT_TRIPS_PER_BARRIER) + tripsFor(loop)));
  };

  return mapProgram(program, (fn) => {
    if (fn.library) return fn;
    let countsTogether = false;
    const body = rewriteBody(fn.body, (node, b) => {
      if (!mayNotEnd(node)) return undefined;
      const number = places.push(node.place ?? null);
      const hasBarrier = someNode(node.body, ({ op }) => op === 'barrier');
      countsTogether ||= hasBarrier;
      // After the loop's own test, so that it is still printed as `for` or `while`.
      const at = node.body.findIndex(isExitTest) + 1;
      const guarded = b.body(() => {
        b.copy(node.body.slice(0, at));
        (hasBarrier ? leaveTogether : leaveAlone)(b, node, number);
        b.copy(node.body.slice(at));
      });
      return b.add({ ...node, body: guarded });
    });
    if (!countsTogether) return { ...fn, body };
    const start = buildBody((b) => {
      const spell = (): string => `atomicLoad(&${stop})`;
      const stoppedAt = addOperation(b, { name: 'stopped_at', result: U32, effect: 'reads', varying: true, spell });
      b.set(groupTrips, b.select(anyInGroup(b, scope, b.op('ne', stoppedAt, 0)), u32(limit), u32(0)));
    });
    return { ...fn, body: [...start, ...body] };
  });
}

const mayNotEnd = (node: Node): node is LoopNode => node.op === 'loop' && !node.bounded;

const isExitTest = (node: Node): boolean => node.op === 'if' && node.ifTrue[0]?.op === 'break';

const tripsFor = (loop: LoopNode): number => 1 + Math.floor(instructionsIn(loop.body) / INSTRUCTIONS_PER_TRIP);

/** With those of what it calls, but not of the loops that count their own trips. */
function instructionsIn(body: Body, inLibrary = false): number {
  let count = 0;
  for (const node of body) {
    count += operationOf(node)?.instructions ?? 1;
    if (node.op === 'call') count += instructionsOf(node.callee);
    if (inLibrary || !mayNotEnd(node)) count += instructionsIn(childBodies(node).flat(), inLibrary);
  }
  return count;
}

const instructionCounts = new WeakMap<IrFunction, number>();

function instructionsOf(fn: IrFunction): number {
  const count = instructionCounts.get(fn) ?? instructionsIn(fn.body, fn.library);
  instructionCounts.set(fn, count);
  return count;
}

/** Once it has said yes, the count stands still, so it says yes to every later loop. */
function mustStop(stop: string, limit: number): string {
  return `var<private> cl_trips: u32;
var<private> cl_next_look: u32;

fn cl_must_stop(cl_loop: u32, cl_cost: u32) -> bool {
  if cl_trips >= cl_next_look {
    if atomicLoad(&${stop}) != 0u { return true; }
    if cl_trips >= ${limit}u {
      atomicStore(&${stop}, cl_loop);
      return true;
    }
    cl_next_look = min(cl_trips + ${TRIPS_BETWEEN_LOOKS}u, ${limit}u);
  }
  cl_trips += cl_cost;
  return false;
}`;
}
