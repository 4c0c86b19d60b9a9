import type { LibraryHandle } from 'koffi';

/** What the OpenCL back end needs. koffi can be configured only before its first library is loaded. */
const STACK_BYTES = 8 * 2 ** 20;

/** The C library of this process, for the few calls that Node lacks. Not on Windows. */
export async function loadLibc(): Promise<LibraryHandle> {
  const { default: koffi } = await import('koffi');
  const config = koffi.config();
  if (config.async_stack_size !== STACK_BYTES) {
    koffi.config({ ...config, sync_stack_size: STACK_BYTES, async_stack_size: STACK_BYTES });
  }
  return koffi.load(null);
}
