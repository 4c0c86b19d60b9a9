/** Times whole programs on each driver. A cold run starts with no cache of the program's or the driver's. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { markdownTable } from 'markdown-table';
import { inScratchFolder, LEAST_DECIBELS, peakSignalToNoise } from './client';
import { prepareExport } from './darktable';
import { type Driver, runOn } from './drivers';
import { filterChain, runGraph } from './ffmpeg';

type Figures = Map<string, number>;

interface Measured {
  readonly figures: Figures;
  readonly values?: ArrayLike<number>;
}

export interface BenchSizes {
  readonly frames: number;
  readonly megapixels: number;
}

const COSTS_SOURCE = fileURLToPath(new URL('../programs/costs.c', import.meta.url));

export const BENCHMARKS: Readonly<Record<string, (driver: Driver, folder: string, sizes: BenchSizes) => Measured>> = {
  costs(driver, folder) {
    execFileSync('cc', ['-O2', COSTS_SOURCE, '-o', 'costs', '-lOpenCL'], { cwd: folder });
    const { figures } = coldAndWarm('a trivial program', () => ({
      ...runOn(driver, folder, ['./costs', 'trivial']),
      values: [],
    }));
    for (const line of runOn(driver, folder, ['./costs']).stdout.trim().split('\n')) {
      const [name, value] = line.split('\t');
      figures.set(name, Number(value));
    }
    return { figures };
  },
  ffmpeg: (driver, folder, { frames }) =>
    coldAndWarm(`FFmpeg, ${frames} frames`, () => {
      const { seconds, values } = runGraph(driver, folder, filterChain(frames));
      // `tonemap` races on the brightness that it carries to later frames, so those differ even between two runs.
      return { seconds, values: values.subarray(0, values.length / frames) };
    }),
  darktable(driver, folder, { megapixels }) {
    const height = 2 * Math.round(Math.sqrt((megapixels * 1e6 * 3) / 4) / 2);
    const size = [2 * Math.round((height * 2) / 3), height];
    return coldAndWarm(`darktable, ${size.join(' x ')}`, prepareExport(driver, folder, size));
  },
};

/** The first driver is ours. Prints a table for each benchmark, and says whether all outputs agreed. */
export function bench(drivers: readonly Driver[], names: readonly string[], sizes: BenchSizes): boolean {
  let allAgree = true;
  for (const name of names) {
    const results = drivers.map((driver) => inScratchFolder((folder) => BENCHMARKS[name](driver, folder, sizes)));
    const [ours, ...peers] = results;
    const rows = [...ours.figures.keys()].map((figure) => [
      figure,
      ...results.map(({ figures }) => figures.get(figure)?.toPrecision(3) ?? ''),
    ]);
    if (ours.values) {
      const agreement = peers.map(({ values = [] }) => peakSignalToNoise(ours.values ?? [], values));
      allAgree &&= agreement.every((decibels) => decibels >= LEAST_DECIBELS);
      rows.unshift(['agreement with ours, dB', '', ...agreement.map((decibels) => decibels.toFixed(0))]);
    }
    console.log(`${markdownTable([['', ...drivers.map((driver) => driver.name)], ...rows])}\n`);
  }
  return allAgree;
}

function coldAndWarm(title: string, run: () => { seconds: number; values: ArrayLike<number> }): Measured {
  const cold = run().seconds;
  const { seconds, values } = run();
  const figures = new Map([
    [`${title}, cold, s`, cold],
    [`${title}, warm, s`, seconds],
  ]);
  return { figures, values };
}
