/** NRRD: lines of `field: value`, an empty line, and the samples, which may instead be in a file that the header names. */

import { InflatingReader } from '../compression/deflate';
import { Refusal } from '../errors';
import type { FileImage, Geometry, Vector } from '../file-image';
import { FileReader } from '../file-reader';
import { geometryOfSteps, spacingOf, stepsOf, unitOf, vector } from '../geometry';
import { checkClaimedSize, checkLength, MAX_DEFLATE_RATIO } from '../limits';
import { type ElementType, elementBytes, narrowed } from '../numbers';
import {
  bytesOf,
  concatenate,
  interleave,
  latin1,
  type Pixels,
  pickChannels,
  type Raster,
  SAMPLE_ARRAYS,
  swapBytes,
} from '../raster';
import { imageFromMeasurements, imageFromPicture } from '../raster-image';
import { choosePart, type DecodeRequest } from '../request';

/** By name in lower case, without its spaces. */
type Fields = ReadonlyMap<string, string>;

const TYPES: readonly (readonly [ElementType, RegExp])[] = [
  ['int8', /^(signed char|int8(_t)?)$/],
  ['uint8', /^(uchar|unsigned char|uint8(_t)?)$/],
  ['int16', /^((signed )?short( int)?|int16(_t)?)$/],
  ['uint16', /^(ushort|unsigned short( int)?|uint16(_t)?)$/],
  ['int32', /^((signed )?int|int32(_t)?)$/],
  ['uint32', /^(uint|unsigned int|uint32(_t)?)$/],
  ['int64', /^(longlong|(signed )?long long( int)?|int64(_t)?)$/],
  ['uint64', /^(ulonglong|unsigned long long( int)?|uint64(_t)?)$/],
  ['float32', /^float$/],
  ['float64', /^double$/],
];
const MAX_HEADER_BYTES = 1 << 20;
const CHECKED_SURPLUS_BYTES = 1 << 20;
const LINE_FEED = 10;

export async function decode(file: FileReader, request: DecodeRequest): Promise<FileImage> {
  const { fields, length } = readHeader(file);
  const words = (name: string): string[] => fields.get(name)?.match(/\([^)]*\)|"[^"]*"|\S+/g) ?? [];
  const sizes = words('sizes').map(Number);
  const type = TYPES.find(([, spellings]) => spellings.test(fields.get('type')?.toLowerCase() ?? ''))?.[0];
  if (
    !fields.has('type') ||
    !fields.has('encoding') ||
    sizes.length === 0 ||
    sizes.length !== Number(fields.get('dimension'))
  ) {
    throw new Refusal('its header is truncated, or lacks a type, an encoding, or a size for each dimension');
  }
  if (!type) throw new Refusal(`NRRD of the type '${fields.get('type')}' is not supported`);
  checkClaimedSize(sizes, elementBytes(type));

  const [kinds, directions] = [words('kinds'), words('spacedirections')];
  const isInSpace = (axis: number): boolean => {
    if (directions[axis]) return directions[axis] !== 'none';
    if (kinds[axis] && !['???', 'none'].includes(kinds[axis])) return /^(domain|space|time)$/i.test(kinds[axis]);
    return !(axis === 0 && sizes.length === 4 && sizes[0] <= 4);
  };
  const axes = [...sizes.keys()];
  const inSpace = axes.filter(isInSpace).slice(0, 3);
  const others = axes.filter((axis) => !inSpace.includes(axis));
  if (inSpace.length === 0 || others.some((axis) => axis > inSpace[0] && axis < inSpace[inSpace.length - 1])) {
    throw new Refusal('NRRD whose axes in space are not next to each other is not supported');
  }
  const product = (some: number[]): number => some.reduce((count, axis) => count * sizes[axis], 1);
  const [before, after] = [
    product(others.filter((axis) => axis < inSpace[0])),
    product(others.filter((axis) => axis > inSpace[0])),
  ];
  const all = { channels: before, ...(await readSamples(file, length, fields, type, product(axes), request)) };

  const voxels = product(inSpace) * before;
  const volume = (index: number): Pixels => ({
    ...all,
    samples: all.samples.subarray(index * voxels, (index + 1) * voxels),
  });
  const lastIsChannels = before === 1 && after <= 4 && /color|vector|complex/i.test(kinds.at(-1) ?? '');
  let pixels: Pixels;
  if (lastIsChannels) pixels = interleave(Array.from({ length: after }, (_, index) => volume(index)));
  else if (before <= 4) pixels = volume(choosePart(request, after, 'volumes'));
  else {
    const chosen = choosePart(request, before * after, 'volumes');
    pixels = pickChannels(volume(Math.floor(chosen / before)), [chosen % before]);
  }
  const [width, height = 1, depth] = inSpace.map((axis) => sizes[axis]);
  checkClaimedSize(
    [width, height, depth ?? 1],
    (pixels.channels > 2 ? 4 : pixels.channels) * pixels.samples.BYTES_PER_ELEMENT,
  );
  const raster = { width, height, depth, ...pixels, geometry: geometryOf(words, inSpace) };
  return kinds.some((kind) => /^RGBA?-color$/i.test(kind)) ? imageFromPicture(raster) : imageFromMeasurements(raster);
}

