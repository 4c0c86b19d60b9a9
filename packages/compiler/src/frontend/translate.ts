/** The front end from text to a checked program: options, preprocessor, parser and checker, linker. */
import { Diagnostics } from '../diagnostics/diagnostics';
import { SourceFile } from '../diagnostics/source-file';
import { type BuildOptions, parseBuildOptions } from './build-options';
import { Checker } from './check/checker';
import { LIBRARY } from './library';
import { linkKernels, type Summary } from './link';
import { program } from './parse/declarations';
import { Parser, type SyntaxListener } from './parse/parser';
import { IncludeResolver } from './preprocess/includes';
import { languageExtensions, predefinedMacros } from './preprocess/predefined';
import { preprocess } from './preprocess/preprocessor';
import type { Token } from './preprocess/token';
import type { FunctionSymbol } from './tree';

export interface NamedSource {
  /** Names the text in diagnostics. A quoted `#include` looks beside it first. */
  readonly name: string;
  readonly text: string;
}

/** Several sources are read in order, as one text. */
export type ProgramSource = string | readonly NamedSource[];

export interface CompileOptions {
  /** As for `clBuildProgram`: `-D RADIUS=2 -I kernels -cl-fast-relaxed-math`. */
  readonly options?: string | undefined;
  /** Header texts, by the name that `#include` gives. They come before files. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** Gives the text of the file at a path that `#include` tries, or nothing if there is no such file. */
  readonly include?: ((path: string) => string | undefined) | undefined;
  /** Whether the device has `cl_khr_fp64`. False by default. */
  readonly doubles?: boolean | undefined;
}

/** What an OpenCL 3.0 device reports of its language. Each name is a macro in its kernels, and no other such name is. */
export interface LanguageProfile {
  /** Such as `cl_khr_fp16`. With `cl_khr_fp64`, a literal such as `1.0` is always a double. */
  readonly extensions: readonly string[];
  /** Such as `__opencl_c_images`. */
  readonly features: readonly string[];
}

interface Translation {
  readonly tokens: readonly Token[];
  readonly kernels: ReadonlyMap<FunctionSymbol, Summary>;
  readonly build: BuildOptions;
  readonly diagnostics: Diagnostics;
}

const NAMES_DOUBLE = /^(?:convert_|as_)?double(?:\d+)?(?:_sat)?(?:_rt[enpz])?$/;

/** Throws `CompileError`. */
export function translate(source: ProgramSource, options: CompileOptions, listener?: SyntaxListener): Translation {
  const diagnostics = new Diagnostics();
  const build = parseBuildOptions(options.options ?? '', diagnostics);
  diagnostics.throwIfFailed();
  diagnostics.warnings = build.warnings;

  const extensions = languageExtensions(options.doubles ?? false);
  const sources = typeof source === 'string' ? [{ name: '<source>', text: source }] : source;
  const files = [{ name: '<options>', text: build.directives }, ...sources].map(
    ({ name, text }) => new SourceFile(name, text),
  );
  const includes = new IncludeResolver(options, build.includeDirectories);
  const tokens = preprocess(files, predefinedMacros(build, extensions), includes, diagnostics);

  const dialect = {
    version: build.version,
    extensions,
    isLibrary: false,
    doubles: options.doubles === true && tokens.some(({ text }) => text.length >= 6 && NAMES_DOUBLE.test(text)),
    singlePrecisionConstants: build.flags.has('-cl-single-precision-constant'),
  };
  const checker = new Checker(dialect, LIBRARY, diagnostics);
  program(new Parser(tokens, checker, listener));
  diagnostics.throwIfFailed();
  const kernels = linkKernels(checker);
  diagnostics.throwIfFailed();
  return { tokens, kernels, build, diagnostics };
}
