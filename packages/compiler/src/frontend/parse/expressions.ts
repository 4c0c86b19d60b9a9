import { addressOf, assign, dereference, increment, member, subscript } from '../check/access';
import { binary, comma, conditional, unary } from '../check/arithmetic';
import { type Argument, call } from '../check/calls';
import { anyInvalid, invalid } from '../check/checker';
import { cast, evaluatedOnce, rvalue, vectorLiteral } from '../check/conversions';
import { defineVariable } from '../check/declarations';
import { constantOf } from '../check/fold';
import { identifier, numberLiteral, stringLiteral, variableExpression } from '../check/primaries';
import { characterValue, quotedBytes } from '../literals';
import { BINARY_PRECEDENCE } from '../operators';
import type { Token } from '../preprocess/token';
import type { Expression, VariableSymbol } from '../tree';
import {
  alignOf,
  INT,
  isComplete,
  isScalar,
  isVector,
  typeName as nameOfType,
  numberType,
  type Qualified,
  SIZE,
  sameType,
  sizeOf,
  unqualified,
  VOID_TYPE,
} from '../types';
import { typeName } from './declarators';
import { initializer } from './initializers';
import type { Parser, TokenRange } from './parser';
import { SPECIAL_FORMS } from './special-forms';
import { startsType } from './specifiers';

const ASSIGNMENTS: ReadonlySet<string> = new Set('= += -= *= /= %= &= |= ^= <<= >>='.split(' '));
const PREFIXES: ReadonlySet<string> = new Set('++ -- & * + - ~ ! __extension__'.split(' '));
const TYPE_QUERIES: ReadonlySet<string> = new Set('sizeof vec_step _Alignof __alignof __alignof__'.split(' '));

/** expression: assignment-expression,+ */
export function expression(parser: Parser): Expression {
  let left = assignmentExpression(parser);
  while (parser.is(',')) {
    const at = parser.advance();
    left = comma(parser.checker, left, assignmentExpression(parser), at);
  }
  return left;
}

/** assignment-expression: conditional-expression ( assignment-operator assignment-expression )? */
export function assignmentExpression(parser: Parser): Expression {
  const first = parser.index;
  const target = parser.finished(conditionalExpression(parser), first);
  if (!ASSIGNMENTS.has(parser.token.text)) return target;
  const operator = parser.advance();
  parser.enter();
  const value = assignmentExpression(parser);
  parser.leave();
  return parser.finished(assign(parser.checker, target, operator, value), first);
}

/** conditional-expression: ( binary-expression `?` expression? `:` )* binary-expression */
export function conditionalExpression(parser: Parser): Expression {
  let last = binaryExpression(parser, 1);
  if (!parser.is('?')) return last;
  const { checker } = parser;
  const arms: { condition: Expression; at: Token; value: Expression | undefined }[] = [];
  while (parser.is('?')) {
    parser.enter();
    arms.push({ condition: last, at: parser.advance(), value: parser.is(':') ? undefined : expression(parser) });
    parser.leave();
    parser.expect(':');
    // Each `a ?: b` holds all that follows it, and so counts as a level.
    if (!arms[arms.length - 1].value) parser.enter();
    last = binaryExpression(parser, 1);
  }
  parser.leave(arms.filter(({ value }) => !value).length);
  return arms.reduceRight((rest, { condition, at, value }) => {
    if (value) return conditional(checker, [condition, value, rest], at);
    return evaluatedOnce(rvalue(checker, condition), (once) => conditional(checker, [once, once, rest], at));
  }, last);
}

/** binary-expression: unary-expression ( binary-operator unary-expression )*, by precedence climbing */
function binaryExpression(parser: Parser, minimum: number): Expression {
  const first = parser.index;
  let left = unaryExpression(parser);
  for (;;) {
    const precedence = BINARY_PRECEDENCE.get(parser.token.text) ?? 0;
    if (precedence < minimum) return parser.finished(left, first);
    const at = parser.advance();
    left = binary(parser.checker, at.text, left, binaryExpression(parser, precedence + 1), at);
  }
}

