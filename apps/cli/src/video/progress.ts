import { figure, inform } from '../terminal';

const TERMINAL_PERIOD_MS = 250;
const LOG_PERIOD_MS = 5000;

/** Shows the count of frames and their rate: in one line that changes on a terminal, and now and then in a log. */
export class FrameMeter {
  frames = 0;
  private readonly start = performance.now();
  private shown = { frames: 0, at: this.start };

  get elapsedMs(): number {
    return performance.now() - this.start;
  }

  count(): void {
    const [frames, at] = [++this.frames, performance.now()];
    if (at - this.shown.at < (process.stderr.isTTY ? TERMINAL_PERIOD_MS : LOG_PERIOD_MS)) return;
    const text = `frame ${frames}, ${figure((1000 * (frames - this.shown.frames)) / (at - this.shown.at))} frames/s`;
    this.shown = { frames, at };
    // The cursor goes back to the start, so that any other message covers this one.
    if (process.stderr.isTTY) process.stderr.write(`\x1b[K${text}\r`);
    else inform(text);
  }

  stop(): void {
    if (process.stderr.isTTY) process.stderr.write('\x1b[K');
  }
}
