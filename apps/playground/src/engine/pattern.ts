import { type ImageDescriptor, levelLayout } from '@texelcl/formats';

/** 8-bit RGBA pixels for any type of image: red, green and blue rise along the three axes, under a chequer. */
export function patternPixels(descriptor: ImageDescriptor): Uint8Array {
  const { width, height, slices } = levelLayout(descriptor);
  const pixels = new Uint8Array(4 * width * height * slices);
  const cell = Math.max(1, Math.round(width / 8));
  const ramp = (index: number, count: number): number => (count > 1 ? 50 + (205 * index) / (count - 1) : 200);
  let at = 0;
  for (let z = 0; z < slices; z++) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const shade = (Math.floor(x / cell) + Math.floor(y / cell) + Math.floor(z / cell)) % 2 ? 0.55 : 1;
        pixels[at++] = shade * ramp(x, width);
        pixels[at++] = shade * ramp(y, height);
        pixels[at++] = shade * ramp(z, slices);
        pixels[at++] = 255;
      }
    }
  }
  return pixels;
}
