/** Native OpenCL drivers run LLVM on the caller's stack, and koffi's default for calls on other threads is 128 KiB. */
export const KOFFI_STACK_BYTES = 8 * 2 ** 20;

interface Stacks {
  readonly sync_stack_size?: number;
  readonly async_stack_size?: number;
}

/**
 * koffi can be configured only before its first library is loaded, so whichever of our packages loads one calls this
 * first. It gives false if the application has loaded its own already, with smaller stacks.
 */
export function reserveKoffiStacks(koffi: { config(settings?: Stacks): Stacks }): boolean {
  const config = koffi.config();
  if (Math.min(Number(config.sync_stack_size), Number(config.async_stack_size)) >= KOFFI_STACK_BYTES) return true;
  try {
    koffi.config({ ...config, sync_stack_size: KOFFI_STACK_BYTES, async_stack_size: KOFFI_STACK_BYTES });
    return true;
  } catch {
    return false;
  }
}
