import { type Capabilities, capabilitiesOf } from '../device/describe-device';
import { Recorder, type Watcher } from '../device/recorder';
import { Staging } from '../device/staging';
import { Recycler } from './recycler';
import type { ThreadedCopier } from './threaded-copy';
import { Transfers } from './transfers';

/** An object that can be left without valid contents. Every later use of it then fails with `failure`. */
export interface Fallible {
  failure: unknown;
}

/** One device and the machinery that all of a back end's objects share. */
export class Gpu {
  readonly capabilities: Capabilities;
  readonly recorder: Recorder;
  readonly staging: Staging;
  readonly transfers: Transfers;
  readonly recycler: Recycler = new Recycler();
  /** Goes up whenever a launch that is repeated might have to find its arguments elsewhere, or fail. */
  storageEpoch = 0;
  private lastId = 0;

  constructor(
    readonly device: GPUDevice,
    threads?: ThreadedCopier,
  ) {
    this.capabilities = capabilitiesOf(device);
    this.recorder = new Recorder(device, this.capabilities);
    this.staging = new Staging(this.recorder);
    this.transfers = new Transfers(this.recorder, this.staging, threads);
  }

  /** A number for telling bound resources apart. */
  newId(): number {
    return ++this.lastId;
  }

  spoil(object: Fallible, error: unknown): void {
    object.failure ??= error;
    this.storageEpoch++;
  }

  /** Records work that gives `object` its contents and has no event of its own to report a failure. */
  populate(object: Fallible, encode: () => void): void {
    const watcher: Watcher = {
      complete() {},
      fail: (error) => this.spoil(object, error),
    };
    this.recorder.record(watcher, encode);
  }

  dispose(): void {
    this.staging.dispose();
    this.recycler.dispose();
    this.recorder.ring.destroy();
  }
}
