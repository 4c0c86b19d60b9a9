import type { Command } from 'commander';
import { type ImageFlags, PART_HELP, SIZE_HELP, TYPE_HELP } from '../../shared-flags';

export interface ConvertFlags extends ImageFlags {
  readonly inputFormat?: string;
  readonly spacing?: string;
  readonly mipmaps?: boolean;
}

export function declareConvert(program: Command): Command {
  return program
    .command('convert')
    .description('change the file type or pixel format of an image, or give it mipmaps')
    .argument('<in>', 'a picture or a volume; a quoted pattern or a folder of slices; or - for standard input')
    .argument('<out>', 'its ending gives the type of file; png:- is standard output')
    .option('--format <order/type>', 'the format to convert to, such as RGBA/FLOAT')
    .option('--input-format <order/type>', 'the format of a raw file (default: that of --format)')
    .option('--size <WxHxD>', SIZE_HELP)
    .option('--type <type>', TYPE_HELP)
    .option('--part <part>', PART_HELP)
    .option('--file-offset <bytes>', 'where the pixels start in a raw file')
    .option('--spacing <XxYxZ>', 'the size of a pixel, for a .nii, .nrrd or .tif file')
    .option('--mipmaps', 'generate a full chain of mip levels, for a .ktx2 file')
    .option('--json', 'describe the result as JSON');
}
