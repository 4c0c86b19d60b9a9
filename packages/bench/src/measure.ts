import type { JobBuildOptions } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import type { Noise } from './noise';

/** Figures by what they are, with the unit last: `upload, GB/s`. */
export type Figures = Record<string, number>;

export interface MeasureSetting {
  readonly width: number;
  readonly height: number;
  readonly noise: Noise;
  readonly build: JobBuildOptions;
  readonly darktable: string | undefined;
  /** The arguments that make Node start the `texelcl` command. */
  readonly command: readonly string[];
}

/** A benchmark that is not a kernel's speed. It is taken on each device, or once for the machine. */
export type Measure = { readonly name: string; readonly summary: string } & (
  | { readonly group: 'overhead'; run(context: Context, setting: MeasureSetting): Promise<Figures> }
  | { readonly group: 'tools'; run(setting: MeasureSetting): Promise<Figures> }
);

export async function elapsedMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of several takes, one after another. */
export async function medianOf(count: number, take: (index: number) => Promise<number>): Promise<number> {
  const figures: number[] = [];
  for (let index = 0; index < count; index++) figures.push(await take(index));
  return figures.sort((a, b) => a - b)[count >> 1];
}
