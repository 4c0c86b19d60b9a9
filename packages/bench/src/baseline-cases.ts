import { type BenchCase, filteredCodes, ROUNDING } from './case';
import { BYTES, FLOAT, picture, volume } from './inputs';

function baselineJob(kernel: string, format: typeof FLOAT | typeof BYTES): BenchCase['job'] {
  return (scene) => ({
    version: 1,
    program: { sources: ['baseline.cl'], options: `-D N=${scene.width}` },
    images: { src: kernel === 'volume' ? volume(scene, format, 4) : picture(scene, format), dst: scene.image(format) },
    steps: [{ kernel, args: ['src', 'dst'] }],
  });
}

const group = 'baseline';

export const BASELINE_CASES: readonly BenchCase[] = [
  {
    name: 'point-float',
    group,
    summary: 'scale and offset, RGBA float',
    job: baselineJob('point', FLOAT),
    pointOperation: true,
  },
  { name: 'blur-float', group, summary: '5 x 5 blur, RGBA float', job: baselineJob('blur', FLOAT) },
  { name: 'blur-8bit', group, summary: '5 x 5 blur, RGBA8', job: baselineJob('blur', BYTES), bound: () => ROUNDING },
  {
    name: 'rotate-8bit',
    group,
    summary: 'bilinear rotation, RGBA8',
    job: baselineJob('turn', BYTES),
    bound: (conditions) => filteredCodes(conditions, 2),
  },
  {
    name: 'volume-8bit',
    group,
    summary: '16 trilinear samples a pixel, RGBA8',
    job: baselineJob('volume', BYTES),
    bound: (conditions) => filteredCodes(conditions, 3),
  },
];
