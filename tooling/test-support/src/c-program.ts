import { execFileSync, type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Need, program } from './needs';

export const cCompiler: Need = {
  what: "a C compiler with OpenCL's headers",
  command: 'sudo apt-get install gcc libc6-dev ocl-icd-opencl-dev',
  find: () => (existsSync('/usr/include/CL/cl.h') ? program('cc').find() : undefined),
};

/** Builds one file of standard C against the OpenCL loader, and runs it. A file that does not build throws. */
export function runCProgram(source: string, args: readonly string[] = [], env = process.env): SpawnSyncReturns<string> {
  const folder = mkdtempSync(join(tmpdir(), 'texelcl-'));
  const executable = join(folder, 'program');
  try {
    execFileSync(
      'cc',
      ['-std=c99', '-pedantic-errors', '-Wno-overlength-strings', '-x', 'c', '-', '-lOpenCL', '-o', executable],
      { input: source },
    );
    return spawnSync(executable, args, { env, encoding: 'utf8', timeout: 150_000 });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
