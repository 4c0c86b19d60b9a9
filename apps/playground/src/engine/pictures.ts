/** The pictures that jobs read: the sample, and the visitor's own. A job reads its inputs at every run, so they are kept decoded. */
import { formatName, type ImageType, parseFormat } from '@texelcl/formats';
import { convertImage, decodeImage, encodeImage, fileTypeOf, type HostImage, sizeOf } from '@texelcl/image-io';
import { imageMeta } from 'image-meta';
import sampleUrl from '../../../../examples/landscape.jpg';
import { isHeaderless, SAMPLE_PICTURE } from '../project/inputs';
import type { Attachment } from '../project/project';
import { MAX_PIXELS, MAX_SIDE } from './protocol';

export interface InputFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface CheckedPicture extends InputFile {
  readonly type: ImageType;
  /** What the file holds that is left out. */
  readonly warnings: readonly string[];
}

/** The latest few, by attachment and form. */
const ready = new Map<string, Promise<unknown>>();
const MAX_READY = 8;

/** Rejects for a file that cannot be used. A type that only the browser decodes becomes a PNG. */
export async function checkPicture(file: InputFile): Promise<CheckedPicture> {
  const { width = 0, height = 0, type = '' } = claimedSize(file.bytes);
  checkSize(file.name, [width, height]);
  const { name, bytes } = ['webp', 'gif', 'avif', 'bmp', 'heic'].includes(type) ? await asPng(file) : file;
  const warnings: string[] = [];
  const { descriptor } = await decodeImage(bytes, name, { onWarning: (message) => warnings.push(message) });
  checkSize(file.name, sizeOf(descriptor));
  return { name, bytes, type: descriptor.type, warnings };
}

/** The file as the visitor gave it. */
export async function fileBytes(name: string, attachments: readonly Attachment[] = []): Promise<Uint8Array> {
  const attachment = attachments.find((each) => each.name === name);
  if (attachment) return new Uint8Array(await attachment.blob.arrayBuffer());
  if (name !== SAMPLE_PICTURE) throw new Error(`this project has no file '${name}'; drop it here, or choose another`);
  const response = await fetch(sampleUrl);
  if (!response.ok) throw new Error(`${name} did not load (HTTP ${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

/** A file with the picture's pixels, in the form that is quickest to read. */
export function quickPicture(name: string, attachments: readonly Attachment[]): Promise<InputFile> {
  return remember(name, attachments, 'file', async (bytes) => {
    if (isHeaderless(name) || fileTypeOf(name) === 'NumPy') return { name, bytes };
    const image = await decodeImage(bytes, name);
    const { format, type, numMipLevels } = image.descriptor;
    const survivesAsArray =
      type === '2d' && numMipLevels === 1 && /^RGBA\/(UNORM_INT(8|16)|(HALF_)?FLOAT)$/.test(formatName(format));
    return survivesAsArray ? { name: `${name}.npy`, bytes: await encodeImage(image, 'pixels.npy') } : { name, bytes };
  });
}

/** The picture as a buffer of this format holds it. */
export function quickPixels(name: string, attachments: readonly Attachment[], format: string): Promise<HostImage> {
  return remember(name, attachments, format, async (bytes) =>
    convertImage(await decodeImage(bytes, name), parseFormat(format)),
  );
}

function remember<Value>(
  name: string,
  attachments: readonly Attachment[],
  form: string,
  make: (bytes: Uint8Array) => Promise<Value>,
): Promise<Value> {
  const key = JSON.stringify([name, attachments.find((each) => each.name === name)?.id, form]);
  const value = (ready.get(key) as Promise<Value> | undefined) ?? fileBytes(name, attachments).then(make);
  ready.delete(key);
  ready.set(key, value);
  value.catch(() => ready.delete(key));
  for (const old of [...ready.keys()].slice(0, -MAX_READY)) ready.delete(old);
  return value;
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

async function asPng({ name, bytes }: InputFile): Promise<InputFile> {
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart])).catch((cause) => {
    throw new Error(`${name}: it is corrupt, or of a type that this browser cannot decode`, { cause });
  });
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  return { name: `${name}.png`, bytes: new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()) };
}
