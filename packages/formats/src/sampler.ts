/** Sampler state, and its forms: the bits of a `sampler_t`, kernel source text, and words on a command line. */
import { OpenClError } from './errors';
import { didYouMean } from './suggest';

/** In the sequence of their `CLK_ADDRESS_` numbers. `clamp` is the one that reads the border colour. */
export const ADDRESSING_MODES = ['none', 'clamp_to_edge', 'clamp', 'repeat', 'mirrored_repeat'] as const;
export const FILTER_MODES = ['nearest', 'linear'] as const;

export type AddressingMode = (typeof ADDRESSING_MODES)[number];
export type FilterMode = (typeof FILTER_MODES)[number];

export interface SamplerState {
  readonly normalized: boolean;
  readonly addressing: AddressingMode;
  readonly filter: FilterMode;
  readonly mipFilter: FilterMode;
  readonly lodMin: number;
  readonly lodMax: number;
}

/** The fields of a `sampler_t`, as Clang lays them out, with one more bit for the mip filter. */
export const SAMPLER_BITS = {
  normalized: 0x01,
  addressing: 0x0e,
  nearest: 0x10,
  linear: 0x20,
  mipLinear: 0x40,
} as const;

const MAX_FLOAT = 3.4028234663852886e38;

/** What a `sampler_t` of no flags is, and what a read without a sampler uses. */
const PLAIN: SamplerState = {
  normalized: false,
  addressing: 'none',
  filter: 'nearest',
  mipFilter: 'nearest',
  lodMin: 0,
  lodMax: MAX_FLOAT,
};

/**
 * Completes a sampler as kernel source does: unnormalised, no addressing, nearest. (`clCreateSampler` has other
 * defaults.) Throws `CL_INVALID_VALUE` for a value that is none of the modes.
 */
export function samplerState(given: Partial<SamplerState> = {}): SamplerState {
  const { normalized = false, lodMin = PLAIN.lodMin, lodMax = PLAIN.lodMax } = given;
  if (typeof normalized !== 'boolean') throw invalid(`normalized is ${normalized}; it must be true or false`);
  if (typeof lodMin !== 'number' || typeof lodMax !== 'number' || !(lodMin <= lodMax)) {
    throw invalid(`lodMin ${lodMin} and lodMax ${lodMax} must be numbers in rising order`);
  }
  return {
    normalized,
    addressing: oneOf('an addressing mode', given.addressing ?? PLAIN.addressing, ADDRESSING_MODES),
    filter: oneOf('a filter mode', given.filter ?? PLAIN.filter, FILTER_MODES),
    mipFilter: oneOf('a filter mode', given.mipFilter ?? PLAIN.mipFilter, FILTER_MODES),
    lodMin,
    lodMax,
  };
}

/** The value of a `sampler_t`. The LOD limits are not part of it. */
export function samplerBits(state: Omit<SamplerState, 'lodMin' | 'lodMax'>): number {
  return (
    (state.normalized ? SAMPLER_BITS.normalized : 0) |
    (ADDRESSING_MODES.indexOf(state.addressing) << 1) |
    SAMPLER_BITS[state.filter] |
    (state.mipFilter === 'linear' ? SAMPLER_BITS.mipLinear : 0)
  );
}

/** No filter bits mean nearest. Throws `CL_INVALID_VALUE` for bits that no sampler has. */
export function samplerFromBits(bits: number): SamplerState {
  const addressing = ADDRESSING_MODES[(bits & SAMPLER_BITS.addressing) >> 1];
  const bothFilters = SAMPLER_BITS.nearest | SAMPLER_BITS.linear;
  if (!addressing || (bits & 0x7f) !== bits || (bits & bothFilters) === bothFilters) {
    throw invalid(`0x${bits.toString(16)} is not one coordinate mode, one addressing mode and one filter mode`);
  }
  return {
    ...PLAIN,
    normalized: (bits & SAMPLER_BITS.normalized) !== 0,
    addressing,
    filter: bits & SAMPLER_BITS.linear ? 'linear' : 'nearest',
    mipFilter: bits & SAMPLER_BITS.mipLinear ? 'linear' : 'nearest',
  };
}

