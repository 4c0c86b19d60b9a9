/** The memory that one checked launch needs beside its arguments. See `WASM_SHADOW`. */

import { MEMORY_RECORD, WASM_FORBIDDEN, WASM_JOB, WASM_SHADOW, type WasmKernel } from '@texelcl/compiler/internal';
import type { CheckReport } from '@texelcl/runtime';
import type { Block, Heap } from '../heap';
import type { CpuLaunch } from '../kernel';
import { addressOf } from '../objects';
import type { Allocation } from '../place-arguments';
import { collectReports } from './reports';
import { tryToAllocate, type WrittenBytes } from './written-bytes';

type Code = Omit<WasmKernel, 'bytes'>;

/** A history is indexed by 32 bits, as everything in the heap is. */
const LARGEST_HISTORY_BYTES = 2 ** 31;

export class CheckedLaunch {
  /** The blocks that the kernel uses besides its arguments, and those of them that outlive it and may change. */
  readonly used: Block[] = [];
  readonly written: Block[] = [];
  private readonly histories: Block[] = [];
  private readonly withoutHistory: string[] = [];

  /** Fills in the shadows' records in the job at this address. */
  constructor(
    private readonly heap: Heap,
    writtenBytes: WrittenBytes,
    private readonly launch: CpuLaunch,
    private readonly code: Code,
    allocations: readonly Allocation[],
    job: number,
  ) {
    for (const { allocation: number, record, history } of code.shadows) {
      const allocation = allocations[number];
      const { block, address, end } = allocation;
      const setWord = (field: number, value: number): void =>
        heap.view.setUint32(job + WASM_JOB.launch + record + field, value, true);
      // A read of an empty shadow still needs an address that does not trap.
      const describe = (field: number, base: number | undefined, size: number): void => {
        setWord(field + MEMORY_RECORD.base, base ?? job);
        setWord(field + MEMORY_RECORD.size, base === undefined ? 0 : size);
      };

      const shadow = writtenBytes.shadowOf(block);
      describe(WASM_SHADOW.written, shadow && shadow.address + address - block.address, end - address);
      if (shadow) this.used.push(shadow);
      if (shadow && code.written.includes(number)) this.written.push(shadow);

      const bytes = history ? Math.ceil((end - address) / history.granuleBytes) * history.entryBytes : 0;
      describe(WASM_SHADOW.history, bytes > 0 ? this.addHistory(bytes, allocation) : undefined, bytes);
      setWord(WASM_SHADOW.forbidden, this.forbiddenIn(allocation));
    }
  }

  /** `scratch` is the address of the scratch memory of the thread that ran the launch. */
  reports(scratch: number): CheckReport[] {
    return collectReports(this.heap.view, this.launch, this.code, scratch, this.withoutHistory);
  }

  dispose(): void {
    for (const history of this.histories) this.heap.free(history);
  }

  private addHistory(bytes: number, allocation: Allocation): number | undefined {
    const history = bytes <= LARGEST_HISTORY_BYTES ? tryToAllocate(this.heap, bytes) : undefined;
    if (history) {
      this.histories.push(history);
      this.used.push(history);
    } else this.withoutHistory.push(this.argumentsIn(allocation)[0].name);
    return history?.address;
  }

  /** Of arguments that overlap, a kernel's access may be through any. */
  private forbiddenIn(allocation: Allocation): number {
    const all = (access: string): boolean => this.argumentsIn(allocation).every((each) => each.access === access);
    return (all('write_only') ? WASM_FORBIDDEN.read : 0) | (all('read_only') ? WASM_FORBIDDEN.write : 0);
  }

  private argumentsIn({ address, end }: Allocation): { name: string; access: string }[] {
    const { args, kernel } = this.launch;
    return args.flatMap((argument, index) => {
      const object = argument.kind === 'buffer' ? argument.buffer : argument.kind === 'image' && argument.image;
      const inside = object && addressOf(object) >= address && addressOf(object) < end;
      return inside ? [{ name: kernel.reflection.parameters[index].name, access: object.access }] : [];
    });
  }
}
