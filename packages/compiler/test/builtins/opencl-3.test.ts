import { describeOnDevices, seededRandom } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { checkProgram } from '../../src/program';

const CL3 = '-cl-std=CL3.0';

describeOnDevices('OpenCL C 3.0', (device) => {
  const onCpu = device.name === 'cpu';

  /** Typed arrays become buffers, and the first is read back. */
  async function run(source, args, range = { global: 1 }, options = CL3) {
    const { context } = device;
    const program = await context.buildProgram(source, { options });
    const objects = args.map((data) => (ArrayBuffer.isView(data) ? context.createBuffer({ data }) : data));
    context.queue.run(program.kernel(), objects, range);
    return [...(await context.queue.readBuffer(objects[0], { into: args[0] }))];
  }

  it('has the atomic functions of C11', async () => {
    const result = await run(
      `#define RELAXED memory_order_relaxed, memory_scope_work_group
      void add(volatile atomic_float *sum, float x) {
        float old = atomic_load_explicit(sum, RELAXED);
        while (!atomic_compare_exchange_weak_explicit(sum, &old, old + x, memory_order_relaxed, RELAXED));
      }
      kernel void k(global atomic_int *o) {
        local atomic_float sum;
        local atomic_flag taken;
        int l = get_local_id(0);
        if (l == 0) { atomic_init(&sum, 0.5f); atomic_flag_clear_explicit(&taken, RELAXED); }
        work_group_barrier(CLK_LOCAL_MEM_FENCE);
        add(&sum, l);
        if (!atomic_flag_test_and_set_explicit(&taken, RELAXED)) atomic_fetch_add_explicit(o, 1, memory_order_relaxed);
        atomic_fetch_min_explicit(o + 1, -l, memory_order_relaxed, memory_scope_device);
        atomic_fetch_max_explicit((global atomic_uint *)o + 2, -l, memory_order_relaxed);
        atomic_fetch_xor_explicit(o + 3, 1 << get_global_id(0), memory_order_relaxed);
        work_group_barrier(CLK_LOCAL_MEM_FENCE);
        if (l == 0) atomic_store_explicit(o + 4, 2 * atomic_exchange_explicit(&sum, 0, RELAXED), RELAXED);
      }`,
      [new Int32Array(5)],
      { global: 24, local: 8 },
    );
    expect(result).toEqual([3, -7, -1, 0xffffff, 57]);
  });

  it.runIf(onCpu)('passes plain data under a lock of sequentially consistent atomics', async () => {
    const source = `kernel void k(global int *count, global atomic_flag *lock) {
      while (atomic_flag_test_and_set(lock));
      *count += 1;
      atomic_flag_clear(lock);
    }`;
    expect(await run(source, [new Int32Array(1), new Int32Array(1)], { global: 4096 })).toEqual([4096]);
  });

  it.runIf(onCpu)('has 64-bit atomics, in global and in local memory', async () => {
    const source = `kernel void k(global long *o) {
      local ulong most;
      long i = get_global_id(0), big = 1L << 32;
      if (get_local_id(0) == 0) most = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      atom_add(o, big - i);
      atom_min(o + 1, -i * big);
      atom_max(&most, ~(ulong)i);
      atom_cmpxchg(o + 2, 0L, big + 1);
      atomic_fetch_or((global atomic_long *)o + 3, 1L << (i % 40));
      atomic_store((global atomic_double *)o + 4, 1.0);
      barrier(CLK_LOCAL_MEM_FENCE);
      if (i == 0) o[5] = most;
    }`;
    expect(await run(source, [new BigInt64Array(6)], { global: 4096, local: 64 })).toEqual([
      (4096n << 32n) - (4095n * 4096n) / 2n,
      -4095n << 32n,
      (1n << 32n) + 1n,
      (1n << 40n) - 1n,
      0x3ffn << 52n,
      -1n,
    ]);
  });

  describe.each([
    [[1, 1], 'int', Int32Array],
    [[7, 5], 'float', Float32Array],
    [[16, 4], 'long', BigInt64Array],
    ...(onCpu ? [[[30, 20], 'uint', Uint32Array]] : []),
  ])('work-group functions, in groups of %j, of %s', (local, type, Numbers) => {
    it('reduce, scan and broadcast', async () => {
      const random = seededRandom(7);
      const size = local[0] * local[1];
      const values = Array.from({ length: 2 * size }, () => random.int(type === 'uint' ? 1 : -999, 999));
      const result = await run(
        `kernel void k(global ${type}8 *o, global const ${type} *in) {
          size_t i = get_global_linear_id(), l = get_local_linear_id();
          ${type} x = in[i], least = work_group_scan_exclusive_min(x);
          o[i] = (${type}8)(work_group_reduce_add(x), work_group_scan_inclusive_add(x), l ? least : least > 999,
            work_group_reduce_max(x), work_group_broadcast(x, get_local_size(0) - 1, get_local_size(1) / 2),
            work_group_scan_exclusive_add(x), !!work_group_any(l == 3 ? -2 : 0), !!work_group_all(l != 3));
        }`,
        [new Numbers(16 * size), Numbers.from(values, type === 'long' ? BigInt : Number)],
        { global: [local[0], 2 * local[1]], local },
      );
      const sum = (list) => list.reduce((a, b) => a + b, 0);
      const expected = [values.slice(0, size), values.slice(size)].flatMap((group) =>
        group.flatMap((x, l) => {
          const before = group.slice(0, l);
          const chosen = group[(local[1] >> 1) * local[0] + local[0] - 1];
          const least = l ? Math.min(...before) : 1;
          return [
            sum(group),
            sum(before) + x,
            least,
            Math.max(...group),
            chosen,
            sum(before),
            +(size > 3),
            +(size <= 3),
          ];
        }),
      );
      expect(result.map(Number)).toEqual(expected);
    });
  });

  it('tells where a generic pointer points', async () => {
    const result = await run(
      `int4 spaces(const int *p) {
        return (int4)(to_global(p) ? *to_global(p) : 0, to_local(p) ? *to_local(p) : 0, to_private(p) ? *to_private(p) : 0, get_fence(p));
      }
      kernel void k(global int4 *o, global int *g) {
        local int l;
        l = 2;
        int own = 3, i = get_global_id(0);
        generic int *volatile pointers[4] = {g, &l, &own, NULL};
        o[i] = spaces(pointers[i]);
        if (i == 0) o[4] = spaces(&l);
      }`,
      [new Int32Array(20), Int32Array.of(1)],
      { global: 4, local: 4 },
    );
    expect(result).toEqual([1, 0, 0, 2, 0, 2, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 0, 2, 0, 1]);
  });

  it('keeps pointers between program-scope variables and constant data from kernel to kernel', async () => {
    const { context } = device;
    const program = await context.buildProgram(
      `constant int table[] = {10, 20, 30};
      int count = 5;
      struct Cursor { constant int *next; constant char *text; } cursor = (struct Cursor){table + 1, "abc"};
      global int *constant counter = &count;
      kernel void step() { cursor.next++; cursor.text++; ++*counter; }
      kernel void look(global int4 *o) { *o = (int4)(*cursor.next, cursor.next - table, *cursor.text, count); }`,
      { options: CL3 },
    );
    const o = context.createBuffer({ size: 16 });
    context.queue.run(program.kernel('step'), [], { global: 1 });
    context.queue.run(program.kernel('look'), [o], { global: 1 });
    expect([...(await context.queue.readBuffer(o, { into: new Int32Array(4) }))]).toEqual([30, 2, 98, 6]);
  });

  it('copies a 3-vector asynchronously as four lanes', async () => {
    const source = `kernel void k(global uint *o) {
      local uchar4 from;
      from = (uchar4)(1, 2, 3, 4);
      barrier(CLK_LOCAL_MEM_FENCE);
      event_t event = async_work_group_copy((global uchar3 *)o, (local uchar3 *)&from, 1, 0);
      wait_group_events(1, &event);
    }`;
    expect(await run(source, [new Uint32Array(1)])).toEqual([0x04030201]);
  });

  it('keeps roundings that volatile and FP_CONTRACT OFF ask for, and the sign of a zero in fract', async () => {
    const source = `kernel void k(global int *o, global const float *in) {
      float a = in[0], b = in[1], whole;
      volatile float sum = a + b;
      o[0] = b - (sum - a);
      {
        #pragma OPENCL FP_CONTRACT OFF
        o[1] = as_int(in[2] * in[2] - in[3]);
      }
      o[2] = as_int(fract(in[4], &whole));
    }`;
    const input = Float32Array.of(1e8, 1, 1 + 2 ** -13, 1 + 2 ** -12, -0);
    expect(await run(source, [new Int32Array(3), input], { global: 1 }, '')).toEqual([1, 0, -(2 ** 31)]);
  });

  it('saturates a constant float that is out of range', async () => {
    const source =
      'kernel void k(global int4 *o) { *o = (int4)((uchar)-20.0f, (short)1e9f, (int)NAN, (ulong)1e30f >> 33); }';
    expect(await run(source, [new Int32Array(4)])).toEqual([0, 32767, 0, 2 ** 31 - 1]);
  });
});

