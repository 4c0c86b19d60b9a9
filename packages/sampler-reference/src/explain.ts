/** One read, step by step, as plain data that survives JSON and `postMessage`. */
import { elementSize, type ImageDescriptor } from '@texelcl/formats';
import type { HostImage } from './host-image';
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
  const size = elementSize(image.descriptor.format);
  const withBytes = (tap: Tap): ExplainedTap => ({
    ...tap,
    bytes: tap.offsetBytes === undefined ? [] : [...image.data.subarray(tap.offsetBytes, tap.offsetBytes + size)],
  });
  return {
    image: image.descriptor,
    read,
    ...steps,
    levels: steps.levels.map((level) => ({ ...level, taps: level.taps.map(withBytes) })),
    legal: legalInterval(image, read, precision),
    undefinedBehavior: undefinedBehavior(image, read),
  };
}
