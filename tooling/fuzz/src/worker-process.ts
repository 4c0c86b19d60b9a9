import { type ChildProcess, fork } from 'node:child_process';
import type { DeviceName } from '@texelcl/test-support';
import type { Progress } from './compare';

export type Verdict =
  (Progress & { kind: 'done' }) | { readonly kind: 'crashed' | 'hung'; readonly device?: DeviceName };

/** This same command in a process of its own, started again whenever a device takes it down. */
export class WorkerProcess {
  private child: ChildProcess | undefined;

  /** `patienceMs` is for one run on one device. */
  constructor(private readonly patienceMs: number) {}

  compare(seed: number): Promise<Verdict> {
    const child = this.child ?? fork(process.argv[1], process.argv.slice(2));
    this.child = child;
    return new Promise((resolve) => {
      let device: DeviceName | undefined;
      const finish = (verdict: Verdict): void => {
        clearTimeout(timer);
        child.removeAllListeners();
        if (verdict.kind !== 'done') this.stop();
        resolve(verdict);
      };
      const timer = setTimeout(() => finish({ kind: 'hung', device }), this.patienceMs);
      child.on('close', () => finish({ kind: 'crashed', device }));
      child.on('error', () => finish({ kind: 'crashed', device }));
      child.on('message', (progress: Progress) => {
        if (progress.kind === 'done') finish(progress);
        else {
          device = progress.device;
          timer.refresh();
        }
      });
      child.send(seed);
    });
  }

  stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}
