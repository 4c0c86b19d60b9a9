import { formatInfo } from '@texelcl/formats';
import { fillRegion } from '@texelcl/sampler-reference';
import type { CaseContext } from '../case-context';
import { params } from '../params';
import { defineTest, type Suite } from '../suite';
import { extremeSizes, formatsAndTypes, HOST_FORMATS, infoOf, SAMPLED_TYPES, SIZED_FORMATS } from './axes';
import { colorRanges, judgeStores, randomColor } from './colors';
import { expectContents, randomRegion, readBack, regionText } from './contents';
import { halfRounding } from './half-rounding';
import { describeImage, imagesOfSize, oddImage, type TestImage, testImage, withMipmaps } from './images';

const SPEC = 'OpenCL API, "Filling Image Objects"';
const REGIONS = 3;
const COLORS = 32;

/** The colours need no rounding, so that these tests are of regions and channel orders alone. */
async function checkRegions(t: CaseContext, subject: TestImage): Promise<void> {
  const { descriptor } = subject.host;
  const info = formatInfo(descriptor.format);
  const exact = (): number[] =>
    info.kind === 'f'
      ? [0, 1, 2, 3].map(() => t.pick(info.signed ? [0, 1, -1] : [0, 1]))
      : [0, 1, 2, 3].map(() => t.int(info.signed ? -128 : 0, 127));
  for (let round = 0; round < REGIONS; round++) {
    const area = randomRegion(t, descriptor);
    const color = exact();
    t.context.queue.fillImage(subject.image, color, area);
    fillRegion(subject.host, { coord: area.origin, level: area.level }, area.region, color);
    await expectContents(t, `after a fill of ${regionText(area)} with (${color.join(', ')})`, subject, 'values');
  }
}

export const fill: Suite = {
  name: 'fill',
  tests: [
    // A fill ignores what kernels may do with the image.
    defineTest({
      name: 'region',
      spec: SPEC,
      cases: formatsAndTypes(HOST_FORMATS),
      run: (t, p) => checkRegions(t, testImage(t, oddImage(t, p), { use: 'read_only' })),
    }),
    defineTest({
      name: 'conversion',
      spec: SPEC,
      cases: params()
        .combine('format', HOST_FORMATS)
        .combine('colors', ({ format }) => colorRanges(infoOf(format))),
      async run(t, p) {
        const info = infoOf(p.format);
        const subject = testImage(t, describeImage({ format: p.format, type: '2d' }, [COLORS, 1]), {
          use: 'read_only',
        });
        const colors = Array.from({ length: COLORS }, () => randomColor(t, info, p.colors));
        const { pixelsPerGroup, elementSize } = info;
        for (const [index, color] of colors.entries())
          t.context.queue.fillImage(subject.image, color, {
            origin: [index * pixelsPerGroup],
            region: [pixelsPerGroup],
          });
        const after = await readBack(t, subject);
        const stores = colors.map((color, index) => ({
          color,
          after,
          offset: index * pixelsPerGroup * elementSize,
          place: `(${index * pixelsPerGroup}, 0)`,
          blame: `(size_t[]){${index * pixelsPerGroup}, 0, 0}, (size_t[]){${pixelsPerGroup}, 1, 1}`,
        }));
        const finding = judgeStores(info, stores);
        if (finding && p.colors === 'in_range') t.failWith(finding);
        // The specification says only that the colour is "converted to the appropriate image channel format and order".
        const unlike =
          finding ?? (info.type === 'HALF_FLOAT' ? judgeStores(info, stores, await halfRounding(t)) : undefined);
        if (unlike)
          t.warn({
            ...unlike,
            message: `${unlike.message} by the rules of write_image, which the specification does not state for fills`,
          });
      },
    }),
    defineTest({
      name: 'size',
      spec: SPEC,
      cases: formatsAndTypes(['R/UNORM_INT8', 'RGBA/FLOAT']).combine('size', extremeSizes),
      async run(t, p) {
        for (const descriptor of imagesOfSize(t, p, p.size)) await checkRegions(t, testImage(t, descriptor));
      },
    }),
    defineTest({
      name: 'pitch',
      spec: SPEC,
      cases: formatsAndTypes(SIZED_FORMATS, SAMPLED_TYPES),
      run: (t, p) => checkRegions(t, testImage(t, oddImage(t, p), { padded: true })),
    }),
    defineTest({
      name: 'level',
      spec: SPEC,
      cases: formatsAndTypes(SIZED_FORMATS, SAMPLED_TYPES),
      run: (t, p) => checkRegions(t, testImage(t, withMipmaps(t, oddImage(t, p)))),
    }),
  ],
};
