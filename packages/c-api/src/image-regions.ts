/** The `origin` and `region` of a call on an image. */
import { isArrayType, spatialAxes } from '@texelcl/formats';
import type { Image, Region } from '@texelcl/runtime';
import type { Host } from './host';
import { assertPointer, readArray } from './host-values';

export function readTriple(host: Host, address: number, name: string): number[] {
  assertPointer(address, name);
  return readArray(host, address, 3);
}

/** In a mipmapped image the level follows the last coordinate that the type uses, so there may be four entries. */
export function readOrigin(host: Host, image: Image, address: number): { origin: number[]; level: number } {
  const entries = readTriple(host, address, 'origin');
  if (image.numMipLevels === 1) return { origin: entries, level: 0 };
  const coordinates = spatialAxes(image.type) + (isArrayType(image.type) ? 1 : 0);
  const [level] = readArray(host, address + coordinates * host.pointerBytes, 1);
  return { origin: entries.slice(0, coordinates), level };
}

export function readRegion(host: Host, image: Image, origin: number, region: number): Region {
  return { ...readOrigin(host, image, origin), region: readTriple(host, region, 'region') };
}
