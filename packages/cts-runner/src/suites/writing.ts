/** Runs a batch of writes in a kernel, and judges the whole image afterwards. */
import { formatInfo, type ImageDescriptor, loadPixel, storePixel } from '@texelcl/formats';
import { type Location, pixelOffset } from '@texelcl/sampler-reference';
import type { CaseContext } from '../case-context';
import { asHalves, type ColorRange, judgeStores, randomColor } from './colors';
import { expectLevels, readBack } from './contents';
import { texelInside } from './coordinates';
import { halfRounding } from './half-rounding';
import type { TestImage } from './images';
import { imageTypeName, type Kind, lanes, PROBES, pragmas, vectorArray, vectorName } from './kernel-text';

export interface Write extends Required<Pick<Location, 'coord' | 'level'>> {
  readonly color: readonly number[];
}

/** Skips the case unless kernels can write such an image, and gives the pragmas that they then need. */
export function requireWrites(t: CaseContext, descriptor: ImageDescriptor, kind?: Kind): string {
  const extensions = [
    descriptor.type === '3d' && 'cl_khr_3d_image_writes',
    descriptor.numMipLevels > 1 && 'cl_khr_mipmap_image_writes',
    kind === 'h' && 'cl_khr_fp16',
  ];
  for (const name of [...extensions, formatInfo(descriptor.format).srgb && 'cl_khr_srgb_image_writes'])
    if (name) t.requireExtension(name);
  return pragmas(descriptor, ...extensions);
}

/** The colour operand of a write, from a vector of the host's. */
export function colorOperand(descriptor: ImageDescriptor, kind: Kind, vector: string): string {
  return kind === 'h' ? `convert_half4(${vector})` : formatInfo(descriptor.format).depth ? `${vector}.x` : vector;
}

export async function checkWrites(
  t: CaseContext,
  subject: TestImage,
  ranges: readonly ColorRange[],
  as?: 'h',
): Promise<void> {
  const { context } = t;
  const { descriptor } = subject.host;
  const info = formatInfo(descriptor.format);
  const kind = as ?? info.kind;
  const level = descriptor.numMipLevels > 1 ? ' levels[i].x,' : '';
  const source = `${requireWrites(t, descriptor, kind)}kernel void write_texels(write_only ${imageTypeName(descriptor)} image, global const int4 *coords, global const int4 *levels, global const ${vectorName(kind)} *colors) {
  size_t i = get_global_id(0);
  write_image${kind}(image, coords[i]${lanes(descriptor)},${level} ${colorOperand(descriptor, kind, 'colors[i]')});
}`;
  // Work-items that draw the same pixel write the same colour, so their order does not matter.
  const byPixel = new Map<number | undefined, Write>();
  const writes = Array.from({ length: PROBES }, (): Write => {
    const level = t.int(0, descriptor.numMipLevels - 1);
    const color = randomColor(t, info, t.pick(ranges));
    const write = { coord: texelInside(t, descriptor, level), level, color: as ? asHalves(color) : color };
    const offset = pixelOffset(descriptor, write);
    if (!byPixel.has(offset)) byPixel.set(offset, write);
    return byPixel.get(offset) as Write;
  });
  const column = (columnKind: Kind, row: (write: Write) => readonly number[]) =>
    t.own(context.createBuffer({ data: vectorArray(columnKind, writes.map(row)) }));
  const args = [
    subject.image,
    column('i', (write) => write.coord),
    column('i', (write) => [write.level]),
    column(kind, (write) => write.color),
  ];
  await t.launch(source, args, PROBES);
  await judgeWrites(t, subject, source, [...byPixel.values()]);
}

/** Each pixel written must hold a legal conversion of its colour, and every other must be as it was. */
export async function judgeWrites(
  t: CaseContext,
  subject: TestImage,
  source: string,
  writes: readonly Write[],
): Promise<void> {
  const { descriptor, data } = subject.host;
  const info = formatInfo(descriptor.format);
  const after = await readBack(t, subject);
  const stores = writes.map((write) => {
    const offset = pixelOffset(descriptor, write) as number;
    storePixel(info, loadPixel(info, after, offset), data, offset);
    return {
      color: write.color,
      after,
      offset,
      place: `(${write.coord.join(', ')})${descriptor.numMipLevels > 1 ? ` of level ${write.level}` : ''}`,
    };
  });
  const finding = judgeStores(info, stores, info.type === 'HALF_FLOAT' ? await halfRounding(t) : undefined);
  if (finding) t.failWith({ ...finding, detail: `${source}\n\n${finding.detail}` });
  expectLevels(t, 'where the kernel did not write', subject, after, 'values');
}
