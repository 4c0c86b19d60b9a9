import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface EmccOptions {
  /** Blocking calls wait by Asyncify, which runs everywhere, and not by JSPI, which is smaller and faster. */
  readonly asyncify?: boolean;
  /** Where the library's files are taken to be. By default it is this package's own folder, as an absolute path. */
  readonly folder?: string;
}

/** The build puts it beside this module, in the package and in the command's bundle alike. */
export const FILES_FOLDER = 'emscripten';

/** What to add to `emcc` or `em++`, one argument each. */
export function emccFlags({ asyncify = false, folder = ownFolder() }: EmccOptions = {}): string[] {
  return [
    `-I${folder}/include`,
    // An empty libOpenCL.a, for a build that says -lOpenCL.
    `-L${folder}`,
    `--js-library=${folder}/library.js`,
    // Emscripten leaves such a file as it is, and so spends no time on it.
    `--extern-pre-js=${folder}/texelcl.js`,
    // Asyncify's own 4 KiB do not hold the frames of an ordinary C++ program.
    ...(asyncify ? ['-sASYNCIFY', '-sASYNCIFY_STACK_SIZE=262144'] : ['-sJSPI', '-Wno-experimental']),
    // Mappings take room in the heap, and an extension's address takes some in the table.
    '-sALLOW_MEMORY_GROWTH',
    '-sALLOW_TABLE_GROWTH',
  ];
}

/** The file for CMake's `CMAKE_PROJECT_INCLUDE`, with which `find_package(OpenCL)` finds this library. */
export function cmakeInclude({ asyncify = false, folder = ownFolder() }: EmccOptions = {}): string {
  return join(folder, asyncify ? 'asyncify.cmake' : 'jspi.cmake');
}

function ownFolder(): string {
  return fileURLToPath(new URL(FILES_FOLDER, import.meta.url));
}
