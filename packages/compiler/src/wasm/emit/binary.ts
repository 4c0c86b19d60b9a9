/** The sections of a WebAssembly module that imports its memory as `env.memory` and exports one function, `run`. */

import { type Code, flatten, unsigned, VALUE_TYPES, type ValueType } from './instructions';

export interface FunctionCode {
  /** Shown by profilers. */
  readonly name: string;
  readonly parameters: readonly ValueType[];
  readonly results: readonly ValueType[];
  readonly locals: readonly ValueType[];
  /** With the final `end`. */
  readonly body: Code;
}

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { custom: 0, type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
const MAX_PAGES = 65536;

/** The first function is `run`. */
export function encodeModule(functions: readonly FunctionCode[], sharedMemory: boolean): Uint8Array<ArrayBuffer> {
  const types = (list: readonly ValueType[]): Code => vector(list.map((type) => VALUE_TYPES[type]));
  const memory = [0x02, sharedMemory ? 3 : 1, 1, unsigned(MAX_PAGES)];
  const bodies = functions.map((fn) => sized([vector(fn.locals.map((type) => [1, VALUE_TYPES[type]])), fn.body]));
  const names = functions.map((fn, index) => [unsigned(index), text(fn.name)]);
  return Uint8Array.from(
    flatten([
      HEADER,
      [SECTIONS.type, sized(vector(functions.map((fn) => [0x60, types(fn.parameters), types(fn.results)])))],
      [SECTIONS.import, sized(vector([[text('env'), text('memory'), memory]]))],
      [SECTIONS.function, sized(vector(functions.map((_, index) => unsigned(index))))],
      [SECTIONS.export, sized(vector([[text('run'), 0x00, 0]]))],
      [SECTIONS.code, sized(vector(bodies))],
      [SECTIONS.custom, sized([text('name'), 1, sized(vector(names))])],
    ]),
  );
}

const vector = (items: readonly Code[]): Code => [unsigned(items.length), items];
const text = (value: string): Code => vector([...new TextEncoder().encode(value)]);
const sized = (code: Code): Code => vector(flatten(code));