/** unary-expression: prefix-operator unary-expression | type-query | cast-expression | postfix-expression */
function unaryExpression(parser: Parser): Expression {
  const { token, index: first } = parser;
  let result: Expression;
  parser.enter();
  if (PREFIXES.has(token.text)) result = prefixed(parser, parser.advance(), unaryExpression(parser));
  else if (TYPE_QUERIES.has(token.text)) result = typeQuery(parser);
  else if (atParenthesizedType(parser)) result = castExpression(parser);
  else result = postfixes(parser, primaryExpression(parser), first);
  parser.leave();
  return parser.finished(result, first);
}

function prefixed({ checker }: Parser, operator: Token, operand: Expression): Expression {
  switch (operator.text) {
    case '++':
    case '--':
      return increment(checker, operand, operator, false);
    case '&':
      return addressOf(checker, operand, operator);
    case '*':
      return dereference(checker, operand, operator);
    case '__extension__':
      return operand;
    default:
      return unary(checker, operator, operand);
  }
}

const atParenthesizedType = (parser: Parser): boolean => parser.is('(') && startsType(parser, parser.peek());

function parenthesizedType(parser: Parser): Qualified {
  parser.advance();
  const declared = typeName(parser);
  parser.expect(')');
  return declared;
}

/** type-query: ( `sizeof` | `vec_step` | `_Alignof` ) ( `(` type-name `)` | unary-expression ) */
function typeQuery(parser: Parser): Expression {
  const { checker } = parser;
  const at = parser.advance();
  const { result: declared } = checker.unevaluated(() => {
    if (!atParenthesizedType(parser)) return unqualified(unaryExpression(parser).type);
    const named = parenthesizedType(parser);
    return parser.is('{') ? unqualified(compoundLiteral(parser, named, at).type) : named;
  });
  const { type } = declared;
  if (type.kind === 'error') return invalid(at);
  if (at.text === 'vec_step') {
    if (type.kind === 'number') return constantOf(INT, type.ir.lanes === 3 ? 4 : type.ir.lanes, at);
    return checker.error('invalid-operands', at, `'vec_step' does not apply to '${nameOfType(type)}'`);
  }
  if (!isComplete(type)) return checker.error('incomplete-type', at, `the size of '${nameOfType(type)}' is not known`);
  return constantOf(SIZE, at.text === 'sizeof' ? sizeOf(type) : (declared.align ?? alignOf(type)), at);
}

/** cast-expression: `(` type-name `)` ( unary-expression | `{` initializers `}` | `(` vector-parts `)` ) */
function castExpression(parser: Parser): Expression {
  const { checker } = parser;
  const at = parser.token;
  const declared = parenthesizedType(parser);
  const { type } = declared;
  if (parser.is('{')) return postfixes(parser, compoundLiteral(parser, declared, at));
  const listed = parser.is('(') && !atParenthesizedType(parser) && parser.peek().text !== '{';
  if (type.kind !== 'number' || !isVector(type) || !listed) return cast(checker, unaryExpression(parser), type, at);
  parser.advance();
  const parts = [assignmentExpression(parser)];
  while (parser.accept(',')) parts.push(assignmentExpression(parser));
  parser.expect(')');
  if (parts.length > 1) return postfixes(parser, vectorLiteral(checker, type, parts, at));
  // As in clang, `(float4)(v).x` is a lane of the literal, where there can be one; else a member of `v` is cast.
  const [part] = parts;
  if (sameType(part.type, type) && parser.is('.')) return postfixes(parser, cast(checker, part, type, at));
  if (!isScalar(part.type) || parser.is('++') || parser.is('--') || parser.is('[')) {
    return cast(checker, postfixes(parser, part), type, at);
  }
  // Unlike a cast, a literal takes `true` as 1.
  return postfixes(parser, cast(checker, cast(checker, part, numberType(type.ir.scalar), at), type, at));
}

function compoundLiteral(parser: Parser, given: Qualified, at: Token): Expression {
  const { checker } = parser;
  const { type, parts } = initializer(parser, given.type);
  const value = parts[0]?.value;
  if (type.kind === 'number' && value?.kind === 'constant' && (isVector(type) || !checker.current)) return value;
  const declared = { ...given, space: checker.current ? 'private' : 'constant' } as const;
  const variable: VariableSymbol = { kind: 'variable', name: '', at, declared };
  defineVariable(checker, variable, type, parts);
  if (!checker.current || type.kind === 'sampler') return variableExpression(variable, at);
  return { kind: 'literal', type, at, lvalue: variable.declared, variable };
}

