/**
 * The IR's pure operators. Each works lane by lane, and all its operands have one type. None traps.
 * Library code reaches operator `x` as the intrinsic `__x`.
 */

interface OperatorInfo {
  readonly arity: 1 | 2 | 3;
  /** `number` is any integer or float; `bits` is any integer or bool. */
  readonly on: 'number' | 'integer' | 'float' | 'bits' | 'any';
  /** The result has the operands' type, or for a comparison, as many lanes of bool. */
  readonly compares?: true;
  readonly commutes?: true;
  /** Only WGSL has it: library code guards it with `__setting_gpu()`. */
  readonly gpuOnly?: true;
}

const table = {
  // Integers wrap. Floats round to nearest even, f16 after each operation.
  add: { arity: 2, on: 'number', commutes: true },
  sub: { arity: 2, on: 'number' },
  mul: { arity: 2, on: 'number', commutes: true },
  // As in WGSL, for integers x / 0 is x, x % 0 is 0, MIN / -1 is MIN and MIN % -1 is 0. f32: within 2.5 ulp.
  div: { arity: 2, on: 'number' },
  rem: { arity: 2, on: 'integer' },
  neg: { arity: 1, on: 'number' },
  and: { arity: 2, on: 'bits', commutes: true },
  or: { arity: 2, on: 'bits', commutes: true },
  xor: { arity: 2, on: 'bits', commutes: true },
  not: { arity: 1, on: 'bits' },
  // The count is taken modulo the lane's width. `shr` is arithmetic on signed types.
  shl: { arity: 2, on: 'integer' },
  shr: { arity: 2, on: 'integer' },
  // With a NaN only `ne` is true.
  eq: { arity: 2, on: 'any', compares: true, commutes: true },
  ne: { arity: 2, on: 'any', compares: true, commutes: true },
  lt: { arity: 2, on: 'number', compares: true },
  le: { arity: 2, on: 'number', compares: true },
  gt: { arity: 2, on: 'number', compares: true },
  ge: { arity: 2, on: 'number', compares: true },
  // With a NaN, or two zeros, the result is either operand.
  min: { arity: 2, on: 'number' },
  max: { arity: 2, on: 'number' },
  // C's fmin and fmax: a NaN operand gives the other one.
  fmin: { arity: 2, on: 'float', commutes: true },
  fmax: { arity: 2, on: 'float', commutes: true },
  abs: { arity: 1, on: 'number' },
  floor: { arity: 1, on: 'float' },
  ceil: { arity: 1, on: 'float' },
  trunc: { arity: 1, on: 'float' },
  // Ties to even.
  rint: { arity: 1, on: 'float' },
  // Correctly rounded, but for f32 on the GPU, which is WGSL's own.
  sqrt: { arity: 1, on: 'float' },
  // a * b + c, fused or not.
  mad: { arity: 3, on: 'float' },
  // a * b + c, never folded. It is rounded once where the device fuses, and for f64 on the GPU.
  fma: { arity: 3, on: 'float' },
  // The operand itself, rounded, as a value of which no optimiser, ours or a driver's, knows anything. It stands round
  // what a `volatile` variable holds, and round each product under `#pragma OPENCL FP_CONTRACT OFF`.
  opaque: { arity: 1, on: 'float' },
  // On 32-bit lanes only.
  clz: { arity: 1, on: 'integer' },
  ctz: { arity: 1, on: 'integer' },
  popcount: { arity: 1, on: 'integer' },
  // WGSL's functions on f32, with WGSL's accuracy.
  rsqrt: { arity: 1, on: 'float', gpuOnly: true },
  exp2: { arity: 1, on: 'float', gpuOnly: true },
  log2: { arity: 1, on: 'float', gpuOnly: true },
  sin: { arity: 1, on: 'float', gpuOnly: true },
  cos: { arity: 1, on: 'float', gpuOnly: true },
} as const satisfies Record<string, OperatorInfo>;

export type Operator = keyof typeof table;
export const OPERATORS: Readonly<Record<Operator, OperatorInfo>> = table;

const NAMES: ReadonlySet<string> = new Set(Object.keys(table));

export function isOperator(name: string): name is Operator {
  return NAMES.has(name);
}

/** On a word of 32 bits (or of 64, in WebAssembly), giving its old value. `min` and `max` follow the type's sign; `exchange` also takes f32. */
export const ATOMIC_OPERATORS = ['add', 'sub', 'min', 'max', 'and', 'or', 'xor', 'exchange', 'cmpxchg'] as const;
export type AtomicOperator = (typeof ATOMIC_OPERATORS)[number];
