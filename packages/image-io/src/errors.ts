import { OpenClError } from '@texelcl/formats';

/** A file that cannot be read, or an image that cannot be saved as asked. The message starts with the file's name. */
export class ImageFileError extends Error {
  override readonly name = 'ImageFileError';
}

/** What a codec throws: the cause alone. `naming` adds the file's name. */
export class Refusal extends Error {}

/** Runs a codec, and turns whatever it or its library throws into one line that names the file. */
export async function naming<T>(fileName: string, libraryFailure: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    // What a caller's own function throws, such as one that reads a file, is no fault of the data.
    if (cause instanceof ImageFileError || (cause instanceof Error && cause.name === 'UsageError')) throw cause;
    const message = cause instanceof Error ? cause.message : String(cause);
    const ours = cause instanceof Refusal || cause instanceof OpenClError;
    const reason = ours ? message : `${libraryFailure} (${message.trim().split('\n')[0]})`;
    throw new ImageFileError(`${fileName}: ${reason}`, { cause });
  }
}
