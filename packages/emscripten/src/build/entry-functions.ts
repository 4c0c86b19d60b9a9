/**
 * One function of Emscripten's library for each entry point of the C API, such as
 *
 *     clReleaseEvent: (event) => texelcl.call('clReleaseEvent', [event >>> 0]),
 */
import { ENTRY_POINTS, type EntryPoint, type Parameter } from '@texelcl/c-api';

/** Each type's letter in a signature, and how its value in WebAssembly becomes the number that the C API takes. */
const TYPES: Record<Parameter['type'], { letter: string; number(name: string): string }> = {
  int32: { letter: 'i', number: (name) => name },
  uint32: { letter: 'i', number: (name) => `${name} >>> 0` },
  size: { letter: 'p', number: (name) => `${name} >>> 0` },
  pointer: { letter: 'p', number: (name) => `${name} >>> 0` },
  uint64: { letter: 'j', number: (name) => `Number(BigInt.asUintN(64, ${name}))` },
};

/** It has its answer at once, but waits for a turn of the event loop if the program spins on it. See `Turns`. */
const POLLED = 'clGetEventInfo';

export function entryFunctions(): string {
  const entries = Object.entries<EntryPoint>(ENTRY_POINTS).map(([name, entry]) => entryFunction(name, entry));
  return `addToLibrary({\n${entries.join('\n')}});\n`;
}

function entryFunction(name: string, { returns, parameters, errors, blocks }: EntryPoint): string {
  const hasErrorCode = errors === 'errcode_ret';
  // Some of the C names are JavaScript's own words.
  const names = [...parameters.map((each) => `${each.name}_`), ...(hasErrorCode ? ['errcode_ret'] : [])];
  const letters = [...parameters.map(({ type }) => TYPES[type].letter), ...(hasErrorCode ? ['p'] : [])];
  const numbers = parameters.map(({ type }, index) => TYPES[type].number(names[index]));
  const args = `'${name}', [${numbers.join(', ')}]${hasErrorCode ? ', errcode_ret >>> 0' : ''}`;
  const head = `(${names.join(', ')}) =>`;
  const signature = `  ${name}__sig: '${returns === 'void' ? 'v' : returns === 'cl_int' ? 'i' : 'p'}${letters.join('')}',`;
  if (!blocks && name !== POLLED)
    return `${signature}\n  ${name}__deps: ['$texelcl'],\n  ${name}: ${head} texelcl.call(${args}),\n`;

  const types = letters.map((letter) => (letter === 'j' ? "'i64'" : "'i32'")).join(', ');
  return `${signature}
  ${name}__deps: ['$texelcl', '$texelclWait'],
#if ASYNCIFY == 1
  ${name}__async: true,
  ${name}: ${head} texelclWait(() => texelcl.callOrWait(${args})),
#else
  ${name}: "=texelclWait('${name}', [${types}], ${head} texelcl.callOrWait(${args}))",
#endif
`;
}
