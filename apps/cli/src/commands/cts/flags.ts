import { type Command, InvalidArgumentError } from 'commander';
import { collect, deviceOption, wholeNumber } from '../../shared-flags';

export interface CtsFlags {
  readonly device: string;
  readonly list?: boolean;
  readonly quick?: boolean;
  readonly seed: number;
  readonly shard?: { readonly index: number; readonly count: number };
  readonly jobs?: number;
  readonly caseTimeout: number;
  readonly expect?: string;
  readonly writeExpect?: string;
  readonly resume?: boolean;
  readonly report?: readonly string[];
  readonly reproducer?: string;
  readonly merge?: readonly string[];
  readonly browser?: boolean;
  readonly unspecialized?: boolean;
  readonly json?: boolean;
}

/** The command that `texelcl cts` starts for each of its worker processes. */
export const WORKER_COMMAND = 'cts-worker';

const MAX_TIMEOUT_SECONDS = 86_400;

const EXAMPLES = `
A query is SUITE[:TEST[:KEY=VALUE,...]], and * stands for any text. The gl suite runs only when it is named.

Examples:
  texelcl cts --device opencl:pocl --quick --report pocl.html
  texelcl cts --device opencl:pocl --reproducer bugs 'read:sampler:type=2d_array'
  texelcl cts --list 'read:sampler:format=RGBA/*,type=3d'
  texelcl cts --shard 1/4 --report shard1.json
  texelcl cts --merge shard*.json --expect known.txt --report junit.xml
  texelcl cts 'gl:*' --device webgpu`;

export function declareCts(program: Command): Command {
  return program
    .command('cts')
    .description("test a device's images and samplers against the OpenCL specification")
    .argument('[queries...]', 'the cases to run (default: every image suite)')
    .addOption(deviceOption())
    .option('--list', 'print the cases, and run none')
    .option('--quick', 'only enough cases to meet every format, image type and sampler')
    .option('--seed <number>', "chooses the cases' data", seed, 1)
    .option('--shard <i/n>', 'run every nth case, from the ith', shard)
    .option('--jobs <count>', 'worker processes (default: one for each core, up to 8)', wholeNumber)
    .option('--case-timeout <seconds>', 'fail a case that takes longer', seconds, 60)
    .option('--expect <file>', 'known failures, crashes, skips and flaky cases')
    .option('--write-expect <file>', "write this run's results as such a file")
    .option('--resume', 'continue the interrupted run of this same command')
    .option('--report <file>', 'write a .json, .xml (JUnit), .html or .txt report; may be repeated', collect)
    .option('--reproducer <folder>', 'write a C program that needs only OpenCL for each failure and crash')
    .option('--merge <files...>', "join the shards' JSON reports, and run nothing")
    .option('--browser', 'run in headless Chromium (from PATH or TEXELCL_CHROMIUM)')
    .option('--unspecialized', 'on webgpu, run the WGSL that `compile` exports')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', EXAMPLES);
}

function seed(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('It takes a whole number.');
  return Number(text);
}

function seconds(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= MAX_TIMEOUT_SECONDS))
    throw new InvalidArgumentError(`It takes seconds, above 0 and up to ${MAX_TIMEOUT_SECONDS}.`);
  return value;
}

function shard(text: string): CtsFlags['shard'] {
  const [index, count] = (/^(\d{1,9})\/(\d{1,9})$/.exec(text.trim()) ?? []).slice(1).map(Number);
  if (!(index >= 1 && index <= count)) throw new InvalidArgumentError('It takes I/N, with I from 1 to N.');
  return { index, count };
}
