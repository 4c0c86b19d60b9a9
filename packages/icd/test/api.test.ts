import { cCompiler, describeWith, webgpu } from '@texelcl/test-support';
import { beforeAll, describe, expect, it } from 'vitest';
import { BINARY_SAMPLE, SUITES, testsIn, usePrograms } from './programs';

describeWith(cCompiler, 'a C program', () => {
  const run = usePrograms();
  for (const [device, needs] of [
    ['cpu', []],
    ['webgpu', [webgpu]],
  ] as const) {
    describeWith(needs, `on ${device}`, () => {
      describe.each(SUITES)('%s', (suite) => {
        let ended: ReturnType<typeof run>;
        beforeAll(() => {
          ended = run(suite, [BINARY_SAMPLE], { TEXELCL_DEVICE: device });
        });
        it.each(testsIn(suite))('%s', (name) => expect(ended.stdout, ended.stderr).toContain(`passed: ${name}\n`));
        it('ends in silence', () => expect(ended).toMatchObject({ status: 0, stderr: '' }));
      });
    });
  }
});
