/** darktable's programs, as it builds them. */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileProgram, type KernelReflection, outlineProgram } from '@texelcl/compiler';
import type { BuildOptions } from '@texelcl/runtime';

export interface ProgramText {
  readonly source: { readonly name: string; readonly text: string };
  readonly options: BuildOptions;
}

export interface KernelFacts {
  readonly reflection: KernelReflection;
  /** Whether it asks where it is in the second dimension. */
  readonly planar: boolean;
}

export function listPrograms(corpus: string): string[] {
  return readdirSync(corpus)
    .filter((name) => name.endsWith('.cl'))
    .sort();
}

export function readProgram(corpus: string, name: string): ProgramText {
  const headers = Object.fromEntries(
    readdirSync(corpus).map((file) => [file, readFileSync(join(corpus, file), 'utf8')]),
  );
  return { source: { name, text: headers[name] }, options: { options: '-w -DUNKNOWN=1', headers } };
}

export function kernelsOf({ source, options }: ProgramText): KernelFacts[] {
  const { text, functions } = outlineProgram([source], options);
  return compileProgram([source], options).reflection.kernels.map((reflection) => {
    const body = functions.find((each) => each.name === reflection.name && each.body)?.body;
    return { reflection, planar: /get_(global|group)_id\s*\(\s*1/.test(text.slice(body?.start, body?.end)) };
  });
}
