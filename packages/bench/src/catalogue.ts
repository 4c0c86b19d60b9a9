import { didYouMean } from '@texelcl/formats';
import { BASELINE_CASES } from './baseline-cases';
import type { BenchCase } from './case';
import { DARKTABLE_CASES } from './darktable-cases';
import { BenchInputError } from './errors';
import { EXAMPLE_CASES } from './example-cases';
import { IDIOM_CASES } from './idiom-cases';
import type { Measure } from './measure';
import { OVERHEAD_MEASURES } from './overhead-measures';
import { TOOL_MEASURES } from './tool-measures';

export const CASES: readonly BenchCase[] = [...BASELINE_CASES, ...DARKTABLE_CASES, ...EXAMPLE_CASES, ...IDIOM_CASES];
export const MEASURES: readonly Measure[] = [...TOOL_MEASURES, ...OVERHEAD_MEASURES];

/** A name picks the case or group that has it. `suite` is every kernel case, and the copy that they are set against. */
export function select(names: readonly string[]): { cases: BenchCase[]; measures: Measure[] } {
  const wanted = names.flatMap((name) => (name === 'suite' ? [...CASES.map(({ group }) => group), 'copy'] : [name]));
  const known = ['suite', ...[...CASES, ...MEASURES].flatMap(({ name, group }) => [name, group])];
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new BenchInputError(
      `there is no benchmark '${unknown}'${didYouMean(unknown, known) || '; --list shows them'}`,
    );
  }
  const isWanted = ({ name, group }: BenchCase | Measure): boolean => wanted.includes(name) || wanted.includes(group);
  return { cases: CASES.filter(isWanted), measures: MEASURES.filter(isWanted) };
}
