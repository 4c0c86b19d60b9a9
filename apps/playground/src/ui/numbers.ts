import { formatInfo, type ImageFormat } from '@texelcl/formats';

/**
 * About `digits` significant digits, without trailing zeros. No digit before the point is rounded away, and a number
 * that is not whole never reads as if it were.
 */
export function shortNumber(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '∞' : '-∞';
  const magnitude = Math.abs(value);
  if (Number.isInteger(value) && magnitude < 1e10) return String(value);
  const rounded = Number(value.toPrecision(digits));
  if (magnitude < 1e-4 || magnitude >= 1e10) return rounded.toExponential();
  return Number.isInteger(rounded) && digits < 9 ? shortNumber(value, digits + 1) : String(rounded);
}

/** The fewest digits that read back as the same 32-bit float. */
export function floatNumber(value: number): string {
  const digits = [6, 7, 8].find((each) => Math.fround(Number(value.toPrecision(each))) === Math.fround(value));
  return shortNumber(Number.isInteger(value) ? value : Number(value.toPrecision(digits ?? 9)), digits ?? 9);
}

/** A component of a texel. Five digits tell any two normalised codes apart. */
export function texelNumber(value: number, format: ImageFormat | undefined): string {
  return format && formatInfo(format).encoding !== 'float' ? shortNumber(value, 5) : floatNumber(value);
}

export function shortVector(values: readonly number[], digits = 4): string {
  return `(${values.map((value) => shortNumber(value, digits)).join(', ')})`;
}

/** Reads a number as OpenCL C or a job would have it: `0.5f`, `1e-3`, `0x10`, `nan`, `-inf`. */
export function parseNumber(text: string): number | undefined {
  if (/^[-+]?nan$/i.test(text)) return Number.NaN;
  const number = Number(
    text.replace(/^([-+]?)(inf|infinity|∞)$/i, '$1Infinity').replace(/^([-+]?[\d.]+(e[-+]?\d+)?)f$/i, '$1'),
  );
  return text === '' || Number.isNaN(number) ? undefined : number;
}

export function percent(weight: number, digits = 3): string {
  return `${shortNumber(Number((100 * weight).toPrecision(digits)), digits)}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}
