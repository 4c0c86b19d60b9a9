/** Compiles each source once, and shows its shaders to each host. */

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { validateEveryPass } from '@texelcl/compiler/internal';
import { CACHE_DIRECTORY } from '@texelcl/test-support';
import { HOSTS } from '../../../packages/gpu-backend/test/hosts';
import type { Shader } from './page';
import { openRecorder } from './recorder';
import type { Source } from './sources';

export interface Collected {
  /** Each is named for its source and its kernel. */
  readonly shaders: readonly Shader[];
  /** One line for each source that did not compile. */
  readonly failures: readonly string[];
}

const SHADERS_PER_CALL = 100;
const FOLDER = join(CACHE_DIRECTORY, 'naga');

export async function collectShaders(sources: readonly Source[]): Promise<Collected> {
  const recorder = await openRecorder();
  const stopValidating = validateEveryPass();
  const shaders: Shader[] = [];
  const failures: string[] = [];
  for (const source of sources) {
    try {
      for (const shader of await source.shaders(recorder)) {
        shaders.push({ ...shader, name: `${source.name}/${shader.name}` });
      }
    } catch (error) {
      recorder.take();
      failures.push(`${source.name}: ${error}`);
    }
  }
  stopValidating();
  await recorder.context.dispose();
  return { shaders, failures };
}

/** One line for each shader that the host refuses, with the file in which it is saved. */
export async function refusedBy(hostName: string, shaders: readonly Shader[]): Promise<string[]> {
  const host = await HOSTS[hostName].open(fileURLToPath(new URL('page.ts', import.meta.url)));
  const refused: string[] = [];
  try {
    for (let first = 0; first < shaders.length; first += SHADERS_PER_CALL) {
      const batch = shaders.slice(first, first + SHADERS_PER_CALL);
      const reasons = await host.call<(string | null)[]>('refusals', batch);
      for (const [index, shader] of batch.entries()) {
        if (reasons[index] !== null) refused.push(`${save(shader)}: ${reasons[index]}`);
      }
    }
  } finally {
    await host.close();
  }
  return refused;
}

function save({ name, code }: Shader): string {
  const file = join(FOLDER, `${name.replace(/\W/g, '_')}.wgsl`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(file, code);
  return file;
}
