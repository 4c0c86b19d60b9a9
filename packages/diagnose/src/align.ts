/** Sets the steps of one work-item on two devices side by side, and measures how far apart they are. */
import type { Action, Step } from './actions';
import { isFloatType } from './value-types';

export type Pair<T> = readonly [T, T];

/** One step as each device took it. One of the two is absent where the devices took different paths. */
export type StepPair = Pair<Step | undefined>;

export interface Recording {
  readonly steps: readonly Step[];
  /** Whether the work-item took more steps than were kept. */
  readonly truncated: boolean;
}

export const DEVICES = [0, 1] as const;

/** Devices evaluate operands in their own orders, so the nth visit to a site is paired with the other's nth. */
export function alignSteps([first, second]: Pair<Recording>): StepPair[] {
  const times = new Map(visitNames(first.steps).map((name, time) => [name, time]));
  const pairs = first.steps.map((step, time) => ({ time, steps: [step, undefined] as [Step?, Step?] }));
  let latest = -1;
  for (const [index, name] of visitNames(second.steps).entries()) {
    const time = times.get(name);
    if (time === undefined) pairs.push({ time: latest + 0.5, steps: [undefined, second.steps[index]] });
    else pairs[time].steps[1] = second.steps[index];
    latest = Math.max(latest, time ?? latest);
  }
  // Where a recording is cut short, so are the last visits to every site.
  const end = first.truncated || second.truncated ? latest : Number.POSITIVE_INFINITY;
  return pairs
    .filter(({ time }) => time <= end)
    .sort((a, b) => a.time - b.time)
    .map(({ steps }) => [steps[0], steps[1]]);
}

function visitNames(steps: readonly Step[]): string[] {
  const visits = new Map<string, number>();
  return steps.map(({ siteName }) => {
    visits.set(siteName, (visits.get(siteName) ?? 0) + 1);
    return `${siteName} ${visits.get(siteName)}`;
  });
}

/** How far apart what the steps were given is: infinitely, if they are not to the same object or element. */
export function argumentGap([a, b]: StepPair): number {
  if (!a || !b || objectOf(a.action) !== objectOf(b.action)) return Number.POSITIVE_INFINITY;
  return relativeGap(argumentsOf(a.action), argumentsOf(b.action));
}

/** Integers that are read have no precision to differ by. */
export function valueGap([a, b]: StepPair): number {
  if (!a || !b) return Number.POSITIVE_INFINITY;
  const gap = relativeGap(a.action.value, b.action.value);
  return gap > 0 && isRead(a.action) && !isFloatType(a.type) ? Number.POSITIVE_INFINITY : gap;
}

export const isRead = (action: Action | undefined): boolean => action?.kind === 'read' || action?.kind === 'load';

function objectOf(action: Action): string {
  if (action.kind === 'computation') return '';
  return 'image' in action ? action.image : `${action.buffer} ${action.byteOffset}`;
}

function argumentsOf(action: Action): readonly number[] {
  if (action.kind === 'computation') return action.args.flat();
  if (action.kind === 'write') return [...action.coord, action.level];
  if (action.kind !== 'read') return [];
  const { coord, lod = 0, sample = 0, gradients = [] } = action.read;
  return [...coord, lod, sample, ...gradients.flat()];
}

/** The largest difference of two lanes, over the larger of them or 1. Two NaNs are equal. */
export function relativeGap(a: readonly number[], b: readonly number[]): number {
  const gaps = a.map((x, i) =>
    x === b[i] || Object.is(x, b[i]) ? 0 : Math.abs(x - b[i]) / Math.max(1, Math.abs(x), Math.abs(b[i])) || Infinity,
  );
  return Math.max(0, ...gaps);
}
