/**
 * Makes a loop of each long polynomial of doubles. Polynomials are most of the math library, and a driver would
 * otherwise compile a product and a sum for each term. The operations and their order stay the same.
 *
 *     c0 + x * (c1 + x * (c2 + x * (c3 + x * c4)))        sum = c4;  for (c of {c3, c2, c1, c0}) sum = sum * x + c;
 */

import type { Builder } from '../../ir/builder';
import { constantNumber, u32 } from '../../ir/constants';
import type { DataRoot, Value, Variable } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { numeric, U32 } from '../../ir/types';
import { visit } from '../../ir/walk';
import { mapProgram, type Program } from '../program';

const DOUBLE = numeric('f64');
const DOUBLE_BYTES = 8;
const FEWEST_TRIPS = 3;

/** The value of `sum = start; for (c of coefficients) sum = sum * x + c`. */
interface Polynomial {
  readonly start: Value;
  readonly x: Value;
  readonly coefficients: readonly number[];
}

export function rollPolynomials(program: Program): Program {
  return mapProgram(program, (fn) => {
    const uses = new Map<Value, number>();
    visit(fn.body, ({ args }) => {
      for (const arg of args) uses.set(arg, (uses.get(arg) ?? 0) + 1);
    });
    const polynomials = new Map<Value, Polynomial>();
    visit(fn.body, (node) => {
      const step = hornerStep(node);
      if (!step || uses.get(step.product) !== 1) return;
      const [first, second] = step.factors;
      const continues = (sum: Value, x: Value): boolean => polynomials.get(sum)?.x === x && uses.get(sum) === 1;
      const inner = continues(first, second) ? first : continues(second, first) ? second : undefined;
      const before = (inner && polynomials.get(inner)) ?? { start: second, x: first, coefficients: [] };
      if (inner) polynomials.delete(inner);
      polynomials.set(node, { ...before, coefficients: [...before.coefficients, step.coefficient] });
    });

    const long = new Map([...polynomials].filter(([, { coefficients }]) => coefficients.length >= FEWEST_TRIPS));
    if (long.size === 0) return fn;
    // The steps before the last are left unused, for `simplifyEmulation` to remove.
    const body = rewriteBody(fn.body, (_node, b, original) => {
      const polynomial = long.get(original);
      return polynomial && addLoop(b, { ...polynomial, start: b.mapped(polynomial.start), x: b.mapped(polynomial.x) });
    });
    return { ...fn, body };
  });
}

/** The parts of `a * b + constant`. The simplifier puts a constant operand last. */
function hornerStep(sum: Value): { product: Value; factors: readonly Value[]; coefficient: number } | undefined {
  if (sum.op !== 'add' || sum.type !== DOUBLE) return undefined;
  const [product, term] = sum.args;
  const coefficient = constantNumber(term);
  return product.op === 'mul' && coefficient !== undefined
    ? { product, factors: product.args, coefficient }
    : undefined;
}

function addLoop(b: Builder, { start, x, coefficients }: Polynomial): Value {
  const table: DataRoot = {
    kind: 'data',
    name: 'coefficients',
    data: new Uint8Array(Float64Array.from(coefficients).buffer),
  };
  const sum: Variable = { name: 'sum', type: DOUBLE };
  const term: Variable = { name: 'term', type: U32 };
  b.set(sum, start);
  b.set(term, u32(0));
  b.loop(
    'polynomial',
    (label) => {
      b.breakIf(b.op('ge', b.get(term), coefficients.length), label);
      const coefficient = b.read(DOUBLE, table, b.op('mul', b.get(term), DOUBLE_BYTES), DOUBLE_BYTES);
      b.set(sum, b.op('add', b.op('mul', b.get(sum), x), coefficient));
      b.set(term, b.op('add', b.get(term), 1));
    },
    { bounded: true },
  );
  return b.get(sum);
}
