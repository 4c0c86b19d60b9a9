/** Flags that several commands share. Like each command's `flags.ts`, it imports only commander, which keeps `--help` quick. */

import { type Command, InvalidArgumentError, Option } from 'commander';

export type Pairs = readonly (readonly [name: string, value: string])[];

export interface BuildFlags {
  readonly kernel?: string;
  readonly define?: readonly string[];
  readonly include?: readonly string[];
  readonly buildOptions?: string;
}

export interface JobFlags extends BuildFlags {
  readonly arg?: Pairs;
  readonly out?: Pairs;
  readonly format?: Pairs;
  readonly size?: Pairs;
  readonly mipmaps?: readonly string[];
  readonly fileOffset?: Pairs;
  readonly part?: Pairs;
  readonly pixelFormat?: Pairs;
  readonly plane?: Pairs;
  readonly spacing?: Pairs;
  readonly stack?: readonly string[];
  readonly persist?: readonly string[];
  readonly roundUp?: boolean;
  readonly global?: string;
  readonly local?: string;
  readonly offset?: string;
  readonly filtering?: 'fast' | 'exact';
  readonly disableOptimizations?: readonly string[];
  readonly threads?: number;
  readonly json?: boolean;
}

export interface ImageFlags {
  readonly format?: string;
  readonly size?: string;
  readonly type?: string;
  readonly part?: string;
  readonly fileOffset?: string;
  readonly json?: boolean;
}

export const SIZE_HELP = 'the size of a raw file, or of the volume whose slices a picture holds one below another';
export const PART_HELP = 'which layer of a file, by name, or which page, volume or series, by number from 0';
export const TYPE_HELP = '1d, 1d_array, 2d, 2d_array or 3d, where the file leaves it open';
export const DEVICES = 'auto (a hardware WebGPU adapter, else the CPU), webgpu, cpu or opencl[:PART OF A NAME]';

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function collectList(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())];
}

export function collectPair(text: string, earlier: Pairs = []): Pairs {
  const [, name, value] = /^\s*([^=\s]+)\s*=\s*(.+)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('It takes NAME=VALUE.');
  return [...earlier, [name, value]];
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It takes a whole number from 1 up.');
  return Number(text);
}

export function deviceOption(): Option {
  return new Option('--device <device>', DEVICES).default('auto');
}

export function filteringOption(): Option {
  const description = 'exact: compute filter weights in float, never in a hardware sampler';
  return new Option('--filtering <mode>', description).choices(['fast', 'exact']);
}

export function withBuildOptions(command: Command): Command {
  return command
    .option('-D, --define <name[=value]>', 'define a macro', collect)
    .option('-I, --include <folder>', 'look for headers here', collect)
    .option('--build-options <text>', 'OpenCL build options, such as "-cl-fast-relaxed-math"');
}

/** `parseSize` lets a command give `--size` a meaning of its own. */
export function withJobOptions(command: Command, parseSize = collectPair): Command {
  command
    .option('--kernel <name>', 'needed only where the program has several')
    .option('--arg <name=value>', 'a number, 1,2,3,4, a file, a sampler, or a byte count for local memory', collectPair)
    .option('--out <name=file>', 'an image or buffer to save; in a batch, {name} is the input file', collectPair)
    .option(
      '--format <name=order/type>',
      "an image's format, such as RGBA/FLOAT; a file is converted to it",
      collectPair,
    )
    .option('--size <name=WxHxD>', "an image's size, layers last, or a buffer's count of elements", parseSize)
    .option('--mipmaps <name>', 'give an image a full chain of mip levels', collect)
    .option('--file-offset <name=bytes>', 'where the pixels or elements start in a raw file', collectPair)
    .option('--part <name=part>', PART_HELP, collectPair)
    .option('--stack <name>', 'take the files that a pattern matches as the slices of one volume', collect)
    .option('--spacing <name=XxYxZ>', "the size of a pixel in an output (default: the first input's)", collectPair)
    .option('--pixel-format <name=format>', 'the layout of a raw video, such as yuv420p or rgb24', collectPair)
    .option(
      '--plane <name=plane>',
      'one plane of a video: 0 to 3, or y, u, v or a (default: each in turn)',
      collectPair,
    )
    .option('--persist <name>', 'keep an image or buffer from one frame or file to the next', collect)
    .option('--global <WxHxD>', "the range of work-items (default: the first output's size)")
    .option('--local <WxHxD>', 'the size of a work-group')
    .option('--round-up', 'round the range of work-items up to whole work-groups')
    .option('--offset <XxYxZ>', 'the first global id');
  return withBuildOptions(command)
    .addOption(filteringOption())
    .option('--disable-optimizations <names>', 'leave these out, or "all"', collectList)
    .option('--threads <count>', 'for the CPU device (default: one for each core)', wholeNumber)
    .option('--json', 'print the result as JSON');
}
