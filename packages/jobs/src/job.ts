import type { ImageType } from '@texelcl/formats';

/** `[640, 480]` or `"640x480"`, layers last. A side may be that of an image, as in `"src.width"`. */
export type Size = number | string | (number | string)[];

export type ProgramSpec = string | { sources: string[]; options?: string };

export interface ImageSpec {
  file?: string;
  output?: string;
  format?: string;
  size?: Size;
  like?: string;
  scale?: number;
  type?: ImageType;
  mipmaps?: boolean;
}

export interface BufferSpec {
  file?: string;
  output?: string;
  values?: unknown[];
  size?: Size;
}

export interface Step {
  kernel?: string;
  program?: ProgramSpec;
  /** What a value means depends on the parameter that it is for. */
  args?: unknown[] | Record<string, unknown>;
  global?: Size;
  local?: Size;
  offset?: Size;
}

/** The contents of a job file. `job.schema.json` describes each field. */
export interface Job {
  version: 1;
  description?: string;
  program?: ProgramSpec;
  images?: Record<string, ImageSpec>;
  buffers?: Record<string, BufferSpec>;
  steps: Step[];
}

/** How a job reaches its files: the disk in Node, anything at all in a page. */
export interface JobFiles {
  /** Rejects if there is no such file. */
  read(path: string): Promise<Uint8Array>;
}
