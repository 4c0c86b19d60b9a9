/** Dawn, Vulkan loaders and OpenCL compilers write straight to standard error, even to say that there is no GPU. */

import { devNull } from 'node:os';
import { loadLibc } from './libc';

const STDERR = 2;
const O_WRONLY = 1;

/** How many calls are under way, and the real standard error while there are any. */
let depth = 0;
let saved = -1;

/** Points standard error at nothing while `work` runs, which must print nothing there itself. */
export async function withoutNativeNoise<T>(work: () => Promise<T>): Promise<T> {
  // On Windows each library has descriptors of its own.
  if (process.env.TEXELCL_DEBUG || process.platform === 'win32') return work();
  const libc = await loadLibc();
  // Deno's `node:fs` knows only the descriptors that it opened itself.
  const close = libc.func('int close(int)');
  const dup2 = libc.func('int dup2(int, int)');
  const replaceWith = (descriptor: number): void => {
    dup2(descriptor, STDERR);
    close(descriptor);
  };
  if (depth++ === 0) {
    // Node sets the stream up at its first use, by what the descriptor then is.
    process.stderr.write('');
    saved = libc.func('int dup(int)')(STDERR);
    replaceWith(libc.func('int open(const char *, int)')(devNull, O_WRONLY));
  }
  try {
    return await work();
  } finally {
    if (--depth === 0) replaceWith(saved);
  }
}
