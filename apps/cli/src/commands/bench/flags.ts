import type { Command } from 'commander';
import { collect, collectPair, DEVICES, type JobFlags, withJobOptions } from '../../shared-flags';

export interface BenchFlags extends JobFlags {
  readonly device?: readonly string[];
  readonly darktable?: string;
  readonly list?: boolean;
}

/** The name under which a `--size` without one is kept. */
export const SUITE_SIZE = '';

const EXAMPLES = `
Without a name, --size is that of the suite's images (default: 4096 on a GPU, else 1024).

Examples:
  texelcl bench --device webgpu --device opencl:nvidia --darktable /usr/share/darktable/kernels
  texelcl bench blur-float median launch --device cpu --device opencl --size 2048
  texelcl bench idioms ./captured --device cpu --device opencl
  texelcl bench blur.cl --arg src=photo.jpg --arg radius=3 --out dst=unused.png --device cpu --device webgpu`;

export function declareBench(program: Command): Command {
  const command = program
    .command('bench')
    .description('time the same source and data on two devices, comparing the outputs first')
    .argument('[names...]', 'cases and groups from --list, folders of job files, or your own .cl files or job file')
    .option('--device <device>', `${DEVICES}; give two to compare them (default: auto)`, collect)
    .option('--darktable <folder>', "the folder of darktable's kernels, for the cases that use them")
    .option('--list', 'list the cases and groups');
  return withJobOptions(command, (text, earlier = []) =>
    text.includes('=') ? collectPair(text, earlier) : [...earlier, [SUITE_SIZE, text]],
  ).addHelpText('after', EXAMPLES);
}
