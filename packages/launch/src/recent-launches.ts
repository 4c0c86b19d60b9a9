/**
 * Recognises a launch that differs from a recent one only in values that are not compiled in, as those of a loop or an
 * animation do. Such a launch needs no planning, and no key.
 */
import type { Launch, LaunchArgument, Size3 } from '@texelcl/runtime';

/** Enough for a kernel that is applied to the three planes of a few video frames in turn. */
const REMEMBERED = 12;

interface Entry<Prepared> {
  readonly launch: Launch;
  readonly pinned: readonly number[];
  readonly prepared: Prepared;
}

/** Of one kernel. `Prepared` is what the back end worked out for a launch. */
export class RecentLaunches<Prepared> {
  /** The newest first. */
  private entries: Entry<Prepared>[] = [];

  find(launch: Launch, pinned: readonly number[]): Prepared | undefined {
    for (const entry of this.entries)
      if (sameObjects(entry.launch, launch) && sameRange(entry.launch, launch) && samePinned(entry, launch, pinned))
        return entry.prepared;
    return undefined;
  }

  add(launch: Launch, pinned: readonly number[], prepared: Prepared): void {
    if (this.entries.unshift({ launch, pinned, prepared }) > REMEMBERED) this.entries.pop();
  }
}

function sameObjects(a: Launch, b: Launch): boolean {
  for (let index = 0; index < a.args.length; index++)
    if (identityOf(a.args[index]) !== identityOf(b.args[index])) return false;
  return true;
}

function identityOf(arg: LaunchArgument): unknown {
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

function sameRange(a: Launch, b: Launch): boolean {
  return (
    a.dimensions === b.dimensions &&
    sameSize(a.global, b.global) &&
    sameSize(a.offset, b.offset) &&
    sameSize(a.local, b.local)
  );
}

function sameSize(a: Size3 | undefined, b: Size3 | undefined): boolean {
  return a && b ? a[0] === b[0] && a[1] === b[1] && a[2] === b[2] : a === b;
}

function samePinned(entry: Entry<unknown>, launch: Launch, pinned: readonly number[]): boolean {
  if (entry.pinned.length !== pinned.length) return false;
  return pinned.every(
    (index, at) => entry.pinned[at] === index && sameValue(entry.launch.args[index], launch.args[index]),
  );
}

function sameValue(a: LaunchArgument, b: LaunchArgument): boolean {
  return a.kind === 'value' && b.kind === 'value' && a.bytes.every((byte, at) => byte === b.bytes[at]);
}
