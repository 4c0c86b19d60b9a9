/**
 * Arithmetic in sizes and arguments, such as `ceil(src.width / 2)` or `1 / peak[0]`. It has C's operators, but every
 * number is a double: `7 / 2` is 3.5.
 */

import { didYouMean } from '@texelcl/formats';
import jsep from 'jsep';
import { JobError } from './errors';
import type { Amount } from './job';
import { type JobObject, sidesOf } from './job-object';
import { unpackNumbers } from './number-arrays';
import type { TypeLayout } from './reflection';

/** What names mean at one place in a job. */
export interface Scope {
  /** Counters and constants. A constant is a function, since it may rest on an image that is not made yet. */
  readonly numbers: ReadonlyMap<string, number | (() => Promise<number>)>;
  /** Whether the name is that of one object, of a list of them, or of neither. */
  kindOf(name: string): 'object' | 'list' | undefined;
  /** Takes `level[2]` for a member of a list. Rejects if there is no such object. */
  find(name: string): Promise<JobObject>;
  /** Bytes of a buffer, as earlier steps have left it. Only arguments may ask. */
  readonly readBuffer?: (buffer: BufferObject, offset: number, size: number) => Promise<Uint8Array>;
}

type BufferObject = Extract<JobObject, { kind: 'buffer' }>;
type Node = jsep.CoreExpression;

/** An element of a buffer, or a field or lane of one. */
interface Place {
  readonly buffer: BufferObject;
  readonly offset: number;
  readonly layout: TypeLayout;
}

const OPERATORS = new Map<string, (a: number, b: number) => number | boolean>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['**', (a, b) => a ** b],
  ['<<', (a, b) => Math.floor(a) * 2 ** b],
  ['>>', (a, b) => Math.floor(a / 2 ** b)],
  ['&', (a, b) => Number(bitsOf(a) & bitsOf(b))],
  ['|', (a, b) => Number(bitsOf(a) | bitsOf(b))],
  ['<', (a, b) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
  ['==', (a, b) => a === b],
  ['!=', (a, b) => a !== b],
  ['&&', (a, b) => a !== 0 && b !== 0],
  ['||', (a, b) => a !== 0 || b !== 0],
]);

const MATH = [
  'abs',
  'ceil',
  'floor',
  'round',
  'min',
  'max',
  'pow',
  'sqrt',
  'exp',
  'log',
  'log2',
  'sin',
  'cos',
] as const;
const FUNCTIONS = new Map<string, (...values: number[]) => number>([
  ...MATH.map((name) => [name, Math[name]] as const),
  ['roundUp', roundUp],
  // A kernel finds the largest of positive floats with `atomic_max` on their bits.
  ['as_float', (bits) => new Float32Array(Uint32Array.of(bits).buffer)[0]],
]);

const IMAGE_SIDES = {
  width: 'width',
  height: 'height',
  depth: 'depth',
  layers: 'arraySize',
  levels: 'numMipLevels',
} as const;
/** A number as C writes it, which may be hexadecimal or have a suffix. */
const C_LITERAL = /(?<![\w.])(0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)[fhul]*(?!\w)/gi;
/** An image's name may have a hyphen, which would otherwise subtract. */
const SIDE_OF_HYPHENATED_NAME = /^([A-Za-z_][\w-]*)\.([a-z]+)$/;
const MAX_LENGTH = 1000;

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

/** One number, or every lane of a buffer's element where the text names just that. */
export async function evaluate(text: string, scope: Scope): Promise<(number | bigint)[]> {
  const [, name, side] = SIDE_OF_HYPHENATED_NAME.exec(text) ?? [];
  if (name && scope.kindOf(name) === 'object') return [sideOf(await scope.find(name), name, side)];
  const tree = parse(text);
  const place = await placeOf(tree, scope);
  return place ? readPlace(place, scope) : [await numberOf(tree, scope)];
}

export async function evaluateNumber(amount: Amount, scope: Scope): Promise<number> {
  if (typeof amount === 'number') return amount;
  return Number((await evaluate(amount.trim(), scope))[0]);
}

