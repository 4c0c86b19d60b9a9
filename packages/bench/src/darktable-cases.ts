/** Kernels of darktable 4.2.1, built as darktable builds them. Their sources are the user's to supply. */

import type { Job, ProgramSpec, Step } from '@texelcl/jobs';
import type { BenchCase, Scene } from './case';
import { FLOAT, picture } from './inputs';

const PLANE = 'R/FLOAT';
const BAYER_FILTERS = 0x94949494;
const GROUP = [16, 16];

/** `ppg_demosaic_green` writes lanes that it never set. This keeps green and the pixel's own colour. */
const KEEP_KNOWN_LANES = `
kernel void keep_known(read_only image2d_t in, write_only image2d_t out, uint filters)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const uint colour = filters >> (((p.y << 1 & 14) + (p.x & 1)) << 1) & 3;
  const float4 pixel = read_imagef(in, p);
  write_imagef(out, p, (float4)(colour == 0 ? pixel.x : 0.0f, pixel.y, colour == 2 ? pixel.z : 0.0f, 0.0f));
}`;

function program(file: string): ProgramSpec {
  return { sources: [`${file}.cl`], options: '-w -DUNKNOWN=1 -I .' };
}

function roundUp(side: number, multiple: number): number {
  return Math.ceil(side / multiple) * multiple;
}

/** Over the scene, rounded up to whole groups. Without `local`, the work-group is left to the device. */
function step({ width, height }: Scene, kernel: string, args: unknown[], local?: number[]): Step {
  const [across, down] = local ?? GROUP;
  return { kernel, args, global: [roundUp(width, across), roundUp(height, down)], local };
}

/** One kernel from `in` to `out`, both RGBA float, followed by `args`. */
function filter(scene: Scene, file: string, kernel: string, args: unknown[], local?: number[]): Job {
  const images = { in: picture(scene, FLOAT), out: scene.image(FLOAT) };
  return { version: 1, program: program(file), images, steps: [step(scene, kernel, ['in', 'out', ...args], local)] };
}

function darktableCase(
  name: string,
  summary: string,
  job: (scene: Scene, w: number, h: number) => Job,
  rest?: Partial<BenchCase>,
): BenchCase {
  return { name, group: 'darktable', summary, job: (scene) => job(scene, scene.width, scene.height), ...rest };
}

