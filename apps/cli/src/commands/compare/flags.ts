import type { Command } from 'commander';
import { collect, DEVICES, type JobFlags, withJobOptions } from '../../shared-flags';

export interface CompareFlags extends JobFlags {
  readonly device: readonly string[];
  readonly outDir: string;
}

const EXAMPLES = `
Examples:
  texelcl compare blur.cl --arg src=photo.jpg --arg radius=3 --out dst=blurred.png --device webgpu --device opencl:nvidia
  texelcl compare job.json --device cpu --device opencl:portable`;

export function declareCompare(program: Command): Command {
  const command = program
    .command('compare')
    .description('as run, on two devices: where and why they differ')
    .argument('<files...>', 'the .cl files of one program, or a .json job file');
  return withJobOptions(command)
    .requiredOption('--device <device>', `given twice: ${DEVICES}`, collect)
    .option('--out-dir <folder>', 'where to put heat maps and the minimal case', 'comparison')
    .addHelpText('after', EXAMPLES);
}
