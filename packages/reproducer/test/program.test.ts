import { CallLog, checkedProgram, cProgram, recordCalls } from '@texelcl/reproducer';
import { createContext } from '@texelcl/runtime';
import { cCompiler, createBackend, describeWith, pocl, runCProgram } from '@texelcl/test-support';
import { expect, it } from 'vitest';

const RGBA8 = { order: 'RGBA', type: 'UNORM_INT8' };
const onPocl = (source) => runCProgram(source, ['Portable']);

async function recorded(work, options = { withData: true }) {
  const log = new CallLog(options);
  const context = createContext(
    recordCalls(await createBackend('pocl'), () => log),
    { passThrough: true },
  );
  try {
    return { log, result: await work(context) };
  } finally {
    await context.dispose();
  }
}

describeWith([pocl, cCompiler], 'a recorded program', () => {
  it('replays long data and a kernel, keeps odd text as text, and passes or fails by its expectations', async () => {
    const source = `// "é" \\ ??/ */ %s
kernel void add(global int *data, int by) { data[get_global_id(0)] += by; }`;
    const { log, result } = await recorded(async (context) => {
      const data = context.createBuffer({ data: new Int32Array(100_000).map((_, index) => index % 7) });
      context.queue.run((await context.buildProgram(source)).kernel(), [data, -10], { global: 100_000 });
      return context.queue.readBuffer(data, { into: new Int32Array(100_000) });
    });
    const last = (value) => [
      { kind: 'range', what: '100% "last"', at: result.subarray(99_999), type: 'int', low: value, high: value },
    ];
    // 99,999 is 4 more than a multiple of 7.
    const right = checkedProgram(log, 'ends */ early \\\n??/', last(-6));
    expect(right.length).toBeLessThan(10_000);
    expect(onPocl(right)).toMatchObject({ status: 0, stdout: expect.stringMatching(/PASS\n$/) });
    expect(onPocl(checkedProgram(log, '', last(5)))).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('100% "last" is -6, and should be 5\nFAIL'),
    });
    expect(runCProgram(right, ['Abacus']).status).toBe(2);
    expect(checkedProgram(log, '', [{ ...last(0)[0], at: new Int32Array(1) }])).toBeUndefined();
  });

  it('replays what was written to a mapping, and finds a pixel in another', async () => {
    const { log, result } = await recorded(async (context) => {
      const { queue } = context;
      const image = context.createImage({ format: RGBA8, width: 5, height: 4, data: new Uint8Array(80) });
      const written = await queue.mapImage(image, 'write', { origin: [1, 1], region: [2, 2] });
      written.data[written.rowPitch + 4 + 2] = 0xa5;
      written.unmap();
      const read = await queue.mapImage(image, 'read', { origin: [1, 0], region: [3, 4] });
      const pixel = read.data.subarray(2 * read.rowPitch + 4);
      read.unmap();
      image.info();
      return pixel;
    });
    const expected = (nibble, width) => [
      { kind: 'bits', what: 'blue', at: result, offsetBits: 20, bits: 4, runs: [[nibble, nibble]] },
      { kind: 'answer', name: 'width', low: width, high: width },
      { kind: 'format', format: RGBA8, imageType: '2d', use: 'read_only' },
    ];
    expect(onPocl(checkedProgram(log, '', expected(0xa, 5))).status).toBe(0);
    expect(onPocl(checkedProgram(log, '', expected(0x5, 6))).stdout).toContain(
      'blue is 0xa, and should be 0x5\nwidth is 5, and should be 6\nFAIL',
    );
  });

  it('tells a right error from a wrong one, and from none', async () => {
    const calls = [];
    const { log } = await recorded(
      (context) => expect(() => context.createBuffer({ size: 0 })).toThrow('CL_INVALID_BUFFER_SIZE'),
      { withData: true, onCall: (call) => calls.push(JSON.parse(JSON.stringify(call))) },
    );
    const status = (from, code) => onPocl(checkedProgram(from, '', [{ kind: 'error', codes: [code] }])).status;
    const empty = new CallLog({ withData: true });
    expect([
      status(log, 'CL_INVALID_BUFFER_SIZE'),
      status(log, 'CL_INVALID_VALUE'),
      status(empty, 'CL_INVALID_VALUE'),
    ]).toEqual([0, 1, 1]);
    expect(onPocl(cProgram({ comment: '', calls })).stdout).toContain(
      'FAIL: clCreateBuffer(context, CL_MEM_READ_WRITE, 0, NULL, &status) returned -61',
    );
  });
});