/** postfix-expression: primary-expression ( `[` expression `]` | `.` name | `->` name | `++` | `--` )* */
function postfixes(parser: Parser, primary: Expression, first?: number): Expression {
  const { checker } = parser;
  let result = primary;
  for (let levels = 0; ; levels++) {
    const at = parser.token;
    if (first !== undefined) parser.finished(result, first);
    if (parser.accept('[')) {
      result = subscript(checker, result, expression(parser), at);
      parser.expect(']');
    } else if (parser.accept('.') || parser.accept('->')) {
      result = member(checker, result, at, parser.expectName("a member's name"));
    } else if (parser.accept('++') || parser.accept('--')) {
      result = increment(checker, result, at, true);
    } else if (parser.is('(')) {
      if (!anyInvalid(result)) checker.error('invalid-call', at, `'${nameOfType(result.type)}' is not a function`);
      parser.abandon();
    } else {
      parser.leave(levels);
      return result;
    }
    parser.enter();
  }
}

/** primary-expression: literal | name | call | special-form | `(` expression `)` | `(` block `)` */
function primaryExpression(parser: Parser): Expression {
  const { checker, token } = parser;
  if (token.kind === 'number') return numberLiteral(checker, parser.advance());
  if (token.kind === 'character') return constantOf(INT, characterValue(parser.advance(), checker.diagnostics), token);
  if (token.kind === 'string') {
    const pieces: number[][] = [];
    while (parser.token.kind === 'string') pieces.push(quotedBytes(parser.advance(), checker.diagnostics));
    return stringLiteral(pieces.flat(), token);
  }
  const special = SPECIAL_FORMS.get(token.text);
  if (special && !checker.names.find(token.text)) return special(parser, parser.advance());
  if (parser.is('true') || parser.is('false') || (parser.atName && !startsType(parser, token))) {
    return parser.peek().text === '(' ? callExpression(parser, 0) : identifier(checker, parser.advance());
  }
  if (!parser.is('(')) parser.fail('an expression');
  // `(name)(arguments)` calls a function that a macro of the same name hides.
  if (parser.peek().kind === 'identifier' && parser.peek(2).text === ')' && parser.peek(3).text === '(') {
    return callExpression(parser, 1);
  }
  parser.advance();
  const inner = parser.is('{') ? statementExpression(parser) : expression(parser);
  parser.expect(')');
  return inner;
}

/** call: name `(` assignment-expression,* `)` */
function callExpression(parser: Parser, parentheses: 0 | 1): Expression {
  const first = parser.index;
  const name = parser.peek(parentheses);
  for (let skip = 2 + 2 * parentheses; skip > 0; skip--) parser.advance();
  const args: Argument[] = [];
  const ranges: TokenRange[] = [];
  while (args.length === 0 ? !parser.is(')') : parser.accept(',')) {
    const { index, token } = parser;
    args.push({ at: token, value: assignmentExpression(parser) });
    ranges.push({ first: index, last: parser.index - 1 });
  }
  const last = parser.index;
  const result = call(parser.checker, name, args, parser.is(')') ? parser.advance() : parser.fail("',' or ')'"));
  if (result.kind === 'call') parser.listener?.call(result, { first, last }, ranges);
  return result;
}

/** A block whose last statement, if it is an expression, gives the value. */
function statementExpression(parser: Parser): Expression {
  const { jumps, checker, token: at } = parser;
  if (!jumps) {
    checker.error('not-constant', at, 'a statement expression needs a function round it');
    return parser.abandon();
  }
  const body = jumps.sealed(() => parser.scoped(() => parser.grammar.block(parser)));
  const last = body.items.at(-1);
  if (last?.kind !== 'expression') return { kind: 'statements', type: VOID_TYPE, at, body, result: undefined };
  const result = rvalue(checker, last.expression);
  return { kind: 'statements', type: result.type, at, body: { ...body, items: body.items.slice(0, -1) }, result };
}
