/** The front end from text to a checked program: options, preprocessor, parser and checker, linker. */
import type { PrintfSite } from '../builtins/printf';
import { CompileError, type Diagnostic } from '../diagnostics/diagnostic';
import { Diagnostics, IgnoredDiagnostics } from '../diagnostics/diagnostics';
import { SourceFile } from '../diagnostics/source-file';
import type { ProgramVariables } from '../reflection';
import { type BuildOptions, parseBuildOptions } from './build-options';
import { type Summary, summarizeKernels } from './call-graph';
import { Checker, type Dialect } from './check/checker';
import { spellsDouble } from './check/doubles';
import { LIBRARY } from './library';
import { link } from './link';
import { program } from './parse/declarations';
import { GRAMMAR } from './parse/grammar';
import { Parser, type SyntaxListener } from './parse/parser';
import { IncludeResolver } from './preprocess/includes';
import { predefinedMacros } from './preprocess/predefined';
import { preprocess } from './preprocess/preprocessor';
import type { Token } from './preprocess/token';
import { defaultProfile, type LanguageProfile } from './profile';
import { layOutProgramVariables } from './program-variables';
import type { FunctionSymbol } from './tree';

export type { LanguageProfile } from './profile';

export interface NamedSource {
  /** Names the text in diagnostics. A quoted `#include` looks beside it first. */
  readonly name: string;
  readonly text: string;
}

/** Several sources are read in order, as one text. */
export type ProgramSource = string | readonly NamedSource[];

/** A translation unit. It has macros and `static` names of its own. */
export interface SourceUnit {
  readonly sources: ProgramSource;
  readonly options?: string | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
}

export interface CompileOptions {
  /** As for `clBuildProgram`: `-D RADIUS=2 -I kernels -cl-fast-relaxed-math`. */
  readonly options?: string | undefined;
  /** Header texts, by the name that `#include` gives. They come before files. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** Gives the text of the file at a path that `#include` tries, or nothing if there is no such file. */
  readonly include?: ((path: string) => string | undefined) | undefined;
  /** Whether the device has `cl_khr_fp64`. Then `1.0` is a double in a program that names that type. False by default. */
  readonly doubles?: boolean | undefined;
  /** Compiles as the driver of an OpenCL 3.0 device that reports exactly this. It takes the place of `doubles`. */
  readonly profile?: LanguageProfile | undefined;
  /** More units, which are linked with the first. They share only `include`, `doubles` and `profile` with it. */
  readonly units?: readonly SourceUnit[] | undefined;
}

interface CheckedUnit {
  readonly tokens: readonly Token[];
  readonly build: BuildOptions;
  readonly checker: Checker;
}

interface Translation {
  /** The program's own source comes first. */
  readonly units: readonly CheckedUnit[];
  readonly kernels: ReadonlyMap<FunctionSymbol, Summary>;
  readonly variables: ProgramVariables | undefined;
  readonly printfSites: readonly PrintfSite[];
  readonly diagnostics: Diagnostics;
}

/** What all units of a program add to. */
type Gathered = Pick<Checker, 'diagnostics' | 'printfSites'>;

/** Throws `CompileError`. The listener hears of the first unit only. */
export function translate(source: ProgramSource, options: CompileOptions, listener?: SyntaxListener): Translation {
  const gathered: Gathered = { diagnostics: new Diagnostics(), printfSites: [] };
  const { diagnostics } = gathered;
  const units = [
    checkUnit(source, options, gathered, listener),
    ...(options.units ?? []).map((unit) =>
      checkUnit(unit.sources, { ...options, options: unit.options, headers: unit.headers }, gathered),
    ),
  ];
  const checkers = units.map(({ checker }) => checker);
  link(checkers);
  diagnostics.throwIfFailed();
  const variables = layOutProgramVariables(checkers);
  const kernels = summarizeKernels(checkers, 'refuse');
  diagnostics.throwIfFailed();
  return { units, kernels, variables, ...gathered };
}

/**
 * Checks one unit, as `clCompileProgram` does: what it declares may be defined in another. Gives its warnings, or
 * throws `CompileError`. A fault in the options has the code `invalid-option`.
 */
export function compileUnit(source: ProgramSource, options: CompileOptions = {}): readonly Diagnostic[] {
  const diagnostics = new Diagnostics();
  const { checker } = checkUnit(source, options, { diagnostics, printfSites: [] });
  summarizeKernels([checker], 'allow');
  diagnostics.throwIfFailed();
  return diagnostics.list;
}

/**
 * Runs the preprocessor alone, so that `options.include` is asked for each header. It goes on past a missing one, and
 * reports nothing: a host that reads files asynchronously calls this until no new path is asked for.
 */
export function requestHeaders(source: ProgramSource, options: CompileOptions): void {
  try {
    preprocessUnit(source, options, new IgnoredDiagnostics());
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
  }
}

function preprocessUnit(
  source: ProgramSource,
  options: CompileOptions,
  diagnostics: Diagnostics,
): { tokens: Token[]; build: BuildOptions; profile: LanguageProfile } {
  const build = parseBuildOptions(options.options ?? '', diagnostics);
  diagnostics.throwIfFailed();
  diagnostics.warnings = build.warnings;
  const profile = options.profile ?? defaultProfile(options.doubles ?? false);
  const deviceVersion = options.profile ? 300 : Math.max(120, build.version);
  const sources = typeof source === 'string' ? [{ name: '<source>', text: source }] : source;
  const files = [{ name: '<options>', text: build.directives }, ...sources].map(
    ({ name, text }) => new SourceFile(name, text),
  );
  const includes = new IncludeResolver(options, build.includeDirectories);
  const tokens = preprocess(files, predefinedMacros(build, profile, deviceVersion), includes, diagnostics);
  return { tokens, build, profile };
}

function checkUnit(
  source: ProgramSource,
  options: CompileOptions,
  { diagnostics, printfSites }: Gathered,
  listener?: SyntaxListener,
): CheckedUnit {
  const { tokens, build, profile } = preprocessUnit(source, options, diagnostics);
  const dialect: Dialect = {
    version: build.version,
    profile,
    isLibrary: false,
    doubles: doubleRule(options, tokens),
    singlePrecisionConstants: build.flags.has('-cl-single-precision-constant'),
  };
  const checker = new Checker(dialect, LIBRARY, diagnostics, printfSites);
  program(new Parser(GRAMMAR, tokens, checker, listener));
  diagnostics.throwIfFailed();
  return { tokens, build, checker };
}

function doubleRule({ profile, doubles }: CompileOptions, tokens: readonly Token[]): Dialect['doubles'] {
  if (profile?.extensions.includes('cl_khr_fp64')) return 'everywhere';
  if (!tokens.some(spellsDouble)) return 'nowhere';
  return doubles && !profile ? 'everywhere' : 'where-named';
}
