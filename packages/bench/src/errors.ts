/** A name, folder or device that the benchmark cannot use. */
export class BenchInputError extends Error {
  override readonly name = 'BenchInputError';
}
