/** NIfTI-1 and NIfTI-2 in one file, which may be compressed with gzip. NIfTI-1 is written. */

import { NIFTI1, type NIFTI2, readHeader } from 'nifti-reader-js';
import { gzip, InflatingReader } from '../compression/deflate';
import { Refusal } from '../errors';
import type { FileImage, Geometry, Vector } from '../file-image';
import type { FileReader } from '../file-reader';
import { geometryOfSteps, spacingOf, stepsOf, unitRatio, vector } from '../geometry';
import { checkClaimedSize, checkLength, MAX_DEFLATE_RATIO } from '../limits';
import { type ElementType, elementBytes, narrowed, rescale } from '../numbers';
import { bytesOf, concatenate, interleave, pickChannels, type Raster, swapBytes, viewOf } from '../raster';
import { imageFromMeasurements, imageFromPicture } from '../raster-image';
import { choosePart, type DecodeRequest } from '../request';

type Header = NIFTI1 | NIFTI2;
/** Gives the bytes at a position. Each position is after those that were asked for before. */
type ReadAt = (position: number, length: number, what: string) => Promise<Uint8Array>;

// biome-ignore format: a table
const DATA_TYPES = new Map<number, readonly [ElementType, channels: number]>([
  [2, ['uint8', 1]], [4, ['int16', 1]], [8, ['int32', 1]], [16, ['float32', 1]], [64, ['float64', 1]],
  [256, ['int8', 1]], [512, ['uint16', 1]], [768, ['uint32', 1]], [1024, ['int64', 1]], [1280, ['uint64', 1]],
  [128, ['uint8', 3]], [2304, ['uint8', 4]],
]);
const OTHER_TYPES = new Map([
  [1, 'single bits'],
  [32, 'complex numbers'],
  [1792, 'complex numbers'],
  [2048, 'complex numbers'],
  [1536, '128-bit floats'],
]);
const UNITS = [undefined, 'm', 'mm', 'um'];
const HEADER_BYTES = [348, 540];
const VECTOR_INTENT = 1007;
const MAX_SIDE = 32767;
/** How far past the wanted volume a compressed file is read for the sake of its checksum. */
const CHECKED_SURPLUS_BYTES = 1 << 20;

export async function decode(file: FileReader, request: DecodeRequest): Promise<FileImage> {
  const start = file.start(2);
  if (start[0] !== 0x1f || start[1] !== 0x8b) {
    return decodeFrom(async (position, length, what) => file.slice(position, length, what), file.size, request);
  }
  const reader = new InflatingReader(file.all(), 'gzip');
  let reached = 0;
  const readAt: ReadAt = async (position, length, what) => {
    await reader.skip(position - reached, what);
    reached = position + length;
    return reader.read(length, what);
  };
  const image = await decodeFrom(readAt, file.size * MAX_DEFLATE_RATIO, request);
  await reader.finish(CHECKED_SURPLUS_BYTES);
  return image;
}

async function decodeFrom(readAt: ReadAt, mostBytes: number, request: DecodeRequest): Promise<FileImage> {
  const { header, headerBytes } = await readHeaderFrom(readAt);
  const known = DATA_TYPES.get(header.datatypeCode);
  if (!known)
    throw new Refusal(
      `NIfTI of ${OTHER_TYPES.get(header.datatypeCode) ?? `data type ${header.datatypeCode}`} is not supported`,
    );
  const [type, colours] = known;
  const [axes, ...sides] = header.dims;
  if (!(axes >= 1 && axes <= 7)) throw new Refusal(`its count of dimensions, ${axes}, is not from 1 to 7`);
  const [width, height, depth, times, components, ...rest] = sides.map((side, axis) => (axis < axes ? side : 1));
  if (![times, components, ...rest].every((side) => side >= 1))
    throw new Refusal(`its size, ${sides.slice(0, axes).join(' x ')}, is not valid`);
  // The fifth axis holds a vector's components, one whole series of volumes after another.
  const channels = colours === 1 && components <= 4 ? components : 1;
  const volumes = (times * components * rest[0] * rest[1]) / channels;
  checkClaimedSize([width, height, depth], (colours * channels > 2 ? 4 : channels) * elementBytes(type));
  const volumeBytes = width * height * depth * colours * elementBytes(type);
  const offset = Math.max(header.vox_offset || 0, headerBytes + 4);
  const what = `a volume of ${sides.slice(0, axes).join(' x ')}`;
  checkLength(mostBytes, offset + volumeBytes * volumes * channels, what);

  const chosen = choosePart(request, volumes, 'volumes');
  const planes = [];
  for (let channel = 0; channel < channels; channel++) {
    const index = (chosen % times) + times * (channel + channels * Math.floor(chosen / times));
    const bytes = await readAt(offset + index * volumeBytes, volumeBytes, what);
    planes.push({
      channels: colours,
      ...narrowed(header.littleEndian ? bytes : swapBytes(bytes, elementBytes(type)), type),
    });
  }
  const raster: Raster = { width, height, depth, ...interleave(planes), geometry: geometryOf(header) };
  if (colours > 1) return imageFromPicture(raster);
  const [slope, intercept] = [header.scl_slope, header.scl_inter || 0];
  if (!slope || (slope === 1 && intercept === 0)) return imageFromMeasurements(raster);
  checkClaimedSize([width, height, depth], 4 * (channels > 2 ? 4 : channels));
  const samples = new Float32Array(raster.samples.length);
  rescale(raster.samples, slope, intercept, samples);
  return imageFromMeasurements({ ...raster, sampleType: 'float32', samples });
}

