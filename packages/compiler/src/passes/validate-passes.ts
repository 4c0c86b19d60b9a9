import { InternalError } from '../ir/internal-error';
import type { IrFunction } from '../ir/nodes';
import { validateFunction } from '../ir/validate';
import { watchPasses } from './runner';

/** For tests: makes a compilation fail, naming the pass, as soon as one leaves invalid IR. Returns how to stop. */
export function validateEveryPass(): () => void {
  return watchPasses(({ pipeline, pass, functions, implicitParameters }) => {
    const checked = new Set<IrFunction>();
    try {
      for (const fn of functions) validateFunction(fn, checked, implicitParameters);
    } catch (error) {
      if (!(error instanceof InternalError)) throw error;
      throw new Error(`after the ${pipeline} pass '${pass}': ${error.message}`, { cause: error });
    }
  });
}
