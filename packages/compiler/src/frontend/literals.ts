/** The values of number, character and string tokens (C99, "Constants" and "String literals"). */
import type { Diagnostics } from '../diagnostics/diagnostics';
import type { Token } from './preprocess/token';

type NumberLiteral =
  | { kind: 'integer'; value: bigint; unsigned: boolean; long: boolean; decimal: boolean }
  /** `forNarrowing` becomes the right float or half, where `value` may have been rounded onto a tie. */
  | { kind: 'float'; value: number; forNarrowing: number; suffix: '' | 'f' | 'h' | 'l' }
  | { kind: 'invalid'; reason: string };

const INTEGER = /^(?:0x([\da-f]+)|0b([01]+)|(\d+))(u?l{0,2}|l{1,2}u)$/i;
const DECIMAL_FLOAT = /^((?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+)([fhl]?)$/i;
const HEX_FLOAT = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)([fhl]?)$/i;
const MAX_DIGITS = 2000;

export function readNumber(text: string): NumberLiteral {
  if (text.length > MAX_DIGITS) return { kind: 'invalid', reason: `a number has at most ${MAX_DIGITS} digits` };
  const integer = INTEGER.exec(text);
  if (integer) {
    const [, hex, binary, digits = '', suffix = ''] = integer;
    const octal = digits.length > 1 && digits.startsWith('0');
    if (octal && /[89]/.test(digits)) return { kind: 'invalid', reason: `'${text}' is not a valid octal number` };
    const value = BigInt(hex ? `0x${hex}` : binary ? `0b${binary}` : octal ? `0o${digits}` : digits);
    if (value >> 64n) return { kind: 'invalid', reason: `'${text}' is too large for any integer type` };
    const unsigned = suffix !== '' && /u/i.test(suffix);
    return { kind: 'integer', value, unsigned, long: suffix.length > +unsigned, decimal: digits !== '' && !octal };
  }
  const decimal = DECIMAL_FLOAT.exec(text);
  const hex = decimal ? null : HEX_FLOAT.exec(text);
  const suffix = (decimal?.[2] ?? hex?.[4])?.toLowerCase() as '' | 'f' | 'h' | 'l';
  if (decimal) {
    const [, whole, fraction = '', exponent = '0'] = /^(\d*)\.?(\d*)(?:e(.+))?$/i.exec(decimal[1]) as RegExpExecArray;
    const value = Number(decimal[1]);
    const exact = { digits: whole + fraction, radix: 10n, power: Number(exponent) - fraction.length };
    return { kind: 'float', value, forNarrowing: offTie(value, exact), suffix };
  }
  if (!hex) {
    const hint = /^\d+f$/i.test(text) ? `: a float needs a point, as in '${text.slice(0, -1)}.0f'` : '';
    return { kind: 'invalid', reason: `'${text}' is not a valid number${hint}` };
  }
  const [, whole = '', fraction = '', exponent = ''] = hex;
  const significand = Number(BigInt(`0x${whole}${fraction}`));
  // In two steps, as 2 to the whole power may overflow or underflow where the product does not.
  const power = Number(exponent) - 4 * fraction.length;
  const half = Math.trunc(power / 2);
  const value = significand === 0 ? 0 : significand * 2 ** half * 2 ** (power - half);
  return {
    kind: 'float',
    value,
    forNarrowing: offTie(value, { digits: `0x${whole}${fraction}`, radix: 2n, power }),
    suffix,
  };
}

const BITS = new DataView(new ArrayBuffer(8));

/** Moves a double that may be a tie between two floats or halves one step towards the number `digits * radix^power`. */
function offTie(value: number, { digits, radix, power }: { digits: string; radix: bigint; power: number }): number {
  BITS.setFloat64(0, value);
  const mayBeTie = (BITS.getUint32(4) & 0x0fff_ffff) === 0 && value >= 2 ** -150 && value < 2 ** 128;
  if (!mayBeTie) return value;
  // Both sides are scaled to whole numbers.
  const exact = (BigInt(digits) * radix ** BigInt(Math.max(power, 0))) << 200n;
  const rounded = BigInt(value * 2 ** 200) * radix ** BigInt(Math.max(-power, 0));
  if (exact !== rounded) BITS.setBigUint64(0, BITS.getBigUint64(0) + (exact > rounded ? 1n : -1n));
  return BITS.getFloat64(0);
}

const ESCAPES: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 };
const PIECE = /\\(?:([0-7]{1,3})|x([\da-fA-F]*)|u([\da-fA-F]{4})|U([\da-fA-F]{8})|(.))|[^\\]+/gsu;

/** The bytes between the quotes of a string or character token, in UTF-8. */
export function quotedBytes(token: Token, diagnostics: Diagnostics): number[] {
  const bytes: number[] = [];
  for (const [piece, octal, hex, short, long, simple] of token.text.slice(1, -1).matchAll(PIECE)) {
    const universal = short ?? long;
    const digits = octal ?? hex ?? universal;
    const code = digits === undefined ? ESCAPES[simple ?? ''] : Number.parseInt(digits, octal ? 8 : 16);
    if (code !== undefined && !(code <= (universal ? 0x10ffff : 0xff))) {
      diagnostics.error('invalid-literal', token, `the escape sequence '${piece}' is not valid`);
    } else if (code !== undefined && !universal) {
      bytes.push(code);
    } else {
      const text = code === undefined ? (simple ?? piece) : String.fromCodePoint(code);
      for (const byte of new TextEncoder().encode(text)) bytes.push(byte);
    }
  }
  return bytes;
}

/** The `int` that a character token stands for. `char` is signed. */
export function characterValue(token: Token, diagnostics: Diagnostics): number {
  const bytes = quotedBytes(token, diagnostics);
  if (token.text.length === 2) diagnostics.error('invalid-literal', token, 'a character constant cannot be empty');
  const value = bytes.reduce((sum, byte) => (sum << 8) | byte, 0);
  return bytes.length === 1 ? (value << 24) >> 24 : value;
}
