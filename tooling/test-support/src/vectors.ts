/** The recorded answers of real OpenCL implementations, in data/. A disputed probe expects the specification's answer. */
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { formatInfo, type ImageType, imageDescriptor, parseFormat, parseSampler, pixelCodes } from '@texelcl/formats';
import type { HostImage, ImageRead } from '@texelcl/sampler-reference';

export interface VectorSet<Probe> {
  readonly id: string;
  readonly image: HostImage;
  readonly probes: readonly Probe[];
}

export interface ReadProbe {
  readonly read: ImageRead;
  readonly expect: readonly number[];
  /** Absolute. With 0, the sign of zero counts too. */
  readonly tolerance: number;
}

/** For a write, `expect` is the pixel at `coord`; for a fill of `region` at `coord`, it is the whole image. */
export interface StoreProbe {
  readonly coord: readonly number[];
  readonly region: readonly number[];
  readonly color: readonly number[];
  readonly expect: Uint8Array;
}

/** Floats that JSON cannot hold are strings. */
type Numbers = (number | string)[];

interface RecordedProbe<Answer> {
  coord?: Numbers;
  origin?: number[];
  region?: number[];
  color: Numbers;
  expect?: Answer;
  spec: Answer;
}

interface Line {
  id: string;
  op: string;
  image: Record<'type' | 'channel_order' | 'channel_type' | 'data', string> &
    Record<'width' | 'height' | 'depth' | 'array_size', number>;
  probes: RecordedProbe<string>[];
  groups: {
    sampler: { normalized: boolean; addressing: string; filter: string } | null;
    coord_type: 'int' | 'float';
    tolerance: number;
    probes: RecordedProbe<Numbers>[];
  }[];
}

export function readVectors(): VectorSet<ReadProbe>[] {
  return load('read', (line, values) =>
    line.groups.flatMap(({ sampler, coord_type: coordType, tolerance, probes }) => {
      const state = sampler
        ? { ...parseSampler(`${sampler.addressing},${sampler.filter}`), normalized: sampler.normalized }
        : undefined;
      return probes.map(({ coord = [], expect, spec }) => ({
        read: { coord: coord.map(Number).map(Math.fround), coordType, sampler: state },
        expect: values(expect ?? spec),
        tolerance,
      }));
    }),
  );
}

export function storeVectors(operation: 'write' | 'fill'): VectorSet<StoreProbe>[] {
  return load(operation, (line, values) =>
    line.probes.map(({ coord, origin = [0, 0, 0], region = [1, 1, 1], color, expect, spec }) => ({
      coord: coord?.map(Number) ?? origin,
      region,
      color: values(color),
      expect: fromHex(expect ?? spec),
    })),
  );
}

/** Whether a read gave a probe's answer. */
export function matchesRead({ expect, tolerance }: ReadProbe, got: ArrayLike<number>): boolean {
  return expect.every(
    (value, i) => Object.is(value, got[i]) || (tolerance > 0 && Math.abs(value - got[i]) <= tolerance),
  );
}

/** Whether a write or fill stored a probe's bytes. Any NaN matches any other. */
export function matchesStore({ descriptor: { format } }: HostImage, { expect }: StoreProbe, got: Uint8Array): boolean {
  const { encoding, channels, elementSize } = formatInfo(format);
  const [magnitude, infinity] = channels[0].bits === 16 ? [0x7fff, 0x7c00] : [0x7fffffff, 0x7f800000];
  const codes = (bytes: Uint8Array): string =>
    Array.from({ length: bytes.length / elementSize }, (_, i) => pixelCodes(format, bytes, i * elementSize))
      .flat()
      .map((code) => (encoding === 'float' && (code & magnitude) > infinity ? 'NaN' : code))
      .join();
  return codes(got) === codes(expect);
}

function load<Probe>(
  operation: string,
  probes: (line: Line, values: (numbers: Numbers) => number[]) => Probe[],
): VectorSet<Probe>[] {
  const sets = new Map<string, VectorSet<Probe>>();
  for (const line of [...lines(`${operation}s`), ...lines('disagreements').filter(({ op }) => op === operation)]) {
    const { type, channel_order, channel_type, array_size: arraySize, data, ...sizes } = line.image;
    const format = parseFormat(`${channel_order}/${channel_type}`);
    const shape = type.replace('CL_MEM_OBJECT_IMAGE', '').toLowerCase() as ImageType;
    const image = { descriptor: imageDescriptor({ ...sizes, arraySize, format, type: shape }), data: fromHex(data) };
    const isFloat = formatInfo(format).kind === 'f';
    const found = probes(line, (numbers) =>
      numbers.map((each) => (isFloat ? Math.fround(Number(each)) : Number(each))),
    );
    sets.set(line.id, { id: line.id, image, probes: [...(sets.get(line.id)?.probes ?? []), ...found] });
  }
  return [...sets.values()];
}

function lines(name: string): Line[] {
  const text = gunzipSync(readFileSync(new URL(`../data/${name}.jsonl.gz`, import.meta.url))).toString();
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

function fromHex(hex: string): Uint8Array {
  return new Uint8Array(Buffer.from(hex, 'hex'));
}
