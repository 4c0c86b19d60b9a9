import type { Job, JobBuildOptions, LoadedJob } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import { type BenchCase, type CaseRules, loadCase, type OwnCase } from './case';
import { Devices } from './devices';
import { BenchInputError } from './errors';
import { examplesFolder } from './examples-folder';
import type { Figures, Measure, MeasureSetting } from './measure';
import { Noise } from './noise';
import { COPY_BANDWIDTH } from './overhead-measures';
import { type BenchReport, type CaseResult, type MeasureResult, summarize } from './report';
import { runCase } from './run-case';

export interface BenchOptions {
  /** One device to time, or two to compare. Each is opened when first needed, and again if a case loses it. */
  readonly devices: readonly (() => Promise<Context>)[];
  readonly cases?: readonly (BenchCase | OwnCase)[];
  readonly measures?: readonly Measure[];
  /** The width and height of generated images. Default: 4096 x 4096 if every device is a GPU, else 1024 x 1024. */
  readonly size?: readonly number[];
  readonly build?: JobBuildOptions;
  /** The folder of darktable's kernels, which the `darktable` group needs. */
  readonly darktable?: string;
  /** The arguments that make Node start the `texelcl` command, which the `tools` group needs. */
  readonly command?: readonly string[];
  /** Changes the job of each generated case before it is loaded, for instance to add build options. */
  readonly adjustJob?: (job: Job) => Job;
  /** Called as each case or measure ends. */
  readonly onResult?: (result: CaseResult | MeasureResult) => void;
}

/** Takes the measures, then compares and times the cases. One that fails is reported with its error, and the rest go on. */
export async function runBenchmarks(options: BenchOptions): Promise<BenchReport> {
  const { cases = [], measures = [], build = {}, darktable, command = [], adjustJob, onResult } = options;
  if (options.devices.length > 2) throw new BenchInputError('bench compares two devices at a time');
  const devices = new Devices(options.devices);
  const generatesImages = cases.some((each) => 'job' in each) || measures.some(({ group }) => group === 'overhead');
  const infos = generatesImages || cases.length > 0 ? (await devices.open()).map(({ device }) => device) : [];
  const [width, height = width] = options.size ?? [infos.every(({ type }) => type === 'gpu') ? 4096 : 1024];
  const setting: MeasureSetting = { width, height, noise: new Noise(), build, darktable, command };

  const measured: MeasureResult[] = [];
  for (const measure of measures) {
    const result = await takeMeasure(measure, devices, setting);
    measured.push(result);
    onResult?.(result);
  }
  const copyBandwidth = measured.find(({ name }) => name === 'copy')?.figures[0]?.[COPY_BANDWIDTH];

  const load = (each: BenchCase | OwnCase): Promise<LoadedJob> => {
    if ('load' in each) return each.load();
    const folder = (each.group === 'darktable' && darktable) || examplesFolder();
    return loadCase(each, { ...setting, folder, adjustJob });
  };
  const results: CaseResult[] = [];
  for (const each of cases) {
    let result: CaseResult;
    try {
      result = await timeCase(each, await load(each), devices, build, copyBandwidth);
    } catch (error) {
      // With nothing else to go on to, the error itself says more than a report of it.
      if (cases.length === 1 && 'load' in each) throw error;
      result = { name: each.name, group: each.group, timings: [], error: messageOf(error) };
    }
    results.push(result);
    onResult?.(result);
  }
  return {
    devices: infos,
    size: generatesImages ? [width, height] : [],
    ...summarize(results),
    cases: results,
    measures: measured,
  };
}

async function timeCase(
  each: CaseRules,
  loaded: LoadedJob,
  devices: Devices,
  build: JobBuildOptions,
  copyBandwidth?: number,
): Promise<CaseResult> {
  const { comparison, timings } = await runCase(each, loaded, await devices.open(), build);
  const speedup = comparison?.matches ? timings[1].ms / timings[0].ms : undefined;
  const shareOfCopy = each.pointOperation && copyBandwidth ? timings[0].gigabytesPerSecond / copyBandwidth : undefined;
  return { name: each.name, group: each.group, speedup, shareOfCopy, timings, comparison };
}

async function takeMeasure(measure: Measure, devices: Devices, setting: MeasureSetting): Promise<MeasureResult> {
  const { name, group } = measure;
  try {
    if (measure.group === 'tools') return { name, group, figures: [await measure.run(setting)] };
    const figures: Figures[] = [];
    for (const context of await devices.open()) figures.push(await measure.run(context, setting));
    return { name, group, figures };
  } catch (error) {
    return { name, group, figures: [], error: messageOf(error) };
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
