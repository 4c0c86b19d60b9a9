/** The compiler, and the command itself as a user meets it. */

import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { compileProgram, exportKernel } from '@texelcl/compiler';
import { decodeText } from '@texelcl/jobs';
import { examplesFolder } from './examples-folder';
import { elapsedMs, type Figures, type Measure, type MeasureSetting, medianOf } from './measure';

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

async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'texelcl-'));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}

/** Blurs a square RGBA8 PNG into another on the CPU, in a process of its own. */
function timeBlur(
  command: readonly string[],
  side: number,
  takes: number,
): Promise<{ ms: number; peakMemoryBytes: number }> {
  return inScratchFolder(async (folder) => {
    const [kernel, input, output] = ['paint.cl', 'in.png', 'out.png'].map((name) => join(folder, name));
    await writeFile(kernel, TEST_PICTURE);
    await node(...command, 'run', kernel, '--size', `dst=${side}x${side}`, '--out', `dst=${input}`, '--device', 'cpu');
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
        report = await node(...command, 'run', ...blur, '--device', 'cpu', '--json');
      }),
    );
    return { ms, peakMemoryBytes: JSON.parse(report).peakMemoryBytes };
  });
}

async function startup({ command }: MeasureSetting): Promise<Figures> {
  return {
    'an empty Node process, ms': await medianOf(9, () => elapsedMs(() => node('-e', ''))),
    'texelcl --help, ms': await medianOf(9, () => elapsedMs(() => node(...command, '--help'))),
    '5 x 5 blur of a 1-megapixel PNG, ms': (await timeBlur(command, 1000, 5)).ms,
  };
}

async function scaling({ command }: MeasureSetting): Promise<Figures> {
  const figures: Figures = {};
  for (const side of [2500, 5000, 10000]) {
    const megapixels = side ** 2 / 1e6;
    const { ms, peakMemoryBytes } = await timeBlur(command, side, 1);
    figures[`5 x 5 blur of a ${megapixels}-megapixel PNG, ms a megapixel`] = ms / megapixels;
    figures[`peak memory at ${megapixels} megapixels, times the two images`] = peakMemoryBytes / (2 * 4 * side ** 2);
  }
  return figures;
}

/** Source to WGSL, for the formats that a launch would fix. */
async function compile({ darktable, command }: MeasureSetting): Promise<Figures> {
  const source = decodeText(await readFile(join(examplesFolder(), 'raymarch.cl')));
  const formats = { volume: { order: 'R', type: 'UNORM_INT16' }, dst: { order: 'RGBA', type: 'UNORM_INT8' } } as const;
  const warmMs = (copies: number, takes: number): Promise<number> => {
    const text = Array.from({ length: copies }, (_, copy) =>
      source.replace(/\b(smooth|glow|raymarch)\b/g, `$1${copy}`),
    ).join('\n');
    return medianOf(takes, () =>
      elapsedMs(() => {
        const program = compileProgram(text);
        for (const { name } of program.reflection.kernels)
          exportKernel(program.kernel(name), { formats, dimensions: 2 });
      }),
    );
  };
  await warmMs(10, 3);
  const figures: Figures = {
    [`${source.split('\n').length - 1}-line kernel to WGSL, warm, ms`]: await warmMs(1, 21),
    'ten such kernels, ms': await warmMs(10, 5),
    'a hundred such kernels, ms': await warmMs(100, 1),
  };
  if (!darktable) return figures;
  const exposure = [
    join(darktable, 'basic.cl'),
    '--kernel',
    'exposure',
    '--build-options',
    '-w -DUNKNOWN=1',
    '--dimensions',
    '2',
  ];
  const pins = ['--format', 'in=RGBA/FLOAT', '--format', 'out=RGBA/FLOAT'];
  const coldMs = await inScratchFolder((folder) =>
    medianOf(
      3,
      async () =>
        JSON.parse(await node(...command, 'compile', ...exposure, ...pins, '--out-dir', folder, '--json')).compileMs,
    ),
  );
  return { ...figures, "one kernel of darktable's basic.cl to WGSL, cold, ms": coldMs };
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
  { name: 'compile', group, summary: 'the time from source to WGSL', run: compile },
];
