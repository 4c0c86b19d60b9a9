/** Exit code 0 means that every output is whole, and no run costs a file that it was not told to replace. */

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseFormat } from '@texelcl/formats';
import { decodeImage, descriptorOfSize, encodeImage, sizeOf } from '@texelcl/image-io';
import { describeWith, longRun, REPOSITORY_ROOT, seededRandom } from '@texelcl/test-support';
import { beforeAll, expect, test } from 'vitest';
import { useTexelcl } from './texelcl';

const { folder, shell } = useTexelcl();
const bytesIn = (name) => readFileSync(join(folder, name));
const read = (name) => decodeImage(bytesIn(name), name);
const floats = ({ data }) => [...new Float32Array(new Uint8Array(data).buffer)];
const imageOf = (format, size, array) => ({
  descriptor: descriptorOfSize(parseFormat(format), size),
  data: new Uint8Array(array.buffer),
});

function put(name, contents) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), contents);
}

const putGrey = async (name, ...codes) =>
  put(name, await encodeImage(imageOf('R/UNORM_INT8', [codes.length, 1], Uint8Array.from(codes)), name));
const RUN = 'texelcl run k.cl --device cpu';

beforeAll(async () => {
  put(
    'k.cl',
    `#define P (int2)(get_global_id(0), get_global_id(1))
    kernel void copy(read_only image2d_t src, write_only image2d_t dst) { write_imagef(dst, P, read_imagef(src, P)); }
    kernel void add(read_only image2d_t src, global uint *sum) { sum[P.x] += read_imageui(src, P).x; }
    kernel void talk(global int *o) { printf("line %d of a great many\\n", (int)get_global_id(0)); *o = 7; }
    kernel void halve(read_only image3d_t src, write_only image3d_t dst) { int4 p = (int4)(P, get_global_id(2), 0); write_imagef(dst, p, read_imagef(src, 2 * p)); }`,
  );
  await putGrey('in/a.png', 1, 2);
  await putGrey('in/a_out.png', 10, 20);
});

test('a disk that fills up is an error, and leaves the old file and nothing else', async () => {
  put('big.npy', await encodeImage(imageOf('R/UNORM_INT8', [200, 200], seededRandom(1).bytes(40000)), 'big.npy'));
  put('full/out.tif', 'old');
  const { status, stderr } = shell('ulimit -f 8; texelcl convert big.npy full/out.tif');
  expect([status, stderr]).toEqual([1, 'error: cannot write full/out.tif: file too large\n']);
  expect([readdirSync(join(folder, 'full')), bytesIn('full/out.tif').toString()]).toEqual([['out.tif'], 'old']);
});

test('a standard output that is closed or full does not lose the files', () => {
  const talk = `${RUN} --kernel talk --size o=1 --global 20000`;
  expect(shell(`${talk} --out o=closed.json | head -1`).status).toBe(0);
  expect(shell(`${talk} --out o=full.json > /dev/full`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no space left'),
  });
  expect(['closed.json', 'full.json'].map((name) => bytesIn(name).toString())).toEqual(['[7]\n', '[7]\n']);
});

test('a batch that would replace an input, by whatever path, is refused before any work', () => {
  const { status, stderr } = shell(
    `ln -s in link; ${RUN} --kernel copy --arg 'src=in/*.png' --out 'dst=link/{name}_out.png'`,
  );
  expect([status, readdirSync(join(folder, 'in'))]).toEqual([2, ['a.png', 'a_out.png']]);
  expect(stderr).toContain('the result of in/a.png would replace the input in/a_out.png');
});

test('a buffer that persists sums the files of a batch, and is saved once', () => {
  const { stderr } = shell(`${RUN} --kernel add --arg 'src=in/*.png' --persist sum --out sum=sum.json --global 2x1`);
  expect(bytesIn('sum.json').toString(), stderr).toBe('[11, 22]\n');
});

test("a pattern is one volume, and an output has its input's spacing, scaled with it", async () => {
  for (const z of [1, 2, 10, 11]) await putGrey(`slices/${z}.pgm`, z, 0);
  const images = { src: { file: 'slices/*.pgm', spacing: [0.5, 0.5, 3] }, dst: { scale: 0.5, output: 'half.nii.gz' } };
  put(
    'job.json',
    JSON.stringify({ version: 1, program: 'k.cl', images, steps: [{ kernel: 'halve', args: ['src', 'dst'] }] }),
  );
  const { stderr } = shell('texelcl run job.json --device cpu');
  const half = await read('half.nii.gz');
  expect([sizeOf(half.descriptor), [...half.data], half.geometry.spacing], stderr).toEqual([
    [1, 1, 2],
    [1, 10],
    [1, 0.5, 6],
  ]);
});

describeWith(longRun, 'more files', () => {
  test('an output may not replace the job file', () => {
    put(
      'self.json',
      JSON.stringify({
        version: 1,
        program: 'k.cl',
        steps: [{ kernel: 'talk', args: [{ size: 1, output: 'self.json' }] }],
      }),
    );
    expect(shell('texelcl run self.json --device cpu')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('would replace the input self.json'),
    });
  });

  test('a picture goes through standard input and output, and a folder is a volume', async () => {
    const { stdout } = shell(
      `texelcl convert in/a.png pgm:- | ${RUN} --kernel copy --arg src=- --out dst=npy:- --json`,
    );
    expect([...(await decodeImage(stdout, 'a.npy')).data]).toEqual([1, 2]);
    await putGrey('folder/9.png', 1, 2);
    await putGrey('folder/10.png', 10, 20);
    shell('texelcl convert folder stack.tif --spacing 1x2x3');
    const { data, geometry } = await read('stack.tif');
    expect([[...data], geometry.spacing]).toEqual([
      [1, 2, 10, 20],
      [1, 2, 3],
    ]);
    expect(shell('texelcl convert stack.tif first.png').stderr).toContain('only the first of its 2 pages');
  });

  test('the examples that compute give what their arithmetic says', async () => {
    cpSync(join(REPOSITORY_ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
    const ramp = Float32Array.from({ length: 70 * 66 }, (_, i) => 0.25 + (i % 70) / 10000);
    put('ramp.pfm', await encodeImage(imageOf('R/FLOAT', [70, 66], ramp), 'ramp.pfm'));
    const run = (name, flags) =>
      expect(shell(`texelcl run examples/${name}.json --device cpu --arg src=ramp.pfm ${flags}`)).toMatchObject({
        status: 0,
      });
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

    run('normalise', '--out dst=normal.pfm');
    expect(floats(await read('normal.pfm'))[0]).toBeCloseTo(0.25 / 0.2569, 6);
    // A blur leaves the middle of a ramp as it is.
    run('pyramid', '--out level=level{index}.pfm');
    const top = await read('level1.pfm');
    expect([sizeOf(top.descriptor), floats(top)[9].toFixed(6)]).toEqual([[18, 17], '0.253600']);
    // Diffusion keeps the sum. At a wall, a slope of s rises by 2 s sqrt(rate * steps / pi), less half a pixel's.
    run('diffuse', '--out src=diffused.pfm');
    const diffused = floats(await read('diffused.pfm')).filter((_, i) => i % 4 === 0);
    expect(mean(diffused)).toBeCloseTo(mean([...ramp]), 6);
    expect((diffused[0] - 0.25) * 10000).toBeCloseTo(2 * Math.sqrt((0.2 * 200) / Math.PI) - 0.5, 1);
  });
});
