/** The options of `clBuildProgram` (OpenCL API, "Compiler Options"). */
import type { Diagnostics, WarningPolicy } from '../diagnostics/diagnostics';
import { SourceFile } from '../diagnostics/source-file';

export type LanguageVersion = 100 | 110 | 120 | 200 | 300;

export interface BuildOptions {
  /** `-D` and `-U`, in order, as the lines of a source file. */
  readonly directives: string;
  readonly includeDirectories: readonly string[];
  readonly version: LanguageVersion;
  readonly warnings: WarningPolicy;
  /** The `-cl-` switches that were given or are implied. */
  readonly flags: ReadonlySet<string>;
}

const VERSIONS: Record<string, LanguageVersion> = { '1.0': 100, '1.1': 110, '1.2': 120, '2.0': 200, '3.0': 300 };

/** Each switch, with those that it implies. */
const FLAGS = new Map<string, readonly string[]>([
  ['-cl-single-precision-constant', []],
  ['-cl-denorms-are-zero', []],
  ['-cl-fp32-correctly-rounded-divide-sqrt', []],
  ['-cl-opt-disable', []],
  ['-cl-strict-aliasing', []],
  ['-cl-uniform-work-group-size', []],
  ['-cl-no-subgroup-ifp', []],
  ['-cl-mad-enable', []],
  ['-cl-no-signed-zeros', []],
  ['-cl-finite-math-only', []],
  ['-cl-kernel-arg-info', []],
  ['-cl-unsafe-math-optimizations', ['-cl-no-signed-zeros', '-cl-mad-enable']],
  [
    '-cl-fast-relaxed-math',
    ['-cl-finite-math-only', '-cl-unsafe-math-optimizations', '-cl-no-signed-zeros', '-cl-mad-enable'],
  ],
]);

/** Debug information, optimisation levels, warning groups and vendors' tuning change nothing that a kernel computes. */
const HARMLESS = /^-(g|O[0-3s]?|W[a-z][\w=-]*|cl-(nv|intel)-[\w=-]+)$/;

/** A word runs to white space that is neither in quotes nor after a backslash. */
const WORD = /(?:\\["' ]|"(?:\\"|[^"])*"|'[^']*'|\S)+/g;

export function parseBuildOptions(text: string, diagnostics: Diagnostics): BuildOptions {
  const file = new SourceFile('<options>', text);
  const words = [...file.text.matchAll(WORD)];
  const directives: string[] = [];
  const includeDirectories: string[] = [];
  const flags = new Set<string>();
  let version: LanguageVersion = 120;
  let warnings: WarningPolicy = 'report';
  for (let index = 0; index < words.length; index++) {
    const { 0: quoted, index: start } = words[index];
    const word = unquote(quoted);
    const refuse = (message: string): void =>
      diagnostics.error('invalid-option', { file, start, end: start + quoted.length }, message);
    const implied = FLAGS.get(word);
    if (/^-[DUI]/.test(word)) {
      const value = word.slice(2) || unquote(words[++index]?.[0] ?? '');
      const [, name, body = '1'] = /^([A-Za-z_$][\w$]*(?:\([^()]*\))?)(?:=(.*))?$/s.exec(value) ?? [];
      if (value === '') refuse(`'${word}' needs a value`);
      else if (word[1] === 'I') includeDirectories.push(value.replace(/^'(.*)'$/s, '$1'));
      else if (name === undefined) refuse(`'${value}' does not start with a macro name`);
      else directives.push(word[1] === 'D' ? `#define ${name} ${body.replace(/[\r\n]/g, ' ')}` : `#undef ${name}`);
    } else if (word.startsWith('-cl-std=')) {
      const named = VERSIONS[/^-cl-std=cl(\d\.\d)$/i.exec(word)?.[1] ?? ''];
      if (named) version = named;
      else refuse(`'${word}' names no version of OpenCL C; there are CL${Object.keys(VERSIONS).join(', CL')}`);
    } else if (implied) {
      for (const flag of [word, ...implied]) flags.add(flag);
    } else if (word === '-w') {
      warnings = 'ignore';
    } else if (word === '-Werror') {
      if (warnings !== 'ignore') warnings = 'error';
    } else if (!HARMLESS.test(word)) {
      refuse(`unknown build option '${word}'`);
    }
  }
  return { directives: directives.join('\n'), includeDirectories, version, warnings, flags };
}

/** Removes double quotes. Single ones stay, as `-DSEPARATOR=','` means a character. Most backslashes stay, for Windows. */
function unquote(word: string): string {
  return word.replace(/\\(["' ])|"((?:\\"|[^"])*)"?|'[^']*'/g, (all, escaped?: string, inside?: string) => {
    return escaped ?? inside?.replace(/\\(["'])/g, '$1') ?? all;
  });
}
