/** Files that release 0.1.0 wrote or ran. The playground's tests have its links and saved work. */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { IMAGE_SUITES, selectCases } from '@texelcl/cts-runner';
import { expect, it } from 'vitest';
import { useTexelcl } from '../../../apps/cli/test/texelcl';
import { RELEASED_FOLDER } from '../src/reports';

const { folder, texelcl } = useTexelcl();
cpSync(join(RELEASED_FOLDER, '0.1.0/stored'), folder, { recursive: true });
const json = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));

it('runs a job file', async () => {
  expect(await texelcl('run', 'job.json', '--device', 'cpu')).toMatchObject({ status: 0 });
  // Pixels 1, 2, 3 and 3 of row 1 give 117, 217, 317 and 317, which neighbours exchange, double and add to the table.
  expect(json('out.json')).toEqual([10434, 20234, 10634, 20634]);
});

it('writes reflection with every field that it had', async () => {
  expect(await texelcl('compile', 'sample.cl', '-D', 'BLUE=7', '--kernel', 'gather')).toMatchObject({ status: 0 });
  // Places in the launch block and in the shader are for a host to look up, so only their types must stay.
  const LOOKED_UP = ['offset', 'bytes', 'binding', 'elementBytes'];
  const stored = JSON.parse(readFileSync(join(folder, 'reflection.json'), 'utf8'), (key, value) =>
    LOOKED_UP.includes(key) && typeof value === 'number' ? expect.any(Number) : value,
  );
  expect(json('gather.reflection.json')).toMatchObject(stored);
});

it('reads a conformance report whole, holds it to its expectations, and still has its cases', async () => {
  const merge = ['cts', '--merge', 'conformance-report.json', '--report', 'again.json'];
  expect(await texelcl(...merge, '--expect', 'expectations.txt')).toMatchObject({ status: 0 });
  expect(await texelcl(...merge)).toMatchObject({ status: 1 });
  const report = json('conformance-report.json');
  expect(json('again.json')).toEqual(report);
  expect(selectCases(IMAGE_SUITES, { queries: report.results.map(({ query }) => query) }).unmatched).toEqual([]);
});
