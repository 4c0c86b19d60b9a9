import { parseFormat } from '@texelcl/formats';
import { checkEncodable, convertImage, encodeImage, fileTypeOf } from '@texelcl/image-io';
import { holdsSlices, vector } from '@texelcl/image-io/internal';
import { UsageError } from '../../errors';
import { writeOutput } from '../../files';
import { describeImage, parseSpacing, readImage, withMipmaps } from '../../image-flags';
import { isPattern } from '../../patterns';
import { inform, isStandardStream, printJson, reserveStandardOutput, warn } from '../../terminal';
import type { ConvertFlags } from './flags';

export async function convertCommand(input: string, output: string, flags: ConvertFlags): Promise<void> {
  await checkEncodable(output, []);
  if (flags.mipmaps && fileTypeOf(output) !== 'KTX2')
    throw new UsageError(`${output} cannot hold mipmaps; only a .ktx2 file can`);
  const format = flags.format === undefined ? undefined : parseFormat(flags.format);
  const lengths = flags.spacing === undefined ? undefined : parseSpacing(flags.spacing);
  if (isStandardStream(output)) reserveStandardOutput();
  // Of a TIFF's pages, a flat file gets the first, with a warning.
  const type =
    flags.type ?? (fileTypeOf(input) === 'TIFF' && !holdsSlices(output) && !isPattern(input) ? '2d' : undefined);
  let image = await readImage(input, { ...flags, type, format: flags.inputFormat ?? flags.format });
  if (format) image = convertImage(image, format, (message) => warn(`${input}: ${message}`));
  if (lengths) image = { ...image, geometry: { ...image.geometry, spacing: vector((axis) => lengths[axis] ?? 1) } };
  if (flags.mipmaps) image = withMipmaps(image);
  await writeOutput(output, await encodeImage(image, output, { onWarning: warn }));
  if (flags.json) printJson({ file: output, ...image.descriptor, geometry: image.geometry });
  else inform(`wrote ${output} (${describeImage(image)})`);
}
