/** A video input: Y4M, or raw frames one after another. */

import { parseFormat } from '@texelcl/formats';
import { fileTypeOf } from '@texelcl/image-io';
import { type FrameLayout, frameLayout, naming, parseY4mHeader, Y4M_FRAME_LINE } from '@texelcl/image-io/internal';
import type { FileUse } from '@texelcl/jobs';
import { UsageError } from '../errors';
import { parseSize } from '../image-flags';
import { openStream, type StreamReader } from '../stream-reader';
import { enlargePipe } from './pipes';

const MIN_LINE_BYTES = Y4M_FRAME_LINE.length + 1;
const MAX_LINE_BYTES = 4096;

/** The stream has ended, or gone wrong, after some whole frames. */
export class BrokenVideo extends UsageError {}

export class VideoReader {
  private frames = 0;

  private constructor(
    private readonly stream: StreamReader,
    readonly layout: FrameLayout,
    /** Absent for raw frames. */
    readonly y4mHeader: string | undefined,
  ) {}

  static async open(path: string, use: FileUse, warn: (message: string) => void): Promise<VideoReader> {
    const stream = await openStream(path);
    await enlargePipe(stream.descriptor);
    const { name } = stream;
    const isY4m = fileTypeOf(path) === 'Y4M' || (path === '-' && (await stream.peek(9)).toString() === 'YUV4MPEG2');
    if (!isY4m) return new VideoReader(stream, await naming(name, '', () => rawLayout(name, use)), undefined);
    const line = await stream.readLine(MIN_LINE_BYTES, MAX_LINE_BYTES);
    if (line === '') throw new UsageError(`${name}: the file is empty`);
    const header = line.trimEnd();
    if (!line.endsWith('\n') && line.startsWith('YUV4MPEG2'))
      throw new UsageError(`${name}: truncated: its Y4M header has no end`);
    return new VideoReader(
      stream,
      await naming(name, '', () => parseY4mHeader(header, (text) => warn(`${name}: ${text}`))),
      header,
    );
  }

  /** Whether there was another frame. Rejects with `BrokenVideo` for part of one. */
  async read(frame: Uint8Array): Promise<boolean> {
    const { stream } = this;
    const line = this.y4mHeader === undefined ? undefined : await stream.readLine(MIN_LINE_BYTES, MAX_LINE_BYTES);
    if (line === '') return false;
    if (line !== undefined && !line.startsWith(Y4M_FRAME_LINE) && !Y4M_FRAME_LINE.startsWith(line)) {
      throw new BrokenVideo(`${stream.name}: corrupt: frame ${this.frames} does not start with ${Y4M_FRAME_LINE}`);
    }
    const length = await stream.readInto(frame);
    if (length === 0 && line === undefined) return false;
    if (length < frame.length)
      throw new BrokenVideo(
        `${stream.name}: truncated: frame ${this.frames} has ${length} of its ${frame.length} bytes`,
      );
    this.frames++;
    return true;
  }

  close(): void {
    this.stream.close();
  }
}

function rawLayout(name: string, { name: object, pixelFormat, format, size, offset }: FileUse): FrameLayout {
  const pixels = pixelFormat ?? (format && parseFormat(format));
  if (!pixels || size === undefined || offset !== undefined) {
    throw new UsageError(
      `${name}: raw frames need a size and a pixel format, such as --size ${object}=1920x1080 --pixel-format ${object}=yuv420p, and take no offset`,
    );
  }
  return frameLayout(pixels, parseSize([size].flat().join('x')));
}
