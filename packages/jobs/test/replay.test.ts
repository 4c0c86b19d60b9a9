/** What a job needs to describe any launch of any program. */

import { describeOnDevices } from '@texelcl/test-support';
import { expect, test } from 'vitest';
import { bytesOf, numbers, runInMemory } from './run-job';

describeOnDevices('a replayed launch', (device) => {
  const run = (job, contents, folder) => runInMemory(device.context, job, contents, folder);
  const ints = async (job, name) => numbers(Int32Array, await job.read(name));

  test('takes options as a list, a computed include, and headers that stand in for other paths', async () => {
    const program = {
      sources: ['k.cl'],
      options: ['-D', 'NAME=five', '-D', 'SUM=(1 + 2)', '-Ia\\ b', '-D', 'TEXT=x-Iy', '-I', '/usr/share/gone'],
      headers: { '/usr/share/gone/far.h': 'headers/0-far.h', '/usr/share/gone/next.h': 'headers/1-next.h' },
    };
    const contents = {
      'job/k.cl': `#define S_(x) #x\n#define S(x) S_(x)\n#include S(NAME.h)\n#include <spaced.h>\n#include "far.h"
        kernel void k(global int *out) { *out = FIVE + SUM * 10 + SPACED + NEXT; }`,
      'job/five.h': '#define FIVE 5',
      'job/a b/spaced.h': '#define SPACED 700',
      'job/headers/0-far.h': '#include "next.h"',
      'job/headers/1-next.h': '#define NEXT 9000',
    };
    const job = await run({ program, steps: [{ args: [{ size: 1 }] }] }, contents, 'job');
    expect(await ints(job, 'out')).toEqual([9735]);
    expect(job.steps[0].program.options).toContain('TEXT=x-Iy');
  });

  test('takes any value as its bytes, and a null pointer', async () => {
    const source = `typedef struct { char tag; int count; } Pair;
      kernel void k(global int *out, char c, char2 v, float f, Pair p, global int *none) {
        out[0] = c; out[1] = v.y; out[2] = as_int(f); out[3] = p.count; out[4] = none == 0; }`;
    const args = [{ bytes: 20 }, 'hex:ff', 'hex:01FE', 'hex:0100c07f', 'hex:07aaaaaa 02010000', null];
    const job = await run({ steps: [{ args, global: 1 }] }, { 'k.cl': source });
    expect(await ints(job, 'out')).toEqual([-1, -2, 0x7fc00001, 258, 1]);
    await expect(run({ steps: [{ args: args.with(3, 'hex:00') }] }, { 'k.cl': source })).rejects.toThrow(
      "argument 'f': it has 1 bytes, and float has 4",
    );
  });

  test('takes a buffer of any length, part of a file, and a sub-buffer', async () => {
    const buffers = {
      all: { file: 'all.raw', bytes: 2051 },
      part: { over: 'all', offset: 1024, bytes: 8 },
      tail: { file: 'all.raw', offset: 8, size: 2 },
    };
    const job = await run(
      { buffers, steps: [{ args: ['part', 'tail'] }] },
      {
        'k.cl': 'kernel void k(global int *a, constant int *b) { a[get_global_id(0)] += 1000 * b[get_global_id(0)]; }',
        'all.raw': bytesOf(Int32Array.from({ length: 513 }, (_, i) => i)).subarray(0, 2051),
      },
    );
    const all = await job.read('all');
    expect([all.length, ...numbers(Int32Array, all.subarray(1020, 1036))]).toEqual([2051, 255, 2256, 3257, 258]);
    expect(job.warnings).toEqual(['all.raw: its last 2035 bytes were left out']);
  });

  test('takes a 1D image over a buffer', async () => {
    const source =
      'kernel void k(read_only image1d_buffer_t a, global int *out) { int i = get_global_id(0); out[i] = read_imagei(a, i).x; }';
    const job = await run(
      {
        buffers: { pixels: { values: [255, 255, 7, 0] }, out: { size: 2 } },
        images: { a: { over: 'pixels', format: 'R/SIGNED_INT16' } },
        steps: [{ args: ['a', 'out'] }],
      },
      { 'k.cl': source },
    );
    expect(await ints(job, 'out')).toEqual([-1, 7]);
  });

  test('links units, each with its own macros', async () => {
    const program = { sources: ['k.cl'], options: '-DN=1', link: [{ sources: ['f.cl'], options: ['-DN=20'] }] };
    const job = await run(
      { program, steps: [{ args: [{ size: 1 }] }] },
      {
        'k.cl': 'int f(void); kernel void k(global int *out) { *out = f() + N; }',
        'f.cl': 'int f(void) { return N; }',
      },
    );
    expect(await ints(job, 'out')).toEqual([21]);
  });

  test('takes a 2D image over a buffer, with its row pitch', async () => {
    const source =
      'kernel void k(write_only image2d_t a) { int2 p = (int2)(get_global_id(0), get_global_id(1)); write_imagei(a, p, 10 * p.y + p.x + 1); }';
    const images = { a: { over: 'store', format: 'R/SIGNED_INT32', size: [2, 2], rowPitch: 1024 } };
    const job = await run(
      { buffers: { store: { bytes: 2048 } }, images, steps: [{ args: ['a'] }] },
      { 'k.cl': source },
    );
    const store = await ints(job, 'store');
    expect([...store.slice(0, 3), ...store.slice(256, 259)]).toEqual([1, 2, 0, 11, 12, 0]);
  });

  test('takes and gives every mip level of a raw image', async () => {
    const source = `#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable
      kernel void k(read_only image2d_t a, sampler_t s, global float *out) { *out = read_imagef(a, s, (float2)(0.5f), 1.0f).x; }`;
    const levels = [1, 2, 3, 4, 5, 6, 7, 8, 70, 70];
    const args = [
      { file: 'a.raw', format: 'R/FLOAT', size: '4x2', levels: 2 },
      'normalized,clamp,nearest',
      { size: 1 },
    ];
    const job = await run(
      { steps: [{ args, global: 1 }] },
      { 'k.cl': source, 'a.raw': bytesOf(Float32Array.from(levels)) },
    );
    expect(numbers(Float32Array, await job.read('out'))).toEqual([70]);
    expect(numbers(Float32Array, await job.encode('a', 'b.raw'))).toEqual(levels);
  });

  test('keeps the sign of zero in JSON', async () => {
    const source = 'kernel void k(global float *a) {}';
    const job = await run({ steps: [{ args: ['a.json'] }] }, { 'k.cl': source, 'a.json': '[-0.0, 0, "nan", 1e30]' });
    expect(JSON.parse(new TextDecoder().decode(await job.encode('a', 'a.json')))).toEqual([
      -0,
      0,
      'NaN',
      Math.fround(1e30),
    ]);
  });
});
