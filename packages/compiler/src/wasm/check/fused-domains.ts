/**
 * Finds arguments that are inside a function's domain or outside it, depending on whether the device fuses a multiply
 * and an add. OpenCL C allows both, unless `FP_CONTRACT` is off.
 *
 *     sqrt(x * x - y * y)   ->   undefined if fma(x, x, -y * y) < 0 or fma(-y, y, x * x) < 0, where the unfused is not
 */

import type { Body, Value } from '../../ir/nodes';
import { isOperator, OPERATORS } from '../../ir/operators';
import { type Rewriter, rewriteBody } from '../../ir/rewrite';
import { asNumeric, numeric } from '../../ir/types';
import { visit, withArgs } from '../../ir/walk';
import { isOutside } from './arithmetic-faults';
import { laneCount } from './lanes';
import { markerOf, markUndefined } from './markers';

/** How far back from the argument a fused operation is looked for. */
const DEEPEST = 6;
const FOLLOWED: readonly Value['op'][] = ['add', 'sub', 'mul', 'mad', 'div', 'neg', 'swizzle', 'construct'];

export function checkFusedDomains(body: Body): Body {
  // A kernel that tests a value first sees the fused one in its test too.
  const tested = new Set<Value>();
  visit(body, (node) => {
    if (isOperator(node.op) && OPERATORS[node.op].compares) for (const arg of node.args) tested.add(unmarked(arg));
  });

  return rewriteBody(body, (node, b, original) => {
    const marker = markerOf(node);
    if (marker?.kind !== 'domain') return undefined;
    const [unfused] = node.args;
    if (asNumeric(node.type).scalar !== 'f32') return unfused;
    const outside = (value: Value): Value => isOutside(b, value, marker.low, marker.high);
    return ([0, 1] as const).reduce((marked, side) => {
      const fused = new Fuser(b, tested, side).evaluate(original.args[0], DEEPEST);
      if (!fused) return marked;
      const message = `the argument of ${marker.name} is {}, but {} where a multiply and an add are fused, and only one of those gives a NaN`;
      const condition = b.op('xor', outside(unfused), outside(fused));
      return markUndefined(
        b,
        marked,
        { finding: 'nan-if-fused', condition, message, values: [unfused, fused] },
        node.place,
      );
    }, unfused);
  });
}

function unmarked(value: Value): Value {
  if (value.op === 'select' && markerOf(value.args[1])?.kind === 'undefined') return unmarked(value.args[2]);
  return value.op === 'target' && markerOf(value)?.kind === 'variable' ? unmarked(value.args[0]) : value;
}

class Fuser {
  /** `side` is the operand to fuse, where a sum has a product on both. */
  constructor(
    private readonly b: Rewriter,
    private readonly tested: ReadonlySet<Value>,
    private readonly side: 0 | 1,
  ) {}

  /** The value with its multiplies and adds fused. Undefined if it has none. */
  evaluate(marked: Value, depth: number): Value | undefined {
    const node = unmarked(marked);
    if (depth === 0 || !('args' in node) || !FOLLOWED.includes(node.op) || this.tested.has(node)) return undefined;
    const { b } = this;
    const operand = (value: Value): Value => this.evaluate(value, depth - 1) ?? b.mapped(value);
    // The product of two floats is exact in a double.
    const wide = (value: Value): Value => b.convert(numeric('f64', laneCount(value)), operand(value));
    const product = ([x, y]: readonly Value[]): Value => b.op('mul', wide(x), wide(y));
    const type = asNumeric(node.type);
    if (node.op === 'mad') return b.convert(type, b.op('add', product(node.args), wide(node.args[2])));
    const terms = node.args.map(unmarked);
    const at = [this.side, 1 - this.side].find((index) => terms[index]?.op === 'mul');
    if ((node.op === 'add' || node.op === 'sub') && at !== undefined) {
      const [x, y] = terms.map((term, index) => (index === at && term.op === 'mul' ? product(term.args) : wide(term)));
      return b.convert(type, b.op(node.op, x, y));
    }
    const fused = node.args.map((arg) => this.evaluate(arg, depth - 1));
    if (fused.every((each) => each === undefined)) return undefined;
    return b.add(
      withArgs(
        node,
        node.args.map((arg, index) => fused[index] ?? b.mapped(arg)),
      ),
    );
  }
}
