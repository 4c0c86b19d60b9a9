/** Kernel writes, and images that one kernel both reads and writes. */
import { formatInfo, type ImageDescriptor } from '@texelcl/formats';
import type { CaseContext } from '../case-context';
import { params } from '../params';
import { defineTest, type Suite } from '../suite';
import { extremeSizes, formatsAndTypes, HOST_FORMATS, infoOf, SIZED_FORMATS, spread } from './axes';
import { colorRanges, randomColor } from './colors';
import { coordOf } from './contents';
import { describeImage, extentOf, imagesOfSize, oddImage, type TestImage, testImage } from './images';
import { imageTypeName, lanes, vectorArray, vectorName, widened } from './kernel-text';
import { judgeReads } from './reading';
import { checkWrites, colorOperand, judgeWrites, requireWrites, type Write } from './writing';

const CONVERSION = 'OpenCL C, "Conversion Rules"';
const WRITES = 'OpenCL C, "Built-in Image Write Functions"';

/** The pixel of a work-item in a launch with one for each pixel, and its index. */
const OWN_PIXEL = `int4 p = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  size_t i = (p.z * get_global_size(1) + p.y) * get_global_size(0) + p.x;`;

function writable(t: CaseContext, descriptor: ImageDescriptor): TestImage {
  return testImage(t, descriptor, { use: 'write_only' });
}

function everyPixel(t: CaseContext, descriptor: ImageDescriptor): Write[] {
  const extent = extentOf(descriptor);
  const length = extent.reduce((product, side) => product * side);
  return Array.from({ length }, (_, i) => ({
    coord: coordOf(i, extent),
    level: 0,
    color: randomColor(t, formatInfo(descriptor.format), 'in_range'),
  }));
}

export const write: Suite = {
  name: 'write',
  tests: [
    defineTest({
      name: 'format',
      spec: CONVERSION,
      cases: formatsAndTypes(HOST_FORMATS),
      run: (t, p) =>
        checkWrites(
          t,
          writable(t, oddImage(t, p)),
          colorRanges(infoOf(p.format)).filter((range) => range !== 'nan'),
        ),
    }),
    defineTest({
      name: 'nan',
      spec: CONVERSION,
      cases: params().combine(
        'format',
        HOST_FORMATS.filter((format) => infoOf(format).kind === 'f'),
      ),
      run: (t, { format }) => checkWrites(t, writable(t, oddImage(t, { format, type: '2d' })), ['nan']),
    }),
    defineTest({
      name: 'size',
      spec: WRITES,
      cases: formatsAndTypes(['R/UNORM_INT8', 'RGBA/FLOAT']).combine('size', extremeSizes),
      async run(t, p) {
        for (const descriptor of imagesOfSize(t, p, p.size))
          await checkWrites(t, writable(t, descriptor), ['in_range']);
      },
    }),
    defineTest({
      name: 'pitch',
      spec: 'OpenCL API, "Image Descriptor"',
      cases: formatsAndTypes(SIZED_FORMATS, ['1d_array', '2d', '2d_array', '3d']).combine('storage', ({ type }) =>
        type === '2d' ? ['host', 'buffer'] : ['host'],
      ),
      run(t, p) {
        if (p.storage === 'buffer') t.requireExtension('cl_khr_image2d_from_buffer');
        return checkWrites(t, testImage(t, oddImage(t, p), { padded: true, overBuffer: p.storage === 'buffer' }), [
          'in_range',
        ]);
      },
    }),
    defineTest({
      name: 'half',
      spec: WRITES,
      cases: formatsAndTypes(['RGBA/HALF_FLOAT', 'RGBA/UNORM_INT8']),
      run: (t, p) => checkWrites(t, writable(t, oddImage(t, p)), ['in_range'], 'h'),
    }),
    // Where pixels are smaller than a word, neighbouring work-items store into the same one.
    defineTest({
      name: 'neighbors',
      spec: WRITES,
      cases: formatsAndTypes([...SIZED_FORMATS, 'RGB/UNORM_SHORT_565'], ['2d', '3d']),
      async run(t, p) {
        const descriptor = describeImage(p, p.type === '2d' ? [131, 37] : [67, 9, 5]);
        const subject = writable(t, descriptor);
        const { kind } = infoOf(p.format);
        const source = `${requireWrites(t, descriptor)}kernel void write_all(write_only ${imageTypeName(descriptor)} image, global const ${vectorName(kind)} *colors) {
  ${OWN_PIXEL}
  write_image${kind}(image, p${lanes(descriptor)}, colors[i]);
}`;
        const writes = everyPixel(t, descriptor);
        const colors = t.own(
          t.context.createBuffer({
            data: vectorArray(
              kind,
              writes.map(({ color }) => color),
            ),
          }),
        );
        await t.launch(source, [subject.image, colors], extentOf(descriptor));
        await judgeWrites(t, subject, source, writes);
      },
    }),
  ],
};

export const readWrite: Suite = {
  name: 'read_write',
  tests: [
    defineTest({
      name: 'own_pixel',
      spec: 'OpenCL C, "Reading and Writing to the Same Image in a Kernel"',
      cases: formatsAndTypes(HOST_FORMATS).filter(spread()),
      async run(t, p) {
        const { context } = t;
        const descriptor = describeImage(p, [7, 5, 3]);
        const subject = testImage(t, descriptor, { use: 'kernel_read_write' });
        const { kind } = infoOf(p.format);
        const [vector, coord] = [vectorName(kind), `p${lanes(descriptor)}`];
        const readOwn = widened(descriptor, kind, `read_image${kind}(image, ${coord})`);
        const source = `${requireWrites(t, descriptor)}kernel void replace(read_write ${imageTypeName(descriptor)} image, global const ${vector} *colors, global ${vector} *before, global ${vector} *after) {
  ${OWN_PIXEL}
  before[i] = ${readOwn};
  write_image${kind}(image, ${coord}, ${colorOperand(descriptor, kind, 'colors[i]')});
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
  after[i] = ${readOwn};
}`;
        const writes = everyPixel(t, descriptor);
        const values = vectorArray(
          kind,
          writes.map(({ color }) => color),
        );
        const [colors, before, after] = [values, values, values].map((data) => t.own(context.createBuffer({ data })));
        await t.launch(source, [subject.image, colors, before, after], extentOf(descriptor));
        const reads = writes.map(({ coord }) => ({ coord }));
        judgeReads(t, subject.host, source, reads, await context.queue.readBuffer(before, { into: values }));
        await judgeWrites(t, subject, source, writes);
        judgeReads(t, subject.host, source, reads, await context.queue.readBuffer(after, { into: values }));
      },
    }),
  ],
};
