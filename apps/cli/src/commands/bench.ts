import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { JobBuildOptions, LoadedJob } from '@texelcl/jobs';
import { type BenchCase, filteredCodes, loadCase } from '../bench/case';
import { CASES, MEASURES, select } from '../bench/catalogue';
import { Devices } from '../bench/devices';
import { examplesFolder } from '../bench/examples-folder';
import type { Figures, Measure, MeasureSetting } from '../bench/measure';
import { Noise } from '../bench/noise';
import { COPY_BANDWIDTH } from '../bench/overhead-measures';
import {
  type BenchReport,
  type CaseResult,
  describeFault,
  geomeans,
  type MeasureResult,
  renderReport,
} from '../bench/report';
import { runCase } from '../bench/run-case';
import { describeDevice } from '../devices';
import { messageOf, UsageError } from '../errors';
import { parseSize } from '../image-flags';
import { buildOptionsOf, jobFromCommandLine, optionsText } from '../job-from-flags';
import { figure, note, print, printJson } from '../terminal';
import { type BenchFlags, SUITE_SIZE } from '../usage/bench';

const SYSTEM_DARKTABLE = '/usr/share/darktable/kernels';
/** NVIDIA's, PoCL's and Intel's switches for their caches of built programs. */
const CACHES_OFF = { CUDA_CACHE_DISABLE: '1', POCL_KERNEL_CACHE: '0', NEO_CACHE_PERSISTENT: '0' };

export async function benchCommand(names: readonly string[], flags: BenchFlags): Promise<void> {
  if (flags.list) {
    for (const { group, name, summary } of [...CASES, ...MEASURES])
      print(`${group.padEnd(11)}${name.padEnd(23)}${summary}`);
    return;
  }
  const specs = flags.device ?? ['auto'];
  if (specs.length > 2) throw new UsageError('bench compares two devices at a time');
  const build = buildOptionsOf(flags);
  const own = names.some((name) => name.includes('.')) ? await jobFromCommandLine(names, flags) : undefined;
  const darktable = findDarktable(flags);
  const { cases, measures } = own ? { cases: [], measures: [] } : selectAvailable(names, darktable);
  const givenSize = flags.size?.findLast(([name]) => name === SUITE_SIZE)?.[1];
  const sides = givenSize === undefined ? undefined : parseSize(givenSize);
  if (measures.some(({ name }) => name === 'first-result')) Object.assign(process.env, CACHES_OFF);

  const devices = new Devices(specs, flags.threads);
  const onDevices = own !== undefined || cases.length > 0 || measures.some(({ group }) => group === 'overhead');
  const infos = onDevices ? (await devices.open()).map(({ device }) => device) : [];
  const [width, height = width] = sides ?? [infos.every(({ type }) => type === 'gpu') ? 4096 : 1024];
  const setting: MeasureSetting = { width, height, noise: new Noise(), build, darktable };

  const measured: MeasureResult[] = [];
  for (const measure of measures) measured.push(await takeMeasure(measure, devices, setting));
  const copyBandwidth = measured.find(({ name }) => name === 'copy')?.figures[0]?.[COPY_BANDWIDTH];

  const results: CaseResult[] = [];
  if (own) results.push(await timeCase(ownCase(names), own, devices, build));
  for (const each of cases) {
    const { name, group } = each;
    try {
      const folder = (group === 'darktable' && darktable) || examplesFolder();
      const loaded = await loadCase(each, { ...setting, folder, options: optionsText({ ...flags, include: [] }) });
      results.push(await timeCase(each, loaded, devices, build, copyBandwidth));
    } catch (error) {
      results.push({ name, group, timings: [], error: messageOf(error) });
      note(`${name}: failed`);
    }
  }

  const report: BenchReport = {
    devices: infos,
    size: own ? [] : [width, height],
    filtering: flags.filtering ?? 'fast',
    buildOptions: optionsText(flags),
    disabledOptimizations: flags.disableOptimizations ?? [],
    ...geomeans(results),
    cases: results,
    measures: measured,
  };
  if (flags.json) printJson(report);
  else print(`${own || !onDevices ? '' : `${width} x ${height}\n`}${renderReport(report, infos.map(describeDevice))}`);
  if ([...results, ...measured].some(describeFault)) process.exitCode = 1;
}

function findDarktable({ darktable, include = [] }: BenchFlags): string | undefined {
  const found = (darktable ? [darktable] : [...include, SYSTEM_DARKTABLE]).find((folder) =>
    existsSync(join(folder, 'basic.cl')),
  );
  if (darktable && !found) throw new UsageError(`${darktable} is not darktable's kernel folder: it has no basic.cl`);
  return found;
}

function selectAvailable(names: readonly string[], darktable: string | undefined): ReturnType<typeof select> {
  const { cases, measures } = select(names.length > 0 ? names : ['suite']);
  const available = cases.filter(({ group }) => darktable || group !== 'darktable');
  if (available.length < cases.length) {
    const need = 'the darktable cases need --darktable FOLDER, with the kernels of darktable 4.2.1';
    if (names.length > 0 && !names.includes('suite')) throw new UsageError(need);
    note(`left out: ${need}`);
  }
  return { cases: available, measures };
}

/** Nothing is known of a user's kernel, so it gets the room that filtering in three dimensions needs. */
function ownCase(paths: readonly string[]): Omit<BenchCase, 'job' | 'summary'> {
  const bound: BenchCase['bound'] = (conditions) => ({
    ...filteredCodes(conditions, 3),
    relative: conditions.hardwareFiltering ? 3 / 256 : undefined,
  });
  return { name: paths.join(' '), group: 'own', bound };
}

async function timeCase(
  each: Omit<BenchCase, 'job' | 'summary'>,
  loaded: LoadedJob,
  devices: Devices,
  build: JobBuildOptions,
  copyBandwidth?: number,
): Promise<CaseResult> {
  const { comparison, timings } = await runCase(each, loaded, await devices.open(), build);
  const speedup = comparison?.matches ? timings[1].ms / timings[0].ms : undefined;
  const shareOfCopy = each.pointOperation && copyBandwidth ? timings[0].gigabytesPerSecond / copyBandwidth : undefined;
  note(
    `${each.name}: ${timings.map(({ ms }) => `${figure(ms)} ms`).join(' against ')}${comparison?.matches === false ? ', and the outputs differ' : ''}`,
  );
  return { name: each.name, group: each.group, speedup, shareOfCopy, timings, comparison };
}

async function takeMeasure(measure: Measure, devices: Devices, setting: MeasureSetting): Promise<MeasureResult> {
  const { name, group } = measure;
  note(`measuring ${name}`);
  try {
    if (measure.group === 'tools') return { name, group, figures: [await measure.run(setting)] };
    const figures: Figures[] = [];
    for (const context of await devices.open()) figures.push(await measure.run(context, setting));
    return { name, group, figures };
  } catch (error) {
    return { name, group, figures: [], error: messageOf(error) };
  }
}
