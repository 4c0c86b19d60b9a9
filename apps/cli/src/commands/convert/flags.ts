import type { Command } from 'commander';
import { type ImageFlags, SIZE_HELP, TYPE_HELP } from '../../shared-flags';

export interface ConvertFlags extends ImageFlags {
  readonly inputFormat?: string;
  readonly mipmaps?: boolean;
}

export function declareConvert(program: Command): Command {
  return program
    .command('convert')
    .description('change the file type or pixel format of an image, or give it mipmaps')
    .argument('<in>', 'PNG, JPEG, TIFF, PFM, OpenEXR, KTX2, NumPy or raw')
    .argument('<out>', 'its ending gives the type of file')
    .option('--format <order/type>', 'the format to convert to, such as RGBA/FLOAT')
    .option('--input-format <order/type>', 'the format of a raw file (default: that of --format)')
    .option('--size <WxHxD>', SIZE_HELP)
    .option('--type <type>', TYPE_HELP)
    .option('--mipmaps', 'generate a full chain of mip levels, for a .ktx2 file')
    .option('--json', 'describe the result as JSON');
}
