import type { Command } from 'commander';

export interface ImageFlags {
  readonly format?: string;
  readonly size?: string;
  readonly type?: string;
  readonly json?: boolean;
}

export interface ConvertFlags extends ImageFlags {
  readonly inputFormat?: string;
  readonly mipmaps?: boolean;
}

const SIZE = 'the size of a raw file, or of the volume whose slices a picture holds one below another';
const TYPE = '1d, 1d_array, 2d, 2d_array or 3d, where the file leaves it open';

export function declareConvert(program: Command): void {
  program
    .command('convert')
    .description('change the file type or pixel format of an image, or give it mipmaps')
    .argument('<in>', 'PNG, JPEG, TIFF, PFM, OpenEXR, KTX2, NumPy or raw')
    .argument('<out>', 'its ending gives the type of file')
    .option('--format <order/type>', 'the format to convert to, such as RGBA/FLOAT')
    .option('--input-format <order/type>', 'the format of a raw file (default: that of --format)')
    .option('--size <WxHxD>', SIZE)
    .option('--type <type>', TYPE)
    .option('--mipmaps', 'generate a full chain of mip levels, for a .ktx2 file')
    .option('--json', 'describe the result as JSON')
    .action(async (input, output, flags) => (await import('../commands/convert')).convertCommand(input, output, flags));
}

export function declareInfo(program: Command): void {
  program
    .command('info')
    .description('describe an image file, or the devices of this machine')
    .argument('[image]')
    .option('--format <order/type>', 'the format of a raw file')
    .option('--size <WxHxD>', SIZE)
    .option('--type <type>', TYPE)
    .option('--device <device>', 'describe this device: its limits and image formats')
    .option('--json', 'print the result as JSON')
    .action(async (image, flags) => (await import('../commands/info')).infoCommand(image, flags));
}
