import { formatInfo, formatName, isArrayType, parseFormat, parseSampler, spatialAxes } from '@texelcl/formats';
import { convertImage, type HostImage } from '@texelcl/image-io';
import {
  diagnosisText,
  explainRead,
  explanationSvg,
  explanationText,
  findCauses,
  type ImageRead,
  vectorText,
} from '@texelcl/sampler-reference';
import { UsageError } from '../../errors';
import { writeOutput } from '../../files';
import { readImage, withMipmaps } from '../../image-flags';
import { note, print, printJson, warn } from '../../terminal';
import { decodeCodes, guessStoredFormat } from './codes';
import type { SampleFlags } from './flags';

export async function sampleCommand(path: string, flags: SampleFlags): Promise<void> {
  const image = await loadImage(path, flags);
  const reads = flags.at.map((at) => readOf(image, at, flags));
  const given = flags.got?.map((text) => numbers('--got', text, [1, 2, 3, 4]));
  if (given && given.length !== reads.length)
    throw new UsageError(
      `there are ${reads.length} of --at and ${given.length} of --got; give one value for each read`,
    );
  const explanations = reads.map((read) => explainRead(image, read));
  const { format } = image.descriptor;
  const stored = flags.codes ? parseFormat(flags.codes) : given && guessStoredFormat(format, given);
  const decoded = stored && given?.map((codes, i) => decodeCodes(stored, codes, explanations[i].value));
  const got = decoded?.map(({ color }) => color) ?? given;
  const printed = formatInfo(format).kind === 'f' ? printingError(flags.got ?? []) : 0;
  const tolerance = decoded ? Math.max(...decoded.map(({ error }) => error)) : printed;
  const asCodes = (i: number): string =>
    stored && given ? `, from the codes ${vectorText(given[i])} of ${formatName(stored)}` : '';
  const diagnosis =
    got &&
    findCauses(
      image,
      reads.map((read, i) => ({ read, got: got[i] })),
      { tolerance },
    );

  if (flags.svg) {
    await writeOutput(flags.svg, explanationSvg(explanations[0]));
    note(`wrote ${flags.svg}`);
  }
  if (flags.json) printJson({ reads: explanations, diagnosis });
  else {
    const texts = explanations.map(
      (each, i) => explanationText(each) + (got ? `\ngot       ${vectorText(got[i])}${asCodes(i)}` : ''),
    );
    print([...texts, ...(diagnosis ? [diagnosisText(diagnosis)] : [])].join('\n\n'));
  }
}

async function loadImage(path: string, flags: SampleFlags): Promise<HostImage> {
  let image = await readImage(path, flags);
  if (flags.format) image = convertImage(image, parseFormat(flags.format), (message) => warn(`${path}: ${message}`));
  return flags.mipmaps ? withMipmaps(image) : image;
}

function readOf(
  { descriptor: { type } }: HostImage,
  at: string,
  { sampler, integer, lod, dx, dy }: SampleFlags,
): ImageRead {
  const axes = spatialAxes(type);
  const padded = (count: number): number[] => (count === 3 ? [3, 4] : [count]);
  const coord = numbers(`--at, for a ${type} image,`, at, padded(axes + Number(isArrayType(type))));
  if ((integer || !sampler) && !coord.every(Number.isInteger)) {
    throw new UsageError(
      `--at ${at} must be whole numbers ${integer ? 'with --integer' : 'without a --sampler, such as clamp_to_edge,linear'}`,
    );
  }
  if (lod !== undefined && (dx ?? dy) !== undefined) throw new UsageError('give --lod or gradients, not both');
  if ((lod ?? dx ?? dy) !== undefined && (integer || !sampler))
    throw new UsageError('a level of detail needs a --sampler and float coordinates');
  const gradient = (flag: string, text?: string): number[] =>
    text === undefined ? Array(axes).fill(0) : numbers(flag, text, padded(axes));
  return {
    coord,
    ...(sampler !== undefined && { sampler: parseSampler(sampler), coordType: integer ? 'int' : 'float' }),
    ...(lod !== undefined && { lod: numbers('--lod', lod, [1])[0] }),
    ...((dx ?? dy) !== undefined && { gradients: [gradient('--dx', dx), gradient('--dy', dy)] as const }),
  };
}

/** Takes what kernels and `printf` write too: `(0.5f, -inf, nan)`. */
function numbers(flag: string, text: string, counts: readonly number[]): number[] {
  const words = text
    .replace(/^\s*[([]|[)\]]\s*$/g, '')
    .trim()
    .split(/\s*,\s*|\s+/);
  const values = words.map((word) => Number(word.replace(/inf(inity)?$/i, 'Infinity').replace(/(?<=[\d.])f$/i, '')));
  const bad = words.find((word, i) => word === '' || (Number.isNaN(values[i]) && !/^[-+]?nan$/i.test(word)));
  if (bad === undefined && counts.includes(values.length)) return values;
  const count = counts.length > 2 ? `up to ${counts.at(-1)}` : counts[0];
  throw new UsageError(`${flag} takes ${count} number${count === 1 ? '' : 's, with commas between'}, not '${text}'`);
}

/** Half a unit of the finest place given. Numbers of one or two places are taken to be exact, like 0.5 and 0.25. */
function printingError(texts: readonly string[]): number {
  const errors = [...texts.join().matchAll(/\.(\d{3,})(?:e([-+]?\d+))?/gi)].map(
    ([, places, exponent]) => 0.5 * 10 ** (Number(exponent ?? 0) - places.length),
  );
  return errors.length > 0 ? Math.min(...errors) : 0;
}
