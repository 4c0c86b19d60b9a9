/** What an image's `file` may name besides a picture of the visitor's own. */

export const SAMPLE_PICTURE = 'landscape.jpg';
export const PATTERN = 'pattern';
export const FEED_SIZE: readonly number[] = [640, 360];

export interface LiveInput {
  readonly label: string;
  readonly feed: 'video' | 'scene';
  readonly size: readonly number[];
  /** Absent where the visitor may choose. */
  readonly format?: string;
}

/** Inputs that are filled anew for each frame. */
export const LIVE_INPUTS: ReadonlyMap<string, LiveInput> = new Map([
  ['video', { label: 'Video or camera', feed: 'video', size: FEED_SIZE }],
  ['video.y', { label: 'Video: Y plane', feed: 'video', size: FEED_SIZE, format: 'R/UNORM_INT8' }],
  [
    'video.uv',
    { label: 'Video: UV plane', feed: 'video', size: FEED_SIZE.map((side) => side / 2), format: 'RG/UNORM_INT8' },
  ],
  ['scene.color', { label: 'WebGL scene: colour', feed: 'scene', size: FEED_SIZE, format: 'RGBA/UNORM_INT8' }],
  ['scene.depth', { label: 'WebGL scene: depth', feed: 'scene', size: FEED_SIZE, format: 'DEPTH/FLOAT' }],
]);

/** As an argument, this text stands for the clock, in seconds. */
export const CLOCK = 'time';

export function feedsOf(images: Readonly<Record<string, { file?: string }>> = {}): Set<LiveInput['feed']> {
  return new Set(Object.values(images).flatMap(({ file = '' }) => LIVE_INPUTS.get(file)?.feed ?? []));
}

export function isBuiltIn(file: string): boolean {
  return file === SAMPLE_PICTURE || file === PATTERN || LIVE_INPUTS.has(file);
}

/** Whether a file's name leaves its size and format to the job, as that of raw bytes or a list of numbers does. */
export function isHeaderless(file: string): boolean {
  return /\.(raw|bin|yuv|json)$/i.test(file);
}

/** Whether a buffer that starts with this file holds its pixels, and not plain numbers. */
export function isPicture(file: string): boolean {
  return !isHeaderless(file) && !/\.npy$/i.test(file);
}

/** Whether a job's text names the file: as it is or, for a list of images or buffers, with `{index}` for a number. */
export function namesFile(text: string, file: string): boolean {
  return text === file || (file.match(/\d+/g) ?? []).some((index) => text.replaceAll('{index}', index) === file);
}

/** `photo.png`, or `photo-2.png` if that is taken. */
export function freeFileName(wanted: string, taken: readonly string[]): string {
  const base = isBuiltIn(wanted) ? `my-${wanted}` : wanted;
  let name = base;
  for (let copy = 2; taken.includes(name); copy++) name = base.replace(/(\.[^/]*)?$/, `-${copy}$1`);
  return name;
}
