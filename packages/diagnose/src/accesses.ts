/** From the records of a log to the image calls that a work-item made. */
import type { SourcePlace } from '@texelcl/compiler';
import { isArrayType, type SamplerState, samplerFromBits, spatialAxes } from '@texelcl/formats';
import type { Image, Sampler } from '@texelcl/runtime';
import type { ImageRead } from '@texelcl/sampler-reference';
import { SAMPLER_PARAMETER, type Site, TAGS_PER_SITE } from './instrument';
import type { Launch } from './launch';
import { type LogRecord, WRITE_COORDINATE } from './log';

interface Call {
  readonly builtin: string;
  readonly place: SourcePlace;
  /** The name of the kernel's parameter, whatever a helper calls it. */
  readonly image: string;
  /** What the device read, or the colour that it was given to write. A depth has one component. */
  readonly value: readonly number[];
}

export interface RecordedRead extends Call {
  readonly kind: 'read';
  readonly read: ImageRead;
}

export interface RecordedWrite extends Call {
  readonly kind: 'write';
  readonly coord: readonly number[];
  readonly level: number;
}

export type RecordedAccess = RecordedRead | RecordedWrite;

/** Arguments may be evaluated in any order, with other calls between, but a site cannot be entered twice at once. */
export function decodeAccesses(
  records: readonly LogRecord[],
  sites: readonly Site[],
  launch: Launch,
): RecordedAccess[] {
  const accesses: RecordedAccess[] = [];
  const unfinished = new Map<Site, Map<number, number[]>>();
  for (const record of records) {
    const tag = record.tag & ~WRITE_COORDINATE;
    const site = sites[Math.floor(tag / TAGS_PER_SITE)];
    const values = unfinished.get(site) ?? new Map<number, number[]>();
    values.set(tag % TAGS_PER_SITE, numbers(record.words, site.types[tag % TAGS_PER_SITE]));
    unfinished.set(site, values);
    if (values.size < site.types.length) continue;
    unfinished.delete(site);
    accesses.push(
      access(
        site,
        site.types.map((_, index) => values.get(index) ?? []),
        record,
        launch,
      ),
    );
  }
  return accesses;
}

function access(
  { builtin, place, sampled, types }: Site,
  values: number[][],
  record: LogRecord,
  { kernel, args }: Launch,
): RecordedAccess {
  const { type } = args[record.image] as Image;
  const axes = spatialAxes(type);
  const coord = values[0].slice(0, axes + Number(isArrayType(type)));
  const more = values.slice(1, -1);
  const call = {
    builtin,
    place,
    image: kernel.reflection.parameters[record.image].name,
    value: values[values.length - 1],
  };
  if (builtin.startsWith('write')) return { ...call, kind: 'write', coord, level: more[0]?.[0] ?? 0 };
  const read: ImageRead = {
    kind: builtin.slice('read_image'.length) as ImageRead['kind'],
    coord,
    coordType: types[0].startsWith('int') ? 'int' : 'float',
    ...(sampled && { sampler: samplerOf(record.sampler, args) }),
    ...(more.length === 1 && { [sampled ? 'lod' : 'sample']: more[0][0] }),
    ...(more.length === 2 && { gradients: [more[0].slice(0, axes), more[1].slice(0, axes)] as const }),
  };
  return { ...call, kind: 'read', read };
}

function samplerOf(shadow: number, args: Launch['args']): SamplerState {
  return shadow >= SAMPLER_PARAMETER ? (args[shadow - SAMPLER_PARAMETER] as Sampler).state : samplerFromBits(shadow);
}

function numbers(words: Uint32Array, type: string): number[] {
  const [, lane, lanes] = /^(\D+)(\d*)$/.exec(type) ?? [];
  const view = lane === 'uint' ? words : new (lane === 'int' ? Int32Array : Float32Array)(words.buffer as ArrayBuffer);
  return [...view.subarray(0, Number(lanes || 1))];
}
