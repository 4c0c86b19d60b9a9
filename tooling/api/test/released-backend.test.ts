import { createContext } from '@texelcl/runtime';
import { createBackend } from '@texelcl/test-support';
import { expect, it, onTestFinished } from 'vitest';

const METHODS = ['supportsFormat', 'createBuffer', 'createSubBuffer', 'createImage', 'prepare', 'dispose'];
const COMMANDS = /^(launch|marker|(read|write|fill|copy)(Buffer|Image)|copyImageToBuffer|copyBufferToImage)$/;

/** A back end with only what release 0.1.0 asked of one, which knows only that release's commands. */
async function releasedBackend() {
  const inner = await createBackend('cpu');
  return {
    device: inner.device,
    limits: inner.limits,
    lost: inner.lost,
    ...Object.fromEntries(METHODS.map((name) => [name, inner[name].bind(inner)])),
    buildProgram: ({ sources, options, headers, filtering, disableOptimizations, check }) =>
      inner.buildProgram({ sources, options, headers, filtering, disableOptimizations, check }),
    submit(command, outcome) {
      if (!COMMANDS.test(command.kind)) throw new Error(`an unknown command, ${command.kind}`);
      return inner.submit(command, outcome);
    },
  };
}

it('a back end written for 0.1.0 serves queues, wait lists and rectangular copies, which came later', async () => {
  const context = createContext(await releasedBackend());
  onTestFinished(() => context.dispose());
  const program = await context.buildProgram(
    'kernel void count(global uchar *b) { b[get_global_id(0)] = get_global_id(0); }',
  );
  const [counted, corner] = [context.createBuffer({ size: 100 }), context.createBuffer({ size: 4 })];
  const launched = context.createQueue({ outOfOrder: true }).run(program.kernel(), [counted], { global: 100 });
  const box = { region: [2, 2], source: { origin: [3, 4], rowPitch: 10 } };
  context.queue.copyBufferRect(counted, corner, { ...box, after: [launched] });
  expect([...(await context.queue.readBuffer(corner))]).toEqual([43, 44, 53, 54]);
  expect([...(await context.queue.readBufferRect(counted, box))]).toEqual([43, 44, 53, 54]);
});
