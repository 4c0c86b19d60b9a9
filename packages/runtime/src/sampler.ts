import { OpenClError, type SamplerState, samplerState } from '@texelcl/formats';
import { describeValue, knownOptions } from './checks';
import type { Session } from './session';

export class Sampler implements Disposable {
  readonly kind = 'sampler';
  readonly state: SamplerState;
  readonly #session: Session;
  #disposed = false;

  /** @internal */
  constructor(session: Session, options: Partial<SamplerState>) {
    session.assertAlive();
    knownOptions('createSampler', options, ['normalized', 'addressing', 'filter', 'mipFilter', 'lodMin', 'lodMax']);
    const state = samplerState({
      ...options,
      normalized: options.normalized ?? true,
      addressing: options.addressing ?? 'clamp',
    });
    if (session.validates && !state.normalized && state.addressing.endsWith('repeat')) {
      throw new OpenClError('CL_INVALID_VALUE', `${state.addressing} addressing needs normalized coordinates`);
    }
    this.#session = session;
    this.state = Object.freeze(session.driver?.samplerInfo(state) ?? state);
  }

  dispose(): void {
    this.#disposed = true;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal Throws unless `value` is a live sampler of this context. `role` names it in the error. */
  static assertUsable(session: Session, role: string, value: unknown): asserts value is Sampler {
    if (!(value instanceof Sampler)) {
      throw new OpenClError('CL_INVALID_SAMPLER', `${role} must be a Sampler, not ${describeValue(value)}`);
    }
    if (value.#session !== session) throw new OpenClError('CL_INVALID_CONTEXT', `${role} belongs to another context`);
    if (value.#disposed) throw new OpenClError('CL_INVALID_SAMPLER', `${role} has been disposed`);
  }
}
