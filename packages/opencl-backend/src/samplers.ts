import { CL_ENUMS, OpenClError, type SamplerState, samplerName, samplerState } from '@texelcl/formats';
import { SAMPLER } from './constants';
import type { Device } from './devices';
import { type Handle, words } from './library';

/** The `cl_sampler` for each state, made on first use. */
export class Samplers {
  readonly #handles = new Map<string, Handle>();

  constructor(
    private readonly device: Device,
    private readonly context: Handle,
  ) {}

  handle(state: SamplerState): Handle {
    const key = samplerName(state);
    const handle = this.#handles.get(key) ?? this.#create(state);
    this.#handles.set(key, handle);
    return handle;
  }

  /** The state as the driver reports it. */
  info(state: SamplerState): SamplerState {
    const handle = this.handle(state);
    const number = (name: number): number => this.device.cl.queryNumber('clGetSamplerInfo', handle, name);
    return {
      ...state,
      normalized: number(SAMPLER.NORMALIZED_COORDS) !== 0,
      addressing: CL_ENUMS.addressing.name(number(SAMPLER.ADDRESSING_MODE)),
      filter: CL_ENUMS.filter.name(number(SAMPLER.FILTER_MODE)),
    } as SamplerState;
  }

  dispose(): void {
    for (const handle of this.#handles.values()) this.device.cl.call('clReleaseSampler', handle);
  }

  #create(state: SamplerState): Handle {
    const { cl, info } = this.device;
    const modes = [
      Number(state.normalized),
      CL_ENUMS.addressing.value(state.addressing),
      CL_ENUMS.filter.value(state.filter),
    ];
    const { normalized, addressing, filter } = state;
    if (samplerName(state) === samplerName(samplerState({ normalized, addressing, filter }))) {
      return cl.create('clCreateSampler', this.context, ...modes);
    }
    if (!info.extensions.includes('cl_khr_mipmap_image')) {
      throw new OpenClError(
        'CL_INVALID_VALUE',
        `${info.name} lacks cl_khr_mipmap_image, so its samplers have no mip filter or LOD limits`,
      );
    }
    // A float property is its bits.
    const [lodMin, lodMax] = new Uint32Array(Float32Array.of(state.lodMin, state.lodMax).buffer);
    const values = [...modes, CL_ENUMS.filter.value(state.mipFilter), lodMin, lodMax];
    const properties = Object.values(SAMPLER).flatMap((name, index) => [name, values[index]]);
    return cl.create('clCreateSamplerWithProperties', this.context, words(...properties, 0));
  }
}
