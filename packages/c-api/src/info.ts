/** The answers of the `clGet*Info` calls. */
import { OpenClError } from '@texelcl/formats';
import type { Host } from './host';
import { encodeIntegers, hex, type Width } from './host-values';

/** An answer, once the size of a pointer is known. */
export type Info = (pointerBytes: Width) => Uint8Array;

/** The answer to each query about one kind of object. */
export type Queries<Subject> = Readonly<Record<number, (subject: Subject) => Info>>;

/** The last four parameters of every such call. */
export type QueryArguments = [name: number, size: number, value: number, sizeReturned: number];

const NAME_BYTES = 64;
const encoder = new TextEncoder();

export const uint =
  (...values: readonly number[]): Info =>
  () =>
    encodeIntegers(values, 4);

export const bool = (value: boolean): Info => uint(value ? 1 : 0);

/** Also bit fields, and most lists of properties. */
export const ulong =
  (...values: readonly number[]): Info =>
  () =>
    encodeIntegers(values, 8);

/** Also pointers and handles. */
export const size =
  (...values: readonly number[]): Info =>
  (pointerBytes) =>
    encodeIntegers(values, pointerBytes);

export const text =
  (value: string): Info =>
  () =>
    encoder.encode(`${value}\0`);

export const NO_BYTES: Info = uint();

/** An array of `cl_name_version`. */
export function namedVersions(entries: readonly (readonly [name: string, version: number])[]): Info {
  const entryBytes = 4 + NAME_BYTES;
  const bytes = new Uint8Array(entries.length * entryBytes);
  for (const [index, [name, packed]] of entries.entries()) {
    bytes.set(encodeIntegers([packed], 4), index * entryBytes);
    bytes.set(encoder.encode(name), index * entryBytes + 4);
  }
  return () => bytes;
}

/** `CL_MAKE_VERSION`. */
export function version(major: number, minor: number, patch = 0): number {
  return (major << 22) | (minor << 12) | patch;
}

export function answer<Subject>(host: Host, queries: Queries<Subject>, subject: Subject, query: QueryArguments): void {
  const [name, room, value, sizeReturned] = query;
  const ask = queries[name];
  if (!ask) throw new OpenClError('CL_INVALID_VALUE', `${hex(name)} is no query of this call`);
  const bytes = ask(subject)(host.pointerBytes);
  assertRoom(query, bytes.length);
  if (value !== 0 && room > 0) host.write(value, bytes);
  if (sizeReturned !== 0) host.write(sizeReturned, encodeIntegers([bytes.length], host.pointerBytes));
}

export function assertRoom([name, room, value]: QueryArguments, needed: number): void {
  if (value === 0 || room >= needed) return;
  throw new OpenClError(
    'CL_INVALID_VALUE',
    `the answer to ${hex(name)} has ${needed} bytes, and there is room for ${room}`,
  );
}
