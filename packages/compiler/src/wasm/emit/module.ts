import type { IrFunction } from '../../ir/nodes';
import type { DataSegment } from '../memory-layout';
import { encodeModule, type FunctionCode } from './binary';
import { writeFunction } from './function-writer';

/** Emits `entry` and whatever it calls. Vector constants are appended to `data`. */
export function writeModule(entry: IrFunction, data: DataSegment, sharedMemory: boolean): Uint8Array<ArrayBuffer> {
  const indices = new Map([[entry, 0]]);
  const vectors = new Map<string, number>();
  const functions: FunctionCode[] = [];
  // The map grows as calls are met, and its iterator follows.
  for (const fn of indices.keys()) {
    functions.push(
      writeFunction(fn, {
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
  return encodeModule(functions, sharedMemory);
}
