import { type Pixels, SAMPLE_ARRAYS } from '../raster';

/** With no colour profile: each ink takes away its own colour, and black takes away all three. A fifth channel is kept. */
export function rgbFromCmyk<T extends Pixels>(pixels: T, fullInk: number): T {
  const { samples, channels, sampleType } = pixels;
  const rgb = new SAMPLE_ARRAYS[sampleType]((samples.length / channels) * (channels - 1));
  const rounding = sampleType === 'float32' ? 0 : 0.5;
  for (let from = 0, to = 0; from < samples.length; from += channels) {
    const light = 1 - samples[from + 3] / fullInk;
    for (let c = 0; c < 3; c++) rgb[to++] = (fullInk - samples[from + c]) * light + rounding;
    if (channels > 4) rgb[to++] = samples[from + 4];
  }
  return { ...pixels, channels: channels - 1, samples: rgb };
}
