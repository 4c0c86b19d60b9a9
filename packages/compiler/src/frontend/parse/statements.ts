import { anyInvalid } from '../check/checker';
import { coerce, convertNumber, promoted, rvalue, truthValue } from '../check/conversions';
import { LIMITS } from '../limits';
import type { Token } from '../preprocess/token';
import type { Arm, BlockStatement, Expression, LabelRange, Statement } from '../tree';
import { isInteger, typeName } from '../types';
import { attributes } from './attributes';
import { caseLabel, selectorWithRanges } from './cases';
import { expression } from './expressions';
import type { Jumps, OpenSwitch } from './jumps';
import { SPECIFIERS } from './keywords';
import type { Parser } from './parser';
import { startsType } from './specifiers';

const EMPTY: Statement = { kind: 'block', items: [] };

/** Statements are read only inside a function. */
const jumpsOf = (parser: Parser): Jumps => parser.jumps as Jumps;

function labelsIn(statements: readonly (Statement | undefined)[]): LabelRange | undefined {
  const first = statements.find((each) => each?.labels)?.labels;
  return first && { first: first.first, last: statements.findLast((each) => each?.labels)?.labels?.last ?? first.last };
}

const blockOf = (items: readonly Statement[]): Statement & BlockStatement => ({
  kind: 'block',
  items,
  labels: labelsIn(items),
});

/** block: `{` ( label* ( declaration | statement ) )* `}`, in the current scope */
export function block(parser: Parser): Statement & BlockStatement {
  const items: Statement[] = [];
  const { mayContract } = parser.checker;
  parser.expect('{');
  const item = (): void => {
    labels(parser, items);
    if (parser.is('}')) return;
    if (startsDeclaration(parser)) parser.grammar.declaration(parser, items);
    else items.push(statement(parser));
  };
  while (!parser.is('}') && !parser.atEnd) parser.recovering(item);
  parser.checker.mayContract = mayContract;
  parser.expect('}');
  return blockOf(items);
}

function startsDeclaration(parser: Parser): boolean {
  const { token } = parser;
  if (token.kind !== 'identifier') return false;
  if (SPECIFIERS.get(token.text) === 'attribute') return startsType(parser, afterAttribute(parser));
  if (startsType(parser, token) || token.text === '_Static_assert') return true;
  // An unknown name before another was meant as a type.
  const unknown = parser.atName && !parser.checker.names.find(token.text) && token.text !== 'asm';
  return unknown && parser.peek().kind === 'identifier' && !parser.peek().startsLine;
}

function afterAttribute(parser: Parser): Token {
  let distance = 2;
  for (let depth = 1; depth > 0 && distance < LIMITS.nesting; distance++) {
    const { text } = parser.peek(distance);
    depth += text === '(' ? 1 : text === ')' ? -1 : 0;
  }
  return parser.peek(distance);
}

/** label: name `:` | `case` constant ( `...` constant )? `:` | `default` `:` */
function labels(parser: Parser, into: Statement[]): void {
  for (;;) {
    if (parser.is('case') || parser.is('default')) into.push(...caseLabel(parser, jumpsOf(parser)));
    else if (parser.peek().text === ':' && parser.atName) into.push(jumpsOf(parser).define(parser.advance()));
    else return;
    parser.expect(':');
  }
}

/** The body of an `if`, a loop or a `switch`. */
function substatement(parser: Parser): Statement {
  const items: Statement[] = [];
  labels(parser, items);
  const body = statement(parser);
  return items.length > 0 ? blockOf([...items, body]) : body;
}

function statement(parser: Parser): Statement {
  const hint = unrollPragma(parser.token);
  const unroll = attributes(parser).unroll ?? hint;
  parser.enter();
  const result = statementAfterHints(parser, unroll);
  parser.leave();
  return result;
}

function unrollPragma(token: Token): boolean | undefined {
  const pragma = token.pragmas?.findLast((words) => /^(no)?unroll$/.test(words[0]?.text ?? ''));
  return pragma && pragma[0].text === 'unroll' && !/^unroll\(?1\)?$/.test(pragma.map(({ text }) => text).join(''));
}

function statementAfterHints(parser: Parser, unroll: boolean | undefined): Statement {
  const { checker, token: at } = parser;
  switch (at.text) {
    case '{':
      return parser.scoped(() => block(parser));
    case 'if':
      return ifStatement(parser);
    case 'switch':
      return switchStatement(parser);
    case 'for':
      return parser.scoped(() => forStatement(parser, unroll));
    case 'while':
    case 'do':
      return insideLoop(parser, () => whileStatement(parser, unroll));
    case 'asm':
    case '__asm':
    case '__asm__':
      if (checker.names.find(at.text)) break;
      checker.error('unsupported', at, 'inline assembly is not supported');
      return parser.abandon();
  }
  const result = simpleStatement(parser);
  parser.expectSemicolon();
  return result;
}

