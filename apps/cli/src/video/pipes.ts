import { loadLibc } from '../libc';
import { statusOf } from '../terminal';

const F_SETPIPE_SZ = 1031;
/** The most that Linux gives a user, by default. */
const PIPE_BYTES = 1 << 20;

/**
 * Linux's pipes hold 64 kB, so a frame of 1080p would wake the programs at both ends 48 times, and neither could run
 * ahead of the other. If the system declines, the pipe works as before.
 */
export async function enlargePipe(descriptor: number): Promise<void> {
  if (process.platform !== 'linux' || !statusOf(descriptor).isFIFO()) return;
  (await loadLibc()).func('int fcntl(int, int, ...)')(descriptor, F_SETPIPE_SZ, 'int', PIPE_BYTES);
}
