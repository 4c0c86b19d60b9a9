/** Packs scalars, vectors and structs into the bytes that a kernel sees. */
import type { ScalarTypeName, TypeLayout } from '@texelcl/compiler';
import { didYouMean, floatToHalf, OpenClError } from '@texelcl/formats';
import { bytesOf, describeValue, type HostData, isHostData } from './checks';

/**
 * A scalar, or an enumerator's name; a list for a vector or an array (one scalar fills a vector); an object for a
 * struct or a union; or bytes in OpenCL's layout.
 */
export type Value =
  number | bigint | boolean | string | HostData | readonly Value[] | { readonly [field: string]: Value };

type NumberLayout = Extract<TypeLayout, { kind: 'number' }>;
type RecordLayout = Extract<TypeLayout, { kind: 'struct' | 'union' }>;

interface Scalar {
  readonly size: number;
  /** For integers. Doubles hold both ends exactly, even for 64 bits, because the upper one is excluded. */
  readonly range?: readonly [least: number, beyond: number];
  store(view: DataView, at: number, value: number | bigint): void;
}

function integer(size: 1 | 2 | 4 | 8, signed: boolean): Scalar {
  const stores: Record<typeof size, Scalar['store']> = {
    1: (view, at, value) => view.setUint8(at, Number(value)),
    2: (view, at, value) => view.setUint16(at, Number(value), true),
    4: (view, at, value) => view.setUint32(at, Number(value), true),
    8: (view, at, value) => view.setBigUint64(at, BigInt(value), true),
  };
  const count = 2 ** (8 * size);
  return { size, range: signed ? [-count / 2, count / 2] : [0, count], store: stores[size] };
}

const SCALARS: Record<ScalarTypeName, Scalar> = {
  bool: { ...integer(1, false), range: [0, 2] },
  char: integer(1, true),
  uchar: integer(1, false),
  short: integer(2, true),
  ushort: integer(2, false),
  int: integer(4, true),
  uint: integer(4, false),
  long: integer(8, true),
  ulong: integer(8, false),
  half: { size: 2, store: (view, at, value) => view.setUint16(at, floatToHalf(Number(value)), true) },
  float: { size: 4, store: (view, at, value) => view.setFloat32(at, Number(value), true) },
  double: { size: 8, store: (view, at, value) => view.setFloat64(at, Number(value), true) },
};

const SLAB_BYTES = 16384;

/** An `ArrayBuffer` for each argument would cost more than the rest of a launch, so values are cut from a shared one. */
let slab = new DataView(new ArrayBuffer(0));
let slabUsed = 0;

/** `path` names the value in errors. The result is never written again, and is aligned to 8 bytes. */
export function packValue(type: TypeLayout, value: unknown, path: string): Uint8Array {
  // A native driver tells only the name of a type that our compiler has not laid out, and checks the size itself.
  if (type.kind === 'opaque') return new Uint8Array(bytesOf(path, value as HostData, 'CL_INVALID_ARG_VALUE'));
  if (slabUsed + type.size > slab.byteLength) {
    slab = new DataView(new ArrayBuffer(Math.max(SLAB_BYTES, type.size)));
    slabUsed = 0;
  }
  const view = slab;
  const at = slabUsed;
  slabUsed += (type.size + 7) & ~7;
  store(view, at, type, value, path);
  return new Uint8Array(view.buffer, at, type.size);
}

function store(view: DataView, at: number, type: TypeLayout, value: unknown, path: string): void {
  const count = type.kind === 'number' ? type.lanes : type.kind === 'array' ? type.length : undefined;
  if (typeof value === 'object' && isHostData(value) && !isListOf(value, count)) {
    const bytes = bytesOf(path, value);
    if (bytes.length !== type.size) {
      throw new OpenClError(
        'CL_INVALID_ARG_SIZE',
        `${path} has ${bytes.length} bytes, and ${type.name} has ${type.size}`,
      );
    }
    new Uint8Array(view.buffer).set(bytes, at);
    return;
  }
  switch (type.kind) {
    case 'number': {
      const lanes = typeof value === 'object' && value !== null ? list(type, type.lanes, value, path) : undefined;
      const scalar = SCALARS[type.scalar];
      for (let lane = 0; lane < type.lanes; lane++) {
        scalar.store(view, at + lane * scalar.size, laneValue(type, scalar, lanes ? lanes[lane] : value, path));
      }
      return;
    }
    case 'array': {
      const items = list(type, type.length, value, path);
      for (let i = 0; i < type.length; i++)
        store(view, at + i * type.element.size, type.element, items[i], `${path}[${i}]`);
      return;
    }
    case 'struct':
    case 'union':
      storeFields(view, at, type, value, path);
      return;
    case 'opaque':
      throw mistyped(type, value, path);
  }
}

/** A typed array with one element for each lane is a list of numbers. Any other is raw bytes. */
function isListOf(value: HostData, count: number | undefined): boolean {
  return 'length' in value && value.length === count;
}

function list(type: TypeLayout, count: number, value: unknown, path: string): ArrayLike<unknown> {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) throw mistyped(type, value, path);
  const items = value as ArrayLike<unknown>;
  if (items.length === count) return items;
  throw new OpenClError('CL_INVALID_ARG_SIZE', `${path} has ${items.length} entries, and ${type.name} has ${count}`);
}

function laneValue(type: NumberLayout, { range }: Scalar, given: unknown, path: string): number | bigint {
  const value =
    typeof given === 'boolean' ? Number(given) : typeof given === 'string' ? enumerator(type, given, path) : given;
  if (typeof value !== 'number' && typeof value !== 'bigint') throw mistyped(type, given, path);
  if (!range || ((typeof value === 'bigint' || Number.isInteger(value)) && value >= range[0] && value < range[1]))
    return value;
  const allowed = `whole numbers from ${BigInt(range[0])} to ${BigInt(range[1]) - 1n}`;
  throw new OpenClError('CL_INVALID_ARG_VALUE', `${path} is ${value}, and ${type.name} holds ${allowed}`);
}

function enumerator(type: NumberLayout, name: string, path: string): number {
  const { enumerators } = type;
  if (!enumerators) throw mistyped(type, name, path);
  if (Object.hasOwn(enumerators, name)) return enumerators[name];
  const detail = `${path} is '${name}', and ${type.name} has ${Object.keys(enumerators).join(', ')}`;
  throw new OpenClError('CL_INVALID_ARG_VALUE', detail);
}

function storeFields(view: DataView, at: number, type: RecordLayout, value: unknown, path: string): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw mistyped(type, value, path);
  const names = type.fields.map((field) => field.name);
  const given = Object.keys(value);
  const unknown = given.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new OpenClError(
      'CL_INVALID_ARG_VALUE',
      `${path}: ${type.name} has no field '${unknown}'${didYouMean(unknown, names)}`,
    );
  }
  if (type.kind === 'union' && given.length !== 1) {
    throw new OpenClError('CL_INVALID_ARG_VALUE', `${path} is a union, and takes just one of ${names.join(', ')}`);
  }
  for (const field of type.fields) {
    if (type.kind === 'union' && field.name !== given[0]) continue;
    store(view, at + field.offset, field.type, (value as Record<string, unknown>)[field.name], `${path}.${field.name}`);
  }
}

function mistyped(type: TypeLayout, value: unknown, path: string): OpenClError {
  const detail =
    value === undefined ? `${path} is missing` : `${path} must be of type ${type.name}, not ${describeValue(value)}`;
  return new OpenClError('CL_INVALID_ARG_VALUE', detail);
}
