import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { cCompiler, describeWith, longRun, program } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { NATIVE_FOLDER, withSources } from '../src/build/compile';
import { BINARY_SAMPLE, PROGRAMS, SUITES, usePrograms } from './programs';

const RUNS = [
  ...SUITES.map((suite) => [suite]),
  ...['keep_signals', 'call_at_exit', 'lose_server', 'lack_server'].map((action) => ['guest', action]),
  ['guest', 'use_from_threads', '400'],
];

for (const sanitizer of ['address,undefined', 'thread']) {
  describeWith([longRun, cCompiler], `under -fsanitize=${sanitizer}`, () => {
    const run = usePrograms({ cc: 'cc', flags: ['-g', `-fsanitize=${sanitizer}`, '-fno-sanitize-recover=all'] });
    it.each(RUNS.map((words) => words.join(' ')))('%s', (words) => {
      const [name, ...args] = words.split(' ');
      const { status, stderr } = run(
        name,
        args.length > 0 ? args : [BINARY_SAMPLE],
        args[0] === 'lack_server' ? { TEXELCL_NODE: '/no/node' } : {},
      );
      expect(status, stderr).toBe(0);
      expect(stderr).not.toContain('Sanitizer');
    });
  });
}

describeWith([longRun, cCompiler, program('clang-tidy'), program('clang-format')], 'the C', () => {
  it('passes clang-tidy', () => {
    const { status, stdout } = withSources(({ own }, flags) =>
      spawnSync('clang-tidy', ['--quiet', ...own, '--', ...flags], { encoding: 'utf8' }),
    );
    expect(status, stdout).toBe(0);
  });

  it('is laid out as clang-format would', () => {
    const files = [NATIVE_FOLDER, PROGRAMS].flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
    const { status, stderr } = spawnSync('clang-format', ['--dry-run', '--Werror', ...files], { encoding: 'utf8' });
    expect(status, stderr).toBe(0);
  });
});
