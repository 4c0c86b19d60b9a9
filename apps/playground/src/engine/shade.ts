/** From stored pixels to what the viewer shows. */
import { convertPixels, formatInfo, type ImageFormat, levelLayout, linearToSrgb } from '@texelcl/formats';
import type { HostImage } from '@texelcl/image-io';
import { whiteOf } from '../ui/colors';
import { checkSize } from './pictures';
import type { Plane, PlaneAddress, View } from './protocol';

/** Magenta, as little-endian RGBA. */
const NAN_MARK = 0xffff00ff;

export async function shade(image: HostImage, view: View): Promise<Plane> {
  const plane = planeOf(image, view);
  const { shown, nanPixels } = display(plane.pixels, plane.format, view);
  return { ...plane, nanPixels, bitmap: await createImageBitmap(new ImageData(shown, plane.width, plane.height)) };
}

/** The plane nearest to the one asked for, with a copy of its pixels. */
export function planeOf({ descriptor, data }: HostImage, view: PlaneAddress): Omit<Plane, 'bitmap' | 'nanPixels'> {
  const { format } = descriptor;
  const level = Math.min(view.level, descriptor.numMipLevels - 1);
  const layout = levelLayout(descriptor, level);
  // The layers of a 1D array are shown as the rows of one picture.
  const rows = descriptor.type === '1d_array';
  const { width } = layout;
  const height = rows ? layout.slices : layout.height;
  checkSize(`image '${view.image}'`, [width, height]);
  const slice = rows ? 0 : Math.min(view.slice, layout.slices - 1);
  const start = layout.offsetBytes + slice * layout.slicePitchBytes;
  const pixels = data.slice(start, start + height * layout.rowPitchBytes);
  return { image: view.image, level, slice, width, height, format, pixels };
}

function display(
  pixels: Uint8Array,
  format: ImageFormat,
  { channels, exposure }: View,
): { shown: Uint8ClampedArray<ArrayBuffer>; nanPixels: number } {
  const info = formatInfo(format);
  const shown = new Uint8ClampedArray((4 * pixels.length) / info.elementSize);
  const words = new Uint32Array(shown.buffer);
  if (info.name === 'RGBA/UNORM_INT8' && exposure === 0 && channels.length > 1) {
    shown.set(pixels);
    if (channels === 'RGB') for (let i = 0; i < words.length; i++) words[i] |= 0xff000000;
    return { shown, nanPixels: 0 };
  }
  const values = new Float32Array(convertPixels(pixels, format, { order: 'RGBA', type: 'FLOAT' }).buffer);
  const [first] = info.channels;
  const white = whiteOf(format);
  const gain = 2 ** exposure / white;
  const grey =
    channels.length === 1 ? 'RGBA'.indexOf(channels) : info.channels.length === 1 || info.depth ? first.component : -1;
  const picks = grey < 0 ? [0, 1, 2] : [grey, grey, grey];
  const encoded = info.srgb && channels !== 'A';
  const keepsAlpha = channels === 'RGBA' && info.hasAlpha;
  let nanPixels = 0;
  for (let at = 0; at < values.length; at += 4) {
    if (Number.isNaN(Math.max(values[at], values[at + 1], values[at + 2], values[at + 3]))) {
      words[at / 4] = NAN_MARK;
      nanPixels++;
      continue;
    }
    for (let c = 0; c < 3; c++) {
      const value = gain * values[at + picks[c]];
      shown[at + c] = 255 * (encoded ? linearToSrgb(value) : value);
    }
    shown[at + 3] = keepsAlpha ? (255 * values[at + 3]) / white : 255;
  }
  return { shown, nanPixels };
}
