/** A buffer of a job, from and to its files. The kernel's parameter says what the elements are. */

import type { ChannelType, ImageFormat } from '@texelcl/formats';
import {
  decodeArray,
  descriptorOfSize,
  encodeArray,
  encodeImage,
  type FileType,
  fileTypeOf,
  sizeOf,
} from '@texelcl/image-io';
import { type Metadata, metadataOf } from '@texelcl/image-io/internal';
import { type Buffer, type Context, packValue } from '@texelcl/runtime';
import { evaluateCount } from './arithmetic';
import type { BufferDeclaration } from './declarations';
import { JobError, within } from './errors';
import type { Input } from './input';
import type { BufferShape } from './job-object';
import { arrayToBuffer, bufferToArray, elementsOf } from './number-arrays';
import { parseJson } from './parse-job';
import type { NumberLayout, TypeLayout } from './reflection';
import { product, resolveSize } from './size';
import { decodeText } from './text';
import { resolveValue, type Surroundings } from './values';

interface BufferContents extends BufferShape, Metadata {
  readonly data?: Uint8Array;
  /** In the buffer that it lies over. */
  readonly offset?: number;
}

interface Elements extends Metadata {
  readonly data: Uint8Array;
  readonly sides?: readonly number[];
}

interface BufferSurroundings extends Surroundings {
  readonly input: Input | undefined;
  /** The buffer whose storage it shares. */
  readonly parent: Buffer | undefined;
  readonly warn: (message: string) => void;
  /** The size of the job's first input. */
  defaultSides(): Promise<readonly number[] | undefined>;
}

const BYTE: NumberLayout = { kind: 'number', name: 'uchar', scalar: 'uchar', lanes: 1, size: 1, align: 1 };
const CHANNEL_TYPES: Partial<Record<NumberLayout['scalar'], ChannelType>> = {
  char: 'SIGNED_INT8',
  short: 'SIGNED_INT16',
  int: 'SIGNED_INT32',
  uint: 'UNSIGNED_INT32',
  uchar: 'UNORM_INT8',
  ushort: 'UNORM_INT16',
  half: 'HALF_FLOAT',
  float: 'FLOAT',
};
const JSON_FILE = /\.json$|^json:-$/i;

export async function resolveBuffer(
  { spec, uses }: BufferDeclaration,
  around: BufferSurroundings,
): Promise<BufferContents> {
  const { size, bytes: givenBytes, offset: givenOffset } = spec;
  if (size !== undefined && givenBytes !== undefined) throw new JobError("it has both 'size' and 'bytes'");
  if (spec.values && around.input) throw new JobError("it has both 'file' and 'values'");
  const offset =
    givenOffset === undefined ? undefined : await within('offset', () => evaluateCount(givenOffset, around));
  let bytes = givenBytes === undefined ? undefined : await within('bytes', () => evaluateCount(givenBytes, around, 1));
  if (around.parent && size === undefined) bytes ??= Math.max(0, around.parent.size - (offset ?? 0));
  const declared = uses.map((use) => use.element).find(({ kind }) => kind !== 'opaque') ?? BYTE;
  // A program may make a buffer of any length, whatever its kernels see in it.
  const element = bytes === undefined || bytes % declared.size === 0 ? declared : BYTE;
  const wanted =
    size === undefined ? (bytes === undefined ? undefined : [bytes / element.size]) : await resolveSize(size, around);
  const contents: Elements | undefined = spec.values
    ? { data: await packElements(element, spec.values, around) }
    : await readElements(element, around, spec.part, offset, wanted && product(wanted) * element.size);
  if (!contents) {
    const sides = wanted ?? (await around.defaultSides());
    if (!sides) throw new JobError('it has no size, and the job has no input to take one from');
    return { element, sides, offset };
  }
  const { data } = contents;
  // The size that a job gives for a raw video is that of a whole frame.
  const isFrame = around.input?.kind === 'frame';
  const origin = around.input?.name ?? 'its list of values';
  if (bytes !== undefined && bytes !== data.length)
    throw new JobError(`${origin} has ${data.length} bytes, not ${bytes}`);
  const count = data.length / element.size;
  if (!Number.isInteger(count) || count === 0) {
    throw new JobError(
      `${origin} has ${data.length} bytes, which is not a whole number of ${element.name} (${element.size} bytes each)`,
    );
  }
  if (wanted && !isFrame && product(wanted) !== count)
    throw new JobError(`${origin} has ${count} elements of ${element.name}, not ${product(wanted)}`);
  const sides = [isFrame ? undefined : wanted, contents.sides].find((each) => each && product(each) === count) ?? [
    count,
  ];
  return { ...metadataOf(contents), element, sides, data };
}

export function createBuffer(
  context: Context,
  label: string,
  contents: BufferContents,
  parent: Buffer | undefined,
): Buffer {
  const { element, sides, data, offset = 0 } = contents;
  const size = product(sides) * element.size;
  return parent ? parent.subBuffer({ label, offset, size }) : context.createBuffer({ label, size, data });
}

