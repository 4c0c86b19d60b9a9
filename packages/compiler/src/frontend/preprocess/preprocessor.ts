/** Translation phase 4: directives, conditional groups and file inclusion. Macro expansion is in `expander.ts`. */
import type { Diagnostics } from '../../diagnostics/diagnostics';
import { SourceFile } from '../../diagnostics/source-file';
import { COMPILER_QUERIES } from '../compiler-queries';
import { LIMITS } from '../limits';
import { evaluateCondition } from './condition';
import { Expander } from './expander';
import type { IncludeResolver } from './includes';
import { Lexer, tokenize } from './lexer';
import { type Macro, parseMacro, sameDefinition } from './macro';
import { after, type Pragma, spell, type Token, tokenAt } from './token';

const ENDS_GROUP = /^(elif(n?def)?|else|endif)$/;

interface Conditional {
  readonly opening: Token;
  /** Whether one of its groups has been chosen. */
  taken: boolean;
  sawElse: boolean;
}

interface OpenFile {
  readonly lexer: Lexer;
  lookahead: Token;
  readonly conditionals: Conditional[];
  /** The macro of an `#ifndef` at the very start, for as long as it may turn out to guard the whole file. */
  guard: string | undefined;
  atStart: boolean;
}

/** The tokens of the files, read as one text. The last is the end token. */
export function preprocess(
  files: readonly SourceFile[],
  predefined: ReadonlyMap<string, string>,
  includes: IncludeResolver,
  diagnostics: Diagnostics,
): Token[] {
  return new Preprocessor(files, predefined, includes, diagnostics).run();
}

class Preprocessor {
  /** `undefined` marks a name that was undefined, predefined or not. */
  private readonly macros = new Map<string, Macro | undefined>();
  private readonly expander: Expander;
  private readonly stack: OpenFile[] = [];
  private current: OpenFile;
  private nextFile = 1;
  private readonly readOnce = new Set<string>();
  private readonly guards = new Map<string, string>();
  private pragmas: Pragma[] | undefined;
  private charactersRead = 0;
  private includeCount = 0;

  constructor(
    private readonly files: readonly SourceFile[],
    private readonly predefined: ReadonlyMap<string, string>,
    private readonly includes: IncludeResolver,
    private readonly diagnostics: Diagnostics,
  ) {
    this.expander = new Expander({ get: (name) => this.macro(name) }, () => this.nextOfSource(), diagnostics);
    this.current = this.open(files[0], []);
  }

  run(): Token[] {
    const tokens: Token[] = [];
    for (;;) {
      const token = this.expander.next();
      if (token.text === '_Pragma') {
        this.pragmaOperator(token);
      } else if (token.kind === 'other') {
        this.reportStray(token);
      } else {
        token.pragmas = this.pragmas;
        this.pragmas = undefined;
        if (tokens.push(token) > LIMITS.tokens) {
          this.diagnostics.fatal('limit-exceeded', token, `the program has more than ${LIMITS.tokens} tokens`);
        }
        if (token.kind === 'end') return tokens;
      }
    }
  }

