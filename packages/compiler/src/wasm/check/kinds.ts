/** Everything that the checker reports. `docs/checker.md` explains each kind. */
import { didYouMean, OpenClError } from '@texelcl/formats';

export interface CheckKind {
  /** A warning is something that every device that we know of forgives, or that is not undefined. */
  readonly severity: 'error' | 'warning';
  /** What a summary says that the checker looked for. Kinds share these. */
  readonly topic: string;
  /** Looked for only on request. */
  readonly optional?: boolean;
}

const error = (topic: string): CheckKind => ({ severity: 'error', topic });
const warning = (topic: string): CheckKind => ({ severity: 'warning', topic });

const ACCESSES = 'stray and misaligned accesses';
const IMAGES = 'undefined image calls';
const BARRIERS = 'divergent barriers and copies';
const RACES = 'races';
const UNSET = 'uninitialised values';
const ARITHMETIC = 'undefined arithmetic';

export const CHECK_KINDS = {
  'buffer-out-of-bounds': error(ACCESSES),
  'local-out-of-bounds': error(ACCESSES),
  'private-out-of-bounds': error(ACCESSES),
  'constant-out-of-bounds': error(ACCESSES),
  'array-index-out-of-bounds': warning(ACCESSES),
  'null-pointer': error(ACCESSES),
  'misaligned-pointer': error(ACCESSES),
  'buffer-access-forbidden': error(ACCESSES),
  'memory-is-mapped': error(ACCESSES),
  'image-read-outside': error(IMAGES),
  'image-write-outside': error(IMAGES),
  'address-none-outside': error(IMAGES),
  'image-format-mismatch': error(IMAGES),
  'linear-integer-read': error(IMAGES),
  'integer-coordinate-sampler': error(IMAGES),
  'unnormalized-repeat': error(IMAGES),
  'unnormalized-mipmap': error(IMAGES),
  'non-finite-coordinate': error(IMAGES),
  'image-read-and-written': error(IMAGES),
  'barrier-divergence': error(BARRIERS),
  'barrier-after-return': warning(BARRIERS),
  'async-copy-divergence': error(BARRIERS),
  'async-copy-not-awaited': error(BARRIERS),
  'wait-without-copy': error(BARRIERS),
  'local-memory-race': error(RACES),
  'global-memory-race': error(RACES),
  'image-race': error(RACES),
  'same-value-race': { ...warning(RACES), optional: true },
  'races-not-checked': warning(RACES),
  'uninitialized-variable': error(UNSET),
  'uninitialized-local-memory': error(UNSET),
  'uninitialized-buffer': warning(UNSET),
  'uninitialized-image': warning(UNSET),
  'missing-return': error(UNSET),
  'conversion-out-of-range': error(ARITHMETIC),
  'signed-overflow': error(ARITHMETIC),
  'division-by-zero': error(ARITHMETIC),
  'size-t-wraps': error(ARITHMETIC),
  'argument-outside-domain': error(ARITHMETIC),
  'nan-if-fused': warning(ARITHMETIC),
  'non-finite-result': { ...warning('new NaNs and infinities'), optional: true },
} as const satisfies Record<string, CheckKind>;

export type CheckKindName = keyof typeof CHECK_KINDS;

/** What a check with these options looks for, as a phrase: "races, uninitialised values and undefined arithmetic". */
export function describeChecks(silence: readonly string[] = [], enable: readonly string[] = []): string {
  const kinds: [string, CheckKind][] = Object.entries(CHECK_KINDS);
  const made = kinds.filter(([name, { optional }]) => !silence.includes(name) && (!optional || enable.includes(name)));
  const topics = new Intl.ListFormat('en-GB').format(new Set(made.map(([, { topic }]) => topic)));
  return `${topics || 'nothing'}${silence.length > 0 ? `, but not for ${silence.join(', ')}` : ''}`;
}

export function checkKindNames(names: readonly string[]): void {
  const known = Object.keys(CHECK_KINDS);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const hint = didYouMean(unknown, known) || `; the kinds are ${known.join(', ')}`;
  throw new OpenClError('CL_INVALID_VALUE', `the checker has no kind of report named '${unknown}'${hint}`);
}