/** The initialiser of a `sampler_t` in OpenCL C, which has no words for the mip filter and the LOD limits. */
export function samplerSource(state: Pick<SamplerState, 'normalized' | 'addressing' | 'filter'>): string {
  const flags = [`NORMALIZED_COORDS_${state.normalized}`, `ADDRESS_${state.addressing}`, `FILTER_${state.filter}`];
  return flags.map((flag) => `CLK_${flag.toUpperCase()}`).join(' | ');
}

/** The short form that `parseSampler` reads, such as `normalized,repeat,linear`. */
export function samplerName(state: SamplerState): string {
  const words = [state.normalized ? 'normalized' : 'unnormalized', state.addressing, state.filter];
  if (state.mipFilter === 'linear') words.push('mip_linear');
  if (state.lodMin !== PLAIN.lodMin) words.push(`lod_min=${state.lodMin}`);
  if (state.lodMax < PLAIN.lodMax) words.push(`lod_max=${state.lodMax}`);
  return words.join(',');
}

const WORDS = new Map<string, Partial<SamplerState>>([
  ...['normalized', 'normalized_coords_true'].map((word) => [word, { normalized: true }] as const),
  ...['unnormalized', 'normalized_coords_false'].map((word) => [word, { normalized: false }] as const),
  ...ADDRESSING_MODES.map((addressing) => [addressing, { addressing }] as const),
  ['edge', { addressing: 'clamp_to_edge' }],
  ['border', { addressing: 'clamp' }],
  ['mirror', { addressing: 'mirrored_repeat' }],
  ...FILTER_MODES.map((filter) => [filter, { filter }] as const),
  ...FILTER_MODES.map((mipFilter) => [`mip_${mipFilter}`, { mipFilter }] as const),
]);

/**
 * Reads `CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR`, `normalized,repeat,linear` or the number
 * of a `sampler_t`, in any order and letter case. `mip_linear`, `lod_min=N` and `lod_max=N` set the mip state. What is
 * left out is as in `samplerState`. Throws `CL_INVALID_VALUE` for an unknown word or two that contradict each other.
 */
export function parseSampler(text: string): SamplerState {
  if (/^\s*(0x[\da-f]+|\d+)\s*$/i.test(text)) return samplerFromBits(Number(text));
  const words = text.split(/[\s|,;()]+/).filter(Boolean);
  if (words.length === 0) throw invalid('the sampler is empty; write one such as normalized,repeat,linear');
  const state: Record<string, unknown> = {};
  const setBy = new Map<string, string>();
  for (const word of words) {
    for (const [field, value] of Object.entries(meaning(word))) {
      if (field in state && state[field] !== value) {
        throw invalid(`a sampler cannot be both '${setBy.get(field)}' and '${word}'`);
      }
      state[field] = value;
      setBy.set(field, word);
    }
  }
  return samplerState(state);
}

function meaning(word: string): Partial<SamplerState> {
  const limit = /^lod[_-]?(min|max)=(.+)$/i.exec(word);
  if (limit) return { [limit[1].toLowerCase() === 'min' ? 'lodMin' : 'lodMax']: Number(limit[2]) };
  const bare = word
    .toLowerCase()
    .replaceAll('-', '_')
    .replace('normalised', 'normalized')
    .replace(/^clk?_(address_|filter_)?/, '');
  const known = WORDS.get(bare);
  if (known) return known;
  const hint =
    didYouMean(bare, WORDS.keys()) ||
    `; a sampler is normalized or unnormalized, one of ${ADDRESSING_MODES.join(', ')}, and nearest or linear`;
  throw invalid(`'${word}' is not part of a sampler${hint}`);
}

function oneOf<Mode extends string>(what: string, mode: Mode, modes: readonly Mode[]): Mode {
  if (modes.includes(mode)) return mode;
  throw invalid(`'${mode}' is not ${what}${didYouMean(String(mode), modes) || `; it is one of ${modes.join(', ')}`}`);
}

function invalid(detail: string): OpenClError {
  return new OpenClError('CL_INVALID_VALUE', detail);
}
