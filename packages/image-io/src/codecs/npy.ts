/** NumPy's array file: a Python dictionary that gives the element type and shape, then the elements. */

import { Refusal } from '../errors';
import { checkClaimedSize, checkLength } from '../limits';
import { type ElementType, elementBytes } from '../numbers';
import { aligned, concatenate, swapBytes, viewOf } from '../raster';

/** An array of numbers in C order, as little-endian bytes. */
export interface NumberArray {
  readonly elementType: ElementType;
  readonly shape: readonly number[];
  readonly bytes: Uint8Array;
}

const MAGIC = [0x93, ...new TextEncoder().encode('NUMPY')];
const KINDS: Record<string, string> = { b: 'uint', u: 'uint', i: 'int', f: 'float' };

/** Booleans come as `uint8`. */
export function decodeNpy(bytes: Uint8Array): { array: NumberArray; isBoolean: boolean } {
  checkLength(bytes.length, 12, 'its header');
  const start = bytes[6] === 1 ? 10 : 12;
  const end = start + (start === 10 ? viewOf(bytes).getUint16(8, true) : viewOf(bytes).getUint32(8, true));
  checkLength(bytes.length, end, 'its header');
  // It is a Python literal, which other programs write with other quotes and spaces.
  const header = new TextDecoder().decode(bytes.subarray(start, end)).replaceAll('"', "'").replace(/'\s+:/g, "':");

  const type = /'descr':\s*'([<>|=]?)(b(?=1)|[ui]|f(?!1))([1248])'/.exec(header);
  const sides = /'shape':\s*\(([^)]*)\)/.exec(header);
  if (!sides) throw new Refusal('its header gives no shape');
  if (!type) {
    const given = /'descr':\s*('[^']*'|\[)/.exec(header)?.[1].replace('[', 'a record') ?? 'missing';
    throw new Refusal(`its element type, ${given}, is not supported; integers and floats of up to 64 bits are`);
  }
  const size = Number(type[3]);
  const shape = (sides[1].match(/-?\d+/g) ?? []).map(Number);
  checkClaimedSize(shape, size);
  const length = shape.reduce((product, side) => product * side, size);
  checkLength(bytes.length, end + length, `an array of shape (${shape.join(', ')})`);

  let body = bytes.subarray(end, end + length);
  if (type[1] === '>') body = swapBytes(body, size);
  if (/'fortran_order':\s*True/.test(header)) body = fromFortranOrder(body, shape, size);
  const elementType = `${KINDS[type[2]]}${8 * size}` as ElementType;
  return { array: { elementType, shape, bytes: aligned(body, size) }, isBoolean: type[2] === 'b' };
}

export function encodeNpy({ elementType, shape, bytes }: NumberArray): Uint8Array {
  const size = elementBytes(elementType);
  const descr = `${size === 1 ? '|' : '<'}${elementType[0]}${size}`;
  const text = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape.join(', ')}${shape.length === 1 ? ',' : ''}), }`;
  // The elements start on a multiple of 64.
  const header = new TextEncoder().encode(`${text.padEnd(Math.ceil((text.length + 11) / 64) * 64 - 11)}\n`);
  return concatenate(Uint8Array.of(...MAGIC, 1, 0, header.length & 255, header.length >> 8, ...header), bytes);
}

function fromFortranOrder(bytes: Uint8Array, shape: readonly number[], size: number): Uint8Array {
  const ordered = new Uint8Array(bytes.length);
  let to = 0;
  const copy = (axis: number, from: number, stride: number): void => {
    if (axis === shape.length) for (let i = 0; i < size; i++) ordered[to++] = bytes[from + i];
    else for (let i = 0; i < shape[axis]; i++) copy(axis + 1, from + i * stride, stride * shape[axis]);
  };
  copy(0, 0, size);
  return ordered;
}
