/** DICOM, read only: one file, which may have many frames, or a series with a file for each slice. */

import { naming, Refusal } from '../../errors';
import type { FileImage, Geometry } from '../../file-image';
import type { SliceFile } from '../../file-reader';
import { typeOfContents } from '../../file-types';
import { cross, dot, geometryOfSteps, spacingOf, vector } from '../../geometry';
import { checkClaimedSize } from '../../limits';
import { rescale } from '../../numbers';
import { type Raster, SAMPLE_ARRAYS } from '../../raster';
import { imageFromMeasurements, imageFromPicture } from '../../raster-image';
import { choosePart, type DecodeRequest } from '../../request';
import { type Frame, readFrames } from './frames';
import { readPixels } from './pixels';

const CORRUPT = 'the DICOM data is corrupt or truncated';
/** Positions are decimal texts, so they agree only so far: as a fraction of the distance between slices. */
const TOLERANCE = 0.02;

export async function decode(bytes: Uint8Array, request: DecodeRequest): Promise<FileImage> {
  const frames = await readFrames(bytes, undefined);
  if (frames.length === 0) throw new Refusal('it has no pixels; DICOM that is not an image is not supported');
  return request.wantsSlices
    ? assemble(chooseVolume(frames, request, true), request)
    : assemble([frames[choosePart(request, frames.length, 'frames')]], request);
}

export async function decodeSeries(files: readonly SliceFile[], request: DecodeRequest): Promise<FileImage> {
  const series = new Map<string, Frame[]>();
  const others: string[] = [];
  for (const { name, read } of files) {
    const bytes = await read();
    const isDicom = /\.(dcm|dicom|ima)$/i.test(name) || typeOfContents(bytes) === 'DICOM';
    const frames = isDicom ? await naming(name, CORRUPT, () => readFrames(bytes, name)) : [];
    if (frames.length === 0) others.push(name);
    for (const frame of frames) {
      const key = `${frame.series} ${frame.width} ${frame.height} ${frame.orientation?.map((cosine) => Math.round(100 * cosine))}`;
      series.set(key, series.get(key) ?? []);
      series.get(key)?.push(frame);
    }
  }
  if (series.size === 0) throw new Refusal('it has no DICOM images and no pictures');
  if (others.length > 0)
    request.warn(`${others.length} of its files, such as ${others[0]}, hold no DICOM image and were left out`);
  const all = [...series.values()].sort((a, b) => b.length - a.length);
  if (all.length > 1 && request.part === undefined) {
    const list = all.map(
      ([first, ...rest], index) =>
        `\n  ${index}: ${first.width} x ${first.height} x ${rest.length + 1} ${first.description}`,
    );
    throw new Refusal(`it holds ${all.length} series; choose one with 'part':${list.join('')}`);
  }
  const frames = all[all.length > 1 ? choosePart(request, all.length, 'series') : 0];
  return assemble(chooseVolume(frames, request, all.length === 1), request);
}

/** Sorts the frames along the normal of their plane. Where each position comes several times, as over time, those are several volumes. */
function chooseVolume(frames: readonly Frame[], request: DecodeRequest, mayChoose: boolean): Frame[] {
  const numbered = frames.toSorted((a, b) => a.instance - b.instance);
  const { orientation } = frames[0];
  const positions = new Set(frames.map(({ position }) => position?.join()));
  if (!orientation || positions.has(undefined) || positions.size === 1) {
    if (mayChoose) choosePart(request, 1, 'volumes');
    return numbered;
  }
  const normal = cross(orientation.slice(0, 3), orientation.slice(3));
  const sorted = numbered.toSorted((a, b) => dot(a.position ?? normal, normal) - dot(b.position ?? normal, normal));
  const volumes = frames.length / positions.size;
  if (
    !Number.isInteger(volumes) ||
    sorted.some((frame, index) => frame.position?.join() !== sorted[index - (index % volumes)].position?.join())
  ) {
    throw new Refusal(
      `its ${frames.length} slices lie at ${positions.size} positions, so some are there twice or are missing`,
    );
  }
  const chosen = choosePart(mayChoose ? request : { ...request, part: undefined }, volumes, 'volumes');
  return sorted.filter((_, index) => index % volumes === chosen);
}

async function assemble(frames: readonly Frame[], { warn }: DecodeRequest): Promise<FileImage> {
  const [first] = frames;
  const { width, height, channels } = first;
  const isRescaled = frames.some(
    ({ slope, intercept, sampleType }) => slope !== 1 || intercept !== 0 || sampleType !== first.sampleType,
  );
  const sampleType = isRescaled ? 'float32' : first.sampleType;
  checkClaimedSize(
    [width, height, frames.length],
    (channels === 1 ? 1 : 4) * SAMPLE_ARRAYS[sampleType].BYTES_PER_ELEMENT,
  );
  if (frames.some((frame) => frame.channels !== channels))
    throw new Refusal('a series of both grey and colour slices is not supported');
  const sliceLength = width * height * channels;
  const samples = new SAMPLE_ARRAYS[sampleType](sliceLength * frames.length);
  for (const [z, frame] of frames.entries()) {
    const stored = await (frame.fileName
      ? naming(frame.fileName, CORRUPT, () => readPixels(frame))
      : readPixels(frame));
    if (isRescaled) rescale(stored, frame.slope, frame.intercept, samples.subarray(z * sliceLength) as Float32Array);
    else samples.set(stored, z * sliceLength);
  }
  if (first.photometric === 'MONOCHROME1')
    warn('its lowest values are meant to be shown as white (MONOCHROME1), and were not inverted');
  if (first.hasModalityTable) warn('its modality lookup table was not applied');
  const raster: Raster = {
    width,
    height,
    depth: frames.length,
    channels,
    sampleType,
    samples,
    geometry: geometryOf(frames, warn),
  };
  return channels === 1 ? imageFromMeasurements(raster) : imageFromPicture(raster);
}

function geometryOf(frames: readonly Frame[], warn: (message: string) => void): Geometry | undefined {
  const { orientation, position: origin, pixelSpacing, thickness } = frames[0];
  if (!pixelSpacing && !origin) return undefined;
  // DICOM gives the distance between rows first.
  const spacing = spacingOf([pixelSpacing?.[1], pixelSpacing?.[0], thickness]);
  if (!orientation || !origin) return { spacing, unit: 'mm' };
  const [across, down] = [orientation.slice(0, 3), orientation.slice(3)];
  const offsets = frames.map(({ position = origin }) => vector((i) => position[i] - origin[i]));
  const last = offsets[offsets.length - 1];
  const hasPositions = Math.hypot(...last) > 0;
  const step = vector((i) => (hasPositions ? last[i] / (frames.length - 1) : cross(across, down)[i] * spacing[2]));
  const strays = (offset: readonly number[], z: number): boolean =>
    Math.hypot(...vector((i) => offset[i] - z * step[i])) > TOLERANCE * Math.hypot(...step);
  if (hasPositions && offsets.some(strays))
    warn('its slices are not evenly spaced, so some may be missing; the mean spacing is given');
  return geometryOfSteps(
    [vector((i) => across[i] * spacing[0]), vector((i) => down[i] * spacing[1]), step],
    vector((i) => origin[i]),
    'mm',
  );
}
