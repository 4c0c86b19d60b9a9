/** C's integers, arrays, strings and property lists in the calling program's memory. All are little-endian. */
import { OpenClError } from '@texelcl/formats';
import type { Host } from './host';

export type Width = 4 | 8;

const decoder = new TextDecoder();

/** Above 2^53 the result is rounded, which no valid size or address is. */
export function integerAt(bytes: Uint8Array, at: number, width: Width): number {
  const low = (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
  return width === 4 ? low : low + 2 ** 32 * integerAt(bytes, at + 4, 4);
}

export function encodeIntegers(values: readonly number[], width: Width): Uint8Array {
  const bytes = new Uint8Array(values.length * width);
  for (let index = 0; index < values.length; index++) {
    const low = values[index] >>> 0;
    const high = Math.floor(values[index] / 2 ** 32);
    for (let byte = 0; byte < width; byte++) bytes[index * width + byte] = (byte < 4 ? low : high) >>> (8 * (byte % 4));
  }
  return bytes;
}

/** By default, of `size_t`, pointers or handles. */
export function readArray(host: Host, address: number, count: number, width: Width = host.pointerBytes): number[] {
  const bytes = host.read(address, count * width);
  const values: number[] = [];
  for (let index = 0; index < count; index++) values.push(integerAt(bytes, index * width, width));
  return values;
}

/** Does nothing for a null pointer, as every output of the API is optional. */
export function writeArray(host: Host, address: number, values: readonly number[], width = host.pointerBytes): void {
  if (address !== 0 && values.length > 0) host.write(address, encodeIntegers(values, width));
}

/** A null pointer gives the empty text. */
export function readText(host: Host, address: number): string {
  return address === 0 ? '' : decodeText(host.readString(address));
}

export function decodeText(bytes: Uint8Array): string {
  // A page's decoder refuses a view of shared memory.
  return decoder.decode(bytes.slice());
}

/** A list of names and values, which a name of 0 ends. */
export interface PropertyList {
  /** As the program gave it, with the 0, for the query that returns it. A null pointer gives none. */
  readonly given: readonly number[];
  readonly values: ReadonlyMap<number, number>;
}

/** A name that is not among `known`, or comes twice, throws `code`. */
export function readProperties(
  host: Host,
  address: number,
  width: Width,
  known: readonly number[],
  code: 'CL_INVALID_VALUE' | 'CL_INVALID_PROPERTY',
): PropertyList {
  const given: number[] = [];
  const values = new Map<number, number>();
  for (let at = address; at !== 0; at += 2 * width) {
    const [name] = readArray(host, at, 1, width);
    given.push(name);
    if (name === 0) break;
    if (!known.includes(name)) throw new OpenClError(code, `${hex(name)} is no property that this call takes`);
    if (values.has(name)) throw new OpenClError(code, `the property ${hex(name)} is given twice`);
    const [value] = readArray(host, at + width, 1, width);
    given.push(value);
    values.set(name, value);
  }
  return { given, values };
}

/** Whether a 64-bit field has a bit that `known` lacks. */
export function hasOtherBits(bits: number, known: number): boolean {
  return bits >= 2 ** 32 || (bits & ~known) !== 0;
}

export function assertPointer(address: number, name: string): void {
  if (address === 0) throw new OpenClError('CL_INVALID_VALUE', `${name} is null`);
}

export function hex(value: number): string {
  return `0x${value.toString(16)}`;
}