/** simple-statement: `goto` name | `break` | `continue` | `return` expression? | expression? */
function simpleStatement(parser: Parser): Statement {
  const { checker, token: at } = parser;
  if (at.text === ';') return EMPTY;
  if (parser.accept('goto')) return jumpsOf(parser).goto(parser.expectName("a label's name"));
  if (parser.accept('return')) return { kind: 'return', value: returnValue(parser, at), at };
  if (at.text !== 'break' && at.text !== 'continue')
    return { kind: 'expression', expression: rvalue(checker, expression(parser)) };
  const { loops, breakTargets } = jumpsOf(parser);
  if ((at.text === 'break' ? breakTargets : loops) === 0) {
    checker.error('invalid-jump', at, `'${at.text}' is not inside a loop${at.text === 'break' ? ' or a switch' : ''}`);
  }
  parser.advance();
  return { kind: at.text };
}

function returnValue(parser: Parser, keyword: Token): Expression | undefined {
  const { checker, token: at } = parser;
  const value = parser.is(';') ? undefined : expression(parser);
  if (!checker.current || (value && anyInvalid(value))) return value;
  const { name, result } = checker.current.symbol;
  if (value && result.kind !== 'void') return coerce(checker, value, result, at, `to return it from '${name}'`);
  if (result.kind !== 'error' && (value?.type.kind ?? 'void') !== result.kind) {
    const message = value ? 'cannot return a value' : `must return a value of type '${typeName(result)}'`;
    checker.error('invalid-return', keyword, `'${name}' ${message}`);
  }
  return value;
}

function condition(parser: Parser): Expression {
  const at = parser.token;
  return truthValue(parser.checker, expression(parser), at);
}

function parenthesizedCondition(parser: Parser): Expression {
  parser.expect('(');
  const result = condition(parser);
  parser.expect(')');
  return result;
}

/** if: `if` `(` expression `)` statement ( `else` `if` `(` expression `)` statement )* ( `else` statement )? */
function ifStatement(parser: Parser): Statement {
  const arms: Arm[] = [];
  let otherwise: Statement | undefined;
  while (parser.accept('if')) {
    arms.push({ condition: parenthesizedCondition(parser), body: substatement(parser) });
    if (!parser.accept('else')) break;
    if (!parser.is('if')) {
      otherwise = substatement(parser);
      break;
    }
  }
  return { kind: 'if', arms, otherwise, labels: labelsIn([...arms.map(({ body }) => body), otherwise]) };
}

/** switch: `switch` `(` expression `)` statement */
function switchStatement(parser: Parser): Statement {
  const { checker } = parser;
  const jumps = jumpsOf(parser);
  parser.advance();
  parser.expect('(');
  const at = parser.token;
  let selector = rvalue(checker, expression(parser));
  parser.expect(')');
  const { type } = selector;
  if (type.kind === 'number' && isInteger(type)) selector = convertNumber(selector, promoted(type));
  else if (!anyInvalid(selector))
    selector = checker.error('invalid-operands', at, `a switch needs an integer, not '${typeName(type)}'`);
  const open: OpenSwitch = { type: selector.type, cases: new Map(), seen: new Map(), ranges: [] };
  const { namedCount } = jumps;
  const body = jumps.within(open, () => substatement(parser));
  // Its own cases are no way in from outside.
  return {
    kind: 'switch',
    selector: selectorWithRanges(selector, open),
    cases: open.cases,
    body,
    labels: jumps.namedCount > namedCount ? body.labels : undefined,
  };
}

const insideLoop = <T>({ checker: { unset } }: Parser, read: () => T): T => (unset ? unset.insideLoop(read) : read());

const loopBody = (parser: Parser): Statement => jumpsOf(parser).within(undefined, () => substatement(parser));

/** while: `while` `(` expression `)` statement | `do` statement `while` `(` expression `)` `;` */
function whileStatement(parser: Parser, unroll: boolean | undefined): Statement {
  const at = parser.advance();
  const testsFirst = at.text === 'while';
  let test = testsFirst ? parenthesizedCondition(parser) : undefined;
  const body = loopBody(parser);
  if (!testsFirst) {
    parser.expect('while');
    test = parenthesizedCondition(parser);
    parser.expectSemicolon();
  }
  return { kind: 'loop', at, condition: test, testsFirst, step: undefined, body, unroll, labels: body.labels };
}

/** for: `for` `(` ( declaration | expression? `;` ) expression? `;` expression? `)` statement */
function forStatement(parser: Parser, unroll: boolean | undefined): Statement {
  const at = parser.advance();
  const items: Statement[] = [];
  parser.expect('(');
  if (startsDeclaration(parser)) parser.grammar.declaration(parser, items);
  else if (!parser.accept(';')) {
    items.push({ kind: 'expression', expression: rvalue(parser.checker, expression(parser)) });
    parser.expect(';');
  }
  const loop = insideLoop(parser, (): Statement => {
    const test = parser.is(';') ? undefined : condition(parser);
    parser.expect(';');
    const step = parser.is(')') ? undefined : rvalue(parser.checker, expression(parser));
    parser.expect(')');
    const body = loopBody(parser);
    return { kind: 'loop', at, condition: test, testsFirst: true, step, body, unroll, labels: body.labels };
  });
  return blockOf([...items, loop]);
}
