/** The preprocessed text of a program and where its functions and calls lie in it, for tools that rewrite source. */
import type { SourcePlace } from '../ir/nodes';
import type { TokenRange } from './parse/parser';
import { spell, type Token } from './preprocess/token';
import { type CompileOptions, type ProgramSource, translate } from './translate';
import type { Call, FunctionSymbol } from './tree';
import { typeName } from './types';

/** Offsets into `ProgramOutline.text`; the end is exclusive. */
export interface TextRange {
  readonly start: number;
  readonly end: number;
}

export interface OutlineCall extends TextRange {
  readonly name: string;
  readonly builtin: boolean;
  /** In the source as the user wrote it; the same place that the IR's call has. */
  readonly place: SourcePlace;
  readonly result: string;
  /** Each with the type of the parameter that takes it, such as `read_only image2d_t` or `float2`. */
  readonly arguments: readonly (TextRange & { readonly type: string })[];
}

/** A definition or a prototype. */
export interface OutlineFunction {
  readonly name: string;
  readonly isKernel: boolean;
  /** With the parentheses. */
  readonly parameters: TextRange;
  /** With the braces. */
  readonly body?: TextRange;
}

export interface ProgramOutline {
  /** Needs no headers or `-D` options. It keeps the pragmas, and the names of the standard constants such as `CLK_*`. */
  readonly text: string;
  readonly functions: readonly OutlineFunction[];
  /** Every call but `printf` and `as_T`, in the order of their ends: an argument's call comes first. */
  readonly calls: readonly OutlineCall[];
}

/** Throws `CompileError` if the program does not build. */
export function outlineProgram(source: ProgramSource, options: CompileOptions = {}): ProgramOutline {
  const calls: [Call, TokenRange, readonly TokenRange[]][] = [];
  const functions: [FunctionSymbol, TokenRange, TokenRange | undefined][] = [];
  const { units } = translate(source, options, {
    call: (...found) => calls.push(found),
    function: (...found) => functions.push(found),
  });
  const [{ tokens }] = units;
  const { text, starts } = print(tokens);
  const range = ({ first, last }: TokenRange): TextRange => ({
    start: starts[first],
    end: starts[last] + tokens[last].text.length,
  });
  return {
    text,
    functions: functions.map(([symbol, parameters, body]) => ({
      name: symbol.name,
      isKernel: symbol.isKernel,
      parameters: range(parameters),
      ...(body && { body: range(body) }),
    })),
    calls: calls.map(([{ callee, at }, whole, args]) => ({
      ...range(whole),
      name: callee.name,
      builtin: callee.instantiate !== undefined,
      place: at.file.position(at.start),
      result: typeName(callee.result),
      arguments: args.map((each, index) => ({ ...range(each), type: typeName(callee.parameters[index].type) })),
    })),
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
