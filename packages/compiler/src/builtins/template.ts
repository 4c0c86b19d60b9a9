/**
 * Generic definitions: one signature and one body, in OpenCL C, for a whole set of types.
 *
 * These words stand for types, also after `as_` and `convert_`:
 * - `T` is the type at hand and `S` its element;
 * - `I` and `U` are the signed and unsigned integer types of the same shape;
 * - `M` is what a comparison gives: `int` for a scalar (0 or 1), `I` for a vector (0 or -1);
 * - `intn`, `floatn` and so on have `T`'s count of lanes.
 *
 * `BITS` is the width of a lane, and the other words in capitals are listed in `integerWords` and `floatWords`. A
 * floating literal without a suffix has the type `S`.
 */

import { InternalError } from '../ir/internal-error';
import {
  type Domain,
  floatFormat,
  type Gentype,
  gentypes,
  integerRange,
  REALS,
  SIGNED_OF,
  typeName,
  vectors,
} from './gentype';
import type { BuiltinOverload, BuiltinTable } from './overload';

export type Template = string | ((type: Gentype) => string);

export interface Definition {
  readonly name: string;
  readonly overloads: () => readonly BuiltinOverload[];
}

interface Signature {
  readonly result: string;
  readonly name: string;
  readonly parameters: readonly string[];
}

const SIGNATURE = /^(.+?) (\w+)\((.*)\)$/;
const TYPE_WORD = /\b(as_|convert_)?(?:([TSIUM])|(u?(?:char|short|int|long)|half|float|double)n)\b/g;
const CONSTANT_WORD = /\b[A-Z][A-Z_]+\b/g;
const BARE_LITERAL = /(?<![\w.])(?:0x[\da-f.]+p[+-]?\d+|\d+\.\d+(?:e[+-]?\d+)?|\d+e[+-]?\d+)(?![\w.])/g;

/** A function of every type in `domain`. The signature reads as in C: `T clamp(T x, S low, S high)`. */
export function define(domain: Domain, signature: string, body: Template): Definition {
  const { result, name, parameters } = parseSignature(signature);
  const instantiate = (type: Gentype): BuiltinOverload => ({
    result: expandTypes(result, type),
    parameters: parameters.map((parameter) => expandTypes(parameter, type)),
    body: () => expand(typeof body === 'string' ? body : body(type), type),
  });
  return { name, overloads: () => domain.map(instantiate) };
}

/** A function with no generic type. */
export function defineOne(signature: string, body: string): Definition {
  return define(gentypes(['uint'], [1]), signature, body);
}

/** The overloads for vectors that take a scalar where the signature says `S` or `int`, and use it for every lane. */
export function withScalars(domain: Domain, signature: string): Definition {
  const { name, parameters } = parseSignature(signature);
  const args = parameters.map((parameter) => parameter.replace(/^[TS] /, '(T)').replace(/^int /, '(intn)'));
  return define(vectors(domain), signature, `return ${name}(${args.join(', ')});`);
}

/** A function of `float` and `double`, and of `half` by way of `float`. */
export function defineReal(signature: string, body: Template, widths?: readonly number[]): Definition[] {
  const domain = widths ? gentypes(['float', 'double'], widths) : REALS;
  return [define(domain, signature, body), throughFloat(signature, widths)];
}

/** The overloads for `half` that compute in `float`, and round the result and what is stored through `T *out`. */
export function throughFloat(signature: string, widths?: readonly number[]): Definition {
  const { result, name, parameters } = parseSignature(signature);
  const args = parameters.map((parameter) => {
    if (parameter === 'T *out') return '&wide';
    return parameter.startsWith('T ') ? parameter.replace('T ', '(floatn)') : parameter.replace(/^.*\W/, '');
  });
  const call = `(${result})${name}(${args.join(', ')})`;
  const body = args.includes('&wide')
    ? `floatn wide; T result = ${call}; *out = (T)wide; return result;`
    : `return ${call};`;
  return define(gentypes(['half'], widths), signature, body);
}

/** Gathers definitions by name. */
export function table(...definitions: (Definition | readonly Definition[])[]): BuiltinTable {
  const byName: Record<string, () => readonly BuiltinOverload[]> = {};
  for (const { name, overloads } of definitions.flat()) {
    const earlier = byName[name];
    byName[name] = earlier ? () => [...earlier(), ...overloads()] : overloads;
  }
  return byName;
}

/** A number as a floating literal of the type `S`. */
export function real(value: number): string {
  return value < 0 ? `(${value.toExponential()})` : value.toExponential();
}

/** A literal of the given integer type. */
export function integer(value: bigint, { bits, kind }: Pick<Gentype, 'bits' | 'kind'>): string {
  const element = `${kind === 'unsigned' ? 'u' : ''}${SIGNED_OF[bits]}`;
  return `((${element})0x${BigInt.asUintN(bits, value).toString(16)}${bits === 64 ? 'UL' : 'U'})`;
}

function parseSignature(signature: string): Signature {
  const match = SIGNATURE.exec(signature);
  if (!match) throw new InternalError(`'${signature}' is not a signature`);
  return { result: match[1], name: match[2], parameters: match[3] ? match[3].split(', ') : [] };
}

function expandTypes(text: string, { element, lanes, bits }: Gentype): string {
  const signed = SIGNED_OF[bits];
  const elements: Record<string, string> = { T: element, I: signed, U: `u${signed}`, M: lanes === 1 ? 'int' : signed };
  return text.replace(TYPE_WORD, (_, prefix: string = '', letter?: string, named: string = '') =>
    letter === 'S' ? prefix + element : prefix + typeName(letter ? elements[letter] : named, lanes),
  );
}

function expand(body: string, type: Gentype): string {
  const words = type.kind === 'float' ? floatWords(type) : integerWords(type);
  const text = body.replace(CONSTANT_WORD, (word) => (word === 'BITS' ? String(type.bits) : (words[word] ?? word)));
  const literal = type.element === 'double' ? '$&' : type.element === 'half' ? '((half)$&f)' : '$&f';
  return expandTypes(text.replace(BARE_LITERAL, literal), type);
}

function integerWords(type: Gentype): Record<string, string> {
  const [least, greatest] = integerRange(type);
  return { LEAST: integer(least, type), GREATEST: integer(greatest, type) };
}

/** Bit patterns are signed integers of the lane's width; `INF`, `NAN` and `MIN_NORMAL` have the type `T`. */
function floatWords({ bits }: Gentype): Record<string, string> {
  const { mantissa, bias } = floatFormat(bits);
  const pattern = (value: bigint): string => integer(value, { bits, kind: 'signed' });
  const unit = 1n << BigInt(mantissa);
  const infinity = BigInt(2 * bias + 1) * unit;
  const sign = 1n << BigInt(bits - 1);
  return {
    MANTISSA: String(mantissa),
    BIAS: String(bias),
    SIGN_MASK: pattern(sign),
    MAGNITUDE_MASK: pattern(sign - 1n),
    MANTISSA_MASK: pattern(unit - 1n),
    MIN_NORMAL_BITS: pattern(unit),
    ONE_BITS: pattern(BigInt(bias) * unit),
    INF_BITS: pattern(infinity),
    MIN_NORMAL: `((T)as_S(${pattern(unit)}))`,
    INF: `((T)as_S(${pattern(infinity)}))`,
    NAN: `((T)as_S(${pattern(infinity + unit / 2n)}))`,
  };
}
