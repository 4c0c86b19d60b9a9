/** Builds every kernel of a program into a pipeline or a WebAssembly module. */

import { fileURLToPath } from 'node:url';
import type { Context } from '@texelcl/runtime';
import { type BrowserPage, openPage, type Result } from '@texelcl/test-support';
import { buildKernels, type Plan } from './launch';
import { planLaunch } from './plan';
import { kernelsOf, type ProgramText, readProgram } from './programs';

export type Builder = (text: ProgramText, plans: readonly Plan[]) => Promise<(string | null)[]>;

export function onContext(context: Context): Builder {
  return (text, plans) => buildKernels(context, text, plans);
}

export function openBuildPage(): Promise<BrowserPage> {
  return openPage({ entry: fileURLToPath(new URL('page.ts', import.meta.url)) });
}

export function inPage(page: BrowserPage): Builder {
  return (text, plans) => page.call('build', text, plans);
}

export async function buildProgramFile(build: Builder, corpus: string, file: string): Promise<Result[]> {
  const text = readProgram(corpus, file);
  const plans = kernelsOf(text).map((kernel) => planLaunch(kernel, 0));
  const faults = await build(text, plans);
  return plans.map(({ kernel: name }, index) => {
    const reason = faults[index];
    return reason === null ? { file, name, status: 'pass' } : { file, name, status: 'fail', reason };
  });
}
