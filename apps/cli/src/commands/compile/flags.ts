import { type Command, Option } from 'commander';
import {
  type BuildFlags,
  collectPair,
  filteringOption,
  type Pairs,
  wholeNumber,
  withBuildOptions,
} from '../../shared-flags';

export interface CompileFlags extends BuildFlags {
  readonly outDir: string;
  readonly format?: Pairs;
  readonly texture?: Pairs;
  readonly arg?: Pairs;
  readonly local?: string;
  readonly dimensions?: number;
  readonly filtering?: 'fast' | 'exact';
  readonly dumpIr?: boolean;
  readonly target?: 'wgsl' | 'wasm';
  readonly json?: boolean;
}

const NOTE = `
Whatever is not pinned stays a run-time value, with the code for every case present. Pin what you know, for smaller and
faster shaders:
  texelcl compile blur.cl --texture src=rgba8unorm --texture dst=rgba8unorm --dimensions 2`;

export function declareCompile(program: Command): Command {
  const command = program
    .command('compile')
    .description('write every kernel as WGSL with its reflection, and the program as a TypeScript module')
    .argument('<files...>', 'the .cl files of one program')
    .option('--out-dir <folder>', 'where to write', '.')
    .option('--kernel <name>', 'only this kernel')
    .option('--format <name=order/type>', "pin an image's format", collectPair)
    .option('--texture <name=format>', 'bind an image as a texture of this WebGPU format', collectPair)
    .option('--arg <name=value>', 'pin a sampler, or the byte count of local memory', collectPair)
    .option('--local <WxHxD>', 'pin the size of a work-group')
    .option('--dimensions <count>', "pin the count of the range's dimensions", wholeNumber)
    .addOption(filteringOption())
    .option('--dump-ir', 'print the IR after each pass, and write no files')
    .addOption(new Option('--target <name>', 'whose passes --dump-ir shows (default: wgsl)').choices(['wgsl', 'wasm']));
  return withBuildOptions(command).option('--json', 'print the result as JSON').addHelpText('after', NOTE);
}
