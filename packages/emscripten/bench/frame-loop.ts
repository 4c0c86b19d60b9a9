/**
 * A frame of ten launches from C through Emscripten, against the same frame on the TypeScript API. Both run in this Node:
 * by JSPI if it has that, and else by Asyncify.
 *
 *     npx tsx packages/emscripten/bench/frame-loop.ts [cpu|webgpu] [SIDE...]
 */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { emccFlags } from '@texelcl/emscripten';
import { CACHE_DIRECTORY, emscriptenEnvironment, openContext } from '@texelcl/test-support';
import { writeLibraryFiles } from '../src/build/library-files';

const SOURCE = `constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void diffuse(read_only image2d_t src, write_only image2d_t dst, float heat) {
  int2 p = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = read_imagef(src, edge, p + (int2)(1, 0)) + read_imagef(src, edge, p - (int2)(1, 0))
             + read_imagef(src, edge, p + (int2)(0, 1)) + read_imagef(src, edge, p - (int2)(0, 1));
  write_imagef(dst, p, p.x % 32 == 0 ? (float4)(heat / 16) : sum / 4);
}`;
/** The best of these is taken, since other work on the machine only ever adds time. */
const ROUNDS = 7;

type Device = 'cpu' | 'webgpu';
/** The median time of a frame, and the sum of the last picture's bytes. */
type Run = readonly [ms: number, sum: number];

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];

async function inTypeScript(device: Device, side: number, frames: number): Promise<Run> {
  const context = await openContext(device);
  const kernel = (await context.buildProgram(SOURCE)).kernel();
  const images = [0, 1].map(() =>
    context.createImage({ format: { order: 'RGBA', type: 'UNORM_INT8' }, width: side, height: side }),
  );
  const times: number[] = [];
  for (let frame = 0; frame < frames; frame++) {
    const start = performance.now();
    for (let launch = 0; launch < 10; launch++)
      context.queue.run(kernel, [images[launch % 2], images[1 - (launch % 2)], (frame + launch) % 16], {
        global: [side, side],
      });
    await context.queue.finish();
    times.push(performance.now() - start);
  }
  const pixels = await context.queue.readImage(images[0]);
  await context.dispose();
  return [median(times), pixels.reduce((sum, byte) => sum + byte, 0)];
}

const [device = 'cpu', ...sides] = process.argv.slice(2) as [Device?, ...string[]];
const asyncify = !('Suspending' in WebAssembly);
const work = join(CACHE_DIRECTORY, 'frame-loop');
mkdirSync(work, { recursive: true });
await writeLibraryFiles(work);
cpSync('/usr/include/CL', join(work, 'headers/CL'), { recursive: true });
const flags = emccFlags({ asyncify, folder: join(work, 'emscripten') });
const source = fileURLToPath(new URL('frame-loop.c', import.meta.url));
execFileSync('emcc', ['-O1', source, '-Iheaders', '-o', 'loop.cjs', ...flags], {
  cwd: work,
  env: emscriptenEnvironment(),
});

console.log(
  `${device}, Node ${process.version}, ${asyncify ? 'Asyncify' : 'JSPI'}\nside\tC, ms\tTypeScript, ms\tC / TypeScript`,
);
for (const side of sides.length > 0 ? sides.map(Number) : [32, 256, 1024]) {
  const frames = Math.max(20, Math.min(2000, Math.round(2 ** 24 / side ** 2)));
  const [ours, theirs]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const [typeScriptMs, expected] = await inTypeScript(device, side, frames);
    const env = { ...process.env, TEXELCL_DEVICE: device };
    const printed = execFileSync(process.execPath, ['loop.cjs', SOURCE, `${side}`, `${frames}`], {
      cwd: work,
      env,
      encoding: 'utf8',
    });
    const [cMs, sum] = printed.split(' ').map(Number);
    if (sum !== expected || sum === 0)
      throw new Error(`the pictures' sums are ${sum} from C and ${expected} from TypeScript`);
    ours.push(cMs);
    theirs.push(typeScriptMs);
  }
  const [c, typeScript] = [Math.min(...ours), Math.min(...theirs)];
  console.log([side, ...[c, typeScript, c / typeScript].map((each) => each.toFixed(3))].join('\t'));
}
rmSync(work, { recursive: true });
