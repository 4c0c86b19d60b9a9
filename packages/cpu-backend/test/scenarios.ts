/** What the back end must do on every host. Node's tests call these directly, and the browser's call them in a page. */

import { createCpuBackend } from '@texelcl/cpu-backend';
import { createContext } from '@texelcl/runtime';

const SOURCE = `
kernel void add(global uint *data, uint n) { for (uint k = 0; k < n; k++) data[get_global_id(0)] += k; }
kernel void total(global const uint *data, global uint *sum) { atomic_add(sum, data[get_global_id(0)]); }
kernel void spin(volatile global uint *data) { while (data[0] != 12345) {} }`;
export const ITEMS = 1 << 16;

/** Launches and host writes in turn; the sum should be `ITEMS * (5 + 45 + 190)`. */
export async function sumOfLaunches(threads?: number): Promise<{ sum: number; device: string }> {
  const context = createContext(await createCpuBackend({ threads }));
  const program = await context.buildProgram(SOURCE);
  const [data, sum] = [4 * ITEMS, 4].map((size) => context.createBuffer({ size }));
  context.queue.run(program.kernel('add'), [data, 1000], { global: ITEMS });
  const fives = new Uint32Array(ITEMS).fill(5);
  context.queue.writeBuffer(data, fives);
  fives.fill(0);
  for (const n of [10, 20]) context.queue.run(program.kernel('add'), [data, n], { global: ITEMS });
  context.queue.run(program.kernel('total'), [data, sum], { global: ITEMS });
  const [result] = await context.queue.readBuffer(sum, { into: new Uint32Array(1) });
  await context.dispose();
  return { sum: result, device: context.device.name };
}

/** Stops a kernel that never ends, then runs another; `after` should be 45. */
export async function stopAndGoOn(): Promise<{ reason: string; after: number }> {
  const context = createContext(await createCpuBackend({ threads: 2 }));
  const program = await context.buildProgram(SOURCE);
  const data = context.createBuffer({ size: 256 });
  const endless = context.queue.run(program.kernel('spin'), [data], { global: 64, signal: AbortSignal.timeout(300) });
  const reason = await endless.done.then(
    () => 'it ended',
    (error: Error) => error.name,
  );
  await context.queue.finish().catch(() => {});
  context.queue.run(program.kernel('add'), [data, 10], { global: 64 });
  const [after] = await context.queue.readBuffer(data, { into: new Uint32Array(64) });
  await context.dispose();
  return { reason, after };
}
