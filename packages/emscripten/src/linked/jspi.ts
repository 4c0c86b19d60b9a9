/**
 * JSPI suspends at every call of an import that may wait, and traps if the program was entered in a way that cannot. But
 * whether `clEnqueueReadBuffer` waits depends on an argument. So the import is this small WebAssembly function:
 *
 *     int stub(ARGUMENTS) { int result = start(ARGUMENTS); return result == WAITS ? wait() : result; }
 *
 * Only `wait` suspends. It has to be WebAssembly, because JSPI cannot suspend through a frame of JavaScript.
 */

/** No status, handle or mapped pointer. */
const WAITS = 1;

const TYPES = { i32: 0x7f, i64: 0x7e };
const SECTION = { type: 1, import: 2, function: 3, export: 7, code: 10 };
const OP = { if: 0x04, else: 0x05, end: 0x0b, call: 0x10, get: 0x20, tee: 0x22, const: 0x41, eq: 0x46 };

type ValueType = keyof typeof TYPES;
type Call = (...args: never[]) => number | Promise<number>;
type Suspending = new (wait: () => Promise<number>) => WebAssembly.ImportValue;

const NO_JSPI =
  "texelcl: this program waits by JSPI, which this browser or Node lacks. Use a newer one, or link with 'texelcl emcc-flags --asyncify'";

/** `keepAlive` holds Emscripten's runtime open during a wait. `onRefused` hears of a wait that JSPI refused. */
export function suspendingWhenNeeded(
  parameters: readonly ValueType[],
  call: Call,
  keepAlive: (wait: () => Promise<number>) => Promise<number>,
  onRefused: () => void,
): WebAssembly.ExportValue {
  if (!('Suspending' in WebAssembly)) throw new Error(NO_JSPI);
  let pending: Promise<number> | undefined;
  const start = (...args: never[]): number => {
    const result = call(...args);
    if (typeof result === 'number') return result;
    pending = result;
    queueMicrotask(() => pending === result && onRefused());
    return WAITS;
  };
  const wait = new (WebAssembly as unknown as { Suspending: Suspending }).Suspending(() => {
    const result = pending as Promise<number>;
    pending = undefined;
    return keepAlive(() => result);
  });
  return new WebAssembly.Instance(new WebAssembly.Module(stubModule(parameters)), { _: { start, wait } }).exports.stub;
}

/** Every count and size in it is below 128, and so takes one byte. */
function stubModule(parameters: readonly ValueType[]): Uint8Array<ArrayBuffer> {
  const list = (...items: number[][]): number[] => [items.length, ...items.flat()];
  const sized = (bytes: number[]): number[] => [bytes.length, ...bytes];
  const name = (text: string): number[] => sized([...new TextEncoder().encode(text)]);
  const signature = (types: readonly ValueType[]): number[] => [
    0x60,
    ...sized(types.map((each) => TYPES[each])),
    1,
    TYPES.i32,
  ];
  const [start, wait, stub, result] = [0, 1, 2, parameters.length];
  // biome-ignore format: one line for each step
  const body = [
    ...list([1, TYPES.i32]),
    ...parameters.flatMap((_, index) => [OP.get, index]), OP.call, start, OP.tee, result,
    OP.const, WAITS, OP.eq,
    OP.if, TYPES.i32, OP.call, wait, OP.else, OP.get, result, OP.end,
    OP.end,
  ];
  const sections: [number, number[]][] = [
    [SECTION.type, list(signature(parameters), signature([]))],
    [SECTION.import, list([...name('_'), ...name('start'), 0, 0], [...name('_'), ...name('wait'), 0, 1])],
    [SECTION.function, list([0])],
    [SECTION.export, list([...name('stub'), 0, stub])],
    [SECTION.code, list(sized(body))],
  ];
  const header = [0, ...new TextEncoder().encode('asm'), 1, 0, 0, 0];
  return Uint8Array.from([...header, ...sections.flatMap(([id, bytes]) => [id, ...sized(bytes)])]);
}
