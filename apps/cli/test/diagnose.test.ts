import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWith, pocl } from '@texelcl/test-support';
import { beforeAll, describe, expect, it } from 'vitest';
import { useTexelcl } from './texelcl';

const { folder, texelcl } = useTexelcl();
const RAW = ['square.raw', '--size', '2x2', '--format', 'R/FLOAT'];
const JOB = [
  'shift.cl',
  '--arg',
  'src=square.raw',
  '--size',
  'src=2x2',
  '--format',
  'src=R/FLOAT',
  '--out',
  'dst=out.raw',
];

beforeAll(() => {
  writeFileSync(join(folder, 'square.raw'), Float32Array.of(0, 4, 8, 12));
  writeFileSync(
    join(folder, 'shift.cl'),
    `kernel void shift(image2d_t src, write_only image2d_t dst) {
      int2 at = (int2)(get_global_id(0), get_global_id(1));
      write_imagef(dst, at, read_imagef(src, CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, at + 1).w);
    }`,
  );
});

describe('sample', () => {
  it('explains a read, draws it, and names the cause of the value given', async () => {
    const { stdout, status } = await texelcl(
      'sample',
      ...RAW,
      '--at',
      '1.25f, 1',
      '--sampler',
      'edge,linear',
      '--got',
      '(12, 0, 0, 1)',
      '--svg',
      'read.svg',
    );
    expect(stdout).toContain('result    (7, 0, 0, 1)');
    expect(stdout).toContain('the filter was nearest');
    expect(readFileSync(join(folder, 'read.svg'), 'utf8')).toMatch(/^<svg /);
    expect(status).toBe(0);
  });

  it('does not blame a value that was printed with few digits', async () => {
    const { stdout } = await texelcl(
      'sample',
      ...RAW,
      '--at',
      '0.8333333,0.5',
      '--sampler',
      'edge,linear',
      '--got',
      '1.333',
      '--json',
    );
    expect(JSON.parse(stdout).diagnosis).toEqual({ verdict: 'correct', causes: [] });
  });

  it('takes codes as compare prints them, in memory order', async () => {
    writeFileSync(join(folder, 'pair.raw'), Uint8Array.of(10, 20, 30, 255, 110, 120, 131, 255));
    const line = [
      'sample',
      'pair.raw',
      '--size',
      '2x1',
      '--format',
      'BGRA/UNORM_INT8',
      '--at',
      '1,0.5',
      '--sampler',
      'edge,linear',
    ];
    expect((await texelcl(...line, '--got', '(60, 70, 80, 255)')).stdout).toContain('That is the correct value');
    expect((await texelcl(...line, '--got', '131,120,110', '--codes', 'RGBA/UNORM_INT8')).stdout).toContain(
      'the filter was nearest',
    );
  });

  it.each([
    [['--at', '1'], 'takes 2 numbers'],
    [['--at', '0.5,0.5'], 'without a --sampler'],
    [['--at', '1,1', '--got', 'red'], "not 'red'"],
  ])('refuses %j', async (flags, message) => {
    expect(await texelcl('sample', ...RAW, ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('run --trace', () => {
  it('lists the calls of a work-item, and still saves the output', async () => {
    const { stdout } = await texelcl('run', ...JOB, '--device', 'cpu', '--trace', '1,0');
    expect(stdout).toContain("work-item (1, 0) of 'shift': 1 read, 1 write");
    expect(stdout).toContain("1. shift.cl:3:29: read_imagef from 'src'");
    expect(existsSync(join(folder, 'out.raw'))).toBe(true);
  });

  it('refuses a work-item outside the range', async () => {
    expect(await texelcl('run', ...JOB, '--device', 'cpu', '--trace', '2,0')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('in a range of 2x2'),
    });
  });
});

it('compares each file of a batch, and names the outputs after them', async () => {
  for (const name of ['one', 'two']) writeFileSync(join(folder, `${name}.in.raw`), Float32Array.of(1, 2, 3, 4));
  const line = JOB.map((word) => word.replace('square', '*.in').replace('out.raw', '{name}.out.raw'));
  const { stdout, stderr } = await texelcl('compare', ...line, '--device', 'cpu', '--device', 'cpu', '--json');
  expect(JSON.parse(stdout || stderr).comparisons).toMatchObject([
    { input: 'one.in.raw', verdict: 'identical' },
    { input: 'two.in.raw' },
  ]);
  expect(existsSync(join(folder, 'two.in.out.raw'))).toBe(true);
});

describeWith(pocl, 'compare', () => {
  it('writes a heat map and a case that runs, and fails', async () => {
    const { stdout, stderr, status } = await texelcl(
      'compare',
      ...JOB,
      '--device',
      'cpu',
      '--device',
      'opencl:Portable',
      '--json',
    );
    expect(stdout, stderr).not.toBe('');
    const { verdict, files } = JSON.parse(stdout);
    expect([status, verdict]).toEqual([1, 'device-fault']);
    expect(readFileSync(join(folder, files.heatMaps[0])).subarray(1, 4).toString()).toBe('PNG');
    expect((await texelcl('run', files.minimalCase, '--device', 'cpu')).status).toBe(0);
  });
});
