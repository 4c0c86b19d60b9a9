import type { Operator } from '../ir/operators';

/** Higher binds tighter. All of these associate to the left. */
export const BINARY_PRECEDENCE: ReadonlyMap<string, number> = new Map(
  ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'].flatMap((level, index) =>
    level.split(' ').map((operator) => [operator, index + 1] as const),
  ),
);

export const COMPARISONS: ReadonlySet<string> = new Set(['==', '!=', '<', '>', '<=', '>=']);

/** The exact result of a binary operator. A divisor is not zero, and a shift count is already masked. */
export function applyToIntegers(operator: string, a: bigint, b: bigint): bigint | boolean {
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    case '%':
      return a % b;
    case '&':
      return a & b;
    case '|':
      return a | b;
    case '^':
      return a ^ b;
    case '<<':
      return a << b;
    case '>>':
      return a >> b;
    default:
      return test(operator, a, b);
  }
}

/** The result of a binary operator in double precision. */
export function applyToFloats(operator: string, a: number, b: number): number | boolean {
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    default:
      return test(operator, a, b);
  }
}

function test<T extends number | bigint>(operator: string, a: T, b: T): boolean {
  switch (operator) {
    case '==':
      return a === b;
    case '!=':
      return a !== b;
    case '<':
      return a < b;
    case '>':
      return a > b;
    case '<=':
      return a <= b;
    case '>=':
      return a >= b;
    case '&&':
      return Number(a) !== 0 && Number(b) !== 0;
    default:
      return Number(a) !== 0 || Number(b) !== 0;
  }
}

export const IR_OPERATORS: ReadonlyMap<string, Operator> = new Map(
  Object.entries<Operator>({
    '+': 'add',
    '-': 'sub',
    '*': 'mul',
    '/': 'div',
    '%': 'rem',
    '&': 'and',
    '|': 'or',
    '^': 'xor',
    '<<': 'shl',
    '>>': 'shr',
    '==': 'eq',
    '!=': 'ne',
    '<': 'lt',
    '>': 'gt',
    '<=': 'le',
    '>=': 'ge',
  }),
);
