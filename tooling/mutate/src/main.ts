import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { exportKernel, type SourceKernel } from '@texelcl/compiler';
import { CACHE_DIRECTORY, count, piglit, REPOSITORY_ROOT, required } from '@texelcl/test-support';
import { program } from 'commander';
import { build, mutatedSource } from './mutate';

const FOLDER = join(CACHE_DIRECTORY, 'mutate');
/** Small programs let more edits be tried in the same time. */
const MAX_CHARACTERS = 6000;

const flags = program
  .description("Compiles randomly damaged copies of the examples and of piglit's programs, and reports any crash.")
  .option('--first <seed>', 'the first seed', count, 1)
  .option('--count <sources>', 'how many sources', count, 20_000)
  .option('--no-emit', 'stop at the IR, without writing WGSL for the sources that build')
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

const emit = (kernel: SourceKernel): unknown => flags.emit && exportKernel(kernel);
const totals = { built: 0, refused: 0, crashed: 0 };
for (let seed = flags.first; seed < flags.first + flags.count; seed++) {
  const source = mutatedSource(sources, seed);
  try {
    totals[build(source, emit) ? 'built' : 'refused']++;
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
process.exitCode = totals.crashed > 0 ? 1 : 0;
