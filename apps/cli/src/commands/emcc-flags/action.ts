import { dirname, relative } from 'node:path';
import { cmakeInclude, emccFlags } from '@texelcl/emscripten';
import { print, warn } from '../../terminal';
import type { EmccFlagsFlags } from './flags';

/** What a shell passes on unchanged, even from `$(...)`. */
const PLAIN_WORD = /^[^\s'"$`&|;<>()*?[\]]*$/;

export function emccFlagsCommand({ asyncify, cmake }: EmccFlagsFlags): void {
  if (cmake) {
    print(`-DCMAKE_PROJECT_INCLUDE=${cmakeInclude({ asyncify })}`);
    return;
  }
  const absolute = dirname(cmakeInclude());
  // In a project whose own path has a space, the way from it to its node_modules has none.
  const folder = [absolute, relative('.', absolute)].find((path) => PLAIN_WORD.test(path)) ?? absolute;
  if (!PLAIN_WORD.test(folder)) warn('the paths are quoted, so use them in a Makefile or through eval');
  print(emccFlags({ asyncify, folder }).map(quoted).join(' '));
}

function quoted(word: string): string {
  return PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
