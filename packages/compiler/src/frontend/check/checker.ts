import type { PrintfSite } from '../../builtins/printf';
import type { DiagnosticCode } from '../../diagnostics/codes';
import type { Details, Diagnostics } from '../../diagnostics/diagnostics';
import type { Span } from '../../diagnostics/source-file';
import type { LanguageVersion } from '../build-options';
import type { Token } from '../preprocess/token';
import type { LanguageProfile } from '../profile';
import {
  type ConstantExpression,
  type Definition,
  type Expression,
  type FunctionSymbol,
  noUses,
  type Uses,
  type VariableSymbol,
} from '../tree';
import {
  type AddressSpace,
  ERROR_TYPE,
  hasScalar,
  type NumberType,
  type Qualified,
  type RecordType,
  type Type,
} from '../types';
import type { UnsetVariables } from './unset-variables';

/** The built-in functions and the constant data that they use. */
export interface Library {
  overloads(name: string): readonly FunctionSymbol[] | undefined;
  data(name: string): VariableSymbol | undefined;
  names(): readonly string[];
}

/** What differs between programs, and between a program and the built-in library. */
export interface Dialect {
  readonly version: LanguageVersion;
  readonly profile: LanguageProfile;
  readonly isLibrary: boolean;
  /** Where `1.0` is a double, and the built-in functions of `double` are candidates (see `doubles.ts`). */
  readonly doubles: 'everywhere' | 'where-named' | 'nowhere';
  readonly singlePrecisionConstants: boolean;
}

type Entity =
  | VariableSymbol
  | { readonly kind: 'functions'; readonly at: Token; readonly overloads: FunctionSymbol[] }
  | { readonly kind: 'typedef'; readonly at: Token; readonly declared: Qualified }
  | { readonly kind: 'enumerator'; readonly at: Token; readonly value: ConstantExpression };

export interface Tag {
  readonly keyword: string;
  readonly at: Token;
  type: RecordType | NumberType;
  defined: boolean;
}

/** Names in nested scopes. Looking one up takes the same time at any depth. */
class Scopes<T> {
  private readonly bindings = new Map<string, { value: T; depth: number }[]>();
  private readonly declared: string[][] = [[]];

  /** 0 at program scope. */
  get depth(): number {
    return this.declared.length - 1;
  }

  enter(): void {
    this.declared.push([]);
  }

  leave(): void {
    for (const name of this.declared.pop() ?? []) this.bindings.get(name)?.pop();
  }

  find(name: string): T | undefined {
    return this.bindings.get(name)?.at(-1)?.value;
  }

  findHere(name: string): T | undefined {
    const binding = this.bindings.get(name)?.at(-1);
    return binding?.depth === this.depth ? binding.value : undefined;
  }

  declare(name: string, value: T): void {
    const stack = this.bindings.get(name) ?? [];
    stack.push({ value, depth: this.depth });
    this.bindings.set(name, stack);
    this.declared[this.depth].push(name);
  }

  visibleNames(): string[] {
    return [...this.bindings].filter(([, stack]) => stack.length > 0).map(([name]) => name);
  }
}

/** What is known at one point of a program. The parser calls the functions of this folder with it as it goes. */
export class Checker {
  readonly names = new Scopes<Entity>();
  readonly tags = new Scopes<Tag>();
  /** Every function that the program declares, in whatever scope. */
  readonly functions = new Map<string, FunctionSymbol[]>();
  /** The defined functions, in order. */
  readonly defined: FunctionSymbol[] = [];
  /** The variables in `constant` and `global` memory, in whatever scope. */
  readonly staticVariables: VariableSymbol[] = [];
  /** What the initialisers at program scope use. */
  readonly usesOfData: Uses = noUses();
  /** Gathers what the code that is being read uses. */
  uses: Uses = this.usesOfData;
  /** Follows the private variables of the function that is being read, unless that code is never run. */
  unset: UnsetVariables | undefined;
  /** Follows `#pragma OPENCL FP_CONTRACT`. */
  mayContract = true;
  /** The function whose body is being read. */
  current: { readonly symbol: FunctionSymbol; readonly definition: Definition } | undefined;
  /** Follows `#pragma OPENCL EXTENSION cl_khr_fp16`. */
  halfEnabled: boolean;
  /** What `Dialect.doubles` comes to in the function or initialiser that is being read. */
  doublesEnabled: boolean;
  /** Where a pointer points if its type does not say. */
  readonly defaultSpace: AddressSpace;
  private readonly mentioned = new Set<string>();

