/**
 * The image built-ins. One text serves every launch: where the variant fixes the format and the sampler, folding leaves
 * no branch on either, and where it does not, the same branches choose at run time.
 */
import type { BuiltinTable } from '../overload';
import { readOverloads, writeOverloads } from './access';
import { formatHelpers } from './formats';
import { KERNEL_IMAGES, TEXEL_KINDS } from './image-types';
import { imageQueries } from './queries';
import { rawHelpers } from './raw';
import { samplingHelpers, sharedSamplingHelpers } from './sampling';
import { sharedStorageHelpers, storageHelpers } from './storage';

export function imageBuiltins(): BuiltinTable {
  const forms = [
    ...TEXEL_KINDS.map((kind) => ({ suffix: kind.name, kind, lane: kind.lane })),
    { suffix: 'h', kind: TEXEL_KINDS[0], lane: 'half' },
  ];
  const accesses = forms.map(({ suffix, kind, lane }) => ({
    [`read_image${suffix}`]: () => readOverloads(`read_image${suffix}`, kind, lane),
    [`write_image${suffix}`]: () => writeOverloads(`write_image${suffix}`, kind, lane),
  }));
  return Object.assign(
    {},
    ...accesses,
    imageQueries(),
    formatHelpers(),
    sharedStorageHelpers(),
    rawHelpers(),
    sharedSamplingHelpers(),
    ...KERNEL_IMAGES.flatMap((image) => [...storageHelpers(image), ...samplingHelpers(image)]),
  );
}
