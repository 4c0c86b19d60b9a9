/** When the result of an operator, a conversion or a built-in function is undefined, or differs between devices. */

import type { Builder } from '../../ir/builder';
import { bool } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import type { Operator } from '../../ir/operators';
import { asNumeric, isFloat, isInteger, type NumericType, numeric } from '../../ir/types';
import { everyLane, laneCount } from './lanes';
import type { Fault } from './markers';

const SYMBOLS: Readonly<Partial<Record<Operator, string>>> = { add: '+', sub: '-', mul: '*', div: '/', rem: '%' };
const INTEGER_NAMES: Readonly<Record<number, string>> = { 8: 'char', 16: 'short', 32: 'int', 64: 'long' };
const ROUNDINGS: Readonly<Record<string, Operator>> = { rte: 'rint', rtz: 'trunc', rtp: 'ceil', rtn: 'floor' };

const nameOf = ({ bits, family }: NumericType): string => `${family === 'unsigned' ? 'u' : ''}${INTEGER_NAMES[bits]}`;
const widen = (b: Builder, value: Value, scalar: 'f32' | 'f64'): Value =>
  b.convert(numeric(scalar, laneCount(value)), value);
/** The limits in these tests are beyond the range of a half. */
const atLeastFloat = (b: Builder, value: Value): Value =>
  asNumeric(value.type).bits < 32 ? widen(b, value, 'f32') : value;

export function operatorFaults(b: Builder, operator: Operator, operands: readonly Value[], result: Value): Fault[] {
  const [x, y] = operands;
  const { type } = x;
  if (!isInteger(type)) return [];
  const faults: Fault[] = [];
  const overflows = type.family === 'signed' && type.bits >= 32 && overflowTest(b, operator, operands, result);
  if (overflows) {
    const expression = operator === 'neg' ? '-({})' : `{} ${SYMBOLS[operator]} {}`;
    const message = `${expression} overflows '${nameOf(type)}'`;
    faults.push({ finding: 'signed-overflow', condition: overflows, message, values: operands });
  }
  if (operator === 'div' || operator === 'rem') {
    const message = `{} ${SYMBOLS[operator]} 0 is an integer division by zero`;
    faults.push({ finding: 'division-by-zero', condition: b.op('eq', y, 0), message, values: [x] });
  }
  return faults;
}

function overflowTest(b: Builder, operator: Operator, [x, y]: readonly Value[], result: Value): Value | undefined {
  const { bits } = asNumeric(x.type);
  const least = bits === 64 ? -(2n ** 63n) : -(2 ** 31);
  const bothNegative = (first: Value, second: Value): Value => b.op('lt', b.op('and', first, second), 0);
  switch (operator) {
    case 'add':
      return bothNegative(b.op('xor', x, result), b.op('xor', y, result));
    case 'sub':
      return bothNegative(b.op('xor', x, y), b.op('xor', x, result));
    case 'neg':
      return b.op('eq', x, least);
    case 'mul': {
      // A product that has wrapped is 2^bits or more from the true one, far beyond the rounding of doubles.
      const error = b.op('sub', b.op('mul', widen(b, x, 'f64'), widen(b, y, 'f64')), widen(b, result, 'f64'));
      return b.op('gt', b.op('abs', error), 2 ** (bits - 1));
    }
    case 'div':
    case 'rem':
      return b.op('and', b.op('eq', x, least), b.op('eq', y, -1));
    default:
      return undefined;
  }
}

/** OpenCL C, "Out-of-Range Behavior and Saturated Conversions". */
export function conversionFault(b: Builder, source: Value, to: NumericType, rounding = 'rtz'): Fault | undefined {
  if (!isFloat(source.type) || !isInteger(to)) return undefined;
  const whole = b.op(ROUNDINGS[rounding], atLeastFloat(b, source));
  const limit = 2 ** (to.family === 'signed' ? to.bits - 1 : to.bits);
  const fits = b.op('and', b.op('ge', whole, to.family === 'signed' ? -limit : 0), b.op('lt', whole, limit));
  const message = `{} is converted to '${nameOf(to)}', which cannot hold it, without _sat`;
  return { finding: 'conversion-out-of-range', condition: b.op('not', fits), message, values: [source] };
}

