import { describeOnDevices } from '@texelcl/test-support';
import { expect, it } from 'vitest';

/** Byte 100 z + 10 y + x of this is at (x, y, z), given these pitches. */
const COUNTING = Uint8Array.from({ length: 250 }, (_, index) => index);
const DECIMAL = { rowPitch: 10, slicePitch: 100 };
const BOX = { region: [3, 2, 2], source: { ...DECIMAL, origin: [1, 2, 1] } };
const IN_BOX = [121, 122, 123, 131, 132, 133, 221, 222, 223, 231, 232, 233];

describeOnDevices(
  'rectangular copies',
  (device) => {
    it('reads a box, tightly packed or between bytes that it leaves alone', async () => {
      const { context } = device;
      const buffer = context.createBuffer({ data: COUNTING });
      expect([...(await context.queue.readBufferRect(buffer, BOX))]).toEqual(IN_BOX);
      const into = new Uint8Array(9).fill(9);
      await context.queue.readBufferRect(buffer, {
        ...BOX,
        region: [3, 2],
        target: { origin: [1], rowPitch: 4 },
        into,
      });
      expect([...into]).toEqual([9, 121, 122, 123, 9, 131, 132, 133, 9]);
    });

    it('writes and copies a box', async () => {
      const { context } = device;
      const [written, copied] = [context.createBuffer({ size: 16 }), context.createBuffer({ size: 16 })];
      const options = { ...BOX, target: { origin: [1], rowPitch: 4 } };
      context.queue.writeBufferRect(written, COUNTING, options);
      context.queue.copyBufferRect(context.createBuffer({ data: COUNTING }), copied, options);
      const expected = [0, 121, 122, 123, 0, 131, 132, 133, 0, 221, 222, 223, 0, 231, 232, 233];
      expect([...(await context.queue.readBuffer(written))]).toEqual(expected);
      expect([...(await context.queue.readBuffer(copied))]).toEqual(expected);
    });

    it('copies between interleaved boxes of one buffer, and refuses boxes that meet or leave it', async () => {
      const { context } = device;
      const buffer = context.createBuffer({ data: COUNTING });
      const copyTo = (...origin) =>
        context.queue.copyBufferRect(buffer, buffer, { ...BOX, target: { ...DECIMAL, origin } });
      expect(() => copyTo(3, 3, 0)).toThrow('CL_MEM_COPY_OVERLAP');
      expect(() => copyTo(5, 4, 1)).toThrow('pass the end');
      copyTo(4, 2, 1);
      expect([...(await context.queue.readBuffer(buffer, { offset: 230, size: 8 }))]).toEqual([
        230, 231, 232, 233, 231, 232, 233, 237,
      ]);
    });
  },
  ['cpu', 'webgpu', 'pocl'],
);
