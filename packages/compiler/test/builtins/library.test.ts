import { expect, it } from 'vitest';
import { builtinNames } from '../../src/builtins';
import { LIBRARY } from '../../src/frontend/library';
import { lowerFunction } from '../../src/frontend/lower/functions';
import { validateFunction } from '../../src/ir/validate';

it('lowers the scalar and 3-lane overloads of every function to valid IR', () => {
  const checked = new Set();
  const names = builtinNames().filter((name) => !/^__|image|^convert_[a-z]+(2|4|8|16)/.test(name));
  expect(names.length).toBeGreaterThan(400);
  for (const name of names) {
    const overloads = LIBRARY.overloads(name);
    const narrow = overloads.filter(({ result }) => !/(2|4|8|16)$/.test(result.name ?? ''));
    for (const symbol of narrow.length > 0 ? narrow : overloads.slice(0, 4)) {
      validateFunction(lowerFunction(symbol), checked);
    }
  }
});
