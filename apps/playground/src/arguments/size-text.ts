import type { Size } from '@texelcl/jobs';

export function sizeText(size: Size | undefined): string {
  return [size ?? []].flat().join(' × ');
}

/** A side that is not plainly a whole number is left to the job, which reads `src.width` and explains mistakes. */
export function parseSize(text: string): Size | undefined {
  if (text === '') return undefined;
  const numbers = text.split(/\s*[x×,]\s*|\s+/i);
  const sides = numbers.every((side) => /^\d{1,10}$/.test(side)) ? numbers.map(Number) : text.split(/\s*×\s*/);
  return sides.length > 3 || (sides.length === 1 && typeof sides[0] === 'string') ? text : sides;
}
