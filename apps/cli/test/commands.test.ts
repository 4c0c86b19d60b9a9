import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseFormat } from '@texelcl/formats';
import { decodeImage, descriptorOfSize, encodeImage } from '@texelcl/image-io';
import { darktable, describeWith, pocl, program, REPOSITORY_ROOT, webgpu } from '@texelcl/test-support';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { useTexelcl } from './texelcl';

const { folder, start, texelcl } = useTexelcl();
const at = (name) => join(folder, name);
const read = (name, options) => decodeImage(readFileSync(at(name)), name, options);
const pixels = async (name) => [...(await read(name)).data];
const words = (line) => line.split(' ');

function put(name, contents) {
  mkdirSync(dirname(at(name)), { recursive: true });
  writeFileSync(at(name), contents);
}

const png = (...codes) =>
  encodeImage(
    { descriptor: descriptorOfSize(parseFormat('R/UNORM_INT8'), [codes.length, 1]), data: Uint8Array.from(codes) },
    'a.png',
  );

const GAIN = `kernel void gain(read_only image2d_t src, write_only image2d_t dst, float by)
{
  int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, p, read_imagef(src, p) * by);
}`;
const DOUBLE = words('run gain.cl --device cpu --arg by=2');

beforeAll(async () => {
  put('gain.cl', GAIN);
  put('in.png', await png(10, 20, 200));
  put('forever.cl', 'kernel void forever(volatile global int *flag) { while (*flag == 0) {} }');
});

describe('run', () => {
  test('saves the result and says which device it took', async () => {
    // Dawn complains when there is no Vulkan driver, and that must not show.
    vi.stubEnv('VK_DRIVER_FILES', at('absent.json'));
    const running = start(...words('run gain.cl --arg src=in.png --arg by=2 --out dst=new/out.png'));
    vi.unstubAllEnvs();
    const { status, stdout, stderr } = await running.ended;
    expect([status, stdout]).toEqual([0, '']);
    expect(stderr).toMatch(
      /^device (cpu|webgpu): .*\nran in .* ms; wrote new\/out.png \(3x1 LUMINANCE\/UNORM_INT8\)\n$/,
    );
    expect(await pixels('new/out.png')).toEqual([20, 40, 255]);
  });

  test('--format, --size, -D, -I, several files, printf and --json work together', async () => {
    put('my headers/scale.h', '#define SCALE (BASE + 1)');
    put('first.cl', '#include "scale.h"\nfloat scaled(int x) { return x * SCALE; }');
    put(
      'second.cl',
      'kernel void a(write_only image2d_t dst) { int x = get_global_id(0); if (x) printf("x=%d\\n", x); write_imagef(dst, (int2)(x, 0), (float4)(scaled(x))); }\nkernel void b() {}',
    );
    const flags = words(
      '--kernel a -DBASE=2 --size dst=2x1 --format dst=cl_r/float --out dst=out.raw --device cpu --json',
    );
    const { stdout } = await texelcl('run', 'first.cl', 'second.cl', '-I', 'my headers', ...flags);
    expect(JSON.parse(stdout)).toMatchObject({
      version: 1,
      device: { backend: 'cpu' },
      runs: [{ printf: 'x=1\n', outputs: [{ file: 'out.raw' }] }],
    });
    expect(readFileSync(at('out.raw'))).toEqual(Buffer.from(Float32Array.of(0, 3).buffer));
  });

  test("a job file's paths are its own, and a flag's are the working folder's", async () => {
    const steps = [{ args: { src: 'src', dst: 'half', by: 0.5 } }, { args: { src: 'half', dst: 'dst', by: 0.5 } }];
    const images = { src: { file: 'absent.png' }, half: { output: 'half.png' }, dst: { output: 'unused.png' } };
    put('my job/job.json', JSON.stringify({ version: 1, program: '../gain.cl', images, steps }));
    await texelcl(
      'run',
      'my job/job.json',
      ...words('--device cpu --arg src=in.png --arg by=2 --out dst=quadruple.png'),
    );
    expect([await pixels('my job/half.png'), await pixels('quadruple.png')]).toEqual([
      [20, 40, 255],
      [40, 80, 255],
    ]);
  });

  test('a bad file is reported and the batch goes on', async () => {
    put('batch (1)/a.png', await png(1));
    put('batch (1)/b.png', (await png(2)).subarray(0, 40));
    put('batch (1)/c.PNG', await png(3, 4));
    const { status, stderr } = await texelcl(...DOUBLE, '--arg', 'src=batch (1)/*.png', '--out', 'dst=done/{name}.png');
    expect(status).toBe(2);
    expect(stderr).toContain('batch (1)/b.png: truncated');
    expect(stderr).toContain('2 of 3 done');
    expect([readdirSync(at('done')), await pixels('done/c.png')]).toEqual([
      ['a.png', 'c.png'],
      [6, 8],
    ]);
  });

  test('--watch runs again after an edit, a broken one included', async () => {
    put('watched.cl', GAIN);
    const running = start(
      ...words('run watched.cl --device cpu --arg by=2 --arg src=in.png --out dst=watched.png --watch'),
    );
    await running.heard('watching');
    put('watched.cl', 'kernel void broken(');
    await running.heard('watched.cl:1:');
    put('watched.cl', GAIN.replace('* by', '/ by'));
    await running.heard('wrote', 2);
    running.child.kill();
    expect(await pixels('watched.png')).toEqual([5, 10, 100]);
  });

  test('--timeout and Ctrl-C stop a kernel that never ends, and the old output survives', async () => {
    put('flag.raw', 'old');
    const forever = words('run forever.cl --device cpu --size flag=1 --out flag=flag.raw');
    expect(await texelcl(...forever, '--timeout', '200ms')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("timeout: 'forever'"),
    });
    const running = start(...forever);
    await running.heard('device');
    setTimeout(() => running.child.kill('SIGINT'), 300);
    expect((await running.ended).signal).toBe('SIGINT');
    expect(readFileSync(at('flag.raw'), 'utf8')).toBe('old');
  });

  test('a kernel that does not build exits 1, with its line and a caret', async () => {
    put('broken.cl', GAIN.replace('* by', '* bye'));
    const { status, stderr } = await texelcl(...words('run broken.cl --device cpu'));
    expect(status).toBe(1);
    expect(stderr).toMatch(/broken\.cl:4:46: error.*\n.*write_imagef.*\n.*\^/);
  });

  test.each([
    ['rnu', 'Did you mean run?'],
    ['run gain.cl --devise cpu', 'Did you mean --device?'],
    ['run gain.cl --device cpus', /did you mean 'cpu'\?.*--device cpu/s],
    ['run gain.cl --device opencl:nothing-like-it', '--device cpu'],
    ['run gain.cl --device cpu --kernel gian', "did you mean 'gain'?"],
    ['run absent.cl', 'cannot read absent.cl: no such file'],
    ['run gain.cl in.png', 'give an input as --arg NAME=in.png'],
    [
      'run gain.cl --device cpu --arg src=in.png --out dst=x.png',
      "no argument was given for 'by'\n  kernel void gain(",
    ],
    [`${DOUBLE.join(' ')} --arg src=in.png --out dst=x.png --local 2x1`, 'CL_INVALID_WORK_GROUP_SIZE'],
    [`${DOUBLE.join(' ')} --arg src=in.png --arg src=new/out.png --out dst=x.png`, 'put {name}'],
    ['run gain.cl --disable-optimizations unrol', "did you mean 'unroll'?"],
    ['convert gain.cl x.png', 'gain.cl: not a type of file that can be read'],
    ['bench medain', "did you mean 'median'?"],
  ])('"%s" exits 2 and says why', async (line, message) => {
    const { status, stdout, stderr } = await texelcl(...words(line));
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at |may be a bug/m);
    expect(existsSync(at('x.png'))).toBe(false);
  });
});

