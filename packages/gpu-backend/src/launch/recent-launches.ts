/** Recognises a launch that differs from a recent one only in ordinary scalars, as those of a loop or an animation do. */
import type { Size3 } from '@texelcl/runtime';
import type { GpuLaunch } from './plan';

/** Enough for a kernel that is applied back and forth among a few images. */
const REMEMBERED = 4;

export class RecentLaunches<Prepared> {
  private entries: { readonly launch: GpuLaunch; readonly prepared: Prepared }[] = [];
  private epoch = 0;

  /** `epoch` changes whenever any image's storage does, and nothing from before that is valid. */
  find(launch: GpuLaunch, epoch: number): Prepared | undefined {
    if (epoch !== this.epoch) return undefined;
    for (const entry of this.entries) if (alike(entry.launch, launch)) return entry.prepared;
    return undefined;
  }

  add(launch: GpuLaunch, epoch: number, prepared: Prepared): void {
    if (epoch !== this.epoch) this.entries = [];
    this.epoch = epoch;
    if (this.entries.unshift({ launch, prepared }) > REMEMBERED) this.entries.pop();
  }
}

function alike(a: GpuLaunch, b: GpuLaunch): boolean {
  if (
    a.dimensions !== b.dimensions ||
    !sameSize(a.global, b.global) ||
    !sameSize(a.offset, b.offset) ||
    !sameSize(a.local, b.local)
  )
    return false;
  for (let index = 0; index < a.args.length; index++)
    if (identityOf(a.args[index]) !== identityOf(b.args[index])) return false;
  for (const index of a.kernel.study.usage.steeringScalars)
    if (integerOf(a, index) !== integerOf(b, index)) return false;
  return true;
}

function sameSize(a: Size3 | undefined, b: Size3 | undefined): boolean {
  return a && b ? a[0] === b[0] && a[1] === b[1] && a[2] === b[2] : a === b;
}

function identityOf(arg: GpuLaunch['args'][number]): unknown {
  switch (arg.kind) {
    case 'image':
      return arg.image;
    case 'buffer':
      return arg.buffer;
    case 'sampler':
      return arg.sampler;
    case 'local':
      return arg.size;
    case 'value':
    case 'null':
      return undefined;
  }
}

/** An argument of up to 32 bits. */
export function integerOf({ args }: GpuLaunch, index: number): number {
  const arg = args[index];
  let value = 0;
  if (arg.kind === 'value') for (let at = arg.bytes.length - 1; at >= 0; at--) value = (value << 8) | arg.bytes[at];
  return value;
}
