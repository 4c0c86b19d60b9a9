/** A malformed query, expectation file or report, or reports that do not belong together. */
export class CtsInputError extends Error {
  override readonly name = 'CtsInputError';
}
