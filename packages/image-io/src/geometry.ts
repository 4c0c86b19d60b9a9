import type { Geometry, Vector } from './file-image';

const UNITS: readonly (readonly [unit: string, spellings: RegExp, millimetres: number])[] = [
  ['nm', /^(nm|nanomet(er|re)s?)$/i, 1e-6],
  ['um', /^(um|[µμ]m|\\u00b5m|microns?|micromet(er|re)s?)$/i, 1e-3],
  ['mm', /^(mm|millimet(er|re)s?)$/i, 1],
  ['cm', /^(cm|centimet(er|re)s?)$/i, 10],
  ['in', /^(in|inch(es)?)$/i, 25.4],
  ['m', /^(m|met(er|re)s?)$/i, 1000],
];

export function vector(component: (axis: number) => number): Vector {
  return [component(0), component(1), component(2)];
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: readonly number[], b: readonly number[]): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** One spelling for each unit of length. Anything else, such as `pixel`, is no unit. */
export function unitOf(spelling: string | undefined): string | undefined {
  return UNITS.find(([, spellings]) => spellings.test(spelling ?? ''))?.[0];
}

/** How many of the unit `to` make one `from`. */
export function unitRatio(from: string | undefined, to: string | undefined): number {
  const [a, b] = [from, to].map((name) => UNITS.find(([unit]) => unit === name)?.[2]);
  return a && b ? a / b : 1;
}

/** A spacing that is absent, zero or not finite counts as 1. */
export function spacingOf(values: readonly (number | undefined)[]): Vector {
  return vector((axis) => (Number.isFinite(values[axis]) && Math.abs(values[axis] ?? 0)) || 1);
}

export function spacingText({ spacing, unit }: Geometry): string {
  return `${spacing.map((length) => Number(length.toPrecision(6))).join(' x ')}${unit ? ` ${unit}` : ''}`;
}

/** From the step in space that each axis of the image takes. */
export function geometryOfSteps(
  steps: readonly Vector[],
  origin: Vector,
  unit: string | undefined,
  alignment?: number,
): Geometry {
  const spacing = spacingOf(steps.map((step) => Math.hypot(...step)));
  const [x, y, z] = steps.map((step, axis) => vector((i) => step[i] / spacing[axis]));
  return {
    spacing,
    unit,
    placement: { origin, directions: [x, y, z ?? cross(x, y)], ...(alignment && { alignment }) },
  };
}

/** The inverse of `geometryOfSteps`. */
export function stepsOf(spacing: Vector, { directions }: NonNullable<Geometry['placement']>): Vector[] {
  return directions.map((direction, axis) => vector((i) => direction[i] * spacing[axis]));
}

/** The same region of space, divided into pixels of another size. */
export function respaced(geometry: Geometry, spacing: Vector): Geometry {
  const { placement } = geometry;
  if (!placement) return { ...geometry, spacing };
  // The corner of the first pixel stays where it is, so its centre moves.
  const shifts = stepsOf(
    vector((axis) => (spacing[axis] - geometry.spacing[axis]) / 2),
    placement,
  );
  const origin = vector((i) => placement.origin[i] + shifts[0][i] + shifts[1][i] + shifts[2][i]);
  return { ...geometry, spacing, placement: { ...placement, origin } };
}
