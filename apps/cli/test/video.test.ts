import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWith, longRun, program, REPOSITORY_ROOT, seededRandom } from '@texelcl/test-support';
import { beforeAll, expect, test } from 'vitest';
import { useTexelcl } from './texelcl';

const { folder, shell, start } = useTexelcl();
const bytesIn = (name) => readFileSync(join(folder, name));
const RUN = 'texelcl run k.cl --device cpu';
const COPY = `${RUN} --kernel copy --arg src=- --out dst=-`;
const HEADER = 'YUV4MPEG2 W5 H3 F30000:1001 Ip A1:1 C420mpeg2 XCOLORRANGE=FULL\n';
const FRAME_BYTES = 5 * 3 + 2 * 3 * 2;
const y4m = (frames, header = HEADER) =>
  Buffer.concat([Buffer.from(header), ...frames.flatMap((frame) => [Buffer.from('FRAME\n'), Buffer.from(frame)])]);
const noise = Array.from({ length: 7 }, (_, seed) => seededRandom(seed + 1).bytes(FRAME_BYTES));

beforeAll(() =>
  writeFileSync(
    join(folder, 'k.cl'),
    `#define P (int2)(get_global_id(0), get_global_id(1))
    kernel void copy(read_only image2d_t src, write_only image2d_t dst) { if (all(P == 0)) printf("plane\\n"); write_imagef(dst, P, read_imagef(src, P)); }
    kernel void invert(read_only image2d_t src, write_only image2d_t dst) { write_imagef(dst, P, 1 - read_imagef(src, P)); }
    kernel void label(global const uchar *src, global uchar *dst, int mark) { dst[get_global_id(0)] = src[get_global_id(0)] + mark; }
    kernel void add(read_only image2d_t src, global uint *sum) { atomic_add(sum, read_imageui(src, P).x); }`,
  ),
);

test('a stream that is cut short gives its whole frames bit for bit, with printf kept out of them, and fails', () => {
  const { status, stdout, stderr } = shell(COPY, y4m(noise).subarray(0, -2));
  expect([status, stdout]).toEqual([2, y4m(noise.slice(0, 6))]);
  expect(stderr).toContain(
    `${'plane\n'.repeat(18)}error: standard input: truncated: frame 6 has 25 of its 27 bytes; the 6 whole frames`,
  );
});

test('the temporal denoiser keeps a running mean of each plane', () => {
  const flat = (y, u, v) => Buffer.concat([Buffer.alloc(15, y), Buffer.alloc(6, u), Buffer.alloc(6, v)]);
  const job = join(REPOSITORY_ROOT, 'examples/video/denoise.json');
  const { stdout, stderr } = shell(
    `texelcl run '${job}' --device cpu`,
    y4m([flat(100, 50, 7), flat(104, 48, 7), flat(105, 52, 7), flat(200, 50, 7)]),
  );
  expect(stdout).toEqual(y4m([flat(100, 50, 7), flat(102, 49, 7), flat(103, 50, 7), flat(200, 50, 7)]));
  expect(stderr).toMatch(/ran 4 frames in .* s, .* frames\/s; wrote standard output/);
});

test('ten bits are scaled to the range of a float, and planes that no image gives pass through', () => {
  const header = 'YUV4MPEG2 W2 H1 F25:1 C444p10\n';
  const frame = (...codes) => new Uint8Array(Uint16Array.from(codes).buffer);
  const { stdout } = shell(
    `${RUN} --kernel invert --arg src=- --plane src=y --out dst=- --plane dst=y`,
    y4m([frame(0, 23, 1, 2, 3, 4)], header),
  );
  expect(stdout).toEqual(y4m([frame(1023, 1000, 1, 2, 3, 4)], header));
});

