/** Where the shaders come from. */

import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { compileProgram, exportKernel } from '@texelcl/compiler';
import { FORCE_OPTIMIZATIONS } from '@texelcl/compiler/internal';
import { buildJob, loadJob, loadProgram, parseJob } from '@texelcl/jobs';
import { failuresOf, REPOSITORY_ROOT } from '@texelcl/test-support';
import { runCase } from '../../../packages/compiler/test/wgsl/case';
import { CASES } from '../../../packages/compiler/test/wgsl/cases';
import { buildProgramFile, onContext } from '../../corpora/src/darktable/build';
import { listPrograms } from '../../corpora/src/darktable/programs';
import { render } from '../../fuzz/src/code';
import { execute } from '../../fuzz/src/execute';
import { generateProgram } from '../../fuzz/src/generate';
import type { Shader } from './page';
import type { Recorder } from './recorder';

export interface Source {
  /** Such as `darktable/basic.cl`, `examples/blur.json` or `random/57`. */
  readonly name: string;
  /** Throws if a kernel does not compile. */
  shaders(recorder: Recorder): Promise<Shader[]>;
}

const EXAMPLES = join(REPOSITORY_ROOT, 'examples');
/** The macros that an example's host defines. */
const EXAMPLE_OPTIONS: Readonly<Record<string, string>> = {
  'baseline.cl': '-D N=1024',
  'webgl-scene/lens.cl': '-D NEAR=0.1f -D FAR=100.0f',
};
const DISK = { read: (path: string) => readFile(path) };

export function darktableSources(corpus: string): Source[] {
  return listPrograms(corpus).map((file) => ({
    name: `darktable/${file}`,
    async shaders({ context, take }) {
      const failures = failuresOf(await buildProgramFile(onContext(context), corpus, file));
      if (failures.length > 0) throw new Error(failures.join('\n'));
      return take();
    },
  }));
}

export function exampleSources(): Source[] {
  const files = readdirSync(EXAMPLES, { recursive: true, encoding: 'utf8' }).sort();
  return files
    .filter((file) => /\.(cl|json)$/.test(file) && !/^video.*json$/.test(file))
    .map((file) => ({
      name: `examples/${file}`,
      shaders: (recorder) => (file.endsWith('.cl') ? exported(file) : launched(file, recorder)),
    }));
}

/** The compiler's own tests of what WGSL lacks, among them each shape that naga once refused. */
export function testCaseSources(): Source[] {
  return Object.entries(CASES).map(([name, each]) => ({
    name: `tests/${name}`,
    async shaders({ context, take }) {
      await runCase(context, each);
      return take();
    },
  }));
}

export function randomSources(count: number): Source[] {
  return Array.from({ length: count }, (_, index) => index + 1).map((seed) => ({
    name: `random/${seed}`,
    async shaders({ context, take }) {
      const { source, launch } = generateProgram(seed);
      const options = { ...FORCE_OPTIMIZATIONS, stoppable: seed % 2 === 0 };
      const outcome = await execute(context, render(source), launch, options);
      if ('error' in outcome) throw new Error(outcome.error);
      return take();
    },
  }));
}

async function exported(file: string): Promise<Shader[]> {
  const source = await loadProgram({ sources: [join(EXAMPLES, file)], options: EXAMPLE_OPTIONS[file] }, DISK);
  const program = compileProgram(source.sources, source);
  return program.reflection.kernels.map(({ name }) => {
    const { wgsl, reflection } = exportKernel(program.kernel(name));
    const localSizes = reflection.parameters.flatMap(({ override }) => (override ? [[override, 1024]] : []));
    return { name, code: wgsl, constants: Object.fromEntries(localSizes) };
  });
}

async function launched(file: string, { context, take }: Recorder): Promise<Shader[]> {
  const path = join(EXAMPLES, file);
  const loaded = await loadJob(parseJob(await readFile(path, 'utf8'), file), DISK, dirname(path));
  const prepared = await (await buildJob(loaded, context)).prepare();
  prepared.run();
  await context.queue.finish();
  prepared.dispose();
  return take();
}
