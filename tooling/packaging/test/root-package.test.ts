import { expect, test } from 'vitest';
import { manifestIn, publishedPackages, ROOT } from '../src/workspace';

const manifests = new Map(publishedPackages().map(({ manifest }) => [manifest.name, manifest]));

function outsideDependencies(name: string): [string, string][] {
  const { dependencies, optionalDependencies } = manifests.get(name);
  return Object.entries({ ...dependencies, ...optionalDependencies }).flatMap(([each, range]) =>
    manifests.has(each) ? outsideDependencies(each) : [[each, range]],
  );
}

test('the root package, which an install from git gets, has every outside dependency of the command', () => {
  expect(manifestIn(ROOT).dependencies).toEqual(Object.fromEntries(outsideDependencies('@texelcl/cli')));
});

test("no script needs more of a shell than Windows's has", () => {
  const scripts = [manifestIn(ROOT), ...manifests.values()].flatMap(({ scripts = {} }) => Object.values(scripts));
  const POSIX_ONLY = /(^|&& )(\w+=|(rm|cp|mv|export|sh|bash) )|['$`;]/;
  expect(scripts.filter((script) => POSIX_ONLY.test(script))).toEqual([]);
});
