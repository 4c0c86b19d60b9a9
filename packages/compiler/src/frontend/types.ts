/** The types of OpenCL C, with their sizes and alignments (OpenCL C, "Supported Data Types", "Alignment of Types"). */
import type { ImageType as ImageShape } from '@texelcl/formats';
import {
  IMAGE,
  type Type as IrType,
  type NumericType,
  numeric,
  POINTER,
  SAMPLER,
  type Scalar,
  VOID,
} from '../ir/types';
import type { ImageAccess, ScalarTypeName } from '../reflection';

/** A `generic` pointer takes any other: OpenCL C 2.0's default, and the built-in library's. */
export type AddressSpace = 'private' | 'global' | 'local' | 'constant' | 'generic';

export interface Qualifiers {
  readonly isConst: boolean;
  readonly isVolatile: boolean;
  /** Only reflection tells of it: a variant knows which arguments really overlap. */
  readonly isRestrict?: boolean | undefined;
  readonly space: AddressSpace | undefined;
}

/** The qualifiers of an array are those of its elements. */
export interface Qualified extends Qualifiers {
  readonly type: Type;
  /** From an `aligned` attribute of a typedef. */
  readonly align?: number | undefined;
}

/** A scalar, a vector or an enum. Two are the same type if their `ir` is, whatever their names. */
export interface NumberType {
  readonly kind: 'number';
  readonly name: string;
  readonly ir: NumericType;
  readonly enumerators?: Readonly<Record<string, number>>;
  /** `atomic_int` and its kin, whose objects only the atomic functions may touch. */
  readonly isAtomic?: true;
}

export interface PointerType {
  readonly kind: 'pointer';
  readonly target: Qualified;
  readonly depth: number;
}

export interface ArrayType {
  readonly kind: 'array';
  readonly element: Type;
  readonly length: number | undefined;
  readonly depth: number;
}

export interface Field extends Qualified {
  /** Empty for an anonymous struct or union. */
  readonly name: string;
  readonly offset: number;
}

/** Filled in when its definition ends. */
export interface RecordType {
  readonly kind: 'record';
  readonly keyword: 'struct' | 'union';
  name: string;
  fields: readonly Field[] | undefined;
  /** For each name, the index of its field or of the anonymous field that holds it. */
  readonly fieldIndex: Map<string, number>;
  /** At any depth. */
  hasConstMember?: boolean | undefined;
  size: number;
  align: number;
  depth: number;
}

export interface ImageType {
  readonly kind: 'image';
  readonly name: string;
  readonly shape: ImageShape;
  readonly isDepth: boolean;
  readonly multisample: boolean;
  readonly access: ImageAccess;
}

/** `error` is the type of whatever has been reported already: nothing more is said about it. */
interface SimpleType {
  readonly kind: 'void' | 'sampler' | 'error';
  readonly name: string;
}

export type Type = NumberType | PointerType | ArrayType | RecordType | ImageType | SimpleType;

export const SCALAR_NAMES: Readonly<Record<Scalar, ScalarTypeName>> = {
  bool: 'bool',
  i8: 'char',
  u8: 'uchar',
  i16: 'short',
  u16: 'ushort',
  i32: 'int',
  u32: 'uint',
  i64: 'long',
  u64: 'ulong',
  f16: 'half',
  f32: 'float',
  f64: 'double',
};

const numberTypes = new Map<NumericType, NumberType>();

export function numberType(scalar: Scalar, lanes = 1): NumberType {
  const ir = numeric(scalar, lanes);
  let type = numberTypes.get(ir);
  if (!type) {
    type = { kind: 'number', name: SCALAR_NAMES[scalar] + (lanes > 1 ? lanes : ''), ir };
    numberTypes.set(ir, type);
  }
  return type;
}

export const BOOL: NumberType = numberType('bool');
export const CHAR: NumberType = numberType('i8');
export const INT: NumberType = numberType('i32');
export const UINT: NumberType = numberType('u32');
export const SIZE: NumberType = { ...UINT, name: 'size_t' };
export const PTRDIFF: NumberType = { ...INT, name: 'ptrdiff_t' };
export const VOID_TYPE: SimpleType = { kind: 'void', name: 'void' };
export const ERROR_TYPE: SimpleType = { kind: 'error', name: '<error>' };
export const VECTOR_WIDTHS: readonly number[] = [2, 3, 4, 8, 16];

function* namedTypes(): Generator<NumberType | ImageType | SimpleType> {
  for (const scalar of Object.keys(SCALAR_NAMES) as Scalar[]) {
    for (const lanes of scalar === 'bool' ? [1] : [1, ...VECTOR_WIDTHS]) yield numberType(scalar, lanes);
  }
  yield* [SIZE, PTRDIFF, { ...INT, name: 'intptr_t' }, VOID_TYPE, { kind: 'sampler', name: 'sampler_t' }];
  for (const name of ['uintptr_t', 'event_t', 'cl_mem_fence_flags']) yield { ...UINT, name };
  for (const name of ['memory_scope', 'memory_order']) yield { ...INT, name };
  for (const shape of ['1d', '1d_buffer', '1d_array', '2d', '2d_array', '3d'] as const) {
    for (const suffix of shape.startsWith('2d') ? ['', '_depth', '_msaa', '_msaa_depth'] : ['']) {
      const [isDepth, multisample] = [suffix.includes('depth'), suffix.includes('msaa')];
      yield { kind: 'image', name: `image${shape}${suffix}_t`, shape, isDepth, multisample, access: 'read_only' };
    }
  }
}

