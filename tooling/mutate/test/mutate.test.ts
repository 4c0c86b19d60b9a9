import { expect, it } from 'vitest';
import { validateFunction } from '../../../packages/compiler/src/ir/validate';
import { caseSource, LANGUAGE_CASES } from '../../../packages/compiler/test/frontend/language-cases';
import { build, mutatedSource } from '../src/mutate';

const sources = Object.values(LANGUAGE_CASES).map(caseSource);

it('damaged sources give diagnostics or valid IR', () => {
  const outcomes = Array.from({ length: 1500 }, (_, seed) =>
    build(mutatedSource(sources, seed), ({ entry }) => validateFunction(entry), seed % 2 === 0),
  );
  expect(outcomes.filter((built) => built).length).toBeGreaterThan(150);
  expect(outcomes.filter((built) => !built).length).toBeGreaterThan(150);
});

it('lets a crash through', () => {
  expect(() => build(sources[0], () => JSON.parse(''))).toThrow(SyntaxError);
});
