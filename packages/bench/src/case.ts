/** What a benchmark case is: a job whose input files are generated, and the bound within which two devices must agree. */

import { readFile } from 'node:fs/promises';
import { type ImageSpec, type Job, type LoadedJob, loadJob } from '@texelcl/jobs';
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

export const BUFFER_ELEMENTS = ['uchar', 'short', 'ushort', 'uint', 'half', 'float', 'double'] as const;

export interface Bound {
  /** Floats may differ by this much of max(`scale`, |value|). Default 1e-4. */
  readonly relative?: number;
  /** Default 1. */
  readonly scale?: number;
  /** Normalised integers may differ by this many codes. Default 0. */
  readonly codes?: number;
  /** Other integers may differ by this much. Default 0. */
  readonly integers?: number;
  /** What the buffers really hold, where the kernel takes them as bytes. */
  readonly elements?: (typeof BUFFER_ELEMENTS)[number];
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

/** How a job is compared and timed. */
export interface CaseRules {
  readonly name: string;
  readonly group: string;
  /** The objects to compare. Default: all that the steps may write. */
  readonly compare?: readonly string[];
  /** Steps that only prepare data, by index. They run once and are not timed. */
  readonly untimed?: readonly number[];
  bound?(conditions: Conditions): Bound;
  /** It reads and writes each pixel of a float image once, so the copy bandwidth is its limit. */
  readonly pointOperation?: boolean;
}

/** A job of the user's, with its own inputs. */
export interface OwnCase extends CaseRules {
  load(): Promise<LoadedJob>;
}

/** A case of the catalogue, whose inputs are generated at any size. */
export interface BenchCase extends CaseRules {
  readonly group: 'baseline' | 'darktable' | 'examples' | 'idioms';
  readonly summary: string;
  /** Paths are relative to the folder of the group's kernels. */
  job(scene: Scene, folder: string): Job | Promise<Job>;
}

interface CaseSetting {
  readonly width: number;
  readonly height: number;
  readonly noise: Noise;
  readonly folder: string;
  /** Changes the job before it is loaded, for instance to add build options. */
  readonly adjustJob?: (job: Job) => Job;
}

export const ROUNDING: Bound = { codes: 1, reason: 'a value near the middle of two codes may round either way' };

/** For an 8-bit result of linear reads. */
export function filteredCodes({ hardwareFiltering }: Conditions, axes: number): Bound {
  return hardwareFiltering ? { codes: 1 + axes, reason: "a GPU's filter weights have 8 bits on each axis" } : ROUNDING;
}

/** Nothing is known of a user's kernel, so it gets the room that filtering in three dimensions needs. */
export function ownCase(name: string, group: string, load: OwnCase['load']): OwnCase {
  const bound = (conditions: Conditions): Bound => ({
    ...filteredCodes(conditions, 3),
    relative: conditions.hardwareFiltering ? 3 / 256 : undefined,
  });
  return { name, group, bound, load };
}

export async function loadCase(
  benchCase: BenchCase,
  { width, height, noise, folder, adjustJob }: CaseSetting,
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
  return loadJob(adjustJob?.(job) ?? job, { read: async (path) => generated.get(path) ?? readFile(path) }, folder);
}
