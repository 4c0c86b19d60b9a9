/**
 * Makes each counting loop count its trips down to zero. Tint adds a 64-bit count and a second exit to every loop that
 * it cannot prove finite, and it can prove only a `for` whose own variable moves by 1 towards a constant.
 *
 *     for (i = a; i < b; i++) ...        i = a; for (trips = max(a, b) - a; trips > 0; trips--) { ...; i++; }
 */

import type { Builder } from '../../ir/builder';
import { constantNumber, u32 } from '../../ir/constants';
import type { Body, LoopNode, Node, Value, Variable } from '../../ir/nodes';
import { isOperator } from '../../ir/operators';
import { rewriteBody } from '../../ir/rewrite';
import { asNumeric, I32, U32 } from '../../ir/types';
import { childBodies, someNode } from '../../ir/walk';
import { Simplifier } from '../../passes/simplify/simplifier';

/** `loop { ...; if (!(counter < limit)) break; ...; counter += stride; ... }`, or with another comparison. */
interface CountedLoop {
  readonly counter: Variable;
  /** What the counter was last set to before the loop, where that is plain to see. */
  readonly start: Value | undefined;
  /** The nodes before the test that do not change from one trip to the next. */
  readonly invariant: ReadonlySet<Node>;
  readonly test: Node;
  readonly limit: Value;
  /** Whether the loop ends before the counter equals the limit. */
  readonly strict: boolean;
  readonly stride: number;
}

/** The most trips that each loop can make, where that is a constant. */
export function constantTrips(body: Body): Map<Node, number> {
  const trips = new Map<Node, number>();
  for (const [loop, counted] of findCountedLoops(body)) {
    const { start, limit } = counted;
    if (start?.op !== 'const' || limit.op !== 'const') continue;
    trips.set(loop, constantNumber(tripCount(new Simplifier({}), counted, start, limit)) as number);
  }
  return trips;
}

function findCountedLoops(body: Body): Map<Node, CountedLoop> {
  const loops = new Map<Node, CountedLoop>();
  const search = (list: Body): void => {
    const known = new Map<Variable, Value>();
    for (const node of list) {
      const counted = node.op === 'loop' && recognize(node, known);
      if (counted) loops.set(node, counted);
      if (node.op === 'set') known.set(node.variable, node.args[0]);
      else if (childBodies(node).length > 0) known.clear();
      childBodies(node).forEach(search);
    }
  };
  search(body);
  return loops;
}

export function countTrips(body: Body): Body {
  const loops = findCountedLoops(body);
  if (loops.size === 0) return body;

  return rewriteBody(body, (node, b, original) => {
    const counted = loops.get(original);
    if (!counted || node.op !== 'loop') return undefined;
    const { counter, invariant, test } = counted;
    b.copy([...invariant]);
    const start = counted.start ? b.mapped(counted.start) : b.get(counter);
    const trips: Variable = { name: 'trips', type: U32 };
    const folder = new Simplifier({});
    const prelude = folder.body(() => folder.set(trips, tripCount(folder, counted, start, b.mapped(counted.limit))));
    for (const each of prelude) b.add(each);
    const inner = b.body(() => {
      b.breakIf(b.op('le', b.get(trips), 0), node.label);
      b.copy(node.body.filter((each) => each !== test && !invariant.has(each)));
      b.set(trips, b.op('sub', b.get(trips), 1));
    });
    return b.add({ ...node, body: inner });
  });
}

function tripCount(b: Builder, { strict, stride }: CountedLoop, start: Value, limit: Value): Value {
  const first = b.convert(asNumeric(limit.type), start);
  const [low, high] = stride > 0 ? [first, limit] : [limit, first];
  const step = Math.abs(stride);
  if (strict && step === 1) return b.convert(U32, b.op('sub', b.op('max', high, low), low));
  const distance = b.op('sub', b.convert(U32, b.op('sub', high, low)), strict ? 1 : 0);
  // Only a loop over every integer has 2³² trips, and it overflows if it takes the last.
  const whole = b.op('min', b.op('div', distance, step), -2);
  return b.select(b.op(strict ? 'lt' : 'le', low, high), b.op('add', whole, 1), u32(0));
}

function recognize({ body, label }: LoopNode, known: ReadonlyMap<Variable, Value>): CountedLoop | undefined {
  const position = body.findIndex((node) => !isPlain(node));
  const test = body[position];
  if (test?.op !== 'if' || test.ifFalse.length > 0) return undefined;
  const [jump] = test.ifTrue;
  if (jump?.op !== 'break' || jump.label !== label) return undefined;

  const setsOf = (variable: Variable): Node[] =>
    body.filter((top) => someNode([top], (node) => node.op === 'set' && node.variable === variable));
  const changing = new Set<Value>();
  const invariant = new Set<Node>();
  for (const node of body.slice(0, position)) {
    const changes = node.op === 'get' ? setsOf(node.variable).length > 0 : node.args.some((arg) => changing.has(arg));
    (changes ? changing : invariant).add(node);
  }

  const [exit] = test.args;
  const comparison = exit.op === 'not' ? exit.args[0] : exit;
  const { op } = comparison;
  if (op !== 'lt' && op !== 'le' && op !== 'gt' && op !== 'ge') return undefined;
  const side = changing.has(comparison.args[0]) ? 0 : 1;
  const [count, limit] = [withoutCast(comparison.args[side]), comparison.args[1 - side]];
  if (count.op !== 'get' || !changing.has(count) || changing.has(limit) || !isWord(limit)) return undefined;
  const negated = exit.op !== 'not';
  const strict = (op === 'lt' || op === 'gt') !== negated;
  const rises = ((op === 'lt' || op === 'le') !== negated) === (side === 0);

  const counter = count.variable;
  const [step, ...others] = setsOf(counter);
  if (step.op !== 'set' || others.length > 0) return undefined;
  const [sum] = step.args;
  const [previous, amount] = sum.op === 'add' ? sum.args : [];
  if (previous?.op !== 'get' || previous.variable !== counter || !body.includes(previous)) return undefined;
  const stride = (constantNumber(amount) ?? 0) | 0;
  if (stride === 0 || stride > 0 !== rises) return undefined;
  // Any other counter could pass its limit by wrapping round, which C allows an unsigned one to do.
  const cannotWrap = (strict && Math.abs(stride) === 1) || (counter.type === I32 && limit.type === I32);
  return cannotWrap ? { counter, start: known.get(counter), invariant, test, limit, strict, stride } : undefined;
}

const isWord = ({ type }: Value): boolean => type === I32 || type === U32;
const isPlain = ({ op }: Node): boolean =>
  isOperator(op) || ['get', 'convert', 'bitcast', 'select', 'swizzle'].includes(op);

function withoutCast(value: Value): Value {
  return (value.op === 'convert' || value.op === 'bitcast') && isWord(value.args[0]) ? value.args[0] : value;
}
