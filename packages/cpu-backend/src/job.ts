/** Lays a launch out in the heap, and reads what it left there: its time, its `printf` output and its findings. */

import { PRINTF_BUFFER_BYTES, WASM_HEAP, WASM_JOB, WASM_SHADOW, writeLaunchBlock } from '@texelcl/compiler/internal';
import { OpenClError } from '@texelcl/formats';
import { deliverPrintf, PRINTF_HEADER_BYTES, writeValueArguments } from '@texelcl/launch/internal';
import type { Outcome } from '@texelcl/runtime';
import { CheckedLaunch } from './checker/checked-launch';
import type { WrittenBytes } from './checker/written-bytes';
import { aligned, type Block, type Heap } from './heap';
import type { CpuKernel, CpuLaunch, PlannedLaunch } from './kernel';
import { type Partition, partition } from './partition';
import type { Allocation } from './place-arguments';
import type { Job } from './pool';
import type { CompiledVariant } from './wasm-target';
import { BRIEF_JOB_MS, JOB_FIELDS } from './worker/protocol';

export interface LaunchJob extends Job {
  readonly template: JobTemplate;
  readonly launch: CpuLaunch;
  readonly checked?: CheckedLaunch;
}

/** All of a job that is the same each time that one planned launch runs with one piece of code. */
export class JobTemplate {
  readonly partition: Partition;
  readonly used: readonly Block[];
  readonly written: readonly Block[];
  /** The size of a job's block: its fields, the launch block, constant data, room for `printf`, and scratch memory. */
  readonly bytes: number;
  private readonly allocations: readonly Allocation[];
  private readonly threads: number;
  private readonly head: Uint8Array;
  private readonly dataOffset: number;
  private readonly printfOffset: number;
  private readonly scratchOffset: number;
  private readonly scratchStride: number;
  private readonly label: string;
  private lastRunWasBrief = false;

  constructor(
    private readonly heap: Heap,
    private readonly kernel: CpuKernel,
    { range, values, allocations }: PlannedLaunch,
    readonly code: CompiledVariant,
    availableThreads: number,
  ) {
    const { layout, reflection } = kernel.core;
    const { wasm } = code;
    // On one thread a checked kernel sees every race, and reports the same each time.
    this.partition = partition(range, reflection.observesGroup, wasm, kernel.request.check ? 1 : availableThreads);
    this.allocations = allocations;
    this.used = allocations.map((allocation) => allocation.block);
    this.written = wasm.written.map((allocation) => this.used[allocation]);
    this.label = `the private and local memory of ${reflection.name}`;

    this.threads = Math.max(1, this.partition.threads);
    this.dataOffset = aligned(WASM_JOB.launch + layout.bytes + wasm.shadows.length * WASM_SHADOW.bytes);
    this.printfOffset = this.dataOffset + aligned(wasm.data.length);
    this.scratchOffset = this.printfOffset + (reflection.usesPrintf ? PRINTF_BUFFER_BYTES : 0);
    this.scratchStride = aligned(wasm.scratchBytes) + WASM_HEAP.padding;
    this.bytes = this.scratchOffset + this.threads * this.scratchStride;

    const words = new Uint32Array((WASM_JOB.launch + layout.bytes) / 4);
    words.set(this.partition.tile, WASM_JOB.tile / 4);
    words.set(this.partition.units, JOB_FIELDS.units / 4);
    words[JOB_FIELDS.unitsPerBatch / 4] = this.partition.unitsPerBatch;
    words[JOB_FIELDS.moduleId / 4] = code.id;
    words[JOB_FIELDS.stopFlag / 4] = WASM_HEAP.stopFlag;
    words[JOB_FIELDS.scratchStride / 4] = this.scratchStride;
    words[JOB_FIELDS.workers / 4] = this.threads;
    writeLaunchBlock(new DataView(words.buffer), WASM_JOB.launch, layout, range, values);
    this.head = new Uint8Array(words.buffer);
  }

  /** The caller frees the job's block. */
  createJob(launch: CpuLaunch, writtenBytes: WrittenBytes): LaunchJob {
    const { heap, code, kernel, threads, used, written } = this;
    const block = heap.allocate(this.bytes, this.label, true);
    const { address } = block;
    const { bytes, words } = heap;
    bytes.set(this.head, address);
    writeValueArguments(bytes, address + WASM_JOB.launch, kernel.core.layout, launch);
    words[(address + WASM_JOB.data) / 4] = address + this.dataOffset;
    words[(address + WASM_JOB.printf) / 4] = address + this.printfOffset;
    words[(address + JOB_FIELDS.scratch) / 4] = address + this.scratchOffset;
    words[(address + JOB_FIELDS.firstWorkers) / 4] = this.lastRunWasBrief ? 1 : threads;
    bytes.set(code.wasm.data, address + this.dataOffset);
    if (kernel.reflection.usesPrintf) heap.zero(address + this.printfOffset, PRINTF_HEADER_BYTES);
    const job = { template: this, launch, code, block, threads, used, written };
    if (!kernel.request.check) {
      for (const each of written) writtenBytes.writtenSomewhere(each);
      return job;
    }
    heap.zero(address + this.scratchOffset, code.wasm.findingBytes);
    const checked = new CheckedLaunch(heap, writtenBytes, launch, code.wasm, this.allocations, address);
    return { ...job, checked, used: [...used, ...checked.used], written: [...written, ...checked.written] };
  }

  /** Runs a small job on the calling thread, as a worker would. */
  runHere({ block, launch, written }: LaunchJob): void {
    const { view } = this.heap;
    const { units } = this.partition;
    const job = block.address;
    for (const each of written) each.version++;
    if (launch.timed) view.setFloat64(job + JOB_FIELDS.startTime, performance.now(), true);
    for (let z = 0; z < units[2]; z++)
      for (let y = 0; y < units[1]; y++)
        for (let x = 0; x < units[0]; x++) this.code.run?.(job, job + this.scratchOffset, x, y, z);
    if (launch.timed) view.setFloat64(job + JOB_FIELDS.endTime, performance.now(), true);
  }

  /** Settles the outcome of a job that has ended. What a stopped kernel printed and found so far is still delivered. */
  settle({ launch, block, checked }: LaunchJob, outcome: Outcome, stopped: boolean): void {
    const { kernel, code } = this;
    const { bytes, view } = this.heap;
    const job = block.address;
    if (kernel.reflection.usesPrintf) {
      const start = job + this.printfOffset;
      deliverPrintf(bytes.subarray(start, start + PRINTF_BUFFER_BYTES), code.printfSites, outcome);
    }
    if (checked) for (const report of checked.reports(job + this.scratchOffset)) outcome.report(report);

    const ms = view.getFloat64(job + JOB_FIELDS.endTime, true) - view.getFloat64(job + JOB_FIELDS.startTime, true);
    this.lastRunWasBrief = ms < BRIEF_JOB_MS;
    if (stopped) outcome.fail(launch.signal?.reason);
    else if (view.getUint32(job + JOB_FIELDS.trapped, true))
      outcome.fail(
        new OpenClError(
          'CL_OUT_OF_RESOURCES',
          'the kernel trapped, which is a bug in texelcl: please report it with the kernel',
        ),
      );
    else outcome.complete(launch.timed ? Math.max(0, ms) : undefined);
  }
}