  constructor(
    readonly dialect: Dialect,
    readonly library: Library,
    readonly diagnostics: Diagnostics,
    /** Shared by the units of a program. */
    readonly printfSites: PrintfSite[] = [],
  ) {
    this.doublesEnabled = dialect.doubles === 'everywhere';
    this.halfEnabled = dialect.isLibrary;
    this.defaultSpace = dialect.version === 200 || this.hasFeature('generic_address_space') ? 'generic' : 'private';
  }

  /** Whether an optional feature of OpenCL C 3.0 is there, such as `atomic_order_seq_cst`. None is, before 2.0. */
  hasFeature(name: string): boolean {
    return this.dialect.version >= 200 && this.dialect.profile.features.includes(`__opencl_c_${name}`);
  }

  /** Reads code that is not run, such as the operand of `sizeof`. Should it be run after all, pass its uses to `addUses`. */
  unevaluated<T>(read: () => T): { result: T; uses: Uses } {
    const { uses, unset } = this;
    this.uses = noUses();
    this.unset = undefined;
    try {
      return { result: read(), uses: this.uses };
    } finally {
      this.uses = uses;
      this.unset = unset;
    }
  }

  addUses({ calls, staticVariables, refusals, firstDouble, usesPrintf }: Uses): void {
    for (const call of calls) this.uses.calls.push(call);
    for (const [variable, at] of staticVariables) this.uses.staticVariables.set(variable, at);
    for (const refusal of refusals) this.uses.refusals.push(refusal);
    this.uses.firstDouble ??= firstDouble;
    this.uses.usesPrintf ||= usesPrintf;
    // It may have set any variable.
    this.unset?.forgetAll();
  }

  /** Reports an error, and gives the expression to go on with. */
  error(code: DiagnosticCode, at: Token, message: string, details?: Details): Expression {
    this.diagnostics.error(code, at, message, details);
    return invalid(at);
  }

  warn(at: Span, message: string): void {
    this.diagnostics.warning('suspicious-code', at, message);
  }

  /** Whether this is the first time that the topic comes up: some mistakes need saying only once. */
  firstMention(topic: string): boolean {
    const isNew = !this.mentioned.has(topic);
    this.mentioned.add(topic);
    return isNew;
  }

  /** Reads a function's body or an initialiser at program scope. */
  withDoubles<T>(namesDouble: () => boolean, read: () => T): T {
    if (this.dialect.doubles !== 'where-named') return read();
    this.doublesEnabled = namesDouble();
    try {
      return read();
    } finally {
      this.doublesEnabled = false;
    }
  }

  /** Called for the type of every value that exists at run time. */
  checkValueType(type: Type, at: Token): void {
    if (type.kind !== 'number' || type.ir.family !== 'float') return;
    if (hasScalar(type, 'f64')) this.uses.firstDouble ??= at;
    if (!this.halfEnabled && hasScalar(type, 'f16') && this.firstMention('half')) {
      this.error('needs-extension', at, `values of type '${type.name}' need the extension cl_khr_fp16`, {
        help: "add '#pragma OPENCL EXTENSION cl_khr_fp16 : enable', or use vload_half and vstore_half",
      });
    }
  }

  /** Declares a name in the innermost scope, unless it is there already. */
  declare(name: Token, entity: Entity): void {
    const previous = this.names.findHere(name.text);
    if (previous) this.redefinition(name, `'${name.text}' is already declared in this scope`, previous.at);
    else this.names.declare(name.text, entity);
  }

  redefinition(at: Token, message: string, previous: Token | undefined): void {
    this.error('redefinition', at, message, {
      notes: previous && [{ span: previous, message: 'the earlier one is here' }],
    });
  }
}

export const invalid = (at: Token): Expression => ({ kind: 'error', type: ERROR_TYPE, at });

export const anyInvalid = (...expressions: readonly Expression[]): boolean =>
  expressions.some((expression) => expression.type.kind === 'error');
