import type { Random } from '@texelcl/test-support';

export interface IntegerType {
  readonly kind: 'integer';
  readonly name: string;
  readonly bits: number;
  readonly signed: boolean;
  readonly lanes: number;
}

export interface RecordType {
  readonly kind: 'struct' | 'union';
  readonly name: string;
  readonly fields: readonly CType[];
}

/** Lengths are powers of two, so that a mask keeps an index inside. */
export interface ArrayType {
  readonly kind: 'array';
  readonly name: string;
  readonly element: CType;
  readonly length: number;
}

export type CType = IntegerType | RecordType | ArrayType;

const BASE_NAMES: Record<number, string> = { 8: 'char', 16: 'short', 32: 'int', 64: 'long' };

export function integer(bits: number, signed: boolean, lanes = 1): IntegerType {
  return {
    kind: 'integer',
    name: `${signed ? '' : 'u'}${BASE_NAMES[bits]}${lanes > 1 ? lanes : ''}`,
    bits,
    signed,
    lanes,
  };
}

export const UINT = integer(32, false);

export function randomInteger(
  random: Random,
  lanes = random.pick([1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 4, 8, 16]),
): IntegerType {
  return integer(random.pick([8, 8, 16, 32, 32, 32, 32, 64]), random.int(0, 1) === 1, lanes);
}

export function arrayOf(element: CType, length: number): ArrayType {
  return { kind: 'array', name: `${element.name}[${length}]`, element, length };
}

export function declare(type: CType, name: string): string {
  return type.kind === 'array' ? declare(type.element, `${name}[${type.length}]`) : `${type.name} ${name}`;
}

export function definition({ kind, name, fields }: RecordType): string {
  return `typedef ${kind} { ${fields.map((field, index) => `${declare(field, `f${index}`)}; `).join('')}} ${name};\n`;
}

/** A union whose members all cover its 16 bytes, or a struct that may hold the earlier records. */
export function randomRecord(random: Random, name: string, earlier: readonly RecordType[]): RecordType {
  const count = random.int(2, 4);
  if (random.int(0, 3) === 0) {
    const member = (): CType => {
      const type = randomInteger(random, random.pick([1, 1, 2]));
      return arrayOf(type, 128 / type.bits / type.lanes);
    };
    return { kind: 'union', name, fields: Array.from({ length: count }, member) };
  }
  const field = (): CType => {
    const roll = random.int(0, 7);
    if (roll === 0 && earlier.length > 0) return random.pick(earlier);
    return roll === 1 ? arrayOf(randomInteger(random, 1), random.pick([2, 4])) : randomInteger(random);
  };
  return { kind: 'struct', name, fields: Array.from({ length: count }, field) };
}

/** A constant that favours the edges of the type's range and small numbers. */
export function randomLiteral(random: Random, type: IntegerType): string {
  const lane = (): string => {
    const top = 1n << BigInt(random.pick([type.bits, type.bits, random.int(1, type.bits)]) - 1);
    const any = (BigInt(random.int(0, 2 ** 32 - 1)) << 32n) | BigInt(random.int(0, 2 ** 32 - 1));
    const value = random.pick([0n, 1n, -1n, top, top - 1n, any, any, any, any % 9n, any % 70n]);
    return `0x${BigInt.asUintN(type.bits, value).toString(16)}${type.bits === 64 ? 'UL' : 'u'}`;
  };
  const scalar = integer(type.bits, type.signed).name;
  if (type.lanes === 1) return `((${scalar})${lane()})`;
  const lanes = Array.from({ length: random.pick([1, type.lanes]) }, () => `(${scalar})${lane()}`);
  return `((${type.name})(${lanes.join(', ')}))`;
}
