/**
 * Gathers commands into batches: one encoder, as few compute passes as possible, one submission and one set of error
 * scopes each. A batch is submitted when the caller's code yields, or sooner if it has grown enough to be worth starting.
 */
import { alignUp } from '@texelcl/compiler/internal';
import { type ByteBox, OpenClError } from '@texelcl/formats';
import type { Capabilities } from './describe-device';
import { inErrorScope, type Verdict } from './error-scope';
import { BUFFER_USAGE, WORKING_BUFFER } from './flags';
import { BatchLoad, type Work, Workload } from './workload';

/** Told how some recorded work ended. Work that spans several batches may hear `fail` before `complete`. */
export interface Watcher {
  complete(): void;
  fail(error: unknown): void;
}

interface Batch {
  /** Absent while nothing is recorded, as in a batch of markers, which only has to wait its turn. */
  encoder?: GPUCommandEncoder;
  readonly watchers: Watcher[];
  /** On the objects created while it was recorded. */
  readonly verdicts: Verdict[];
  readonly lastSteps: (() => void)[];
  readonly followUps: (() => void | Promise<void>)[];
  readonly load: BatchLoad;
  /** On the submission itself. */
  accepted?: Verdict;
}

const RING_BYTES = 1 << 18;
/** An idle device gets its first commands early; a busy one gets large batches, which cost the host less. */
const FIRST_BATCH_COMMANDS = 8;
const LARGEST_BATCH_COMMANDS = 256;
/** A call may fail on a lost device shortly before the loss is announced. */
const LOSS_NOTICE_MS = 100;

export class Recorder {
  /**
   * Launch blocks and other small data of the batch being recorded. They are written just before it is submitted, in
   * queue order, so every batch reuses the same bytes without a fence.
   */
  readonly ring: GPUBuffer;
  readonly ringBytes: Uint8Array<ArrayBuffer> = new Uint8Array(RING_BYTES);
  readonly ringView: DataView = new DataView(this.ringBytes.buffer);
  readonly lost: Promise<string>;
  readonly workload: Workload = new Workload();

  private ringUsed = 0;
  private batch: Batch | undefined;
  private pass: GPUComputePassEncoder | undefined;
  private pipeline: GPUComputePipeline | undefined;
  private readonly recording: Watcher[] = [];
  private passIsTimed = false;
  private readonly onBatchEnd: (() => void)[] = [];
  private settled: Promise<void> = Promise.resolve();
  /** The first failed creation that work in flight may depend on. */
  private cause: OpenClError | undefined;
  private loss: OpenClError | undefined;

  constructor(
    readonly device: GPUDevice,
    readonly capabilities: Capabilities,
  ) {
    this.ring = device.createBuffer({
      label: 'launch blocks',
      size: RING_BYTES,
      usage: WORKING_BUFFER | BUFFER_USAGE.uniform,
    });
    this.lost = device.lost.then(({ reason, message }) => {
      const cause = message.trim() || reason;
      this.loss = new OpenClError('CL_DEVICE_NOT_AVAILABLE', `the device was lost: ${cause}`);
      return cause;
    });
  }

  /** Records what `encode` does, and tells `watcher` when the device has done it. */
  record<T>(watcher: Watcher, encode: () => T, work?: Work): T {
    this.recording.push(watcher);
    let result: T;
    try {
      result = encode();
    } finally {
      this.recording.pop();
    }
    const { watchers, load } = this.open();
    watchers.push(watcher);
    if (work) load.add(work);
    const enough = Math.min(FIRST_BATCH_COMMANDS * 2 ** this.workload.batchesInFlight, LARGEST_BATCH_COMMANDS);
    if (watchers.length >= enough || load.isFull) this.flush();
    return result;
  }

  /**
   * Records and submits a batch of its own. Work on the application's textures goes this way, so that what the
   * application submits next comes after it, and a texture that it has destroyed fails no other command.
   */
  recordAlone(watcher: Watcher, encode: () => void, work?: Work): void {
    this.flush();
    this.record(watcher, encode, work);
    this.flush();
  }

  /** Resolves with what `encode` returned, once the device has done what it recorded and everything before. */
  perform<T>(encode: () => T): Promise<T> {
    return new Promise((resolve, fail) => {
      let result: T;
      this.recordAlone({ complete: () => resolve(result), fail }, () => {
        result = encode();
      });
    });
  }

  /** Counts a copy or a fill towards the work of the batch. */
  countTraffic({ rowBytes, rows, slices }: ByteBox): void {
    this.open().load.trafficBytes += rowBytes * rows * slices;
  }

  /** Takes `bytes` of the ring and gives their offset. This may start a new batch, so call it before `encoder`. */
  reserve(bytes: number): number {
    if (this.ringUsed + bytes > RING_BYTES) this.flush();
    this.open();
    const offset = this.ringUsed;
    this.ringUsed = alignUp(offset + bytes, this.capabilities.offsetAlignment);
    return offset;
  }

