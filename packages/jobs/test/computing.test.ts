import { describeOnDevices } from '@texelcl/test-support';
import { expect, test } from 'vitest';
import { buildInMemory, bytesOf, memoryFiles, numbers, runInMemory } from './run-job';

const SOURCE = `
typedef struct { int count; float2 range; } Stats;
kernel void append(global const int *a, global int *b, int digit) { b[get_global_id(0)] = 10 * a[get_global_id(0)] + digit; }
kernel void add(global const int *a, global int *b) { b[get_global_id(0)] += a[get_global_id(0)]; }
kernel void set(global float *out, float x) { *out = x; }
kernel void set2(global float2 *out, float2 x) { *out = x; }
kernel void gather(global const int *a, global Stats *s) { s[1].count = a[0] + a[1]; s[1].range = (float2)(a[0], a[1]); }
kernel void sizes(global int *out) { if (get_global_id(0) + get_global_id(1) == 0) { out[0] = get_global_size(0); out[1] = get_global_size(1); } }
kernel void mark(write_only image2d_t a, int x) { write_imagei(a, (int2)(get_global_id(0), get_global_id(1)), x); }`;

describeOnDevices('jobs that compute', (device) => {
  const run = (job, contents = {}) => runInMemory(device.context, job, { 'k.cl': SOURCE, ...contents });
  const ints = async (job, name) => numbers(Int32Array, await job.read(name));
  const floats = async (job, name) => numbers(Float32Array, await job.read(name));
  const buffers = { a: { values: [7] }, b: { size: 1 } };
  const append = { kernel: 'append', args: ['a', 'b', 'i + 1'], counter: 'i', swap: ['a', 'b'] };

  test.each([
    [0, 7],
    [1, 71],
    [2, 712],
    [3, 7123],
  ])('after %i repeats with a swap, the first name has the result', async (repeat, expected) => {
    const job = await run({ buffers, steps: [{ ...append, repeat }] });
    expect(await ints(job, 'a')).toEqual([expected]);
    expect(job.steps.at(-1)?.writes).toEqual(repeat ? ['a'] : undefined);
  });

  test('repeats nest, and an inner count may use an outer counter', async () => {
    const steps = [
      { repeat: 'rounds', counter: 'n', steps: [{ ...append, repeat: 'n + 1' }] },
      { kernel: 'add', args: ['a', 'sum'] },
    ];
    const job = await run({
      constants: { rounds: 'a.length + 2' },
      buffers: { ...buffers, sum: { values: [1] } },
      steps,
    });
    expect(await ints(job, 'sum')).toEqual([7112124]);
  });

  test('a list of images has a size for each index', async () => {
    const level = { count: 3, format: 'R/SIGNED_INT32', size: 'ceil(5 / 2 ** index) x 1', output: 'level{index}.npy' };
    const steps = [{ kernel: 'mark', args: ['level[2 - i]', '10 * level[2 - i].width'], repeat: 3, counter: 'i' }];
    const job = await run({ images: { level }, steps });
    expect([await ints(job, 'level[1]'), await ints(job, 'level[2]')]).toEqual([
      [30, 30, 30],
      [20, 20],
    ]);
    expect(job.objects.get('level[2]').output).toBe('level2.npy');
  });

  test.each([
    ['7 / 2', 3.5],
    ['(1 + 2) * (3 + 0x10)', 57],
    ['2.5f * -2 - 1', -6],
    ['max(1, min(9, 4), 2) % 3', 1],
    ['1 << 40 >> 38', 4],
    ['roundUp(my_image.width, 16) + (6 & 3 | 8)', 58],
    ['my_image.height > 2 && !0 ? 1e2 : 5', 100],
    ['my-image.width', 9],
    ['as_float(0x40400000)', 3],
  ])('%s is %f', async (text, expected) => {
    const images = { my_image: { size: '33x3' }, 'my-image': { size: 'my_image.height * 3 x 1' } };
    expect(await floats(await run({ images, steps: [{ kernel: 'set', args: [{ size: 1 }, text] }] }), 'out')).toEqual([
      expected,
    ]);
  });

  test('an argument is taken from a buffer that an earlier step wrote', async () => {
    const job = await run({
      buffers: { a: { values: [3, 5] }, stats: { size: 2 }, mean: { size: 1 }, range: { size: 1 }, mixed: { size: 1 } },
      steps: [
        { kernel: 'gather', args: ['a', 'stats'], global: 1 },
        { kernel: 'set', args: ['mean', 'stats[1].count / a.length'] },
        { kernel: 'set2', args: ['range', 'stats[1].range'] },
        { kernel: 'set2', args: ['mixed', '(min(mean[0], 9), range[0].y)'] },
      ],
    });
    expect([await floats(job, 'range'), await floats(job, 'mixed')]).toEqual([
      [3, 5],
      [4, 5],
    ]);
    expect(job.events.map(({ label, status }) => `${label} ${status}`).at(-1)).toBe('set2 complete');
  });

  test('it is read again on each repeat, from the buffer that then has the name', async () => {
    const job = await run({ buffers, steps: [{ ...append, args: ['a', 'b', '(a[0] + 1) % 10'], repeat: 3 }] });
    expect(await ints(job, 'a')).toEqual([7890]);
  });

  test.each(['2x1x3', '2 X 1 × 3', 'a.length + 1 x max(0, 1)x3', '2,1,3'])(
    '%s is a size of three sides',
    async (global) => {
      expect(
        (await run({ buffers, steps: [{ kernel: 'sizes', args: [{ size: 2 }], global }] })).steps[0].range.global,
      ).toEqual([2, 1, 3]);
    },
  );

  test('the range is rounded up to whole work-groups', async () => {
    const job = await run({
      steps: [{ kernel: 'sizes', args: [{ size: 2 }], global: '33x8', local: '16x4', roundUp: true }],
    });
    expect(await ints(job, 'out')).toEqual([48, 8]);
  });

  test('in a series, what persists is handed on, the rest starts afresh, and a fixed input is read once', async () => {
    const files = memoryFiles({
      'k.cl': SOURCE,
      'fixed.raw': bytesOf(Int32Array.of(100)),
      '1.raw': bytesOf(Int32Array.of(1)),
      '2.raw': bytesOf(Int32Array.of(2)),
      'long.raw': bytesOf(Int32Array.of(1, 2)),
    });
    const job = {
      buffers: {
        item: { file: 'item.raw' },
        fixed: { file: 'fixed.raw' },
        sum: { persist: true },
        fresh: {},
        a: { values: [7], persist: true },
        b: { size: 1 },
      },
      steps: [
        { kernel: 'add', args: ['item', 'sum'] },
        { kernel: 'add', args: ['fixed', 'fresh'] },
        { kernel: 'append', args: ['a', 'b', 'frame'], swap: ['a', 'b'] },
      ],
    };
    const series = (await buildInMemory(device.context, job, files)).series();
    const runOn = async (name) => {
      const prepared = await series.prepare({ mapPath: (path) => path.replace('item', name) });
      prepared.run();
      const results = [await ints(prepared, 'sum'), await ints(prepared, 'fresh'), await ints(prepared, 'a')];
      prepared.dispose();
      return results.flat();
    };
    expect(await runOn('1')).toEqual([1, 100, 70]);
    await expect(runOn('long')).rejects.toThrow(
      "buffer 'sum': it persists as 1 x int, and this input would make it 2 x int",
    );
    expect(await runOn('2')).toEqual([3, 100, 701]);
    expect(await runOn('2')).toEqual([5, 100, 7012]);
    expect(files.reads.filter((path) => path === 'fixed.raw')).toHaveLength(1);
    series.dispose();
  });

  test.each([
    [
      { ...append, args: ['a', 'b', '7 / 2'] },
      "'7 / 2' is 3.5, which int cannot hold; round it with floor() or ceil()",
    ],
    [{ ...append, args: ['a', 'b', 'j + 1'] }, "'j' is not a number"],
    [{ ...append, args: ['a', 'b', '1 +'] }, "'1 +' is not a number, and as arithmetic it has a fault"],
    [{ ...append, args: ['a', 'b', '2 ^ 3'] }, 'there is no operator ^'],
    [{ ...append, args: ['a', 'b', 'cel(1)'] }, "did you mean 'ceil'?"],
    [{ ...append, args: ['a', 'b', 'a.constructor'] }, "'a.constructor' is not a side of a buffer"],
    [{ ...append, args: ['a', 'b', 'a[1]'] }, "'a' has the elements 0 to 0, not 1"],
    [{ ...append, args: ['a', 'b', 'a[0] / 2'] }, "'a[0] / 2' is 3.5"],
    [{ ...append, global: 'a[0]' }, "only a kernel's argument can be taken from a buffer"],
    [{ ...append, global: '3 / 2' }, 'it is 1.5; round it'],
    [{ ...append, roundUp: true }, 'it needs a local size'],
    [{ ...append, repeat: -1 }, 'steps[0]: repeat: -1 is not a whole number from 0 up'],
    [{ ...append, repeat: 1e9 }, 'more than 100000 steps'],
    [{ ...append, repeat: 'loop' }, "'loop' depends on itself"],
    [{ ...append, swap: ['a', 'c'] }, "swap: the job has no image or buffer 'c'"],
    [{ ...append, swap: ['a', 'long'] }, "'a' is 1 x int and 'long' is 2 x int; they must be alike"],
    [{ ...append, args: ['a', 'list[2]', 0] }, "there is no 'list[2]': the list runs from list[0] to list[1]"],
    [{ kernel: 'add', steps: [append] }, "steps[0] holds other steps, so 'kernel' belongs in those"],
  ])('%j is refused', async (step, message) => {
    const job = {
      constants: { loop: 'loop + 1' },
      buffers: { ...buffers, long: { size: 2 }, list: { count: 2, size: 1 } },
      steps: [step],
    };
    await expect(run(job)).rejects.toThrow(message);
  });
});
