/** Values that are given as `compare` prints them: as the codes that a pixel stores, in memory order. */

import { formatInfo, formatName, type ImageFormat, srgbToLinear } from '@texelcl/formats';
import { UsageError } from '../../errors';

/** OpenCL C, "Conversion Rules": how far a stored code may be from the unrounded value. */
const WRITE_ERROR_CODES = 0.6;

const isNormalized = (format: ImageFormat): boolean => ['unorm', 'snorm'].includes(formatInfo(format).encoding);

/** No read of a normalised image gives 2 or more, so such whole numbers are codes: its own, or those of an RGBA picture of it. */
export function guessStoredFormat(format: ImageFormat, given: readonly (readonly number[])[]): ImageFormat | undefined {
  const all = given.flat();
  if (!isNormalized(format) || !all.every(Number.isInteger) || all.every((code) => Math.abs(code) <= 1))
    return undefined;
  const { channels, packed } = formatInfo(format);
  if (given.every((codes) => codes.length <= channels.length)) return format;
  return { order: 'RGBA', type: packed ? 'UNORM_INT8' : format.type };
}

/**
 * The colour that the codes stand for, and how far from it the value that was stored may have been. A component that
 * the codes lack is taken from `expected`, and so is no evidence.
 */
export function decodeCodes(
  format: ImageFormat,
  codes: readonly number[],
  expected: readonly number[],
): { color: number[]; error: number } {
  const { channels } = formatInfo(format);
  if (!isNormalized(format)) throw new UsageError(`--codes takes a normalised format, not ${formatName(format)}`);
  const fits = (code: number, at: number): boolean =>
    at < channels.length && Number.isInteger(code) && code >= channels[at].minCode && code <= channels[at].maxCode;
  if (!codes.every(fits)) throw new UsageError(`--got ${codes.join(',')} are not codes of ${formatName(format)}`);
  const color = expected.slice(0, Math.max(...codes.map((_, at) => channels[at].component)) + 1);
  let error = 0;
  for (const [at, code] of codes.entries()) {
    const { component, maxCode, srgb } = channels[at];
    const decode = (each: number): number => (srgb ? srgbToLinear(each / maxCode) : Math.max(-1, each / maxCode));
    color[component] = decode(code);
    error = Math.max(error, Math.abs(decode(code - Math.sign(code || -1) * WRITE_ERROR_CODES) - decode(code)));
  }
  return { color, error };
}
