/** The part of the build run that is in the browser. */

import { createGpuBackend } from '@texelcl/gpu-backend';
import { type Context, createContext } from '@texelcl/runtime';
import { buildKernels, type Plan } from './launch';
import type { ProgramText } from './programs';

let context: Context | undefined;

export async function build(text: ProgramText, plans: readonly Plan[]): Promise<(string | null)[]> {
  context ??= createContext(await createGpuBackend());
  return buildKernels(context, text, plans);
}
