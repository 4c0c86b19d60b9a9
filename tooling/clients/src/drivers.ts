/** The drivers that a program can be run on. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LIBRARY_FILE } from '../../../packages/icd/src/names';

export interface Driver {
  readonly name: string;
  /** Makes it a program's only platform. */
  readonly environment: Readonly<Record<string, string>>;
}

export interface Ended {
  readonly stdout: string;
  readonly stderr: string;
  readonly seconds: number;
}

/**
 * `folder` holds a built driver. To be `compared`, it prints a line for each launch and each call that it refuses, and
 * filters with float weights, as the native drivers for the CPU do.
 */
export function ourDriver(folder: string, device: string, { compared = false } = {}): Driver {
  const environment = {
    OCL_ICD_VENDORS: join(folder, LIBRARY_FILE),
    TEXELCL_NODE: process.execPath,
    TEXELCL_DEVICE: device,
  };
  return {
    name: `texelcl ${device}`,
    environment: { ...environment, ...(compared && { TEXELCL_DEBUG: '1', TEXELCL_FILTERING: 'exact' }) },
  };
}

/** `vendors` is an `.icd` file, or the folder `etc/OpenCL/vendors` of a conda prefix. */
export function nativeDriver(name: string, vendors: string): Driver {
  // A conda driver needs newer libraries than those that Debian's programs would already have loaded.
  const prefix = join(vendors, '../../..');
  const isConda = existsSync(join(prefix, 'conda-meta'));
  return { name, environment: { OCL_ICD_VENDORS: vendors, ...(isConda && { LD_LIBRARY_PATH: join(prefix, 'lib') }) } };
}

/** Runs a program in `folder`, where it and the driver keep all their caches. Throws if it fails. */
export function runOn(driver: Driver, folder: string, [program, ...args]: readonly string[]): Ended {
  const caches = { HOME: folder, XDG_CACHE_HOME: join(folder, 'cache'), TEXELCL_CACHE: join(folder, 'cache/texelcl') };
  const choices = { LC_ALL: 'C', OPENCV_OPENCL_DEVICE: ':ALL:0' };
  const env = { ...process.env, ...caches, ...choices, ...driver.environment };
  const started = performance.now();
  const { status, signal, error, stdout, stderr } = spawnSync(program, args, {
    cwd: folder,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status === 0) return { stdout, stderr, seconds: (performance.now() - started) / 1000 };
  throw new Error(
    `${program} on ${driver.name} ended with ${error ?? signal ?? status}:\n${`${stdout}${stderr}`.slice(-2000)}`,
  );
}