  /** The encoder, outside any pass. */
  encoder(): GPUCommandEncoder {
    this.pass?.end();
    this.pass = this.pipeline = undefined;
    const batch = this.open();
    batch.encoder ??= this.device.createCommandEncoder();
    return batch.encoder;
  }

  /** The current compute pass, set to `pipeline`. With `timestampWrites` it is a new one, for one dispatch. */
  compute(pipeline: GPUComputePipeline, timestampWrites?: GPUComputePassTimestampWrites): GPUComputePassEncoder {
    if (!this.pass || this.passIsTimed || timestampWrites) {
      this.pass = this.encoder().beginComputePass(timestampWrites ? { timestampWrites } : {});
      this.passIsTimed = timestampWrites !== undefined;
    }
    if (this.pipeline !== pipeline) this.pass.setPipeline(pipeline);
    this.pipeline = pipeline;
    return this.pass;
  }

  /**
   * Creates an object. If that fails, WebGPU refuses every batch that uses it, and the first of them reports why.
   * `what` completes "WebGPU could not ...".
   */
  create<T>(what: string, action: () => T, onVerdict?: (error: OpenClError | undefined) => void): T {
    return inErrorScope(this.device, what, action, (verdict) => {
      this.open().verdicts.push(verdict);
      if (onVerdict) void verdict.then(onVerdict);
    });
  }

  /** Has `step` record the batch's last commands. */
  beforeSubmit(step: () => void): void {
    this.open().lastSteps.push(step);
  }

  /** Calls `followUp` once the batch is submitted. The batch completes only after a promise that it returns. */
  afterSubmit(followUp: () => void | Promise<void>): void {
    this.open().followUps.push(followUp);
  }

  /** Destroys an object that recorded commands may still name. */
  retire(object: { destroy(): void }): void {
    if (this.batch) this.afterSubmit(() => void object.destroy());
    else object.destroy();
  }

  flush(): void {
    const { batch } = this;
    if (!batch) return;
    for (const step of batch.lastSteps) step();
    const done = batch.encoder && this.submit(batch, this.encoder());
    this.batch = undefined;
    this.ringUsed = 0;
    const ended = this.workload.submitted(batch.load);
    const work = Promise.allSettled([done, ...batch.followUps.map(async (call) => call())]);
    const unfinished = [...this.recording];
    this.settled = this.settled.then(() => this.settle(batch, unfinished, work, ended));
  }

  /** Submits what is recorded, and resolves when the device has done everything. It never rejects. */
  idle(): Promise<void> {
    this.flush();
    return this.settled;
  }

  /** Resolves when the oldest batch in flight has ended. There must be one. */
  nextBatchEnd(): Promise<void> {
    return new Promise((resolve) => this.onBatchEnd.push(resolve));
  }

  throwIfLost(): void {
    if (this.loss) throw this.loss;
  }

  private submit(batch: Batch, encoder: GPUCommandEncoder): Promise<undefined> {
    const { queue } = this.device;
    const send = (): void => {
      if (this.ringUsed > 0) queue.writeBuffer(this.ring, 0, this.ringBytes, 0, Math.min(this.ringUsed, RING_BYTES));
      queue.submit([encoder.finish()]);
    };
    inErrorScope(this.device, 'run it', send, (verdict) => {
      batch.accepted = verdict;
    });
    return queue.onSubmittedWorkDone();
  }

  private open(): Batch {
    if (!this.batch) {
      this.batch = {
        watchers: [],
        verdicts: [],
        lastSteps: [],
        followUps: [],
        load: new BatchLoad(),
      };
      queueMicrotask(() => this.flush());
    }
    return this.batch;
  }

  private async settle(
    batch: Batch,
    unfinished: Watcher[],
    work: Promise<PromiseSettledResult<unknown>[]>,
    ended: (ran: boolean) => void,
  ): Promise<void> {
    const rejected = (await work).find((result) => result.status === 'rejected');
    this.cause ??= (await Promise.all(batch.verdicts)).find(Boolean);
    const refused = (await batch.accepted) && (this.cause ?? (await batch.accepted));
    if (rejected && !refused) await Promise.race([this.lost, new Promise((wake) => setTimeout(wake, LOSS_NOTICE_MS))]);
    const error = this.loss ?? refused ?? (rejected && unexpected(rejected.reason));
    ended(!error);
    if (this.workload.batchesInFlight === 0 && !this.batch) this.cause = undefined;
    if (error) for (const watcher of [...batch.watchers, ...unfinished]) watcher.fail(error);
    else for (const watcher of batch.watchers) watcher.complete();
    for (const wake of this.onBatchEnd.splice(0)) wake();
  }
}

function unexpected(cause: unknown): OpenClError {
  return new OpenClError('CL_OUT_OF_RESOURCES', `WebGPU failed: ${(cause as Error)?.message ?? cause}`, { cause });
}
