/** Where each root lies: in the job block, the module's constant data, a thread's scratch memory or the heap. */

import type { Builder } from '../ir/builder';
import { u32 } from '../ir/constants';
import type { LoweredKernel } from '../ir/kernel';
import type { FixedRoot, Root, Value } from '../ir/nodes';
import { U32 } from '../ir/types';
import { alignUp, MEMORY_RECORD } from '../launch-block';
import { WASM_JOB } from './abi';
import { JOB, JOB_ROOT, SCRATCH } from './machine';

const ALIGNMENT = 16;

export class DataSegment {
  private readonly pieces: { offset: number; bytes: Uint8Array }[] = [];
  private size = 0;

  append(bytes: Uint8Array): number {
    const offset = this.size;
    this.pieces.push({ offset, bytes });
    this.size = alignUp(offset + bytes.length, ALIGNMENT);
    return offset;
  }

  bytes(): Uint8Array {
    const all = new Uint8Array(this.size);
    for (const { offset, bytes } of this.pieces) all.set(bytes, offset);
    return all;
  }
}

/** A range of scratch memory. */
export interface Span {
  readonly offset: number;
  readonly bytes: number;
}

export class MemoryLayout {
  readonly data = new DataSegment();
  private readonly offsets = new Map<Root, number>();
  private end = 0;
  /** What each work-group starts by clearing. */
  localMemory: Span = { offset: 0, bytes: 0 };

  constructor(readonly kernel: LoweredKernel) {}

  get scratchBytes(): number {
    return this.end;
  }

  /** Lays roots side by side in scratch memory, with room for `copies` of each. */
  reserve(roots: Iterable<FixedRoot>, copies = 1): Span {
    const offset = this.end;
    for (const root of roots) {
      if (this.offsets.has(root)) continue;
      this.offsets.set(root, this.end);
      this.end = alignUp(this.end + copies * copyStride(root), ALIGNMENT);
    }
    return { offset, bytes: this.end - offset };
  }

  /** The address of the root or, for private memory, of its first copy. */
  base(builder: Builder, root: Root): Value {
    switch (root.kind) {
      case 'launch':
        return builder.op('add', builder.target(JOB), WASM_JOB.launch);
      case 'printf':
        return jobField(builder, WASM_JOB.printf);
      case 'allocation':
        return jobField(builder, WASM_JOB.launch + this.kernel.layout.offsets[root.parameters[0]] + MEMORY_RECORD.base);
      case 'data': {
        const offset = this.offsets.get(root) ?? this.data.append(root.data);
        this.offsets.set(root, offset);
        return builder.op('add', jobField(builder, WASM_JOB.data), offset);
      }
      default:
        this.reserve([root]);
        return builder.op('add', builder.target(SCRATCH), u32(this.offsets.get(root) ?? 0));
    }
  }
}

/** The distance between the copies of a private root that neighbouring work-items have. */
export const copyStride = (root: FixedRoot): number => alignUp(root.bytes, root.bytes > 8 ? ALIGNMENT : 4);

export function jobField(builder: Builder, offset: number): Value {
  return builder.read(U32, JOB_ROOT, builder.op('add', builder.target(JOB), offset), 4);
}
