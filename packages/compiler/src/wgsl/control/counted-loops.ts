/**
 * Gives counting loops the one shape that Tint can prove finite: a counter of their own that moves by 1, and is compared
 * strictly with a limit computed beforehand. To any other loop Tint adds a 64-bit iteration count and a second exit,
 * which slows a short body and keeps drivers from unrolling it.
 */

import type { Builder } from '../../ir/builder';
import { constantNumber } from '../../ir/constants';
import type { Body, LoopNode, Node, Value, Variable, VariableNode } from '../../ir/nodes';
import { isOperator } from '../../ir/operators';
import { rewriteBody } from '../../ir/rewrite';
import { I32, U32 } from '../../ir/types';
import { childBodies, someNode, visit } from '../../ir/walk';
import { callNative, callTo } from '../native';

type Order = 'lt' | 'le' | 'gt' | 'ge';

/** `set(counter, start) ... loop { head; if (!(counter order limit)) break; ...; set(counter, counter + stride); ... }` */
interface CountedLoop {
  readonly start: VariableNode;
  /** The nodes before the test that do not change from one iteration to the next. */
  readonly invariant: Body;
  readonly test: Node;
  readonly order: Order;
  readonly limit: Value;
  readonly step: Node;
  readonly stride: number;
}

const OPPOSITE = { lt: 'ge', le: 'gt', gt: 'le', ge: 'lt' } as const;
const MIRRORED = { lt: 'gt', le: 'ge', gt: 'lt', ge: 'le' } as const;

export function shapeCountedLoops(body: Body): Body {
  const loops = new Map<Node, CountedLoop>();
  const search = (list: Body): void => {
    for (const [index, node] of list.entries()) {
      const counted = node.op === 'loop' && recognize(node, list, index);
      if (counted) loops.set(node, counted);
      childBodies(node).forEach(search);
    }
  };
  search(body);

  // A counter that is read anywhere but in such a loop of its own has to stay the variable that it is.
  const escaping = new Set<Variable>();
  const check = (list: Body, counters: readonly Variable[]): void => {
    for (const node of list) {
      if (node.op === 'get' && !counters.includes(node.variable)) escaping.add(node.variable);
      const counter = loops.get(node)?.start.variable;
      for (const child of childBodies(node)) check(child, counter ? [...counters, counter] : counters);
    }
  };
  check(body, []);
  for (const [loop, { start }] of loops) if (escaping.has(start.variable)) loops.delete(loop);
  if (loops.size === 0) return body;

  const replaced = new Set<Variable>([...loops.values()].map(({ start }) => start.variable));
  const counters = new Map<Variable, Variable>();
  return rewriteBody(body, (node, b, original) => {
    if (node.op === 'set' && replaced.has(node.variable)) return null;
    if (node.op === 'get' && replaced.has(node.variable)) return b.get(counters.get(node.variable) as Variable);
    const counted = loops.get(original);
    if (!counted || node.op !== 'loop') return undefined;
    const { start, invariant, test, step, stride } = counted;
    const counter = { ...start.variable };
    counters.set(start.variable, counter);
    b.copy(invariant);
    const { order, limit } = strictTest(b, node, counted, b.mapped(counted.limit));
    b.set(counter, b.mapped(start.args[0]));
    const inner = b.body(() => {
      const text = callTo(`bitcast<${limit.type.name}>`);
      const count =
        limit.type === counter.type ? b.get(counter) : callNative(b, limit.type, [b.get(counter)], { text });
      b.breakIf(b.op('not', b.op(order, count, limit)), node.label);
      b.copy(node.body.filter((each) => each !== test && each !== step && !invariant.includes(each)));
      b.set(counter, b.op('add', b.get(counter), stride));
    });
    return b.add({ ...node, body: inner });
  });
}

function recognize(loop: LoopNode, list: Body, index: number): CountedLoop | undefined {
  const { body } = loop;
  const position = body.findIndex((node) => !isPlain(node) && node.op !== 'get');
  const test = body[position];
  if (test?.op !== 'if' || test.ifFalse.length > 0 || !isBreak(test.ifTrue[0], loop)) return undefined;
  const changing = new Set<Value>();
  const head = body.slice(0, position);
  const invariant = head.filter((node) => {
    const changes = node.op === 'get' ? sets(body, node.variable) : node.args.some((arg) => changing.has(arg));
    if (changes) changing.add(node);
    return !changes;
  });

  const [exit] = test.args;
  const comparison = exit.op === 'not' ? exit.args[0] : exit;
  const { op } = comparison;
  if (op !== 'lt' && op !== 'le' && op !== 'gt' && op !== 'ge') return undefined;
  const goesOn = exit.op === 'not' ? op : OPPOSITE[op];
  const side = changing.has(comparison.args[0]) ? 0 : 1;
  const [count, limit] = [withoutCast(comparison.args[side]), comparison.args[1 - side]];
  if (count.op !== 'get' || !changing.has(count) || changing.has(limit) || !isWord(limit)) return undefined;
  const { variable } = count;

  const mentions = (node: Node): boolean => 'variable' in node && node.variable === variable;
  const last = body.findLastIndex((node) => someNode([node], mentions));
  const step = body[last];
  if (step.op !== 'set' || sets(body.slice(0, last), variable)) return undefined;
  const [sum] = step.args;
  const stride =
    sum.op === 'add' &&
    sum.args[0].op === 'get' &&
    body.includes(sum.args[0]) &&
    mentions(sum.args[0]) &&
    constantNumber(sum.args[1]);
  let start: Node | undefined;
  for (let before = index - 1; before >= 0 && !start; before--)
    if (someNode([list[before]], mentions)) start = list[before];
  if (!stride || start?.op !== 'set') return undefined;
  return { start, invariant, test, order: side === 0 ? goesOn : MIRRORED[goesOn], limit, step, stride: stride | 0 };
}

/**
 * `i <= n` as `i < n + 1`. Where `n` is the largest integer the two differ, but then a loop with no other exit would
 * never end.
 */
function strictTest(
  b: Builder,
  loop: LoopNode,
  { order, test, stride }: CountedLoop,
  limit: Value,
): { order: Order; limit: Value } {
  const labels = new Set([loop.label]);
  let exits = false;
  visit(
    loop.body.filter((node) => node !== test),
    (node) => {
      if (node.op === 'block' || node.op === 'loop') labels.add(node.label);
      exits ||= node.op === 'return' || (node.op === 'break' && (node.label === loop.label || !labels.has(node.label)));
    },
  );
  if (exits || limit.op === 'const' || order !== (stride > 0 ? 'le' : 'ge') || Math.abs(stride) > 1)
    return { order, limit };
  return { order: stride > 0 ? 'lt' : 'gt', limit: b.op('add', limit, stride) };
}

const isWord = ({ type }: Value): boolean => type === I32 || type === U32;
const isPlain = (node: Node): boolean =>
  isOperator(node.op) || ['convert', 'bitcast', 'select', 'swizzle'].includes(node.op);
const isBreak = (node: Node | undefined, loop: LoopNode): boolean => node?.op === 'break' && node.label === loop.label;
const sets = (body: Body, variable: Variable): boolean =>
  someNode(body, (node) => node.op === 'set' && node.variable === variable);

function withoutCast(value: Value): Value {
  return (value.op === 'convert' || value.op === 'bitcast') && isWord(value.args[0]) ? value.args[0] : value;
}
