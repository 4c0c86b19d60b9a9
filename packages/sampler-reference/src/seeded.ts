/** Repeatable test data. A seed gives the same numbers in every release, so that a failure can be named by it. */
import { elementSize, formatInfo, type ImageDescriptor, imageSizeBytes, packPixel } from '@texelcl/formats';
import type { HostImage } from './host-image';

/** A source of numbers in [0, 1), each with 32 random bits. */
export function seededRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    // A Weyl sequence through MurmurHash3's finaliser.
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** An image of random bits, padding included. Floating-point channels are finite instead, and lie within ±`range`. */
export function seededImage(
  descriptor: ImageDescriptor,
  seed: number,
  { range = 2 }: { readonly range?: number } = {},
): HostImage & { readonly data: Uint8Array<ArrayBuffer> } {
  const random = seededRandom(seed);
  const { format } = descriptor;
  const data = new Uint8Array(imageSizeBytes(descriptor));
  if (formatInfo(format).encoding === 'float') {
    const component = (): number => (2 * random() - 1) * range;
    for (let at = 0, step = elementSize(format); at < data.length; at += step) {
      data.set(packPixel(format, [component(), component(), component(), component()]), at);
    }
  } else {
    for (let at = 0; at < data.length; at++) data[at] = random() * 256;
  }
  return { descriptor, data };
}
