import { type Command, InvalidArgumentError } from 'commander';
import type { ImageFlags } from './files';
import { collect, DEVICES, type JobFlags, withJobOptions } from './options';

export interface SampleFlags extends ImageFlags {
  readonly at: readonly string[];
  readonly got?: readonly string[];
  readonly sampler?: string;
  readonly integer?: boolean;
  readonly lod?: string;
  readonly dx?: string;
  readonly dy?: string;
  readonly mipmaps?: boolean;
  readonly svg?: string;
}

export interface CompareFlags extends JobFlags {
  readonly device: readonly string[];
  readonly outDir: string;
}

const SAMPLE_EXAMPLES = `
Examples:
  texelcl sample photo.png --at 0.5,0.5 --sampler normalized,repeat,linear --svg read.svg
  texelcl sample depth.raw --size 640x480 --format R/FLOAT --at 10,20 --sampler clamp,linear --got 0.25,0,0,1`;

const COMPARE_EXAMPLES = `
Examples:
  texelcl compare blur.cl --arg src=photo.jpg --arg radius=3 --out dst=blurred.png --device webgpu --device opencl:nvidia
  texelcl compare job.json --device cpu --device opencl:portable`;

export function declareSample(program: Command): void {
  program
    .command('sample')
    .description('explain one read of an image, and name the cause of a wrong value')
    .argument('<image>')
    .requiredOption(
      '--at <x,y,z>',
      'the coordinate, with the layer of an array last; repeat it for several reads',
      collect,
    )
    .option(
      '--sampler <sampler>',
      'such as normalized,repeat,linear, or the CLK_ flags (default: a read without a sampler)',
    )
    .option('--got <r,g,b,a>', 'the value that you saw, one for each --at', collect)
    .option('--integer', 'the kernel gives the sampler integer coordinates')
    .option('--lod <level>', 'the level of detail')
    .option('--dx <x,y,z>', 'a gradient, from which the level of detail follows')
    .option('--dy <x,y,z>', 'the other gradient')
    .option('--mipmaps', 'generate a full chain of mip levels')
    .option('--format <order/type>', 'the format of a raw file; any other file is converted to it')
    .option('--size <WxHxD>', 'the size of a raw file, layers last')
    .option('--type <type>', '1d, 1d_array, 2d, 2d_array or 3d, where the file leaves it open')
    .option('--svg <file>', 'draw the texel grid of the first read')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', SAMPLE_EXAMPLES)
    .action(async (image, flags) => (await import('../commands/sample')).sampleCommand(image, flags));
}

export function declareCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('as run, on two devices: where and why they differ')
    .argument('<files...>', 'the .cl files of one program, or a .json job file');
  withJobOptions(command)
    .requiredOption('--device <device>', `given twice: ${DEVICES}`, collect)
    .option('--out-dir <folder>', 'where to put heat maps and the minimal case', 'comparison')
    .addHelpText('after', COMPARE_EXAMPLES)
    .action(async (files, flags) => (await import('../commands/compare')).compareCommand(files, flags));
}

/** For `run --trace`. */
export function globalId(text: string): number[] {
  if (!/^\s*\d+(\s*[,x]\s*\d+){0,2}\s*$/.test(text))
    throw new InvalidArgumentError('It takes a global id, such as 120,45.');
  return text.split(/[,x]/).map(Number);
}
