import { compareJob, comparisonText, traceText, traceWorkItem } from '@texelcl/diagnose';
import { imageDescriptor, parseFormat } from '@texelcl/formats';
import { buildJob, loadJob } from '@texelcl/jobs';
import { createContext } from '@texelcl/runtime';
import { seededImage } from '@texelcl/sampler-reference';
import { createBackend, describeOnDevices, describeWith, openContext, pocl, webgpu } from '@texelcl/test-support';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const pixels = (format, seed = 1) =>
  seededImage(imageDescriptor({ format: parseFormat(format), width: 16, height: 8 }), seed).data;
const input = (format) => ({ file: `${format.replace('/', '-')}.raw`, format, size: '16x8' });

function load(files, job) {
  const read = async (name) => {
    const file = files[name] ?? pixels(name.replace('.raw', '').replace('-', '/'));
    return typeof file === 'string' ? new TextEncoder().encode(file) : file;
  };
  return loadJob({ version: 1, program: 'k.cl', ...job }, { read });
}

/** A job of one kernel, whose body sees `src`, `dst` and the work-item's `at`. The body starts on line 4. */
function filter(body, { from = 'RGBA/UNORM_INT8', to = from } = {}) {
  const source = `constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, smooth = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void k(read_only image2d_t src, write_only image2d_t dst) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  ${body}
}`;
  return load({ 'k.cl': source }, { steps: [{ args: { src: input(from), dst: { format: to, size: '16x8' } } }] });
}

/** The CPU back end with a fault planted in every program that it builds, as a driver's own built-ins would have it. */
async function planted(macro) {
  const backend = await createBackend('cpu');
  const buildProgram = (request) =>
    backend.buildProgram({
      ...request,
      sources: [{ name: 'driver.h', text: `#define ${macro}\n` }, ...request.sources],
    });
  return createContext(
    new Proxy(backend, {
      get: (target, name) =>
        name === 'buildProgram'
          ? buildProgram
          : typeof target[name] === 'function'
            ? target[name].bind(target)
            : target[name],
    }),
  );
}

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
    const close = await against(planted('sin(x) (sin(x) * 1.0000002f)'), job());
    expect(close).toMatchObject({ verdict: 'legal', decisiveStep: { finding: { kind: 'arithmetic' } } });
    expect(close.outputs[0].largestUlps).toBeLessThanOrEqual(4);
    expect((await against(planted('sin(x) cos(x)'), job())).verdict).toBe('unexplained');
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
      'sin(x) (sin(x) * 1.0000002f)\n#define read_imagef(...) PICK(__VA_ARGS__, EDGE, PLAIN, 0)(__VA_ARGS__)\n#define PICK(a, b, c, d, ...) d\n#define PLAIN(i, c) (read_imagef)(i, c)\n#define EDGE(i, s, c) (read_imagef)(i, CLK_ADDRESS_CLAMP_TO_EDGE, c)';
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
