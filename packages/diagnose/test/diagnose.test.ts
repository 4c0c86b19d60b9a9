import { compareJob, comparisonText, findWriter, traceText, traceWorkItem } from '@texelcl/diagnose';
import { buildJob } from '@texelcl/jobs';
import {
  cCompiler,
  describeOnDevices,
  describeWith,
  longRun,
  openContext,
  pocl,
  runCProgram,
  webgpu,
} from '@texelcl/test-support';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { filter, input, load, pixels, planted } from './jobs';

let cpu: Awaited<ReturnType<typeof openContext>>;
beforeAll(async () => {
  cpu = await openContext('cpu', { onReport: () => {} });
});
afterAll(() => cpu.dispose());

async function against(other, job) {
  const context = await other;
  try {
    return await compareJob(await job, [cpu, context], { checker: cpu });
  } finally {
    await context.dispose();
  }
}

describeOnDevices(
  'a trace',
  (device) => {
    it('follows images and samplers through headers, macros, typedefs and helpers, and changes nothing', async () => {
      const files = {
        'tap.h':
          'typedef sampler_t how;\nfloat4 tap(image2d_t, how, float2);\n#define TAP(image, s, p) tap(image, s, p)\n',
        'k.cl': `\uFEFF#include "tap.h"\r
float4 tap(image2d_t image, how sampler, float2 p) { return read_imagef(image, sampler, p); }\r
kernel void k(image2d_t a, image2d_t b, sampler_t given, write_only image2d_t dst, global int *count) {
  const sampler_t own = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  barrier(CLK_GLOBAL_MEM_FENCE);
  float4 color = TAP(a, given, read_imagef(b, at).xy) + TAP(b, own, (float2)(-1));
  write_imagef(dst, at + (int2)(0, 1), color.x);
  atomic_inc(count);
}`,
      };
      const args = {
        a: input('RGBA/UNORM_INT8'),
        b: input('RGBA/FLOAT'),
        given: 'normalized,repeat,nearest',
        dst: { size: '16x8' },
        count: { size: 1 },
      };
      const built = await buildJob(
        await load(files, { steps: [{ args, global: '16x8', local: '4x4' }] }),
        device.context,
      );
      const job = await built.prepare();
      const trace = await traceWorkItem(device.context, job.steps[0], [5, 2]);

      const [x, y] = new Float32Array(pixels('RGBA/FLOAT').buffer).subarray(4 * (2 * 16 + 5));
      expect(trace.accesses).toMatchObject([
        {
          kind: 'read',
          image: 'b',
          place: { file: 'k.cl', line: 7 },
          read: { coord: [5, 2] },
          diagnosis: { verdict: 'correct' },
        },
        {
          image: 'a',
          place: { line: 2 },
          read: { coord: [x, y], sampler: { addressing: 'repeat', normalized: true } },
          diagnosis: { verdict: 'correct' },
        },
        { image: 'b', read: { coord: [-1, -1], sampler: { addressing: 'clamp' } }, value: [0, 0, 0, 0] },
        { kind: 'write', image: 'dst', coord: [5, 3], value: Array(4).fill(trace.accesses[1].value[0]) },
      ]);
      expect(traceText(trace)).toContain(
        "k.cl:8:3: write_imagef to 'dst'\n   write_imagef(dst, at + (int2)(0, 1), color.x);",
      );
      expect([...(await job.read(job.steps[0].writes[1]))]).toEqual([0, 0, 0, 0]);
      await expect(traceWorkItem(device.context, job.steps[0], [16, 0])).rejects.toThrow('has no work-item (16, 0)');
    });

    it('lists buffer accesses, however they are written, and finds who writes an element', async () => {
      const source = `typedef struct { int id; float4 color; } Item;
        int next(void) { return get_global_id(0) + 1; }
        void bump(global uchar *p) { (*p)--; }
        kernel void k(global const float *in, global Item *items, global uchar *bytes, global half *halves, global int *count) {
          size_t i = get_global_id(0);
          global const float *row = &in[4];
          items[3 - i].color.y = row[next()] * result;
          bump(bytes + i);
          vstore_half2(vload2(i, in), i, halves);
          if (i == 2) atomic_add(count + 1, sizeof(in[0]));
        }`;
      const args = [
        { values: [0, 1, 2, 3, 4, 5, 6, 7, 8] },
        { size: 4 },
        { values: [9, 9, 0, 9] },
        { size: 8 },
        { values: [0, 5] },
      ];
      const program = { sources: ['k.cl'], options: '-D result=2' };
      const built = await buildJob(
        await load({ 'k.cl': source }, { program, steps: [{ args, global: 4 }] }),
        device.context,
      );
      const [step] = (await built.prepare()).steps;
      const trace = await traceWorkItem(device.context, step, [2]);
      expect(
        trace.bufferAccesses.map(({ kind, buffer, byteOffset, value }) => [kind, buffer, byteOffset, ...value]),
      ).toEqual([
        ['load', 'in', 28, 7],
        ['store', 'items', 48, 14],
        ['load', 'bytes', 2, 0],
        ['store', 'bytes', 2, 255],
        ['load', 'in', 16, 4, 5],
        ['store', 'halves', 8, 4, 5],
        ['atomic', 'count', 4, 5],
      ]);
      expect(traceText(trace)).toMatch(
        /3 reads, 3 writes, 1 atomic\n\n1\. k.cl:7:\d+: read from 'in'\n.*\n +read +7 at \[7\], byte 28/,
      );
      expect(await findWriter(device.context, step, step.args[3], { element: 7 })).toEqual([3]);
      expect(await findWriter(device.context, step, step.args[1], { element: 0 })).toEqual([3]);
      expect(await findWriter(device.context, step, step.args[4], { element: 0 })).toBeUndefined();
    });
  },
  ['cpu', 'webgpu', 'pocl'],
);

