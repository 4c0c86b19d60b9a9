/** The binary form of a WebAssembly module so small that every length in it takes one byte. */

export const SECTION = { type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
export const KIND = { function: 0, memory: 2 } as const;

const MAGIC_AND_VERSION = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const NO_LOCALS = 0;
const END = 0x0b;

const sized = (bytes: number[]): number[] => [bytes.length, ...bytes];

export const name = (text: string): number[] => sized([...new TextEncoder().encode(text)]);
export const body = (...code: number[][]): number[] => sized([NO_LOCALS, ...code.flat(), END]);
export const section = (id: number, ...entries: number[][]): number[] => [
  id,
  ...sized([entries.length, ...entries.flat()]),
];
export const moduleOf = (...sections: number[][]): Uint8Array<ArrayBuffer> =>
  Uint8Array.from([...MAGIC_AND_VERSION, ...sections.flat()]);