export const DARKTABLE_CASES: readonly BenchCase[] = [
  darktableCase('exposure', 'point operation', (scene, w, h) => filter(scene, 'basic', 'exposure', [w, h, 0.01, 1.5]), {
    pointOperation: true,
  }),

  darktableCase('rawprepare_1f', '16-bit integer image to float', (scene, w, h) => ({
    version: 1,
    program: program('basic'),
    images: {
      in: scene.image('R/UNSIGNED_INT16', scene.noise.levels(new Uint16Array(w * h), 16384)),
      out: scene.image(PLANE),
    },
    steps: [step(scene, 'rawprepare_1f', ['in', 'out', w, h, 0, 0, Array(4).fill(512), Array(4).fill(15871), 0, 0])],
  })),

  darktableCase('lut3d_tetrahedral', 'table gather', (scene, w, h) =>
    filter(scene, 'lut3d', 'lut3d_tetrahedral', [w, h, scene.file(scene.noise.floats(3 * 17 ** 3, 1)), 17]),
  ),

  darktableCase('eaw_decompose', '5 x 5 stencil, two outputs', (scene, w, h) => {
    const taps = [1, 4, 6, 4, 1];
    const weights = taps.flatMap((row) => taps.map((column) => (row * column) / 256));
    return filter(scene, 'atrous', 'eaw_decompose', [scene.image(FLOAT), w, h, 1, 0.01, weights]);
  }),

  darktableCase(
    'clip_rotate_bilinear',
    'bilinear resample',
    (scene, w, h) => {
      const [cos, sin] = [Math.cos(0.3), Math.sin(0.3)];
      return filter(scene, 'basic', 'clip_rotate_bilinear', [
        w,
        h,
        w,
        h,
        0,
        0,
        1,
        1,
        0,
        [w / 2, h / 2],
        0,
        [cos, sin, -sin, cos],
        0,
        0,
        0,
        0,
      ]);
    },
    {
      bound: ({ hardwareFiltering, side }) => ({
        relative: Math.max(1e-4, side * 2 ** -21) + (hardwareFiltering ? 2 / 256 : 0),
        outliers: 1e-6,
        reason: `fused multiply-adds move a coordinate by a few ulp, on noise and across the picture's edge${hardwareFiltering ? "; a GPU's filter weights have 8 bits" : ''}`,
      }),
    },
  ),

  darktableCase('sharpen_hblur', 'blur through local memory', (scene, w, h) => {
    const weights = [1, 8, 28, 56, 70, 56, 28, 8, 1].map((weight) => weight / 256);
    return filter(scene, 'sharpen', 'sharpen_hblur', [weights, 4, w, h, 64, 4 * (64 + 2 * 4)], [64, 1]);
  }),

  darktableCase(
    'ppg_demosaic',
    'demosaic in two passes',
    (scene, w, h) => ({
      version: 1,
      program: program('demosaic_ppg'),
      images: {
        // A 12-bit sensor's values add exactly, so every device takes the same branch where two gradients tie.
        in: scene.image(PLANE, scene.noise.levels(new Float32Array(w * h), 4096, 1 / 4096)),
        green: scene.image(FLOAT),
        known: scene.image(FLOAT),
        out: scene.image(FLOAT),
      },
      steps: [
        step(scene, 'ppg_demosaic_green', ['in', 'green', w, h, BAYER_FILTERS, 4 * 22 * 22], GROUP),
        { program: scene.file(KEEP_KNOWN_LANES), args: ['green', 'known', BAYER_FILTERS] },
        step(scene, 'ppg_demosaic_redblue', ['known', 'out', w, h, BAYER_FILTERS, 16 * 18 * 18], GROUP),
      ],
    }),
    // The second pass copies what the first one set.
    { untimed: [1], compare: ['out'] },
  ),

  darktableCase('pixelmax', 'reduction in two passes', (scene, w, h) => {
    const groups = Math.ceil(w / 16) * Math.ceil(h / 16);
    return {
      version: 1,
      program: program('extended'),
      images: { in: picture(scene, FLOAT) },
      buffers: { partial: { size: groups }, result: { size: 1 } },
      steps: [
        step(scene, 'pixelmax_first', ['in', w, h, 'partial', 1024], GROUP),
        { kernel: 'pixelmax_second', args: ['partial', 'result', groups, 1024], global: 256, local: 256 },
      ],
    };
  }),

  darktableCase('splat', 'float atomics', (scene, w, h) => {
    const grid = [Math.floor(w / 8) + 2, Math.floor(h / 8) + 2, 12];
    return {
      version: 1,
      program: program('bilateral'),
      images: { in: scene.image(FLOAT, scene.noise.between(4 * w * h, 0, 100)) },
      buffers: { grid: { size: grid } },
      steps: [step(scene, 'splat', ['in', 'grid', w, h, ...grid, 8, 10, 1024, 8192], GROUP)],
    };
  }),

  darktableCase(
    'gaussian_column_4c',
    'serial loop, buffers only',
    (scene, w, h) => ({
      version: 1,
      program: program('gaussian'),
      buffers: { in: { file: scene.file(scene.noise.floats(4 * w * h)) }, out: { size: w * h } },
      steps: [
        {
          kernel: 'gaussian_column_4c',
          args: ['in', 'out', w, h, 0.25, 0, 0.125, 0, -0.5, 0, 0.5, 0.25, 1000, -1000],
          global: roundUp(w, 16),
        },
      ],
    }),
    { compare: ['out'] },
  ),

  darktableCase('markesteijn_homo_sum', 'byte stores', (scene, w, h) => ({
    version: 1,
    program: program('demosaic_markesteijn'),
    buffers: { in: { file: scene.file(scene.noise.levels(new Uint8Array(w * h), 10)) }, out: { size: w * h } },
    steps: [step(scene, 'markesteijn_homo_sum', ['in', 'out', w, h, 2, 400], GROUP)],
  })),

  darktableCase(
    'filmic_inpaint_noise',
    '64-bit integers',
    (scene, w, h) => ({
      version: 1,
      program: program('filmic'),
      images: {
        in: picture(scene, FLOAT),
        mask: scene.image(PLANE, scene.noise.floats(w * h, 1)),
        out: scene.image(FLOAT),
      },
      steps: [step(scene, 'filmic_inpaint_noise', ['in', 'mask', 'out', w, h, 0.2, 1, 1])],
    }),
    {
      bound: () => ({
        relative: 1e-3,
        ignoreAlpha: true,
        reason:
          'native_log, native_sin and native_cos have no required accuracy, and alpha comes from lanes that are never set',
      }),
    },
  ),

  darktableCase('guided_filter_solve', '13 images in, 4 out', (scene, w, h) => {
    const plane = (pixels?: Float32Array) => scene.image(PLANE, pixels);
    const means = [0, 1, 2, 3, 4, 5, 6].map((stream) => plane(scene.noise.floats(w * h, stream)));
    // The kernel inverts a symmetric matrix, which a strong diagonal keeps far from singular.
    const [rr, gg, bb] = [7, 8, 9].map((stream) => plane(scene.noise.between(w * h, 3, 4, stream)));
    const [rg, rb, gb] = [10, 11, 12].map((stream) => plane(scene.noise.floats(w * h, stream)));
    const args = [w, h, ...means, rr, rg, rb, gg, gb, bb, plane(), plane(), plane(), plane()];
    return { version: 1, program: program('guided_filter'), steps: [step(scene, 'guided_filter_solve', args)] };
  }),
];
