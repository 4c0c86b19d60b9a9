import { validateEveryPass } from '@texelcl/compiler/internal';
import type { ImageFormat } from '@texelcl/formats';
import type { Context } from '@texelcl/runtime';
import { describeOnDevices, seededRandom } from '@texelcl/test-support';
import { afterAll, expect, it } from 'vitest';
import { runFast } from './run-fast';

afterAll(validateEveryPass());

const [WIDTH, HEIGHT] = [67, 19];
const COUNT = WIDTH * HEIGHT;
const INPUT = Int32Array.from(seededRandom(7).bytes(COUNT));
const clamp = (value: number, high: number): number => Math.min(Math.max(value, 0), high);

async function run(context: Context, body: string, global: number[], local?: number[]): Promise<Int32Array> {
  const program = await context.buildProgram(`kernel void k(global const int *in, global int *out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1), i = y * w + x;
    ${body}
  }`);
  const out = context.createBuffer({ size: 4 * COUNT });
  await runFast(context, program.kernel(), [context.createBuffer({ data: INPUT }), out, WIDTH, HEIGHT], {
    global,
    local,
  });
  return context.queue.readBuffer(out, { into: new Int32Array(COUNT) });
}

// These bodies are both OpenCL C and, with `int` read as `let`, JavaScript: the engine gives the expected values.
const BODIES: Record<string, string> = {
  'a clamped stencil': `int s = 0;
    for (int d = -2; d <= 2; d++) s += in[clamp(y + d, 0, h - 1) * w + clamp(x - 3 * d, 0, w - 1)] * d;
    out[i] = s;`,
  'a stencil whose radius is an argument': `int s = 0, r = h - 16;
    for (int v = -r; v <= r; v++) for (int u = -r; u <= r; u++) s += in[clamp(y + v, 0, h - 1) * w + clamp(x + u, 0, w - 1)];
    out[i] = s;`,
  'an early return and a transposed store': 'if (x < 2 || in[i] < 60) return; out[x * h + y] = in[i] + 1;',
  'a loop of differing length': `int n = in[i] + 1, steps = 0;
    while (n != 1) { n = (n & 1) != 0 ? 3 * n + 1 : n >> 1; steps++; }
    out[i] = steps;`,
  'break and continue in nested loops': `int s = 0, a = 0;
    for (; a < h; a++) {
      if (((in[i] + a) & 3) == 0) continue;
      for (int b = 0; b < w; b++) { if (b > (in[i] & 7)) break; s += b * a; if (s > 900) return; }
      if (s > in[i]) break;
    }
    out[i] = s * 100 + a;`,
  'a variable that some work-items carry round a loop': `int s = 0, kept = 1;
    for (int a = 0; a < h; a++) if (((in[i] >> (a & 7)) & 1) != 0) { s += kept; kept = kept + 2; }
    out[i] = s;`,
  'a switch': `int s = 1;
    switch (in[i] % 5) { case 0: s = in[x]; break; case 1: case 2: s = x; case 3: s += y; break; default: return; }
    out[i] = s;`,
  'a gather that a condition guards': 'int at = in[i] * 9 - 500; out[i] = at >= 0 && at < w * h ? in[at] : -1;',
  'enough arithmetic for eight at a time': `int s = in[i];
    ${'s = (s * 31 + (s >> 3) + x) & 65535; if (s > 40000) s -= y;'.repeat(60)}
    if (s > 9000) out[i] = s + in[s & 1023];`,
  'a window whose bounds follow the work-item': `int s = 0;
    for (int u = clamp(x - 2, 0, w); u <= clamp(x + 2, 0, w - 1); u++) s += in[y * w + u] * (u - x + 3);
    out[i] = s;`,
  'every other element': 'out[i] = in[(y >> 2) * w + 2 * x + 1] - in[2 * x];',
  'division by constants': 'out[i] = (in[i] - 99) % 7 + (x * 1000003) % 22 + (i - 600) % 16;',
};