function readHeader(file: FileReader): { fields: Fields; length: number } {
  const text = latin1(file.start(MAX_HEADER_BYTES));
  const end = /\r?\n\r?\n/.exec(text);
  const fields = new Map<string, string>();
  for (const line of text.slice(0, end?.index).split(/\r?\n/)) {
    const [, name, value] = /^([A-Za-z ]+): (.*)$/.exec(line) ?? [];
    if (name) fields.set(name.replaceAll(' ', '').toLowerCase(), value.trim());
  }
  return { fields, length: end ? end.index + end[0].length : file.size };
}

async function readSamples(
  file: FileReader,
  headerLength: number,
  fields: Fields,
  type: ElementType,
  count: number,
  { readBeside }: DecodeRequest,
): Promise<Omit<Pixels, 'channels'>> {
  const dataFile = fields.get('datafile');
  if (dataFile && /^LIST\b|%\d*d.* -?\d+ -?\d+/.test(dataFile))
    throw new Refusal('NRRD with many data files is not supported');
  if (dataFile && !readBeside)
    throw new Refusal(`its samples are in another file, ${dataFile}, which is not supported here`);
  let bytes = dataFile && readBeside ? await readBeside(dataFile) : file.all().subarray(headerLength);
  for (let line = Number(fields.get('lineskip') ?? 0); line > 0 && bytes.length > 0; line--) {
    bytes = bytes.subarray(bytes.indexOf(LINE_FEED) + 1 || bytes.length);
  }
  const skip = Number(fields.get('byteskip') ?? 0);
  if (!Number.isInteger(skip) || skip < -1) throw new Refusal(`its byte skip, ${fields.get('byteskip')}, is not valid`);
  const size = elementBytes(type);
  const [length, what] = [count * size, `an array of ${fields.get('sizes')?.replace(/\s+/g, ' x ')}`];
  const encoding = fields.get('encoding')?.toLowerCase() ?? '';
  if (['ascii', 'text', 'txt'].includes(encoding))
    return readText(bytes.subarray(Math.max(0, skip)), type, count, what);
  if (encoding === 'raw') {
    // A skip of -1 says that the samples are the last bytes of the file.
    bytes = new FileReader(bytes).slice(skip < 0 ? Math.max(0, bytes.length - length) : skip, length, what);
  } else if ((encoding === 'gzip' || encoding === 'gz') && skip >= 0) {
    checkLength(bytes.length, length / MAX_DEFLATE_RATIO, what);
    const reader = new InflatingReader(bytes, 'gzip');
    await reader.skip(skip, what);
    bytes = await reader.read(length, what);
    await reader.finish(CHECKED_SURPLUS_BYTES);
  } else throw new Refusal(`NRRD in the encoding '${encoding}' is not supported; raw, gzip and ascii are`);
  if (size > 1 && !fields.has('endian'))
    throw new Refusal('its header does not say whether it is little-endian or big-endian');
  return narrowed(fields.get('endian')?.toLowerCase() === 'big' ? swapBytes(bytes, size) : bytes, type);
}

