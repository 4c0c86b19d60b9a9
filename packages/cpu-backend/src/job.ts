/** Lays a launch out in the heap, and reads what it left there: its time, its `printf` output and its findings. */

import { decodePrintf, PRINTF_BUFFER_BYTES, WASM_HEAP, WASM_JOB, writeLaunchBlock } from '@texelcl/compiler';
import { OpenClError } from '@texelcl/formats';
import type { Outcome, Size3 } from '@texelcl/runtime';
import { collectReports } from './checker';
import { aligned, type Heap } from './heap';
import type { Partition } from './partition';
import type { Job } from './pool';
import type { BoundLaunch, CompiledVariant, CpuLaunch } from './program';
import { JOB_FIELDS } from './protocol';

const PRINTF_HEADER_BYTES = 16;

export interface LaunchJob extends Job {
  readonly code: CompiledVariant;
  readonly launch: CpuLaunch;
  readonly units: Size3;
}

export function createJob(
  heap: Heap,
  launch: CpuLaunch,
  bound: BoundLaunch,
  code: CompiledVariant,
  plan: Partition,
): LaunchJob {
  const { layout, reflection } = launch.kernel;
  const { wasm } = code;
  const threads = Math.max(1, plan.threads);
  const data = aligned(WASM_JOB.launch + layout.bytes);
  const printf = data + aligned(wasm.data.length);
  const firstScratch = printf + (reflection.usesPrintf ? PRINTF_BUFFER_BYTES : 0);
  const scratchStride = aligned(wasm.scratchBytes) + WASM_HEAP.padding;
  const what = `the private and local memory of ${reflection.name}`;
  const block = heap.allocate(firstScratch + threads * scratchStride, what, true);

  const { address } = block;
  const { bytes, view } = heap;
  const scratch = Array.from({ length: threads }, (_, index) => address + firstScratch + index * scratchStride);
  bytes.fill(0, address, address + WASM_JOB.launch);
  const write = (field: number, ...words: readonly number[]): void => {
    for (let at = 0; at < words.length; at++) view.setUint32(address + field + 4 * at, words[at], true);
  };
  write(WASM_JOB.data, address + data);
  write(WASM_JOB.printf, address + printf);
  write(WASM_JOB.tile, ...plan.tile);
  write(JOB_FIELDS.moduleId, code.id);
  write(JOB_FIELDS.scratch, scratch[0]);
  write(JOB_FIELDS.scratchStride, scratchStride);
  write(JOB_FIELDS.units, ...plan.units);
  write(JOB_FIELDS.unitsPerBatch, plan.unitsPerBatch);
  write(JOB_FIELDS.workersLeft, threads);
  writeLaunchBlock(view, address + WASM_JOB.launch, layout, bound.range, bound.binding.values);
  bytes.set(wasm.data, address + data);
  if (reflection.usesPrintf) bytes.fill(0, address + printf, address + printf + PRINTF_HEADER_BYTES);
  for (const start of scratch) bytes.fill(0, start, start + wasm.findingBytes);

  const used = bound.binding.allocations.map((allocation) => allocation.block);
  const written = wasm.written.map((allocation) => used[allocation]);

  return { launch, code, block, scratch, units: plan.units, used, written };
}

/** Runs a small job on the calling thread, as a worker would. */
export function runHere({ view }: Heap, { code, block, scratch, units, launch, written }: LaunchJob): void {
  for (const each of written) each.version++;
  if (launch.timed) view.setFloat64(block.address + JOB_FIELDS.startTime, performance.now(), true);
  for (let z = 0; z < units[2]; z++)
    for (let y = 0; y < units[1]; y++)
      for (let x = 0; x < units[0]; x++) code.run?.(block.address, scratch[0], x, y, z);
  if (launch.timed) view.setFloat64(block.address + JOB_FIELDS.endTime, performance.now(), true);
}

/** Settles the outcome of a job that has ended. What a stopped kernel printed and found so far is still delivered. */
export function settleJob(
  { bytes, view }: Heap,
  { launch, code, block, scratch }: LaunchJob,
  outcome: Outcome,
  stopped: boolean,
): void {
  const { kernel } = launch;
  if (kernel.reflection.usesPrintf) {
    const start = view.getUint32(block.address + WASM_JOB.printf, true);
    const { text, entries } = decodePrintf(bytes.slice(start, start + PRINTF_BUFFER_BYTES), kernel.program.printfSites);
    if (text) outcome.print(text, entries);
  }
  if (kernel.request.check)
    for (const report of collectReports(view, launch, code.wasm.findings, scratch)) outcome.report(report);

  const time = (field: number): number => view.getFloat64(block.address + field, true);
  if (stopped) outcome.fail(launch.signal?.reason);
  else if (view.getUint32(block.address + JOB_FIELDS.trapped, true))
    outcome.fail(
      new OpenClError(
        'CL_OUT_OF_RESOURCES',
        'the kernel trapped, which is a bug in texelcl: please report it with the kernel',
      ),
    );
  else outcome.complete(launch.timed ? Math.max(0, time(JOB_FIELDS.endTime) - time(JOB_FIELDS.startTime)) : undefined);
}
