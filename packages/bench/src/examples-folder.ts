import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { file } from 'empathic/find';

/** The example kernels: beside the built code, or at the top of the repository. */
export function examplesFolder(): string {
  const found = file('examples/baseline.cl', { cwd: dirname(fileURLToPath(import.meta.url)) });
  if (!found) throw new Error('the examples folder is missing from this installation');
  return dirname(found);
}
