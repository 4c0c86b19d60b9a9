/** NV12 frames: the camera's, or with no camera a slow pan over the sample picture. */
import { decodeImage } from '@texelcl/image-io';
import { planesFromFrame, writeSource } from '@texelcl/runtime';
import { FEED_SIZE, SAMPLE_PICTURE } from '../../project/inputs';
import { fileBytes } from '../pictures';
import type { Feed } from './feed';

const [WIDTH, HEIGHT] = FEED_SIZE;
const COLOR_SPACE: VideoColorSpaceInit = {
  matrix: 'bt709',
  primaries: 'bt709',
  transfer: 'iec61966-2-1',
  fullRange: false,
};

/** `camera` gives its latest picture, at the feed's size, while it is on. */
export async function createVideoFeed(camera: () => ImageBitmap | undefined): Promise<Feed> {
  const { descriptor, data } = await decodeImage(await fileBytes(SAMPLE_PICTURE), SAMPLE_PICTURE);
  const { width, height } = descriptor;
  const panorama = toNv12(data, width, height);
  const scratch = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { willReadFrequently: true });

  const frameAt = (seconds: number): VideoFrame => {
    const init = {
      format: 'NV12',
      codedWidth: WIDTH,
      codedHeight: HEIGHT,
      timestamp: 0,
      colorSpace: COLOR_SPACE,
    } as const;
    const picture = camera();
    if (picture && scratch) {
      scratch.drawImage(picture, 0, 0);
      return new VideoFrame(toNv12(scratch.getImageData(0, 0, WIDTH, HEIGHT).data, WIDTH, HEIGHT), init);
    }
    const x = 2 * Math.round(((width - WIDTH) / 4) * (1 + Math.sin(0.6 + 0.35 * seconds)));
    const y = 2 * Math.round(((height - HEIGHT) / 4) * (1.1 + 0.3 * Math.sin(0.5 * seconds)));
    const layout = [y * width + x, (height + y / 2) * width + x].map((offset) => ({ offset, stride: width }));
    return new VideoFrame(panorama, { ...init, layout });
  };

  return {
    async fill(context, targets, seconds) {
      const frame = frameAt(seconds);
      try {
        const planes = await planesFromFrame(context, frame);
        for (const [input, image] of targets) {
          if (input === 'video') writeSource(image, camera() ?? frame);
          else context.queue.copyImage(planes[input === 'video.y' ? 0 : 1], image);
        }
        for (const plane of planes) plane.dispose();
      } finally {
        frame.close();
      }
    },
  };
}

/** BT.709 in limited range. Cameras' own frames differ in layout from one system to the next. */
function toNv12(rgba: ArrayLike<number>, width: number, height: number): Uint8Array {
  const planes = new Uint8ClampedArray(1.5 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = 4 * (y * width + x);
      const luma = 0.2126 * rgba[at] + 0.7152 * rgba[at + 1] + 0.0722 * rgba[at + 2];
      planes[y * width + x] = 16 + (219 / 255) * luma;
      if (x % 2 || y % 2) continue;
      const chroma = (height + y / 2) * width + x;
      planes[chroma] = 128 + ((224 / 255) * (rgba[at + 2] - luma)) / 1.8556;
      planes[chroma + 1] = 128 + ((224 / 255) * (rgba[at] - luma)) / 1.5748;
    }
  }
  return new Uint8Array(planes.buffer);
}
