/** Literals and names, as expressions. */
import { didYouMean } from '@texelcl/formats';
import type { Scalar } from '../../ir/types';
import { readNumber } from '../literals';
import type { Token } from '../preprocess/token';
import { STANDARD_CONSTANTS } from '../standard-constants';
import { type Expression, hasStaticStorage, type VariableSymbol } from '../tree';
import { arrayOf, BOOL, CHAR, NAMED_TYPES, type NumberType, numberType, unqualified } from '../types';
import { type Checker, invalid } from './checker';
import { constantOf } from './fold';

const INTEGER_LIMITS: readonly (readonly [Scalar, bigint])[] = [
  ['i32', 1n << 31n],
  ['u32', 1n << 32n],
  ['i64', 1n << 63n],
];

export function numberLiteral(checker: Checker, token: Token): Expression {
  const literal = readNumber(token.text);
  if (literal.kind === 'invalid') return checker.error('invalid-literal', token, literal.reason);
  if (literal.kind === 'float') {
    const wide = literal.suffix !== 'f' && checker.doublesEnabled && !checker.dialect.singlePrecisionConstants;
    const type = numberType(literal.suffix === 'h' ? 'f16' : wide ? 'f64' : 'f32');
    if (literal.suffix === 'h') checker.checkValueType(type, token);
    return constantOf(type, type.ir.bits === 64 ? literal.value : literal.forNarrowing, token);
  }
  const { value, unsigned, long, decimal } = literal;
  for (const [scalar, limit] of INTEGER_LIMITS) {
    const allowed = scalar === 'u32' ? !long && (unsigned || !decimal) : !unsigned && (scalar === 'i64' || !long);
    if (allowed && value < limit) return constantOf(numberType(scalar), value, token);
  }
  return constantOf(numberType('u64'), value, token);
}

export function stringLiteral(bytes: readonly number[], at: Token): Expression {
  return variableExpression(
    {
      kind: 'variable',
      name: '',
      at,
      declared: { ...unqualified(arrayOf(CHAR, bytes.length + 1)), space: 'constant' },
      initializer: bytes.map((byte, offset) => ({ offset, type: CHAR, value: constantOf(CHAR, byte, at) })),
      bytes,
    },
    at,
  );
}

export function variableExpression(variable: VariableSymbol, at: Token): Expression {
  return { kind: 'variable', type: variable.declared.type, at, lvalue: variable.declared, variable };
}

export function identifier(checker: Checker, name: Token): Expression {
  const { text } = name;
  const entity = checker.names.find(text) ?? (checker.dialect.isLibrary ? checker.library.data(text) : undefined);
  if (entity?.kind === 'variable') {
    if (hasStaticStorage(entity)) checker.uses.staticVariables.set(entity, name);
    return variableExpression(entity, name);
  }
  if (entity?.kind === 'enumerator') return { ...entity.value, at: name };
  if (entity?.kind === 'typedef')
    return checker.error('syntax', name, `expected an expression, not the type '${text}'`);
  if (text === 'true' || text === 'false') return constantOf(BOOL, text === 'true' ? 1 : 0, name);
  const standard = entity ? undefined : STANDARD_CONSTANTS.get(text);
  if (standard) {
    const type = standard.type === 'double' && !checker.doublesEnabled ? 'float' : standard.type;
    return constantOf(NAMED_TYPES.get(type) as NumberType, standard.value, name);
  }
  if (checker.current && ['__func__', '__FUNCTION__', '__PRETTY_FUNCTION__'].includes(text)) {
    return stringLiteral([...new TextEncoder().encode(checker.current.symbol.name)], name);
  }
  if (entity || (!text.startsWith('__') && checker.library.overloads(text))) {
    return checker.error('invalid-call', name, `'${text}' must be called: OpenCL C has no function pointers`);
  }
  return undeclared(checker, name, '', () => [...STANDARD_CONSTANTS.keys()]);
}

/** Reports a name once in each function. `others` gives the names to suggest besides those in scope. */
export function undeclared(checker: Checker, name: Token, what: string, others: () => readonly string[]): Expression {
  if (!checker.firstMention(`${checker.current?.symbol.name} ${name.text}`)) return invalid(name);
  const hint =
    name.text.length > 2 && name.text.length < 64
      ? didYouMean(name.text, [...checker.names.visibleNames(), ...others()])
      : '';
  return checker.error('undeclared', name, `${what}'${name.text}' is not declared${hint}`);
}
