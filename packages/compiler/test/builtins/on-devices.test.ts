import { describeOnDevices, expectMatch, seededRandom } from '@texelcl/test-support';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { awkwardPatterns, converted, FLOAT_BITS, INTEGER_BITS, isNanPattern, widthOf } from './conversion-oracle';
import { PRINTF_SOURCE, PRINTF_TEXT } from './printf-cases';

const MODES = [undefined, 'rte', 'rtz', 'rtp', 'rtn'];
const UNSIGNED = { 8: 'uchar', 16: 'ushort', 32: 'uint', 64: 'ulong' };

describeOnDevices('built-in functions', (device) => {
  /** Typed arrays become buffers; the first is read back. */
  async function run(source, args, range, options) {
    const { context } = device;
    const program = await context.buildProgram(`#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n${source}`, { options });
    const objects = args.map((data) => (ArrayBuffer.isView(data) ? context.createBuffer({ data }) : data));
    const event = context.queue.run(program.kernel(), objects, range);
    await event.done;
    return { output: event.output, result: args[0] && (await context.queue.readBuffer(objects[0], { into: args[0] })) };
  }

  const types = [...Object.keys(INTEGER_BITS), ...Object.keys(FLOAT_BITS)];

  it.each(types)('convert %s to every type, in every mode', async (from) => {
    const jobs = types.flatMap((to) =>
      (to in FLOAT_BITS ? [false] : [false, true]).flatMap((saturate) =>
        (to in FLOAT_BITS || from in FLOAT_BITS ? MODES : [undefined]).map((mode) => ({ to, saturate, mode })),
      ),
    );
    const suffix = ({ saturate, mode }) => `${saturate ? '_sat' : ''}${mode ? `_${mode}` : ''}`;
    const patterns = awkwardPatterns(from, seededRandom(3));
    const source = UNSIGNED[widthOf(from)];
    // Scalars and vectors differ in what a comparison gives, so both are tried.
    const statements = jobs.map((job, index) => {
      const bits = UNSIGNED[widthOf(job.to)];
      return `out[i * ${jobs.length} + ${index}] = (ulong2)(as_${bits}(convert_${job.to}${suffix(job)}(x.x)),
        as_${bits}2(convert_${job.to}2${suffix(job)}(x)).y);`;
    });
    const { result } = await run(
      `kernel void f(global ulong2 *out, global const ulong2 *in) {
        size_t i = get_global_id(0);
        ${from}2 x = as_${from}2(convert_${source}2(in[i]));
        ${statements.join('\n')}
      }`,
      [
        new BigUint64Array(2 * patterns.length * jobs.length),
        BigUint64Array.from(patterns.flatMap((bits) => [bits, bits])),
      ],
      { global: patterns.length },
    );
    const mayFlush = (bits) => device.name === 'webgpu' && from === 'float' && (bits & 0x7f800000n) === 0n;
    const wrong = patterns.flatMap((bits, row) =>
      jobs.flatMap((job, column) => {
        const readings = mayFlush(bits) ? [bits, bits & 0x80000000n] : [bits];
        const wanted = readings.map((reading) => converted(from, reading, job.to, job.saturate, job.mode));
        const at = 2 * (row * jobs.length + column);
        return [result[at], result[at + 1]]
          .filter(
            (got) => !wanted.some((each) => each === undefined || each === (isNanPattern(job.to, got) ? 'nan' : got)),
          )
          .map((got) => `${job.to}${suffix(job)}(0x${bits.toString(16)}) is 0x${got.toString(16)}`);
      }),
    );
    expect(wrong.slice(0, 8)).toEqual([]);
  });

  it('store floats as halves in every mode, and load them again', async () => {
    const patterns = awkwardPatterns('float', seededRandom(4)).filter((bits) => !isNanPattern('float', bits));
    const stores = MODES.map((mode, index) => `vstore_half${mode ? `_${mode}` : ''}(in[i], ${index}, (half *)halves);`);
    const { result } = await run(
      `kernel void f(global float *out, global const float *in) {
        size_t i = get_global_id(0);
        ushort halves[5];
        ${stores.join('\n')}
        for (int k = 0; k < 5; k++) out[5 * i + k] = vload_half(k, (half *)halves);
      }`,
      [new Uint32Array(5 * patterns.length), Uint32Array.from(patterns, Number)],
      { global: patterns.length },
    );
    const roundTrip = (bits, mode) => Number(converted('half', converted('float', bits, 'half', false, mode), 'float'));
    expect([...result]).toEqual(patterns.flatMap((bits) => MODES.map((mode) => roundTrip(bits, mode))));
  });

  it('measure vectors whose squares overflow or underflow', async () => {
    const { result } = await run(
      `kernel void f(global float *out, global const float4 *in) {
        size_t i = get_global_id(0);
        float4 p = in[i];
        vstore8((float8)(normalize(p), length(p) / fabs(p.x), distance(p.xyz, -p.xyz) / fabs(p.x), normalize(p.xy)), i, out);
      }`,
      [
        new Float32Array(24),
        Float32Array.from([1, 2 ** 100, 2 ** -100].flatMap((size) => [-3 * size, 4 * size, 0, 12 * size])),
      ],
      { global: 3 },
    );
    const expected = [-3 / 13, 4 / 13, 0, 12 / 13, 13 / 3, 10 / 3, -0.6, 0.8];
    expectMatch(result, [...expected, ...expected, ...expected], 5e-7);
  });

  it('keep the small lanes of a huge vector that they normalise', async () => {
    const { result } = await run(
      'kernel void f(global float4 *out, global const float4 *in) { *out = normalize(*in) / (float4)(1, 0x1p-110f, 0x1p-40f, 1); }',
      [new Float32Array(4), Float32Array.of(-(2 ** 70), 1.2345678 * 2 ** -40, 1.7654321 * 2 ** 30, 0)],
      { global: 1 },
    );
    expectMatch(result, [-1, 1.2345678, 1.7654321, 0], 5e-7);
  });

  it('take both subnormal arguments of atan2 for zero, or neither', async () => {
    const { result } = await run(
      'kernel void f(global float *out, global const float *in) { *out = atan2(in[0], in[1]); }',
      [new Float32Array(1), Float32Array.of(2 ** -127, 2 ** -128)],
      { global: 1 },
    );
    if (result[0] !== 0) expectMatch(result, [Math.atan(2)], 5e-7);
  });

  it('give the special cases and products of the geometric functions', async () => {
    const { result } = await run(
      `kernel void f(global float4 *out, global const float4 *in) {
        out[0] = normalize(in[0]);
        out[1] = normalize(in[1]);
        out[2] = normalize(in[2]);
        out[3] = cross(in[3], in[4]);
        out[4] = (float4)(dot(in[3], in[4]), dot(in[3].xyz, in[4].xyz), length(in[1]), fast_length(in[4].xz));
        out[5] = fast_normalize(in[0]) + fast_normalize(in[4] * (float4)(1, 0, 1, 0));
      }`,
      [new Float32Array(24), Float32Array.of(0, 0, 0, 0, 5, -Infinity, 0, 1, 1, NaN, 0, 0, 1, 2, 3, 9, 3, 5, 4, 2)],
      { global: 1 },
    );
    const rows = [
      [0, 0, 0, 0],
      [0, -1, 0, 0],
      [NaN, NaN, NaN, NaN],
      [-7, 5, -1, 0],
      [43, 25, Infinity, 5],
      [0.6, 0, 0.8, 0],
    ];
    expectMatch(result, rows.flat(), 5e-7);
  });

  it('keep the power of black and of negative numbers under fast math', async () => {
    const { result } = await run(
      `kernel void f(global float4 *out, global const float4 *in) {
        out[0] = pow(in[0], in[1]);
        out[1] = native_powr(in[0], in[1]);
        out[2] = sincos(in[1], out + 3);
        out[4] = (float4)(exp(in[1].x), log10(in[0].w), hypot(in[1].y, in[0].w), fma(in[0].y, in[1].y, in[0].w));
      }`,
      [new Float32Array(20), Float32Array.of(0, -2, -2, 4, 0.25, 3, 2, -0.5)],
      { global: 1 },
      '-cl-fast-relaxed-math',
    );
    const angles = [0.25, 3, 2, -0.5];
    const last = [Math.exp(0.25), Math.log10(4), 5, -2];
    expectMatch(
      result,
      [0, -8, 4, 0.5, 0, NaN, NaN, 0.5, ...angles.map(Math.sin), ...angles.map(Math.cos), ...last],
      2 ** -11,
    );
  });

  it('copy for a whole work-group, with and without a stride', async () => {
    const input = Uint8Array.from({ length: 120 }, (_, index) => index);
    const { result } = await run(
      `kernel void f(global uchar *out, global const uchar *in) {
        local uchar tile[30];
        size_t start = 60 * get_group_id(0);
        prefetch(in + start, 60);
        event_t event = async_work_group_copy(tile, in + start, 10, 0);
        event = async_work_group_strided_copy(tile + 10, in + start, 20, 3, event);
        wait_group_events(1, &event);
        if (get_local_id(0) == 3 && get_local_id(1) == 1) tile[0] = tile[29];
        atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
        work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
        event = async_work_group_strided_copy(out + start, tile, 30, 2, 0);
        wait_group_events(1, &event);
      }`,
      [new Uint8Array(120).fill(255), input],
      { global: [8, 2], local: [4, 2] },
    );
    const tile = Array.from({ length: 30 }, (_, index) => (index === 0 ? 57 : index < 10 ? index : 3 * (index - 10)));
    expect([...result]).toEqual([0, 60].flatMap((start) => tile.flatMap((value) => [start + value, 255])));
  });

  it('answer work-item queries for any dimension', async () => {
    const { result } = await run(
      `kernel void f(global uint *out) {
        if (get_global_id(0) != 15 || get_global_id(1) != 21) return;
        for (uint d = 0; d < get_work_dim() + 2; d++) {
          vstore4((uint4)(get_global_id(d), get_global_size(d), get_local_id(d), get_num_groups(d)), d, out);
        }
        out[16] = get_global_linear_id();
        out[17] = get_local_linear_id();
      }`,
      [new Uint32Array(18)],
      { global: [8, 2], local: [4, 2], offset: [10, 20] },
    );
    expect([...result]).toEqual([15, 8, 1, 2, 21, 2, 1, 1, 0, 1, 0, 1, 0, 1, 0, 1, 13, 5]);
  });

  describe('printf', () => {
    beforeEach(() => void vi.spyOn(console, 'log').mockImplementation(() => {}));
    afterEach(() => void vi.restoreAllMocks());

    it('prints every kind of conversion', async () => {
      expect((await run(PRINTF_SOURCE, [], { global: 1 })).output).toBe(PRINTF_TEXT);
    });

    it('prints by work-item, with strings and widths chosen at run time', async () => {
      const { output } = await run(
        `kernel void f() {
          int x = get_global_id(0), y = get_global_id(1);
          for (int k = 0; k < x; k++) printf(".");
          printf("%*d %s %g %v3hf;", y + 1, x, x == y ? "same" : "other", 0.5f * y, (half3)(x));
        }`,
        [],
        { global: [2, 2] },
      );
      const [zeros, ones] = ['0.000000,0.000000,0.000000', '1.000000,1.000000,1.000000'];
      expect(output).toBe(`0 same 0 ${zeros};.1 other 0 ${ones}; 0 other 0.5 ${zeros};. 1 same 0.5 ${ones};`);
    });

    it('returns -1 when the buffer is full, and says how many calls were dropped', async () => {
      const { output, result } = await run(
        'kernel void f(global int *failed) { if (printf("%d\\n", 7) == -1) atomic_inc(failed); }',
        [new Int32Array(1)],
        { global: 60000 },
      );
      const lines = output.trimEnd().split('\n');
      expect(lines.pop()).toBe(
        `[printf: ${result[0]} calls were dropped because a launch has room for 1 MiB of records]`,
      );
      expect(new Set(lines)).toEqual(new Set(['7']));
      expect(lines.length + result[0]).toBe(60000);
    });
  });
});
