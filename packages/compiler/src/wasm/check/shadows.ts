/** The memory that a back end gives a checked kernel beside each allocation, and describes after the launch block. */

import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { LoweredKernel } from '../../ir/kernel';
import type { Root, Value } from '../../ir/nodes';
import { U32 } from '../../ir/types';
import { WASM_SHADOW } from '../abi';
import { JOB_ROOT } from '../machine';

export interface AllocationShadow {
  readonly allocation: number;
  /** Where its `WASM_SHADOW` record lies, from the start of the launch block. */
  readonly record: number;
  /** For one that may race: its history has `entryBytes` for each `granuleBytes`. */
  history?: { readonly granuleBytes: number; readonly entryBytes: number };
}

export interface ShadowRoots {
  readonly shadow: AllocationShadow;
  readonly written: Root;
  readonly history: Root;
}

export class LaunchShadows {
  /** The kernel, with a longer launch block in which each shadow has a record as an argument would. */
  readonly kernel: LoweredKernel;
  private readonly byRoot = new Map<Root, ShadowRoots>();

  /** Unless they are `provided`, there are none. */
  constructor(kernel: LoweredKernel, provided: boolean) {
    const offsets = [...kernel.layout.offsets];
    let { bytes } = kernel.layout;
    for (const root of provided ? kernel.roots.keys() : []) {
      if (root.kind !== 'allocation') continue;
      const record = bytes;
      const rootAt = (field: keyof typeof WASM_SHADOW): Root => ({
        ...root,
        name: `${root.name}.${field}`,
        parameters: [offsets.push(record + WASM_SHADOW[field]) - 1],
      });
      const shadow = { allocation: root.allocation, record };
      this.byRoot.set(root, { shadow, written: rootAt('written'), history: rootAt('history') });
      bytes += WASM_SHADOW.bytes;
    }
    this.kernel = { ...kernel, layout: { offsets, bytes } };
  }

  get all(): AllocationShadow[] {
    return [...this.byRoot.values()].map(({ shadow }) => shadow);
  }

  of(root: Root): ShadowRoots | undefined {
    return this.byRoot.get(root);
  }
}

/** A word of the launch block. */
export function launchWord(builder: Builder, offset: number): Value {
  return builder.read(U32, JOB_ROOT, u32(offset), 4);
}
