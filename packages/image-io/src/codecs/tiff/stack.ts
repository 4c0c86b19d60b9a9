/** Which pages make up the image. A microscope's file lists them along three axes: channel, depth and time. */

import { Refusal } from '../../errors';
import type { Geometry } from '../../file-image';
import { checkClaimedSize } from '../../limits';
import { choosePart, type DecodeRequest } from '../../request';
import { type Axes, describedAxes } from './descriptions';
import type { Chain, Directory } from './directory';
import { type Page, readPage } from './page';
import { PHOTOMETRIC } from './tags';

export interface Stack {
  /** For each channel that has pages of its own, its slices. Most files have one such list. */
  readonly channels: readonly (readonly Page[])[];
  readonly geometry: Geometry | undefined;
}

const REDUCED_OR_MASK = 0b101;

export function chooseStack({ directories, fault }: Chain, request: DecodeRequest): Stack {
  const { wantsSlices, warn } = request;
  if (!wantsSlices && request.part !== undefined && !describedAxes(directories[0], directories.length)) {
    return {
      channels: [[readPage(directories[choosePart(request, directories.length, 'pages')])]],
      geometry: undefined,
    };
  }
  const main = mainPages(directories);
  const first = readPage(main[0]);
  const described = describedAxes(main[0], main.length);
  const axes: Axes = described ?? { order: 'ZCT', sizes: { Z: main.length, C: 1, T: 1 } };
  const { Z, C, T } = axes.sizes;
  const count = Z * C * T;
  // ImageJ gives a large stack one directory, and its pages follow each other.
  const isContiguous =
    main.length < count && axes.writer !== 'OME' && first.compression === 'none' && (main.length === 1 || fault);
  if (!isContiguous && (fault || main.length < count)) {
    const cause = fault ?? new Refusal(`truncated: its description gives ${count} pages, and there are ${main.length}`);
    if (wantsSlices || C > 1) throw cause;
    warn(`its later pages cannot be read (${cause.message})`);
  }
  const leftOut = directories.length - Math.min(count, main.length);
  if (leftOut > 0)
    warn(
      `${leftOut} of its ${directories.length} pages ${leftOut === 1 ? 'is' : 'are'} not part of its largest picture or stack, and ${leftOut === 1 ? 'was' : 'were'} left out`,
    );
  if (axes.remark) warn(axes.remark);
  if (first.tags.has('ImageSourceData'))
    warn('its Photoshop layers were left out, and the picture that they make was read');

  // A film of flat pictures is a stack too.
  const [along, across] = Z === 1 ? (['T', 'Z'] as const) : (['Z', 'T'] as const);
  const channels = C <= 4 && first.samplesPerPixel === 1 ? C : 1;
  const [depth, others] = [axes.sizes[along], (C / channels) * axes.sizes[across]];
  const choice = wantsSlices ? choosePart(request, others, 'volumes') : choosePart(request, others * depth, 'pages');
  const chosen = wantsSlices ? choice : Math.floor(choice / depth);
  if (wantsSlices && depth > 1) checkClaimedSize([first.width, first.height, depth], first.sampleBytes);
  const slices = wantsSlices ? [...Array(depth).keys()] : [choice % depth];

  const pageAt = (channel: number, slice: number): Page => {
    const place = {
      C: channels > 1 ? channel : chosen % C,
      [along]: slice,
      [across]: Math.floor(chosen / (C / channels)),
    };
    const index = [...axes.order].reduceRight((sum, axis) => sum * axes.sizes[axis as 'Z'] + place[axis], 0);
    const pageBytes = Math.ceil((first.width * first.samplesPerPixel * first.bits) / 8) * first.height;
    if (!isContiguous && !main[index]) throw new Refusal(`truncated: it has no page ${index}`);
    const page = isContiguous ? { ...first, shiftBytes: index * pageBytes } : readPage(main[index]);
    // ImageJ's palette is only the way to show the measured numbers.
    return axes.writer === 'ImageJ' && page.photometric === PHOTOMETRIC.palette
      ? { ...page, photometric: PHOTOMETRIC.blackIsZero }
      : page;
  };
  if (axes.writer === 'ImageJ' && first.photometric === PHOTOMETRIC.palette)
    warn("ImageJ's lookup table was not applied");
  return {
    channels: Array.from({ length: channels }, (_, channel) => slices.map((slice) => pageAt(channel, slice))),
    geometry: axes.geometry,
  };
}

/** Those of the largest size, which leaves out thumbnails, labels and the levels of a pyramid. */
function mainPages(directories: readonly Directory[]): Directory[] {
  const full = directories.filter(
    (tags) => !(tags.number('NewSubfileType', 0) & REDUCED_OR_MASK) && tags.number('SubfileType', 1) !== 2,
  );
  if (full.length === 0 && directories[0].has('SubIFDs')) {
    throw new Refusal('TIFF whose only page is a preview, as in DNG and other camera raw files, is not supported');
  }
  const sized = (full.length > 0 ? full : directories).map((tags) => ({
    tags,
    width: tags.number('ImageWidth', 0),
    height: tags.number('ImageLength', 0),
  }));
  const largest = sized.reduce((best, each) => (each.width * each.height > best.width * best.height ? each : best));
  return sized
    .filter(({ width, height }) => width === largest.width && height === largest.height)
    .map(({ tags }) => tags);
}
