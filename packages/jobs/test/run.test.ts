import { parseFormat } from '@texelcl/formats';
import { decodeArray, decodeImage, descriptorOfSize, encodeArray, encodeImage } from '@texelcl/image-io';
import { describeOnDevices } from '@texelcl/test-support';
import { expect, test } from 'vitest';
import { bytesOf, numbers, runInMemory } from './run-job';

const picture = (name, format, size, array) =>
  encodeImage({ descriptor: descriptorOfSize(parseFormat(format), size), data: bytesOf(array) }, name);
const P = 'int2 p = (int2)(get_global_id(0), get_global_id(1));';
const COPY = `kernel void copy(read_only image2d_t src, write_only image2d_t dst) { ${P} write_imagef(dst, p, read_imagef(src, p)); }`;

describeOnDevices('jobs', (device) => {
  const run = (job, contents, folder) => runInMemory(device.context, job, contents, folder);
  const runKernel = (source, args, contents = {}, step = {}) =>
    run({ steps: [{ args, ...step }] }, { 'k.cl': source, ...contents });

  test('steps share images, and sizes follow the first input', async () => {
    const source = `kernel void add(read_only image2d_t a, write_only image2d_t b, float x) { ${P} write_imagef(b, p, read_imagef(a, p) + x); }`;
    const job = await run(
      {
        images: {
          src: { file: 'in.pfm' },
          between: {},
          dst: { output: 'out.npy' },
          small: { like: 'dst', scale: 0.5 },
        },
        steps: [{ args: ['src', 'between', 0.25] }, { args: { a: 'between', b: 'dst', x: 'src.width' } }],
      },
      {
        'my job/k.cl': source,
        'my job/in.pfm': await picture('in.pfm', 'R/FLOAT', [3, 1], Float32Array.of(1, 2, 1000)),
      },
      'my job',
    );
    expect(numbers(Float32Array, await job.read('dst'))).toEqual([4.25, 5.25, 1003.25]);
    expect(job.objects.get('dst').output).toBe('my job/out.npy');
    expect(job.objects.get('small').memory.width).toBe(2);
    expect(job.steps[1]).toMatchObject({ range: { global: [3, 1] }, reads: ['between'], writes: ['dst'] });
  });

  test('a default format follows the functions that the kernel uses', async () => {
    const source = `kernel void k(read_only image2d_t a, write_only image2d_t b) { ${P} write_imagef(b, p, (float4)(read_imageui(a, p).x)); }`;
    const job = await runKernel(
      source,
      { a: 'a.png', b: {} },
      { 'a.png': await picture('a.png', 'R/UNORM_INT16', [2, 1], Uint16Array.of(7, 60000)) },
    );
    expect(numbers(Float32Array, await job.read('b'))).toEqual([7, 60000]);
  });

  test('a grey picture reads as grey', async () => {
    const contents = { 'a.png': await picture('a.png', 'R/UNORM_INT8', [1, 1], Uint8Array.of(90)) };
    const job = await runKernel(COPY, { src: 'a.png', dst: { format: 'cl_rgba/cl_unorm_int8' } }, contents);
    expect([...(await job.read('dst'))]).toEqual([90, 90, 90, 255]);
  });

  test('values come as JSON or as text', async () => {
    const source = `typedef enum { LOW = 1, HIGH = 9 } Level; typedef struct { char tag; float2 at; } Spot;
      kernel void k(global float *out, float3 v, float4 same, Level level, ulong big, uint hex, Spot a, Spot b, float far, sampler_t s, local int *room) {
        room[1] = 1; float all[] = { v.z, same.w, level, big & 0xff, hex, a.at.y, b.tag, far };
        for (int i = 0; i < 8; i++) out[i] = all[i]; }`;
    const args = [
      { size: 8 },
      '1, 2.5f, -3e1',
      4,
      'HIGH',
      '18446744073709551613',
      '0x1F',
      '{"tag": 1, "at": [5, 6]}',
      'b.json',
      '-inf',
      'normalized,repeat,linear',
      '8',
    ];
    const job = await runKernel(source, args, { 'b.json': '{ "tag": -7, "at": [0, 0] }' }, { global: 1, local: 1 });
    expect(numbers(Float32Array, await job.read('out'))).toEqual([-30, 4, 9, 253, 31, 6, -7, -Infinity]);
  });

  test('buffers come from lists, NumPy files and pictures, in the layout of their parameter', async () => {
    const source = `typedef struct { short id; float weight; } Item;
      kernel void k(global float3 *out, constant float3 *points, constant int *list, constant Item *items, global const uchar4 *pixels) {
        int i = get_global_id(0); out[i] = points[i] * list[i] + items[i].weight + pixels[i].y; }`;
    const contents = {
      'p.npy': encodeArray({
        elementType: 'float64',
        shape: [2, 3],
        bytes: bytesOf(Float64Array.of(1, 2, 3, 4, 5, 6)),
      }),
      'p.png': await picture('p.png', 'RGBA/UNORM_INT8', [2, 1], Uint8Array.of(0, 100, 0, 0, 0, 200, 0, 0)),
    };
    const items = [
      { id: 1, weight: 0.5 },
      { id: 2, weight: 0.25 },
    ];
    const job = await runKernel(
      source,
      { out: { output: 'o.npy' }, points: 'p.npy', list: '1,-1', items, pixels: 'p.png' },
      contents,
    );
    const saved = await decodeArray(await job.encode('out', 'o.npy'), 'o.npy');
    expect(saved.shape).toEqual([2, 3]);
    expect(numbers(Float32Array, saved.bytes)).toEqual([101.5, 102.5, 103.5, 196.25, 195.25, 194.25]);
    expect(new TextDecoder().decode(await job.encode('list', 'l.json'))).toBe('[1, -1]\n');
  });

  test('mip levels are generated, read and saved', async () => {
    const source = `#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable
      kernel void k(read_only image2d_t a, sampler_t s, global float *out) { *out = read_imagef(a, s, (float2)(0.5f), 1.0f).x; }`;
    const args = {
      a: { file: 'a.raw', format: 'R/FLOAT', size: '2x2', mipmaps: true },
      s: 'normalized,clamp_to_edge,nearest',
      out: { size: 1 },
    };
    const job = await runKernel(source, args, { 'a.raw': bytesOf(Float32Array.of(1, 2, 3, 6)) }, { global: 1 });
    expect(numbers(Float32Array, await job.read('out'))).toEqual([3]);
    expect(numbers(Float32Array, (await decodeImage(await job.encode('a', 'a.ktx2'), 'a.ktx2')).data)).toEqual([
      1, 2, 3, 6, 3,
    ]);
  });

  test('headers are found beside their includer, under -I and through macros, in any encoding', async () => {
    const job = await run(
      {
        program: { sources: ['src/k.cl'], options: '-I "my headers" -D PICKED=\\"d.h\\"' },
        steps: [{ args: [{ size: 1 }] }],
      },
      {
        'src/k.cl':
          '\uFEFF#include "sub/a.h"\r\n#include <c.h>\r\n#include PICKED\r\nkernel void k(global int *out) { *out = A + C + D; }',
        'src/sub/a.h': Buffer.from('// gr\xf6\xdfe\n#include "../b.h"\n#define A (B + 1)', 'latin1'),
        'src/b.h': Buffer.from('\uFEFF#define B 20', 'utf16le'),
        'my headers/c.h': '#define C 300',
        'src/d.h': '#define D 4000',
      },
    );
    expect(numbers(Int32Array, await job.read('out'))).toEqual([4321]);
  });

  const SIZED = { size: [2, 2] };
  const TAKES = 'kernel void k(write_only image2d_t dst, global int *list, float gain) {}';

  test.each([
    [
      { dst: SIZED, list: [1] },
      "no argument was given for 'gain'\n  kernel void k(write_only image2d_t dst, global int *list, float gain)",
    ],
    [{ dst: SIZED, list: [1], gian: 1 }, "there is no parameter 'gian'; did you mean 'gain'?"],
    [[SIZED, [1], 1, 2], '4 arguments were given, and the kernel takes 3'],
    [[SIZED, [1], 'lots'], "argument 'gain': 'lots' is not a number\n  kernel void k("],
    [[SIZED, [1], '1,5'], 'float takes one number, not 2; the decimal mark is a point'],
    [[SIZED, [1], 'dst.widht'], "did you mean 'width'?"],
    [[SIZED, [1], { output: 'a.png' }], "argument 'gain': its type is float, and only images and buffers have"],
    [[3, [1], 1], "'dst' is an image"],
    [[{}, [1], 1], "image 'dst': it has no size"],
    [[{ size: '2x0' }, [1], 1], "'2x0' is not a size"],
    [[{ size: 'dst.width' }, [1], 1], "the size of 'dst' depends on itself"],
    [[{ ...SIZED, format: 'RGBA/FLAOT' }, [1], 1], "did you mean 'FLOAT'?"],
    [[{ ...SIZED, output: 'a.pngg' }, [1], 1], "did you mean 'png'?"],
    [[SIZED, [1.5], 1], 'element 0'],
    [[SIZED, 'five.raw', 1], 'five.raw has 5 bytes, which is not a whole number of int (4 bytes each)'],
    [[SIZED, 'half.npy', 1], 'element 0 is 0.5, which int cannot hold'],
  ])('%j is refused', async (args, message) => {
    const contents = {
      'five.raw': new Uint8Array(5),
      'half.npy': encodeArray({ elementType: 'float32', shape: [1], bytes: bytesOf(Float32Array.of(0.5)) }),
    };
    await expect(runKernel(TAKES, args, contents)).rejects.toThrow(message);
  });

  test('it warns where the work-group matters and is not given', async () => {
    const job = await runKernel('kernel void k(global int *out) { out[get_global_id(0)] = get_local_id(0); }', [
      { size: 256 },
    ]);
    expect(job.warnings).toEqual([expect.stringContaining('no local size was given')]);
  });
});
