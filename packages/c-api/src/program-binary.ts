/**
 * What `CL_PROGRAM_BINARIES` gives. Kernels are compiled at launch, so a binary holds no machine code: it is the program's
 * text with every file that it includes, and the reflection, from which kernels are made without parsing anything.
 *
 * Its bytes are `texelcl` and a zero, the format's version and the CRC-32 of the rest as 32-bit numbers, and then JSON.
 */
import type { ProgramReflection } from '@texelcl/compiler';
import { OpenClError } from '@texelcl/formats';
import CRC32 from 'crc-32';
import { decodeText, encodeIntegers, integerAt } from './host-values';
import type { ProgramCode } from './observer';

export interface ProgramBinary extends ProgramCode {
  readonly type: 'object' | 'library' | 'executable';
  /** Of an executable. */
  readonly description?: Description;
}

export interface Description {
  /** A driver of another version parses the program again, and so never relies on the rest. */
  readonly driverVersion: string;
  readonly reflection: ProgramReflection;
  /** Each path that `#include` tried, whether or not there was a file. */
  readonly triedPaths: readonly string[];
}

const FORMAT_VERSION = 1;
const MAGIC = new TextEncoder().encode('texelcl\0');
const HEADER_BYTES = MAGIC.length + 8;

export function encodeBinary(binary: ProgramBinary): Uint8Array {
  const body = new TextEncoder().encode(JSON.stringify(binary));
  const bytes = new Uint8Array(HEADER_BYTES + body.length);
  bytes.set(MAGIC);
  bytes.set(encodeIntegers([FORMAT_VERSION, CRC32.buf(body) >>> 0], 4), MAGIC.length);
  bytes.set(body, HEADER_BYTES);
  return bytes;
}

export function decodeBinary(bytes: Uint8Array): ProgramBinary {
  if (bytes.length <= HEADER_BYTES || MAGIC.some((byte, index) => bytes[index] !== byte)) {
    throw new OpenClError('CL_INVALID_BINARY', 'the binary was not made by texelcl');
  }
  const version = integerAt(bytes, MAGIC.length, 4);
  if (version !== FORMAT_VERSION) {
    throw new OpenClError(
      'CL_INVALID_BINARY',
      `the binary has version ${version}, and this release reads ${FORMAT_VERSION}`,
    );
  }
  const body = bytes.subarray(HEADER_BYTES);
  if (CRC32.buf(body) >>> 0 !== integerAt(bytes, MAGIC.length + 4, 4)) {
    throw new OpenClError('CL_INVALID_BINARY', 'the binary is damaged or cut short');
  }
  return JSON.parse(decodeText(body));
}
