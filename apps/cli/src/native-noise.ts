/** Dawn, Vulkan loaders and OpenCL compilers write straight to standard error, even to say that there is no GPU. */

import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { loadLibc } from './libc';

const STDERR = 2;

/** How many calls are under way, and the real standard error while there are any. */
let depth = 0;
let saved = -1;

/** Points standard error at nothing while `work` runs, which must print nothing there itself. */
export async function withoutNativeNoise<T>(work: () => Promise<T>): Promise<T> {
  // On Windows each library has descriptors of its own.
  if (process.env.TEXELCL_DEBUG || process.platform === 'win32') return work();
  const libc = await loadLibc();
  const dup2 = libc.func('int dup2(int, int)');
  const replaceWith = (descriptor: number): void => {
    dup2(descriptor, STDERR);
    closeSync(descriptor);
  };
  if (depth++ === 0) {
    // Node sets the stream up at its first use, by what the descriptor then is.
    process.stderr.write('');
    saved = libc.func('int dup(int)')(STDERR);
    replaceWith(openSync(devNull, 'w'));
  }
  try {
    return await work();
  } finally {
    if (--depth === 0) replaceWith(saved);
  }
}
