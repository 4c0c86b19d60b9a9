import { formatInfo, type ImageFormat, linearToSrgb } from '@texelcl/formats';
import { clamp } from './numbers';

/** A texel's value as a colour of the page, from 0 to 255, much as the viewer shows it. */
export function shownColor(format: ImageFormat, value: readonly number[]): number[] {
  const { kind, channels, srgb, depth } = formatInfo(format);
  const [first] = channels;
  const white = kind === 'f' ? 1 : first.bits < 32 ? first.maxCode : 255;
  return [0, 1, 2].map((component) => {
    const level = clamp(value[channels.length === 1 || depth ? first.component : component] / white, 0, 1) || 0;
    return Math.round(255 * (srgb ? linearToSrgb(level) : level));
  });
}

export function cssColor(format: ImageFormat, value: readonly number[]): string {
  return `rgb(${shownColor(format, value).join(' ')})`;
}
