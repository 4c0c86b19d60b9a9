/** Kernel reads and writes of mip levels (cl_khr_mipmap_image). The host's operations on levels are in their own suites. */
import { FILTER_MODES, type ImageDescriptor, type SamplerState, samplerState, spatialAxes } from '@texelcl/formats';
import type { ImageRead } from '@texelcl/sampler-reference';
import type { CaseContext } from '../case-context';
import { defineTest, type Suite } from '../suite';
import { FORMATS, formatsAndTypes, infoOf, SAMPLED_TYPES, spread } from './axes';
import { sampledCoord } from './coordinates';
import { extentOf, type ImageShape, oddImage, testImage, withMipmaps } from './images';
import { checkReads, type ReadOptions } from './reading';
import { checkWrites } from './writing';

const SPEC = 'OpenCL C, "Reading and Writing Mipmapped Images"';
const MIPMAP_FORMATS = FORMATS.filter((format) => !infoOf(format).depth && infoOf(format).pixelsPerGroup === 1);
const fewFormats = formatsAndTypes(['RGBA/UNORM_INT8', 'RGBA/FLOAT'], SAMPLED_TYPES);

/** Away from one half, where the specification leaves the nearest level open. */
const LOD_FRACTIONS = [0, 0.125, 0.3, 0.7, 0.875];

type LevelChoice = (descriptor: ImageDescriptor) => Pick<ImageRead, 'lod' | 'gradients'>;

function checkLevels(
  t: CaseContext,
  shape: ImageShape,
  modes: Partial<SamplerState>,
  choose: LevelChoice,
  options?: ReadOptions,
): Promise<void> {
  const descriptor = withMipmaps(t, oddImage(t, shape));
  const subject = testImage(t, descriptor, { use: 'read_only' });
  const sampler = samplerState({ normalized: true, addressing: 'clamp_to_edge', ...modes });
  const coord = (): number[] => sampledCoord(t, descriptor, sampler, false, t.int(0, descriptor.numMipLevels - 1));
  return checkReads(t, subject, () => ({ coord: coord(), sampler, ...choose(descriptor) }), options);
}

const wholeLod =
  (t: CaseContext): LevelChoice =>
  (descriptor) => ({ lod: t.int(0, descriptor.numMipLevels - 1) });

/** From below the first level to beyond the last. */
function anyLod(t: CaseContext, descriptor: ImageDescriptor): number {
  return Math.fround(t.int(-1, descriptor.numMipLevels) + t.pick(LOD_FRACTIONS));
}

/** A gradient that spans 2^lod texels along each of `axes`, and none along the others. */
function gradient(t: CaseContext, descriptor: ImageDescriptor, lod: number, axes: readonly number[]): number[] {
  const sides = extentOf(descriptor).slice(0, spatialAxes(descriptor.type));
  return sides.map((side, axis) => (axes.includes(axis) ? Math.fround((t.pick([1, -1]) * 2 ** lod) / side) : 0));
}

export const mipmap: Suite = {
  name: 'mipmap',
  tests: [
    defineTest({
      name: 'format',
      spec: SPEC,
      cases: formatsAndTypes(MIPMAP_FORMATS, SAMPLED_TYPES).filter(spread(SAMPLED_TYPES)),
      run: (t, p) => checkLevels(t, p, {}, wholeLod(t)),
    }),
    defineTest({
      name: 'sampler',
      spec: SPEC,
      cases: fewFormats
        .combine('addressing', ['clamp_to_edge', 'clamp', 'repeat', 'mirrored_repeat'])
        .combine('filter', FILTER_MODES),
      run: (t, p) =>
        checkLevels(t, p, { addressing: p.addressing, filter: p.filter, mipFilter: p.filter }, wholeLod(t)),
    }),
    defineTest({
      name: 'fractional_lod',
      spec: SPEC,
      cases: fewFormats.combine('filter', FILTER_MODES).combine('mip_filter', FILTER_MODES),
      run: (t, p) =>
        checkLevels(t, p, { filter: p.filter, mipFilter: p.mip_filter }, (descriptor) => ({
          lod: anyLod(t, descriptor),
        })),
    }),
    defineTest({
      name: 'lod_clamp',
      spec: 'OpenCL API, "Sampler Properties"',
      cases: fewFormats.combine('mip_filter', FILTER_MODES),
      run: (t, p) =>
        checkLevels(t, p, { mipFilter: p.mip_filter, lodMin: 0.75, lodMax: 1.25 + t.int(0, 1) }, (descriptor) => ({
          lod: anyLod(t, descriptor),
        })),
    }),
    // With one component that is not zero, every formula that OpenGL allows gives the same level.
    defineTest({
      name: 'gradient',
      spec: SPEC,
      cases: fewFormats.combine('mip_filter', FILTER_MODES).combine('components', ['one', 'all']),
      run(t, p) {
        const choose: LevelChoice = (descriptor) => {
          const axes = p.components === 'one' ? [t.int(0, spatialAxes(p.type) - 1)] : [0, 1, 2];
          const major = gradient(t, descriptor, anyLod(t, descriptor), axes);
          const minor =
            p.components === 'one' ? major.map(() => 0) : gradient(t, descriptor, anyLod(t, descriptor), axes);
          return { gradients: t.pick([true, false]) ? [major, minor] : [minor, major] };
        };
        const unclear = p.components === 'all' ? 'the specification does not fix the formula for the level' : undefined;
        return checkLevels(t, p, { mipFilter: p.mip_filter }, choose, { unclear });
      },
    }),
    defineTest({
      name: 'write',
      spec: SPEC,
      cases: formatsAndTypes(MIPMAP_FORMATS, SAMPLED_TYPES).filter(spread(SAMPLED_TYPES)),
      run: (t, p) => checkWrites(t, testImage(t, withMipmaps(t, oddImage(t, p)), { use: 'write_only' }), ['in_range']),
    }),
  ],
};