describe('a trace', () => {
  const traceOf = async (job, workItem) =>
    traceWorkItem(cpu, (await (await buildJob(await job, cpu)).prepare()).steps[0], workItem);

  it('sees levels of detail, gradients, and a work-item’s own writes', async () => {
    const source = `kernel void k(image2d_t a, sampler_t s, read_write image2d_t b) {
      float4 sum = read_imagef(a, s, (float2)(0.5f), 1) + read_imagef(a, s, (float2)(0.5f), (float2)(0.25f, 0), (float2)(0));
      write_imagef(b, (int2)(0), sum);
      write_imagef(b, (int2)(99), read_imagef(b, (int2)(0)));
    }`;
    const args = { a: { ...input('RGBA/FLOAT'), mipmaps: true }, s: 'normalized,edge', b: { size: '1x1' } };
    const { accesses } = await traceOf(load({ 'k.cl': source }, { steps: [{ args }] }), [0, 0]);
    expect(accesses.map((access) => access.explanation?.lod?.clamped)).toEqual([1, 2, undefined, undefined, undefined]);
    expect(accesses[3]).toMatchObject({ value: accesses[2].value, diagnosis: { verdict: 'correct' } });
    expect(accesses[4].bytes).toBeUndefined();
  });

  it('finds who writes a pixel of a mip level', async () => {
    const source = `kernel void k(write_only image2d_t dst) { write_imagef(dst, (int2)(1, 0), get_global_id(0), 1); }`;
    const args = [{ size: '8x8', format: 'RGBA/FLOAT', mipmaps: true }];
    const [step] = (
      await (await buildJob(await load({ 'k.cl': source }, { steps: [{ args, global: 3 }] }), cpu)).prepare()
    ).steps;
    expect(await findWriter(cpu, step, step.args[0], { coord: [1, 0], level: 2 })).toEqual([2]);
  });

  it('follows calls into a unit that is linked', async () => {
    const files = {
      'k.cl': 'void put(global int *p); kernel void k(global int *out) { put(out + 1); }',
      'put.cl': 'void put(global int *p) { *p = 7; }',
    };
    const program = { sources: ['k.cl'], link: [{ sources: ['put.cl'] }] };
    const trace = await traceOf(load(files, { program, steps: [{ args: [{ size: 2 }], global: 1 }] }), [0]);
    expect(trace.bufferAccesses).toMatchObject([{ place: { file: 'put.cl' }, element: 1, value: [7] }]);
  });

  it('says when it is cut short', async () => {
    const trace = await traceOf(
      filter(
        'float4 s = 0; for (int i = 0; i < 5000; i++) s += read_imagef(src, edge, at + i); write_imagef(dst, at, s);',
      ),
      [0, 0],
    );
    expect([trace.truncated, trace.accesses.length]).toEqual([true, 4096]);
  });
});

