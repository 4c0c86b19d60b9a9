import type { LibraryHandle } from 'koffi';

/** The C library of this process, for the few calls that Node lacks. Not on Windows. */
export async function loadLibc(): Promise<LibraryHandle> {
  const { default: koffi } = await import('koffi');
  (await import('@texelcl/launch/internal')).reserveKoffiStacks(koffi);
  return koffi.load(null);
}
