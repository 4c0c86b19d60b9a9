/** A buffer of a job, from and to its files. The kernel's parameter says what the elements are. */

import type { ChannelType, ImageFormat } from '@texelcl/formats';
import {
  decodeArray,
  decodeImage,
  descriptorOfSize,
  encodeArray,
  encodeImage,
  fileTypeOf,
  sizeOf,
} from '@texelcl/image-io';
import { packValue } from '@texelcl/runtime';
import type { BufferDeclaration } from './declarations';
import { JobError } from './errors';
import { arrayToBuffer, bufferToArray, elementsOf } from './number-arrays';
import { parseJson } from './parse-job';
import type { NumberLayout, TypeLayout } from './reflection';
import { product, resolveSize } from './size';
import { decodeText } from './text';
import { resolveValue, type Surroundings } from './values';

export interface BufferShape {
  readonly element: TypeLayout;
  /** Their product is the count of elements. A buffer that holds a picture has two. */
  readonly sides: readonly number[];
}

interface BufferSurroundings extends Surroundings {
  readonly input: { readonly name: string; readonly bytes: Uint8Array } | undefined;
  /** The size of the job's first input. */
  defaultSides(): Promise<readonly number[] | undefined>;
}

const BYTE: NumberLayout = { kind: 'number', name: 'uchar', scalar: 'uchar', lanes: 1, size: 1, align: 1 };
const CHANNEL_TYPES: Partial<Record<NumberLayout['scalar'], ChannelType>> = {
  uchar: 'UNORM_INT8',
  ushort: 'UNORM_INT16',
  half: 'HALF_FLOAT',
  float: 'FLOAT',
};
const JSON_FILE = /\.json$/i;

export async function resolveBuffer(
  { spec, uses }: BufferDeclaration,
  around: BufferSurroundings,
): Promise<BufferShape & { data?: Uint8Array }> {
  const element = uses.map((use) => use.element).find(({ kind }) => kind !== 'opaque') ?? BYTE;
  const wanted = spec.size === undefined ? undefined : await resolveSize(spec.size, around.findImage);
  if (spec.values && around.input) throw new JobError("it has both 'file' and 'values'");
  const contents = spec.values
    ? { data: await packElements(element, spec.values, around) }
    : await readElements(element, around);
  if (!contents) {
    const sides = wanted ?? (await around.defaultSides());
    if (!sides) throw new JobError('it has no size, and the job has no input to take one from');
    return { element, sides };
  }
  const { data } = contents;
  const origin = around.input?.name ?? 'its list of values';
  const count = data.length / element.size;
  if (!Number.isInteger(count) || count === 0) {
    throw new JobError(
      `${origin} has ${data.length} bytes, which is not a whole number of ${element.name} (${element.size} bytes each)`,
    );
  }
  if (wanted && product(wanted) !== count)
    throw new JobError(`${origin} has ${count} elements of ${element.name}, not ${product(wanted)}`);
  const sides = wanted ??
    ('sides' in contents && product(contents.sides ?? []) === count ? contents.sides : undefined) ?? [count];
  return { element, sides, data };
}

async function readElements(
  element: TypeLayout,
  around: BufferSurroundings,
): Promise<{ data: Uint8Array; sides?: number[] } | undefined> {
  if (!around.input) return undefined;
  const { name, bytes } = around.input;
  if (JSON_FILE.test(name))
    return { data: await packElements(element, [parseJson(decodeText(bytes), name)].flat(), around) };
  const fileType = fileTypeOf(name);
  if (fileType === 'raw') return { data: bytes };
  if (fileType === 'NumPy') {
    const array = await decodeArray(bytes, name);
    const numbers = innermost(element);
    const lanesLast = numbers?.lanes !== 1 && array.shape.length > 1;
    const sides = array.shape.slice(0, lanesLast ? -1 : undefined).toReversed();
    return { data: numbers ? arrayToBuffer(array, numbers) : array.bytes, sides };
  }
  if (!fileType)
    throw new JobError(`${name} is not a type of file for a buffer: use .raw, .bin, .npy, .json or a picture`);
  const { descriptor, data } = await decodeImage(bytes, name, { format: pixelFormat(element) });
  return { data, sides: sizeOf(descriptor) };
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
  const fileType = fileTypeOf(fileName);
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
  { element, sides }: BufferShape,
  data: Uint8Array,
  fileName: string,
  onWarning: (message: string) => void,
): Promise<Uint8Array> {
  const fileType = fileTypeOf(fileName);
  if (fileType === 'raw') return data;
  if (fileType && fileType !== 'NumPy') {
    return encodeImage({ descriptor: descriptorOfSize(pixelFormat(element), sides), data }, fileName, { onWarning });
  }
  const numbers = innermost(element) ?? BYTE;
  const perElement = element.size / numbers.size;
  const array = bufferToArray(data, numbers, perElement > 1 ? [perElement, ...sides] : sides);
  if (fileType) return encodeArray(array);
  // JSON has no NaN or infinity, so they are saved as the texts that read back as them.
  const texts = elementsOf(array).map((value) =>
    Number.isSafeInteger(Number(value)) || (typeof value === 'number' && Number.isFinite(value)) ? value : `"${value}"`,
  );
  return new TextEncoder().encode(`[${texts.join(', ')}]\n`);
}

/** The scalar or vector that an element is, or is an array of. */
function innermost(layout: TypeLayout): NumberLayout | undefined {
  return layout.kind === 'array' ? innermost(layout.element) : layout.kind === 'number' ? layout : undefined;
}

function pixelFormat(element: TypeLayout): ImageFormat {
  const type = element.kind === 'number' && [1, 3, 4].includes(element.lanes) && CHANNEL_TYPES[element.scalar];
  if (!type)
    throw new JobError(
      `a picture fits a buffer of uchar, ushort, half or float, or their 4-vectors, not ${element.name}`,
    );
  return { order: element.lanes === 1 ? 'R' : 'RGBA', type };
}
