/** The format strings of OpenCL C's `printf`. */

export interface Conversion {
  /** As it was written, such as `%-8.3v4hlf`. */
  readonly text: string;
  readonly flags: string;
  /** `*` takes an argument of its own. */
  readonly width?: number | '*';
  readonly precision?: number | '*';
  /** 1 without a vector specifier. */
  readonly lanes: number;
  /** The width of a lane that the length modifier names. */
  readonly bits?: number;
  readonly letter: string;
}

/** Plain text, a conversion, or a `%` that starts none, which is printed as it stands. */
export type Piece = string | Conversion | { readonly invalid: string };

const PIECE =
  /[^%]+|%%|%([-+ #0]*)(\d+|\*)?(?:\.(\d+|\*|))?(?:v(16|[2348]))?(hh|hl|h|ll|l|z|t)?([diouxXfFeEgGaAcsp])|%[!-$&-~]?/g;
const LENGTH_BITS: Readonly<Record<string, number>> = { hh: 8, h: 16, hl: 32, l: 64, ll: 64, z: 32, t: 32 };

export function parseFormat(format: string): Piece[] {
  return Array.from(format.matchAll(PIECE), ([text, flags, width, precision, lanes, length, letter]): Piece => {
    if (text === '%%') return '%';
    if (!letter) return text.startsWith('%') ? { invalid: text } : text;
    return {
      text,
      flags,
      width: amount(width),
      precision: amount(precision),
      lanes: Number(lanes ?? 1),
      bits: LENGTH_BITS[length],
      letter,
    };
  });
}

export function isConversion(piece: Piece): piece is Conversion {
  return typeof piece === 'object' && 'letter' in piece;
}

export function takesFloat({ letter }: Conversion): boolean {
  return /[fega]/i.test(letter);
}

function amount(text: string | undefined): number | '*' | undefined {
  return text === undefined || text === '*' ? text : Number(text);
}
