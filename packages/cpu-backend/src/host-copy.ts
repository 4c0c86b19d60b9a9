/**
 * Copies between the heap and the application's arrays. On shared memory a typed array's `set` moves a word at a time, or
 * a byte where the two ends are aligned differently. Node's `Buffer.fill` is a `memcpy`: twice to nine times as fast.
 */
import { nodeProcess } from '@texelcl/launch/internal';

/** Below this, making the `Buffer` costs more than it saves. */
const LEAST_BYTES = 2048;

/** Deno's `Buffer` is written in JavaScript. */
const NodeBuffer = nodeProcess()?.versions.deno ? undefined : nodeProcess()?.getBuiltinModule('node:buffer').Buffer;

/** The two have one length, and share no byte. */
export function copyRun(source: Uint8Array, target: Uint8Array): void {
  if (NodeBuffer && source.length >= LEAST_BYTES)
    NodeBuffer.from(target.buffer, target.byteOffset, target.length).fill(source);
  else target.set(source);
}
