/** A video output: Y4M, or raw frames one after another. */

import { levelLayout } from '@texelcl/formats';
import { fileTypeOf } from '@texelcl/image-io';
import {
  type FrameLayout,
  frameLayout,
  isStoredAsItIs,
  layoutOfSizes,
  naming,
  type Plane,
  storePlane,
  Y4M_FRAME_LINE,
  y4mHeader,
} from '@texelcl/image-io/internal';
import type { FileUse, JobObject } from '@texelcl/jobs';
import { sidesOf } from '@texelcl/jobs/internal';
import { UsageError } from '../errors';
import { type Output, openOutput } from '../output';
import { isStandardStream } from '../terminal';
import { enlargePipe } from './pipes';
import type { VideoReader } from './reader';

/** By plane. Where there is none, the input's plane passes through. */
export type PlaneObjects = readonly (JobObject | undefined)[];

/** One frame of the job's first input. */
export interface SourceFrame {
  readonly video: VideoReader;
  readonly bytes: Uint8Array;
}

/** Copying from the CPU device's shared memory goes byte by byte unless the planes start on a multiple of this. */
const ALIGNMENT = 64;

export class VideoWriter {
  /** Frames that have been written, whose memory serves again. */
  private readonly spare: Uint8Array[] = [];

  private constructor(
    private readonly output: Output,
    private readonly layout: FrameLayout,
    /** What comes before each frame. */
    private readonly prefix: Uint8Array,
  ) {}

  /** The first frame's objects give the size. The rest is as in `source`, unless `use` says otherwise. */
  static async open(path: string, use: FileUse, objects: PlaneObjects, source: VideoReader): Promise<VideoWriter> {
    const name = isStandardStream(path) ? 'standard output' : path;
    const isY4m =
      fileTypeOf(path) === 'Y4M' || (path === '-' && source.y4mHeader !== undefined && use.pixelFormat === undefined);
    // In a raw file, a format that was asked for is kept as it is.
    const pixelFormat = use.pixelFormat ?? (isY4m || use.format === undefined ? source.layout.pixelFormat : undefined);
    const layout = await naming(name, '', () => layoutOf(name, objects, source.layout, pixelFormat));
    const like =
      source.y4mHeader === undefined ? undefined : { header: source.y4mHeader, pixelFormat: source.layout.pixelFormat };
    const header = isY4m ? `${await naming(name, '', () => y4mHeader(layout, like))}\n` : '';
    if (isStandardStream(path)) await enlargePipe(process.stdout.fd);
    const output = await openOutput(path);
    await output.write(Buffer.from(header, 'latin1'));
    return new VideoWriter(output, layout, Buffer.from(isY4m ? `${Y4M_FRAME_LINE}\n` : ''));
  }

  /** Queues the reading of the objects at once, and gives the frame when it is whole. */
  async collect(objects: PlaneObjects, source: SourceFrame): Promise<Uint8Array> {
    const whole =
      this.spare.pop() ?? new Uint8Array(ALIGNMENT + this.layout.length).subarray(ALIGNMENT - this.prefix.length);
    whole.set(this.prefix);
    const frame = whole.subarray(this.prefix.length);
    await Promise.all(
      this.layout.planes.map((plane, index) => {
        const object = objects[index];
        if (object) return readPlane(object, plane, frame);
        const { offset, length } = source.video.layout.planes[index];
        return frame.set(source.bytes.subarray(offset, offset + length), plane.offset);
      }),
    );
    return whole;
  }

  async write(frame: Uint8Array): Promise<void> {
    await this.output.write(frame);
    this.spare.push(frame);
  }

  close(): Promise<void> {
    return this.output.close();
  }

  commit(): Promise<void> {
    return this.output.commit();
  }

  discard(): Promise<void> {
    return this.output.discard();
  }
}

function layoutOf(
  name: string,
  objects: PlaneObjects,
  source: FrameLayout,
  pixelFormat: string | undefined,
): FrameLayout {
  if (pixelFormat === undefined) return layoutAsTheyAre(objects.flatMap((object) => object ?? []));
  const count = frameLayout(pixelFormat, [1, 1]).planes.length;
  const sizes = Array.from({ length: Math.max(count, objects.length) }, (_, index) => {
    const object = objects[index];
    return object ? sidesOf(object) : (source.planes[index]?.size ?? []);
  });
  const layout = layoutOfSizes(pixelFormat, sizes);
  if (!layout)
    throw new UsageError(
      `${name}: planes of ${sizes.map((size) => size.join('x') || 'nothing').join(', ')} do not make a frame of ${pixelFormat}`,
    );
  for (const [index, plane] of layout.planes.entries()) {
    const object = objects[index];
    const length = object ? (object.kind === 'image' ? plane.length : object.memory.size) : source.planes[index].length;
    const hasOtherDepth = !object && source.planes[index].bits !== plane.bits;
    if (length !== plane.length || hasOtherDepth) {
      throw new UsageError(
        `${name}: plane ${index} of ${pixelFormat} does not have the number type of ${object ? `the buffer '${object.memory.label}'` : "the input's, and no image gives it"}`,
      );
    }
  }
  return layout;
}

function layoutAsTheyAre(objects: readonly JobObject[]): FrameLayout {
  let length = 0;
  const planes = objects.map((object): Plane => {
    const offset = length;
    length += object.kind === 'image' ? levelLayout(object.memory.descriptor).sizeBytes : object.memory.size;
    const format = object.kind === 'image' ? object.memory.format : ({ order: 'R', type: 'UNSIGNED_INT8' } as const);
    return { format, subsampling: [1, 1], size: sidesOf(object), offset, length: length - offset };
  });
  return { pixelFormat: undefined, planes, length };
}

async function readPlane(object: JobObject, plane: Plane, frame: Uint8Array): Promise<unknown> {
  const { queue } = object.memory.context;
  const into = frame.subarray(plane.offset, plane.offset + plane.length);
  if (sidesOf(object).join() !== plane.size.join()) {
    throw new UsageError(
      `'${object.memory.label}' was ${plane.size.join('x')} in the first frame, and a video cannot change its size`,
    );
  }
  if (object.kind === 'buffer') return queue.readBuffer(object.memory, { into });
  if (isStoredAsItIs(object.memory.format, plane)) return queue.readImage(object.memory, { into });
  const descriptor = { ...object.memory.descriptor, numMipLevels: 1 };
  return storePlane({ descriptor, data: await queue.readImage(object.memory) }, plane, frame);
}
