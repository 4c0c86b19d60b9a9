import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, it } from 'vitest';

/** Something outside the repository that a suite cannot run without. */
export interface Need {
  readonly what: string;
  /** The one command that provides it. */
  readonly command: string;
  /** Its path, or undefined if it is absent. */
  find(): string | undefined;
}

/** For a suite that takes too long for every run of `npm test`. CI runs it. */
export const longRun: Need = {
  what: 'some minutes',
  command: 'export TEXELCL_TEST_LONG=1',
  find: () => process.env.TEXELCL_TEST_LONG,
};

/** The `.json` file of Mesa's software Vulkan driver, for `VK_ICD_FILENAMES`. Debian's is too old for Dawn. */
export const lavapipe: Need = {
  what: 'lavapipe 26',
  command: 'micromamba create -p DIR -c conda-forge mesa-lavapipe; export TEXELCL_LAVAPIPE=DIR',
  find() {
    const manifest = join(process.env.TEXELCL_LAVAPIPE ?? '', 'share/vulkan/icd.d/lvp_icd.x86_64.json');
    return existsSync(manifest) ? manifest : undefined;
  },
};

/** A program on PATH, from the Debian package named. */
export function program(name: string, debianPackage: string = name): Need {
  return {
    what: name,
    command: `sudo apt-get install ${debianPackage}`,
    find: () =>
      (process.env.PATH ?? '')
        .split(delimiter)
        .map((directory) => join(directory, name))
        .find((path) => existsSync(path)),
  };
}

/**
 * Declares a suite, whose body is given the path of each need. If one is absent the suite is skipped and says how to
 * enable it; with TEXELCL_REQUIRE_ALL=1 it fails instead.
 */
export function describeWith(needs: Need | readonly Need[], name: string, body: (...paths: string[]) => void): void {
  const paths: string[] = [];
  for (const need of [needs].flat()) {
    const path = need.find();
    if (path === undefined) {
      declareSkipped(name, `needs ${need.what}; to enable it: ${need.command}`);
      return;
    }
    paths.push(path);
  }
  describe(name, () => body(...paths));
}

function declareSkipped(name: string, reason: string): void {
  if (process.env.TEXELCL_REQUIRE_ALL === '1') {
    it(name, () => {
      throw new Error(`this suite ${reason}`);
    });
    return;
  }
  // The default reporter counts skipped tests without naming them.
  process.stderr.write(`skipped: ${name} (${reason})\n`);
  it.skip(`${name} (${reason})`, () => {});
}

/** Debian's packages are for Debian's Python. */
export const PYTHON = '/usr/bin/python3';

export function pythonModule(name: string, debianPackage = `python3-${name}`): Need {
  const test = `import importlib.util, sys; sys.exit(importlib.util.find_spec('${name}') is None)`;
  return {
    what: `Python's ${name}`,
    command: `sudo apt-get install ${debianPackage}`,
    find: () => (spawnSync(PYTHON, ['-c', test]).status === 0 ? PYTHON : undefined),
  };
}
