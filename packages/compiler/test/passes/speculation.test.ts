// A statement after an early exit may not run, and what is run early must be safe to.
import { FORCE_OPTIMIZATIONS } from '@texelcl/compiler/internal';
import { describeOnDevices } from '@texelcl/test-support';
import { expect, it } from 'vitest';

async function run({ context }, source, { length, range, scalars = [], options = {} }) {
  const out = context.createBuffer({ size: 4 * length });
  const program = await context.buildProgram(source, options);
  context.queue.run(program.kernel('k'), [out, ...scalars], range);
  return [...(await context.queue.readBuffer(out, { into: new Int32Array(length) }))];
}

const stores = (exit) => `t[0] = 1; t[1] = 2; if (!strong) ${exit}; t[0] = 10; t[1] = 20;`;
const FILLS = {
  return: 'weights(t, strong);',
  break: `do { ${stores('break')} } while (0);`,
  continue: `for (int n = 0; n <= o[i]; n++) { ${stores('continue')} }`,
  goto: `${stores('goto done')} done:;`,
};

const STEPS = `int steps(int n) {
  int c = 0;
  while (n != 1) { n = n & 1 ? 3 * n + 1 : n / 2; c++; }
  return (int)(pow((float)c, 0.9f) + 0.5f) & 31;
}`;

describeOnDevices('the optimiser', (device) => {
  it.each(Object.keys(FILLS).flatMap((exit) => [2, 81].map((length) => [exit, length])))(
    'skips the constant stores after a %s, in an array of %i',
    async (exit, length) => {
      const source = `void weights(int *t, int strong) { ${stores('return')} }
        kernel void k(global int *o) { int i = get_global_id(0), strong = i >= 2, t[${length}]; ${FILLS[exit]} o[i] = t[i & 1]; }`;
      expect(await run(device, source, { length: 4, range: { global: 4 } })).toEqual([1, 2, 10, 20]);
    },
  );

  it('leaves an array zero where the branch that fills it is not taken', async () => {
    const source = `kernel void k(global int *o) { int i = get_global_id(0), t[81]; if (i >= 2) { t[0] = 10; t[1] = 20; } o[i] = t[i & 1]; }`;
    expect(await run(device, source, { length: 4, range: { global: 4 } })).toEqual([0, 0, 10, 20]);
  });

  it.each([
    ['an address', 'for (int j = n; j > 0; j--) hist[32 * get_global_id(0) + steps(j)] += 1;'],
    [
      'a test',
      'for (int j = n; steps(j) > 0 || hist[32 * get_global_id(0)]++ < 0; j--) hist[32 * get_global_id(0) + steps(j)] += 1;',
    ],
  ])('makes no call for %s of a trip that never happens', async (_, loop) => {
    const source = `${STEPS} kernel void k(global int *hist, int n) { ${loop} }`;
    // From 1 to 5 it takes 0, 1, 7, 2 and 5 steps, which to the power of 0.9 round to 0, 1, 6, 2 and 4.
    const expected = [1, 1, 1, 0, 1, 0, 1, 0];
    for (const options of [
      {},
      { disableOptimizations: [...FORCE_OPTIMIZATIONS.disableOptimizations, 'specialize-scalars'] },
    ]) {
      const bins = await run(device, source, { length: 32 * 256, range: { global: 256 }, scalars: [5], options });
      expect(bins.slice(32 * 255, 32 * 255 + 8)).toEqual(expected);
    }
  });

  it('enters no loop for a work-group beyond the launch', async () => {
    const source = `kernel void k(global int *o, int n) {
      if (get_group_id(1) >= get_num_groups(1)) while (n > 0);
      o[get_global_id(1)] = get_local_id(1) + 1;
    }`;
    const range = { global: [1, 6], local: [1, 2] };
    const launch = { length: 6, range, scalars: [99], options: FORCE_OPTIMIZATIONS };
    expect(await run(device, source, launch)).toEqual([1, 2, 1, 2, 1, 2]);
  });
});