/** The types that have a name of one word. */
export const NAMED_TYPES: ReadonlyMap<string, Type> = new Map([...namedTypes()].map((type) => [type.name, type]));

const ATOMIC_NAMES = 'int uint long ulong float double intptr_t uintptr_t size_t ptrdiff_t flag'.split(' ');

/** From OpenCL C 2.0 on. */
export const ATOMIC_TYPES: ReadonlyMap<string, NumberType> = new Map(
  ATOMIC_NAMES.map((plain) => {
    const name = `atomic_${plain}`;
    return [name, { ...((NAMED_TYPES.get(plain) ?? INT) as NumberType), name, isAtomic: true }];
  }),
);

export function unqualified(type: Type): Qualified {
  return { type, isConst: false, isVolatile: false, space: undefined };
}

export function qualified(type: Type, { isConst, isVolatile, isRestrict, space }: Qualifiers): Qualified {
  return { type, isConst, isVolatile, isRestrict, space };
}

/** How many pointers, arrays and records lie inside one another. */
export const depthOf = (type: Type): number => ('depth' in type ? type.depth : 0);

export function pointerTo(target: Qualified): PointerType {
  return { kind: 'pointer', target, depth: target.type.kind === 'record' ? 1 : depthOf(target.type) + 1 };
}

export function arrayOf(element: Type, length: number | undefined): ArrayType {
  return { kind: 'array', element, length, depth: depthOf(element) + 1 };
}

export const isScalar = (type: Type): boolean => type.kind === 'number' && type.ir.lanes === 1;
export const isVector = (type: Type): boolean => type.kind === 'number' && type.ir.lanes > 1;
/** Of scalars and vectors. */
export const isIntegral = (type: Type): boolean => type.kind === 'number' && type.ir.family !== 'float';
export const isInteger = (type: Type): boolean => isScalar(type) && isIntegral(type);
export const isAggregate = (type: Type): type is ArrayType | RecordType =>
  type.kind === 'array' || type.kind === 'record';
export const isHandle = (type: Type): boolean => type.kind === 'image' || type.kind === 'sampler';
export const hasScalar = (type: Type, scalar: Scalar): boolean => type.kind === 'number' && type.ir.scalar === scalar;
export const innermostElement = (type: Type): Type => (type.kind === 'array' ? innermostElement(type.element) : type);

export function isComplete(type: Type): boolean {
  if (type.kind === 'array') return type.length !== undefined;
  return type.kind === 'record' ? type.fields !== undefined : type.kind !== 'void';
}

export function sizeOf(type: Type): number {
  switch (type.kind) {
    case 'number':
      return Math.ceil(type.ir.bits / 8) * (type.ir.lanes === 3 ? 4 : type.ir.lanes);
    case 'array':
      return sizeOf(type.element) * (type.length ?? 0);
    case 'record':
      return type.size;
    case 'void':
      return 1;
    default:
      return 4;
  }
}

export function alignOf(type: Type): number {
  return type.kind === 'array' ? alignOf(type.element) : type.kind === 'record' ? type.align : sizeOf(type);
}

/** C's compatible types. */
export function sameType(a: Type, b: Type): boolean {
  if (a === b || a.kind === 'error' || b.kind === 'error') return true;
  if (a.kind === 'number' && b.kind === 'number') return a.ir === b.ir;
  if (a.kind === 'image' && b.kind === 'image') return a.name === b.name && a.access === b.access;
  if (a.kind === 'pointer' && b.kind === 'pointer') return sameQualified(a.target, b.target);
  if (a.kind !== 'array' || b.kind !== 'array') return false;
  return (a.length ?? b.length) === (b.length ?? a.length) && sameType(a.element, b.element);
}

export function sameQualified(a: Qualified, b: Qualified): boolean {
  return a.isConst === b.isConst && a.isVolatile === b.isVolatile && a.space === b.space && sameType(a.type, b.type);
}

/** The IR type of a value. An aggregate is handled by its address. */
export function irType(type: Type): IrType {
  if (type.kind === 'number') return type.ir;
  if (type.kind === 'image') return IMAGE;
  return type.kind === 'sampler' ? SAMPLER : type.kind === 'void' ? VOID : POINTER;
}

export const typeName = (type: Type): string => declarationText(unqualified(type), '');

/** A declaration as it would be written: `global const float (*rows)[4]`. */
export function declarationText(declared: Qualified, name: string): string {
  const { type, space } = declared;
  const words = [space !== 'private' && space !== 'generic' && space, declared.isConst && 'const'];
  if (declared.isVolatile) words.push('volatile');
  const join = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
  if (type.kind === 'pointer') return declarationText(type.target, `*${join(...words, name)}`);
  if (type.kind === 'array') {
    const inner = name.startsWith('*') ? `(${name})` : name;
    return declarationText(qualified(type.element, declared), `${inner}[${type.length ?? ''}]`);
  }
  return join(...words, type.kind === 'image' && type.access, type.name, name);
}
