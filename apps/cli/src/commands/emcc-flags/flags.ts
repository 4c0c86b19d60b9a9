import type { Command } from 'commander';

export interface EmccFlagsFlags {
  readonly asyncify?: boolean;
  readonly cmake?: boolean;
}

const EXAMPLES = `
Khronos's headers are yours to bring, in a folder that holds only CL/:
  emcc main.c -I headers $(texelcl emcc-flags) -o main.html
  emcmake cmake -B web "$(texelcl emcc-flags --cmake)"`;

export function declareEmccFlags(program: Command): Command {
  return program
    .command('emcc-flags')
    .description('print the flags that give a C or C++ program OpenCL under Emscripten')
    .option('--asyncify', 'wait by Asyncify, which runs everywhere, and not by JSPI')
    .option('--cmake', 'print the one option for CMake instead')
    .addHelpText('after', EXAMPLES);
}