describe('what WebGPU lacks', () => {
  const codes = (body, options = {}) =>
    checkProgram(`kernel void k(global atomic_int *p) { ${body} }`, { options: CL3, ...options }).map(
      ({ code }) => code,
    );

  it.each([
    'atomic_load(p);',
    'atomic_store_explicit(p, 1, memory_order_release);',
    'atom_inc((global long *)p);',
    'atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_seq_cst, memory_scope_work_group);',
    'atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device);',
  ])('is named, and only there: %s', (body) => {
    expect(codes(body)).toEqual(['unsupported']);
    expect(codes(body, { doubles: true })).toEqual([]);
  });

  it('does not matter in a function that no kernel reaches', () => {
    expect(checkProgram('int f(atomic_int *p) { return atomic_load(p); }', { options: CL3 })).toEqual([]);
  });

  it.each(['*p = 1;', 'int x = *p;', '++*p;'])('no operator applies to an atomic object: %s', (body) => {
    expect(codes(body)).toEqual(['invalid-operands']);
  });
});

it.each(['int x = ^{ return 1; }();', 'void (^f)(void);', 'queue_t q;'])(
  'says that it has no queues for %s',
  (body) => {
    expect(checkProgram(`kernel void k() { ${body} }`, { options: CL3 })).toMatchObject([{ code: 'unsupported' }]);
  },
);

it("leaves the names of 2.0's functions and types to a program for 1.2", () => {
  const source = `typedef int atomic_int; void atomic_store(global float *p, float x) { *p = x; }
    kernel void k(global atomic_int *p) { atomic_store((global float *)p, 1); *p = 2; }`;
  expect(checkProgram(source)).toEqual([]);
});
