import type { Diagnostics } from '../../diagnostics/diagnostics';
import type { Span } from '../../diagnostics/source-file';
import { LIMITS } from '../limits';
import { characterValue, readNumber } from '../literals';
import { applyToIntegers, BINARY_PRECEDENCE } from '../operators';
import { STANDARD_CONSTANTS } from '../standard-constants';
import { after, type Token } from './token';

/** `#if` computes in the widest integer types. */
interface Value {
  readonly value: bigint;
  readonly unsigned: boolean;
}

class Malformed {
  constructor(
    readonly span: Span,
    readonly message: string,
  ) {}
}

const make = (value: bigint, unsigned: boolean): Value => ({
  value: unsigned ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value),
  unsigned,
});
const truth = (holds: boolean): Value => make(holds ? 1n : 0n, false);

/** Evaluates the expression of an `#if`, whose macros and `defined` have been replaced. A malformed one is false. */
export function evaluateCondition(tokens: readonly Token[], directive: Token, diagnostics: Diagnostics): boolean {
  let index = 0;
  let depth = 0;
  const fail = (message: string): never => {
    throw new Malformed(tokens[index] ?? after(tokens.at(-1) ?? directive), `${message} in #${directive.text}`);
  };
  const accept = (text: string): boolean => tokens[index]?.text === text && ++index > 0;

  function conditional(live: boolean): Value {
    const condition = binary(1, live);
    if (!accept('?')) return condition;
    const holds = condition.value !== 0n;
    const whenTrue = nested(() => conditional(live && holds));
    if (!accept(':')) fail("expected ':'");
    const whenFalse = nested(() => conditional(live && !holds));
    return make((holds ? whenTrue : whenFalse).value, whenTrue.unsigned || whenFalse.unsigned);
  }

  function binary(minimum: number, live: boolean): Value {
    let left = unary(live);
    for (;;) {
      const operator = tokens[index];
      const precedence = BINARY_PRECEDENCE.get(operator?.text ?? '') ?? 0;
      if (!operator || precedence < minimum) return left;
      index++;
      const decided = (operator.text === '&&' && left.value === 0n) || (operator.text === '||' && left.value !== 0n);
      const right = binary(precedence + 1, live && !decided);
      if ((operator.text === '/' || operator.text === '%') && right.value === 0n) {
        if (live) throw new Malformed(operator, `division by zero in #${directive.text}`);
      } else left = apply(operator.text, left, right);
    }
  }

  function nested(read: () => Value): Value {
    if (++depth > LIMITS.nesting) {
      const message = `#${directive.text} is nested more than ${LIMITS.nesting} deep`;
      diagnostics.fatal('limit-exceeded', tokens[index] ?? directive, message);
    }
    const value = read();
    depth--;
    return value;
  }

  function unary(live: boolean): Value {
    const token = tokens[index];
    if (accept('(')) {
      const value = nested(() => conditional(live));
      return accept(')') ? value : fail("expected ')'");
    }
    if (accept('-') || accept('+') || accept('~') || accept('!')) {
      const { value, unsigned } = nested(() => unary(live));
      if (token?.text === '!') return truth(value === 0n);
      return make(token?.text === '-' ? -value : token?.text === '~' ? ~value : value, unsigned);
    }
    const value = (token && operand(token, diagnostics)) ?? fail('expected an integer');
    index++;
    return value;
  }

  try {
    const { value } = conditional(true);
    if (index < tokens.length) fail('expected an operator');
    return value !== 0n;
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    diagnostics.error('invalid-directive', error.span, error.message);
    return false;
  }
}

function operand(token: Token, diagnostics: Diagnostics): Value | undefined {
  if (token.kind === 'character') return make(BigInt(characterValue(token, diagnostics)), false);
  if (token.kind === 'identifier') {
    const constant = STANDARD_CONSTANTS.get(token.text);
    if (!constant) return truth(token.text === 'true');
    return typeof constant.value === 'bigint' ? make(constant.value, constant.type.startsWith('u')) : undefined;
  }
  const number = token.kind === 'number' ? readNumber(token.text) : undefined;
  return number?.kind === 'integer' ? make(number.value, number.unsigned || number.value >= 1n << 63n) : undefined;
}

function apply(operator: string, left: Value, right: Value): Value {
  if (operator === '<<') return make(left.value << (right.value & 63n), left.unsigned);
  if (operator === '>>') return make(left.value >> (right.value & 63n), left.unsigned);
  const unsigned = left.unsigned || right.unsigned;
  const result = applyToIntegers(operator, make(left.value, unsigned).value, make(right.value, unsigned).value);
  return typeof result === 'boolean' ? truth(result) : make(result, unsigned);
}