describe('a comparison', () => {
  const SMOOTH =
    'write_imagef(dst, (int2)(15 - at.x, at.y), read_imagef(src, smooth, convert_float2(at) * 0.77f + 0.3f));';

  it('finds two equal devices identical', async () => {
    expect(await against(openContext('cpu'), filter(SMOOTH))).toMatchObject({
      verdict: 'identical',
      steps: [],
      outputs: [{ count: 0, total: 128 }],
    });
  });

  it('blames a device that is half a texel off, finds the work-item behind the pixel, and isolates the read', async () => {
    const comparison = await against(planted('read_imagef(i, s, c) read_imagef(i, s, (c) + 0.5f)'), filter(SMOOTH));
    const { finding } = comparison.decisiveStep;
    expect(comparison.verdict).toBe('device-fault');
    expect(finding).toMatchObject({
      device: 1,
      workItem: [15 - finding.element.at[0], finding.element.at[1]],
      minimalCase: { reproduces: true },
    });
    expect(finding.diagnosis.causes.map(({ mistake }) => mistake)).toEqual(['half-texel-offset']);
    expect(comparison.outputs[0].heatMap.descriptor).toMatchObject({ width: 16, height: 8 });
  });

  it('blames a device that truncates what it writes', async () => {
    const comparison = await against(
      planted('write_imagef(i, p, c) write_imagef(i, p, floor((c) * 255.0f) / 255.0f)'),
      filter(SMOOTH),
    );
    expect(comparison).toMatchObject({
      verdict: 'device-fault',
      outputs: [{ largest: 1 }],
      decisiveStep: { finding: { device: 1, minimalCase: { reproduces: true } } },
    });
    expect(comparisonText(comparison)).toContain('breaks the specification in write_imagef at k.cl:4:3');
  });

  it('puts a small difference in arithmetic down to precision, and does not call a large one legal', async () => {
    const job = () => filter('write_imagef(dst, at, sin(read_imagef(src, edge, at)));', { from: 'RGBA/FLOAT' });
    const close = await against(planted('sin(x) (sin(x) * 1.0000001f)'), job());
    expect(close).toMatchObject({ verdict: 'legal', decisiveStep: { finding: { kind: 'arithmetic' } } });
    expect(close.outputs[0].largestUlps).toBeLessThanOrEqual(4);
    expect(close.decisiveStep.finding.arithmetic.first).toMatchObject({ builtin: 'sin', causes: ['function'] });
    const far = await against(
      planted('mix(a, b, t) (a)'),
      filter('write_imagef(dst, at, mix(read_imagef(src, edge, at), 1, 0.5f));'),
    );
    expect(far).toMatchObject({
      verdict: 'unexplained',
      decisiveStep: { finding: { arithmetic: { first: { causes: [] } } } },
    });
    expect(comparisonText(far)).not.toMatch(/race|threshold|fuse/);
  });

  it('blames a device whose math function is outside its bound, unless the build relaxes it', async () => {
    const source =
      'kernel void k(global const float *in, global float *out) { out[get_global_id(0)] = exp(in[get_global_id(0)]); }';
    const job = (options) =>
      load(
        { 'k.cl': source },
        {
          program: { sources: ['k.cl'], options },
          steps: [{ args: [{ values: [0.5, 1.5] }, { size: 2 }], global: 2 }],
        },
      );
    const strict = await against(planted('exp(x) (exp(x) * 1.00001f)'), job(''));
    expect(comparisonText(strict)).toMatch(/within 3 ulp of 4.481689[\s\S]*breaks the specification in exp at k.cl:1/);
    expect(strict.decisiveStep.finding.minimalCase.reproduces).toBe(true);
    expect((await against(planted('exp(x) (exp(x) * 1.00001f)'), job('-cl-fast-relaxed-math'))).verdict).toBe('legal');
  });

  it('says where a small difference starts, and where it has become a large one', async () => {
    const body = `float4 root = sqrt(read_imagef(src, edge, at) * 0 + 4);
      float4 same = root * 3;
      float4 flag = step(6.0000005f, same);
      write_imagef(dst, at, flag);`;
    const { verdict, decisiveStep } = await against(planted('sqrt(x) (sqrt(x) * 1.0000001f)'), filter(body));
    expect(verdict).toBe('unexplained');
    expect(decisiveStep.finding.arithmetic).toMatchObject({
      first: { place: { line: 4 } },
      magnified: { place: { line: 6 } },
    });
  });

  it('finds the work-item behind an element of a buffer, and the access at which the devices part', async () => {
    const source = `kernel void k(global const int *in, global int *out) {
      int i = get_global_id(0);
      out[7 - i] = in[min(i, 5)];
    }`;
    const args = [{ values: [1, 2, 3, 4, 5, 6, 7, 8] }, { size: 8 }];
    const comparison = await against(
      planted('min(a, b) ((a) == 6 ? 6 : min(a, b))'),
      load({ 'k.cl': source }, { steps: [{ args, global: 8 }] }),
    );
    expect(comparison.decisiveStep.finding).toMatchObject({
      workItem: [6],
      bufferAccesses: [{ element: 5 }, { element: 6 }],
    });
    expect(comparisonText(comparison)).toContain('B reads 7 at [6], byte 24');
  });

  it('finds a fault after many steps that differ legally', async () => {
    const source = `#define AT (int2)(get_global_id(0), get_global_id(1))
      kernel void wave(image2d_t a, write_only image2d_t b) { write_imagef(b, AT, sin(read_imagef(a, AT))); }
      kernel void codes(image2d_t a, write_only image2d_t b) { write_imageui(b, AT, read_imageui(a, AT)); }`;
    const steps = [
      ...Array(9).fill({ kernel: 'wave', args: ['src', 'waved'] }),
      { kernel: 'codes', args: [input('RGBA/UNSIGNED_INT8'), { format: 'RGBA/UNSIGNED_INT8' }] },
    ];
    const job = load({ 'k.cl': source }, { images: { src: input('RGBA/FLOAT'), waved: {} }, steps });
    const faults = 'sin(x) (sin(x) * 1.0000001f)\n#define read_imageui(i, c) read_imageui(i, c).zyxw';
    expect(await against(planted(faults), job)).toMatchObject({ verdict: 'device-fault', decisiveStep: { index: 9 } });
  });

  it('names the first step that differs, and finds a fault behind a legal difference', async () => {
    const source = `#define AT (int2)(get_global_id(0), get_global_id(1))
      kernel void copy(image2d_t a, write_only image2d_t b) { write_imagef(b, AT, read_imagef(a, AT)); }
      kernel void wave(image2d_t a, write_only image2d_t b) { write_imagef(b, AT, sin(read_imagef(a, AT))); }
      kernel void sum(image2d_t a, sampler_t s, global float *b) { b[get_global_id(1) * 16 + get_global_id(0)] = read_imagef(a, s, AT + 1).x; }`;
    const job = load(
      { 'k.cl': source },
      {
        images: { src: input('RGBA/FLOAT'), one: {}, two: {} },
        buffers: { out: { size: 128 } },
        steps: [
          { kernel: 'copy', args: ['src', 'one'] },
          { kernel: 'wave', args: ['one', 'two'] },
          { kernel: 'sum', args: ['two', 'clamp', 'out'], global: '16x8' },
        ],
      },
    );
    const faults =
      'sin(x) (sin(x) * 1.0000001f)\n#define read_imagef(...) PICK(__VA_ARGS__, EDGE, PLAIN, 0)(__VA_ARGS__)\n#define PICK(a, b, c, d, ...) d\n#define PLAIN(i, c) (read_imagef)(i, c)\n#define EDGE(i, s, c) (read_imagef)(i, CLK_ADDRESS_CLAMP_TO_EDGE, c)';
    const comparison = await against(planted(faults), job);
    expect(comparison.steps.map(({ kernel, finding }) => [kernel, finding.kind])).toEqual([
      ['wave', 'arithmetic'],
      ['sum', 'fault'],
    ]);
    expect(comparison.decisiveStep.finding.diagnosis.causes[0].mistake).toBe('addressing-mode');
    expect(comparisonText(comparison)).toContain("first differing step: step 2, 'wave'");
  });
});

