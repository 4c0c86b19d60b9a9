/** Making texelcl a program's only platform, through its environment alone. */
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { OpenClError } from '@texelcl/formats';
import { LIBRARY_FILE } from './names';

export type Environment = Record<string, string | undefined>;

/** Debian's loader takes a library's path in the first. Khronos's and CUDA's take it in the second, and skip the first. */
const LOADER_VARIABLES = ['OCL_ICD_VENDORS', 'OCL_ICD_FILENAMES'];
/** Holds what those were, as JSON, for a driver that passes the work on to another. */
const OTHER_DRIVERS = 'TEXELCL_OTHER_DRIVERS';

/** Throws `CL_PLATFORM_NOT_FOUND_KHR` if this copy of texelcl was installed without it. */
export function libraryPath(): string {
  const path = fileURLToPath(new URL(LIBRARY_FILE, import.meta.url));
  if (existsSync(path)) return path;
  const remedy =
    process.platform === 'linux'
      ? 'Install a C compiler and the OpenCL headers (on Debian: gcc libc6-dev opencl-c-headers), and then texelcl again from its git repository'
      : 'It exists only for Linux';
  throw new OpenClError(
    'CL_PLATFORM_NOT_FOUND_KHR',
    `this copy of texelcl has no OpenCL driver (${LIBRARY_FILE}). ${remedy}.`,
  );
}

/** The environment in which a program sees texelcl and no other platform. `device` is as `TEXELCL_DEVICE`. */
export function driverEnvironment(device?: string, base: Environment = process.env): Environment {
  const library = libraryPath();
  return {
    ...base,
    ...Object.fromEntries(LOADER_VARIABLES.map((name) => [name, library])),
    [OTHER_DRIVERS]: base[OTHER_DRIVERS] ?? JSON.stringify(base, LOADER_VARIABLES),
    TEXELCL_NODE: base.TEXELCL_NODE || process.execPath,
    TEXELCL_DEVICE: device ?? base.TEXELCL_DEVICE,
  };
}

export function restoreOtherDrivers(environment: Environment): void {
  const saved = environment[OTHER_DRIVERS];
  if (!saved) return;
  for (const name of LOADER_VARIABLES) delete environment[name];
  Object.assign(environment, JSON.parse(saved));
}
