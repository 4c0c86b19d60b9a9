/** A worker's view of the heap, its modules, and its part in one job. */
import { BRIEF_JOB_MS, JOB_FIELDS, type ModuleDelivery, PAGE_BYTES } from './protocol';

/** Does one unit of a job. */
export type KernelEntry = (job: number, scratch: number, x: number, y: number, z: number) => void;

const TIME_ORIGIN = performance.timeOrigin;

/** In milliseconds, on a clock that all threads share. */
export const now = (): number => TIME_ORIGIN + performance.now();

export class JobRunner {
  words: Int32Array;
  times: Float64Array;
  private readonly modules = new Map<number, { readonly module: WebAssembly.Module; entry?: KernelEntry }>();

  constructor(readonly memory: WebAssembly.Memory) {
    this.words = new Int32Array(memory.buffer);
    this.times = new Float64Array(memory.buffer);
  }

  field(address: number): number {
    return this.words[address / 4] >>> 0;
  }

  /** Brings the views up to date with a heap that has grown to `pages`. */
  view(pages: number): void {
    if (this.words.length * 4 >= pages * PAGE_BYTES) return;
    // Growing by nothing shows this thread what another has added to a shared heap.
    this.memory.grow(0);
    this.words = new Int32Array(this.memory.buffer);
    this.times = new Float64Array(this.memory.buffer);
  }

  load({ id, module, forget }: ModuleDelivery): void {
    if (forget !== undefined) this.modules.delete(forget);
    this.modules.set(id, { module });
  }

  /**
   * Runs batches until none is left, as the `place`th worker to join. `callForHelp` is called once, between batches, if the
   * job outlasts a brief one.
   */
  takePart(job: number, place: number, callForHelp?: () => void): void {
    try {
      this.runBatches(job, place, callForHelp);
    } catch (error) {
      // A stopped kernel traps. A RangeError is the engine's stack running out.
      if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
      Atomics.store(this.words, (job + JOB_FIELDS.trapped) / 4, 1);
    }
  }

  private runBatches(job: number, place: number, callForHelp: (() => void) | undefined): void {
    const { words, times } = this;
    const entry = this.entryOf(this.field(job + JOB_FIELDS.moduleId));
    const scratch = this.field(job + JOB_FIELDS.scratch) + place * this.field(job + JOB_FIELDS.scratchStride);
    const width = this.field(job + JOB_FIELDS.units);
    const height = this.field(job + JOB_FIELDS.units + 4);
    const total = width * height * this.field(job + JOB_FIELDS.units + 8);
    const batch = this.field(job + JOB_FIELDS.unitsPerBatch);
    const stopFlag = this.field(job + JOB_FIELDS.stopFlag);
    let help = callForHelp;
    while (Atomics.load(words, stopFlag / 4) === 0) {
      const first = Atomics.add(words, (job + JOB_FIELDS.nextBatch) / 4, 1) * batch;
      if (first >= total) return;
      if (first === 0) times[(job + JOB_FIELDS.startTime) / 8] = now();
      else if (help && now() - times[(job + JOB_FIELDS.startTime) / 8] > BRIEF_JOB_MS) {
        help();
        help = undefined;
      }
      for (let unit = first, end = Math.min(total, first + batch); unit < end; unit++) {
        const row = Math.floor(unit / width);
        entry(job, scratch, unit - row * width, row % height, Math.floor(row / height));
      }
    }
  }

  private entryOf(id: number): KernelEntry {
    const known = this.modules.get(id);
    if (!known) throw new Error('the worker was never sent the module of its job');
    known.entry ??= new WebAssembly.Instance(known.module, { env: { memory: this.memory } }).exports.run as KernelEntry;
    return known.entry;
  }
}
