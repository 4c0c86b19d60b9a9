/** OpenCL C, "Explicit Conversions": `convert_T`, with saturation and the four rounding modes. */

import {
  ALL_ELEMENTS,
  floatFormat,
  type Gentype,
  gentypes,
  integerRange,
  NUMBERS,
  SIGNED_OF,
  typeName,
} from './gentype';
import { ROUNDING_MODES, type RoundingMode, roundsAway } from './half-bits';
import type { BuiltinOverload, BuiltinTable } from './overload';
import { define, integer, real } from './template';

interface Conversion {
  readonly from: Gentype;
  readonly to: Gentype;
  readonly saturate: boolean;
  readonly mode: RoundingMode;
}

const TO_WHOLE = { rte: '__rint', rtz: '', rtp: '__ceil', rtn: '__floor' } as const;

export function convertBuiltins(): BuiltinTable {
  const byName: Record<string, () => readonly BuiltinOverload[]> = {};
  for (const to of NUMBERS) {
    for (const saturate of to.kind === 'float' ? [false] : [false, true]) {
      for (const named of [undefined, ...ROUNDING_MODES]) {
        const name = conversionName(to, saturate, named);
        const mode = named ?? (to.kind === 'float' ? 'rte' : 'rtz');
        byName[name] = () =>
          define(gentypes(ALL_ELEMENTS, [to.lanes]), `${to.element}n ${name}(T x)`, (from) =>
            conversion({ from, to, saturate, mode }),
          ).overloads();
      }
    }
  }
  return byName;
}

function conversionName({ element, lanes }: Gentype, saturate: boolean, mode?: RoundingMode): string {
  return `convert_${typeName(element, lanes)}${saturate ? '_sat' : ''}${mode ? `_${mode}` : ''}`;
}

function conversion(job: Conversion): string {
  const { from, to, saturate, mode } = job;
  if (from.element === to.element) return 'return x;';
  if (from.element === 'half') return `return ${conversionName(to, saturate, mode)}((floatn)x);`;
  if (to.element === 'half') {
    // Integers that float cannot hold are beyond half's range, and so lose nothing by rounding twice.
    return `return as_halfn((ushortn)__float_to_half_${mode}(${from.kind === 'float' ? 'x' : '(floatn)x'}));`;
  }
  if (to.kind === 'float') return toFloat(job);
  return from.kind === 'float' ? floatToInteger(job) : betweenIntegers(job);
}

function betweenIntegers({ from, to, saturate }: Conversion): string {
  const [fromLeast, fromGreatest] = integerRange(from);
  const [least, greatest] = integerRange(to);
  let value = 'x';
  if (saturate && least > fromLeast) value = `__max(${value}, (T)${integer(least, from)})`;
  if (saturate && greatest < fromGreatest) value = `__min(${value}, (T)${integer(greatest, from)})`;
  return `return (${to.element}n)${value};`;
}

function floatToInteger({ from, to, saturate, mode }: Conversion): string {
  const result = `${to.element}n`;
  if (!saturate) return `return (${result})${TO_WHOLE[mode]}(x);`;
  const [least, greatest] = integerRange(to);
  const limit = Number(greatest + 1n);
  const highest = limit - Math.max(1, limit / 2 ** (floatFormat(from.bits).mantissa + 1));
  const clamped = `T number = ${to.kind === 'signed' ? 'isnan(x) ? (T)0.0 : x' : 'x'};
    T inside = __min(__fmax(number, (T)${real(Number(least))}), (T)${real(highest)});
    ${result} whole = (${result})${TO_WHOLE[mode]}(inside);`;
  if (BigInt(highest) === greatest) return `${clamped} return whole;`;
  return `${clamped}
    return (${SIGNED_OF[to.bits]}n)(number >= ${real(limit)}) ? (${result})${integer(greatest, to)} : whole;`;
}

/** Rounds to nearest, and steps to the neighbour where that went the wrong way. */
function toFloat({ from, to, mode }: Conversion): string {
  const [result, bits] = [`${to.element}n`, `${SIGNED_OF[to.bits]}n`];
  const exact = from.kind === 'float' ? to.bits > from.bits : from.bits <= floatFormat(to.bits).mantissa;
  if (from.element === 'uint' && !exact && mode === 'rte') {
    // SwiftShader rounds twice where the top bit is set. The bit that halving drops is kept as a sticky one.
    return `if (!__setting_gpu()) return (floatn)x;
      floatn small = (floatn)(I)x, large = 2.0f * (floatn)(I)((x >> 1) | (x & 1));
      return (I)x < 0 ? large : small;`;
  }
  if (exact || mode === 'rte') return `return (${result})x;`;
  const [size, roundedSize] =
    from.kind === 'float'
      ? ['T size = __abs(x);', 'T back = __abs((T)nearest); M grew = back > size;']
      : [
          'U size = abs(x);',
          `U back = convert_${typeName(`u${SIGNED_OF[from.bits]}`, from.lanes)}_sat(__abs(nearest));
           M grew = (back > size) | (back == ~(U)0);`,
        ];
  return `${result} nearest = (${result})x;
    ${size} ${roundedSize}
    M away = ${roundsAway(mode, 'x < (T)0')};
    I step = away & (back < size) ? (I)1 : !away & grew ? (I)-1 : (I)0;
    return as_${result}(as_${bits}(nearest) + (${bits})step);`;
}
