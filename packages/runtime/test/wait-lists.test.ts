import { createCpuBackend } from '@texelcl/cpu-backend';
import { createContext } from '@texelcl/runtime';
import { describeOnDevices, openContext } from '@texelcl/test-support';
import { expect, it } from 'vitest';

const APPEND = 'kernel void append(global int *digits, int digit) { *digits = *digits * 10 + digit; }';

function userEvent() {
  const ends = {};
  const promise = new Promise((complete, fail) => Object.assign(ends, { complete, fail }));
  return { promise, ...ends };
}

describeOnDevices('wait lists and queues', (device) => {
  /** Each launch appends its digit, so the number tells the order in which they ran. */
  async function recorder() {
    const { context } = device;
    const program = await context.buildProgram(APPEND);
    const kernel = program.kernel();
    const digits = context.createBuffer({ size: 4 });
    return {
      program,
      digits,
      append: (queue, digit, ...after) => queue.run(kernel, [digits, digit], { global: 1, after }),
      read: async (queue) => (await queue.readBuffer(digits, { into: new Int32Array(1) }))[0],
    };
  }

  it('holds back a queue behind a promise, and no other queue', async () => {
    const { append, read } = await recorder();
    const [first, second] = [device.context.createQueue(), device.context.createQueue()];
    const gate = userEvent();
    append(first, 1, gate.promise);
    const last = append(first, 2);
    append(second, 3);
    expect(await read(second)).toBe(3);
    expect(last.status).toBe('pending');
    append(second, 4, last);
    gate.complete();
    expect(await read(second)).toBe(3124);
  });

  it('lets an out-of-order queue pass a waiting command, until a barrier', async () => {
    const { append, read } = await recorder();
    const queue = device.context.createQueue({ outOfOrder: true });
    const gate = userEvent();
    append(queue, 1, gate.promise);
    const marker = queue.marker();
    await append(queue, 2).done;
    expect(marker.status).toBe('pending');
    queue.barrier();
    append(queue, 3);
    gate.complete();
    await queue.finish();
    expect([marker.status, await read(queue)]).toEqual(['complete', 213]);
  });

  it('fails what waits for a failure, without running it, and tells only that queue', async () => {
    const { append, read } = await recorder();
    const queue = device.context.createQueue();
    const gate = userEvent();
    const dependent = append(queue, 2, append(queue, 1, gate.promise));
    append(queue, 3);
    gate.fail(new Error('no'));
    await expect(dependent.done).rejects.toMatchObject({ code: 'CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST' });
    expect(await read(device.context.queue)).toBe(3);
    await expect(queue.finish()).rejects.toThrow('an event that it waits for failed');
  });

  it('keeps the data, objects and program of a waiting command', async () => {
    const { context } = device;
    const { append, digits, program } = await recorder();
    const queue = context.createQueue();
    const gate = userEvent();
    const data = Int32Array.of(7);
    const result = context.createBuffer({ size: 4 });
    queue.writeBuffer(digits, data, { after: [gate.promise] });
    append(queue, 8);
    queue.copyBuffer(digits, result);
    data[0] = 0;
    digits.dispose();
    program.dispose();
    const usurper = context.createBuffer({ data: Int32Array.of(5) });
    await context.queue.finish();
    gate.complete();
    expect([...(await queue.readBuffer(result))]).toEqual([78, 0, 0, 0]);
    expect([...(await queue.readBuffer(usurper))]).toEqual([5, 0, 0, 0]);
  });

  it('frees a long chain without running out of stack', async () => {
    const queue = device.context.createQueue();
    const gate = userEvent();
    let last = queue.marker({ after: [gate.promise] });
    for (let count = 0; count < 30_000; count++) last = queue.marker();
    gate.complete();
    await last.done;
    expect(last.status).toBe('complete');
  });

  it("waits for another context's event", async () => {
    const { append, read } = await recorder();
    await using other = await openContext('cpu');
    const gate = userEvent();
    const queue = device.context.createQueue();
    append(queue, 1, other.queue.marker({ after: [gate.promise] }));
    await append(device.context.queue, 2).done;
    gate.complete();
    expect(await read(queue)).toBe(21);
  });

  it('refuses a wait list of anything else', () => {
    expect(() => device.context.queue.marker({ after: [3] })).toThrow('CL_INVALID_EVENT_WAIT_LIST');
  });
});

it('fails a command that still waits when its context is disposed', async () => {
  const context = await openContext('cpu');
  const event = context.queue.marker({ after: [userEvent().promise] });
  await context.dispose();
  await expect(event.done).rejects.toMatchObject({ code: 'CL_INVALID_CONTEXT' });
});

it('disposes a program whose build ends after its context', async () => {
  const backend = await createCpuBackend();
  let disposals = 0;
  const build = backend.buildProgram.bind(backend);
  backend.buildProgram = async (request) => ({ ...(await build(request)), dispose: () => disposals++ });
  const context = createContext(backend);
  const building = context.buildProgram(APPEND);
  const closing = context.dispose();
  await expect(building).rejects.toMatchObject({ code: 'CL_INVALID_CONTEXT' });
  await closing;
  expect(disposals).toBe(1);
});
