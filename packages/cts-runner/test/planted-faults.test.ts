import { createCpuBackend } from '@texelcl/cpu-backend';
import { assess, IMAGE_SUITES, renderText, runConformance } from '@texelcl/cts-runner';
import { formatInfo, OpenClError, packPixel } from '@texelcl/formats';
import { describe, expect, it } from 'vitest';

/** A CPU back end, with the members that `change` gives in place of its own. */
const wrapped = (change) => async () => {
  const inner = await createCpuBackend({ threads: 1 });
  const changed = change(inner);
  return new Proxy(inner, {
    get: (_, key) => changed[key] ?? (typeof inner[key] === 'function' ? inner[key].bind(inner) : inner[key]),
  });
};

/** Faults in the built-ins, made by macros that stand in for them. */
const macro = (definition) =>
  wrapped((inner) => ({
    buildProgram: (request) =>
      inner.buildProgram({
        ...request,
        sources: request.sources.map(({ name, text }) => ({ name, text: `#define ${definition}\n${text}` })),
      }),
  }));
const command = (kind, change) =>
  wrapped((inner) => ({
    submit: (given, outcome) => inner.submit(given.kind === kind ? { ...given, ...change(given) } : given, outcome),
  }));
const sampler = (change) =>
  command('launch', ({ args }) => ({
    args: args.map((arg) =>
      arg.kind === 'sampler' ? { ...arg, sampler: { ...arg.sampler, ...change(arg.sampler) } } : arg,
    ),
  }));
const creation = (change) =>
  wrapped((inner) => ({ createImage: (request) => inner.createImage({ ...request, ...change(request) }) }));
const formatAs = (field, from, to) =>
  creation(({ descriptor }) =>
    descriptor.format[field] === from
      ? { descriptor: { ...descriptor, format: { ...descriptor.format, [field]: to } } }
      : {},
  );

function packingFills(convert) {
  return wrapped((inner) => {
    const formats = new WeakMap();
    return {
      createImage(request) {
        const image = inner.createImage(request);
        formats.set(image, request.descriptor.format);
        return image;
      },
      submit(given, outcome) {
        const format = given.kind === 'fillImage' && formats.get(given.image);
        return inner.submit(
          format
            ? {
                ...given,
                pixel: packPixel(
                  format,
                  given.color.map((value) => convert(value, formatInfo(format))),
                ),
              }
            : given,
          outcome,
        );
      },
    };
  });
}

