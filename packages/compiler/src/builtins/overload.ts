/** What the built-in library is made of: overloads whose bodies are OpenCL C, written only when a kernel calls them. */

export interface BuiltinOverload {
  /** A type name, such as `float4`. */
  readonly result: string;
  /** Declarations, such as `const float *p`. A pointer that names no address space takes any. */
  readonly parameters: readonly string[];
  /** The statements between the function's braces. There is no preprocessor. */
  readonly body: () => string;
}

/** Functions by name. Names that start with `__` are helpers, which only library code can call. */
export type BuiltinTable = Readonly<Record<string, () => readonly BuiltinOverload[]>>;

/** Constant and local arrays by name: each is a whole declaration, such as `constant uint __table[] = {1, 2};`. */
export type DataTable = Readonly<Record<string, () => string>>;
