/** YUV4MPEG2: a line such as `YUV4MPEG2 W1920 H1080 F25:1 C420jpeg`, and then each frame after a line that starts `FRAME`. */

import { Refusal } from '../errors';
import { type FrameLayout, frameLayout } from '../video';

export const Y4M_FRAME_LINE = 'FRAME';

/** `line` is without its end. */
export function parseY4mHeader(line: string, warn: (message: string) => void): FrameLayout {
  const [signature, ...fields] = line.split(' ');
  if (signature !== 'YUV4MPEG2') throw new Refusal('not a Y4M video: it does not start with the signature of one');
  const field = (letter: string): string | undefined => fields.findLast((each) => each[0] === letter)?.slice(1);
  const colours = field('C') ?? '420';
  const [, subsampling, alpha, bits] = /^(mono|4\d\d)(?:jpeg|mpeg2|paldv|(alpha)|p?(\d+))?$/.exec(colours) ?? [];
  if (!subsampling) throw new Refusal(`Y4M of the colour space '${colours}' is not supported`);
  if ('tbm'.includes(field('I') || 'p')) warn('it is interlaced, and a kernel gets both fields in one picture');
  const family = subsampling === 'mono' ? 'gray' : `yuv${alpha ? 'a' : ''}${subsampling}p`;
  return frameLayout(family + (bits ?? ''), [Number(field('W')), Number(field('H'))]);
}

/** Keeps what `like`, the header of another video, says of its rate, aspect and range. */
export function y4mHeader(
  { pixelFormat = '', planes }: FrameLayout,
  like: { header: string; pixelFormat?: string } | undefined,
): string {
  const [, alpha, subsampling = 'mono', bits = ''] = /^(?:gray|yuv(a?)(4[124][0124])p)(?:(\d+)le)?$/.exec(
    pixelFormat,
  ) ?? ['', 'none'];
  if (alpha === 'none' || (alpha && (subsampling !== '444' || bits))) {
    throw new Refusal(
      `Y4M cannot hold ${pixelFormat || 'these frames'}; use a raw file, or a pixel format such as yuv420p or gray`,
    );
  }
  const [width, height = 1] = planes[0].size;
  const given = like?.header.split(' ').slice(1) ?? ['F25:1', 'Ip', 'A1:1'];
  const isAlike = like?.pixelFormat === pixelFormat;
  const kept = given.filter((field) => !/^[WH]/.test(field) && (isAlike || !/^(C|XYSCSS=)/.test(field)));
  const depth = bits && subsampling !== 'mono' ? `p${bits}` : bits;
  const colours = isAlike ? [] : [`C${subsampling}${alpha ? 'alpha' : depth || (subsampling === '420' ? 'jpeg' : '')}`];
  return ['YUV4MPEG2', `W${width}`, `H${height}`, ...colours, ...kept].join(' ');
}
