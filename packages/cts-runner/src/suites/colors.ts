/** The colours that writes and fills are tried with, and the verdict on what they stored. */
import {
  type FormatInfo,
  floatToHalf,
  halfToFloat,
  loadPixel,
  packPixel,
  pixelCodes,
  storePixel,
} from '@texelcl/formats';
import type { Expectation } from '@texelcl/reproducer';
import { bytesText, judgeWrite, vectorText } from '@texelcl/sampler-reference';
import type { CaseContext } from '../case-context';
import { type Fault, nonEmpty } from '../fault';
import { bitsOf, withBits } from './bit-fields';

export type ColorRange = 'in_range' | 'out_of_range' | 'nan';

const HALF_MAX = 65504;
/** Fractions of a code on both sides of the 0.6 that a conversion may be off by. */
const CODE_FRACTIONS = [0, 0.3, 0.5, 0.7, 0.95];

export function colorRanges({ kind, type }: FormatInfo): ColorRange[] {
  if (kind === 'f') return ['in_range', 'out_of_range', 'nan'];
  return type.endsWith('32') ? ['in_range'] : ['in_range', 'out_of_range'];
}

export function randomColor(t: CaseContext, info: FormatInfo, range: ColorRange): number[] {
  return [0, 1, 2, 3].map((component) => {
    const { minCode, maxCode } = info.channels.find((channel) => channel.component === component) ?? info.channels[0];
    if (info.kind !== 'f') {
      if (range === 'in_range') return t.pick([minCode, maxCode, t.int(minCode, maxCode), t.int(minCode, maxCode)]);
      return t.pick(
        info.kind === 'i'
          ? [minCode - 1, maxCode + 1, maxCode + 2, -(2 ** 31), 2 ** 31 - 1]
          : [maxCode + 1, maxCode + 2, 7271820, 2 ** 31, 2 ** 32 - 1],
      );
    }
    const sign = t.pick([1, -1]);
    if (range === 'nan') return t.pick([Number.NaN, Number.NaN, 0.25]);
    if (info.encoding === 'float') {
      if (range === 'out_of_range') return sign * t.pick([Infinity, 65520, 1e9, 2 ** -20, 2 ** -25, 2 ** -140]);
      return Math.fround(
        sign *
          t.pick([
            0,
            1,
            1 + 2 ** -11,
            1 + 3 * 2 ** -11,
            HALF_MAX,
            HALF_MAX + 15,
            t.random() + 2 ** -14,
            t.random() * HALF_MAX,
          ]),
      );
    }
    if (range === 'out_of_range')
      return Math.fround(sign * t.pick([9e-13, 1.1, 3.5, 256, 65536, 2 ** 31, 2 ** 32, 2 ** 64, Infinity]));
    const value = t.pick([
      0,
      1,
      t.random(),
      (t.int(0, maxCode - 1) + t.pick(CODE_FRACTIONS)) / maxCode,
      (t.int(0, Math.min(8, maxCode - 1)) + 0.7) / maxCode,
    ]);
    return Math.fround(info.signed ? sign * value : value);
  });
}

/** The nearest colour that a `half4` can hold. */
export function asHalves(color: readonly number[]): number[] {
  return color.map((value) => halfToFloat(floatToHalf(value)));
}

interface Store {
  readonly color: readonly number[];
  /** The array that the image was read into afterwards, and where the pixel is in it. */
  readonly after: Uint8Array;
  readonly offset: number;
  readonly place: string;
  /** Part of the call that stored it, where each store has its own. */
  readonly blame?: string;
}

