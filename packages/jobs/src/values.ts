/** Arguments that are neither images nor buffers, from JSON or from text as it is typed on a command line. */

import { fromHex } from '@exodus/bytes/hex.js';
import { fileTypeOf } from '@texelcl/image-io';
import { evaluate, roundingHint, type Scope, splitOutsideBrackets } from './arithmetic';
import { JobError } from './errors';
import { parseJson } from './parse-job';
import type { NumberLayout, TypeLayout } from './reflection';
import { decodeText } from './text';

/** What values may refer to. */
export interface Surroundings extends Scope {
  read(path: string): Promise<Uint8Array>;
}

const INTEGER = /^([-+]?)(0x[\da-f]+|\d+)(?:ul?|lu?)?$/i;
const DECIMAL = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)[fh]?$/i;
const WORDS = new Map([
  ['true', 1],
  ['false', 0],
  ['nan', Number.NaN],
  ['inf', Infinity],
  ['infinity', Infinity],
]);
const HEX = /^hex:/i;
const JSON_TEXT = /^\s*[{[]/;
const FLOATS = ['half', 'float', 'double'];

export function isFileOfValue(type: TypeLayout, value: unknown): value is string {
  return type.kind !== 'number' && typeof value === 'string' && !HEX.test(value) && !JSON_TEXT.test(value);
}

/** Gives what `queue.run` takes for this type. The runtime checks ranges and fields. */
export async function resolveValue(type: TypeLayout, value: unknown, around: Surroundings): Promise<unknown> {
  if (typeof value === 'string' && HEX.test(value)) return bytesFromHex(type, value);
  if (type.kind === 'number') return resolveNumbers(type, value, around);
  if (typeof value === 'string') {
    if (JSON_TEXT.test(value)) return resolveValue(type, parseJson(value, 'the value'), around);
    if (fileTypeOf(value) === 'raw') return around.read(value);
    if (/\.json$/i.test(value))
      return resolveValue(type, parseJson(decodeText(await around.read(value)), value), around);
    throw new JobError(`'${value}' is not a ${type.name}; give JSON, a .json file or a .raw file`);
  }
  if (typeof value !== 'object' || value === null) return value;
  if (type.kind === 'array' && Array.isArray(value)) {
    const items: unknown[] = [];
    for (const item of value) items.push(await resolveValue(type.element, item, around));
    return items;
  }
  if (!('fields' in type) || Array.isArray(value)) return value;
  const resolved: Record<string, unknown> = { ...value };
  for (const field of type.fields) {
    if (Object.hasOwn(resolved, field.name))
      resolved[field.name] = await resolveValue(field.type, resolved[field.name], around);
  }
  return resolved;
}

/** `hex:0000803f` is the float 1. The runtime could take a typed array for a list of lanes, but never a `DataView`. */
function bytesFromHex(type: TypeLayout, text: string): DataView {
  const digits = text.replace(HEX, '').replace(/\s/g, '');
  if (!/^[\da-f]*$/i.test(digits) || digits.length % 2)
    throw new JobError("'hex:' takes two hexadecimal digits for each byte");
  const { buffer, byteOffset, length } = fromHex(digits);
  if (type.kind !== 'opaque' && length !== type.size)
    throw new JobError(`it has ${length} bytes, and ${type.name} has ${type.size}`);
  return new DataView(buffer, byteOffset, length);
}

async function resolveNumbers(type: NumberLayout, value: unknown, scope: Scope): Promise<unknown> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value))
    throw new JobError(`its type is ${type.name}, and only images and buffers have a size, a format or an output`);
  const lanes: unknown[] = [];
  for (const lane of typeof value === 'string' ? splitLanes(value) : [value].flat()) {
    lanes.push(...(typeof lane === 'string' ? await parseNumbers(type, lane.trim(), scope) : [lane]));
  }
  if (lanes.length === 1) return lanes[0];
  if (lanes.length === type.lanes) return lanes;
  const hint = type.lanes === 1 && lanes.length === 2 ? '; the decimal mark is a point' : '';
  throw new JobError(
    `${type.name} takes ${type.lanes === 1 ? 'one number' : `${type.lanes} numbers`}, not ${lanes.length}${hint}`,
  );
}

/** A list may be in brackets, as `(1, 2)` is. The brackets of `(a + 1) * (b + 1)` are not round the whole. */
function splitLanes(text: string): string[] {
  const inner = /^\s*[[(](.*)[\])]\s*$/s.exec(text)?.[1];
  const isEnclosed = inner !== undefined && splitOutsideBrackets(text.trim(), /[-+*/%<>=&|?,]/g).length === 1;
  return splitOutsideBrackets(isEnclosed ? inner : text, /,/g);
}

async function parseNumbers(
  { scalar, enumerators = {} }: NumberLayout,
  text: string,
  scope: Scope,
): Promise<(number | bigint)[]> {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits && scalar.endsWith('long')) return [BigInt(digits) * (sign === '-' ? -1n : 1n)];
  if (digits) return [Number(digits) * (sign === '-' ? -1 : 1)];
  const decimal = DECIMAL.exec(text);
  if (decimal) return [Number(decimal[1])];
  if (Object.hasOwn(enumerators, text)) return [enumerators[text]];
  const word = WORDS.get(text.replace(/^[-+]/, '').toLowerCase());
  if (word !== undefined) return [text.startsWith('-') ? -word : word];
  if (text === '' || (fileTypeOf(text) && !text.includes(']'))) throw new JobError(`'${text}' is not a number`);

  const values = await evaluate(text, {
    ...scope,
    numbers: new Map([...Object.entries(enumerators), ...scope.numbers]),
  });
  const fraction = FLOATS.includes(scalar) ? undefined : values.map(Number).find((value) => !Number.isInteger(value));
  if (fraction !== undefined)
    throw new JobError(`'${text}' is ${fraction}, which ${scalar} cannot hold${roundingHint(fraction)}`);
  return values;
}