async function readHeaderFrom(readAt: ReadAt): Promise<{ header: Header; headerBytes: number }> {
  const first = await readAt(0, 4, 'its header');
  const headerBytes = HEADER_BYTES.find((size) =>
    [true, false].some((little) => viewOf(first).getUint32(0, little) === size),
  );
  if (!headerBytes) throw new Refusal('not a NIfTI file: it does not start with the length of a header');
  // The four zeros after it tell the library that there are no extensions to read.
  const bytes = new Uint8Array(headerBytes + 4);
  bytes.set(first);
  bytes.set(await readAt(4, headerBytes - 4, 'its header'), 4);
  if (!/n\+[12]/.test(String.fromCharCode(...bytes.subarray(4, 8), ...bytes.subarray(344, 348)))) {
    throw new Refusal('Analyze, and NIfTI as a pair of .hdr and .img, are not supported');
  }
  return { header: readHeader(bytes.buffer), headerBytes };
}

/** NIfTI's x grows to the right and its y to the front, which is the reverse of ours. */
function flipped([x, y, z]: readonly number[]): Vector {
  return [0 - x, 0 - y, z];
}

function geometryOf({ affine, pixDims, xyzt_units, sform_code, qform_code }: Header): Geometry {
  const unit = UNITS[xyzt_units & 7];
  const alignment = Math.max(sform_code, qform_code);
  if (alignment <= 0) return { spacing: spacingOf(pixDims.slice(1)), unit };
  const [x, y, z, origin] = [0, 1, 2, 3].map((column) => flipped(affine.map((row) => row[column])));
  return geometryOfSteps([x, y, z], origin, unit, alignment);
}

export function encode(raster: Raster, ending: string): Uint8Array {
  const { width, height, depth, channels, sampleType, geometry } = raster;
  if (Math.max(width, height, depth ?? 1) > MAX_SIDE)
    throw new Refusal(`NIfTI holds at most ${MAX_SIDE} voxels a side; use .nrrd`);
  const colours = sampleType === 'uint8' && channels > 2 ? channels : 1;
  const isVector = channels > colours;
  const header = new NIFTI1();
  header.littleEndian = true;
  header.magic = 'n+1';
  header.vox_offset = HEADER_BYTES[0] + 4;
  header.dims = [isVector ? 5 : depth === undefined ? 2 : 3, width, height, depth ?? 1, 1, channels / colours, 1, 1];
  header.intent_code = isVector ? VECTOR_INTENT : 0;
  header.datatypeCode = [...DATA_TYPES].find(([, [type, count]]) => type === sampleType && count === colours)?.[0] ?? 0;
  header.numBitsPerVoxel = 8 * elementBytes(sampleType) * colours;
  header.scl_slope = 1;
  setGeometry(header, geometry ?? { spacing: [1, 1, 1] });
  const planes = isVector
    ? Array.from({ length: channels }, (_, channel) => pickChannels(raster, [channel]))
    : [raster];
  const file = concatenate(new Uint8Array(header.toArrayBuffer()), ...planes.map(({ samples }) => bytesOf(samples)));
  return ending.endsWith('gz') ? gzip(file) : file;
}

function setGeometry(header: NIFTI1, { spacing: given, unit: givenUnit, placement }: Geometry): void {
  const unit = UNITS.includes(givenUnit) ? givenUnit : givenUnit === 'nm' ? 'um' : 'mm';
  const scaled = (lengths: Vector): Vector => vector((axis) => lengths[axis] * unitRatio(givenUnit, unit));
  const spacing = scaled(given);
  header.xyzt_units = UNITS.indexOf(unit);
  header.pixDims = [1, ...spacing, 1, 1, 1, 1];
  if (!placement) return;
  const columns = [...stepsOf(spacing, placement), scaled(placement.origin)].map(flipped);
  header.sform_code = placement.alignment ?? 1;
  header.affine = [0, 1, 2].map((row) => columns.map((column) => column[row]));
}
