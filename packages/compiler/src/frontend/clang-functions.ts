/** The `__builtin_` functions that programs written for a driver built on clang call, by what they come to here. */
import { INT, numberType, type Type, UINT, VOID_TYPE } from './types';

export interface ClangFunction {
  readonly parameters: readonly Type[];
  readonly result: Type;
  /** The built-in function that it calls, or its constant value. With neither, it gives its first argument. */
  readonly sameAs?: string | number;
}

const [LONG, ULONG, FLOAT] = (['i64', 'u64', 'f32'] as const).map((scalar) => numberType(scalar));

/** By their count of arguments. */
const FLOAT_FUNCTIONS = [
  '',
  'fabs floor ceil trunc rint round sqrt exp exp2 log log2 sin cos',
  'fmin fmax copysign pow',
  'fma',
];

function* entries(): Generator<[string, ClangFunction]> {
  yield ['expect', { parameters: [LONG, LONG], result: LONG }];
  yield ['unreachable', { parameters: [], result: VOID_TYPE, sameAs: 0 }];
  for (const name of ['inff', 'huge_valf']) yield [name, { parameters: [], result: FLOAT, sameAs: Infinity }];
  for (const sameAs of ['clz', 'ctz', 'popcount']) {
    yield [sameAs, { parameters: [UINT], result: INT, sameAs }];
    for (const suffix of ['l', 'll']) yield [sameAs + suffix, { parameters: [ULONG], result: INT, sameAs }];
  }
  for (const [count, names] of FLOAT_FUNCTIONS.entries()) {
    const parameters = new Array<Type>(count).fill(FLOAT);
    for (const sameAs of names.split(' ').filter(Boolean)) yield [`${sameAs}f`, { parameters, result: FLOAT, sameAs }];
  }
}

export const CLANG_FUNCTIONS: ReadonlyMap<string, ClangFunction> = new Map(
  [...entries()].map(([name, meaning]) => [`__builtin_${name}`, meaning]),
);