// The queries keep to what each macro can compile with, and to a few seconds. Within them, cases run in order until one fails.
// biome-ignore format: one fault on each line
const FAULTS = {
  'a half-texel shift': ['read:sampler:coords=unnormalized,filter=linear', macro('read_imagef(i, s, c) read_imagef(i, s, (c) + 0.5f)'), 'half-texel-offset'],
  'a wrong border alpha': ['read:sampler:addressing=clamp', formatAs('order', 'R', 'Rx'), 'border-color'],
  'alpha 0 in integer reads': ['samplerless:format:format=*/UNSIGNED_*', macro('read_imageui(i, c) (read_imageui(i, c) * (uint4)(1, 1, 1, 0))')],
  'swapped channels': ['samplerless:format:format=BGRA/*', formatAs('order', 'BGRA', 'RGBA'), 'channel-order'],
  'luminance taken for intensity': ['samplerless:format:format=LUMINANCE/*', formatAs('order', 'LUMINANCE', 'INTENSITY')],
  'sRGB not decoded': ['read:sampler:format=sRGBA/*', formatAs('order', 'sRGBA', 'RGBA'), 'srgb'],
  'no sign extension': ['samplerless:format:format=*/SIGNED_INT8', macro('read_imagei(i, c) (read_imagei(i, c) & 255)')],
  'a layer rounded half up': ['read:sampler:type=1d_array,coords=unnormalized', macro('read_imagef(i, s, c) read_imagef(i, s, (float2)((c).x, floor((c).y + 0.5f)))')],
  'a coordinate truncated toward zero': ['read:sampler:type=2d,coords=unnormalized,filter=nearest', macro('read_imagef(i, s, c) read_imagef(i, s, trunc(c))')],
  'the fourth coordinate used': ['read:sampler:type=3d,coords=unnormalized', macro('read_imagef(i, s, c) read_imagef(i, s, (c) + (c).w)')],
  'mirroring that repeats': ['read:sampler:addressing=mirrored_repeat', sampler(() => ({ addressing: 'repeat' }))],
  'linear filtering that is nearest': ['read:sampler:filter=linear', sampler(() => ({ filter: 'nearest' }))],
  'literal samplers that ignore their addressing': ['read:literal_sampler:type=2d', macro('read_imagef(i, s, c) read_imagef(i, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, c)')],
  'a mip level off by one': ['mipmap:format', macro('read_imagef(i, s, c, lod) read_imagef(i, s, c, (lod) + 1)')],
  'a level of detail rounded down': ['mipmap:fractional_lod', macro('read_imagef(i, s, c, lod) read_imagef(i, s, c, floor(lod))')],
  'LOD clamps ignored': ['mipmap:lod_clamp', sampler(() => ({ lodMin: 0, lodMax: 1000 }))],
  'the second gradient ignored': ['mipmap:gradient', macro('read_imagef(i, s, c, dx, dy) read_imagef(i, s, c, dx, dx)')],
  'writes to level 0 only': ['mipmap:write', macro('write_imagef(i, c, lod, v) write_imagef(i, c, 0, v)')],
  'truncation in writes': ['write:format:format=*/UNORM_INT8', macro('write_imagef(i, c, v) write_imagef(i, c, floor((v) * 255) / 255)')],
  'integer writes that wrap': ['write:format:format=*/UNSIGNED_INT8', macro('write_imageui(i, c, v) write_imageui(i, c, (v) & 255)')],
  'NaN written as 1': ['write:nan', macro('write_imagef(i, c, v) write_imagef(i, c, fmin(v, 1.0f))')],
  'a width query that gives the height': ['kernel_query:format:type=2d', macro('get_image_width(i) get_image_height(i)')],
  'the slice pitch ignored at creation': ['read:pitch', creation(({ rowPitch, descriptor }) => ({ slicePitch: rowPitch * descriptor.height }))],
  'the slice pitch ignored in reads': ['transfer:pitch', command('readImage', ({ rowPitch, box }) => ({ slicePitch: rowPitch * box.height }))],
  'fills that miss a column': ['fill:region', command('fillImage', ({ box }) => ({ box: { ...box, width: box.width - 1 } }))],
  'truncation in fills': ['fill:conversion', packingFills((value, { channels: [{ maxCode }] }) => Math.floor(value * maxCode) / maxCode)],
  "copies that ignore the source's layer": ['copy:between_types', command('copyImage', ({ sourceBox }) => ({ sourceBox: { ...sourceBox, z: 0 } }))],
  'buffer offsets rounded to words': ['buffer_copy:format', command('copyImageToBuffer', ({ offset }) => ({ offset: offset & ~3 }))],
  'unmapping that writes nothing back': ['map:image', command('writeImage', () => ({ kind: 'marker' }))],
  'a required format missing': ['info:minimum_formats', wrapped(() => ({ supportsFormat: ({ order }) => order !== 'BGRA' }))],
  'a wrong error code': ['errors:command', wrapped((inner) => ({
    driver: { passThrough() {} },
    submit(given, outcome) {
      if (given.kind === 'readImage') throw new OpenClError('CL_INVALID_OPERATION', 'refused');
      return inner.submit(given, outcome);
    },
  }))],
};

async function firstFailure(query, createBackend) {
  const found = new AbortController();
  const onResult = ({ status }) => status === 'fail' && found.abort();
  return runConformance({ queries: [query], createBackend, signal: found.signal, onResult, reproducers: true });
}

