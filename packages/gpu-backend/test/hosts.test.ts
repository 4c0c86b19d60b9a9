import { join } from 'node:path';
import { createGpuBackend } from '@texelcl/gpu-backend';
import { createContext, type DeviceInfo } from '@texelcl/runtime';
import { describeWith, longRun } from '@texelcl/test-support';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { compatibilityDevice, type Sample } from './host-scenarios';
import { HOSTS, type Host } from './hosts';

const NAN = 0x7fc00000;
const ONE = 0x3f800000;

const SAMPLES: Record<string, Sample & { expected: unknown }> = {
  'fmin and fmax pass over a NaN on either side': {
    body: `float n = as_float(in[0]), m = as_float(in[2]), x = as_float(in[1]), y = as_float(in[3]);
      o[0] = as_int(fmax(x, n)); o[1] = as_int(fmax(m, y)); o[2] = as_int(fmin(x, n)); o[3] = as_int(fmin(m, y));`,
    input: [NAN, ONE, NAN, ONE],
    expected: [ONE, ONE, ONE, ONE],
  },
  // (1 + 2^-12)^2 - (1 + 2^-11) is 2^-24.
  'fma rounds once': {
    body: 'o[0] = as_int(fma(as_float(in[0]), as_float(in[1]), as_float(in[2])));',
    input: [0x3f800800, 0x3f800800, 0xbf801000 | 0],
    expected: [0x33800000, 0, 0, 0],
  },
  'compare and exchange': {
    body: 'o[1] = atomic_cmpxchg(o, 0, 5); o[2] = atomic_cmpxchg(o, 0, 6);',
    input: [0],
    expected: [5, 0, 5, 0],
  },
  'an unrolled loop holds an index out of range and a division by zero that it never reaches': {
    body: `int a[4]; for (int n = 0; n < 4; n++) a[n] = in[n]; a[in[4] & 3] = 24;
      for (int n = 0; n < 8; n++) if (n < in[5]) o[n] = a[n] / (4 - n);`,
    input: [8, 0, 10, 7, 1, 4],
    expected: [2, 8, 5, 7],
  },
  'a barrier in a loop that some work-items never enter': {
    body: `local int t[8]; int u64 = in[1]; if (i >= in[0]) return;
      for (int n = 0; n < u64; n++) { t[l] = n + l; barrier(CLK_LOCAL_MEM_FENCE); } o[l] = t[2 - l];`,
    input: [3, 5],
    global: 8,
    expected: [6, 5, 4, 0],
  },
  'a private array beyond 8 KiB is each work-item’s own': {
    body: `int a[2049]; for (int n = 0; n < in[0]; n++) a[n] = n + i; atomic_add(o, a[in[1]] - i); o[1] = a[in[2]] - i;`,
    input: [2049, 2048, 5],
    global: 600,
    expected: [600 * 2048, 5, 0, 0],
  },
  'a stoppable loop that ends gives its result': {
    body: 'for (int n = in[0]; n != 1; o[0]++) n = n % 2 ? 3 * n + 1 : n / 2;',
    input: [27],
    options: { stoppable: true },
    expected: [111, 0, 0, 0],
  },
  'an endless loop is stopped': {
    body: 'for (int n = in[0]; n != 1; o[0]++) n = n % 2 ? 3 * n + 1 : n / 2;',
    input: [0],
    global: 1024,
    options: { stoppable: 1 },
    expected: expect.stringMatching(/^CL_OUT_OF_RESOURCES: k: the loop at source.cl:2:\d+ was stopped/),
  },
  'an endless loop with a barrier is stopped': {
    body: 'local int t[8]; while (in[0]) { t[l] += l; barrier(CLK_LOCAL_MEM_FENCE); o[l] = t[7 - l]; }',
    input: [1],
    global: 8,
    options: { stoppable: 1 },
    expected: expect.stringContaining('was stopped'),
  },
};

