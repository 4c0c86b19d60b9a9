import { CL_ENUMS, type Enumeration, OpenClError, type SamplerState } from '@texelcl/formats';
import { CL } from '../constants';
import { encodeIntegers, hex, readProperties } from '../host-values';
import { bool, type Info, type Queries, size, uint, ulong } from '../info';
import { ClContext } from '../objects/context';
import { ClSampler } from '../objects/sampler';
import { type Calls, queryCall, releaseCall, retainCall } from './implementation';

const float = (value: number): Info => uint(new Uint32Array(Float32Array.of(value).buffer)[0]);
const floatOfBits = (bits: number): number => new Float32Array(encodeIntegers([bits], 4).buffer)[0];

const QUERIES: Queries<ClSampler> = {
  [CL.SAMPLER_REFERENCE_COUNT]: ({ references }) => uint(references),
  [CL.SAMPLER_CONTEXT]: ({ context }) => size(context.handle),
  [CL.SAMPLER_NORMALIZED_COORDS]: ({ state }) => bool(state.normalized),
  [CL.SAMPLER_ADDRESSING_MODE]: ({ state }) => uint(CL_ENUMS.addressing.value(state.addressing)),
  [CL.SAMPLER_FILTER_MODE]: ({ state }) => uint(CL_ENUMS.filter.value(state.filter)),
  [CL.SAMPLER_MIP_FILTER_MODE]: ({ state }) => uint(CL_ENUMS.filter.value(state.mipFilter)),
  [CL.SAMPLER_LOD_MIN]: ({ state }) => float(state.lodMin),
  [CL.SAMPLER_LOD_MAX]: ({ state }) => float(state.lodMax),
  [CL.SAMPLER_PROPERTIES]: ({ properties }) => ulong(...properties),
};

/** What each property sets. */
const PROPERTIES: Readonly<Record<number, (value: number) => Partial<SamplerState>>> = {
  [CL.SAMPLER_NORMALIZED_COORDS](value) {
    if (value > 1)
      throw new OpenClError('CL_INVALID_VALUE', `normalized_coords is ${value}, neither CL_TRUE nor CL_FALSE`);
    return { normalized: value === 1 };
  },
  [CL.SAMPLER_ADDRESSING_MODE]: (value) => ({ addressing: modeOf(CL_ENUMS.addressing, value, 'addressing') }),
  [CL.SAMPLER_FILTER_MODE]: (value) => ({ filter: modeOf(CL_ENUMS.filter, value, 'filter') }),
  [CL.SAMPLER_MIP_FILTER_MODE]: (value) => ({ mipFilter: modeOf(CL_ENUMS.filter, value, 'filter') }),
  [CL.SAMPLER_LOD_MIN]: (value) => ({ lodMin: floatOfBits(value) }),
  [CL.SAMPLER_LOD_MAX]: (value) => ({ lodMax: floatOfBits(value) }),
};

export const SAMPLER_CALLS = {
  clCreateSampler({ objects }, context: number, normalized: number, addressing: number, filter: number) {
    const values = new Map<number, number>([
      [CL.SAMPLER_NORMALIZED_COORDS, normalized],
      [CL.SAMPLER_ADDRESSING_MODE, addressing],
      [CL.SAMPLER_FILTER_MODE, filter],
    ]);
    return createSampler(objects.get(ClContext, context), values, []);
  },
  clCreateSamplerWithProperties({ host, objects }, handle: number, list: number) {
    const context = objects.get(ClContext, handle);
    const { given, values } = readProperties(host, list, 8, Object.keys(PROPERTIES).map(Number), 'CL_INVALID_VALUE');
    return createSampler(context, values, given);
  },
  clRetainSampler: retainCall(ClSampler),
  clReleaseSampler: releaseCall(ClSampler),
  clGetSamplerInfo: queryCall(ClSampler, QUERIES),
} satisfies Calls;

function createSampler(context: ClContext, values: ReadonlyMap<number, number>, properties: readonly number[]): number {
  const options: Partial<SamplerState> = Object.assign(
    {},
    ...[...values].map(([name, value]) => PROPERTIES[name](value)),
  );
  return new ClSampler(context, context.platform.runtime.createSampler(options).state, properties).handle;
}

function modeOf<Mode extends string>(modes: Enumeration<Mode>, value: number, what: string): Mode {
  const mode = modes.name(value);
  if (mode) return mode;
  throw new OpenClError('CL_INVALID_VALUE', `${hex(value)} is no ${what} mode`);
}
