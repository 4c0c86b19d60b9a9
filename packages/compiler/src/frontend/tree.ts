/**
 * The checked syntax tree: names are resolved, every conversion is a node, and constant expressions are folded.
 *
 * Operator chains make it arbitrarily deep along `operand`, and chains of `?:` along `ifFalse`. Whatever follows
 * those two fields has to loop; recursion on any other is bounded by `LIMITS.nesting`.
 */
import type { PrintfSite } from '../builtins/printf';
import type { Constant, DataRoot, FixedRoot, IrFunction } from '../ir/nodes';
import type { Operator } from '../ir/operators';
import type { Token } from './preprocess/token';
import type { Qualified, Qualifiers, Type } from './types';

export interface VariableSymbol {
  readonly kind: 'variable';
  readonly name: string;
  readonly at: Token;
  /** Its `space` is always set. An array gets its length from its initialiser. */
  declared: Qualified;
  initializer?: Initializer | undefined;
  /** What reading it gives, for a `const` number with a constant initialiser, and for a sampler. */
  known?: Expression | undefined;
  addressTaken?: boolean;
  assigned?: boolean;
  /** Whether other units can name it. */
  readonly isExternal?: boolean;
  /** Unset while it has only been declared `extern`. */
  isDefined?: boolean;
  /** For an `extern` declaration: the variable that linking found. */
  linkedTo?: VariableSymbol;
  /** For a parameter: its type as written, with typedef names and without qualifiers, such as `pixel*`. */
  readonly writtenType?: string | undefined;
  /** For a string literal, without the terminator. */
  readonly bytes?: readonly number[];
  /** Set when constant data is first lowered. */
  root?: DataRoot;
  /** Set when a `local` variable is first lowered. */
  localRoot?: FixedRoot;
  /** Where it lies in the buffer of program-scope variables, if it does (see `program-variables.ts`). */
  bufferOffset?: number;
}

/** Whether it outlives a kernel. */
export function hasStaticStorage({ declared }: VariableSymbol): boolean {
  return declared.space === 'constant' || declared.space === 'global';
}

export interface Call {
  /** Linking replaces a declaration by the definition that another unit has. */
  callee: FunctionSymbol;
  readonly args: readonly Expression[];
  readonly at: Token;
}

/** What a piece of code needs if it is ever run. */
export interface Uses {
  readonly calls: Call[];
  /** The variables in `constant` or `global` memory that it names, each with one of its uses. */
  readonly staticVariables: Map<VariableSymbol, Token>;
  /** Why this device cannot run it. They are errors only if a kernel reaches it. */
  readonly refusals: { readonly at: Token; readonly message: string; readonly help: string }[];
  /** Where it first has a value of type `double`. */
  firstDouble: Token | undefined;
  usesPrintf: boolean;
}

export function noUses(): Uses {
  return { calls: [], staticVariables: new Map(), refusals: [], firstDouble: undefined, usesPrintf: false };
}

export interface Definition extends Uses {
  readonly parameters: readonly VariableSymbol[];
  body: Statement;
  /** The closing brace. */
  end: Token;
  readonly localVariables: VariableSymbol[];
}

export interface FunctionSymbol {
  readonly name: string;
  /** Absent for a built-in function. */
  at: Token | undefined;
  readonly result: Type;
  readonly parameters: readonly Qualified[];
  readonly overloadable: boolean;
  isKernel: boolean;
  /** `internal` is `static`. An `inline` function may be defined in every unit. Absent for a built-in function. */
  linkage?: 'external' | 'inline' | 'internal';
  /** For a declaration: the function of another unit that linking found. */
  linkedTo?: FunctionSymbol;
  /** The attributes of all its declarations, as written. */
  attributes?: readonly string[];
  requiredLocalSize?: readonly [number, number, number] | undefined;
  definition?: Definition;
  /** For a built-in function: checks its text, which is put off until a kernel needs it. */
  readonly instantiate?: () => Definition;
  /** Set by linking, if it may reach a barrier. */
  synchronizes?: boolean;
  /** Set by linking, if it may reach a variable in the buffer of program-scope variables. */
  usesProgramVariables?: boolean;
  /** Set when it is first lowered. */
  ir?: IrFunction;
}

/** The parts of an object that get values, in order. A part without a value, and what no part covers, is zero. */
export type Initializer = readonly InitializerPart[];

