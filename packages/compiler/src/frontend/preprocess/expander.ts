/**
 * Macro expansion (C99, "Macro replacement").
 *
 * Tokens are pulled through a stack of frames, one for each expansion being read. A macro is active while its frame is
 * on the stack, and its name, met then, is marked for good. Only the expansion of arguments recurses.
 */
import type { Diagnostics } from '../../diagnostics/diagnostics';
import { SourceFile } from '../../diagnostics/source-file';
import { LIMITS } from '../limits';
import { tokenize } from './lexer';
import type { Macro } from './macro';
import { spell, Token, tokenAt } from './token';

interface Frame {
  readonly tokens: readonly Token[];
  index: number;
  readonly macro: Macro | undefined;
}

interface MacroTable {
  get(name: string): Macro | undefined;
}

/** Macros whose value depends on where they are used. */
export const DYNAMIC_MACROS: ReadonlySet<string> = new Set(['__LINE__', '__FILE__', '__COUNTER__']);

export class Expander {
  private readonly frames: Frame[] = [];
  private readonly active = new Set<Macro>();
  private depth = 0;
  private work = 0;
  private counter = 0;

  constructor(
    private readonly macros: MacroTable,
    private readonly readSource: () => Token,
    private readonly diagnostics: Diagnostics,
  ) {}

  /** The next token, fully expanded. */
  next(): Token {
    for (;;) {
      const token = this.nextUnexpanded();
      if (token.kind !== 'identifier' || token.noExpand) return token;
      const macro = this.macros.get(token.text);
      if (!macro) return token;
      if (macro.body.length === 0 && DYNAMIC_MACROS.has(token.text)) return this.dynamicValue(token);
      let args: Token[][] | undefined = [];
      if (macro.parameters) {
        const following = this.nextUnexpanded();
        if (following.text !== '(') {
          this.unread([following]);
          return token;
        }
        args = this.readArguments(token, macro, macro.parameters.size);
      }
      if (!args) continue;
      this.frames.push({ tokens: this.substitute(token, macro, args), index: 0, macro });
      this.active.add(macro);
    }
  }

  nextUnexpanded(): Token {
    while (this.frames.length > 0) {
      const frame = this.frames[this.frames.length - 1] as Frame;
      const token = frame.tokens[frame.index++];
      if (token) {
        const macro = token.kind === 'identifier' && this.macros.get(token.text);
        if (macro && this.active.has(macro)) token.noExpand = true;
        return token;
      }
      this.frames.pop();
      if (frame.macro) this.active.delete(frame.macro);
    }
    return this.readSource();
  }

  /** Expands a list of tokens by itself. `visit` may read on with `nextUnexpanded` and replace what it is given. */
  expandList(tokens: readonly Token[], at: Token, visit?: (token: Token) => Token): Token[] {
    if (++this.depth > LIMITS.nesting) {
      this.diagnostics.fatal('limit-exceeded', at, `macro calls are nested more than ${LIMITS.nesting} deep`);
    }
    const base = this.frames.length;
    this.unread([...tokens, tokenAt(at, 'end', '')]);
    const expanded: Token[] = [];
    for (let token = this.next(); token.kind !== 'end'; token = this.next()) expanded.push(visit?.(token) ?? token);
    this.frames.length = base;
    this.depth--;
    return expanded;
  }

  unread(tokens: readonly Token[]): void {
    this.frames.push({ tokens, index: 0, macro: undefined });
  }

  private dynamicValue(token: Token): Token {
    if (token.text === '__COUNTER__') return tokenAt(token, 'number', String(this.counter++));
    const { file, line } = token.file.position(token.start);
    return token.text === '__LINE__' ? tokenAt(token, 'number', String(line)) : tokenAt(token, 'string', quote(file));
  }

