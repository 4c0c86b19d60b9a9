import type { Span } from '../../diagnostics/source-file';
import type { Checker } from '../check/checker';
import { LIMITS } from '../limits';
import { after, type Token } from '../preprocess/token';
import type { BlockStatement, Call, Expression, FunctionSymbol, Statement, VariableSymbol } from '../tree';
import type { Qualified, Type } from '../types';
import type { Jumps } from './jumps';
import { KEYWORDS } from './keywords';
import { PragmaState } from './pragmas';

/** Indices of tokens; `last` is included. */
export interface TokenRange {
  readonly first: number;
  readonly last: number;
}

/** Told where calls, functions and expressions stand among the tokens. */
export interface SyntaxListener {
  call(call: Call, range: TokenRange, args: readonly TokenRange[]): void;
  /** `parameters` runs from one parenthesis to the other, and a definition's `body` from brace to brace. */
  function(symbol: FunctionSymbol, parameters: TokenRange, body: TokenRange | undefined): void;
  /** Inner expressions come first. One in parentheses comes again, with them. */
  expression(expression: Expression, range: TokenRange): void;
  variable(symbol: VariableSymbol): void;
}

/** C's grammar is recursive. A file imports the rules of the files below it, and reaches those above through this. */
export interface Grammar {
  taggedType(parser: Parser): Type;
  typeName(parser: Parser): Qualified;
  conditionalExpression(parser: Parser): Expression;
  assignmentExpression(parser: Parser): Expression;
  expression(parser: Parser): Expression;
  block(parser: Parser): Statement & BlockStatement;
  declaration(parser: Parser, statements: Statement[]): void;
}

/** Unwinds to the enclosing statement or declaration after a syntax error, which has been reported. */
class Abandoned {}

/** The place in the tokens. The grammar is in the other files of this folder, a function for each rule. */
export class Parser {
  index = 0;
  token: Token;
  /** The labels, loops and switches of the function being read. */
  jumps: Jumps | undefined;
  readonly pragmas: PragmaState;
  private depth = 0;

  constructor(
    readonly grammar: Grammar,
    readonly tokens: readonly Token[],
    readonly checker: Checker,
    readonly listener?: SyntaxListener,
  ) {
    this.token = tokens[0];
    this.pragmas = new PragmaState(checker);
    this.pragmas.apply(this.token);
  }

  get atEnd(): boolean {
    return this.token.kind === 'end';
  }

  /** Tells the listener of an expression that has just been read, from the token at `first` on. */
  finished(expression: Expression, first: number): Expression {
    this.listener?.expression(expression, { first, last: this.index - 1 });
    return expression;
  }

  peek(distance = 1): Token {
    return this.tokens[Math.max(0, Math.min(this.index + distance, this.tokens.length - 1))];
  }

  /** The tokens from the `{` at hand to its `}`, without reading them. */
  peekBlock(): Token[] {
    let end = this.index + 1;
    for (let depth = 1; depth > 0 && end < this.tokens.length; end++) {
      if (this.tokens[end].text === '{') depth++;
      else if (this.tokens[end].text === '}') depth--;
    }
    return this.tokens.slice(this.index, end);
  }

  advance(): Token {
    const { token } = this;
    if (token.kind !== 'end') {
      this.token = this.tokens[++this.index];
      if (this.token.pragmas) this.pragmas.apply(this.token);
    }
    return token;
  }

  is(text: string): boolean {
    return this.token.text === text;
  }

  accept(text: string): boolean {
    if (this.token.text !== text) return false;
    this.advance();
    return true;
  }

  expect(text: string): Token {
    return this.is(text) ? this.advance() : this.fail(`'${text}'`);
  }

  /** A semicolon that is missing at the end of a line is taken as read, so that the next line is still checked. */
  expectSemicolon(): void {
    if (this.accept(';')) return;
    const previous = this.peek(-1);
    this.report(after(previous), `expected ';' before ${this.describe()}`);
    if (!this.token.startsLine && !this.token.macro && !this.is('}')) this.abandon();
  }

  get atName(): boolean {
    return this.token.kind === 'identifier' && !KEYWORDS.has(this.token.text);
  }

  expectName(what: string): Token {
    return this.atName ? this.advance() : this.fail(what);
  }

  /** Reports a declarator without a name, which is often one whose name is a keyword. */
  failForName(): never {
    const previous = this.peek(-1);
    if (!KEYWORDS.has(previous.text) || this.token.kind !== 'punctuator') return this.fail('a name');
    this.report(previous, `expected a name, but '${previous.text}' is a keyword`);
    return this.abandon();
  }

  fail(expected: string): never {
    // Where `^` cannot be an operator, it starts a block.
    if (this.is('^') && this.checker.dialect.version >= 200) {
      this.checker.error('unsupported', this.token, 'a block needs device-side queues, which texelcl lacks');
      return this.abandon();
    }
    this.report(this.atEnd ? after(this.peek(-1)) : this.token, `expected ${expected}, not ${this.describe()}`);
    return this.abandon();
  }

  abandon(): never {
    throw new Abandoned();
  }

  /** Counts one more level of nesting, until `leave` or the end of the enclosing `recovering`. */
  enter(): void {
    if (++this.depth > LIMITS.nesting) {
      this.checker.diagnostics.fatal('limit-exceeded', this.token, `code is nested more than ${LIMITS.nesting} deep`);
    }
  }

  leave(levels = 1): void {
    this.depth -= levels;
  }

  /** Reads one statement or declaration. After a syntax error in it, skips to its end. */
  recovering(read: () => void): void {
    const { depth, index } = this;
    try {
      read();
    } catch (error) {
      if (!(error instanceof Abandoned)) throw error;
      this.depth = depth;
      this.skipRest(index);
    }
  }

  /** Reads in a new scope. */
  scoped<T>(read: () => T): T {
    const { names, tags } = this.checker;
    names.enter();
    tags.enter();
    try {
      return read();
    } finally {
      names.leave();
      tags.leave();
    }
  }

  private skipRest(start: number): void {
    let braces = 0;
    // Only in the head of a `for` does a semicolon not end the statement.
    let parentheses = 0;
    const isLoop = this.tokens[start].text === 'for';
    for (let index = start; ; index++) {
      const { text, kind } = this.tokens[index];
      const reached = index >= this.index;
      if (kind === 'end' || (reached && text === '}' && braces <= 0 && index > start)) return;
      if (reached) this.advance();
      if (text === '{') braces++;
      else if (text === '}') braces--;
      else if (isLoop && (text === '(' || text === ')')) parentheses += text === '(' ? 1 : -1;
      if (!reached || braces > 0 || this.is('else')) continue;
      if (text === '}') this.accept(';');
      if (text === '}' || (text === ';' && parentheses <= 0)) return;
    }
  }

  /** A second complaint about one line, or about the end of the text, is nearly always an echo of the first. */
  private report(span: Span, message: string): void {
    const { diagnostics } = this.checker;
    const { file, line } = span.file.position(span.start);
    const sameLine = diagnostics.list.some(
      (d) => d.severity === 'error' && d.file === file && d.line === line && d.code !== 'syntax',
    );
    const atEndAgain = this.atEnd && !this.checker.firstMention('the end');
    if (!sameLine && !atEndAgain) diagnostics.error('syntax', span, message);
  }

  private describe(): string {
    if (this.atEnd) return 'the end of the source';
    return `${KEYWORDS.has(this.token.text) ? 'the keyword ' : ''}'${this.token.text}'`;
  }
}
