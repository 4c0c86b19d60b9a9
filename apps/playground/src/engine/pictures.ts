/** The pictures that jobs read: the sample, and the visitor's own, which are kept in the browser's database. */
import { formatName } from '@texelcl/formats';
import { decodeImage, encodeImage, fileTypeOf, type HostImage, sizeOf } from '@texelcl/image-io';
import { del, get, keys, set } from 'idb-keyval';
import { imageMeta } from 'image-meta';
import sampleUrl from '../../../../examples/landscape.jpg';
import { isBuiltIn, SAMPLE_PICTURE } from '../project/inputs';
import { MAX_PIXELS, MAX_SIDE } from './protocol';

const MAX_FILE_BYTES = 2 ** 27;
const KEY = 'picture/1/';

export interface PictureFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** The few pictures in use, each in the form that is quickest to read again. */
const ready = new Map<string, PictureFile>();
const MAX_READY = 4;

export async function listPictures(): Promise<string[]> {
  return (await keys<string>()).filter((key) => key.startsWith(KEY)).map((key) => key.slice(KEY.length));
}

export async function removePicture(name: string): Promise<void> {
  ready.delete(name);
  await del(KEY + name);
}

/** Checks a file and keeps it. Gives the name by which jobs know it. */
export async function addPicture(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(`${file.name}: it has ${Math.ceil(file.size / 2 ** 20)} MiB, and the limit is 128 MiB`);
  }
  let bytes: Uint8Array = new Uint8Array(await file.arrayBuffer());
  let name = file.name.replace(/[/\\:*?"|\p{Cc}]/gu, '_').replace(/^\.+/, '_');
  const { width = 0, height = 0, type } = claimedSize(bytes);
  checkSize(file.name, [width, height]);
  if (type && ['webp', 'gif', 'avif', 'bmp', 'heic'].includes(type)) {
    bytes = await asPng(file);
    name = `${name}.png`;
  }
  const image = await decodeImage(bytes, name);
  checkSize(file.name, sizeOf(image.descriptor));
  if (isBuiltIn(name)) name = `my-${name}`;
  await set(KEY + name, bytes);
  await remember(name, bytes, image);
  return name;
}

/** The file as the visitor gave it. */
export async function pictureBytes(name: string): Promise<Uint8Array> {
  if (name === SAMPLE_PICTURE) {
    const response = await fetch(sampleUrl);
    if (!response.ok) throw new Error(`${name} did not load (HTTP ${response.status})`);
    return new Uint8Array(await response.arrayBuffer());
  }
  const bytes = await get<Uint8Array>(KEY + name);
  if (!bytes) throw new Error(`the picture '${name}' is not in this browser; drop it here, or choose another`);
  return bytes;
}

/** A file with the picture's pixels. A job reads its inputs at every run, so this spares it the decoding. */
export async function quickPicture(name: string): Promise<PictureFile> {
  const known = ready.get(name);
  if (known) return known;
  const bytes = await pictureBytes(name);
  return remember(name, bytes, await decodeImage(bytes, name));
}

async function remember(name: string, bytes: Uint8Array, image: HostImage): Promise<PictureFile> {
  const { format, type, numMipLevels } = image.descriptor;
  const survivesAsArray =
    type === '2d' && numMipLevels === 1 && /^RGBA\/(UNORM_INT(8|16)|(HALF_)?FLOAT)$/.test(formatName(format));
  const file =
    survivesAsArray && fileTypeOf(name) !== 'NumPy'
      ? { name: `${name}.npy`, bytes: await encodeImage(image, 'pixels.npy') }
      : { name, bytes };
  ready.delete(name);
  ready.set(name, file);
  for (const old of [...ready.keys()].slice(0, -MAX_READY)) ready.delete(old);
  return file;
}

/** What the header says, for the types that can hold a huge picture in a small file. The decoder judges the rest. */
function claimedSize(bytes: Uint8Array): { width?: number; height?: number; type?: string } {
  try {
    return imageMeta(bytes);
  } catch {
    return {};
  }
}

export function checkSize(name: string, sides: readonly number[]): void {
  const pixels = sides.reduce((product, side) => product * side, 1);
  if (!(pixels > MAX_PIXELS) && !sides.some((side) => side > MAX_SIDE)) return;
  const limit = `${MAX_SIDE} pixels a side and ${Math.floor(MAX_PIXELS / 1e6)} megapixels`;
  throw new Error(`${name}: it is ${sides.join(' × ')}, and the playground takes up to ${limit}`);
}

async function asPng(file: File): Promise<Uint8Array> {
  const bitmap = await createImageBitmap(file).catch((cause) => {
    throw new Error(`${file.name}: it is corrupt, or of a type that this browser cannot decode`, { cause });
  });
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
