import { seededRandom } from '@texelcl/sampler-reference';
import { CtsInputError } from './input-error';
import { type CaseName, caseQuery, hashText, queryMatcher } from './query';
import type { Suite, Test } from './suite';

export interface Case extends CaseName {
  readonly query: string;
  readonly definition: Test;
}

export interface Shard {
  /** From 1 to `count`. */
  readonly index: number;
  readonly count: number;
}

export interface Selection {
  /** The default is every case. */
  readonly queries?: readonly string[];
  /** Of each test's selected cases, only enough to meet every format, every type and every combination of the other axes. */
  readonly quick?: boolean;
  readonly shard?: Shard;
}

export interface SelectedCases {
  readonly cases: readonly Case[];
  /** The queries that select no case in any shard. */
  readonly unmatched: readonly string[];
}

export function selectCases(
  suites: readonly Suite[],
  { queries = [], quick = false, shard }: Selection = {},
): SelectedCases {
  const { index, count } = shard ?? { index: 1, count: 1 };
  if (!Number.isInteger(index) || !Number.isInteger(count) || index < 1 || index > count) {
    throw new CtsInputError(`there is no shard ${index}/${count}; shards count from 1, as in 1/4 to 4/4`);
  }
  const matchers = (queries.length > 0 ? queries : ['*']).map(queryMatcher);
  const used = new Set<number>();
  const wanted = (name: CaseName): boolean => matchers.filter((matches, i) => matches(name) && used.add(i)).length > 0;
  const cases = suites.flatMap((suite) =>
    suite.tests.flatMap((definition) => {
      const names = [...definition.cases].map((params) => ({ suite: suite.name, test: definition.name, params }));
      const chosen = names.filter(wanted).map((name) => ({ ...name, query: caseQuery(name), definition }));
      return quick ? covering(chosen) : chosen;
    }),
  );
  return { cases: cases.filter((_, i) => i % count === index - 1), unmatched: queries.filter((_, i) => !used.has(i)) };
}

/** Cases are tried in a scrambled order: in their own, every format would be met with the first image type. */
function covering(cases: readonly Case[]): Case[] {
  const scrambled = cases
    .map((each) => ({ each, rank: seededRandom(hashText(each.query))() }))
    .sort((a, b) => a.rank - b.rank);
  const covered = new Set<string>();
  const kept = new Set<Case>();
  for (const { each } of scrambled) {
    const before = covered.size;
    const { format, type, ...others } = each.params;
    for (const value of [`format=${format}`, `type=${type}`, JSON.stringify(others)]) covered.add(value);
    if (covered.size > before) kept.add(each);
  }
  return cases.filter((each) => kept.has(each));
}
