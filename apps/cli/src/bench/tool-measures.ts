/** The command itself, timed from outside as a user meets it. */

import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { writeOutput } from '../files';
import { examplesFolder } from './examples-folder';
import { elapsedMs, type Figures, type Measure, medianOf } from './measure';

/** Gradients under a little noise, which compress about as a photograph does. */
const TEST_PICTURE = `
kernel void paint(write_only image2d_t dst)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const uint hash = ((uint)p.x * 0x8da6b343u ^ (uint)p.y * 0xd8163841u) * 0x2c1b3c6du;
  const float2 at = convert_float2(p) / convert_float2(get_image_dim(dst));
  write_imagef(dst, p, (float4)((float3)(at, 1.0f - at.x) + (hash >> 28) / 512.0f, 1.0f));
}`;

async function node(...args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, args)).stdout;
}

function texelcl(...args: string[]): Promise<string> {
  return node(...process.execArgv, process.argv[1], ...args);
}

async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'texelcl-'));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}

/** Blurs a square RGBA8 PNG into another on the CPU, in a process of its own. */
function timeBlur(side: number, takes: number): Promise<{ ms: number; peakMemoryBytes: number }> {
  return inScratchFolder(async (folder) => {
    const [kernel, input, output] = ['paint.cl', 'in.png', 'out.png'].map((name) => join(folder, name));
    await writeOutput(kernel, TEST_PICTURE);
    await texelcl('run', kernel, '--size', `dst=${side}x${side}`, '--out', `dst=${input}`, '--device', 'cpu');
    const blur = [
      join(examplesFolder(), 'blur.cl'),
      '--arg',
      `src=${input}`,
      '--arg',
      'radius=2',
      '--out',
      `dst=${output}`,
    ];
    let report = '';
    const ms = await medianOf(takes, () =>
      elapsedMs(async () => {
        report = await texelcl('run', ...blur, '--device', 'cpu', '--json');
      }),
    );
    return { ms, peakMemoryBytes: JSON.parse(report).peakMemoryBytes };
  });
}

async function startup(): Promise<Figures> {
  return {
    'an empty Node process, ms': await medianOf(9, () => elapsedMs(() => node('-e', ''))),
    'texelcl --help, ms': await medianOf(9, () => elapsedMs(() => texelcl('--help'))),
    '5 x 5 blur of a 1-megapixel PNG, ms': (await timeBlur(1000, 5)).ms,
  };
}

async function scaling(): Promise<Figures> {
  const figures: Figures = {};
  for (const side of [2500, 5000, 10000]) {
    const megapixels = side ** 2 / 1e6;
    const { ms, peakMemoryBytes } = await timeBlur(side, 1);
    figures[`5 x 5 blur of a ${megapixels}-megapixel PNG, ms a megapixel`] = ms / megapixels;
    figures[`peak memory at ${megapixels} megapixels, times the two images`] = peakMemoryBytes / (2 * 4 * side ** 2);
  }
  return figures;
}

const group = 'tools';

export const TOOL_MEASURES: readonly Measure[] = [
  { name: 'startup', group, summary: 'the time of --help, and of a whole 1-megapixel job on the CPU', run: startup },
  {
    name: 'scaling',
    group,
    summary: 'time and peak memory of whole jobs of up to 100 megapixels on the CPU',
    run: scaling,
  },
];
