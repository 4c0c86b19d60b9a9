/** The cases of `texelcl bench`, at an odd size: darktable's kernels and our own, against PoCL and under the checker. */

import { join } from 'node:path';
import { CASES } from '@texelcl/bench';
import { compareTrials, examplesFolder, loadCase, Noise, Trial } from '@texelcl/bench/internal';
import { FORCE_OPTIMIZATIONS } from '@texelcl/compiler/internal';
import { buildJob } from '@texelcl/jobs';
import { darktable, describeOnDevices, describeWith, openContext, pocl } from '@texelcl/test-support';
import { afterAll, describe, expect, test } from 'vitest';
import { jobFromCommandLine } from '../src/job-from-flags';

const [width, height] = [67, 45];
const EXACT = { filtering: 'exact' };
const noise = new Noise();
const load = (each, folder) => loadCase(each, { width, height, noise, folder });

/** The example job files that no case runs, made small. */
const EXAMPLES = {
  'blur.json': { arg: [['src', join(examplesFolder(), 'landscape.jpg')]], global: '67x45' },
  'edges.json': { global: '67x45' },
  'landscape.json': { size: [['dst', '67x45']] },
  'volume.json': {
    size: [
      ['volume', '24x24x24'],
      ['dst', '67x45'],
    ],
  },
};
const loadExample = (name) => jobFromCommandLine([join(examplesFolder(), name)], EXAMPLES[name]);

function matchPocl(cases, folder) {
  let driver: ReturnType<typeof openContext> | undefined;
  const expected = new Map();
  afterAll(async () => (await driver)?.dispose());
  describeOnDevices('with the optimisations forced on matches PoCL', (device) => {
    // The software adapter takes ten seconds to compile the landscape.
    const affordable = cases.filter(({ name }) => device.name === 'cpu' || name !== 'landscape.json');
    test.each(affordable)('$name', async (each) => {
      const loaded = await (each.load?.() ?? load(each, folder));
      driver ??= openContext('pocl');
      if (!expected.has(each)) expected.set(each, await Trial.start(loaded, await driver, EXACT));
      const ours = await Trial.start(loaded, device.context, { ...EXACT, ...FORCE_OPTIMIZATIONS });
      const { matches, objects } = await compareTrials(each, ours, expected.get(each), EXACT);
      expect(matches, JSON.stringify(objects)).toBe(true);
      const last = Object.keys(objects).at(-1);
      expect((await ours.prepared.read(last)).some((byte) => byte !== 0)).toBe(true);
      ours.dispose();
    });
  });
}

const TRUE_REPORTS = {
  // The first pass leaves lanes unset. Another kernel of darktable's fills in the border, and another clears the grid.
  ppg_demosaic: ['uninitialized-variable', 'uninitialized-image'],
  splat: ['uninitialized-buffer'],
  // It computes alpha from a lane that it never sets.
  filmic_inpaint_noise: ['uninitialized-variable'],
};

function passChecker(cases, folder) {
  describeOnDevices(
    'has no undefined behaviour',
    (device) => {
      test.each(cases)('$name', async (each) => {
        const built = await buildJob(await (each.load?.() ?? load(each, folder)), device.context, { check: true });
        const events = (await built.prepare()).run();
        await device.context.queue.finish();
        const kinds = events.flatMap(({ reports }) => reports.map(({ kind }) => kind));
        expect(kinds).toEqual(TRUE_REPORTS[each.name] ?? []);
      });
    },
    ['cpu'],
  );
}

const DARKTABLE = CASES.filter(({ group }) => group === 'darktable');
const OURS = [
  ...CASES.filter(({ group }) => group !== 'darktable'),
  ...Object.keys(EXAMPLES).map((name) => ({
    name,
    load: () => loadExample(name),
    compare: ['dst'],
    bound: () => ({ codes: 1 }),
  })),
];

describeWith([pocl, darktable], "darktable's kernel", (_, folder) => matchPocl(DARKTABLE, folder));
describeWith([darktable], "darktable's kernel", (folder) => passChecker(DARKTABLE, folder));
describeWith([pocl], 'our kernel', () => matchPocl(OURS, examplesFolder()));
describe('our kernel', () => passChecker(OURS, examplesFolder()));
