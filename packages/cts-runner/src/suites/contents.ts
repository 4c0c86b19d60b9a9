/** Regions of images, and the comparison of what the host gets back with what it should. */
import {
  type BitField,
  formatInfo,
  type ImageDescriptor,
  type ImageFormat,
  levelLayout,
  pixelCodes,
} from '@texelcl/formats';
import type { Expectation } from '@texelcl/reproducer';
import { bytesText } from '@texelcl/sampler-reference';
import type { CaseContext } from '../case-context';
import { nonEmpty } from '../fault';
import { bitsOf } from './bit-fields';
import { extentOf, type Rows, type TestImage, unpadRows } from './images';

/** In the order of OpenCL's coordinates. */
export interface TestRegion {
  readonly origin: readonly number[];
  readonly region: readonly number[];
  readonly level: number;
}

export function randomRegion(t: CaseContext, descriptor: ImageDescriptor): TestRegion {
  const level = t.int(0, descriptor.numMipLevels - 1);
  const extent = inGroups(descriptor, extentOf(descriptor, level));
  const region = extent.map((side) => t.int(Math.min(2, side), side));
  const origin = extent.map((side, axis) => t.int(0, side - region[axis]));
  return { origin: inPixels(descriptor, origin), region: inPixels(descriptor, region), level };
}

/** Transfers take RAW pixels in whole groups, so regions are drawn in those. Other formats have groups of one. */
export function inGroups({ format }: ImageDescriptor, [x, ...rest]: readonly number[]): number[] {
  return [x / formatInfo(format).pixelsPerGroup, ...rest];
}

export function inPixels({ format }: ImageDescriptor, [x, ...rest]: readonly number[]): number[] {
  return [x * formatInfo(format).pixelsPerGroup, ...rest];
}

export function rowsOf({ type, format }: ImageDescriptor, [width, second = 1, third = 1]: readonly number[]): Rows {
  const rowBytes = width * formatInfo(format).elementSize;
  return type === '1d_array' ? { rowBytes, rows: 1, slices: second } : { rowBytes, rows: second, slices: third };
}

export function regionText({ origin, region, level }: TestRegion): string {
  return `${region.join('x')} at (${origin.join(', ')})${level > 0 ? ` of level ${level}` : ''}`;
}

/**
 * `bytes` is exact. `values` is the Khronos suite's rule for copies and fills: padding bits are ignored, and the two
 * lowest codes of a signed normalised channel, which both mean -1, are equal.
 */
type Strictness = 'bytes' | 'values';

/** Host memory as a read or a mapping filled it. */
interface PaddedRows {
  readonly data: Uint8Array;
  readonly rows: Rows;
  readonly rowPitch: number;
  readonly slicePitch: number;
}

/** The bytes with no padding, and the way back from an offset in them to the memory that the device filled. */
function unpadded(fetched: Uint8Array | PaddedRows): { got: Uint8Array; viewAt(offset: number): Uint8Array } {
  if (fetched instanceof Uint8Array) return { got: fetched, viewAt: (offset) => fetched.subarray(offset) };
  const { data, rows, rowPitch, slicePitch } = fetched;
  const viewAt = (offset: number): Uint8Array => {
    const [x, y, z] = coordOf(offset, [rows.rowBytes, rows.rows, rows.slices]);
    return data.subarray(z * slicePitch + y * rowPitch + x);
  };
  return { got: unpadRows(data, rows, rowPitch, slicePitch), viewAt };
}

