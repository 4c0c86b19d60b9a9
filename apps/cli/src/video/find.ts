/** Which of a job's files are videos. */

import { fileTypeOf } from '@texelcl/image-io';
import { SIGNATURE_BYTES, typeOfContents } from '@texelcl/image-io/internal';
import type { FileUse } from '@texelcl/jobs';
import { openStream } from '../stream-reader';
import { isStandardStream } from '../terminal';

const Y4M_SIGNATURE = 'YUV4MPEG2';

/** Standard input is a video if it starts as Y4M does, or if it is no picture file and the job says what a frame is. */
export async function isVideoInput(path: string, { pixelFormat, format, size, offset }: FileUse): Promise<boolean> {
  if (fileTypeOf(path) === 'Y4M' || /\.yuv$/i.test(path) || pixelFormat !== undefined) return true;
  if (!isStandardStream(path) || (fileTypeOf(path) ?? 'raw') !== 'raw') return false;
  const describesFrames = format !== undefined && size !== undefined && offset === undefined;
  if (path !== '-') return describesFrames;
  const stream = await openStream(path);
  if ((await stream.peek(Y4M_SIGNATURE.length)).toString() === Y4M_SIGNATURE) return true;
  // Pixels may well start with the two letters of these.
  const weakSignatures = [undefined, 'PNM', 'PAM', 'PFM'];
  return describesFrames && weakSignatures.includes(typeOfContents(await stream.peek(SIGNATURE_BYTES)));
}

/** In a video run, whether an output gets every frame. An object that persists goes to a raw file only once. */
export function isVideoOutput(path: string, { persist }: FileUse): boolean {
  if (path === '-' || fileTypeOf(path) === 'Y4M') return true;
  return fileTypeOf(path) === 'raw' && !path.includes('{frame}') && (!persist || isStandardStream(path));
}
