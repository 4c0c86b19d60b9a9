import type { LoweredKernel } from '../../ir/kernel';
import type { Value } from '../../ir/nodes';
import type { Size3 } from '../../variant';
import { isAccess, type MemoryAccess } from '../machine';
import type { FindingTable } from './findings';
import type { LaunchShadows } from './shadows';

/** What the checker's passes share. */
export interface CheckContext {
  readonly kernel: LoweredKernel;
  /** Present if the kernel observes its group. */
  readonly localSize: Size3 | undefined;
  /** The optional kinds to look for. */
  readonly enabled: readonly string[];
  readonly findings: FindingTable;
  readonly shadows: LaunchShadows;
}

export const ACCESS_NAMES: Readonly<Record<MemoryAccess['op'], string>> = {
  read: 'read',
  write: 'write',
  update: 'atomic update',
};

/** The accesses that the compiler adds, the checker's own among them, have no place in the source. */
export function isUserAccess(value: Value): value is MemoryAccess {
  return isAccess(value) && value.place !== undefined;
}
