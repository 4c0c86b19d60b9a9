#!/usr/bin/env node
import { reportFailure, Stuck } from './errors';
import { loadLibc } from './libc';
import { createProgram } from './program';

// A reader that stops early, as `head` does, is no failure of ours.
process.stdout.on('error', () => process.exit());
process.on('uncaughtException', (error) => process.exit(reportFailure(error)));

let stuck = false;
try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
  stuck = error instanceof Stuck;
}

// A driver's threads could keep the process alive, so leave as soon as all that was printed has gone out.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
if (stuck) {
  // An ordinary exit would wait for the thread that waits for the kernel. On Windows, a kill has exit code 1.
  if (process.platform === 'win32') process.kill(process.pid);
  (await loadLibc()).func('void _exit(int)')(1);
}
process.exit();
