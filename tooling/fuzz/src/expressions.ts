/** Random expressions without side effects, each defined for every value of its operands. */

import type { Random } from '@texelcl/test-support';
import { type Code, code, joined, reducible } from './code';
import { type CType, type IntegerType, integer, randomInteger, randomLiteral, UINT } from './types';

/** An object, or a part of one. Each call of `text` may choose other indices. */
export interface Place {
  readonly type: CType;
  readonly space: 'private' | 'global' | 'constant' | 'local' | 'generic';
  readonly writable: boolean;
  /** False inside a union, where access through a pointer would break C's aliasing rule. */
  readonly addressable: boolean;
  readonly text: () => Code;
}

export interface PureFunction {
  readonly name: string;
  readonly result: IntegerType;
  readonly parameters: readonly IntegerType[];
}

const HEX = '0123456789abcdef';

export class Expressions {
  /** Every object in scope and all its parts. */
  readonly places: Place[] = [];
  /** Conditions that compare pointers. */
  readonly pointerTests: (() => Code)[] = [];
  private indexDepth = 0;

  constructor(
    private readonly random: Random,
    private readonly functions: readonly PureFunction[],
  ) {}

  addPlace(place: Place): void {
    const { random } = this;
    const { type, text } = place;
    this.places.push(place);
    if (type.kind === 'array') {
      const last = type.length - 1;
      const element = random.pick(
        [
          () => code`${text()}[${this.index(type.length)}]`,
          () => code`${text()}[${this.index(type.length)}]`,
          () => code`(*(${text()} + ${this.index(type.length)}))`,
          () => code`(&${text()}[${last}])[-(int)${this.index(type.length)}]`,
        ].slice(0, place.addressable ? 4 : 1),
      );
      this.addPlace({ ...place, type: type.element, text: element });
    } else if (type.kind !== 'integer') {
      const addressable = place.addressable && type.kind === 'struct';
      for (const [index, field] of type.fields.entries()) {
        this.addPlace({ ...place, type: field, addressable, text: () => code`${text()}.f${index}` });
      }
    } else if (place.addressable && type.lanes !== 3 && random.int(0, 9) === 0) {
      const pointer = `${place.writable ? '' : 'const '}${place.space} uchar *`;
      const byte = () => code`((${pointer})&${text()})[${this.index((type.bits * type.lanes) / 8)}]`;
      this.places.push({ ...place, type: integer(8, false), addressable: false, text: byte });
    }
  }

  /** A uint below a power of two. */
  index(limit: number): Code {
    if (this.indexDepth > 1 || this.random.int(0, 2) === 0) return this.random.int(0, limit - 1);
    this.indexDepth++;
    const index = code`(${this.of(UINT, this.random.int(0, 1))} & ${limit - 1})`;
    this.indexDepth--;
    return index;
  }

  /** Different lanes of a vector, as a suffix. */
  lanes(from: number, count: number): string {
    const pool = [...HEX.slice(0, from)];
    return `.s${Array.from({ length: count }, () => pool.splice(this.random.int(0, pool.length - 1), 1)).join('')}`;
  }

  condition(depth: number): Code {
    const { random } = this;
    const roll = random.int(0, 11);
    if (roll < 2 && depth > 0) {
      return code`(${this.condition(depth - 1)} ${random.pick(['&&', '||'])} ${this.condition(depth - 1)})`;
    }
    if (roll === 2) return code`(!(${this.of(UINT, depth)} & ${random.pick([1, 2, 3])}))`;
    if (roll === 3 && this.pointerTests.length > 0) return random.pick(this.pointerTests)();
    if (roll === 4) {
      const type = randomInteger(random, random.pick([2, 3, 4, 8]));
      return code`${random.pick(['any', 'all'])}(${this.comparison(type, depth)})`;
    }
    return this.comparison(randomInteger(random, 1), depth);
  }

  /** An expression of exactly this type. */
  of(type: IntegerType, depth: number): Code {
    const value = depth <= 0 || this.random.int(0, 7) === 0 ? this.leaf(type) : this.operation(type, depth - 1);
    return reducible(value, `((${type.name})1)`);
  }

  private comparison(type: IntegerType, depth: number): Code {
    const operator = this.random.pick(['<', '<=', '>', '>=', '<', '>', '==', '!=']);
    return code`(${this.of(type, depth)} ${operator} ${this.of(type, depth - 1)})`;
  }

  private leaf(type: IntegerType): Code {
    const { random } = this;
    const readable = this.places.filter((place) => place.type.kind === 'integer');
    if (readable.length === 0 || random.int(0, 4) === 0) return randomLiteral(random, type);
    const alike = readable.filter((place) => place.type.name === type.name);
    const place = random.pick(alike.length > 0 && random.int(0, 1) ? alike : readable);
    const from = place.type as IntegerType;
    if (from.lanes === type.lanes) return converted(type, place.text());
    if (from.lanes === 1) return code`((${type.name})(${converted(integer(type.bits, type.signed), place.text())}))`;
    const picked = Array.from({ length: type.lanes }, () => HEX[random.int(0, from.lanes - 1)]).join('');
    return converted(type, code`${place.text()}.s${picked}`);
  }

