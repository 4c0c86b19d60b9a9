/** Between colours that are multiplied by alpha, as OpenEXR's are, and those that are not, as PNG's are. */

import { formatInfo, type ImageFormat } from '@texelcl/formats';
import { convertImage } from './convert';
import type { FileImage, Metadata } from './file-image';
import { bytesOf, samplesOf } from './raster';

const FLOATS: ImageFormat = { order: 'RGBA', type: 'FLOAT' };

/** Returns `image` itself if it does not say what its alpha is, or if no colour would change. */
export function withAlphaAs(image: FileImage, alpha: NonNullable<Metadata['alpha']>): FileImage {
  const { format } = image.descriptor;
  const { hasAlpha, channels, kind } = formatInfo(format);
  if ((image.alpha ?? alpha) === alpha || !hasAlpha || channels.length === 1 || kind !== 'f') return image;
  const floats = convertImage(image, FLOATS);
  const samples = samplesOf(floats === image ? new Uint8Array(image.data) : floats.data, 'float32');
  let changed = false;
  for (let at = 0; at < samples.length; at += 4) {
    const opacity = samples[at + 3];
    // A premultiplied colour with no opacity is pure light, which dividing cannot express.
    if (opacity === 1 || (opacity === 0 && alpha === 'straight')) continue;
    const factor = alpha === 'straight' ? 1 / opacity : opacity;
    for (let c = at; c < at + 3; c++) samples[c] *= factor;
    changed = true;
  }
  return changed
    ? convertImage({ ...floats, alpha, data: bytesOf(samples) }, alpha === 'straight' ? format : FLOATS)
    : image;
}
