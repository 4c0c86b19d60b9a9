import { readFileSync } from 'node:fs';
import { compileProgram, type ExportOptions, exportKernel } from '@texelcl/compiler';
import { dumpIr, emitWgsl, watchPasses } from '@texelcl/compiler/internal';
import { describeOnDevices } from '@texelcl/test-support';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Builder } from '../../src/ir/builder';
import { u32 } from '../../src/ir/constants';
import { U32, VOID } from '../../src/ir/types';
import { validateBody, validateFunction } from '../../src/ir/validate';
import { caseSource, counting } from './case';
import { CASES } from './cases';

const sourceOf = (name: string) => readFileSync(new URL(`snapshots/${name}.cl`, import.meta.url), 'utf8');
const ONE_GROUP = { dimensions: 1, localSize: [4, 1, 1] } as const;

describe('every pass of the WGSL target leaves valid IR', () => {
  it.each(Object.entries(CASES))('%s', (_, each) => {
    const passes: string[] = [];
    onTestFinished(
      watchPasses(({ pass, functions }) => {
        passes.push(pass);
        for (const fn of functions) expect(() => validateFunction(fn), pass).not.toThrow();
      }),
    );
    const kernel = compileProgram(caseSource(each), { options: each.options }).kernel('test');
    const args = kernel.reflection.parameters.map((_, allocation) => ({ kind: 'buffer', allocation }) as const);
    const options = { stopAfterTrips: 1000, maxPrivateBytes: 8192, maxComputeWorkgroupStorageSize: 32 };
    emitWgsl(kernel, { args, ...ONE_GROUP }, options);
    expect(passes.at(-1)).toBe('near-breaks');
  });
});

describe('the validator', () => {
  const store = { name: 'store', parameters: [U32], result: VOID, effect: 'writes' } as const;

  it.each<[string, (b: Builder) => unknown]>([
    ['is ill-typed', (b) => b.target(store, [])],
    ['is ill-typed', (b) => b.target({ ...store, effect: 'none' }, [u32(1)])],
    [
      "has the undeclared property 'text'",
      (b) => b.add(Object.assign({ op: 'barrier', type: VOID, args: [u32(1)] } as const, { text: '' })),
    ],
    [
      'uses a value that is out of scope',
      (b) =>
        b.target(
          store,
          b.body(() => b.op('not', u32(1))),
        ),
    ],
  ])('finds a node that %s (%#)', (fault, build) => {
    const builder = new Builder();
    expect(() => validateBody(builder.body(() => build(builder)))).toThrow(fault);
  });
});

describe('snapshots', () => {
  it.each<[string, ExportOptions]>([
    ['brighten', { textures: { src: 'rgba8unorm', dst: 'rgba8unorm' }, localSize: [8, 8, 1] }],
    ['compensated_sum', ONE_GROUP],
    ['early_return', ONE_GROUP],
  ])('%s', async (name, options) => {
    const kernel = compileProgram(sourceOf(name)).kernel(name);
    let last = '';
    dumpIr(kernel, 'wgsl', options, ({ text }) => {
      last = text ?? last;
    });
    await expect(`${last}\n`).toMatchFileSnapshot(`snapshots/${name}.ir`);
    await expect(exportKernel(kernel, options).wgsl).toMatchFileSnapshot(`snapshots/${name}.wgsl`);
  });
});

describeOnDevices('the kernels of the snapshots', (device) => {
  it.each([
    // 0 + 1 + ... + 14 is 105, and floats near 1e8 are 8 apart.
    ['compensated_sum', [104, -1, 0, 0]],
    ['early_return', [8, 9, 7, 0]],
  ])('%s runs', async (name, expected) => {
    const { context } = device;
    const program = await context.buildProgram(sourceOf(name));
    const o = context.createBuffer({ size: 16 });
    context.queue.run(
      program.kernel(),
      { o, n: context.createBuffer({ data: counting(16) }) },
      { global: 4, local: 4 },
    );
    expect([...(await context.queue.readBuffer(o, { into: new Int32Array(4) }))]).toEqual(expected);
  });
});

it("a kernel's shader does not depend on what was compiled before it", () => {
  const source = `float curve(float x) { return pow(x, 2.2f) + sin(x); }
    kernel void a(global float *o) { printf("a %f\\n", curve(o[0])); }
    kernel void b(global long *o) { printf("b %ld\\n", o[0] / o[1]); o[2] = curve(o[3]); }`;
  const compile = (names: string[]) => {
    const program = compileProgram(source);
    return Object.fromEntries(names.map((name) => [name, exportKernel(program.kernel(name))]));
  };
  expect(compile(['b', 'a'])).toEqual(compile(['a', 'b']));
});
