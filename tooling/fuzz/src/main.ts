import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createOpenClBackend } from '@texelcl/opencl-backend';
import { type Context, createContext } from '@texelcl/runtime';
import { CACHE_DIRECTORY, type DeviceName, openContext } from '@texelcl/test-support';
import { Option, program } from 'commander';
import { render } from './code';
import { difference, execute, type Outcome } from './execute';
import { generateProgram } from './generate';
import { reduce } from './reduce';

const DEVICES: DeviceName[] = ['cpu', 'webgpu', 'pocl'];
const FOLDER = join(CACHE_DIRECTORY, 'fuzz');

const flags = program
  .description('Runs random well-defined kernels on several devices and reports any difference.')
  .option('--first <seed>', 'the first seed', Number, 1)
  .option('--count <programs>', 'how many programs', Number, 2000)
  .addOption(
    new Option('--devices <names...>', 'the first is compared with each other').choices(DEVICES).default(DEVICES),
  )
  .option('--driver <name>', "part of the name of an OpenCL device to take PoCL's place")
  .option('--reduce', 'shrink each program that shows a difference')
  .parse()
  .opts<{ first: number; count: number; devices: DeviceName[]; driver?: string; reduce?: boolean }>();

const contexts = new Map<DeviceName, Context>();
for (const name of flags.devices) {
  const device = name === 'pocl' && flags.driver;
  contexts.set(name, device ? createContext(await createOpenClBackend({ device })) : await openContext(name));
}

let differing = 0;
let withDriver = 0;
for (let seed = flags.first; seed < flags.first + flags.count; seed++) {
  const { source, returnsEarly } = generateProgram(seed);
  const [first, ...others] = flags.devices.filter((name) => name !== 'pocl' || !returnsEarly);
  if ([first, ...others].includes('pocl')) withDriver++;
  const run = (name: DeviceName, text: string): Promise<Outcome> =>
    execute(contexts.get(name) as Context, text, seed % 2 === 1);
  let text = render(source);
  const expected = await run(first, text);
  for (const other of others) {
    const actual = await run(other, text);
    const found = difference(expected, actual);
    if (!found) continue;
    differing++;
    if (flags.reduce) {
      const failures = (...outcomes: Outcome[]): string => outcomes.map((outcome) => 'error' in outcome).join();
      text = await reduce(source, async (candidate) => {
        const pair = [await run(first, candidate), await run(other, candidate)] as const;
        return failures(...pair) === failures(expected, actual) && difference(...pair) !== undefined;
      });
    }
    const file = join(FOLDER, `${seed}.cl`);
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(file, text);
    console.log(`seed ${seed}, ${first} and ${other} (${relative('.', file)}): ${found.slice(0, 400)}`);
    break;
  }
  if ((seed - flags.first + 1) % 50 === 0) console.error(`${seed - flags.first + 1} programs, ${differing} differ`);
}
console.log(`${flags.count} programs, ${withDriver} of them on the native driver too: ${differing} differ`);
for (const context of contexts.values()) await context.dispose();
process.exitCode = differing > 0 ? 1 : 0;