/** The functions that give a NaN for a first argument outside a range, whatever their prefix. */
const DOMAINS: Readonly<Record<string, readonly [low: number, high: number]>> = {
  ...Object.fromEntries(
    ['sqrt', 'rsqrt', 'log', 'log2', 'log10', 'powr'].map((name) => [name, [0, Number.POSITIVE_INFINITY]]),
  ),
  ...Object.fromEntries(['acos', 'asin', 'acospi', 'asinpi', 'atanh'].map((name) => [name, [-1, 1]])),
  acosh: [1, Number.POSITIVE_INFINITY],
};

export function domainOf(builtin: string): readonly [low: number, high: number] | undefined {
  const name = builtin.replace(/^(native|half)_/, '');
  return Object.hasOwn(DOMAINS, name) ? DOMAINS[name] : undefined;
}

export const isOutside = (b: Builder, value: Value, low: number, high: number): Value =>
  b.op('or', b.op('lt', value, low), b.op('gt', value, high));

/** With `finiteOnly`, the build has promised that no function gives a NaN. */
export function builtinFault(
  b: Builder,
  name: string,
  args: readonly Value[],
  result: Value,
  finiteOnly: boolean,
): Fault | undefined {
  const [x, y, z] = args;
  const conversion = /^convert_[a-z]+\d*(?:_(rt.))?$/.exec(name);
  if (conversion) return conversionFault(b, x, asNumeric(result.type), conversion[1]);
  const fault = (condition: Value, message: string, ...values: Value[]): Fault => ({
    finding: 'argument-outside-domain',
    condition,
    message: `${name} ${message}`,
    values,
  });
  const promise = ', and the build options promise no NaN';
  const domain = domainOf(name);
  const isApproximate = name.startsWith('native_') || name === 'half_powr';
  if (domain && (isApproximate || finiteOnly))
    return fault(isOutside(b, x, ...domain), `of {} is outside its domain${isApproximate ? '' : promise}`, x);
  switch (name) {
    case 'pow': {
      if (!finiteOnly) return undefined;
      const isNan = b.op('and', b.op('lt', x, 0), b.op('ne', y, b.op('trunc', y)));
      return fault(isNan, `of {} to the power {} is outside its domain${promise}`, x, y);
    }
    case 'half_sin':
    case 'half_cos':
    case 'half_tan':
      return fault(isOutside(b, x, -(2 ** 16), 2 ** 16), 'of {} is outside its domain, which ends at 65536', x);
    case 'clamp':
      return fault(b.op('gt', y, z), 'has a lower limit of {}, above its upper limit of {}', y, z);
    case 'smoothstep':
      return fault(b.op('ge', x, y), 'has a first edge of {}, which is not below its second of {}', x, y);
    case 'mul24':
    case 'mad24': {
      const [low, high] = asNumeric(x.type).family === 'signed' ? [-(2 ** 23), 2 ** 23 - 1] : [0, 2 ** 24 - 1];
      const tooWide = b.op('or', isOutside(b, x, low, high), isOutside(b, y, low, high));
      return fault(tooWide, 'multiplies {} and {}, which do not both fit in 24 bits', x, y);
    }
    default:
      return undefined;
  }
}

/** A NaN or an infinity that is made from numbers, and not passed on. */
export function nonFiniteFault(b: Builder, what: string, args: readonly Value[], result: Value): Fault | undefined {
  const floats = args.filter((arg) => isFloat(arg.type));
  if (!isFloat(result.type) || floats.length === 0) return undefined;
  const finite = (value: Value): Value => b.op('lt', b.op('abs', value), Number.POSITIVE_INFINITY);
  const lanes = laneCount(result);
  const fromNumbers = floats
    .map(finite)
    .map((each) => (laneCount(each) === lanes ? each : b.splat(everyLane(b, each), lanes)))
    .reduce((all, each) => b.op('and', all, each), b.splat(bool(true), lanes));
  return {
    finding: 'non-finite-result',
    condition: b.op('and', fromNumbers, b.op('not', finite(result))),
    message: `${what} makes {} from ${floats.map(() => '{}').join(' and ')}`,
    values: [result, ...floats],
  };
}

export const describeOperator = (operator: Operator): string | undefined =>
  SYMBOLS[operator] && `'${SYMBOLS[operator]}'`;
