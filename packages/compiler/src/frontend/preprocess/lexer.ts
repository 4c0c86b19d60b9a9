import type { Diagnostics } from '../../diagnostics/diagnostics';
import type { SourceFile } from '../../diagnostics/source-file';
import { Token, type TokenKind } from './token';

const PUNCTUATORS =
  '%:%: ... <<= >>= -> ++ -- << >> <= >= == != && || *= /= %= += -= &= ^= |= ## <: :> <% %> %: ' +
  '[ ] ( ) { } . & * + - ~ ! / % < > ^ | ? : ; = , #';
const DIGRAPHS: Record<string, string> = { '<:': '[', ':>': ']', '<%': '{', '%>': '}', '%:': '#', '%:%:': '##' };

/** By first character, longest first. */
const PUNCTUATORS_BY_CODE = Array.from({ length: 128 }, (_, code) =>
  PUNCTUATORS.split(' ').filter((text) => text.charCodeAt(0) === code),
);

const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const DOUBLE_QUOTE = 34;
const QUOTE = 39;
const STAR = 42;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
const SLASH = 47;
const BACKSLASH = 92;
const LOWER_E = 101;
const LOWER_P = 112;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

function isWordCharacter(code: number): boolean {
  if (code < 128) return ((code | 32) >= 97 && (code | 32) <= 122) || isDigit(code) || code === 95 || code === 36;
  return code > 127 && /\p{ID_Continue}/u.test(String.fromCharCode(code));
}

/** Splits one file into preprocessing tokens (C99, "Lexical elements"), on demand. */
export class Lexer {
  private offset = 0;
  private atLineStart = true;
  private readonly text: string;

  constructor(
    readonly file: SourceFile,
    private readonly diagnostics?: Diagnostics,
  ) {
    this.text = file.text;
  }

  next(): Token {
    const before = this.offset;
    this.skipSpace();
    const { text, offset: start } = this;
    const code = text.charCodeAt(start);
    let kind: TokenKind;
    let end = start + 1;
    let spelling: string | undefined;
    if (start >= text.length) {
      kind = 'end';
      end = start;
      this.atLineStart = true;
    } else if (isDigit(code) || (code === DOT && isDigit(text.charCodeAt(end)))) {
      kind = 'number';
      end = this.numberEnd(end);
    } else if (isWordCharacter(code)) {
      kind = 'identifier';
      while (isWordCharacter(text.charCodeAt(end))) end++;
    } else if (code === QUOTE || code === DOUBLE_QUOTE) {
      end = this.quotedEnd(end, code);
      if (text.charCodeAt(end) === code) {
        kind = code === QUOTE ? 'character' : 'string';
        end++;
      } else kind = 'other';
    } else {
      kind = 'other';
      for (const candidate of PUNCTUATORS_BY_CODE[code] ?? []) {
        if (candidate.length === 1 || text.startsWith(candidate, start)) {
          kind = 'punctuator';
          end = start + candidate.length;
          spelling = candidate.length === 1 ? candidate : (DIGRAPHS[candidate] ?? candidate);
          break;
        }
      }
      if ((text.codePointAt(start) ?? 0) > 0xffff) end++;
    }
    const token = new Token(kind, spelling ?? text.slice(start, end), this.file, start, end);
    token.startsLine = this.atLineStart;
    token.spaceBefore = start > before;
    this.atLineStart = false;
    this.offset = end;
    return token;
  }

  private skipSpace(): void {
    const { text } = this;
    let { offset } = this;
    while (offset < text.length) {
      const code = text.charCodeAt(offset);
      if (code === LINE_FEED || code === RETURN) {
        this.atLineStart = true;
        offset++;
      } else if (code === SPACE || (code >= TAB && code < RETURN) || code === 0) {
        offset++;
      } else if (code === SLASH && text.charCodeAt(offset + 1) === SLASH) {
        while (offset < text.length && text.charCodeAt(offset) !== LINE_FEED && text.charCodeAt(offset) !== RETURN) {
          offset++;
        }
      } else if (code === SLASH && text.charCodeAt(offset + 1) === STAR) {
        const close = text.indexOf('*/', offset + 2);
        if (close < 0) {
          const span = { file: this.file, start: offset, end: offset + 2 };
          this.diagnostics?.error('unterminated', span, "this comment has no closing '*/'");
        }
        offset = close < 0 ? text.length : close + 2;
      } else if (code > 127 && /\s/.test(text.charAt(offset))) {
        // No-break spaces from web pages, and byte order marks of files that were joined.
        offset++;
      } else break;
    }
    this.offset = offset;
  }

  private numberEnd(from: number): number {
    for (let end = from; ; end++) {
      const code = this.text.charCodeAt(end);
      if (code === DOT || isWordCharacter(code)) continue;
      const previous = this.text.charCodeAt(end - 1) | 32;
      if ((code !== PLUS && code !== MINUS) || (previous !== LOWER_E && previous !== LOWER_P)) return end;
    }
  }

  /** The offset of the closing quote, or of the end of the line if there is none. */
  private quotedEnd(from: number, quote: number): number {
    for (let end = from; end < this.text.length; end++) {
      const code = this.text.charCodeAt(end);
      if (code === quote || code === LINE_FEED || code === RETURN) return end;
      if (code === BACKSLASH) end++;
    }
    return this.text.length;
  }
}

/** Every token of a file, without the end token. */
export function tokenize(file: SourceFile): Token[] {
  const lexer = new Lexer(file);
  const tokens: Token[] = [];
  for (let token = lexer.next(); token.kind !== 'end'; token = lexer.next()) tokens.push(token);
  return tokens;
}