/** Compares pixels that span `extent` with tightly packed ones. `what` says where they came from. */
export function expectPixels(
  t: CaseContext,
  what: string,
  { format, extent, strictness = 'bytes' }: { format: ImageFormat; extent: readonly number[]; strictness?: Strictness },
  fetched: Uint8Array | PaddedRows,
  expected: Uint8Array,
): void {
  const { got, viewAt } = unpadded(fetched);
  const { elementSize, pixelsPerGroup, encoding, channels } = formatInfo(format);
  // RAW pixels have no padding, and are compared a group at a time.
  const groupBytes = elementSize * pixelsPerGroup;
  const byBytes = strictness === 'bytes' || pixelsPerGroup > 1;
  const values = (bytes: Uint8Array, at: number): string =>
    pixelCodes(format, bytes, at)
      .map((code, i) => (encoding === 'snorm' ? Math.max(code, -channels[i].maxCode) : code))
      .join();
  let count = 0;
  let first = 0;
  for (let at = 0; at < expected.length; at++) {
    if (got[at] === expected[at]) continue;
    const start = at - (at % groupBytes);
    if ((byBytes || values(got, start) !== values(expected, start)) && count++ === 0) first = start;
    at = start + groupBytes - 1;
  }
  if (count === 0) return;
  const coord = coordOf(first / elementSize, extent);
  const [right, wrong] = [expected, got].map((bytes) => bytes.subarray(first, first + groupBytes));
  const place = `(${coord.join(', ')})`;
  const fields: [string, BitField][] = byBytes
    ? Array.from(right, (_, byte) => [`byte ${byte}`, { offsetBits: 8 * byte, bits: 8 }])
    : channels.map((channel) => [`.${'xyzw'[channel.component]}`, channel]);
  const broken = fields.flatMap(([name, { offsetBits, bits }]): Expectation[] => {
    const [code, actual] = [right, wrong].map((pixel) => bitsOf(pixel, { offsetBits, bits }));
    const lowest = 2 ** (bits - 1);
    const meansMinusOne = strictness === 'values' && encoding === 'snorm' && (code === lowest || code === lowest + 1);
    const [low, high] = meansMinusOne ? [lowest, lowest + 1] : [code, code];
    if (actual >= low && actual <= high) return [];
    return [
      { kind: 'bits', what: `${name} of pixel ${place}`, at: viewAt(first), offsetBits, bits, runs: [[low, high]] },
    ];
  });
  t.failWith({
    message: `${what}: ${count * pixelsPerGroup} of ${expected.length / elementSize} pixels are wrong`,
    detail: `pixel     ${place} of ${extent.join('x')}\nexpected  ${bytesText(right)}\ngot       ${bytesText(wrong)}`,
    expected: nonEmpty(broken),
  });
}

export function expectBytes(
  t: CaseContext,
  what: string,
  fetched: Uint8Array | PaddedRows,
  expected: Uint8Array,
): void {
  const { got, viewAt } = unpadded(fetched);
  const at = expected.findIndex((byte, i) => byte !== got[i]);
  if (at < 0) return;
  const [a, b] = [expected, got].map((bytes) => bytesText(bytes.subarray(at, at + 8)));
  t.failWith({
    message: `${what}: the bytes differ from offset ${at} of ${expected.length}`,
    detail: `expected  ${a}\ngot       ${b}`,
    expected: [
      {
        kind: 'bits',
        what: `byte ${at}`,
        at: viewAt(at),
        offsetBits: 0,
        bits: 8,
        runs: [[expected[at], expected[at]]],
      },
    ],
  });
}

/** The coordinates of the pixel with this index, x running fastest. */
export function coordOf(index: number, extent: readonly number[]): number[] {
  let rest = index;
  return extent.map((side) => {
    const coordinate = rest % side;
    rest = Math.floor(rest / side);
    return coordinate;
  });
}

/** Every level, in canonical storage. */
export async function readBack(t: CaseContext, { image, host }: TestImage): Promise<Uint8Array> {
  const data = new Uint8Array(host.data.length);
  const levels = Array.from({ length: host.descriptor.numMipLevels }, (_, level) => level);
  await Promise.all(
    levels.map((level) =>
      t.context.queue.readImage(image, { level, into: data.subarray(levelLayout(host.descriptor, level).offsetBytes) }),
    ),
  );
  return data;
}

/** Checks all of the image, so that a change outside the region at issue is caught too. */
export function expectLevels(
  t: CaseContext,
  what: string,
  { host }: TestImage,
  got: Uint8Array,
  strictness: Strictness,
): void {
  const { descriptor } = host;
  for (let level = 0; level < descriptor.numMipLevels; level++) {
    const { offsetBytes, sizeBytes } = levelLayout(descriptor, level);
    const [a, b] = [got, host.data].map((bytes) => bytes.subarray(offsetBytes, offsetBytes + sizeBytes));
    const place = descriptor.numMipLevels > 1 ? `${what}, level ${level}` : what;
    expectPixels(t, place, { format: descriptor.format, extent: extentOf(descriptor, level), strictness }, a, b);
  }
}

export async function expectContents(
  t: CaseContext,
  what: string,
  subject: TestImage,
  strictness: Strictness = 'bytes',
): Promise<void> {
  expectLevels(t, what, subject, await readBack(t, subject), strictness);
}
