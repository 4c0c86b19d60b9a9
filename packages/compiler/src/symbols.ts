/** The built-ins as an editor lists them. */

import { builtinNames, lookupBuiltin } from './builtins';
import { STANDARD_CONSTANTS } from './frontend/standard-constants';

/** The names that every program can use without declaring them. */
export function builtinSymbols(): { functions: string[]; constants: string[] } {
  return {
    functions: ['printf', ...builtinNames().filter((name) => !name.startsWith('__'))],
    constants: [...STANDARD_CONSTANTS.keys()],
  };
}

/** A declaration for each overload of a built-in function; none for any other name. */
export function builtinSignatures(name: string): string[] {
  if (name === 'printf') return ['int printf(constant char *format, ...)'];
  const overloads = name.startsWith('__') ? undefined : lookupBuiltin(name);
  return overloads?.map(({ result, parameters }) => `${result} ${name}(${parameters.join(', ')})`) ?? [];
}