  private readArguments(name: Token, macro: Macro, expected: number): Token[][] | undefined {
    let current: Token[] = [];
    const args = [current];
    const notes = [{ span: macro.name, message: `'${name.text}' is defined here` }];
    let token = this.nextUnexpanded();
    for (let depth = 0; depth > 0 || token.text !== ')'; token = this.nextUnexpanded()) {
      this.spend(name, 1);
      if (token.kind === 'end') {
        this.unread([token]);
        this.diagnostics.error('unterminated', name, `the call of macro '${name.text}' has no closing ')'`, { notes });
        return undefined;
      }
      if (token.text === '(') depth++;
      else if (token.text === ')') depth--;
      if (token.text === ',' && depth === 0 && !(macro.variadic && args.length === expected)) {
        current = [];
        args.push(current);
      } else current.push(token);
    }
    if (expected === 0 && args.length === 1 && current.length === 0) return [];
    if (macro.variadic && args.length === expected - 1) args.push([]);
    if (args.length === expected) return args;
    const takes = `${macro.variadic ? `at least ${expected - 1}` : expected} argument${expected === 1 ? '' : 's'}`;
    const at = args[expected]?.[0] ?? token;
    this.diagnostics.error('macro-arguments', at, `macro '${name.text}' takes ${takes}, not ${args.length}`, { notes });
    return undefined;
  }

  private substitute(use: Token, macro: Macro, args: readonly Token[][]): Token[] {
    const { body, parameters } = macro;
    const argumentOf = (token: Token | undefined): Token[] | undefined =>
      token?.kind === 'identifier' ? args[parameters?.get(token.text) ?? args.length] : undefined;
    const expandedArguments = new Map<Token[], Token[]>();
    const result: Token[] = [];
    let pasting = false;
    // An empty argument beside `##` stands as a placemarker: there is nothing to paste to.
    let leftIsEmpty = false;
    for (let index = 0; index < body.length; index++) {
      const token = body[index] as Token;
      if (token.text === '##') {
        pasting = true;
        continue;
      }
      const argument = argumentOf(token);
      let piece: Token[];
      if (parameters && token.text === '#') {
        const text = spell(argumentOf(body[++index]) ?? []);
        this.spend(use, text.length >> 3);
        piece = [tokenAt(use, 'string', stringize(text))];
      } else if (!argument) {
        const placed = new Token(token.kind, token.text, use.file, use.start, use.end);
        placed.macro = { name: macro.name.text, spelling: token };
        piece = [placed];
      } else if (pasting || body[index + 1]?.text === '##') {
        piece = argument.map(copy);
      } else {
        const expanded = expandedArguments.get(argument) ?? this.expandList(argument.map(copy), use);
        expandedArguments.set(argument, expanded);
        piece = expanded.map(copy);
      }
      this.spend(use, piece.length);
      const first = piece[0];
      if (first) first.spaceBefore = token.spaceBefore;
      const left = pasting && !leftIsEmpty ? result.at(-1) : undefined;
      if (left?.text === ',' && macro.variadic && argument === args.at(-1)) {
        // GNU: `, ## __VA_ARGS__` drops the comma where there are no variable arguments.
        if (!first) result.pop();
      } else if (left && first) {
        result.pop();
        piece.splice(0, 1, ...this.paste(left, first, use));
      }
      for (const item of piece) result.push(item);
      leftIsEmpty = !first && (!pasting || leftIsEmpty);
      pasting = false;
    }
    this.spend(use, 1);
    if (result[0]) result[0].spaceBefore = use.spaceBefore;
    return result;
  }

  private paste(left: Token, right: Token, use: Token): Token[] {
    const text = left.text + right.text;
    this.spend(use, text.length >> 3);
    const [token, surplus] = tokenize(new SourceFile('', text));
    if (token && !surplus && token.end === text.length) {
      const pasted = tokenAt(use, token.kind, token.text);
      pasted.spaceBefore = left.spaceBefore;
      return [pasted];
    }
    this.diagnostics.error('invalid-paste', use, `pasting forms '${text}', which is not a token`);
    return [left, right];
  }

  private spend(at: Token, tokens: number): void {
    this.work += tokens;
    if (this.work > LIMITS.macroTokens) {
      this.diagnostics.fatal('limit-exceeded', at, `macros expand to more than ${LIMITS.macroTokens} tokens`);
    }
  }
}

function copy(token: Token): Token {
  const result = tokenAt(token, token.kind, token.text);
  result.noExpand = token.noExpand;
  return result;
}

const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** Only the quotes and backslashes of string and character literals are escaped. */
function stringize(text: string): string {
  if (!/["']/.test(text)) return `"${text}"`;
  const tokens = tokenize(new SourceFile('', text));
  return `"${spell(tokens.map((t) => (t.kind === 'other' ? t : tokenAt(t, t.kind, quote(t.text).slice(1, -1)))))}"`;
}
