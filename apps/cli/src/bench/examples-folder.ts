import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { file } from 'empathic/find';
import { Failure } from '../errors';

/** The example kernels: beside the built command, or at the top of the repository. */
export function examplesFolder(): string {
  const found = file('examples/baseline.cl', { cwd: dirname(fileURLToPath(import.meta.url)) });
  if (!found) throw new Failure('the examples folder is missing from this installation');
  return dirname(found);
}
