import { createCpuBackend } from '@texelcl/cpu-backend';
import { describeOnDevices, openContext, seededRandom } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { type Block, footprint, HEAP_BYTES, Heap } from '../src/heap';
import { PATHS, runFast } from './run-fast';

describe('the heap', () => {
  it('gives zeroed blocks that never overlap, and is whole again once they are freed', () => {
    const random = seededRandom(3);
    const heap = new Heap(true);
    const live: Block[] = [];
    for (let step = 0; step < 500; step++) {
      if (live.length > 0 && random.int(0, 4) < 2) heap.free(live.splice(random.int(0, live.length - 1), 1)[0]);
      const block = heap.allocate(random.int(1, 5000), 'a block');
      const { address, size } = footprint(block);
      expect(heap.bytes.subarray(address, address + size).some(Boolean)).toBe(false);
      expect(live.some((other) => other.address < address + size && address < other.address + other.size)).toBe(false);
      heap.bytes.fill(255, block.address, block.address + block.size);
      live.push(block);
    }
    for (const block of live) heap.free(block);
    expect(() => heap.allocate(HEAP_BYTES - 256, 'everything')).not.toThrow();
  });
});

describe('free memory that is in pieces', () => {
  const GIB = 2 ** 30;

  /** Three holes of 1 GiB and one of nearly that, with a small buffer between each two. Untouched memory costs nothing. */
  async function fragmented() {
    const context = await openContext('cpu');
    const pairs = [1, 2, 3].map((n) => [
      context.createBuffer({ size: GIB }),
      context.createBuffer({ data: new Int32Array(64).fill(n) }),
    ]);
    const source = 'kernel void k(global int *a, int n) { while (n--) atomic_add(a, 10); }';
    const kernel = (await context.buildProgram(source)).kernel();
    for (const [large] of pairs) large.dispose();
    // Zeroing the joined piece would touch all of it.
    const request = { label: 'large', access: 'read_write', hostAccess: 'none', uninitialized: true } as const;
    const allocateLarge = () => context.backend.createBuffer({ ...request, size: 2 * GIB });
    return { context, kernel, small: pairs.map(([, small]) => small), allocateLarge };
  }

  it('is joined for a large object, and launches find what has moved', async () => {
    const { context, kernel, small, allocateLarge } = await fragmented();
    const targets = small.flatMap((buffer) => [buffer, buffer.subBuffer({ offset: 128, size: 4 })]);
    const addToAll = () => targets.map((target) => context.queue.run(kernel, [target, 1], { global: 1 }));
    // The first of these is planned, and waits for its code.
    addToAll();
    const large = allocateLarge();
    await context.queue.finish();
    large.dispose();
    addToAll();
    for (const [index, buffer] of small.entries()) {
      const words = await context.queue.readBuffer(buffer, { into: new Int32Array(64) });
      expect([words[0], words[1], words[32], words[63]].map((word) => word - index - 1)).toEqual([20, 0, 20, 0]);
    }
    await context.dispose();
  });

  it('is left alone while a kernel runs', async () => {
    const { context, kernel, small, allocateLarge } = await fragmented();
    await context.queue.run(kernel, [small[0], 1], { global: 1 }).done;
    context.queue.run(kernel, [small[0], 1], { global: 1 });
    expect(allocateLarge).toThrow(/CL_MEM_OBJECT_ALLOCATION_FAILURE.*let the queue finish/);
    await context.queue.finish();
    allocateLarge();
    context.queue.run(kernel, [small[0], 1], { global: 1 });
    expect([...(await context.queue.readBuffer(small[0], { into: new Int32Array(2) }))]).toEqual([31, 1]);
    await context.dispose();
  });
});

it.each([0, 1.5, 1000])('refuses %s threads', async (threads) => {
  await expect(createCpuBackend({ threads })).rejects.toThrow(/CL_INVALID_VALUE: threads is/);
});

describeOnDevices(
  'memory',
  (device) => {
    it.each(PATHS)('keeps wild indices away from other objects, on %s', async (_, run) => {
      const global = 1024;
      const { context } = device;
      const program = await context.buildProgram(`kernel void k(global int *own, global int *seen, int step) {
        int i = get_global_id(0), at = (i - (int)get_global_size(0) / 2) * step;
        int scratch[4] = {0, 0, 0, 0};
        scratch[at] = 1;
        seen[i] = own[at] | scratch[i & 3];
        own[at] = 1;
        vstore4((int4)(1), 0, own + at);
      }`);
      const marked = new Int32Array(4096).fill(0x7770);
      const [before, own, after] = [marked, new Int32Array(5), marked].map((data) => context.createBuffer({ data }));
      const seen = context.createBuffer({ size: 4 * global });
      for (const step of [1, 37, 0x10001]) {
        await run(context, program.kernel(), [own, seen, step], { global });
        const values = await context.queue.readBuffer(seen, { into: new Int32Array(global) });
        expect(values.every((value) => value === 0 || value === 1)).toBe(true);
      }
      for (const other of [before, after])
        expect(await context.queue.readBuffer(other, { into: new Int32Array(4096) })).toEqual(marked);
    });

    it.each(PATHS)('keeps the lanes of a vector that are inside, on %s', async (_, run) => {
      const global = 256;
      const { context } = device;
      const program = await context.buildProgram(`kernel void k(global const int *a, global int *seen, global int *b) {
        int i = get_global_id(0);
        int3 near = (int3)(a[i - 1], a[i], a[i + 1]);
        seen[i] = (near * near).y;
        if (i == get_global_size(0) - 1) vstore4((int4)(1, 2, 3, 4) + near.y, 0, b + i - 1);
      }`);
      const data = Int32Array.from({ length: global }, (_, index) => index + 1);
      const [a, seen, b] = [data, data, data].map((each) => context.createBuffer({ data: each }));
      await run(context, program.kernel(), [a, seen, b], { global });
      const read = (buffer: typeof a) => context.queue.readBuffer(buffer, { into: new Int32Array(global) });
      expect(await read(seen)).toEqual(data.map((value) => value * value));
      expect([...(await read(b)).slice(-3)]).toEqual([global - 2, global + 1, global + 2]);
    });

    it('keeps a kernel inside its sub-buffer', async () => {
      const { context } = device;
      const program = await context.buildProgram('kernel void k(global uchar *a) { a[get_global_id(0) - 128] = 1; }');
      const parent = context.createBuffer({ size: 384 });
      await runFast(context, program.kernel(), [parent.subBuffer({ offset: 128, size: 100 })], { global: 384 });
      const expected = new Uint8Array(384).fill(1, 128, 228);
      expect(await context.queue.readBuffer(parent)).toEqual(expected);
    });

    it('works above 2 GiB, and refuses more than 4 GiB', async () => {
      const { context } = device;
      const low = context.createBuffer({ size: 2 ** 31 });
      const high = context.createBuffer({ size: 2 ** 20 });
      expect(() => context.createBuffer({ size: 2 ** 31, label: 'second' })).toThrow(
        /CL_MEM_OBJECT_ALLOCATION_FAILURE.*2048\.0 MiB.*4 GiB/,
      );
      const program = await context.buildProgram(
        'kernel void k(global int *a, int n) { int i = get_global_id(0); while (n--) atomic_add(a + i, i); }',
      );
      await runFast(context, program.kernel(), [high, 3], { global: 1024 });
      const sums = await context.queue.readBuffer(high, { size: 4096, into: new Int32Array(1024) });
      expect(sums).toEqual(Int32Array.from(sums.keys(), (index) => 3 * index));
      low.dispose();
    });
  },
  ['cpu'],
);