export async function evaluateCount(amount: Amount, scope: Scope, least = 0): Promise<number> {
  const value = await evaluateNumber(amount, scope);
  if (Number.isSafeInteger(value) && value >= least) return value;
  const given = typeof amount === 'number' ? `${value} is` : `'${amount}' is ${value},`;
  throw new JobError(`${given} not a whole number from ${least} up${roundingHint(value)}`);
}

export function roundingHint(value: number): string {
  return Number.isFinite(value) && !Number.isInteger(value) ? '; round it with floor() or ceil()' : '';
}

/** Splits at each `separator` that is outside all brackets: `min(a, b), 2` has two parts. */
export function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  let depth = 0;
  const outside = text.replace(/./gs, (character) => {
    if ('(['.includes(character)) depth++;
    else if (')]'.includes(character)) depth--;
    else if (depth > 0) return '_';
    return character;
  });
  const cuts = [...outside.matchAll(separator)];
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, index) => text.slice(start, cuts[index]?.index).trim());
}

function parse(text: string): Node {
  if (text.length > MAX_LENGTH) throw new JobError(`arithmetic may have at most ${MAX_LENGTH} characters`);
  try {
    return jsep(text.replace(C_LITERAL, (_, digits: string) => String(Number(digits)))) as Node;
  } catch (cause) {
    const reason = (cause as { description?: string }).description?.trim().toLowerCase();
    throw new JobError(`'${text}' is not a number${reason ? `, and as arithmetic it has a fault: ${reason}` : ''}`, {
      cause,
    });
  }
}

async function numberOf(node: Node, scope: Scope): Promise<number> {
  const inner = (child: jsep.Expression): Promise<number> => numberOf(child as Node, scope);
  switch (node.type) {
    case 'Literal':
      if (typeof node.value === 'number' || typeof node.value === 'boolean') return Number(node.value);
      throw new JobError(`${node.raw} is not a number`);
    case 'Identifier': {
      const value = scope.numbers.get(node.name);
      if (value !== undefined) return typeof value === 'number' ? value : value();
      const hint = scope.kindOf(node.name)
        ? `; write ${node.name}.width or ${node.name}[0]`
        : didYouMean(node.name, scope.numbers.keys());
      throw new JobError(`'${node.name}' is not a number${hint}`);
    }
    case 'UnaryExpression': {
      const value = await inner(node.argument);
      if (node.operator === '~') return Number(~bitsOf(value));
      return node.operator === '!' ? Number(value === 0) : node.operator === '-' ? -value : value;
    }
    case 'BinaryExpression': {
      const operator = OPERATORS.get(node.operator);
      if (!operator)
        throw new JobError(`there is no operator ${node.operator}; they are ${[...OPERATORS.keys()].join(' ')}`);
      return Number(operator(await inner(node.left), await inner(node.right)));
    }
    case 'ConditionalExpression':
      return inner((await inner(node.test)) !== 0 ? node.consequent : node.alternate);
    case 'CallExpression': {
      const values: number[] = [];
      for (const argument of node.arguments) values.push(await inner(argument));
      return call(String(node.callee.name), values);
    }
    case 'MemberExpression':
      return memberOf(node, scope);
    default:
      throw new JobError('this is not one number: an operator is missing, or a comma is out of place');
  }
}

function call(name: string, values: readonly number[]): number {
  const known = FUNCTIONS.get(name);
  const names = [...FUNCTIONS.keys()];
  if (!known)
    throw new JobError(`there is no function '${name}'${didYouMean(name, names) || `; they are ${names.join(', ')}`}`);
  const takesMore = name === 'min' || name === 'max';
  if (values.length === known.length || (takesMore && values.length > known.length)) return known(...values);
  throw new JobError(`${name} takes ${known.length === 1 ? 'one number' : 'two numbers'}, not ${values.length}`);
}

async function memberOf(node: jsep.MemberExpression, scope: Scope): Promise<number> {
  const place = await placeOf(node, scope);
  if (place) {
    if (place.layout.kind === 'number' && place.layout.lanes === 1) return Number((await readPlace(place, scope))[0]);
    throw new JobError(`arithmetic is on single numbers, not on a ${place.layout.name}; choose a lane or a field`);
  }
  const name = await objectNameOf(node.object as Node, scope);
  if (name === undefined || node.computed)
    throw new JobError('an image has sides, such as .width, and only a buffer has elements');
  return sideOf(await scope.find(name), name, String(node.property.name));
}

