/**
 * On the GPU `double` is software, and a driver makes thousands of instructions of each call to a function like `pow`.
 * So there, the long functions take a shape in which a shader holds one copy of each, whatever the types that use it:
 *
 *     pow(double4, double4)        a loop over the lanes, round one call of pow(double, double)
 *     sincos(x, &out)              a call that returns both results, since one that takes a pointer is always inlined
 */

import { laneSelectors } from '../gentype';
import type { BuiltinOverload } from '../overload';
import type { Definition } from '../template';

const LONG_FUNCTIONS = new Set(
  `acos acosh acospi asin asinh asinpi atan atan2 atan2pi atanh atanpi cbrt cos cosh cospi erf erfc exp exp10 exp2 expm1
   fmod hypot lgamma lgamma_r log log10 log1p log2 pow pown powr remainder remquo rootn rsqrt sin sincos sinh sinpi tan
   tanh tanpi tgamma`.split(/\s+/),
);

interface Parameter {
  /** The type of one lane: `double` or `int`. */
  readonly element: string;
  readonly name: string;
}

/** A function's parameters: those that it takes by value, and the pointer through which it gives a second result. */
interface Parameters {
  readonly inputs: readonly Parameter[];
  readonly output: Parameter | undefined;
}

/** The same definitions, with those shapes, and the helpers that they need. */
export function withSoftwareDoubleShapes(definitions: readonly Definition[]): Definition[] {
  return definitions.flatMap((definition) => {
    const { name } = definition;
    if (!LONG_FUNCTIONS.has(name)) return definition;
    const doubles = (): BuiltinOverload[] => definition.overloads().filter(({ result }) => result.startsWith('double'));
    const scalars = (): BuiltinOverload[] => doubles().filter((overload) => lanesOf(overload) === 1);
    const vectors = (): BuiltinOverload[] => doubles().filter((overload) => lanesOf(overload) > 1);
    return [
      { name, overloads: () => definition.overloads().map((overload) => reshaped(name, overload)) },
      { name: `__inlined_${name}`, overloads: scalars },
      { name: `__both_${name}`, overloads: () => scalars().flatMap((overload) => bothResults(name, overload)) },
      {
        name: `__each_lane_${name}`,
        overloads: () => vectors().map((overload) => ({ ...overload, body: () => loopOverLanes(name, overload) })),
      },
    ];
  });
}

function reshaped(name: string, overload: BuiltinOverload): BuiltinOverload {
  if (!overload.result.startsWith('double')) return overload;
  const parameters = parametersOf(overload);
  const { inputs, output } = parameters;
  if (lanesOf(overload) === 1 && !output) return overload;
  const onGpu =
    lanesOf(overload) === 1
      ? callForBoth(name, parameters)
      : `return __each_lane_${name}(${namesOf(output ? [...inputs, output] : inputs)});`;
  const unlessShort = name === 'pow' || name === 'pown' ? ` && !${isSmallPower(inputs[1].name)}` : '';
  return { ...overload, body: () => `if (__setting_gpu()${unlessShort}) { ${onGpu} } ${overload.body()}` };
}

/** The test for the exponents of which `power.ts` makes a few products, or a root. */
function isSmallPower(exponent: string): string {
  const first = `${exponent}.s0`;
  const isSmall = `${first} == 0.5 || (${first} >= 0 && ${first} <= 5 && ${first} == (int)${first})`;
  return `(__is_constant(${exponent}) && __every(${exponent} == ${first}) && (${isSmall}))`;
}

/** Each trip takes the first lane of each input and rotates the vector, so that no lane is indexed at run time. */
function loopOverLanes(name: string, overload: BuiltinOverload): string {
  const { inputs, output } = parametersOf(overload);
  const lanes = lanesOf(overload);
  const selectors = laneSelectors(lanes).map((selector) => selector.slice(2));
  const rotate = (vector: string): string => `${vector} = ${vector}.s${selectors.slice(1).join('')}0;`;
  const args = [...inputs.map((input) => `${input.name}.s0`), ...(output ? ['&second'] : [])];
  return `double${lanes} results;
    ${output ? `${output.element}${lanes} seconds; ${output.element} second;` : ''}
    __attribute__((opencl_unroll_hint(1)))
    for (int lane = 0; lane < ${lanes}; lane++) {
      results.s0 = ${name}(${args.join(', ')});
      ${[...inputs.map((input) => input.name), 'results'].map(rotate).join(' ')}
      ${output ? `seconds.s0 = second; ${rotate('seconds')}` : ''}
    }
    ${output ? `*${output.name} = seconds;` : ''}
    return results;`;
}

function callForBoth(name: string, { inputs, output }: Parameters): string {
  const second = output?.element === 'int' ? '(int)as_long(both.y)' : 'both.y';
  return `double2 both = __both_${name}(${namesOf(inputs)}); *${output?.name} = ${second}; return both.x;`;
}

/** An `int` travels in the bits of a double. */
function bothResults(name: string, overload: BuiltinOverload): BuiltinOverload[] {
  const { inputs, output } = parametersOf(overload);
  if (!output) return [];
  const body = (): string => `${output.element} second;
    double first = __inlined_${name}(${namesOf(inputs)}, &second);
    return (double2)(first, ${output.element === 'int' ? 'as_double((long)second)' : 'second'});`;
  return [{ result: 'double2', parameters: overload.parameters.slice(0, -1), body }];
}

function parametersOf({ parameters }: BuiltinOverload): Parameters {
  const all = parameters.map((text) => ({ element: text.replace(/\d* .*/, ''), name: text.replace(/^.*\W/, '') }));
  const hasOutput = parameters[parameters.length - 1].includes('*');
  return hasOutput ? { inputs: all.slice(0, -1), output: all.at(-1) } : { inputs: all, output: undefined };
}

const lanesOf = ({ result }: BuiltinOverload): number => Number(result.slice('double'.length) || 1);

const namesOf = (parameters: readonly Parameter[]): string => parameters.map(({ name }) => name).join(', ');
