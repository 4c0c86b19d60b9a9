/** What an image or a buffer starts with: a file, a file for each slice, or one frame of a video. */

import { type DecodeOptions, decodeImage, decodeSlices, type FileImage, fileTypeOf } from '@texelcl/image-io';
import { dirname } from 'pathe';
import { JobError } from './errors';
import type { JobFiles } from './job';
import { resolvePath } from './sources';

export interface Input {
  readonly name: string;
  /** A frame has its size already, and is one of many. */
  readonly kind: 'file' | 'slices' | 'frame';
  bytes(): Promise<Uint8Array>;
  decode(options: DecodeOptions): Promise<FileImage>;
}

/** How the host of a video run gives a job its frames. */
export interface Streams {
  /** Absent if `path` is no video. Without `plane`, it is the one that this run is for. */
  input(path: string, plane: number | undefined): Input | undefined;
  /** Whether the host saves this output itself. */
  isOutput(path: string): boolean;
  /** The value of `plane` in arithmetic. */
  readonly plane: number;
}

export async function openInput(files: JobFiles, name: string): Promise<Input> {
  const slices = await files.list?.(name);
  if (slices) {
    const sliceFiles = slices.map((path) => ({ name: path, read: () => files.read(path) }));
    return {
      name,
      kind: 'slices',
      bytes: () => Promise.reject(new JobError(`${name} is many files, which are read only as pictures or as DICOM`)),
      decode: (options) => decodeSlices(sliceFiles, name, options),
    };
  }
  return { name, kind: 'file', bytes: () => files.read(name), decode: (options) => decodeFile(files, name, options) };
}

async function decodeFile(files: JobFiles, name: string, given: DecodeOptions): Promise<FileImage> {
  const options = { ...given, readBeside: (path: string) => files.read(resolvePath(dirname(name), path)) };
  // Others are needed whole.
  const source = ['TIFF', 'raw'].includes(fileTypeOf(name) ?? '') ? await files.open?.(name) : undefined;
  return decodeImage(source ?? (await files.read(name)), name, options).finally(() => source?.close());
}