test('check reports a fault at its line and exits 1, unless it is silenced', async () => {
  put('past.cl', 'kernel void past(global int *out)\n{\n  out[get_global_id(0) + 1] = 1;\n}');
  const line = words('check past.cl --size out=4 --out out=past.raw');
  const { status, stdout } = await texelcl(...line);
  const [, kind] = /^past\.cl:3:\d+: error\[(.*?)\].*\n.*out\[.*\n.*\^\n.*work-item \(3, 0, 0\)/.exec(stdout) ?? [];
  expect([status, typeof kind, existsSync(at('past.raw'))]).toEqual([1, 'string', false]);
  expect(await texelcl(...line, '--silence', kind)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^no undefined behaviour found; looked for .*races.*, but not for buffer-out/),
  });
});

test('convert changes type and format and makes mipmaps, and info describes the result', async () => {
  put('in.raw', Buffer.from(Uint16Array.of(0, 65535, 65535, 65535).buffer));
  await texelcl(
    ...words('convert in.raw mips.ktx2 --size 2x2 --input-format R/UNORM_INT16 --format R/FLOAT --mipmaps'),
  );
  expect([...new Float32Array((await read('mips.ktx2')).data.buffer)]).toEqual([0, 1, 1, 1, 0.75]);
  expect((await texelcl('info', 'mips.ktx2')).stdout).toBe(
    'mips.ktx2: 2x2 R/FLOAT, 2d, 2 mip levels, 20 bytes\n  R: 0 to 1, mean 0.75\n',
  );
});

