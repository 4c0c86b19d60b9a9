/** The text of one operation, from the text of its operands. */

import { uniformLane } from '../../ir/constants';
import { InternalError } from '../../ir/internal-error';
import type { Constant, Node, Value } from '../../ir/nodes';
import { isOperator, type Operator } from '../../ir/operators';
import { asNumeric, isInteger, numeric } from '../../ir/types';
import { literal, typeName } from './literals';

/** How tightly an expression binds. WGSL has no precedence among the operators that are `other`. */
const BINDING = { other: 0, sum: 1, product: 2, unary: 3, primary: 4 } as const;

export interface Expression {
  readonly text: string;
  readonly binding: number;
  /** For a comparison of integers or a `!`: its opposite. */
  readonly negated?: Expression;
  /** For a vector with one value in all lanes: that value, which arithmetic takes as well. */
  readonly scalar?: Expression;
  /** For `&`, `|` and `^`, each of which may follow itself without brackets. */
  readonly chain?: string;
  /** For arithmetic, which an assignment may abbreviate. */
  readonly operands?: { readonly left: string; readonly sign: string; readonly right: string };
}

const ARITHMETIC: Partial<Record<Operator, [string, number]>> = {
  add: ['+', BINDING.sum],
  sub: ['-', BINDING.sum],
  mul: ['*', BINDING.product],
  div: ['/', BINDING.product],
  rem: ['%', BINDING.product],
};
const BITWISE: Partial<Record<Operator, string>> = { and: '&', or: '|', xor: '^', shl: '<<', shr: '>>' };
/** Each with its opposite. */
const COMPARISONS: Partial<Record<Operator, [string, string]>> = {
  eq: ['==', '!='],
  ne: ['!=', '=='],
  lt: ['<', '>='],
  le: ['<=', '>'],
  gt: ['>', '<='],
  ge: ['>=', '<'],
};
/** The rest are called as the IR calls them. */
const FUNCTIONS: Partial<Record<Operator, string>> = {
  rint: 'round',
  mad: 'fma',
  clz: 'countLeadingZeros',
  ctz: 'countTrailingZeros',
  popcount: 'countOneBits',
  rsqrt: 'inverseSqrt',
};

export const primary = (text: string): Expression => ({ text, binding: BINDING.primary });

export function constantExpression(value: Constant): Expression {
  const text = literal(value);
  const lane = value.type.lanes > 1 ? uniformLane(value) : undefined;
  if (lane === undefined) return { text, binding: text.startsWith('-') ? BINDING.unary : BINDING.primary };
  return {
    ...primary(text),
    scalar: constantExpression({ ...value, type: { ...value.type, lanes: 1 }, lanes: [lane] }),
  };
}

export function negate(condition: Expression): Expression {
  return (
    condition.negated ?? { text: `!${atLeast(BINDING.primary, condition)}`, binding: BINDING.unary, negated: condition }
  );
}

/** `a < b, c > d` among arguments would be read as a template list, so each comparison there is bracketed. */
export function argument({ text, binding }: Expression): string {
  return binding === BINDING.other && / <=? /.test(text) ? `(${text})` : text;
}

export function operation(node: Node, args: readonly Expression[]): Expression {
  const type = asNumeric(node.type);
  const [x, second, z] = args;
  const y = node.op === 'shl' || node.op === 'shr' ? shiftCount(node.args[1], second) : second;
  const operand = asNumeric(node.args[0].type);
  const call = (name: string, operands = args): Expression => primary(`${name}(${operands.map(argument).join(', ')})`);
  switch (node.op) {
    case 'select':
      return call('select', [z, y, x]);
    case 'convert':
      return call(typeName(type));
    case 'bitcast':
      return call(isInteger(type) && isInteger(operand) ? typeName(type) : `bitcast<${typeName(type)}>`);
    case 'construct':
      return { ...call(typeName(type)), ...(args.length === 1 && operand.lanes === 1 && { scalar: x }) };
    case 'swizzle':
      return primary(`${atLeast(BINDING.primary, x)}.${node.lanes.map((lane) => 'xyzw'[lane]).join('')}`);
    case 'not':
      return type.family === 'bool' ? negate(x) : { text: `~${atLeast(BINDING.primary, x)}`, binding: BINDING.unary };
    case 'neg':
      if (type.family === 'unsigned') return { text: `0u - ${atLeast(BINDING.product, x)}`, binding: BINDING.sum };
      return { text: `-${atLeast(BINDING.primary, x)}`, binding: BINDING.unary };
  }

  const { op } = node;
  if (!isOperator(op)) throw new InternalError(`WGSL has no ${op}`);
  const arithmetic = ARITHMETIC[op];
  if (arithmetic) {
    const [sign, binding] = arithmetic;
    const [left, right] = y.scalar ? [x, y.scalar] : [x.scalar ?? x, y];
    return {
      text: `${atLeast(binding, left)} ${sign} ${atLeast(binding + 1, right)}`,
      binding,
      operands: { left: x.text, sign, right: right.text },
    };
  }
  const infix = (sign: string, binding: number): Expression => ({
    text: `${atLeast(binding, x)} ${sign} ${atLeast(binding, y)}`,
    binding: BINDING.other,
  });
  const bitwise = op === 'xor' && type.family === 'bool' ? '!=' : BITWISE[op];
  if (bitwise && x.chain === bitwise) return { ...x, text: `${x.text} ${bitwise} ${atLeast(BINDING.unary, y)}` };
  if (bitwise) return { ...infix(bitwise, BINDING.unary), ...(bitwise.length === 1 && { chain: bitwise }) };
  const comparison = COMPARISONS[op];
  if (comparison) {
    const plain = infix(comparison[0], BINDING.sum);
    return operand.family === 'float'
      ? plain
      : { ...plain, negated: { ...infix(comparison[1], BINDING.sum), negated: plain } };
  }
  return call(FUNCTIONS[op] ?? op);
}

/** WGSL takes only unsigned counts. */
function shiftCount(count: Value, text: Expression): Expression {
  const { family, lanes } = asNumeric(count.type);
  if (family === 'unsigned') return text;
  const type = numeric('u32', lanes);
  return count.op === 'const'
    ? constantExpression({ ...count, type })
    : primary(`${typeName(type)}(${argument(text)})`);
}

function atLeast(binding: number, expression: Expression): string {
  return expression.binding >= binding ? expression.text : `(${expression.text})`;
}
