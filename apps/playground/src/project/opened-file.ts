/** One file of the visitor's, and the limits on reading it. */
import { decodeText } from '@texelcl/jobs';
import type { SourceFile } from './project';

export interface OpenedFile {
  /** From the top of what was dropped, such as `kernels/inc/util.h`. */
  readonly path: string;
  readonly blob: Blob;
}

export const MAX_SOURCE_BYTES = 2 ** 22;
export const MAX_FILE_BYTES = 2 ** 27;

/** A copy, since the browser reads a `File` from the disk anew each time. */
export async function bytesOf({ path, blob }: OpenedFile, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  if (blob.size > maxBytes) {
    throw new Error(
      `${path}: it has ${Math.ceil(blob.size / 2 ** 20)} MiB, and the limit is ${maxBytes / 2 ** 20} MiB`,
    );
  }
  return new Uint8Array(await blob.arrayBuffer());
}

/** With the line ends that the editor uses. */
export async function readSource(file: OpenedFile): Promise<SourceFile> {
  return { name: file.path, text: decodeText(await bytesOf(file, MAX_SOURCE_BYTES)).replace(/\r\n?/g, '\n') };
}
