import type { Buffer, Context } from '@texelcl/runtime';
import { describeOnDevices } from '@texelcl/test-support';
import { expect, it } from 'vitest';

const CL3 = { options: '-cl-std=CL3.0' };

async function wordsOf(context: Context, buffer: Buffer): Promise<number[]> {
  return [...(await context.queue.readBuffer(buffer, { into: new Int32Array(buffer.size / 4) }))];
}

describeOnDevices('program-scope variables', (device) => {
  const COUNTER = `
    global int total = 40, history[3];
    global int *global next = history;
    kernel void add(int amount) { total += amount; *next++ = amount; }
    kernel void report(global int *o) { o[0] = total; for (int n = 0; n < 3; n++) o[1 + n] = history[n]; }
    kernel void plain(global int *o) { o[0] = 7; }`;

  it('last between the launches of one program, and start afresh in another', async () => {
    const { context } = device;
    const [first, second] = [await context.buildProgram(COUNTER, CL3), await context.buildProgram(COUNTER, CL3)];
    const o = context.createBuffer({ size: 16 });
    for (const amount of [2, 5]) context.queue.run(first.kernel('add'), { amount }, { global: 1 });
    context.queue.run(first.kernel('report'), [o], { global: 1 });
    expect(await wordsOf(context, o)).toEqual([47, 2, 5, 0]);
    context.queue.run(second.kernel('report'), [o], { global: 1 });
    expect(await wordsOf(context, o)).toEqual([40, 0, 0, 0]);
    context.queue.run(second.kernel('plain'), [o], { global: 1 });
    expect(await wordsOf(context, o)).toEqual([7, 0, 0, 0]);
    expect(first.kernel('add').signature).toBe('kernel void add(int amount)');
  });

  it('outlive a program that is disposed while a launch waits', async () => {
    const { context } = device;
    const program = await context.buildProgram(COUNTER, CL3);
    const o = context.createBuffer({ size: 16 });
    context.queue.run(program.kernel('report'), [o], { global: 1, after: [Promise.resolve()] });
    program.dispose();
    context.createBuffer({ data: new Int32Array(8).fill(-1) });
    expect(await wordsOf(context, o)).toEqual([40, 0, 0, 0]);
  });

  it('serve a large launch with atomics, a loop bound and an image', async () => {
    const { context } = device;
    const program = await context.buildProgram(
      `kernel void k(int trips, read_only image2d_t image, global int *o) {
        static global int sum;
        if (trips == 0) *o = sum;
        for (int n = 0; n < trips; n++) atomic_add(&sum, read_imagei(image, (int2)(n, 0)).x);
      }`,
      CL3,
    );
    const format = { order: 'R', type: 'SIGNED_INT8' } as const;
    const image = context.createImage({ format, width: 3, height: 1, data: Int8Array.of(1, 2, 4) });
    const o = context.createBuffer({ size: 4 });
    context.queue.run(program.kernel(), [3, image, o], { global: [256, 256] });
    context.queue.run(program.kernel(), [0, image, o], { global: 1 });
    expect(await wordsOf(context, o)).toEqual([7 * 256 * 256]);
  });
});

describeOnDevices("a buffer's address", (device) => {
  it('is the same whether or not an image comes before it', async () => {
    const { context } = device;
    const program = await context.buildProgram(`
      kernel void alone(global uint *o) { o[0] = (size_t)o; }
      kernel void second(read_only image2d_t image, global uint *o) { o[read_imagei(image, (int2)(0)).x] = (size_t)o; }`);
    const format = { order: 'R', type: 'SIGNED_INT8' } as const;
    const image = context.createImage({ format, width: 3, height: 1, data: Int8Array.of(1, 0, 0) });
    const o = context.createBuffer({ size: 8 });
    context.queue.run(program.kernel('alone'), [o], { global: 1 });
    context.queue.run(program.kernel('second'), [image, o], { global: 1 });
    const [alone, second] = await wordsOf(context, o);
    expect(alone).not.toBe(0);
    expect(second).toBe(alone);
  });
});

describeOnDevices('a work-group that does not divide the range', (device) => {
  const COUNT = `kernel void k(global int *o) {
    local int members;
    if (get_local_id(0) + get_local_id(1) == 0) members = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&members);
    barrier(CLK_LOCAL_MEM_FENCE);
    o[get_global_id(1) * get_global_size(0) + get_global_id(0)] = 100 * members + 10 * get_local_size(0) + get_local_size(1);
  }`;

  it.each([false, true])('is cut short at the edges (optimisations forced: %s)', async (forceOptimizations) => {
    const { context } = device;
    const kernel = (await context.buildProgram(COUNT, { ...CL3, forceOptimizations })).kernel();
    const o = context.createBuffer({ size: 4 * 10 });
    context.queue.run(kernel, [o], { global: [3, 3], local: [2, 2] });
    expect(await wordsOf(context, o)).toEqual([422, 422, 212, 422, 422, 212, 221, 221, 111, 0]);
    context.queue.run(kernel, [o], { global: 3, local: 8 });
    expect((await wordsOf(context, o)).slice(0, 4)).toEqual([331, 331, 331, 422]);
  });

  it('runs no work-item beyond the range in a kernel that cannot observe it', async () => {
    const { context } = device;
    const kernel = (await context.buildProgram('kernel void k(global int *o) { atomic_inc(o); }', CL3)).kernel();
    const o = context.createBuffer({ size: 4 });
    context.queue.run(kernel, [o], { global: 13, local: 4 });
    expect(await wordsOf(context, o)).toEqual([13]);
  });

  it.each(['', '-cl-std=CL3.0 -cl-uniform-work-group-size'])('is refused with the options "%s"', async (options) => {
    const { context } = device;
    const kernel = (await context.buildProgram(COUNT, { options })).kernel();
    const run = () => context.queue.run(kernel, [context.createBuffer({ size: 64 })], { global: 3, local: 2 });
    expect(run).toThrow(/CL_INVALID_WORK_GROUP_SIZE.*does not divide/);
  });
});