function readText(bytes: Uint8Array, type: ElementType, count: number, what: string): Omit<Pixels, 'channels'> {
  checkLength(bytes.length, 2 * count - 1, what);
  const { sampleType } = narrowed(new Uint8Array(0), type);
  const samples = new SAMPLE_ARRAYS[sampleType](count);
  let filled = 0;
  for (const [word] of latin1(bytes).matchAll(/[^\s,]+/g)) {
    const value = Number(word.replace(/inf(inity)?/i, 'Infinity'));
    samples[filled] = value;
    const fits = sampleType === 'float32' ? !Number.isNaN(value) || /nan/i.test(word) : samples[filled] === value;
    if (!fits) throw new Refusal(`sample ${filled}, '${word.slice(0, 30)}', is not a number that ${sampleType} holds`);
    if (++filled === count) return { sampleType, samples };
  }
  throw new Refusal(`truncated: ${what} has ${count} samples, and there are ${filled}`);
}

function geometryOf(words: (field: string) => string[], inSpace: readonly number[]): Geometry | undefined {
  const unit = unitOf((words('spaceunits')[0] ?? words('units')[inSpace[0]])?.replaceAll('"', ''));
  const [directions, spacings] = [words('spacedirections'), words('spacings')];
  if (directions.length === 0) {
    return spacings.length > 0
      ? { spacing: spacingOf(inSpace.map((axis) => Number(spacings[axis]))), unit }
      : undefined;
  }
  const space = words('space')[0] ?? '';
  const signs = [/^(right-|RAS)/i.test(space) ? -1 : 1, /-anterior|^[RL]AS/i.test(space) ? -1 : 1, 1];
  const parse = (text = ''): Vector => vector((i) => signs[i] * Number(text.slice(1, -1).split(',')[i]) || 0);
  const steps = inSpace.map((axis) => parse(directions[axis]));
  if (steps.length < 2) return { spacing: spacingOf([Math.hypot(...steps[0])]), unit };
  // A patient's space is in millimetres unless the file says otherwise.
  return geometryOfSteps(
    steps,
    parse(words('spaceorigin')[0]),
    unit ?? (/superior|^[RL][AP]S/i.test(space) ? 'mm' : undefined),
  );
}

export function encode({ width, height, depth, channels, sampleType, samples, geometry }: Raster): Uint8Array {
  const sides = depth === undefined ? [width, height] : [width, height, depth];
  /** A field with a word for each axis, of which the channels are the first. */
  const byAxis = (name: string, ofChannels: unknown, ofSides: readonly unknown[]): string =>
    `${name}: ${[...(channels > 1 ? [ofChannels] : []), ...ofSides.slice(0, sides.length)].join(' ')}`;
  const isColour = sampleType === 'uint8' && channels > 2;
  const lines = [
    'NRRD0004',
    `type: ${sampleType === 'float32' ? 'float' : sampleType}`,
    `dimension: ${sides.length + Number(channels > 1)}`,
    byAxis('sizes', channels, sides),
    byAxis('kinds', isColour ? `${'RGBA'.slice(0, channels)}-color` : 'vector', Array(3).fill('domain')),
    'endian: little',
    'encoding: raw',
  ];
  const units = geometry?.unit ? Array(3).fill(JSON.stringify(geometry.unit)) : undefined;
  if (geometry?.placement) {
    const inBrackets = (components: Vector): string => `(${components.join(',')})`;
    lines.push(
      'space: left-posterior-superior',
      byAxis('space directions', 'none', stepsOf(geometry.spacing, geometry.placement).map(inBrackets)),
      `space origin: ${inBrackets(geometry.placement.origin)}`,
      ...(units ? [`space units: ${units.join(' ')}`] : []),
    );
  } else if (geometry)
    lines.push(byAxis('spacings', 'nan', geometry.spacing), ...(units ? [byAxis('units', '""', units)] : []));
  return concatenate(new TextEncoder().encode(`${lines.join('\n')}\n\n`), bytesOf(samples));
}
