import { Presets, SingleBar } from 'cli-progress';
import { inform } from '../terminal';

interface Progress {
  /** Prints above the bar. */
  interrupt(print: () => void): void;
  advance(message: string): void;
  stop(): void;
}

/** A bar on a terminal, and a numbered line for each file in a log. */
export function startProgress(total: number): Progress {
  let done = 0;
  const format = '{bar} {value}/{total}, {eta_formatted} left';
  const bar = process.stderr.isTTY
    ? new SingleBar({ format, clearOnComplete: true }, Presets.shades_classic)
    : undefined;
  bar?.start(total, 0);
  return {
    interrupt(print) {
      bar?.stop();
      print();
      bar?.start(total, done);
    },
    advance(message) {
      done++;
      if (bar) bar.update(done);
      else inform(`[${done}/${total}] ${message}`);
    },
    stop: () => bar?.stop(),
  };
}
