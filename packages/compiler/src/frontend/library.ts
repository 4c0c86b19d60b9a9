/**
 * Gives the checker the built-in library, which is OpenCL C text. A signature is read when its name is first called,
 * and a body when a kernel first reaches it. Both are read without the preprocessor and in a scope of their own, so no
 * program can affect them, and all programs share the result.
 */
import { type BuiltinOverload, builtinNames, lookupBuiltin, lookupLibraryData } from '../builtins';
import { CompileError } from '../diagnostics/diagnostic';
import { Diagnostics } from '../diagnostics/diagnostics';
import { SourceFile } from '../diagnostics/source-file';
import { InternalError } from '../ir/internal-error';
import { Checker, type Dialect, type Library } from './check/checker';
import type { Parameter } from './check/declarations';
import { functionBody, program } from './parse/declarations';
import { parameter } from './parse/declarators';
import { GRAMMAR } from './parse/grammar';
import { Parser } from './parse/parser';
import { tokenize } from './preprocess/lexer';
import { Token } from './preprocess/token';
import type { FunctionSymbol, VariableSymbol } from './tree';

const DIALECT: Dialect = {
  version: 200,
  profile: { extensions: [], features: [] },
  isLibrary: true,
  doubles: 'everywhere',
  singlePrecisionConstants: false,
};

const parameters = new Map<string, Parameter>();
const functions = new Map<string, readonly FunctionSymbol[]>();
const data = new Map<string, VariableSymbol>();

export const LIBRARY: Library = {
  overloads(name) {
    const symbols = functions.get(name) ?? lookupBuiltin(name)?.map((overload) => symbolOf(name, overload));
    if (symbols) functions.set(name, symbols);
    return symbols;
  },
  data(name) {
    const text = data.has(name) ? undefined : lookupLibraryData(name);
    if (text !== undefined) {
      read(name, text, (parser) => {
        program(parser);
        data.set(name, parser.checker.names.find(name) as VariableSymbol);
      });
    }
    return data.get(name);
  },
  names: () => builtinNames().filter((name) => !name.startsWith('__')),
};

function symbolOf(name: string, overload: BuiltinOverload): FunctionSymbol {
  const list = overload.parameters.map(parameterOf);
  const symbol: FunctionSymbol = {
    name,
    at: undefined,
    result: parameterOf(overload.result).declared.type,
    parameters: list.map(({ declared }) => declared),
    overloadable: true,
    isKernel: false,
    instantiate: () =>
      read(`${name}(${overload.parameters.join(', ')})`, `{ ${overload.body()}\n}`, (parser) =>
        functionBody(parser, { ...symbol }, parser.token, list),
      ),
  };
  return symbol;
}

function parameterOf(text: string): Parameter {
  const result = parameters.get(text) ?? read(text, text, parameter);
  parameters.set(text, result);
  return result;
}

function read<T>(name: string, text: string, rule: (parser: Parser) => T): T {
  const file = new SourceFile(name, text);
  const diagnostics = new Diagnostics();
  diagnostics.warnings = 'ignore';
  const tokens = [...tokenize(file), new Token('end', '', file, file.text.length, file.text.length)];
  const parser = new Parser(GRAMMAR, tokens, new Checker(DIALECT, LIBRARY, diagnostics));
  try {
    let result: T | undefined;
    parser.recovering(() => {
      result = rule(parser);
    });
    diagnostics.throwIfFailed();
    return result as T;
  } catch (error) {
    throw error instanceof CompileError ? new InternalError(`in the built-in library:\n${error.message}`) : error;
  }
}