test.each([
  ['compile --dump-ir gain.cl --format src=R/FLOAT --format dst=R/FLOAT', 'wgsl'],
  ['compile --dump-ir gain.cl --format src=R/FLOAT --format dst=R/FLOAT --target wasm', 'wasm'],
])('%s prints the IR after each pass', async (line, target) => {
  const { status, stdout } = await texelcl(...words(line));
  expect(status).toBe(0);
  expect(stdout).toMatch(/^\/\/ gain after front-end\nfunction gain\(src: image/);
  expect(stdout).toMatch(new RegExp(`after shared/evaluate\n.*f32x?4? = mul .*after ${target}/`, 's'));
  expect(existsSync(at('gain.wgsl'))).toBe(false);
});

test("compile writes WGSL, reflection and a module whose types are the kernel's", async () => {
  const { status } = await texelcl(
    ...words('compile gain.cl --out-dir shaders --texture src=rgba8unorm --texture dst=rgba8unorm'),
  );
  expect([status, ...readdirSync(at('shaders'))]).toEqual([0, 'gain.cl.ts', 'gain.reflection.json', 'gain.wgsl']);
  put(
    'use.ts',
    "import { gain } from './shaders/gain.cl';\ngain.args({ src: {}, dst: {}, by: 2 });\ngain.args({ src: {}, dst: {}, by: '2' });",
  );
  const tsc = [
    join(REPOSITORY_ROOT, 'node_modules/typescript/bin/tsc'),
    ...words('use.ts --noEmit --strict --lib es5 --skipLibCheck'),
  ];
  const complaints = await Promise.resolve()
    .then(() => execFileSync(process.execPath, tsc, { cwd: folder }))
    .catch((error) => error.stdout.toString());
  expect(complaints).toMatch(/^use\.ts\(3,\d+\): error TS2322: Type 'string' is not assignable to type 'number'.\n$/);
});

describeWith([pocl], 'bench', () => {
  test('compares, times and averages', async () => {
    const { status, stdout } = await texelcl(
      ...words('bench point-float median --size 64 --device cpu --device opencl:portable --json'),
    );
    const { cases, geomeanSpeedup } = JSON.parse(stdout);
    const ratios = cases.map(({ timings: [a, b] }) => b.ms / a.ms);
    expect([status, ...cases.map(({ comparison }) => comparison.matches)]).toEqual([0, true, true]);
    expect(geomeanSpeedup).toBeCloseTo(Math.sqrt(ratios[0] * ratios[1]));
  });

  test('gives no speed-up for a kernel whose outputs differ', async () => {
    // Pointers have 32 bits on our devices, and 64 on the driver.
    put('width.cl', 'kernel void width(global int *out) { *out = sizeof(size_t); }');
    const { status, stdout } = await texelcl(
      ...words('bench width.cl --size out=1 --device cpu --device opencl:portable --json'),
    );
    expect([status, JSON.parse(stdout).geomeanSpeedup]).toEqual([1, null]);
  });
});

describeWith(
  [webgpu, pocl, darktable, program('convert', 'imagemagick')],
  "darktable's exposure",
  (_gpu, _pocl, kernels) => {
    test('turns a 24-megapixel JPEG into the PNG that PoCL gives, on WebGPU and without noise', async () => {
      execFileSync('convert', [
        join(REPOSITORY_ROOT, 'examples/landscape.jpg'),
        '-write',
        'mpr:tile',
        '+delete',
        '-size',
        '6000x4000',
        'tile:mpr:tile',
        at('photo.jpg'),
      ]);
      const flags = words(
        '--kernel exposure --arg in=photo.jpg --arg width=6000 --arg height=4000 --arg black=0.01 --arg scale=1.5',
      );
      const run = (device, output) =>
        texelcl(
          'run',
          join(kernels, 'basic.cl'),
          '-I',
          kernels,
          ...flags,
          '--device',
          device,
          '--out',
          `out=${output}`,
        );
      const [{ stderr }] = await Promise.all([run('webgpu', 'ours.png'), run('opencl:portable', 'pocl.png')]);
      expect(stderr).toMatch(/^device webgpu: .*\nran in .*\n$/);
      const [ours, theirs, photo] = await Promise.all(
        ['ours.png', 'pocl.png', 'photo.jpg'].map(async (name) => (await read(name)).data),
      );
      let worst = 0;
      for (let i = 0; i < theirs.length; i++) worst = Math.max(worst, Math.abs(ours[i] - theirs[i]));
      expect(ours.length).toBe(96e6);
      expect(worst).toBeLessThanOrEqual(1);
      expect(theirs[0]).toBe(Math.round((photo[0] - 2.55) * 1.5));
    });
  },
);
