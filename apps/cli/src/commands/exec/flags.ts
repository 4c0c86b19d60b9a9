import type { Command } from 'commander';
import { collectList, DEVICES, wholeNumber } from '../../shared-flags';

export interface ExecFlags {
  readonly device?: string;
  readonly asGpu?: boolean;
  readonly check?: boolean;
  readonly silence?: readonly string[];
  readonly enable?: readonly string[];
  readonly capture?: string;
  readonly kernel?: readonly string[];
  readonly maxLaunches: number;
  readonly perKernel?: number;
  /** In MiB. */
  readonly maxSize: number;
}

const EXAMPLES = `
Examples:
  texelcl exec -- clinfo
  texelcl exec --check -- ./my-program input.png
  texelcl exec --device opencl:NVIDIA --capture launches --kernel blur -- ./my-program input.png

The exit code is the program's own. If that is 0, it is 1 where --check found an error or a capture could not be written.`;

export function declareExec(program: Command): Command {
  return program
    .command('exec')
    .description('run an OpenCL program, unchanged, with texelcl as its only platform (Linux)')
    .usage('[options] -- PROGRAM [ARGUMENTS...]')
    .argument('<program...>', 'the program and its arguments')
    .option('--device <device>', `${DEVICES} (default: TEXELCL_DEVICE, or auto)`)
    .option('--as-gpu', 'call the device a GPU, for a program that takes no CPU')
    .option('--check', 'run on the CPU, and report undefined behaviour in its kernels')
    .option('--silence <kinds>', 'kinds of report to leave out', collectList)
    .option('--enable <kinds>', 'more kinds to look for, as for check', collectList)
    .option('--capture <folder>', 'save its launches as jobs')
    .option('--kernel <names>', 'check or capture only these kernels', collectList)
    .option('--max-launches <count>', 'capture no more launches than this', wholeNumber, 100)
    .option('--per-kernel <count>', 'capture no more launches of each kernel than this', wholeNumber)
    .option('--max-size <MiB>', 'capture no more data than this', wholeNumber, 1024)
    .addHelpText('after', EXAMPLES);
}
