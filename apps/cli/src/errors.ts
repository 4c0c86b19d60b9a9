import { CommanderError } from 'commander';

/** Bad usage or input: exit code 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** The work was tried and failed: exit code 1. */
export class Failure extends Error {
  override readonly name = 'Failure';
}

/** A kernel is still running on a driver that cannot stop it, so the device is of no more use. */
export class Stuck extends Failure {}

// Errors are told by name, so that reporting one loads none of the packages that define them.
const BAD_INPUT = ['UsageError', 'JobError', 'ImageFileError', 'CtsInputError', 'BenchInputError'];
const EXPECTED = [...BAD_INPUT, 'Failure', 'CompileError', 'OpenClError'];
const BAD_INPUT_CODES = /^CL_(INVALID_|IMAGE_FORMAT_|DEVICE_NOT_FOUND)/;

/** What goes wrong with a file whose path is right. */
const DEVICE_FAILURES = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EIO', 'EPIPE', 'ECONNRESET'];
const REASONS: Readonly<Record<string, string>> = {
  EISDIR: 'it is a folder',
  EPIPE: 'its reader has closed it',
  ERR_FS_FILE_TOO_LARGE: 'the limit for a file is 2 GiB',
};

/** A system error as "cannot write out.png: no space left on device". */
export function fileError(verb: 'read' | 'write', path: string, cause: unknown): Error {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  // Node's own text is "ENOSPC: no space left on device, write".
  const reason = REASONS[code] ?? /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
  const Kind = DEVICE_FAILURES.includes(code) ? Failure : UsageError;
  return new Kind(`cannot ${verb} ${path}: ${reason}`, { cause });
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (process.env.TEXELCL_DEBUG) return error.stack ?? error.message;
  if (EXPECTED.includes(error.name)) return error.message;
  return `${error.message}\nThis may be a bug in texelcl. Set TEXELCL_DEBUG=1 to see where it happened.`;
}

/** Prints an error, and gives the exit code for it. */
export function reportFailure(error: unknown): number {
  // Commander has printed its own.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const { name = '', code = '' } = (error ?? {}) as { name?: string; code?: string };
  process.stderr.write(`${name === 'CompileError' ? '' : 'error: '}${messageOf(error).trimEnd()}\n`);
  return BAD_INPUT.includes(name) || BAD_INPUT_CODES.test(code) ? 2 : 1;
}
