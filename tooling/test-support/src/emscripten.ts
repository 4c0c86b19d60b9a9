import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Need } from './needs';

/** The folder that holds `emcc`: under TEXELCL_EMSCRIPTEN, or else on PATH. */
export const emscripten: Need = {
  what: 'Emscripten 4',
  command:
    'micromamba create -p DIR -c conda-forge emscripten=4.0.9; micromamba create -p DIR2 -c conda-forge binaryen=121; export TEXELCL_EMSCRIPTEN=DIR EM_BINARYEN_ROOT=DIR2',
  find() {
    const prefix = process.env.TEXELCL_EMSCRIPTEN;
    const folders = prefix ? [join(prefix, 'bin')] : (process.env.PATH ?? '').split(delimiter);
    return folders.find((folder) => existsSync(join(folder, 'emcc')));
  },
};

/** Only Emscripten's own commands get its folder on PATH, since that also holds another Node and Python. */
export function emscriptenEnvironment(): NodeJS.ProcessEnv {
  return { ...process.env, PATH: `${emscripten.find()}${delimiter}${process.env.PATH}` };
}
