import type { LanguageProfile } from '@texelcl/compiler';
import type { ImageType } from '@texelcl/formats';
import type { ByteSource } from '@texelcl/image-io';

/** A number, or arithmetic such as `"ceil(src.width / 2)"`. */
export type Amount = number | string;

/** `[640, 480]` or `"640x480"`, layers last. A side may be arithmetic, as in `"src.width"`. */
export type Size = number | string | (number | string)[];

/** Build options as one text, or as a list of their words. `parseJob` joins a list, so a plain `Job` has the text. */
export type AnyOptions = string | readonly string[];

/** The files that are compiled together. */
export interface UnitSpec<Options = string> {
  sources: string[];
  options?: Options;
  /** From a path that `#include` tries to the file that stands in for it. */
  headers?: Record<string, string>;
}

export type ProgramSpec<Options = string> =
  | string
  | (UnitSpec<Options> & {
      /** More units, each compiled alone and then linked with this one. */
      link?: UnitSpec<Options>[];
      /** Builds as the driver of an OpenCL 3.0 device that reports exactly this. */
      profile?: LanguageProfile;
    });

/** What images and buffers have in common. */
export interface ObjectSpec {
  file?: string;
  output?: string;
  size?: Size;
  /** In bytes: where it starts in a raw `file`, or in the buffer that it lies `over`. */
  offset?: Amount;
  /** The object whose storage it shares. */
  over?: string;
  /** Makes it a list of this many objects: `name[0]`, `name[1]` and so on. */
  count?: Amount;
  /** Whether it keeps its contents from one frame or file to the next. */
  persist?: boolean;
  /** Which layer, page, volume or series of its file. */
  part?: string | number;
  /** Whether the files that its pattern matches are the slices of one volume, and not a batch. */
  stack?: boolean;
  /** The size of a pixel in its output. */
  spacing?: Amount[];
  /** Which plane of a video it reads or writes. */
  plane?: number;
  /** The layout of a raw video, as FFmpeg names it: `yuv420p`, `rgb24`. */
  pixelFormat?: string;
}

export interface ImageSpec extends ObjectSpec {
  format?: string;
  like?: string;
  scale?: number;
  type?: ImageType;
  mipmaps?: boolean;
  levels?: Amount;
  rowPitch?: Amount;
  /** Whether kernels have its colours multiplied by alpha. */
  alpha?: 'straight' | 'premultiplied';
}

export interface BufferSpec extends ObjectSpec {
  values?: unknown[];
  bytes?: Amount;
}

/** One kernel or, with `steps`, several that are repeated together. */
export interface Step<Options = string> {
  kernel?: string;
  program?: ProgramSpec<Options>;
  /** What a value means depends on the parameter that it is for. */
  args?: unknown[] | Record<string, unknown>;
  global?: Size;
  local?: Size;
  offset?: Size;
  /** Whether `global` is rounded up to whole work-groups. */
  roundUp?: boolean;
  steps?: Step<Options>[];
  repeat?: Amount;
  /** The name of the number that counts the repeats from 0. */
  counter?: string;
  /** Two objects, or several pairs, that exchange their names after each repeat. */
  swap?: string[] | string[][];
}

/** The contents of a job file. `job.schema.json` describes each field. */
export interface Job<Options = string> {
  version: 1;
  description?: string;
  program?: ProgramSpec<Options>;
  constants?: Record<string, Amount>;
  images?: Record<string, ImageSpec>;
  buffers?: Record<string, BufferSpec>;
  steps: Step<Options>[];
}

/** How a job reaches its files: the disk in Node, anything at all in a page. */
export interface JobFiles {
  /** Rejects if there is no such file. */
  read(path: string): Promise<Uint8Array>;
  /** The files that a pattern or a folder stands for, in order. Any other path gives nothing. */
  list?(path: string): Promise<readonly string[] | undefined>;
  /** A file to be read in pieces, which saves memory on a large one. It may decline. */
  open?(path: string): Promise<(ByteSource & { close(): void }) | undefined>;
}
