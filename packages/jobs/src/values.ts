/** Arguments that are neither images nor buffers, from JSON or from text as it is typed on a command line. */

import { didYouMean } from '@texelcl/formats';
import { fileTypeOf } from '@texelcl/image-io';
import { JobError } from './errors';
import { parseJson } from './parse-job';
import type { NumberLayout, TypeLayout } from './reflection';
import { type FindImage, imageSide } from './size';
import { decodeText } from './text';

/** What values may refer to. */
export interface Surroundings {
  readonly findImage: FindImage;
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

/** Gives what `queue.run` takes for this type. The runtime checks ranges and fields. */
export async function resolveValue(type: TypeLayout, value: unknown, around: Surroundings): Promise<unknown> {
  if (type.kind === 'number') return resolveNumbers(type, value, around.findImage);
  if (typeof value === 'string') {
    if (/^\s*[{[]/.test(value)) return resolveValue(type, parseJson(value, 'the value'), around);
    if (fileTypeOf(value) === 'raw') return around.read(value);
    if (/\.json$/i.test(value))
      return resolveValue(type, parseJson(decodeText(await around.read(value)), value), around);
    throw new JobError(`'${value}' is not a ${type.name}; give JSON, a .json file or a .raw file`);
  }
  if (typeof value !== 'object' || value === null) return value;
  if (type.kind === 'array' && Array.isArray(value))
    return Promise.all(value.map((item) => resolveValue(type.element, item, around)));
  if (!('fields' in type) || Array.isArray(value)) return value;
  const resolved: Record<string, unknown> = { ...value };
  for (const field of type.fields) {
    if (Object.hasOwn(resolved, field.name))
      resolved[field.name] = await resolveValue(field.type, resolved[field.name], around);
  }
  return resolved;
}

async function resolveNumbers(type: NumberLayout, value: unknown, findImage: FindImage): Promise<unknown> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value))
    throw new JobError(`its type is ${type.name}, and only images and buffers have a size, a format or an output`);
  const given = typeof value === 'string' ? value.replace(/^\s*[[(](.*)[\])]\s*$/s, '$1').split(',') : [value].flat();
  const lanes: unknown[] = [];
  for (const lane of given)
    lanes.push(typeof lane === 'string' ? await parseNumber(type, lane.trim(), findImage) : lane);
  if (lanes.length === 1) return lanes[0];
  if (lanes.length === type.lanes) return lanes;
  const hint = type.lanes === 1 && lanes.length === 2 ? '; the decimal mark is a point' : '';
  throw new JobError(
    `${type.name} takes ${type.lanes === 1 ? 'one number' : `${type.lanes} numbers`}, not ${lanes.length}${hint}`,
  );
}

async function parseNumber(
  { scalar, enumerators = {} }: NumberLayout,
  text: string,
  findImage: FindImage,
): Promise<number | bigint> {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits && scalar.endsWith('long')) return BigInt(digits) * (sign === '-' ? -1n : 1n);
  if (digits) return Number(digits) * (sign === '-' ? -1 : 1);
  const decimal = DECIMAL.exec(text);
  if (decimal) return Number(decimal[1]);
  if (Object.hasOwn(enumerators, text)) return enumerators[text];
  const word = WORDS.get(text.replace(/^[-+]/, '').toLowerCase());
  if (word !== undefined) return text.startsWith('-') ? -word : word;
  const side = fileTypeOf(text) ? undefined : await imageSide(text, findImage);
  if (side !== undefined) return side;
  throw new JobError(`'${text}' is not a number${didYouMean(text, Object.keys(enumerators))}`);
}
