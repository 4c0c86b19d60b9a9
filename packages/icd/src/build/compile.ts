/** Builds the library with the system's C compiler. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LIBRARY_FILE } from '../names';
import { stubsSource, wireHeader } from './generate';

export const NATIVE_FOLDER = fileURLToPath(new URL('../../native', import.meta.url));

const LANGUAGE = ['-std=gnu11', '-D_GNU_SOURCE', '-DCL_TARGET_OPENCL_VERSION=300'];
const WARNINGS = ['-Wall', '-Wextra', '-Wshadow', '-Wconversion', '-Wmissing-prototypes', '-Werror'];
/** `nodelete`: its threads and its handlers for `fork` outlive a loader's `dlclose`. */
const LINKING = ['-shared', '-fPIC', '-pthread', '-fvisibility=hidden', '-Wl,-z,nodelete', '-Wl,-Bsymbolic'];

const compiler = (): string => process.env.CC || 'cc';

/** What this machine lacks to build the library, if anything. */
export function missingTools(): string | undefined {
  if (process.platform !== 'linux') return 'Linux';
  const probe = spawnSync(compiler(), [...LANGUAGE, '-fsyntax-only', '-x', 'c', '-'], {
    input: '#include <CL/cl_icd.h>\n',
  });
  return probe.status === 0
    ? undefined
    : 'a C compiler and the OpenCL headers (on Debian: gcc libc6-dev opencl-c-headers)';
}

/** Lends `use` the library's sources, and the flags that any tool needs to read them. */
export function withSources<T>(use: (sources: { own: string[]; generated: string }, flags: string[]) => T): T {
  const scratch = mkdtempSync(join(tmpdir(), 'texelcl-'));
  try {
    const generated = join(scratch, 'stubs.c');
    writeFileSync(join(scratch, 'wire.h'), wireHeader());
    writeFileSync(generated, stubsSource());
    const own = readdirSync(NATIVE_FOLDER).flatMap((name) => (name.endsWith('.c') ? [join(NATIVE_FOLDER, name)] : []));
    return use({ own, generated }, [...LANGUAGE, ...WARNINGS, '-I', NATIVE_FOLDER, '-I', scratch]);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export function compileLibrary(folder: string, { cc = compiler(), flags = ['-O2'] } = {}): void {
  mkdirSync(folder, { recursive: true });
  withSources(({ own, generated }, common) => {
    const args = [...common, ...LINKING, ...flags, ...own, generated, '-o', join(folder, LIBRARY_FILE)];
    const { status, stderr } = spawnSync(cc, args, { encoding: 'utf8' });
    if (status !== 0) throw new Error(`the driver's library did not compile:\n${stderr}`);
  });
}

/** Without the tools it says so and succeeds, since all else works without the driver. */
export function buildLibraryIfPossible(folder: string): void {
  const missing = missingTools();
  if (missing)
    console.warn(`texelcl: the OpenCL driver was not built, as that needs ${missing}. Everything else works.`);
  else compileLibrary(folder);
}