function useHost(name: string): Host {
  let host: Host;
  beforeAll(async () => {
    host = await HOSTS[name].open(join(import.meta.dirname, 'host-scenarios.ts'));
  });
  afterAll(() => host.close());
  return { call: (...request) => host.call(...request), close: () => host.close() };
}

async function expectConformance(host: Host, shard: { index: number; count: number }, compatibility = false) {
  const outcome = await host.call<{ passed: number; others: string[] }>(
    'conform',
    { quick: true, shard },
    compatibility,
  );
  expect(outcome.others).toEqual([]);
  expect(outcome.passed).toBeGreaterThan(10);
}

for (const [name, { needs }] of Object.entries(HOSTS)) {
  describeWith(name === 'Firefox' ? [...needs, longRun] : needs, `WebGPU in ${name}`, () => {
    const host = useHost(name);

    if (name !== 'Dawn')
      it('knows lavapipe for a software adapter', async () => {
        expect(await host.call<DeviceInfo>('describeDevice')).toMatchObject({
          type: 'cpu',
          name: expect.stringMatching(/[a-z]/),
        });
      });

    it('gives the right results where implementations differ', async () => {
      const results = await host.call<unknown[]>(
        'runSamples',
        Object.values(SAMPLES).map(({ expected: _, ...sample }) => sample),
      );
      const named = (values: unknown[]) => Object.fromEntries(Object.keys(SAMPLES).map((key, at) => [key, values[at]]));
      expect(named(results)).toEqual(named(Object.values(SAMPLES).map(({ expected }) => expected)));
    });

    it('fails `prepare` with the shader compiler’s own message', async () => {
      expect(await host.call('prepareRefusedShader')).toMatch(/^CL_OUT_OF_RESOURCES: .*undeclared_name/s);
    });

    if (name !== 'Dawn')
      describeWith(longRun, 'a sample of the conformance suites', () =>
        it('passes', () => expectConformance(host, { index: 1, count: name === 'Firefox' ? 40 : 20 })),
      );
  });
}

describeWith(HOSTS.Dawn.needs, 'a device in compatibility mode', () => {
  const host = useHost('Dawn');

  it.each([
    [[1024], [128, 1, 1]],
    [
      [32, 32],
      [16, 8, 1],
    ],
    [
      [8, 8, 8],
      [8, 8, 2],
    ],
  ])('gives the range %j a work-group that fits', async (global, expected) => {
    const context = createContext(await createGpuBackend({ device: await compatibilityDevice() }));
    const program = await context.buildProgram(
      'kernel void k(global int *o) { for (int d = 0; d < 3; d++) o[d] = get_local_size(d); }',
    );
    const o = context.createBuffer({ size: 12 });
    context.queue.run(program.kernel(), [o], { global });
    expect([...(await context.queue.readBuffer(o, { into: new Int32Array(3) }))]).toEqual(expected);
    await context.dispose();
  });

  it('writes pixels of eight bytes, and reads an array of one layer', async () => {
    const context = createContext(await createGpuBackend({ device: await compatibilityDevice() }));
    const program = await context.buildProgram(`kernel void k(read_only image2d_array_t a, write_only image2d_t b) {
      write_imageui(b, (int2)(0), read_imageui(a, (int4)(0)) + 1);
    }`);
    const shape = { format: { order: 'RGBA', type: 'UNSIGNED_INT16' }, width: 1, height: 1 } as const;
    const a = context.createImage({ ...shape, type: '2d_array', arraySize: 1, data: Uint16Array.of(1, 2, 3, 4) });
    const b = context.createImage(shape);
    context.queue.run(program.kernel(), [a, b], { global: 1 });
    expect([...(await context.queue.readImage(b, { into: new Uint16Array(4) }))]).toEqual([2, 3, 4, 5]);
    await context.dispose();
  });

  describeWith(longRun, 'a sample of the conformance suites', () =>
    it('passes', () => expectConformance(host, { index: 1, count: 20 }, true)),
  );
});
