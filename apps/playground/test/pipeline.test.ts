/** How a project's job follows its source, and how steps are inserted, removed and rewired. Each case runs the kernels. */
import 'fake-indexeddb/auto';
import type { Context } from '@texelcl/runtime';
import { openContext } from '@texelcl/test-support';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import {
  insertStepAfter,
  rebind,
  rebindToNew,
  removeStep,
  renameObject,
  switchKernel,
} from '../src/pipeline/edit-steps';
import { withArguments } from '../src/pipeline/fit-job';
import { argumentsOf } from '../src/project/project';
import { HeadlessTab } from './headless-tab';
import { ADD_ONE, COPY, FOREIGN, filter, INVERT_BYTES, PRIMARIES, SCALE_AND_LIFT, solid } from './kernels';

let context: Context;
let tab: HeadlessTab;
beforeAll(async () => {
  context = await openContext('cpu');
});
beforeEach(() => {
  tab = new HeadlessTab(context);
});
afterAll(() => context.dispose());

const addStep = (after: number): void => tab.edit((job, kernelsOf) => insertStepAfter(job, after, kernelsOf));
const set = (step: number, args: Record<string, unknown>): void => tab.edit((job) => withArguments(job, step, args));
const kernels = (): (string | undefined)[] => tab.job.steps.map(({ kernel }) => kernel);

describe('a job of two steps, as its source is edited', () => {
  /** (200, 100, 0) x 0.5 + 0.2 x 255 */
  const EXPECTED = [151, 101, 51];
  const [SCALE, LIFT] = SCALE_AND_LIFT.split(/(?<=\n)/);
  beforeEach(async () => {
    await tab.create(SCALE_AND_LIFT, await solid([200, 100, 0]));
    addStep(0);
    set(0, { gain: 0.5 });
    set(1, { bias: 0.2 });
  });

  it.each([
    ['the first kernel is renamed', SCALE.replace('scale', 'dim') + LIFT],
    ['both kernels are renamed at once', SCALE.replace('scale', 'dim') + LIFT.replace('lift', 'raise')],
    ['the kernels change places', LIFT + SCALE],
    ['a kernel is added between them', SCALE + COPY + LIFT],
    ['an output is renamed', SCALE.replaceAll('dst', 'half_way') + LIFT],
    ['an input is renamed', SCALE + LIFT.replaceAll('src', 'scaled')],
    ['every parameter is renamed', SCALE.replaceAll('src', 'a').replaceAll('dst', 'b').replaceAll('gain', 'k') + LIFT],
    ['a kernel and its number are renamed', SCALE.replace('scale', 'dim').replaceAll('gain', 'factor') + LIFT],
    ['a parameter is put first', SCALE.replace('(read', '(int unused, read') + LIFT],
  ])('gives the same picture when %s, and when that is undone', async (_, edited) => {
    for (const source of [edited, SCALE_AND_LIFT]) {
      expect(await tab.type(source)).toBe(true);
      expect(tab.problems).toEqual([]);
      expect(await tab.colour()).toEqual(EXPECTED);
    }
  });

  it('follows a name through every key of its retyping', async () => {
    for (const name of ['scal', 'sc', '', 'l', 'lif', 'lift', 'lift2'])
      await tab.type(SCALE.replace('scale', name) + LIFT);
    expect(kernels()).toEqual(['lift2', 'lift']);
    expect(await tab.colour()).toEqual(EXPECTED);
  });

  it('follows a renaming that a reload came in the middle of', async () => {
    await tab.type(`${SCALE.replace('scale', 'dim')}${LIFT} typo`);
    await tab.reload();
    await tab.type(SCALE.replace('scale', 'dim') + LIFT);
    expect(await tab.colour()).toEqual(EXPECTED);
  });

  it('says that a kernel has gone, and has its settings when it returns', async () => {
    await tab.type(`// ${SCALE}${LIFT}`);
    expect(tab.problems).toEqual([expect.stringContaining("Step 1 runs 'scale', which is not in the source")]);
    await tab.reload();
    await tab.type(SCALE_AND_LIFT);
    expect(await tab.colour()).toEqual(EXPECTED);
  });

  it('has the value of a parameter that is taken out and put back', async () => {
    await tab.type(filter('scale', 'c') + LIFT);
    expect(await tab.colour()).toEqual([251, 151, 51]);
    await tab.type(SCALE_AND_LIFT);
    expect(await tab.colour()).toEqual(EXPECTED);
  });

  it('starts a pasted kernel afresh on the same picture, and has the old job after an undo', async () => {
    await tab.type('');
    await tab.type(FOREIGN);
    expect(tab.job.steps.map(argumentsOf)).toEqual([{ input: 'input', output: 'output', gain: 1 }]);
    expect(await tab.colour()).toEqual([200, 100, 0]);
    await tab.type(SCALE_AND_LIFT);
    expect(await tab.colour()).toEqual(EXPECTED);
  });

  it('says that a link no longer suits its parameter', async () => {
    await tab.type(`${SCALE}kernel void lift(read_only image3d_t src, write_only image2d_t dst, float bias) {}`);
    expect(tab.problems).toEqual([expect.stringMatching(/^Step 2 cannot give 'dst' to .*image3d_t src/)]);
  });
});

