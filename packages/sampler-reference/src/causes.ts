/** Names the likely cause of an unexpected value, by running each known mistake and seeing which gives it. */
import { elementSize, formatInfo } from '@texelcl/formats';
import type { HostImage } from './host-image';
import { contains, legalInterval, outcomes, widen } from './legal-read';
import { type Guess, MISTAKES, type MistakeName } from './mistakes';
import { PRECISION } from './precision';
import { evaluate, type ImageRead, type ReadSteps } from './read';
import { undefinedBehavior } from './undefined-behavior';

/** A read, and what came back. Only the components given are compared. */
export interface Observation {
  readonly read: ImageRead;
  readonly got: ArrayLike<number>;
}

export interface Cause {
  readonly mistake: MistakeName;
  readonly message: string;
  /** Whether the specification allows it. */
  readonly legal: boolean;
}

export interface Diagnosis {
  /**
   * `correct`: every value is the exact one, up to rounding. `legal`: some differ, within what devices are allowed.
   * `undefined`: the others belong to reads that OpenCL leaves undefined. `wrong`: a defined read is out of bounds.
   */
  readonly verdict: 'correct' | 'legal' | 'undefined' | 'wrong';
  /** What gives every observed value, the likeliest first. Empty if the values are correct, or if nothing known fits. */
  readonly causes: readonly Cause[];
}

/** A guess that holds only within a GPU's precision is believed from this many stored values on. */
const MIN_LOOSE_EVIDENCE = 3;

/** The rounding of a large coordinate moves a filter's weights. Past this it could be taken for 8-bit weights. */
const MAX_WEIGHT_ROUNDING = 2 ** -13;

/** A clear border is a commoner reason for an alpha of 0 than a device that leaves alpha out. */
const PRIORS: Partial<Record<MistakeName, number>> = { 'missing-alpha': 0.5 };

/** `tolerance` is the absolute error of the observed values themselves, as when they were printed with few digits. */
export function findCauses(
  image: HostImage,
  observations: readonly Observation[],
  { tolerance = 0 }: { readonly tolerance?: number } = {},
): Diagnosis {
  const odd = observations.filter(({ read, got }) => !isNear(evaluate(image, read), got, tolerance));
  if (odd.length === 0) return { verdict: 'correct', causes: [] };
  const illegal = odd.filter(
    ({ read, got }) =>
      ![...outcomes(image, read, PRECISION.hardware)].some((interval) => contains(interval, got, tolerance)),
  );
  const defined = illegal.some(({ read }) => undefinedBehavior(image, read).length === 0);
  const verdict = illegal.length === 0 ? 'legal' : defined ? 'wrong' : 'undefined';

  // The odd ones come first, since they rule out most guesses.
  const ordered = [...new Set([...odd, ...observations])];
  const exactly = rank(image, ordered, (steps, { got }) => isNear(steps, got, tolerance));
  if (verdict === 'legal') {
    const allowed = exactly.filter(({ legal }) => legal);
    return { verdict, causes: allowed.length > 0 ? allowed : [...exactly, ...coarseWeights(image, odd, tolerance)] };
  }
  const info = formatInfo(image.descriptor.format);
  const evidence = observations.reduce((sum, { got }) => sum + Math.min(got.length, info.channels.length), 0);
  if (exactly.length > 0 || evidence < MIN_LOOSE_EVIDENCE) return { verdict, causes: exactly };
  const loosely = rank(image, ordered, (steps, { read, got }) =>
    contains(widen(info, read, steps, PRECISION.hardware), got, tolerance),
  );
  return { verdict, causes: loosely.filter(({ legal }) => !legal) };
}

