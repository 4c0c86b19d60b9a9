/** The preprocessed text of a program and where its parts lie in it, for tools that rewrite source. */
import type { SourcePlace } from '../ir/nodes';
import {
  type BufferPointer,
  bufferPointer,
  findAccesses,
  findAssignments,
  handleOf,
  type InexactOperations,
  inexactOperations,
  type OutlineAccess,
  type OutlineHandle,
  type OutlineValue,
  placeOf,
  type TextRange,
} from './outline-expressions';
import type { TokenRange } from './parse/parser';
import { spell, type Token } from './preprocess/token';
import { type CompileOptions, type ProgramSource, translate } from './translate';
import type { Call, Expression, FunctionSymbol, VariableSymbol } from './tree';
import { isHandle, type Type, typeName } from './types';

export type { TextRange };

export interface OutlineArgument extends TextRange {
  /** Of the parameter that takes it, such as `read_only image2d_t` or `float2`. */
  readonly type: string;
  /** @internal */
  readonly kind: Type['kind'];
  /** @internal */
  readonly handle?: OutlineHandle;
  /** @internal */
  readonly buffer?: BufferPointer | undefined;
  /** @internal */
  readonly inexact: InexactOperations;
}

export interface OutlineCall extends TextRange {
  readonly name: string;
  readonly builtin: boolean;
  /** In the source as the user wrote it; the same place that the IR's call has. */
  readonly place: SourcePlace;
  readonly result: string;
  readonly arguments: readonly OutlineArgument[];
}

/** A definition or a prototype. */
export interface OutlineFunction {
  readonly name: string;
  readonly isKernel: boolean;
  /** With the parentheses. */
  readonly parameters: TextRange;
  /** With the braces. */
  readonly body?: TextRange;
  /**
   * One for each parameter. A prototype's have no names.
   * @internal
   */
  readonly signature: readonly { readonly name: string; readonly kind: Type['kind'] }[];
}

export interface ProgramOutline {
  /** Needs no headers or `-D` options. It keeps the pragmas, and the names of the standard constants such as `CLK_*`. */
  readonly text: string;
  readonly functions: readonly OutlineFunction[];
  /** Every call but `printf` and `as_T`, in the order of their ends: an argument's call comes first. */
  readonly calls: readonly OutlineCall[];
  /** @internal */
  readonly accesses: readonly OutlineAccess[];
  /**
   * The assignments, and the initial values of variables, that are not constants.
   * @internal
   */
  readonly assignments: readonly OutlineValue[];
}

/** Throws `CompileError` if the program does not build. */
export function outlineProgram(source: ProgramSource, options: CompileOptions = {}): ProgramOutline {
  const calls: [Call, TokenRange, readonly TokenRange[]][] = [];
  const functions: [FunctionSymbol, TokenRange, TokenRange | undefined][] = [];
  const expressions = new Map<Expression, TokenRange>();
  const variables: VariableSymbol[] = [];
  const { units } = translate(source, options, {
    call: (...found) => calls.push(found),
    function: (...found) => functions.push(found),
    expression: (expression, where) => expressions.has(expression) || expressions.set(expression, where),
    variable: (symbol) => variables.push(symbol),
  });
  const [{ tokens }] = units;
  const { text, starts } = print(tokens);
  const range = ({ first, last }: TokenRange): TextRange => ({
    start: starts[first],
    end: starts[last] + tokens[last].text.length,
  });
  const ranges = new Map([...expressions].map(([expression, where]) => [expression, range(where)]));
  return {
    text,
    functions: functions.map(([symbol, parameters, body]) => ({
      name: symbol.name,
      isKernel: symbol.isKernel,
      parameters: range(parameters),
      ...(body && { body: range(body) }),
      signature: symbol.parameters.map(({ type }, index) => ({
        name: (body && symbol.definition?.parameters[index].name) ?? '',
        kind: type.kind,
      })),
    })),
    calls: calls.map(([{ callee, args, at }, whole, written]) => ({
      ...range(whole),
      name: callee.name,
      builtin: callee.instantiate !== undefined,
      place: placeOf(at),
      result: typeName(callee.result),
      arguments: written.map((each, index) => {
        const { type } = callee.parameters[index];
        return {
          ...range(each),
          type: typeName(type),
          kind: type.kind,
          ...(isHandle(type) && { handle: handleOf(args[index], ranges) }),
          buffer: bufferPointer(args[index], ranges),
          inexact: inexactOperations(args[index]),
        };
      }),
    })),
    accesses: findAccesses(ranges),
    assignments: findAssignments(variables, ranges),
  };
}

/** One space between all tokens keeps any two from joining. */
function print(tokens: readonly Token[]): { text: string; starts: number[] } {
  let text = '';
  const starts = tokens.map((token) => {
    for (const pragma of token.pragmas ?? []) text += `\n#pragma ${spell(pragma)}`;
    text += token.startsLine || token.pragmas ? '\n' : ' ';
    text += token.text;
    return text.length - token.text.length;
  });
  return { text, starts };
}
