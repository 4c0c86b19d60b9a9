/** Pieces of OpenCL C text that the image built-ins share. */
import type { BuiltinTable } from '../overload';

/** The statement that names the format of `image`. */
export const FORMAT = 'int order = __image_order(image), type = __image_type(image);';

/** A function with one overload. `head` is its result type and its name. */
export function helper(head: string, parameters: readonly string[], body: () => string): BuiltinTable {
  const [result, name] = head.split(' ');
  return { [name]: () => [{ result, parameters, body }] };
}

/** A `switch` whose arms all return. Values with the same text share an arm, and the commonest text is the default. */
export function cases(selector: string, rows: readonly (readonly [value: number, statements: string])[]): string {
  const labels = new Map<string, string[]>();
  for (const [value, text] of rows) labels.set(text, [...(labels.get(text) ?? []), `case ${value}:`]);
  const [[otherwise], ...arms] = [...labels].sort(([, a], [, b]) => b.length - a.length);
  return `switch (${selector}) {\n${arms.map(([text, values]) => `${values.join(' ')} ${text}`).join('\n')}\n}\n${otherwise}`;
}

export function floatLiteral(value: number): string {
  return `${Math.fround(value).toExponential()}f`;
}
