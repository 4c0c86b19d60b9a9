import type { Command } from 'commander';
import { type ImageFlags, SIZE_HELP, TYPE_HELP } from '../../shared-flags';

export interface InfoFlags extends ImageFlags {
  readonly device?: string;
}

export function declareInfo(program: Command): Command {
  return program
    .command('info')
    .description('describe an image file, or the devices of this machine')
    .argument('[image]')
    .option('--format <order/type>', 'the format of a raw file')
    .option('--size <WxHxD>', SIZE_HELP)
    .option('--type <type>', TYPE_HELP)
    .option('--device <device>', 'describe this device: its limits and image formats')
    .option('--json', 'print the result as JSON');
}
