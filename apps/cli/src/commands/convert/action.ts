import { parseFormat } from '@texelcl/formats';
import { checkEncodable, convertImage, encodeImage, fileTypeOf } from '@texelcl/image-io';
import { UsageError } from '../../errors';
import { writeOutput } from '../../files';
import { describeImage, readImage, withMipmaps } from '../../image-flags';
import { note, printJson, warn } from '../../terminal';
import type { ConvertFlags } from './flags';

export async function convertCommand(input: string, output: string, flags: ConvertFlags): Promise<void> {
  await checkEncodable(output, []);
  if (flags.mipmaps && fileTypeOf(output) !== 'KTX2')
    throw new UsageError(`${output} cannot hold mipmaps; only a .ktx2 file can`);
  const format = flags.format === undefined ? undefined : parseFormat(flags.format);
  let image = await readImage(input, { ...flags, format: flags.inputFormat ?? flags.format });
  if (format) image = convertImage(image, format, (message) => warn(`${input}: ${message}`));
  if (flags.mipmaps) image = withMipmaps(image);
  await writeOutput(output, await encodeImage(image, output, { onWarning: warn }));
  if (flags.json) printJson({ file: output, ...image.descriptor });
  else note(`wrote ${output} (${describeImage(image)})`);
}
