/**
 * A second run of this same program, which serves requests. They and the replies are JSON.
 *
 * The child writes to a pipe of its own with blocking writes. Node's `process.send` may queue a message, which would be
 * lost in a crash, and the last words before a crash are the ones that explain it. Deno cannot write to such a pipe,
 * so there it is `process.send` after all.
 */

import { type ChildProcess, fork } from 'node:child_process';
import { on } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { PassThrough, type Readable } from 'node:stream';
import type { Connection } from './restartable';

export interface ChildOptions {
  /** Default: this process's own. */
  readonly args?: readonly string[];
  /** Gets what the child prints, which otherwise goes to this process's own output. */
  readonly onOutput?: (text: string) => void;
}

type Message<Reply, Progress> = { readonly reply: Reply } | { readonly progress: Progress };

const CHILD_VARIABLE = 'TEXELCL_CHILD';
/** After the three standard streams and Node's own channel. */
const REPLY_DESCRIPTOR = 4;
const IS_DENO = 'deno' in process.versions;

const running = new Set<ChildProcess>();

/** A child that is stuck in a driver would not notice that this process has gone. */
function killAll(): void {
  for (const child of running) child.kill('SIGKILL');
}

export function startChild<Request, Reply, Progress = never>(
  options: ChildOptions = {},
): Connection<Request, Reply, Progress> {
  const { args = process.argv.slice(2), onOutput } = options;
  const output = onOutput ? 'pipe' : 'inherit';
  const child = fork(process.argv[1], args, {
    stdio: ['ignore', output, output, 'ipc', 'pipe'],
    env: { ...process.env, [CHILD_VARIABLE]: '1' },
  });
  if (onOutput) for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', onOutput);
  if (running.size === 0) process.once('exit', killAll);
  running.add(child);
  const ended = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(`the process failed: ${error.message}`));
    child.on('close', (code, signal) => resolve(`the process ended with ${signal ?? `exit code ${code}`}`));
  }).finally(() => {
    running.delete(child);
    if (running.size === 0) process.off('exit', killAll);
  });
  const input = IS_DENO ? messagesOf(child) : (child.stdio[REPLY_DESCRIPTOR] as Readable);
  const lines = createInterface({ input })[Symbol.asyncIterator]();

  return {
    async ask(request, onProgress) {
      // If it cannot be sent, the process has ended, which is reported below.
      child.send({ request }, () => {});
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const message = parseMessage<Reply, Progress>(line.value);
        if (!message) break;
        if (!('progress' in message)) return message.reply;
        onProgress?.(message.progress);
      }
      throw new Error(await ended);
    },
    async stop() {
      child.kill('SIGKILL');
      await ended;
    },
  };
}

function messagesOf(child: ChildProcess): Readable {
  const stream = new PassThrough();
  child.on('message', (line) => stream.write(line)).on('close', () => stream.end());
  return stream;
}

/** Undefined for a line that the child's death cut short. */
function parseMessage<Reply, Progress>(line: string): Message<Reply, Progress> | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Whether `startChild` started this process. */
export function isChild(): boolean {
  return process.env[CHILD_VARIABLE] !== undefined && process.send !== undefined;
}

/** The child's side. It lasts until the parent stops it or goes. What `answer` throws ends the process, as a crash. */
export async function serveParent<Request, Reply, Progress = never>(
  answer: (request: Request, tell: (progress: Progress) => void) => Promise<Reply>,
): Promise<void> {
  const write = (message: Message<Reply, Progress>): void => {
    const line = `${JSON.stringify(message)}\n`;
    if (IS_DENO) process.send?.(line);
    else writeFileSync(REPLY_DESCRIPTOR, line);
  };
  process.on('disconnect', () => process.exit());
  for await (const [{ request }] of on(process, 'message')) {
    write({ reply: await answer(request, (progress) => write({ progress })) });
  }
}