export interface InitializerPart {
  readonly offset: number;
  readonly type: Type;
  readonly value: Expression | undefined;
}

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly type: Type;
  /** Where a diagnostic's caret goes. */
  readonly at: Token;
  /** Set if it designates an object. Where its value is needed, it is read. */
  readonly lvalue?: Qualifiers | undefined;
}

/** The expressions that start by evaluating `operand`, and go on from its value. */
export type ChainExpression = { readonly operand: Expression } & (
  | Node<'convert' | 'bitcast'>
  | (Node<'unary'> & { readonly op: Operator })
  /** Both sides have one type. A comparison gives `bool` lanes, which convert to 1 for a scalar and -1 for a vector. */
  | (Node<'binary'> & { readonly op: Operator; readonly right: Expression })
  /** Both sides of `and` and `or` are scalar `bool`. One side of `offset` is a pointer, the other a `uint` of bytes. */
  | (Node<'and' | 'or' | 'comma' | 'offset'> & { readonly right: Expression })
);

export type ConstantExpression = Node<'constant'> & { readonly value: Constant };

/** The condition is `bool`, of one lane or of as many as the result has. */
export type ConditionalExpression = Node<'conditional'> & {
  readonly condition: Expression;
  readonly ifTrue: Expression;
  readonly ifFalse: Expression;
};

export type AssignExpression = Node<'assign'> & {
  readonly target: Expression;
  readonly value: Expression;
  /** For `+=`, `++` and the like: the placeholders in `value` that stand for the target and for the right side. */
  readonly compound?: {
    readonly previous: Expression;
    readonly operand: Expression;
    readonly right: Expression;
    readonly yieldsPrevious: boolean;
  };
};

export type Expression =
  | ChainExpression
  | ConstantExpression
  | ConditionalExpression
  | AssignExpression
  | Node<'error' | 'placeholder'>
  /** `literal` is a compound literal, initialised each time that it is evaluated. */
  | (Node<'variable' | 'literal'> & { readonly variable: VariableSymbol })
  | (Node<'dereference' | 'address'> & { readonly base: Expression })
  | (Node<'member'> & { readonly base: Expression; readonly offset: number })
  /** Of an array or a vector. The index is a `uint`. */
  | (Node<'element'> & { readonly base: Expression; readonly index: Expression })
  /** A lane may be the absent fourth of a 3-vector. */
  | (Node<'swizzle'> & { readonly base: Expression; readonly lanes: readonly number[] })
  | (Node<'vector'> & { readonly parts: readonly Expression[] })
  | (Node<'call'> & Call)
  | (Node<'intrinsic'> & { readonly name: string; readonly args: readonly Expression[]; readonly texts: string[] })
  | (Node<'printf'> & { readonly site: PrintfSite; readonly index: number; readonly args: readonly Expression[] })
  | (Node<'statements'> & { readonly body: Statement; readonly result: Expression | undefined });

/** Labels, `case` and `default` are numbered from 1 in the order in which they stand in their function. */
export interface LabelRange {
  readonly first: number;
  readonly last: number;
}

export interface Arm {
  readonly condition: Expression;
  readonly body: Statement;
}

export type BlockStatement = { readonly kind: 'block'; readonly items: readonly Statement[] };

/** An `if` with all its `else if`s. */
export type IfStatement = {
  readonly kind: 'if';
  readonly arms: readonly Arm[];
  readonly otherwise: Statement | undefined;
};

export type LoopStatement = {
  readonly kind: 'loop';
  readonly at: Token;
  readonly condition: Expression | undefined;
  readonly testsFirst: boolean;
  readonly step: Expression | undefined;
  readonly body: Statement;
  readonly unroll: boolean | undefined;
};

export type SwitchStatement = {
  readonly kind: 'switch';
  readonly selector: Expression;
  /** The value of each of its `case` labels, by label number; none for `default`. */
  readonly cases: ReadonlyMap<number, Constant | undefined>;
  readonly body: Statement;
};

/** `labels` is set if control can enter the statement at a label in it. */
export type Statement = { readonly labels?: LabelRange | undefined } & (
  | BlockStatement
  | IfStatement
  | LoopStatement
  | SwitchStatement
  | { readonly kind: 'expression'; readonly expression: Expression }
  | { readonly kind: 'declare'; readonly variable: VariableSymbol }
  /** Stands before the statement that it labels. */
  | { readonly kind: 'label'; readonly labels: LabelRange }
  | { readonly kind: 'goto'; readonly target: { readonly id: number } }
  | { readonly kind: 'break' | 'continue' }
  | { readonly kind: 'return'; readonly value: Expression | undefined; readonly at: Token }
);
