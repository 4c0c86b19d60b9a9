import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium, describeWith, openPage, REPOSITORY_ROOT } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { ITEMS, stopAndGoOn, sumOfLaunches } from './scenarios';

const SUM = ITEMS * (5 + 45 + 190);
const STOPPED = { reason: 'TimeoutError', after: 45 };

describe('in Node', () => {
  it.each([1, 2, 5])('keeps commands in order on %i threads', async (threads) => {
    expect((await sumOfLaunches(threads)).sum).toBe(SUM);
  });

  it('stops a kernel that never ends, and goes on', async () => {
    expect(await stopAndGoOn()).toEqual(STOPPED);
  });

  it('lets a process end once its work is done, with nothing disposed', async () => {
    const script = `
      import { createCpuBackend } from '@texelcl/cpu-backend';
      import { createContext } from '@texelcl/runtime';
      const context = createContext(await createCpuBackend());
      const program = await context.buildProgram('kernel void k(global int *a, int n) { while (n--) *a += n; }');
      const a = context.createBuffer({ size: 4 });
      context.queue.run(program.kernel(), [a, 100], { global: 1 });
      context.queue.readBuffer(a, { into: new Int32Array(1) }).then(([sum]) => console.log(String(sum)));`;
    const flags = ['--import', 'tsx', '--input-type=module', '--eval', script];
    const { stdout } = await promisify(execFile)(process.execPath, flags, { cwd: REPOSITORY_ROOT, timeout: 120_000 });
    expect(stdout).toBe('4950\n');
  });
});

describeWith([chromium], 'in a page', () => {
  it.each([
    ['shares memory between threads if it is isolated', true, '3 threads'],
    ['has one worker if it is not', false, '1 thread'],
  ])('%s', async (_, isolated, threads) => {
    const tab = await openPage({ entry: join(import.meta.dirname, 'scenarios.ts'), isolated });
    try {
      expect(await tab.call('sumOfLaunches', 3)).toEqual({ sum: SUM, device: `WebAssembly SIMD, ${threads}` });
      expect(await tab.call('stopAndGoOn')).toEqual(STOPPED);
    } finally {
      await tab.close();
    }
  });
});
