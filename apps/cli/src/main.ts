#!/usr/bin/env node
import { reportFailure } from './errors';
import { createProgram } from './usage';

// A reader that stops early, as `head` does, is no failure of ours.
process.stdout.on('error', () => process.exit());
process.on('uncaughtException', (error) => process.exit(reportFailure(error)));

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}

// A driver's threads could keep the process alive, so leave as soon as all that was printed has gone out.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
process.exit();
