import { validateEveryPass, watchPasses } from '@texelcl/compiler/internal';
import { describeWith, longRun, openContext, pocl, webgpu } from '@texelcl/test-support';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { render } from '../src/code';
import { compareSeed, runsOn } from '../src/compare';
import { difference, execute } from '../src/execute';
import { generateProgram } from '../src/generate';
import { reduce } from '../src/reduce';

const seeds = (first, count) => Array.from({ length: count }, (_, index) => first + index);

const contexts = new Map();
function contextOf(device) {
  if (!contexts.has(device)) contexts.set(device, openContext(device));
  return contexts.get(device);
}

// A variant from the disk would go through no pass.
vi.stubEnv('TEXELCL_CACHE', 'off');
beforeAll(() => validateEveryPass());
afterAll(() => Promise.all([...contexts.values()].map(async (context) => (await context).dispose())));

async function expectAgreement(seed, devices) {
  expect((await compareSeed(seed, { runs: runsOn(devices), contextOf })).difference).toBeUndefined();
}

it('gives one program for one seed', () => {
  expect(render(generateProgram(7).source)).toBe(render(generateProgram(7).source));
  expect(render(generateProgram(7).source)).not.toBe(render(generateProgram(8).source));
});

it('writes functions that may not end and that stay calls, as only those can be run ahead', async () => {
  const { source, launch } = seeds(1, 100)
    .map(generateProgram)
    .find((program) => /partial\d+\(r\)/.test(render(program.source)));
  const compiledAlone = [];
  onTestFinished(watchPasses(({ functions }) => compiledAlone.push(functions[0].name)));
  await execute(await contextOf('cpu'), render(source), launch, {});
  expect(compiledAlone).toContainEqual(expect.stringMatching(/^partial/));
});

it('shows a planted fault, which the reducer keeps', async () => {
  const { source, launch } = generateProgram(9);
  const { length } = render(source);
  const run = async (text) => execute(await contextOf('cpu'), text, launch, {});
  const showsFault = async (text) =>
    difference(await run(text), await run(text.replaceAll('uint h = 0', 'uint h = 1'))) !== undefined;
  const reduced = await reduce(source, showsFault);
  expect(await showsFault(reduced)).toBe(true);
  expect(reduced.length).toBeLessThan(length / 2);
});

describeWith([webgpu, pocl], 'random kernels', () => {
  it.each(seeds(1, 12))('agree on every device for seed %i', (seed) =>
    expectAgreement(seed, ['cpu', 'webgpu', 'pocl']),
  );
});

describeWith([webgpu, longRun], 'more random kernels', () => {
  it('agree with the optimisations off and on, and give work to each of the optimiser’s passes', async () => {
    const [ran, applied] = [new Set(), new Set()];
    const stop = watchPasses(({ pipeline, pass, skipped }) => {
      if (pipeline === 'shared' || pipeline === 'gpu') ran.add(pass);
      if (!skipped) applied.add(pass);
    });
    try {
      for (const seed of seeds(13, 120)) await expectAgreement(seed, ['cpu', 'webgpu']);
    } finally {
      stop();
    }
    expect([...ran]).toEqual(expect.arrayContaining(['read-ahead', 'merge-rows', 'constant-tables']));
    expect([...ran].filter((pass) => !applied.has(pass))).toEqual([]);
  }, 1_200_000);
});
