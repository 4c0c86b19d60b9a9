import { existsSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import {
  CASES,
  type CaseResult,
  describeFault,
  MEASURES,
  type MeasureResult,
  type OwnCase,
  ownCase,
  runBenchmarks,
  select,
  storedCase,
} from '@texelcl/bench';
import { glob } from 'tinyglobby';
import { describeDevice, openDevice } from '../../devices';
import { UsageError } from '../../errors';
import { parseSize } from '../../image-flags';
import { buildOptionsOf, DISK, jobFromCommandLine, optionsText, withBuildOptions } from '../../job-from-flags';
import { figure, note, print, printJson } from '../../terminal';
import { type BenchFlags, SUITE_SIZE } from './flags';
import { renderReport } from './render';

const SYSTEM_DARKTABLE = '/usr/share/darktable/kernels';
/** The switches for the caches of built programs: ours, and those of the drivers under and beside us. */
const CACHES_OFF = {
  TEXELCL_CACHE: 'off',
  __GL_SHADER_DISK_CACHE: '0',
  MESA_SHADER_CACHE_DISABLE: 'true',
  CUDA_CACHE_DISABLE: '1',
  POCL_KERNEL_CACHE: '0',
  NEO_CACHE_PERSISTENT: '0',
};

export async function benchCommand(names: readonly string[], flags: BenchFlags): Promise<void> {
  if (flags.list) {
    for (const { group, name, summary } of [...CASES, ...MEASURES])
      print(`${group.padEnd(11)}${name.padEnd(23)}${summary}`);
    return;
  }
  const darktable = findDarktable(flags);
  const folders = names.filter(isFolder);
  const others = names.filter((name) => !folders.includes(name));
  const files = others.some((name) => name.includes('.')) ? others : [];
  const { cases, measures } = selectAvailable(
    names.length === 0 ? ['suite'] : files.length > 0 ? [] : others,
    darktable,
  );
  const ownCases = (await Promise.all(folders.map((folder) => casesInFolder(folder, flags)))).flat();
  if (files.length > 0) ownCases.push(ownCase(files.join(' '), 'own', () => jobFromCommandLine(files, flags)));
  const givenSize = flags.size?.findLast(([name]) => name === SUITE_SIZE)?.[1];
  // Each case reports the time from its source to its first result.
  Object.assign(process.env, CACHES_OFF);

  const report = await runBenchmarks({
    devices: (flags.device ?? ['auto']).map(
      (spec) => () => openDevice(spec, { threads: flags.threads, onPrintf: () => {} }),
    ),
    cases: [...cases, ...ownCases],
    measures,
    size: givenSize === undefined ? undefined : parseSize(givenSize),
    build: buildOptionsOf(flags),
    darktable,
    command: [...process.execArgv, process.argv[1]],
    adjustJob: (job) => withBuildOptions(job, optionsText({ ...flags, include: [] })),
    onResult: (result) => note(`${result.name}: ${describeProgress(result)}`),
  });
  if (flags.json) {
    const { filtering = 'fast', disableOptimizations = [] } = flags;
    printJson({ filtering, buildOptions: optionsText(flags), disabledOptimizations: disableOptimizations, ...report });
  } else {
    if (report.size.length > 0) print(report.size.join(' x '));
    print(renderReport(report, report.devices.map(describeDevice)));
  }
  if ([...report.cases, ...report.measures].some(describeFault)) process.exitCode = 1;
}

/** A benchmark's name wins over a folder of the same name, which can be given as `./examples`. */
function isFolder(name: string): boolean {
  const isBenchmark =
    name === 'suite' || [...CASES, ...MEASURES].some((each) => [each.name, each.group].includes(name));
  return !isBenchmark && existsSync(name) && statSync(name).isDirectory();
}

/** A folder is a group, with a case for each `NAME.json` and each `NAME/job.json` in it. */
async function casesInFolder(folder: string, flags: BenchFlags): Promise<OwnCase[]> {
  const jobFiles = (await glob(['*.json', '*/job.json'], { cwd: folder, ignore: 'bench.json' })).sort();
  if (jobFiles.length === 0) throw new UsageError(`${folder} holds no job files, as NAME.json or NAME/job.json`);
  const jobFlags = { ...flags, size: flags.size?.filter(([name]) => name !== SUITE_SIZE) };
  const caseOf = (path: string): Promise<OwnCase> =>
    storedCase(path, basename(resolve(folder)), DISK, (files) => jobFromCommandLine([path], jobFlags, files));
  return Promise.all(jobFiles.map((file) => caseOf(resolve(folder, file))));
}

function describeProgress(result: CaseResult | MeasureResult): string {
  if (result.error) return 'failed';
  if (!('timings' in result)) return 'measured';
  const times = result.timings.map(({ ms }) => `${figure(ms)} ms`).join(' against ');
  return result.comparison?.matches === false ? `${times}, and the outputs differ` : times;
}

function findDarktable({ darktable, include = [] }: BenchFlags): string | undefined {
  const found = (darktable ? [darktable] : [...include, SYSTEM_DARKTABLE]).find((folder) =>
    existsSync(join(folder, 'basic.cl')),
  );
  if (darktable && !found) throw new UsageError(`${darktable} is not darktable's kernel folder: it has no basic.cl`);
  return found;
}

function selectAvailable(names: readonly string[], darktable: string | undefined): ReturnType<typeof select> {
  const { cases, measures } = select(names);
  const available = cases.filter(({ group }) => darktable || group !== 'darktable');
  if (available.length < cases.length) {
    const need = 'the darktable cases need --darktable FOLDER, with the kernels of darktable 4.2.1';
    if (!names.includes('suite')) throw new UsageError(need);
    note(`left out: ${need}`);
  }
  return { cases: available, measures };
}
