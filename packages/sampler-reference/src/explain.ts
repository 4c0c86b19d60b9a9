/** One read, step by step, as plain data that survives `postMessage`. */
import { borderColor, type Color, type ImageDescriptor, loadPixel, unpackPixel } from '@texelcl/formats';
import type { AxisStep } from './addressing';
import { type HostImage, pixelOffset } from './host-image';
import { type ColorInterval, legalInterval } from './legal-read';
import { PRECISION, type Precision } from './precision';
import { evaluate, type ImageRead, type LevelStep, type ReadSteps, type Tap } from './read';
import { type UndefinedRead, undefinedBehavior } from './undefined-behavior';

export interface ExplainedTap extends Tap {
  /** The stored pixel; empty for the border. */
  readonly bytes: readonly number[];
}

export interface ExplainedLevel extends LevelStep {
  readonly taps: readonly ExplainedTap[];
  /** The texels that are read and those next to them in x and y, for drawing. */
  readonly neighborhood: readonly { readonly texel: readonly number[]; readonly value: Color }[];
}

export interface ReadExplanation extends ReadSteps {
  readonly image: ImageDescriptor;
  readonly read: ImageRead;
  readonly levels: readonly ExplainedLevel[];
  readonly legal: ColorInterval;
  /** If this is not empty, a device may return anything, and `value` is only what texelcl returns. */
  readonly undefinedBehavior: readonly UndefinedRead[];
}

export function explainRead(
  image: HostImage,
  read: ImageRead,
  precision: Precision = PRECISION.hardware,
): ReadExplanation {
  const steps = evaluate(image, read);
  const { descriptor, data } = image;
  const withBytes = (tap: Tap): ExplainedTap => ({
    ...tap,
    bytes: tap.offsetBytes === undefined ? [] : [...loadPixel(descriptor.format, data, tap.offsetBytes)],
  });
  const levels = steps.levels.map((step): ExplainedLevel => {
    const neighborhood = texelsAround(step.axes).map((texel) => {
      const coord = steps.layer === undefined ? texel : [...texel, steps.layer];
      const offset = pixelOffset(descriptor, { coord, level: step.level, sample: read.sample });
      return {
        texel,
        value: offset === undefined ? borderColor(descriptor.format) : unpackPixel(descriptor.format, data, offset),
      };
    });
    return { ...step, taps: step.taps.map(withBytes), neighborhood };
  });
  return {
    image: descriptor,
    read,
    ...steps,
    levels,
    legal: legalInterval(image, read, precision),
    undefinedBehavior: undefinedBehavior(image, read),
  };
}

function texelsAround(axes: readonly AxisStep[]): number[][] {
  return axes.reduce<number[][]>(
    (texels, { indices, size }, axis) => {
      const beside = axis === 2 ? [] : indices.flatMap((i) => [i - 1, i + 1]).filter((i) => i >= 0 && i < size);
      return [...new Set([...indices, ...beside])].flatMap((index) => texels.map((texel) => [...texel, index]));
    },
    [[]],
  );
}
