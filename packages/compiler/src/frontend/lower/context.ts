import { Builder, NO_ARGS } from '../../ir/builder';
import type { IrFunction, Label, Root, SourcePlace, Value, Variable } from '../../ir/nodes';
import { type Type as IrType, U32, VOID } from '../../ir/types';
import type { Token } from '../preprocess/token';
import type { Expression, FunctionSymbol, LabelRange, Statement, VariableSymbol } from '../tree';
import { sizeOf, type Type } from '../types';
import type { Annotation, AnnotationOperation } from './annotations';

/** Where an object is kept. */
export type Storage =
  /** A parameter that never changes, or a value that is not an object. */
  | { readonly kind: 'value'; readonly value: Value }
  | { readonly kind: 'variable'; readonly variable: Variable }
  | { readonly kind: 'root'; readonly root: Root }
  /** A struct or union parameter, or a program-scope variable. */
  | { readonly kind: 'indirect'; readonly pointer: Value };

/** A block with labels in it, while it is being lowered (see `labelled-blocks.ts`). */
export interface LabelledBlock {
  readonly labels: LabelRange;
  /** The jumps to its labels in the current item: the stand-in that each breaks to, and its label's number. */
  jumps: Map<Label, number>;
}

/** Expressions, places and statements hold one another. A file reaches the ones above it through this. */
export interface LoweringRules {
  value(lowering: Lowering, expression: Expression): Value;
  statement(lowering: Lowering, statement: Statement): void;
}

/** The state of lowering one function. */
export class Lowering {
  readonly builder = new Builder();
  readonly storage = new Map<VariableSymbol, Storage>();
  readonly placeholders = new Map<Expression, Value>();
  /** The number of the label that control is on its way to, or 0. */
  readonly destination: Variable = { name: 'destination', type: U32 };
  readonly labelledBlocks: LabelledBlock[] = [];
  /** Give the label that `break` and `continue` leave. */
  breakTarget: (() => Label) | undefined;
  continueTarget: (() => Label) | undefined;
  /** The start of the buffer that holds the program-scope variables, in a function that reaches one. */
  programVariables: Value | undefined;
  /** Where a struct or union is returned. */
  resultPointer: Value | undefined;
  /** How many arms of `if` enclose the current point. */
  depth = 0;
  /** How many of the calls so far may reach a barrier. */
  barriers = 0;

  constructor(
    private readonly rules: LoweringRules,
    readonly isLibrary: boolean,
    private readonly declare: (symbol: FunctionSymbol) => IrFunction,
    /** Whether this is the checker's lowering. See `annotations.ts`. */
    readonly annotates: boolean,
  ) {}

  value(expression: Expression): Value {
    return this.rules.value(this, expression);
  }

  statement(statement: Statement): void {
    this.rules.statement(this, statement);
  }

  /** The function that a call names. */
  functionOf(symbol: FunctionSymbol): IrFunction {
    if (symbol.synchronizes) this.barriers++;
    return this.declare(symbol);
  }

  place(at: Token): SourcePlace | undefined {
    return this.isLibrary ? undefined : at.file.position(at.start);
  }

  /** Gives the value itself, unless this lowering `annotates`. */
  annotate(annotation: Annotation, value: Value, at: Token): Value {
    const { type } = value;
    if (!this.annotates || type.kind !== 'numeric') return value;
    const name = annotation.kind;
    const operation: AnnotationOperation = { name, parameters: [type], result: type, effect: 'none', annotation };
    return this.builder.add({ op: 'target', type, args: [value], operation, place: this.place(at) });
  }

  /** A pointer to new private memory. */
  temporary(type: Type): Value {
    return this.builder.address({ kind: 'private', name: 'temporary', bytes: sizeOf(type) });
  }

  /** Builds a block that is left through `exit()`, or just its body if that is never called. */
  breakable(name: string, build: (exit: () => Label) => void): void {
    let label: Label | undefined;
    const body = this.builder.body(() =>
      build(() => {
        label ??= { name };
        return label;
      }),
    );
    if (label) this.builder.add({ op: 'block', type: VOID, args: NO_ARGS, label, body });
    else for (const node of body) this.builder.add(node);
  }

  /** A `Variable` that carries a value out of the arms of a branch. */
  carrier(type: IrType): Variable {
    return { name: 'result', type };
  }
}
