import { describeOnDevices } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { counting, expectedOf, runCase } from './case';
import { CASES } from './cases';

describeOnDevices(
  'what WGSL lacks',
  (device) => {
    const cases = Object.entries(CASES).filter(([, { oursOnly }]) => device.name !== 'pocl' || !oursOnly);
    it.each(cases)('%s', async (_, each) => {
      expect(await runCase(device.context, each)).toEqual(expectedOf(each));
    });

    it('takes more buffers than an adapter binds, of several types, some written', async () => {
      const { context } = device;
      const names = Array.from({ length: 24 }, (_, index) => `b${index}`);
      const typeOf = (index: number) => ['int', 'int4', 'short'][index % 3];
      const source = `constant int table[100] = {[99] = 1000};
        kernel void many(${names.map((name, k) => `global ${typeOf(k)} *${name}`)}) {
          int i = get_global_id(0), sum = table[99 - i];
          ${names.map((name, k) => `sum += ${name}[i]${k % 3 === 1 ? '.w' : ''};`).join('')}
          b21[i] = sum; b22[i] = sum; b23[i] = sum; atomic_inc(b18 + 3); }`;
      const buffers = names.map((_, k) => context.createBuffer({ data: counting(4, k) }));
      context.queue.run((await context.buildProgram(source)).kernel(), buffers, { global: 1 });
      const read = async (k: number) => [...(await context.queue.readBuffer(buffers[k], { into: new Int32Array(4) }))];
      const sum = 1000 + (23 * 24) / 2 + 8 * 3;
      expect(await read(18)).toEqual([18, 19, 20, 22]);
      expect(await read(20)).toEqual([20, 21, 22, 23]);
      expect(await read(21)).toEqual([sum, 22, 23, 24]);
      expect(await read(22)).toEqual([sum, sum, sum, sum]);
      expect(await read(23)).toEqual([sum, 24, 25, 26]);
    });

    it('sees a write through one argument in another that has the same buffer', async () => {
      const { context } = device;
      const source = `kernel void alias(global int *a, global const int *b, global int4 *c) {
        a[0] = 7; a[1] = b[0] + 1; a[0] = 9; a[2] = b[0]; c[1] = b[1]; }`;
      const buffer = context.createBuffer({ data: new Int32Array(8) });
      context.queue.run((await context.buildProgram(source)).kernel(), [buffer, buffer, buffer], { global: 1 });
      expect([...(await context.queue.readBuffer(buffer, { into: new Int32Array(8) }))]).toEqual([
        9, 8, 9, 0, 8, 8, 8, 8,
      ]);
    });

    it('reads arguments of every shape by value, also at an index known only at run time', async () => {
      const { context } = device;
      const struct = 'typedef struct { char c; float3 v; short list[3]; long l; } S;';
      const parameters = '(global int *o, char c, S s, uchar2 pair, long l, float8 wide, int at)';
      const common =
        'o[0] = c; o[1] = s.c; o[2] = s.v.z; o[3] = s.l >> 32; o[4] = pair.y; o[5] = l >> 33; o[6] = wide.s6;';
      const program = await context.buildProgram(`${struct}
        kernel void fixed${parameters} { ${common} o[7] = s.list[2]; }
        kernel void indexed${parameters} { ${common} o[7] = s.list[at]; }`);
      const s = { c: -2, v: [1, 2, 3], list: [4, 5, -6], l: 7n << 32n };
      for (const name of ['fixed', 'indexed']) {
        const o = context.createBuffer({ size: 32 });
        context.queue.run(program.kernel(name), [o, -1, s, [8, 200], -(1n << 40n), [...counting(8)], 2], { global: 1 });
        const result = await context.queue.readBuffer(o, { into: new Int32Array(8) });
        expect([...result]).toEqual([-1, -2, 3, 7, 200, -128, 6, -6]);
      }
    });
  },
  ['cpu', 'webgpu', 'pocl'],
);
