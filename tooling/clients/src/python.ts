/** The clients that are Python scripts. Each names a case on standard error, runs it, and saves its result as doubles. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PYTHON } from '@texelcl/test-support';
import type { Client } from './client';
import { runOn } from './drivers';

export const opencv = script('opencv');
export const pyopencl = script('pyopencl');

function script(name: string): Client {
  const path = fileURLToPath(new URL(`../programs/${name}_cases.py`, import.meta.url));
  return {
    name,
    run(driver, folder, only) {
      const [, ...logs] = runOn(driver, folder, [PYTHON, '-B', path, ...only]).stderr.split(/^case /m);
      return logs.map((log) => {
        const caseName = log.slice(0, log.indexOf('\n'));
        const bytes = new Uint8Array(readFileSync(join(folder, `${caseName}.f64`)));
        return { name: caseName, values: new Float64Array(bytes.buffer), log };
      });
    },
  };
}