describe('a comparison of filters', () => {
  const job = () =>
    filter('write_imagef(dst, at, read_imagef(src, smooth, convert_float2(at) * 0.777f + 0.3f));', {
      to: 'RGBA/FLOAT',
    });

  it('calls 8-bit weights legal', async () => {
    const comparison = await against(
      planted('read_imagef(i, s, c) read_imagef(i, s, rint((c) * 256.0f) / 256.0f)'),
      job(),
    );
    expect(comparison).toMatchObject({ verdict: 'legal', decisiveStep: { finding: { kind: 'reading' } } });
    expect(comparisonText(comparison)).toContain('[filter-weights, legal]');
  });

  describeWith(webgpu, 'on WebGPU', () => {
    it('blames neither device', async () => {
      expect(['legal', 'identical']).toContain((await against(openContext('webgpu'), job())).verdict);
    });
  });
});

describeWith(pocl, 'a comparison with PoCL', () => {
  it('blames it for the alpha of a CL_R border, with a case that shows that alone', async () => {
    const body = `float4 sum = 0;
      for (int i = -2; i <= 2; i++) sum += sqrt(read_imagef(src, edge, at + i)) * read_imagef(src, CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, at - i).w;
      write_imagef(dst, at, sum / 5);`;
    const comparison = await against(
      openContext('pocl'),
      filter(body, { from: 'R/UNORM_INT8', to: 'RGBA/UNORM_INT8' }),
    );
    const { device, diagnosis, minimalCase } = comparison.decisiveStep.finding;
    expect([comparison.verdict, device, diagnosis.causes[0].mistake]).toEqual(['device-fault', 1, 'border-color']);
    expect(minimalCase.files['image.raw']).toHaveLength(1);
    const alone = await against(
      openContext('pocl'),
      load(minimalCase.files, JSON.parse(minimalCase.files['job.json'])),
    );
    expect(alone.outputs[0].worst[0].values).toEqual([
      [0, 0, 0, 1],
      [0, 0, 0, 0],
    ]);
  });

  it('traces a linear filter on an integer image to the kernel’s own line', async () => {
    const body = 'uint4 texel = read_imageui(src, smooth, convert_float2(at));\n  write_imageui(dst, at, texel);';
    const comparison = await against(openContext('pocl'), filter(body, { from: 'RGBA/UNSIGNED_INT8' }));
    expect(comparison.reports).toMatchObject([{ kind: 'linear-integer-read', location: { line: 4 } }]);
    expect(comparisonText(comparison)).toContain('verdict: the kernel has undefined behaviour at k.cl:4:17');
  });
});

