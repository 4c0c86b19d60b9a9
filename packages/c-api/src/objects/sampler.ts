import type { SamplerState } from '@texelcl/formats';
import { TRAIT } from '../argument-rules';
import { ClObject } from '../handles';
import type { ClContext } from './context';

export class ClSampler extends ClObject {
  static readonly cType = 'cl_sampler';
  static readonly invalid = 'CL_INVALID_SAMPLER';

  constructor(
    readonly context: ClContext,
    readonly state: SamplerState,
    readonly properties: readonly number[],
  ) {
    super(context.platform.objects, [context]);
    this.describe(TRAIT.sampler);
  }
}
