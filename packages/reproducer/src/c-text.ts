/** Values as C source. Whatever a text holds, it stays inside its literal or comment. */

import type { ImageFormat, ImageType } from '@texelcl/formats';

/** The last three arguments of every `clEnqueue` call. */
export const NO_EVENTS = '0, NULL, NULL';

const BYTES_PER_LINE = 24;
/** Data longer than this is searched for a repeating part. */
const SHORT_DATA_BYTES = 4096;

export function cNumber(value: number): string {
  if (Number.isNaN(value)) return 'NAN';
  if (!Number.isFinite(value)) return value > 0 ? 'INFINITY' : '-INFINITY';
  if (Object.is(value, -0)) return '-0.0';
  // A whole number beyond a `long long` would be an invalid integer constant.
  return Math.abs(value) >= 2 ** 53 ? value.toExponential() : String(value);
}

/** A compound literal, such as `(size_t[]){4, 4, 1}`. */
export function cList(type: string, values: Iterable<number>): string {
  return `(${type}[]){${Array.from(values, cNumber).join(', ')}}`;
}

export function cSizes(values: readonly number[]): string {
  return cList('size_t', values);
}

/** One literal for each line of the text, in ASCII. */
export function cString(text: string): string {
  const escaped = (byte: number): string => {
    const character = String.fromCharCode(byte);
    if (character === '\n') return '\\n';
    if ('"\\'.includes(character)) return `\\${character}`;
    return byte >= 0x20 && byte < 0x7f ? character : `\\${byte.toString(8).padStart(3, '0')}`;
  };
  // Two question marks together could start a trigraph.
  const literal = (line: string): string =>
    `"${Array.from(new TextEncoder().encode(line), escaped)
      .join('')
      .replace(/\?(?=\?)/g, '?\\')}"`;
  return text
    .split(/(?<=\n)/)
    .map(literal)
    .join('\n    ');
}

export function cComment(text: string): string {
  const lines = text.replace(/\*(?=\/)|\/(?=\*)|\?(?=\?)|\\(?=\s*$)/gm, '$& ').split(/\r\n?|\n/);
  return `/*\n${lines.map((line) => ` * ${line}`.trimEnd()).join('\n')}\n */`;
}

export function cFormat({ order, type }: ImageFormat): string {
  return `(cl_image_format){CL_${order}, CL_${type}}`;
}

export function cImageType(type: ImageType): string {
  return `CL_MEM_OBJECT_IMAGE${type.toUpperCase()}`;
}

/** An array of `size` bytes that starts with `data`, as a statement of `main` and a definition for the end of the file. */
export function cData(name: string, data: Uint8Array, size = data.length): { statement: string; definition: string } {
  const period = data.length > SHORT_DATA_BYTES ? shortestPeriod(data) : data.length;
  const lines: string[] = [];
  for (let at = 0; at < period; at += BYTES_PER_LINE)
    lines.push(`  ${data.subarray(at, Math.min(period, at + BYTES_PER_LINE)).join(',')},`);
  return {
    statement: `extern const unsigned char ${name}_bytes[];\nvoid *${name} = repeated(${name}_bytes, ${period}, ${data.length}, ${Math.max(size, data.length)});`,
    definition: `const unsigned char ${name}_bytes[] = {\n${lines.join('\n') || '  0'}\n};`,
  };
}

/** The least `p` for which each byte equals the one `p` before it, by Knuth, Morris and Pratt's table of borders. */
function shortestPeriod(data: Uint8Array): number {
  const borders = new Uint32Array(data.length);
  for (let at = 1, border = 0; at < data.length; at++) {
    while (border > 0 && data[at] !== data[border]) border = borders[border - 1];
    if (data[at] === data[border]) border++;
    borders[at] = border;
  }
  return data.length - borders[data.length - 1];
}
