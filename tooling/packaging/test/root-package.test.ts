import { expect, test } from 'vitest';
import { manifestIn, publishedPackages, ROOT } from '../src/workspace';

test('the root package, which an install from git gets, has every outside dependency of the packages in it', () => {
  const outside = publishedPackages()
    .flatMap(({ manifest }) => Object.entries(manifest.dependencies ?? {}))
    .filter(([name]) => !name.startsWith('@texelcl/'));
  expect(manifestIn(ROOT).dependencies).toEqual(Object.fromEntries(outside));
});
