/** Has a kernel read or write every pixel of a shared image, and holds the result against what GL has. */
import { convertPixels, elementSize, formatInfo, formatName, type ImageFormat, sameFormat } from '@texelcl/formats';
import type { Buffer, Image } from '@texelcl/runtime';
import { isLegalRead, judgeWrite } from '@texelcl/sampler-reference';
import type { CaseContext } from '../case-context';
import { halfRounding } from '../suites/half-rounding';
import type { GlBench, Subject } from './gl-bench';
import { type Colors, colorsIn, randomColors, toBytes, toColors } from './pixel-data';

const RGBA_HALF = { order: 'RGBA', type: 'HALF_FLOAT' } as const;

export async function checkRead(t: CaseContext, bench: GlBench, subject: Subject): Promise<void> {
  const format = subject.row.image;
  const held = await bench.fill(subject, toBytes(format, randomColors(t, format, pixelsOf(subject))));
  const image = shareChecked(t, bench, subject, 'read_only');
  bench.sharing.acquire([image]);
  const got = readByKernel(t, image);
  const bytes = formatInfo(format).stencil ? undefined : t.context.queue.readImage(image);
  const [colors, copied] = await Promise.all([got, bytes, got.then(() => bench.sharing.release([image]).done)]);

  const expected = toColors(format, held);
  const lanes = formatInfo(format).depth ? 1 : 4;
  const host = { descriptor: image.descriptor, data: held };
  // Asking the reference is slow, and a format has few values: this is the last legal result for each.
  const approved = new Map<number, number>();
  for (let at = 0; at < colors.length; at++) {
    if (at % 4 >= lanes || colors[at] === expected[at] || approved.get(expected[at]) === colors[at]) continue;
    const pixel = at >> 2;
    const color = colors.subarray(4 * pixel, 4 * pixel + lanes);
    if (isLegalRead(host, { coord: coordinateOf(subject, pixel), coordType: 'int' }, color)) {
      approved.set(expected[at], colors[at]);
      continue;
    }
    t.fail(
      `${placeOf(subject, pixel)} reads as (${color}), but GL holds (${expected.subarray(4 * pixel, 4 * pixel + lanes)})`,
    );
  }
  if (copied) expectSameBytes(t, subject, copied, held);
}

/** With `half`, the kernel writes by `write_imageh`. */
export async function checkWrite(t: CaseContext, bench: GlBench, subject: Subject, half = false): Promise<void> {
  const format = subject.row.image;
  const rounding = format.type === 'HALF_FLOAT' ? await halfRounding(t) : undefined;
  const drawn = randomColors(t, format, pixelsOf(subject));
  const colors = half
    ? toColors(RGBA_HALF, convertPixels(new Uint8Array(drawn.buffer), { order: 'RGBA', type: 'FLOAT' }, RGBA_HALF))
    : drawn;
  const image = shareChecked(t, bench, subject, 'write_only');
  const kernel = await t.kernel(writingKernel(image, half));
  bench.sharing.acquire([image]);
  const source = t.own(t.context.createBuffer({ data: colors }));
  t.context.queue.run(kernel, [image, source], { global: rangeOf(image), signal: t.signal });
  await bench.sharing.release([image]).done;

  const [got, expected] = [await bench.observe(subject), toBytes(format, colors)];
  const size = elementSize(format);
  let controls: Control[] | undefined;
  for (let at = 0; at < got.length; at++) {
    if (got[at] === expected[at]) continue;
    const pixel = Math.floor(at / size);
    const [color, bytes] = [colors.subarray(4 * pixel, 4 * pixel + 4), got.subarray(size * pixel, size * pixel + size)];
    if (judgeWrite(format, color, bytes, { halfRounding: rounding }).legal) continue;
    controls ??= format.type === 'UNORM_INT24' ? await depthControls(bench, subject, colors) : [];
    const pixelOf = (all: Uint8Array): Uint8Array => all.subarray(size * pixel, size * pixel + size);
    const explains = ({ stored, seen }: Control): boolean =>
      pixelOf(seen).every((byte, index) => byte === bytes[index]) && judgeWrite(format, color, pixelOf(stored)).legal;
    if (controls.some(explains)) continue;
    t.fail(`${placeOf(subject, pixel)} was written as (${color}), but GL holds (${toColors(format, bytes)})`);
  }
}

/** Pixels that the suite stored itself, and what a shader then sees of them. */
interface Control {
  readonly stored: Uint8Array;
  readonly seen: Uint8Array;
}

