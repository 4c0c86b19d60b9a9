import type { SourceKernel } from './ir/kernel';
import { analyzeKernel, type KernelUsage } from './passes/usage';

/** Radii, modes and flags are small. A larger value is a size or an index, and knowing it gains nothing. */
const LARGEST_PINNED = 32;
/** A scalar that has taken more values than this is on a slider or counts passes, and is no longer compiled in. */
const VALUES_PER_SCALAR = 4;
const COMBINATIONS_PER_KERNEL = 8;
/** Fewer work-items than this cannot repay a compile. */
const SMALLEST_LAUNCH = 1 << 14;

/** Decides, launch by launch, which of one kernel's scalar arguments to compile in, so that variants stay few. */
export class ScalarPinner {
  private readonly seen: Map<number, Set<number>>;
  private readonly combinations = new Set<string>();

  constructor(kernel: SourceKernel | KernelUsage) {
    const { steeringScalars } = 'steeringScalars' in kernel ? kernel : analyzeKernel(kernel);
    this.seen = new Map(steeringScalars.map((parameter) => [parameter, new Set<number>()]));
  }

  /** The indices of the arguments to give their `bytes` in the variant. */
  choose(args: readonly { readonly kind: string; readonly bytes?: Uint8Array }[], workItems: number): number[] {
    const chosen: number[] = [];
    if (workItems < SMALLEST_LAUNCH || this.seen.size === 0) return chosen;
    let key = '';
    for (const [parameter, values] of this.seen) {
      const value = signedValue(args[parameter].bytes);
      if (!(Math.abs(value) <= LARGEST_PINNED)) continue;
      values.add(value);
      if (values.size > VALUES_PER_SCALAR) {
        this.seen.delete(parameter);
        continue;
      }
      chosen.push(parameter);
      key += `${parameter}=${value} `;
    }
    if (this.combinations.size < COMBINATIONS_PER_KERNEL) this.combinations.add(key);
    return this.combinations.has(key) ? chosen : [];
  }
}

/** A little-endian integer of up to 32 bits. */
export function signedValue(bytes: Uint8Array | undefined): number {
  if (!bytes) return Number.NaN;
  const unused = 32 - 8 * bytes.length;
  return (bytes.reduceRight((value, byte) => (value << 8) | byte, 0) << unused) >> unused;
}