function sideOf(object: JobObject, name: string, side: string): number {
  const [width, height = 1, depth = 1] = sidesOf(object);
  const sides: Record<string, number> =
    object.kind === 'image'
      ? Object.fromEntries(Object.entries(IMAGE_SIDES).map(([key, field]) => [key, object.memory[field]]))
      : { length: width * height * depth, width, height, depth };
  for (const [axis, letter] of [...'XYZ'].entries())
    sides[`spacing${letter}`] = object.metadata?.geometry?.spacing[axis] ?? 1;
  if (Object.hasOwn(sides, side)) return sides[side];
  const hint = didYouMean(side, Object.keys(sides)) || `; the sides are ${Object.keys(sides).join(', ')}`;
  throw new JobError(`'${name}.${side}' is not a side of ${object.kind === 'image' ? 'an image' : 'a buffer'}${hint}`);
}

/** `src`, or `level[i + 1]` with its index worked out. */
async function objectNameOf(node: Node, scope: Scope): Promise<string | undefined> {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression' || !node.computed || scope.kindOf(String(node.object.name)) !== 'list')
    return undefined;
  return `${node.object.name}[${await numberOf(node.property as Node, scope)}]`;
}

/** Where `sums[2]`, `sums[2].x` or `stats[0].count` lies. */
async function placeOf(node: Node, scope: Scope): Promise<Place | undefined> {
  if (node.type !== 'MemberExpression' || (await objectNameOf(node, scope)) !== undefined) return undefined;
  const key = node.computed ? await numberOf(node.property as Node, scope) : String(node.property.name);
  const name = await objectNameOf(node.object as Node, scope);
  if (name === undefined) {
    const outer = await placeOf(node.object as Node, scope);
    return outer && partOf(outer, key);
  }
  const buffer = await scope.find(name);
  if (buffer.kind !== 'buffer' || typeof key !== 'number') return undefined;
  const { element, memory } = buffer;
  const layout = { ...element, kind: 'array', name: `'${name}'`, element, length: memory.size / element.size } as const;
  return partOf({ buffer, offset: 0, layout }, key);
}

function partOf({ buffer, offset, layout }: Place, key: number | string): Place {
  if (layout.kind === 'array' && typeof key === 'number') {
    if (!Number.isInteger(key) || key < 0 || key >= layout.length) {
      throw new JobError(`${layout.name} has the elements 0 to ${layout.length - 1}, not ${key}`);
    }
    return { buffer, offset: offset + key * layout.element.size, layout: layout.element };
  }
  const field = 'fields' in layout && layout.fields.find(({ name }) => name === key);
  if (field) return { buffer, offset: offset + field.offset, layout: field.type };
  if (layout.kind === 'number') {
    const lane =
      typeof key === 'number' ? key : /^s[\da-f]$/i.test(key) ? Number.parseInt(key[1], 16) : [...'xyzw'].indexOf(key);
    // A 3-vector takes the room of four lanes.
    const size = layout.size / (layout.lanes === 3 ? 4 : layout.lanes);
    if (Number.isInteger(lane) && lane >= 0 && lane < layout.lanes) {
      return { buffer, offset: offset + lane * size, layout: { ...layout, name: layout.scalar, lanes: 1, size } };
    }
  }
  throw new JobError(`${layout.name} has no part '${key}'`);
}

async function readPlace({ buffer, offset, layout }: Place, { readBuffer }: Scope): Promise<(number | bigint)[]> {
  if (layout.kind !== 'number') throw new JobError(`a ${layout.name} is not a number; choose one of its parts`);
  if (!readBuffer) throw new JobError("only a kernel's argument can be taken from a buffer");
  return unpackNumbers(await readBuffer(buffer, offset, layout.size), layout);
}

function bitsOf(value: number): bigint {
  if (!Number.isInteger(value)) throw new JobError(`&, | and ~ take whole numbers, not ${value}`);
  return BigInt(value);
}