/** One or two sentences on a diagnosis, with a line for each cause. */
export function diagnosisText({ verdict, causes }: Diagnosis): string {
  const lines = causes.map(({ mistake, message, legal }) => `  - ${message} [${mistake}${legal ? ', legal' : ''}]`);
  const opening = {
    correct: 'That is the correct value.',
    legal: 'That is legal: it is not the exact value, but it is within the precision that devices are allowed.',
    undefined: 'That is not the value shown, but the read is undefined, so any value is allowed.',
    wrong: 'That is outside the legal range.',
  }[verdict];
  if (causes.length === 0)
    return verdict === 'correct' || verdict === 'legal' ? opening : `${opening} No known mistake gives it.`;
  const intro = causes.length === 1 ? 'The likely cause:' : 'Several causes fit, the likeliest first:';
  return [
    `${opening} ${verdict === 'legal' && !causes[0].legal ? 'It would also come of this:' : intro}`,
    ...lines,
  ].join('\n');
}

/** Of each mistake that fits, its best guess. A mistake is likelier the fewer other values it could have given. */
function rank(
  image: HostImage,
  observations: readonly Observation[],
  fits: (steps: ReadSteps, observation: Observation) => boolean,
): Cause[] {
  const [first] = observations;
  const right = evaluate(image, first.read).value.slice(0, first.got.length);
  const total = (guesses: readonly Guess[]): number => guesses.reduce((sum, { weight = 1 }) => sum + weight, 0);
  return (Object.keys(MISTAKES) as MistakeName[])
    .flatMap((mistake) => {
      const telling = MISTAKES[mistake](image).filter((guess) => {
        const steps = attempt(image, first.read, guess);
        return steps !== undefined && !isNear(steps, right, 0);
      });
      const fitting = telling.filter((guess) =>
        observations.every((observation) => {
          const steps = attempt(image, observation.read, guess);
          return steps !== undefined && fits(steps, observation);
        }),
      );
      if (fitting.length === 0) return [];
      const { message, legal = false } = fitting.reduce((best, guess) =>
        total([guess]) > total([best]) ? guess : best,
      );
      return [
        { cause: { mistake, message, legal }, share: ((PRIORS[mistake] ?? 1) * total(fitting)) / total(telling) },
      ];
    })
    .sort((a, b) => b.share - a.share)
    .map(({ cause }) => cause);
}

/** `undefined` if the guess would read past the end of the data. */
function attempt(image: HostImage, right: ImageRead, guess: Guess): ReadSteps | undefined {
  const { read = right, deviation, after } = guess.misread(right);
  const steps = evaluate(image, read, deviation);
  const last = image.data.length - elementSize(image.descriptor.format);
  if (steps.levels.some(({ taps }) => taps.some(({ offsetBytes = 0 }) => offsetBytes > last))) return undefined;
  return after ? { ...steps, value: after(steps.value) } : steps;
}

/** GPUs round their weights in more ways than can be guessed, so any value that 8 bits can account for counts. */
function coarseWeights(image: HostImage, odd: readonly Observation[], tolerance: number): Cause[] {
  const precision = { ...PRECISION.hardware, lod: 0 };
  const fits = ({ read, got }: Observation): boolean =>
    evaluate(image, read).sampler.filter === 'linear' &&
    contains(legalInterval(image, read, precision), got, tolerance);
  return odd.every(fits)
    ? [{ mistake: 'filter-weights', message: MISTAKES['filter-weights']()[0].message, legal: true }]
    : [];
}

/** Equal but for the roundings of binary32 arithmetic. */
function isNear({ value, levels, sampler }: ReadSteps, got: ArrayLike<number>, tolerance: number): boolean {
  const taps = levels.flatMap((level) => level.taps);
  const reach = levels[0].axes.reduce(
    (sum, axis) => sum + Math.abs(axis.coordinate) * (sampler.normalized ? axis.size : 1),
    0,
  );
  const weightError = sampler.filter === 'linear' ? Math.min(reach * 2 ** -22, MAX_WEIGHT_ROUNDING) : 0;
  return value.every((expected, i) => {
    if (i >= got.length || Object.is(expected, got[i])) return true;
    const whole =
      taps.length === 1 && Number.isInteger(expected) && Number.isInteger(got[i]) && Math.abs(expected) <= 2 ** 32;
    const peak = whole ? 0 : Math.max(...taps.map((tap) => Math.abs(tap.value[i])));
    return (
      Number.isFinite(expected) &&
      Math.abs(expected - got[i]) <= tolerance + (PRECISION.exact.filtering + weightError) * peak
    );
  });
}
