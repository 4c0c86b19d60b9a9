import { type Command, InvalidArgumentError, Option } from 'commander';
import { collectList, deviceOption, type JobFlags, withJobOptions } from '../../shared-flags';
import { traceOption } from '../trace/flags';

export interface RunFlags extends JobFlags {
  readonly device: string;
  /** In seconds. */
  readonly timeout?: number;
  readonly watch?: boolean;
  readonly trace?: readonly number[];
  readonly silence?: readonly string[];
  readonly enable?: readonly string[];
}

const EXAMPLES = `
Examples:
  texelcl run blur.cl --arg src=photo.jpg --arg radius=3 --out dst=blurred.png
  texelcl run blur.cl --arg 'src=photos/*.jpg' --arg radius=3 --out 'dst=blurred/{name}.png'
  texelcl run job.json --watch
  ffmpeg -i in.mp4 -f yuv4mpegpipe - | texelcl run blur.cl --arg src=- --arg radius=3 --out dst=- | ffmpeg -i - out.mp4`;

export function declareRun(program: Command): Command {
  return withRunOptions(program.command('run').description('run a kernel on files, or several kernels from a job file'))
    .addOption(deviceOption())
    .addOption(traceOption())
    .addHelpText('after', EXAMPLES);
}

export function declareCheck(program: Command): Command {
  return withRunOptions(program.command('check').description('as run, on the CPU, reporting undefined behaviour'))
    .option('--silence <kinds>', 'kinds of report to leave out', collectList)
    .option('--enable <kinds>', 'more kinds to look for: non-finite-result, same-value-race', collectList)
    .addOption(new Option('--device <device>').choices(['auto', 'cpu']).hideHelp());
}

function withRunOptions(command: Command): Command {
  return withJobOptions(command.argument('<files...>', 'the .cl files of one program, or a .json job file'))
    .option('--timeout <seconds>', 'stop kernels that run for longer', seconds)
    .option('--watch', 'run again whenever a source or input changes');
}

function seconds(text: string): number {
  const [, amount, unit] = /^(\d*\.?\d+)\s*(ms|s|m)?$/.exec(text) ?? [];
  const value = Number(amount) * (unit === 'ms' ? 0.001 : unit === 'm' ? 60 : 1);
  if (!(value > 0 && value < 2e6)) throw new InvalidArgumentError('It takes a time such as 10, 2.5s, 500ms or 3m.');
  return value;
}
