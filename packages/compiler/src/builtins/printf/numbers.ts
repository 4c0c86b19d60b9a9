/** C's conversions of one number to text. JavaScript's own round ties up, and stop at 100 digits. */

export interface Style {
  readonly flags: string;
  readonly width: number;
  readonly precision?: number;
  readonly letter: string;
}

const RADIXES: Readonly<Record<string, number>> = { o: 8, x: 16, X: 16 };

export function pad(text: string, { flags, width }: Style): string {
  return flags.includes('-') ? text.padEnd(width) : text.padStart(width);
}

export function formatInteger(value: bigint, style: Style): string {
  const { flags, precision, letter } = style;
  const size = value < 0n ? -value : value;
  let digits = (size === 0n && precision === 0 ? '' : size.toString(RADIXES[letter] ?? 10)).padStart(
    precision ?? 0,
    '0',
  );
  if (flags.includes('#') && letter === 'o' && !digits.startsWith('0')) digits = `0${digits}`;
  const base = flags.includes('#') && RADIXES[letter] === 16 && size !== 0n ? '0x' : '';
  const prefix = 'di'.includes(letter) ? signOf(value < 0n, flags) : base;
  return assemble(prefix, digits, precision === undefined, style);
}

export function formatFloat(value: number, style: Style): string {
  const sign = signOf(value < 0 || Object.is(value, -0), style.flags);
  if (!Number.isFinite(value)) return assemble(sign, Number.isNaN(value) ? 'nan' : 'inf', false, style);
  const size = Math.abs(value);
  const { precision = 6 } = style;
  const keepPoint = style.flags.includes('#');
  switch (style.letter.toLowerCase()) {
    case 'f':
      return assemble(sign, fixed(size, precision, keepPoint), true, style);
    case 'e':
      return assemble(sign, scientific(size, precision, keepPoint), true, style);
    case 'a':
      return assemble(`${sign}0x`, hexadecimal(size, style.precision, keepPoint), true, style);
    default:
      return assemble(sign, general(size, Math.max(precision, 1), keepPoint), true, style);
  }
}

function signOf(negative: boolean, flags: string): string {
  return negative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
}

function assemble(prefix: string, digits: string, mayFill: boolean, style: Style): string {
  const fill = mayFill && style.flags.includes('0') && !style.flags.includes('-');
  const text = pad(prefix + (fill ? digits.padStart(style.width - prefix.length, '0') : digits), style);
  return /[A-Z]/.test(style.letter) ? text.toUpperCase() : text;
}

/** A double is `significand * 2^power`. */
function decompose(size: number): { significand: bigint; power: number } {
  const [bits] = new BigUint64Array(Float64Array.of(size).buffer);
  const field = Number(bits >> 52n);
  return { significand: BigInt.asUintN(52, bits) | (field ? 1n << 52n : 0n), power: Math.max(field, 1) - 1075 };
}

function divideToEven(numerator: bigint, denominator: bigint): bigint {
  const quotient = numerator / denominator;
  const twiceRest = 2n * (numerator % denominator);
  return twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** The digits of the whole number nearest to `size * 10^places`. */
function scaledDigits(size: number, places: number): string {
  const { significand, power } = decompose(size);
  const factor = (twos: number, tens: number): bigint =>
    (10n ** BigInt(Math.max(tens, 0))) << BigInt(Math.max(twos, 0));
  return divideToEven(significand * factor(power, places), factor(-power, -places)).toString();
}

function withPoint(digits: string, places: number, keepPoint: boolean): string {
  const padded = digits.padStart(places + 1, '0');
  const point = padded.length - places;
  return `${padded.slice(0, point)}${places > 0 || keepPoint ? '.' : ''}${padded.slice(point)}`;
}

function fixed(size: number, places: number, keepPoint: boolean): string {
  return withPoint(scaledDigits(size, places), places, keepPoint);
}

/** The power of ten of the leading digit, after rounding to so many places beyond it. */
function decimalExponent(size: number, places: number): number {
  const exponent = Number(size.toExponential(100).split('e')[1]);
  return scaledDigits(size, places - exponent).length > places + 1 ? exponent + 1 : exponent;
}

function scientific(size: number, places: number, keepPoint: boolean): string {
  const exponent = decimalExponent(size, places);
  const digits = withPoint(scaledDigits(size, places - exponent), places, keepPoint);
  return `${digits}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

function general(size: number, significant: number, keepZeros: boolean): string {
  const exponent = decimalExponent(size, significant - 1);
  const text =
    exponent < -4 || exponent >= significant
      ? scientific(size, significant - 1, keepZeros)
      : fixed(size, significant - 1 - exponent, keepZeros);
  return keepZeros || !text.includes('.') ? text : text.replace(/\.?0*(?=e|$)/, '');
}

function hexadecimal(size: number, precision: number | undefined, keepPoint: boolean): string {
  const { significand, power } = decompose(size);
  const places = precision ?? significand.toString(16).padStart(14, '0').slice(1).replace(/0+$/, '').length;
  const digits = divideToEven(significand << BigInt(4 * places), 1n << 52n).toString(16);
  const exponent = size === 0 ? 0 : power + 52;
  return `${withPoint(digits, places, keepPoint)}p${exponent < 0 ? '' : '+'}${exponent}`;
}
