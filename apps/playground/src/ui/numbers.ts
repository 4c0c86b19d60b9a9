/** Up to `digits` significant digits, without trailing zeros. Whole numbers are given in full. */
export function shortNumber(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '∞' : '-∞';
  if (Number.isInteger(value) && Math.abs(value) < 1e10) return String(value);
  const magnitude = Math.abs(value);
  return magnitude < 1e-4 || magnitude >= 1e10
    ? value.toExponential(digits - 2)
    : String(Number(value.toPrecision(digits)));
}

export function shortVector(values: readonly number[], digits = 4): string {
  return `(${values.map((value) => shortNumber(value, digits)).join(', ')})`;
}

export function percent(weight: number): string {
  return `${Number((100 * weight).toFixed(1))}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}
