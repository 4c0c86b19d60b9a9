/** How `texelcl exec` asks each of a program's driver processes to check or capture, and hears what they find. */
import type { CheckReport } from '@texelcl/runtime';

/** Holds a `WatchRequest`, as JSON. */
export const WATCH_VARIABLE = 'TEXELCL_WATCH';

export interface WatchRequest {
  /** A file to which each process appends lines of JSON. */
  readonly journal: string;
  /** Only launches of these are checked or captured. Empty for all. */
  readonly kernels: readonly string[];
  readonly check?: { readonly silence: readonly string[]; readonly enable: readonly string[] };
  readonly capture?: CaptureRequest;
}

export interface CaptureRequest {
  readonly folder: string;
  readonly mostLaunches: number;
  readonly mostOfEachKernel: number;
  readonly mostBytes: number;
}

export type JournalEntry =
  | { readonly kind: 'launch'; readonly kernel: string }
  /** `source` is the line that the report points to, given with its first occurrence. */
  | { readonly kind: 'report'; readonly report: CheckReport; readonly launch: number; readonly source?: string }
  | { readonly kind: 'captured' }
  | { readonly kind: 'not captured'; readonly reason: string }
  | { readonly kind: 'capture failed'; readonly reason: string };
