/** The work of one process: runs each seed that it is sent on all the devices. */

import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createOpenClBackend } from '@texelcl/opencl-backend';
import { type Context, createContext } from '@texelcl/runtime';
import { CACHE_DIRECTORY, type DeviceName, openContext } from '@texelcl/test-support';
import { render } from './code';
import { difference, execute, type Outcome } from './execute';
import { generateProgram } from './generate';
import { reduce } from './reduce';

export interface Comparison {
  /** The first is compared with each other, in order. */
  readonly devices: readonly DeviceName[];
  readonly driver?: string;
  readonly reduce?: boolean;
}

/** Sent before each run, so that a crash can be put down to its device, and once at the end of a seed. */
export type Progress =
  | { readonly kind: 'running'; readonly device: DeviceName }
  | { readonly kind: 'done'; readonly withDriver: boolean; readonly difference?: string };

const FOLDER = join(CACHE_DIRECTORY, 'fuzz');

export async function compareSeed(
  seed: number,
  comparison: Comparison,
  tell: (progress: Progress) => void,
): Promise<void> {
  const { source, returnsEarly } = generateProgram(seed);
  const devices = comparison.devices.filter((name) => name !== 'pocl' || !returnsEarly);
  const [first, ...others] = devices;
  const run = async (device: DeviceName, text: string): Promise<Outcome> => {
    tell({ kind: 'running', device });
    return execute(await contextOf(device, comparison), text, seed % 2 === 1);
  };
  const withDriver = devices.includes('pocl');

  let text = render(source);
  const expected = await run(first, text);
  for (const other of others) {
    const actual = await run(other, text);
    const found = difference(expected, actual);
    if (!found) continue;
    if (comparison.reduce) {
      const failures = (...outcomes: Outcome[]): string => outcomes.map((outcome) => 'error' in outcome).join();
      text = await reduce(source, async (candidate) => {
        const pair = [await run(first, candidate), await run(other, candidate)] as const;
        return failures(...pair) === failures(expected, actual) && difference(...pair) !== undefined;
      });
    }
    const file = join(FOLDER, `${seed}.cl`);
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(file, text);
    tell({
      kind: 'done',
      withDriver,
      difference: `${first} and ${other} (${relative('.', file)}): ${found.slice(0, 400)}`,
    });
    return;
  }
  tell({ kind: 'done', withDriver });
}

const contexts = new Map<DeviceName, Context>();

async function contextOf(name: DeviceName, { driver }: Comparison): Promise<Context> {
  const open = async (): Promise<Context> =>
    name === 'pocl' && driver ? createContext(await createOpenClBackend({ device: driver })) : openContext(name);
  const context = contexts.get(name) ?? (await open());
  contexts.set(name, context);
  return context;
}
