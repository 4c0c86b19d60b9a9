/** Checks of plain values, for callers that have no type checker. */
import { didYouMean, type ErrorCode, OpenClError } from '@texelcl/formats';

/** Host memory: a typed array, a `DataView` or a whole buffer. */
export type HostData = ArrayBufferView | ArrayBufferLike;

export function isHostData(value: unknown): value is HostData {
  return ArrayBuffer.isView(value) || /ArrayBuffer]$/.test(Object.prototype.toString.call(value));
}

/** A view of the same memory. */
export function bytesOf(name: string, data: HostData, code: ErrorCode = 'CL_INVALID_VALUE'): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (isHostData(data)) return new Uint8Array(data);
  throw new OpenClError(code, `${name} must be a typed array or an ArrayBuffer, not ${describeValue(data)}`);
}

export function wholeNumber(name: string, value: number, code: ErrorCode = 'CL_INVALID_VALUE', least = 0): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new OpenClError(code, `${name} must be a whole number of at least ${least}, not ${describeValue(value)}`);
}

export function oneOf<Name extends string>(name: string, value: Name, choices: readonly Name[]): Name {
  if (choices.includes(value)) return value;
  throw new OpenClError(
    'CL_INVALID_VALUE',
    `${name} is ${describeValue(value)}; it must be one of ${choices.join(', ')}`,
  );
}

/** A misspelt option would otherwise take its default, and give a wrong result in silence. */
export function knownOptions<Options extends object>(
  call: string,
  options: Options,
  names: readonly (keyof Options & string)[],
): void {
  if (typeof options !== 'object' || options === null) {
    throw new OpenClError('CL_INVALID_VALUE', `${call} takes an object of options, not ${describeValue(options)}`);
  }
  for (const key in options) {
    if (names.includes(key) || options[key] === undefined) continue;
    const hint = didYouMean(key, names) || `; its options are ${names.join(', ')}`;
    throw new OpenClError('CL_INVALID_VALUE', `${call} has no option '${key}'${hint}`);
  }
}

export function describeValue(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  const name = value.constructor?.name ?? 'Object';
  return `${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name}`;
}