describeWith([longRun, program('ffmpeg')], 'more video', () => {
  const SOURCE = 'ffmpeg -v error -f lavfi -i testsrc2=s=34x18:d=0.2';

  test.each(['yuv422p', 'yuv420p12le', 'gray16le'])(
    "FFmpeg's Y4M in %s comes back as it went, and FFmpeg reads it",
    (format) => {
      const { status, stdout } = shell(
        `${SOURCE} -pix_fmt ${format} -strict -1 -f yuv4mpegpipe - | tee in.y4m | ${COPY} | tee out.y4m | ffmpeg -v error -i - -f framecrc -`,
      );
      expect([status, bytesIn('out.y4m').equals(bytesIn('in.y4m')), stdout.toString().match(/^0,/gm).length]).toEqual([
        0,
        true,
        5,
      ]);
    },
  );

  test.each([
    ['rgb24', '--pixel-format src=rgb24'],
    ['nv12', '--pixel-format src=nv12'],
    ['rgba', '--format src=RGBA/UNORM_INT8'],
  ])('raw frames of %s are inverted', (format, flags) => {
    const { stdout } = shell(
      `${SOURCE} -pix_fmt ${format} -f rawvideo - | tee in.raw | ${RUN} --kernel invert --arg src=- --size src=34x18 ${flags} --out dst=-`,
    );
    expect(stdout).toEqual(bytesIn('in.raw').map((byte) => 255 - byte));
  });

  test('buffers take planes too, and arithmetic knows the frame and the plane', () => {
    writeFileSync(join(folder, 'zeros.y4m'), y4m([Buffer.alloc(FRAME_BYTES), Buffer.alloc(FRAME_BYTES)]));
    shell(`${RUN} --kernel label --arg src=zeros.y4m --out dst=marked.y4m --arg 'mark=10 * frame + plane'`);
    const marked = (base) =>
      Buffer.concat([Buffer.alloc(15, base), Buffer.alloc(6, base + 1), Buffer.alloc(6, base + 2)]);
    expect(bytesIn('marked.y4m')).toEqual(y4m([marked(0), marked(10)]));
  });

  test('a sum is saved after the last frame, and pictures are saved for each', () => {
    shell(
      `${RUN} --kernel add --arg src=- --plane src=0 --persist sum --size sum=1 --out sum=sum.json --global 5x3`,
      y4m(noise),
    );
    expect(JSON.parse(bytesIn('sum.json').toString())).toEqual([
      noise.flatMap((frame) => [...frame.subarray(0, 15)]).reduce((sum, byte) => sum + byte),
    ]);
    shell(`${RUN} --kernel copy --arg src=- --out 'dst=stills/{frame}-{plane}.raw'`, y4m(noise.slice(0, 2)));
    expect([readdirSync(join(folder, 'stills')).length, [...bytesIn('stills/00001-2.raw')]]).toEqual([
      6,
      [...noise[1].subarray(21)],
    ]);
  });

  test.each([
    ['YUV4MPEG2 W60000 H60000 C444\nFRAME\n', '--out dst=bad.y4m', 'the limit is 2 GiB'],
    ['YUV4MPEG2 W5 H-3\n', '--out dst=bad.y4m', 'is not valid'],
    ['YUV4MPEG2 W5 H3 Cxyz\n', '--out dst=bad.y4m', "the colour space 'xyz' is not supported"],
    [HEADER, '--out dst=bad.y4m', 'the video has no frames'],
    [`${HEADER}JUNK`, '--out dst=bad.y4m', 'frame 0 does not start with FRAME'],
    [y4m(noise), '--out dst=bad.png --plane src=0', 'every frame would be saved to bad.png'],
    [y4m(noise), '--out dst=bad.png', 'put {plane} in its name'],
    [
      y4m(noise),
      '--out dst=bad.y4m --plane src=0 --size dst=2x2',
      'planes of 2x2, 3x2, 3x2 do not make a frame of yuv420p',
    ],
  ])('a bad video or output is refused, and leaves no file (%#)', (input, flags, message) => {
    const { status, stderr } = shell(`${RUN} --kernel invert --arg src=- ${flags}`, Buffer.from(input));
    expect([status, stderr, readdirSync(folder).filter((name) => /^bad|tmp$/.test(name))]).toEqual([
      2,
      expect.stringContaining(message),
      [],
    ]);
  });

  test('a frame comes out before the next goes in, and a reader that leaves ends the run', async () => {
    const { child, ended } = start(...'run k.cl --device cpu --kernel invert --arg src=- --out dst=-'.split(' '));
    child.stdin.write(y4m([Buffer.alloc(FRAME_BYTES, 255 - 65)]));
    await new Promise((resolve) => child.stdout.on('data', (text) => text.endsWith('AAAA') && resolve(undefined)));
    child.stdout.destroy();
    child.stdin.write(y4m(noise, ''));
    expect(await ended).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('cannot write to standard output'),
    });
  });
});