describeWith([pocl, cCompiler, longRun], 'the minimal case in C', () => {
  it('fails on the driver that is at fault', async () => {
    const body = 'write_imagef(dst, at, read_imagef(src, CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, at - 1).w);';
    const { decisiveStep } = await against(openContext('pocl'), filter(body, { from: 'R/UNORM_INT8' }));
    const ran = await runCProgram(decisiveStep.finding.minimalCase.files['reproducer.c'], ['Portable']);
    expect(ran).toMatchObject({ status: 1, stdout: expect.stringContaining('result.w') });
  });

  it.each([
    ['a read', 'read_imagef(i, s, c) read_imagef(i, s, (c) + 1)'],
    ['a write', 'write_imagef(i, p, c) write_imagef(i, p, (c) * 0.5f)'],
    ['a math function', 'sqrt(x) (sqrt(x) * 1.01f)'],
  ])('passes on another driver, for %s', async (_, fault) => {
    const { decisiveStep } = await against(
      planted(fault),
      filter('write_imagef(dst, at, sqrt(read_imagef(src, edge, at)));'),
    );
    expect((await runCProgram(decisiveStep.finding.minimalCase.files['reproducer.c'], ['Portable'])).status).toBe(0);
  });
});

describeWith([pocl, longRun], 'a mistake that makes PoCL differ', () => {
  it.each([
    ['nan-if-fused', 'float v = read_imagef(src, edge, at).x;', 'write_imagef(dst, at, sqrt(v * v - v * v) < 0.01f);'],
    ['size-t-wraps', '', 'long dx = get_global_id(0) - 8; write_imagef(dst, at, dx < 0);'],
    [
      'conversion-out-of-range',
      'float4 v = read_imagef(src, edge, at);',
      'write_imagef(dst, at, convert_float4(convert_uint4(v * 600 - 300)) / 1e3f);',
    ],
  ])('is named as %s, at its line', async (kind, first, second) => {
    const comparison = await against(openContext('pocl'), filter(`${first}\n${second}`));
    expect(comparisonText(comparison)).toMatch(new RegExp(`verdict: the kernel .* at k.cl:5:\\d+ \\[${kind}\\]`));
  });

  it('is not claimed where a multiply and an add are only fused', async () => {
    const body = 'float4 v = read_imagef(src, edge, at);\nwrite_imagef(dst, at, v * 0.3f + 0.1f);';
    const comparison = await against(openContext('pocl'), filter(body, { from: 'RGBA/FLOAT' }));
    expect(comparison).toMatchObject({ verdict: 'legal', reports: [] });
    expect(comparisonText(comparison)).toMatch(
      /arithmetic first parts at k.cl:5:[\s\S]*may fuse a multiply and an add/,
    );
  });
});
