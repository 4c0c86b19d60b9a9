/** A process that runs a job of ten steps on the device that it is given, and prints the result. */
import { createCpuBackend } from '@texelcl/cpu-backend';
import { createGpuBackend } from '@texelcl/gpu-backend';
import { createContext } from '@texelcl/runtime';

const STEPS = 10;
const [device, headerFolder] = process.argv.slice(2);

const steps = Array.from(
  { length: STEPS },
  (_, step) =>
    `kernel void step${step}(global int *o, int times) { for (int n = 0; n < times; n++) *o += UNIT << ${step}; }`,
);
const context = createContext(await (device === 'cpu' ? createCpuBackend({ threads: 1 }) : createGpuBackend()));
const program = await context.buildProgram(`#include "unit.h"\n${steps.join('\n')}`, { options: ['-I', headerFolder] });
const sum = context.createBuffer({ size: 4 });
for (const name of program.kernelNames) context.queue.run(program.kernel(name), [sum, 1], { global: 1 });
console.log(`${await context.queue.readBuffer(sum, { into: new Int32Array(1) })}`);
await context.dispose();