describe('a planted fault is caught, in a case that passes without it', () => {
  it.each(Object.entries(FAULTS))('%s', async (_, [query, createBackend, cause]) => {
    const failure = (await firstFailure(query, createBackend)).results.at(-1);
    expect(failure.status).toBe('fail');
    expect(failure.message).not.toContain('did not build');
    expect(failure).toMatchObject({
      call: expect.stringMatching(/\bcl[A-Z]\w+\(/),
      spec: expect.stringMatching(/^OpenCL /),
      reproducer: expect.stringMatching(/^ +(expect_|printf\("no call failed)/m),
    });
    if (cause) expect(failure.causes).toContain(cause);
    const alone = await runConformance({ queries: [failure.query], createBackend: wrapped(() => ({})) });
    expect(alone.results).toMatchObject([{ query: failure.query, status: 'pass' }]);
  });
});

it('shows the kernel, texels, weights, legal interval and value of a wrong read, and reruns it alone with the same data', async () => {
  const [query, createBackend] = FAULTS['linear filtering that is nearest'];
  const report = await firstFailure(`${query},type=2d,addressing=clamp`, createBackend);
  const [failure] = report.results;
  expect(renderText(report)).toMatch(
    /kernel void read_texels.*read_imagef\(.*texel +weight +bytes +value.*legal +from .*got +\(.*rerun: texelcl cts --device cpu --seed 1 read:sampler:format=/s,
  );
  const rerun = async (seed) =>
    (await runConformance({ queries: [failure.query], createBackend, seed, suites: IMAGE_SUITES })).results[0].detail;
  expect(await rerun(1)).toBe(failure.detail);
  expect(await rerun(2)).not.toBe(failure.detail);
});

it('names the mistake of a driver that rounds layers half up, and the one fill of many that went wrong', async () => {
  const failureOf = async (name) => (await firstFailure(...FAULTS[name])).results.at(-1);
  expect((await failureOf('a layer rounded half up')).detail).toMatch(
    /cause.*:\n +- the layer index was rounded half up/,
  );
  const { call, detail } = await failureOf('truncation in fills');
  expect(call).toMatch(/^clEnqueueFillImage/);
  expect(call).toContain(`(size_t[]){${/pixel +\((\d+), 0\)/.exec(detail)[1]}, 0, 0}`);
});

it('only warns of an out-of-range fill that wraps, on which the specification is unclear', async () => {
  const report = await runConformance({
    queries: ['fill:conversion:format=R/UNSIGNED_INT8'],
    createBackend: packingFills((value) => value % 256),
  });
  expect(report.results.map(({ status }) => status)).toEqual(['pass', 'warn']);
  expect(assess(report).ok).toBe(true);
});

it('takes an extension only as a whole word, and does not count a run of skips as a pass', async () => {
  const createBackend = wrapped(({ device }) => ({
    device: { ...device, extensions: ['cl_khr_mipmap_image_writes'] },
  }));
  const report = await runConformance({ queries: ['mipmap:lod_clamp'], createBackend });
  expect(report.results[0]).toMatchObject({ status: 'skip', message: 'the device lacks cl_khr_mipmap_image' });
  expect(assess(report)).toMatchObject({ ok: false, problems: ['every case was skipped'] });
});

it('fails the one case in which a device hangs or is lost, and goes on with a new one', async () => {
  let opened = 0;
  const createBackend = wrapped(() => {
    const { promise: lost, resolve } = deferred();
    return [{ submit() {} }, { lost, submit: () => resolve('unplugged') }][opened++] ?? {};
  });
  const report = await runConformance({
    queries: ['transfer:format:format=R/FLOAT,type=1d*'],
    createBackend,
    caseTimeoutMs: 2000,
  });
  expect(report.results.map(({ status }) => status)).toEqual(['timeout', 'crash', 'pass']);
  for (const result of report.results.slice(0, 2))
    expect(result).toMatchObject({ call: expect.stringContaining('clCreateImage('), spec: expect.any(String) });
});

function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve) => Object.assign(parts, { resolve }));
  return parts;
}
