import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { exportKernel, type SourceKernel } from '@texelcl/compiler';
import { gpuDeviceOf } from '@texelcl/gpu-backend';
import { CACHE_DIRECTORY, count, openContext, piglit, REPOSITORY_ROOT, required } from '@texelcl/test-support';
import { program } from 'commander';
import { build, mutatedSource } from './mutate';

const FOLDER = join(CACHE_DIRECTORY, 'mutate');
/** Small programs let more edits be tried in the same time. */
const MAX_CHARACTERS = 6000;

const flags = program
  .description("Compiles randomly damaged copies of the examples and of piglit's programs, and reports any crash.")
  .option('--first <seed>', 'the first seed', count, 1)
  .option('--count <sources>', 'how many sources', count, 20_000)
  .option('--no-emit', 'stop at the IR, without having WebGPU check the WGSL of the sources that build')
  .parse()
  .opts<{ first: number; count: number; emit: boolean }>();

const sources = [join(REPOSITORY_ROOT, 'examples'), join(required(piglit), 'tests/cl/program/execute')]
  .flatMap((folder) =>
    readdirSync(folder)
      .sort()
      .map((name) => join(folder, name)),
  )
  .filter((path) => path.endsWith('.cl'))
  .map((path) => readFileSync(path, 'utf8').replace(/\/\*![\s\S]*?!\*\//, ''))
  .filter((text) => text.length < MAX_CHARACTERS);

const CHANNEL_TYPES = { float: 'FLOAT', int: 'SIGNED_INT16', uint: 'UNSIGNED_INT8' } as const;
const context = flags.emit ? await openContext('webgpu') : undefined;

/** Formats are pinned because the code for all of them takes far longer, and owes nothing to the damage. */
function wgslOf(kernel: SourceKernel): string {
  const formats = kernel.reflection.parameters.flatMap((each) =>
    each.kind === 'image' ? [[each.name, { order: 'RGBA', type: CHANNEL_TYPES[each.channels[0] ?? 'float'] }]] : [],
  );
  return exportKernel(kernel, { formats: Object.fromEntries(formats) }).wgsl;
}

/** The shaders already checked. Most edits leave most kernels as they were. */
const seen = new Set<string>();

async function buildsValidWgsl(source: string): Promise<boolean> {
  const shaders: string[] = [];
  const built = build(source, (kernel) => context && shaders.push(wgslOf(kernel)));
  for (const code of shaders) {
    if (!context || seen.has(code)) continue;
    seen.add(code);
    const device = gpuDeviceOf(context);
    device.pushErrorScope('validation');
    device.createShaderModule({ code });
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);
  }
  return built;
}

const totals = { built: 0, refused: 0, crashed: 0 };
for (let seed = flags.first; seed < flags.first + flags.count; seed++) {
  const source = mutatedSource(sources, seed);
  try {
    totals[(await buildsValidWgsl(source)) ? 'built' : 'refused']++;
  } catch (error) {
    totals.crashed++;
    const file = join(FOLDER, `${seed}.cl`);
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(file, source);
    console.log(`seed ${seed} (${relative('.', file)}): ${String(error).split('\n')[0]}`);
  }
  if ((seed - flags.first + 1) % 1000 === 0) {
    console.error(`${seed - flags.first + 1} sources, ${totals.crashed} crashed`);
  }
}
console.log(`${flags.count} sources: ${totals.built} built, ${totals.refused} refused, ${totals.crashed} crashed`);
await context?.dispose();
process.exitCode = totals.crashed > 0 ? 1 : 0;