async function readElements(
  element: TypeLayout,
  around: BufferSurroundings,
  part: string | number | undefined,
  offset: number | undefined,
  wantedBytes: number | undefined,
): Promise<Elements | undefined> {
  if (!around.input) return undefined;
  const { name, kind, decode } = around.input;
  const fileType = typeOfName(name);
  const isPicture = kind !== 'file' || (fileType !== undefined && fileType !== 'raw' && fileType !== 'NumPy');
  if (isPicture && offset === undefined) {
    const image = await decode({
      format: pixelFormat(element),
      part,
      wholeNumbers: isInteger(element),
      onWarning: around.warn,
    });
    return { ...metadataOf(image), data: image.data, sides: sizeOf(image.descriptor) };
  }
  const bytes = await around.input.bytes();
  if (offset !== undefined) {
    if (fileType !== 'raw') throw new JobError(`only a raw file takes an offset, and ${name} is not one`);
    const data = bytes.subarray(offset).subarray(0, wantedBytes);
    const surplus = bytes.length - offset - data.length;
    if (surplus > 0) around.warn(`${name}: its last ${surplus} bytes were left out`);
    return { data };
  }
  if (JSON_FILE.test(name))
    return { data: await packElements(element, [parseJson(decodeText(bytes), name)].flat(), around) };
  if (fileType === 'raw') return { data: bytes };
  if (fileType === 'NumPy') {
    const array = await decodeArray(bytes, name);
    const numbers = innermost(element);
    const lanesLast = numbers?.lanes !== 1 && array.shape.length > 1;
    const sides = array.shape.slice(0, lanesLast ? -1 : undefined).toReversed();
    return { data: numbers ? arrayToBuffer(array, numbers) : array.bytes, sides };
  }
  throw new JobError(`${name} is not a type of file for a buffer: use .raw, .bin, .npy, .json or a picture`);
}

/** Standard input and output carry raw bytes unless a type is given, as in `npy:-`. */
function typeOfName(name: string): FileType | undefined {
  return name === '-' ? 'raw' : fileTypeOf(name);
}

function isInteger(element: TypeLayout): boolean {
  return element.kind === 'number' && element.scalar !== 'half' && element.scalar !== 'float';
}

/** Vectors and arrays may be given as one flat list of numbers. */
async function packElements(
  element: TypeLayout,
  values: readonly unknown[],
  around: Surroundings,
): Promise<Uint8Array> {
  const numbers = innermost(element);
  let items = values;
  if (numbers) {
    const flat: unknown[] = values.flat(8);
    const { lanes } = numbers;
    if (flat.length % lanes) throw new JobError(`${flat.length} numbers are not a whole number of ${numbers.name}`);
    items = Array.from({ length: flat.length / lanes }, (_, index) => flat.slice(index * lanes, (index + 1) * lanes));
  }
  const layout = numbers ?? element;
  const data = new Uint8Array(items.length * layout.size);
  for (const [index, item] of items.entries()) {
    data.set(packValue(layout, await resolveValue(layout, item, around), `element ${index}`), index * layout.size);
  }
  return data;
}

/** Throws at once if `encodeBuffer` would. */
export function checkBufferEncodable({ element, sides }: BufferShape, fileName: string): void {
  const fileType = typeOfName(fileName);
  if (fileType === 'raw' || fileType === 'NumPy' || (JSON_FILE.test(fileName) && innermost(element))) return;
  if (!fileType)
    throw new JobError(
      `${fileName}: a buffer of ${element.name} is saved as .raw, .bin, .npy${innermost(element) ? ', .json or a picture' : ''}`,
    );
  pixelFormat(element);
  if (sides.length < 2)
    throw new JobError(`${fileName}: to be saved as a picture, a buffer needs a size such as 640x480`);
}

export async function encodeBuffer(
  { element, sides, metadata }: BufferShape & { readonly metadata?: Metadata },
  data: Uint8Array,
  fileName: string,
  onWarning: (message: string) => void,
): Promise<Uint8Array> {
  const fileType = typeOfName(fileName);
  if (fileType === 'raw') return data;
  if (fileType && fileType !== 'NumPy') {
    return encodeImage({ ...metadata, descriptor: descriptorOfSize(pixelFormat(element), sides), data }, fileName, {
      onWarning,
    });
  }
  const numbers = innermost(element) ?? BYTE;
  const perElement = element.size / numbers.size;
  const array = bufferToArray(data, numbers, perElement > 1 ? [perElement, ...sides] : sides);
  if (fileType) return encodeArray(array);
  return new TextEncoder().encode(`[${elementsOf(array).map(jsonText).join(', ')}]\n`);
}

/** JSON has no NaN, infinity or exact 64-bit integers, so those are saved as the texts that read back as them. */
function jsonText(value: number | bigint): string {
  if (Object.is(value, -0)) return '-0.0';
  const isExact = typeof value === 'number' ? Number.isFinite(value) : Number.isSafeInteger(Number(value));
  return isExact ? String(value) : `"${value}"`;
}

/** The scalar or vector that an element is, or is an array of. */
function innermost(layout: TypeLayout): NumberLayout | undefined {
  return layout.kind === 'array' ? innermost(layout.element) : layout.kind === 'number' ? layout : undefined;
}

function pixelFormat(element: TypeLayout): ImageFormat {
  const type = element.kind === 'number' && [1, 3, 4].includes(element.lanes) && CHANNEL_TYPES[element.scalar];
  if (!type)
    throw new JobError(
      `a picture fits a buffer of numbers of up to 32 bits, or of their 4-vectors, not ${element.name}`,
    );
  return { order: element.lanes === 1 ? 'R' : 'RGBA', type };
}