function evaluate(body: string): Int32Array {
  const out = new Int32Array(COUNT);
  const script = body.replaceAll(/\bint\b/g, 'let').replaceAll(/\bin\[/g, 'input[');
  const item = new Function('input', 'out', 'w', 'h', 'x', 'y', 'i', 'clamp', script);
  const limit = (value: number, _: number, high: number): number => clamp(value, high);
  for (let i = 0; i < COUNT; i++) item(INPUT, out, WIDTH, HEIGHT, i % WIDTH, Math.floor(i / WIDTH), i, limit);
  return out;
}

describeOnDevices(
  'work-items that run together',
  (device) => {
    it.each(Object.entries(BODIES))('agree with JavaScript on %s', async (_, body) => {
      const expected = evaluate(body);
      expect(await run(device.context, body, [WIDTH, HEIGHT])).toEqual(expected);
      const inGroups = `if (x >= w || get_group_id(1) * 4 + get_local_id(1) >= h) return; ${body}`;
      expect(await run(device.context, inGroups, [72, 20], [8, 4])).toEqual(expected);
      expect(await run(device.context, inGroups, [WIDTH, 20], [1, 4])).toEqual(expected);
    });

    it('keep their own private arrays, and their values across barriers after some have returned', async () => {
      const body = `local int tile[8]; int l = get_local_id(0), own[5];
        if (x >= w) return;
        for (int n = 0; n < 5; n++) own[n] = in[i] + n;
        int sum = 0;
        for (int n = 0; n < h - 16; n++) {
          tile[l] = own[(x + n) % 5];
          barrier(CLK_LOCAL_MEM_FENCE);
          sum += tile[l ^ 1];
          barrier(CLK_LOCAL_MEM_FENCE);
        }
        out[i] = sum;`;
      const expected = INPUT.map((_, i) => {
        const other = (i % WIDTH) ^ 1;
        if (other >= WIDTH) return 0;
        return [0, 1, 2].reduce((sum, n) => sum + INPUT[i - (i % WIDTH) + other] + ((other + n) % 5), 0);
      });
      expect(await run(device.context, body, [72, HEIGHT], [8, 1])).toEqual(expected);
    });

    const TRIPS = {
      'an argument': ['h - 16', () => 3],
      'the group': ['get_group_id(0) % 3', (x) => (x >> 4) % 3],
      'memory that the kernel only reads': ['in[get_group_id(0)] & 3', (x) => INPUT[x >> 4] & 3],
      'local memory, which is not known to be the same for all': [
        'tile[0] & 3',
        (x, y) => INPUT[y * WIDTH + (x & ~15)] & 3,
      ],
    } as const;
    it.each(Object.entries(TRIPS))('go round barriers as often as %s says', async (_, [trips, tripsOf]) => {
      const body = `local int tile[16]; int l = get_local_id(0), sum = in[i];
        tile[l] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        int count = ${trips}, step = 1;
        for (int n = 0; n < count; n++, step *= 2) {
          int from = l - step, before = n;
          barrier(CLK_LOCAL_MEM_FENCE);
          if (from >= 0) sum += tile[from] + before;
          barrier(CLK_LOCAL_MEM_FENCE);
          tile[l] = sum;
        }
        out[i] = sum + step;`;
      const expected = new Int32Array(COUNT);
      for (let y = 0; y < HEIGHT; y++)
        for (let x = 0; x < 64; x += 16) {
          let sums = INPUT.slice(y * WIDTH + x, y * WIDTH + x + 16);
          for (let n = 0; n < tripsOf(x, y); n++)
            sums = sums.map((sum, l, old) => (l >= 2 ** n ? sum + old[l - 2 ** n] + n : sum));
          expected.set(
            sums.map((sum) => sum + 2 ** tripsOf(x, y)),
            y * WIDTH + x,
          );
        }
      expect(await run(device.context, body, [64, HEIGHT], [16, 1])).toEqual(expected);
    });

    it('keep the count of a loop whose last work-item returns part of the way through it', async () => {
      const body = `int n = 0;
        for (;; n++) {
          if (get_local_id(0) == 7 && n == 1) return;
          if (n == h - 16) { int last = n; barrier(CLK_LOCAL_MEM_FENCE); out[i] = last * 10 + n; break; }
        }`;
      const expected = INPUT.map((_, i) => (i % WIDTH < 64 && (i % WIDTH) % 8 !== 7 ? 33 : 0));
      expect(await run(device.context, body, [64, HEIGHT], [8, 1])).toEqual(expected);
    });

    it('each do their own atomics', async () => {
      const body = `local int next; if (get_local_id(0) == 0) next = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (in[i] > 99) atomic_add(out + (in[i] & 7), 1 + atomic_inc(&next) / 16);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0) atomic_add(out + 8, next);`;
      const expected = new Int32Array(COUNT);
      for (const [i, value] of INPUT.entries())
        if (i % WIDTH < 64 && value > 99) for (const at of [value & 7, 8]) expected[at]++;
      expect(await run(device.context, body, [64, HEIGHT], [16, 1])).toEqual(expected);
    });

    it('find their rows in a launch of one dimension, whatever the length of a row', async () => {
      const { context } = device;
      const program = await context.buildProgram(`kernel void k(global const int *in, global int *out, int w) {
        int i = get_global_id(0), x = i % w, y = i / w;
        out[i] = in[y * w + max(x - 1, 0)] + 1000 * y + x;
      }`);
      const [input, out] = [INPUT, new Int32Array(COUNT)].map((data) => context.createBuffer({ data }));
      for (const w of [301, 256, 7, -300]) {
        await runFast(context, program.kernel(), [input, out, w], { global: COUNT });
        const expected = INPUT.map((_, i) => INPUT[i % w === 0 ? i : i - 1] + 1000 * Math.trunc(i / w) + (i % w));
        expect(await context.queue.readBuffer(out, { into: new Int32Array(COUNT) })).toEqual(expected);
      }
    });

    it('stay right when later launches break what the first suggested', async () => {
      const { context } = device;
      const program =
        await context.buildProgram(`kernel void k(global const int *in, global int *out, int shift, int n) {
        int i = get_global_id(0);
        out[i] = in[clamp(i + shift, 0, n - 1)];
      }`);
      const [input, out] = [INPUT, new Int32Array(COUNT)].map((data) => context.createBuffer({ data }));
      for (const shift of [0, 700, -700, 2 ** 31 - 600]) {
        await runFast(context, program.kernel(), [input, out, shift, COUNT], { global: COUNT });
        const expected = INPUT.map((_, i) => INPUT[clamp((i + shift) | 0, COUNT - 1)]);
        expect(await context.queue.readBuffer(out, { into: new Int32Array(COUNT) })).toEqual(expected);
      }
    });

    const formats: [ImageFormat, number][] = [
      [{ order: 'RGBA', type: 'UNSIGNED_INT8' }, 4],
      [{ order: 'RG', type: 'UNSIGNED_INT8' }, 2],
      [{ order: 'R', type: 'UNSIGNED_INT8' }, 1],
    ];
    it.each(formats)('read the border colour beside a %j image', async (format, channels) => {
      const { context } = device;
      const program = await context.buildProgram(`kernel void k(read_only image2d_t src, write_only image2d_t dst) {
        int2 p = (int2)(get_global_id(0), get_global_id(1));
        uint4 here = read_imageui(src, p), far = read_imageui(src, CLK_ADDRESS_CLAMP, p + (int2)(here.x / 8 - 16, -1));
        write_imageui(dst, p, here.x > 99 ? far : (here + far) / 2);
      }`);
      const data = seededRandom(1).bytes(COUNT * channels);
      const [src, dst] = [data, undefined].map((bytes) =>
        context.createImage({ format, width: WIDTH, height: HEIGHT, data: bytes }),
      );
      await runFast(context, program.kernel(), [src, dst], { global: [WIDTH, HEIGHT] });
      const expected = data.map((here, at) => {
        const pixel = Math.floor(at / channels);
        const [first, y] = [data[pixel * channels], Math.floor(pixel / WIDTH) - 1];
        const x = (pixel % WIDTH) + (first >> 3) - 16;
        const far = x < 0 || x >= WIDTH || y < 0 ? 0 : data[(y * WIDTH + x) * channels + (at % channels)];
        return first > 99 ? far : (here + far) >> 1;
      });
      expect(await context.queue.readImage(dst)).toEqual(expected);
    });
  },
  ['cpu'],
);
