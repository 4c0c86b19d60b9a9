/** What `files/library.js` tells of the compiled program, which only code inside Emscripten's output can reach. */
export interface Program {
  /** The whole heap. It is another array after the heap has grown. */
  heap(): Uint8Array;
  /** Gives 0 if there is no room. */
  allocate(alignment: number, length: number): number;
  free(address: number): void;
  /** Calls a C function of two, three or four pointers or integers, which returns nothing. */
  call(pointer: number, args: readonly number[]): void;
  /** C's `write`, to standard output. */
  print(address: number, length: number): void;
  warn(line: string): void;
  /** Throws, or gives undefined, if there is no such file. */
  readFile(path: string): Uint8Array | undefined;
  /** `Module.canvas`. */
  canvas(): HTMLCanvasElement | OffscreenCanvas | undefined;
  /** The C address of `clEnqueueDrawImageTEXELCL`. */
  drawImageAddress(): number;
  /** Under Asyncify, whether the program is asleep in some call already. It cannot be in two. */
  isAsleep(): boolean;
  readonly isMainThread: boolean;
}
