import type { Command } from 'commander';
import { collect, type ImageFlags } from '../../shared-flags';

export interface SampleFlags extends ImageFlags {
  readonly at: readonly string[];
  readonly got?: readonly string[];
  readonly codes?: string;
  readonly sampler?: string;
  readonly integer?: boolean;
  readonly lod?: string;
  readonly dx?: string;
  readonly dy?: string;
  readonly mipmaps?: boolean;
  readonly svg?: string;
}

const EXAMPLES = `
Examples:
  texelcl sample photo.png --at 0.5,0.5 --sampler normalized,repeat,linear --svg read.svg
  texelcl sample depth.raw --size 640x480 --format R/FLOAT --at 10,20 --sampler clamp,linear --got 0.25,0,0,1`;

export function declareSample(program: Command): Command {
  return program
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
    .option('--got <r,g,b,a>', 'the value that you saw, or its stored codes; one for each --at', collect)
    .option(
      '--codes <order/type>',
      "--got has the codes of this format (default: the image's, if a whole number is over 1)",
    )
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
    .addHelpText('after', EXAMPLES);
}