  private operation(type: IntegerType, depth: number): Code {
    const { random } = this;
    const { bits, signed, lanes } = type;
    const same = (): Code => this.of(type, depth);
    const unsigned = integer(bits, false, lanes);
    // Scalars promote to int, where a product can overflow; vectors do not promote.
    const wrapping = lanes === 1 ? integer(Math.max(bits, 32), false) : unsigned;
    const wrapped = (): Code => converted(wrapping, same());
    const constant = (value: number): string => `(${type.name})(${value})`;
    const result = (value: Code): Code => converted(type, value);
    const arithmetic = (): Code => result(code`${wrapped()} ${random.pick(['+', '-', '*', '+'])} ${wrapped()}`);
    const choices: (() => Code)[] = [
      arithmetic,
      arithmetic,
      arithmetic,
      () => result(code`${same()} ${random.pick(['&', '|', '^', '^'])} ${same()}`),
      () => result(random.pick([() => code`~${same()}`, () => code`-${wrapped()}`])()),
      () => result(code`${wrapped()} << ${wrapped()}`),
      () => result(code`${same()} >> ${same()}`),
      () => result(code`${same()} >> ${random.int(0, bits - 1)}`),
      // The divisor is odd and is not -1.
      () => result(code`${same()} ${random.pick(['/', '%'])} ((${same()} | ${constant(1)}) & ~${constant(2)})`),
      () => result(code`${same()} ${random.pick(['/', '%'])} ${constant(random.pick([2, 3, 4, 7, 16, 100]))}`),
      // Small signed arithmetic, which tests what an optimiser knows about ranges.
      () =>
        result(
          code`(${same()} % ${constant(11)} ${random.pick(['+', '-'])} ${constant(random.int(0, 9))}) * (${same()} & ${constant(3)})`,
        ),
      () => result(code`${this.condition(depth)} ? ${same()} : ${same()}`),
      () => result(lanes === 1 ? this.condition(depth) : this.comparison(randomInteger(random, lanes), depth)),
      () => result(this.of(randomInteger(random, lanes), depth)),
      () => code`convert_${type.name}_sat(${this.of(randomInteger(random, lanes), depth)})`,
      () => code`${random.pick(['min', 'max'])}(${same()}, ${same()})`,
      () => code`${random.pick(['rotate', 'mul_hi', 'hadd', 'rhadd', 'add_sat', 'sub_sat'])}(${same()}, ${same()})`,
      () => code`${random.pick(['clz', 'popcount'])}(${same()})`,
      () => code`bitselect(${same()}, ${same()}, ${same()})`,
      () => code`select(${same()}, ${same()}, ${this.of(integer(bits, true, lanes), depth)})`,
      () => this.reinterpreted(type, depth),
      () => this.throughFloat(type, depth),
    ];
    if (lanes > 1) {
      const [first, second] = lanes === 3 ? [1, 2] : [lanes / 2, lanes / 2];
      const part = (count: number): Code => this.of(integer(bits, signed, count), depth);
      choices.push(() => code`((${type.name})(${part(first)}, ${part(second)}))`);
      choices.push(() => code`(${this.comparison(type, depth)} ? ${same()} : ${same()})`);
      choices.push(() => result(code`${same()} ${random.pick(['&&', '||'])} ${result(code`!${same()}`)}`));
    }
    if (lanes !== 3 && lanes < 16) {
      choices.push(
        () => code`${this.of(integer(bits, signed, 2 * lanes), depth)}.${random.pick(['lo', 'hi', 'even', 'odd'])}`,
      );
    }
    for (const { name, parameters } of this.functions.filter((each) => each.result.lanes === lanes)) {
      const args = (): Code[] => parameters.map((parameter) => this.of(parameter, depth - 1));
      choices.push(() => result(code`${name}(${joined(args(), ', ')})`));
    }
    return random.pick(choices)();
  }

  private reinterpreted(type: IntegerType, depth: number): Code {
    const lanesFor = (bits: number): number => (type.bits * type.lanes) / bits;
    const widths =
      type.lanes === 3 ? [type.bits] : [8, 16, 32, 64].filter((bits) => [1, 2, 4, 8, 16].includes(lanesFor(bits)));
    const bits = this.random.pick(widths);
    return code`as_${type.name}(${this.of(integer(bits, this.random.int(0, 1) === 1, lanesFor(bits)), depth)})`;
  }

  /** Arithmetic on floats that is exact, fused or not. */
  private throughFloat(type: IntegerType, depth: number): Code {
    const width = type.lanes > 1 ? type.lanes : '';
    const small = (bits: number): Code =>
      code`convert_float${width}(${this.of(integer(bits, true, type.lanes), depth)})`;
    const value = code`${small(16)} * ${this.random.pick(['0.5f', '-0.25f', '3.0f'])} + ${small(8)}`;
    const rounded = this.random.pick([value, code`floor(${value})`, code`rint(${value})`, code`fmin(${value}, 9.5f)`]);
    return converted(type, code`convert_${integer(32, true, type.lanes).name}(${rounded})`);
  }
}

/** From any integer type with the same count of lanes. */
export function converted(type: IntegerType, value: Code): Code {
  return type.lanes === 1 ? code`((${type.name})(${value}))` : code`convert_${type.name}(${value})`;
}
