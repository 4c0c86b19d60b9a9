import { OpenClError } from '@texelcl/formats';
import type { IrFunction } from '../../ir/nodes';
import type { DataSegment } from '../memory-layout';
import { encodeModule, type FunctionCode } from './binary';
import { writeFunction } from './function-writer';

/** Just under what the WebAssembly JavaScript Interface allows one function ("Implementation-defined Limits"). */
const MOST_BYTES = 7_600_000;
const MOST_LOCALS = 49_000;

interface EngineFeatures {
  readonly sharedMemory: boolean;
  readonly relaxedSimd: boolean;
}

/** Emits `entry` and whatever it calls. Vector constants are appended to `data`. */
export function writeModule(
  entry: IrFunction,
  data: DataSegment,
  { sharedMemory, relaxedSimd }: EngineFeatures,
): Uint8Array<ArrayBuffer> {
  const indices = new Map([[entry, 0]]);
  const vectors = new Map<string, number>();
  const functions: FunctionCode[] = [];
  // The map grows as calls are met, and its iterator follows.
  for (const fn of indices.keys()) {
    functions.push(
      writeFunction(fn, {
        relaxedSimd,
        functionIndex(callee) {
          const index = indices.get(callee) ?? indices.size;
          indices.set(callee, index);
          return index;
        },
        dataOffset(bytes) {
          const key = bytes.join();
          const offset = vectors.get(key) ?? data.append(bytes);
          vectors.set(key, offset);
          return offset;
        },
      }),
    );
  }
  const bytes = encodeModule(functions, sharedMemory);
  if (bytes.length > MOST_BYTES || functions.some((fn) => fn.locals.length > MOST_LOCALS))
    throw new OpenClError(
      'CL_OUT_OF_RESOURCES',
      `kernel '${entry.name}' is too large for WebAssembly, whose limits are ${MOST_BYTES} bytes of code and ${MOST_LOCALS} live values`,
    );
  return bytes;
}