/** Describes the stores that are not legal conversions of their colours; undefined if all are. */
export function judgeStores(
  info: FormatInfo,
  stores: readonly Store[],
  halfRounding?: 'rte' | 'rtz',
): Fault | undefined {
  const wrong = stores.filter(
    ({ color, after, offset }) => !judgeWrite(info, color, loadPixel(info, after, offset), { halfRounding }).legal,
  );
  if (wrong.length === 0) return undefined;
  const [{ color, after, offset, place, blame }] = wrong;
  const got = loadPixel(info, after, offset);
  const { expected, errorCodes } = judgeWrite(info, color, got, { halfRounding });
  const bound = info.encoding === 'float' || info.kind !== 'f' ? '' : '; 0.6 is allowed';
  const pixel = (bytes: Uint8Array): string => `${bytesText(bytes)}, codes ${vectorText(pixelCodes(info, bytes))}`;
  const lines = [
    `pixel     ${place}`,
    `colour    ${vectorText(color)}`,
    `expected  ${pixel(expected)}${halfRounding ? `, rounded ${halfRounding} as this device's kernels do` : ''}`,
    `got       ${pixel(got)}`,
    `error     ${vectorText(errorCodes.map((error) => Number(error.toFixed(3))))} codes${bound}`,
  ];
  return {
    message: `${wrong.length} of ${stores.length} colours were stored wrongly`,
    detail: lines.join('\n'),
    expected: nonEmpty(
      info.pixelsPerGroup > 1 ? brokenRawBits(info, wrong[0]) : brokenChannels(info, wrong[0], halfRounding),
    ),
    blame,
  };
}

/** The legal codes of each channel that holds none of them. They are found by judging the codes near the preferred one. */
function brokenChannels(
  info: FormatInfo,
  { color, after, offset, place }: Store,
  halfRounding?: 'rte' | 'rtz',
): Expectation[] {
  const got = loadPixel(info, after, offset);
  const { expected } = judgeWrite(info, color, got, { halfRounding });
  return info.channels.flatMap((channel): Expectation[] => {
    const { offsetBits, bits, component } = channel;
    const isLegal = (code: number): boolean =>
      judgeWrite(info, color, withBits(expected, channel, code), { halfRounding }).legal;
    if (isLegal(bitsOf(got, channel))) return [];
    const [preferred, sign] = [bitsOf(expected, channel), 2 ** (bits - 1)];
    // Besides its neighbours: both zeros, for a subnormal that is flushed, and the lowest signed code.
    const codes = [...new Set([preferred - 1, preferred, preferred + 1, 0, sign])].filter(
      (code) => code >= 0 && code < 2 ** bits && isLegal(code),
    );
    const infinity = bits === 16 ? 0x7c00 : 0x7f800000;
    const runs: [number, number][] =
      info.encoding === 'float' && Number.isNaN(color[component])
        ? [
            [infinity + 1, sign - 1],
            [sign + infinity + 1, 2 * sign - 1],
          ]
        : codes.map((code) => [code, code]);
    return [{ kind: 'bits', what: `.${'xyzw'[component]} of pixel ${place}`, at: got, offsetBits, bits, runs }];
  });
}

/** A RAW pixel has one legal code, whose bits lie in two bytes of its group. */
function brokenRawBits(info: FormatInfo, { color, after, offset, place }: Store): Expectation[] {
  const groupBytes = info.elementSize * info.pixelsPerGroup;
  const offsetInGroup = offset % groupBytes;
  const group = after.subarray(offset - offsetInGroup, offset - offsetInGroup + groupBytes);
  const mended = group.slice();
  storePixel(info, packPixel(info, color), mended, offsetInGroup);
  const lowBits = info.channels[0].bits - 8;
  const indexInGroup = offsetInGroup / info.elementSize;
  const fields = {
    top: { offsetBits: 8 * indexInGroup, bits: 8 },
    low: { offsetBits: 8 * info.pixelsPerGroup + lowBits * indexInGroup, bits: lowBits },
  };
  return Object.entries(fields).flatMap(([name, field]): Expectation[] => {
    const code = bitsOf(mended, field);
    if (code === bitsOf(group, field)) return [];
    return [{ kind: 'bits', what: `the ${name} bits of pixel ${place}`, at: group, ...field, runs: [[code, code]] }];
  });
}
