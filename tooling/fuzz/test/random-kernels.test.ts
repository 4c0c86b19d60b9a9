import type { Context } from '@texelcl/runtime';
import { describeWith, openContext, pocl, webgpu } from '@texelcl/test-support';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { render } from '../src/code';
import { difference, execute } from '../src/execute';
import { generateProgram } from '../src/generate';
import { reduce } from '../src/reduce';

it('gives one program for one seed', () => {
  expect(render(generateProgram(7).source)).toBe(render(generateProgram(7).source));
  expect(render(generateProgram(7).source)).not.toBe(render(generateProgram(8).source));
});

describeWith([webgpu, pocl], 'random kernels', () => {
  let contexts: Context[];
  beforeAll(async () => {
    contexts = [await openContext('cpu'), await openContext('webgpu'), await openContext('pocl')];
  });
  afterAll(() => Promise.all(contexts.map((context) => context.dispose())));

  it.each(Array.from({ length: 12 }, (_, index) => index + 1))('agree on every device for seed %i', async (seed) => {
    const { source, returnsEarly } = generateProgram(seed);
    const [cpu, ...others] = returnsEarly ? contexts.slice(0, 2) : contexts;
    const expected = await execute(cpu, render(source), seed % 2 === 1);
    for (const other of others) expect(difference(expected, await execute(other, render(source)))).toBeUndefined();
  });

  it('show a planted fault, which the reducer keeps', async () => {
    const [cpu] = contexts;
    const { source } = generateProgram(9);
    const { length } = render(source);
    const showsFault = async (text: string) =>
      difference(await execute(cpu, text), await execute(cpu, text.replaceAll('uint h = 0', 'uint h = 1'))) !==
      undefined;
    const reduced = await reduce(source, showsFault);
    expect(await showsFault(reduced)).toBe(true);
    expect(reduced.length).toBeLessThan(length / 2);
  });
});