/** A shader's fetch of a 24-bit depth may be a code out, as Mesa's is. These are the codes on each side of each colour. */
async function depthControls(
  bench: GlBench,
  { row, width, height, slices }: Subject,
  colors: Colors,
): Promise<Control[]> {
  const controls: Control[] = [];
  for (const round of [Math.floor, Math.ceil]) {
    const words = Uint32Array.from({ length: colors.length / 4 }, (_, at) => round(colors[4 * at] * 0xffffff) << 8);
    const stored = new Uint8Array(words.buffer);
    controls.push({ stored, seen: await bench.fill(bench.create('2d_array', row, [width, height, slices]), stored) });
  }
  return controls;
}

export async function readByKernel(t: CaseContext, image: Image): Promise<Colors> {
  const [width, height, slices] = rangeOf(image);
  const { queue } = t.context;
  const results: Buffer = t.own(t.context.createBuffer({ size: 16 * width * height * slices }));
  const { kind, depth } = formatInfo(image.format);
  const read = `read_image${kind}(image, ${coordinateText(image)})`;
  const kernel = await t.kernel(
    kernelText('read_only', image, `colors[index] = ${depth ? `(float4)(${read})` : read};`),
  );
  queue.run(kernel, [image, results], { global: [width, height, slices], signal: t.signal });
  return colorsIn(image.format, (await queue.readBuffer(results)).buffer);
}

export function expectSameBytes(t: CaseContext, subject: Subject, got: Uint8Array, expected: Uint8Array): void {
  let at = 0;
  while (at < expected.length && expected[at] === got[at]) at++;
  if (at === expected.length) return;
  const size = elementSize(subject.row.image);
  const pixel = Math.floor(at / size);
  const bytesOf = (data: Uint8Array): Uint8Array => data.subarray(size * pixel, size * pixel + size);
  t.fail(`${placeOf(subject, pixel)} has the bytes ${bytesOf(got)}, and should have ${bytesOf(expected)}`);
}

export function pixelsOf({ width, height, slices }: Subject): number {
  return width * height * slices;
}

function shareChecked(t: CaseContext, bench: GlBench, subject: Subject, access: 'read_only' | 'write_only'): Image {
  const image = bench.share(subject, access);
  const describe = (format: ImageFormat, sizes: readonly number[]): string =>
    `${sizes.join('x')} ${formatName(format)}`;
  const sizes = [subject.width, subject.height, subject.slices];
  if (!sameFormat(image.format, subject.row.image) || String(rangeOf(image)) !== String(sizes)) {
    t.fail(
      `the image is ${describe(image.format, rangeOf(image))}, and should be ${describe(subject.row.image, sizes)}`,
    );
  }
  return image;
}

function writingKernel(image: Image, half: boolean): string {
  const { kind, depth } = formatInfo(image.format);
  const color = half ? 'convert_half4(colors[index])' : `colors[index]${depth ? '.x' : ''}`;
  const pragmas = ['cl_khr_3d_image_writes', ...(half ? ['cl_khr_fp16'] : [])].map(
    (name) => `#pragma OPENCL EXTENSION ${name} : enable\n`,
  );
  return (
    pragmas.join('') +
    kernelText('write_only', image, `write_image${half ? 'h' : kind}(image, ${coordinateText(image)}, ${color});`)
  );
}

function kernelText(access: string, { type, format }: Image, statement: string): string {
  const { kind, depth } = formatInfo(format);
  return `kernel void each_pixel(${access} image${type}${depth ? '_depth' : ''}_t image, global ${{ f: 'float', i: 'int', ui: 'uint' }[kind]}4 *colors) {
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    int index = (z * get_global_size(1) + y) * get_global_size(0) + x;
    ${statement}
  }`;
}

function coordinateText({ type }: Image): string {
  return type === '2d' ? '(int2)(x, y)' : '(int4)(x, y, z, 0)';
}

function rangeOf({ width, height, depth, arraySize }: Image): number[] {
  return [width, height, depth * arraySize];
}

function coordinateOf({ target, width, height }: Subject, pixel: number): number[] {
  const coordinate = [pixel % width, Math.floor(pixel / width) % height, Math.floor(pixel / (width * height))];
  return target === '3d' || target === '2d_array' ? coordinate : coordinate.slice(0, 2);
}

function placeOf(subject: Subject, pixel: number): string {
  return `pixel (${coordinateOf(subject, pixel)}) of ${subject.width}x${subject.height}x${subject.slices}`;
}
