import { formatInfo, type ImageFormat, linearToSrgb } from '@texelcl/formats';
import { clamp } from './numbers';

/** The value that is shown as white. Whole numbers span their type's range, and those of 32 bits that of a byte. */
export function whiteOf(format: ImageFormat): number {
  const { kind, channels } = formatInfo(format);
  return kind === 'f' ? 1 : channels[0].bits < 32 ? channels[0].maxCode : 255;
}

/** A texel's value as a colour of the page, from 0 to 255, much as the viewer shows it. */
export function shownColor(format: ImageFormat, value: readonly number[]): number[] {
  const { channels, srgb, depth } = formatInfo(format);
  const [first] = channels;
  const white = whiteOf(format);
  return [0, 1, 2].map((component) => {
    const level = clamp(value[channels.length === 1 || depth ? first.component : component] / white, 0, 1) || 0;
    return Math.round(255 * (srgb ? linearToSrgb(level) : level));
  });
}

export function cssColor(format: ImageFormat, value: readonly number[]): string {
  return `rgb(${shownColor(format, value).join(' ')})`;
}
