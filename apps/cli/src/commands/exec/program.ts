import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { inform } from '../../terminal';

export interface End {
  /** As a shell gives it: 128 and the signal's number for a program that one has ended. */
  readonly status: number;
  readonly signal?: NodeJS.Signals;
}

const PASSED_ON: readonly NodeJS.Signals[] = [
  'SIGHUP',
  'SIGINT',
  'SIGQUIT',
  'SIGTERM',
  'SIGUSR1',
  'SIGUSR2',
  'SIGALRM',
];
/** A terminal sends these to every process of the foreground job. */
const FROM_KEYBOARD: readonly NodeJS.Signals[] = ['SIGINT', 'SIGQUIT'];

/** Runs a program in our place: with our standard streams, and hearing the signals that we get. */
export async function runProgram([program, ...args]: readonly string[], env: NodeJS.ProcessEnv): Promise<End> {
  let child: ChildProcess | undefined;
  const passOn = (signal: NodeJS.Signals): void => {
    // FFmpeg, for one, finishes its file at the first Ctrl-C and abandons it after a few.
    if (!(FROM_KEYBOARD.includes(signal) && isForegroundJob())) child?.kill(signal);
  };
  for (const signal of PASSED_ON) process.on(signal, passOn);
  try {
    // Some failures to start are thrown, and others are events.
    child = spawn(program, args, { env, stdio: 'inherit' });
    const [status, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals | null];
    return signal ? { status: 128 + constants.signals[signal], signal } : { status: status ?? 1 };
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    const isMissing = code === 'ENOENT' || code === 'ENOTDIR' || program === '';
    const reason = isMissing ? 'there is no such program' : code === 'EACCES' ? 'permission denied' : message;
    inform(`error: cannot run ${program}: ${reason}`);
    return { status: isMissing ? 127 : 126 };
  } finally {
    for (const signal of PASSED_ON) process.off(signal, passOn);
  }
}

function isForegroundJob(): boolean {
  const stat = readFileSync('/proc/self/stat', 'utf8');
  const [_state, _parent, group, _session, _terminal, foregroundGroup] = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ');
  return group === foregroundGroup;
}
