/** What a benchmark case is: a job whose input files are generated, and the bound within which two devices must agree. */

import { type ImageSpec, type Job, type LoadedJob, loadJob } from '@texelcl/jobs';
import { readInput } from '../files';
import { withBuildOptions } from '../job-from-flags';
import type { Noise } from './noise';

export interface Scene {
  readonly width: number;
  readonly height: number;
  readonly noise: Noise;
  /** Makes a file that the job can name, and gives its path. */
  file(contents: ArrayBufferView | string): string;
  /** An image of the scene's size, with these pixels or with zeros. */
  image(format: string, pixels?: ArrayBufferView): ImageSpec;
}

export interface Bound {
  /** Floats may differ by this much of max(1, |value|). Default 1e-4. */
  readonly relative?: number;
  /** Normalised integers may differ by this many codes. Default 0. Other integers must be equal. */
  readonly codes?: number;
  /** The share of values that may differ by any amount. Default 0. */
  readonly outliers?: number;
  /** Leaves out the fourth channel of an RGBA float image. */
  readonly ignoreAlpha?: boolean;
  /** Why the defaults are not enough. */
  readonly reason?: string;
}

export interface Conditions {
  /** Whether either device may filter with a GPU's 8-bit weights. */
  readonly hardwareFiltering: boolean;
  /** The longer side of the scene. */
  readonly side: number;
}

export interface BenchCase {
  readonly name: string;
  readonly group: 'baseline' | 'darktable' | 'examples' | 'own';
  readonly summary: string;
  /** Paths are relative to the folder of the group's kernels. */
  job(scene: Scene, folder: string): Job | Promise<Job>;
  /** The objects to compare. Default: all that the steps may write. */
  readonly compare?: readonly string[];
  /** Steps that only prepare data, by index. They run once and are not timed. */
  readonly untimed?: readonly number[];
  bound?(conditions: Conditions): Bound;
  /** It reads and writes each pixel of a float image once, so the copy bandwidth is its limit. */
  readonly pointOperation?: boolean;
}

interface CaseSetting {
  readonly width: number;
  readonly height: number;
  readonly noise: Noise;
  readonly folder: string;
  /** Added to the build options of every program. */
  readonly options?: string;
}

export const ROUNDING: Bound = { codes: 1, reason: 'a value near the middle of two codes may round either way' };

/** For an 8-bit result of linear reads. */
export function filteredCodes({ hardwareFiltering }: Conditions, axes: number): Bound {
  return hardwareFiltering ? { codes: 1 + axes, reason: "a GPU's filter weights have 8 bits on each axis" } : ROUNDING;
}

export async function loadCase(
  benchCase: BenchCase,
  { width, height, noise, folder, options }: CaseSetting,
): Promise<LoadedJob> {
  const generated = new Map<string, Uint8Array>();
  const file = (contents: ArrayBufferView | string): string => {
    const text = typeof contents === 'string';
    const path = `/generated/${generated.size}.${text ? 'cl' : 'raw'}`;
    generated.set(
      path,
      text
        ? new TextEncoder().encode(contents)
        : new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength),
    );
    return path;
  };
  const image = (format: string, pixels?: ArrayBufferView): ImageSpec => ({
    format,
    size: [width, height],
    file: pixels && file(pixels),
  });
  const job = await benchCase.job({ width, height, noise, file, image }, folder);
  return loadJob(
    withBuildOptions(job, options),
    { read: async (path) => generated.get(path) ?? readInput(path) },
    folder,
  );
}