describe('the steps of a job', () => {
  beforeEach(async () => {
    await tab.create(PRIMARIES, await solid([0, 0, 0]));
    addStep(0);
    tab.edit((job, kernelsOf) => switchKernel(job, 1, { kernel: 'blue' }, kernelsOf));
  });

  it('pass through a step that is inserted, and round one that is removed', async () => {
    expect(await tab.colour()).toEqual([255, 0, 255]);
    addStep(0);
    expect(kernels()).toEqual(['red', 'green', 'blue']);
    expect(await tab.colour()).toEqual([255, 255, 255]);
    tab.edit((job, kernelsOf) => removeStep(job, 1, kernelsOf));
    expect(await tab.colour()).toEqual([255, 0, 255]);
    tab.edit((job, kernelsOf) => removeStep(job, 0, kernelsOf));
    expect(await tab.colour()).toEqual([0, 0, 255]);
  });

  it('warn of an image that is read and written at once, or read before it is written', () => {
    tab.edit((job) => rebind(job, tab.port(1, 'dst'), 'dst'));
    expect(tab.problems).toEqual([expect.stringContaining("Step 2 reads and writes 'dst' at once")]);
    tab.edit((job, kernelsOf) => rebindToNew(job, tab.port(1, 'dst'), kernelsOf));
    tab.edit((job, kernelsOf) => rebindToNew(job, tab.port(0, 'dst'), kernelsOf));
    expect(tab.problems).toEqual([expect.stringContaining("Step 2 reads 'dst', which no earlier step writes")]);
  });

  it('keep their links when an image is renamed, and refuse a name that is taken', async () => {
    tab.edit((job) => ({ ...job, steps: job.steps.with(1, { ...job.steps[1], global: 'dst.width x dst.height' }) }));
    tab.edit((job) => renameObject(job, 'dst', 'reddened'));
    expect(await tab.colour()).toEqual([255, 0, 255]);
    expect(() => renameObject(tab.job, 'src', 'reddened')).toThrow("there is already an image or buffer 'reddened'");
    expect(() => renameObject(tab.job, 'src', '2nd')).toThrow('does not start with a digit');
  });
});

describe('buffers', () => {
  it('chain from step to step, and keep their values when their count changes', async () => {
    await tab.create(ADD_ONE);
    tab.edit((job) => ({ ...job, buffers: { from: { values: [5, 6], size: 3 }, to: { size: 3 } } }));
    addStep(0);
    expect((await tab.run()).buffers).toEqual({ to: '6, 7, 1', to2: '7, 8, 2' });
  });

  it.each([
    ['uchar4 on two axes', INVERT_BYTES, 'UNORM_INT8', [55, 155, 255, 255]],
    [
      'float4 on one axis, without const',
      'kernel void twice(global float4 *a, global float4 *b) { b[get_global_id(0)] = 255 * a[get_global_id(0)]; }',
      'FLOAT',
      [200, 100, 0, 255],
    ],
  ])('hold a picture of %s', async (_, source, type, last) => {
    await tab.create(source, await solid([200, 100, 0]));
    const { images, result, bytes } = await tab.run();
    const { descriptor } = images.find(({ name }) => name === result) ?? {};
    expect(descriptor).toMatchObject({ width: 4, height: 2, format: { order: 'RGBA', type } });
    const numbers = type === 'FLOAT' ? new Float32Array(bytes.slice().buffer) : bytes;
    expect([...numbers.slice(-4)].map(Math.round)).toEqual(last);
  });
});

it('passes on a mistyped side for the job to refuse', async () => {
  await tab.create(filter('sized', 'c', ', int width'), await solid([0, 0, 0]));
  expect(argumentsOf(tab.job.steps[0]).width).toBe('src.width');
  set(0, { width: 'sorc.width' });
  await tab.build();
  await expect(tab.run()).rejects.toThrow(/'sorc'.*'src'/);
});