  private reportStray(token: Token): void {
    if (/^["']/.test(token.text)) {
      this.diagnostics.error('unterminated', token, `the closing ${token.text[0]} is missing from this line`);
      return;
    }
    const code = (token.text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    const help = code === 'FFFD' ? 'save the file as UTF-8' : undefined;
    this.diagnostics.error('invalid-character', token, `'${token.text}' (U+${code}) cannot appear in code`, { help });
  }

  private macro(name: string): Macro | undefined {
    const known = this.macros.get(name);
    const definition = known ? undefined : this.predefined.get(name);
    if (definition === undefined || this.macros.has(name)) return known;
    const [first, ...rest] = tokenize(new SourceFile('<built-in>', name + definition));
    const macro = parseMacro(first, rest, this.diagnostics);
    this.macros.set(name, macro);
    return macro;
  }

  private open(file: SourceFile, conditionals: Conditional[]): OpenFile {
    this.charactersRead += file.text.length;
    if (this.charactersRead > LIMITS.sourceCharacters) {
      const message = `the sources have more than ${LIMITS.sourceCharacters} characters`;
      this.diagnostics.fatal('limit-exceeded', { file: new SourceFile(file.name, ''), start: 0, end: 0 }, message);
    }
    const lexer = new Lexer(file, this.diagnostics);
    return { lexer, lookahead: lexer.next(), conditionals, guard: undefined, atStart: true };
  }

  /** The next token of the current file or, at the end of a top-level source, of the one after it. */
  private take(): Token {
    while (this.current.lookahead.kind === 'end' && this.stack.length === 0 && this.nextFile < this.files.length) {
      this.current = this.open(this.files[this.nextFile++], this.current.conditionals);
    }
    const token = this.current.lookahead;
    if (token.kind !== 'end') this.current.lookahead = this.current.lexer.next();
    return token;
  }

  private restOfLine(): Token[] {
    const tokens: Token[] = [];
    while (!this.current.lookahead.startsLine) {
      if (tokens.push(this.take()) > LIMITS.tokens) {
        this.diagnostics.fatal('limit-exceeded', tokens[0], `this line has more than ${LIMITS.tokens} tokens`);
      }
    }
    return tokens;
  }

  /** The next token that is not part of a directive or a skipped group. */
  private nextOfSource(): Token {
    for (;;) {
      const token = this.take();
      const file = this.current;
      if (token.kind === 'end') {
        for (const { opening } of file.conditionals.splice(0)) {
          this.diagnostics.error('unterminated', opening, `this #${opening.text} has no #endif`);
        }
        const outer = this.stack.pop();
        if (!outer) return token;
        if (file.guard) this.guards.set(token.file.name, file.guard);
        this.current = outer;
        continue;
      }
      if (file.conditionals.length === 0) file.guard = undefined;
      const isDirective = token.startsLine && token.text === '#';
      if (isDirective && !file.lookahead.startsLine) this.directive(this.take(), this.restOfLine());
      file.atStart = false;
      if (!isDirective) return token;
    }
  }

  private directive(name: Token, rest: Token[]): void {
    switch (name.text) {
      case 'define':
        this.define(name, rest);
        break;
      case 'undef':
        if (this.macroName(name, rest)) this.macros.set(rest[0].text, undefined);
        break;
      case 'include':
        this.include(name, rest);
        break;
      case 'if':
      case 'ifdef':
      case 'ifndef': {
        const taken = this.holds(name, rest);
        if (this.current.atStart && name.text === 'ifndef') this.current.guard = rest[0]?.text;
        this.current.conditionals.push({ opening: name, taken, sawElse: false });
        if (!taken) this.skipGroups();
        break;
      }
      case 'elif':
      case 'elifdef':
      case 'elifndef':
      case 'else':
      case 'endif':
        if (!this.continueConditional(name, rest)) this.skipGroups();
        break;
      case 'line':
        this.line(name, this.expander.expandList(rest, name), rest.at(-1) ?? name);
        break;
      case 'error':
      case 'warning':
        this.diagnostics[name.text]('user-message', name, spell(rest) || `#${name.text}`);
        break;
      case 'pragma':
        this.pragma(name, rest);
        break;
      default:
        // `# 12 "file"` is how other preprocessors write `#line`.
        if (name.kind === 'number') this.line(name, [name, ...rest], rest.at(-1) ?? name);
        else this.diagnostics.error('invalid-directive', name, `unknown directive '#${name.text}'`);
    }
  }

  private macroName(directive: Token, rest: readonly Token[]): boolean {
    if (rest[0]?.kind === 'identifier' && rest[0].text !== 'defined') return true;
    this.diagnostics.error('invalid-directive', rest[0] ?? after(directive), `'${directive.text}' needs a macro name`);
    return false;
  }

  private define(directive: Token, rest: readonly Token[]): void {
    const macro = this.macroName(directive, rest) && parseMacro(rest[0], rest.slice(1), this.diagnostics);
    if (!macro) return;
    const { name } = macro;
    const previous = this.macro(name.text);
    if (previous && !sameDefinition(previous, macro)) {
      const notes = this.predefined.has(name.text) ? [] : [{ span: previous.name, message: 'it was defined here' }];
      this.diagnostics.warning('macro-redefined', name, `macro '${name.text}' is redefined`, { notes });
    }
    this.macros.set(name.text, macro);
  }

  private holds(directive: Token, rest: readonly Token[]): boolean {
    if (directive.text.endsWith('def')) {
      return this.macroName(directive, rest) && this.isDefined(rest[0].text) !== directive.text.endsWith('ndef');
    }
    const tokens = this.expander.expandList(rest, directive, (token) =>
      token.text === 'defined' || this.isQuery(token.text) ? this.query(token) : token,
    );
    return evaluateCondition(tokens, directive, this.diagnostics);
  }

  private isDefined(name: string): boolean {
    return this.isQuery(name) || this.macro(name) !== undefined;
  }

  private isQuery(name: string): boolean {
    return name === '__has_include' || COMPILER_QUERIES.has(name);
  }

  /** Answers `defined NAME`, `defined(NAME)`, `__has_include(FILE)` or `__has_builtin(NAME)` and its kin. */
  private query(operator: Token): Token {
    const operand: Token[] = [];
    let token = this.expander.nextUnexpanded();
    if (token.text === '(') {
      for (token = this.expander.nextUnexpanded(); token.text !== ')' && token.kind !== 'end'; ) {
        operand.push(token);
        token = this.expander.nextUnexpanded();
      }
    } else operand.push(token);
    let answer = false;
    if (token.kind === 'end') {
      this.expander.unread([token]);
      this.diagnostics.error('invalid-directive', operator, `the operand of '${operator.text}' is not complete`);
    } else if (operator.text === '__has_include') {
      answer = this.includes.find(this.includePaths(operator, operand)?.paths ?? []) !== undefined;
    } else if (this.macroName(operator, operand)) {
      answer = COMPILER_QUERIES.get(operator.text)?.(operand[0].text) ?? this.isDefined(operand[0].text);
    }
    return tokenAt(operator, 'number', answer ? '1' : '0');
  }

  /** Carries out `#elif`, `#else` or `#endif`, and tells whether the text after it is to be read. */
  private continueConditional(directive: Token, rest: readonly Token[]): boolean {
    const { conditionals } = this.current;
    const conditional = conditionals.at(-1);
    if (!conditional) {
      this.diagnostics.error('invalid-directive', directive, `#${directive.text} has no #if`);
      return true;
    }
    if (directive.text === 'endif') {
      conditionals.pop();
      return true;
    }
    if (conditionals.length === 1) this.current.guard = undefined;
    if (conditional.sawElse) this.diagnostics.error('invalid-directive', directive, `#${directive.text} follows #else`);
    conditional.sawElse = directive.text === 'else';
    if (conditional.taken) return false;
    conditional.taken = conditional.sawElse || this.holds(directive, rest);
    return conditional.taken;
  }

  /** Skips to the next group of the innermost conditional that is chosen, or to its end. */
  private skipGroups(): void {
    let depth = 0;
    for (let token = this.take(); token.kind !== 'end'; token = this.take()) {
      if (!token.startsLine || token.text !== '#' || this.current.lookahead.startsLine) continue;
      const name = this.take();
      if (/^if(n?def)?$/.test(name.text)) depth++;
      else if (depth > 0) depth -= name.text === 'endif' ? 1 : 0;
      else if (ENDS_GROUP.test(name.text) && this.continueConditional(name, this.restOfLine())) return;
    }
  }

  private includePaths(directive: Token, rest: readonly Token[]): { name: string; paths: string[] } | undefined {
    const literal = rest[0]?.kind === 'string' || rest[0]?.text === '<';
    const tokens = literal ? rest : this.expander.expandList(rest, directive);
    const [, quoted, angled] = /^(?:"([^"]+)"|<([^>]+)>)/.exec(spell(tokens)) ?? [];
    const name = quoted ?? angled;
    if (name !== undefined)
      return { name, paths: this.includes.candidates(name, quoted !== undefined, directive.file) };
    this.diagnostics.error('invalid-directive', rest[0] ?? after(directive), 'expected "FILE" or <FILE>');
    return undefined;
  }

  private include(directive: Token, rest: readonly Token[]): void {
    const wanted = this.includePaths(directive, rest);
    if (!wanted) return;
    const file = this.includes.find(wanted.paths);
    if (!file) {
      this.diagnostics.errorAndStop('include-not-found', rest[0], `cannot find '${wanted.name}'`, {
        help: `tried ${wanted.paths.join(', ')}; add its folder with -I, or pass its text in 'headers'`,
      });
      return;
    }
    if (this.readOnce.has(file.name) || this.macro(this.guards.get(file.name) ?? '')) return;
    if (this.stack.push(this.current) > LIMITS.includeDepth) {
      this.diagnostics.fatal('limit-exceeded', rest[0], `#include is nested more than ${LIMITS.includeDepth} deep`, {
        help: "a header that includes itself needs a guard or '#pragma once'",
      });
    }
    if (++this.includeCount > LIMITS.includes) {
      this.diagnostics.fatal('limit-exceeded', rest[0], `more than ${LIMITS.includes} files are included`);
    }
    this.current = this.open(file, []);
  }

  private line(directive: Token, [number, name]: readonly (Token | undefined)[], last: Token): void {
    if (!number || !/^\d{1,10}$/.test(number.text) || (name && name.kind !== 'string')) {
      this.diagnostics.error('invalid-directive', number ?? directive, 'expected a line number and perhaps a "name"');
      return;
    }
    const fileName = name?.text.slice(1, -1).replace(/\\(.)/g, '$1') ?? last.file.position(last.start).file;
    last.file.renumber(last.start, Number(number.text), fileName);
  }

  private pragma(at: Token, tokens: readonly Token[]): void {
    if (tokens[0]?.text === 'once') {
      this.readOnce.add(at.file.name);
      return;
    }
    // The number in `unroll` or `pack` may be a macro. An extension's name is one too, and must stay as it is.
    const pragma = /^(unroll|pack)$/.test(tokens[0]?.text ?? '')
      ? [tokens[0], ...this.expander.expandList(tokens.slice(1), at)]
      : tokens;
    this.pragmas ??= [];
    this.pragmas.push(pragma);
  }

  private pragmaOperator(operator: Token): void {
    const [open, text, close] = [this.expander.next(), this.expander.next(), this.expander.next()];
    if (open.text !== '(' || text.kind !== 'string' || close.text !== ')') {
      this.diagnostics.error('invalid-directive', operator, '_Pragma takes one string in parentheses');
      return;
    }
    const tokens = tokenize(new SourceFile('', text.text.slice(1, -1).replace(/\\(["\\])/g, '$1')));
    this.pragma(
      operator,
      tokens.map((token) =>
        Object.assign(tokenAt(operator, token.kind, token.text), { spaceBefore: token.spaceBefore }),
      ),
    );
  }
}
