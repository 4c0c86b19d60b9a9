#!/usr/bin/env node
import { fileError, reportFailure, Stuck } from './errors';
import { loadLibc } from './libc';
import { createProgram } from './program';
import { isWaitingForInput } from './stream-reader';
import { finishPrinting } from './terminal';

// Each write hears of its own failure. Without a listener, one would also end the process.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
// A file that passes the limit of `ulimit -f` fails to be written, like one on a full disk.
process.on('SIGXFSZ', () => {});
process.on('uncaughtException', (error) => process.exit(reportFailure(error)));

let stuck = false;
try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
  stuck = error instanceof Stuck;
}

// A driver's threads could keep the process alive, so leave as soon as all that was printed has gone out.
const printFailure = await finishPrinting();
if (printFailure) {
  process.exitCode = reportFailure(fileError('write', 'to standard output', printFailure));
  await finishPrinting();
}
if (stuck || isWaitingForInput()) {
  // An ordinary exit would wait for the thread that waits for the kernel or the pipe. On Windows, a kill has exit code 1.
  if (process.platform === 'win32') process.kill(process.pid);
  (await loadLibc()).func('void _exit(int)')(Number(process.exitCode ?? 1));
}
process.exit();
