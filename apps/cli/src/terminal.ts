/** Results go to standard output; progress and warnings to standard error. */

import { type BigIntStats, fstatSync, writeFileSync } from 'node:fs';

const STDOUT = 1;
/** Stands for -0, which `JSON.stringify` would write as 0. */
const MINUS_ZERO = '\0-0';

let printFailure: NodeJS.ErrnoException | undefined;
let isReserved = false;

/** `-`, or `png:-` where the type of file has to be said. */
export function isStandardStream(path: string): boolean {
  return /^([\w.]{2,}:)?-$/.test(path);
}

/** From now on standard output carries a file, so what would be printed there goes to standard error. */
export function reserveStandardOutput(): void {
  isReserved = true;
}

/**
 * Node's `realpath` looks at what the last plain `stat` left behind, and after that of a pipe it follows no link. The
 * next module to load would then not find its own dependencies.
 */
export function statusOf(descriptor: number): BigIntStats {
  return fstatSync(descriptor, { bigint: true });
}

/** Resolves once all of `data` has been taken, and rejects if it cannot be. */
export async function writeStandardOutput(data: Uint8Array | string): Promise<void> {
  // On a file, Node's stream does not notice a short write.
  if (statusOf(STDOUT).isFile()) return writeFileSync(STDOUT, data);
  await new Promise<void>((resolve, reject) =>
    process.stdout.write(data, (error) => (error ? reject(error) : resolve())),
  );
}

/** A standard output that is closed or full does not stop the command, which may have files to save. */
export function printText(text: string): void {
  if (isReserved) process.stderr.write(text);
  if (isReserved || printFailure) return;
  writeStandardOutput(text).catch((error) => {
    printFailure ??= error;
  });
}

export function print(text: string): void {
  printText(`${text}\n`);
}

/** Every JSON report has a version. */
export function printJson(report: object): void {
  const text = JSON.stringify({ version: 1, ...report }, (_, value) => (Object.is(value, -0) ? MINUS_ZERO : value), 2);
  print(text.replaceAll(JSON.stringify(MINUS_ZERO), '-0'));
}

/**
 * Waits until all that was printed has gone out, and gives the error that lost some of it, if any did. A reader that
 * stops early, as `head` does, has lost nothing that it wanted.
 */
export async function finishPrinting(): Promise<Error | undefined> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  return printFailure?.code === 'EPIPE' ? undefined : printFailure;
}

/** Tells the user of progress, on standard error. */
export function inform(text: string): void {
  process.stderr.write(`${text}\n`);
}

export { inform as note };

export function warn(text: string): void {
  inform(`warning: ${text}`);
}

/** Three significant digits, and no exponent. */
export function figure(value: number): string {
  return Math.abs(value) >= 100 ? value.toFixed(0) : Math.abs(value) < 1e-5 ? '0' : value.toPrecision(3);
}
