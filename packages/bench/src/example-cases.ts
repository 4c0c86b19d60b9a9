/** The project's own kernels, from the examples folder. */

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeText, type ImageSpec, type Job, parseJob } from '@texelcl/jobs';
import { type BenchCase, filteredCodes, ROUNDING, type Scene } from './case';
import { BYTES, FLOAT, picture, volume } from './inputs';

function single(program: string, src: ImageSpec, dst: ImageSpec, ...values: number[]): Job {
  return { version: 1, program, images: { src, dst }, steps: [{ args: ['src', 'dst', ...values] }] };
}

/** An example's job file, with noise in place of its picture. */
function jobFile(name: string, format: typeof FLOAT | typeof BYTES): BenchCase['job'] {
  return async (scene, folder) => {
    const job = parseJob(decodeText(await readFile(join(folder, name))), name);
    return { ...job, images: { ...job.images, src: picture(scene, format), dst: scene.image(format) } };
  };
}

/** Three quarters of the scene's size, so that resizing fills the scene. */
function smaller({ width, height, noise, file }: Scene): ImageSpec {
  const size = [width, height].map((side) => Math.ceil(0.75 * side));
  return { format: BYTES, size, file: file(noise.bytes(4 * size[0] * size[1])) };
}

const group = 'examples';

export const EXAMPLE_CASES: readonly BenchCase[] = [
  {
    name: 'bicubic',
    group,
    summary: 'bicubic enlargement by 4/3, RGBA8',
    job: (scene) => single('resize.cl', smaller(scene), scene.image(BYTES)),
    bound: () => ROUNDING,
  },
  {
    name: 'gaussian',
    group,
    summary: 'separable Gaussian of 17 taps, RGBA float',
    job: jobFile('gaussian.json', FLOAT),
    compare: ['dst'],
  },
  {
    name: 'bilateral',
    group,
    summary: '7 x 7 bilateral filter, RGBA float',
    job: (scene) => single('bilateral.cl', picture(scene, FLOAT), scene.image(FLOAT), 3, 2, 0.25),
  },
  {
    name: 'median',
    group,
    summary: '3 x 3 median, RGBA8',
    job: (scene) => single('median.cl', picture(scene, BYTES), scene.image(BYTES)),
  },
  {
    name: 'raymarch',
    group,
    summary: '32 steps through a 16-bit one-channel volume',
    job: (scene) => single('raymarch.cl', volume(scene, 'R/UNORM_INT16', 2), scene.image(BYTES), 0.6, 32, 4),
    bound: (conditions) => filteredCodes(conditions, 3),
  },
  {
    name: 'pipeline',
    group,
    summary: 'ten steps from RGBA8 through float to RGBA8',
    job: jobFile('pipeline.json', BYTES),
    compare: ['dst'],
    bound: () => ROUNDING,
  },
];
