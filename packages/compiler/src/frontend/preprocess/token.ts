import type { MacroOrigin, SourceFile, Span } from '../../diagnostics/source-file';

/** `other` is anything that is no C token: harmless in a skipped group or a stringized argument, else an error. */
export type TokenKind = 'identifier' | 'number' | 'character' | 'string' | 'punctuator' | 'other' | 'end';

/** A `#pragma` or `_Pragma`: the tokens after the word. */
export type Pragma = readonly Token[];

export class Token implements Span {
  /** Whether only white space and comments come before it on its line. */
  startsLine = false;
  spaceBefore = false;
  /** Set on the name of a macro met inside that macro's own expansion: it is never expanded again. */
  noExpand = false;
  macro: MacroOrigin | undefined = undefined;
  /** The pragmas that come directly before it. */
  pragmas: readonly Pragma[] | undefined = undefined;

  constructor(
    readonly kind: TokenKind,
    readonly text: string,
    readonly file: SourceFile,
    readonly start: number,
    readonly end: number,
  ) {}
}

/** A new token in the place of `at`. */
export function tokenAt(at: Token, kind: TokenKind, text: string): Token {
  const token = new Token(kind, text, at.file, at.start, at.end);
  token.spaceBefore = at.spaceBefore;
  token.macro = at.macro;
  return token;
}

/** The tokens as text, with one space wherever the source had any. */
export function spell(tokens: readonly Token[]): string {
  return tokens.map((token, index) => (index > 0 && token.spaceBefore ? ` ${token.text}` : token.text)).join('');
}

/** The empty range just after a span, where a missing token belongs. */
export function after(span: Span): Span {
  return { file: span.file, start: span.end, end: span.end };
}
