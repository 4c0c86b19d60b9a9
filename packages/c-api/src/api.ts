import { OpenClError } from '@texelcl/formats';
import type { Context } from '@texelcl/runtime';
import { ABSENT_CALLS } from './calls/absent';
import { BUILD_CALLS } from './calls/builds';
import { type DrawArguments, enqueueDrawImage } from './calls/canvas';
import { CONTEXT_CALLS } from './calls/contexts';
import { COPY_CALLS } from './calls/copies';
import { DEVICE_CALLS } from './calls/devices';
import { EVENT_CALLS } from './calls/events';
import { IMAGE_CALLS } from './calls/images';
import { FailureWithObject, type Implementation } from './calls/implementation';
import { KERNEL_CALLS } from './calls/kernels';
import { LAUNCH_CALLS } from './calls/launches';
import { MAP_CALLS } from './calls/maps';
import { MEMORY_CALLS } from './calls/memory';
import { PROGRAM_CALLS } from './calls/programs';
import { QUEUE_CALLS } from './calls/queues';
import { SAMPLER_CALLS } from './calls/samplers';
import { TRANSFER_CALLS } from './calls/transfers';
import { CL } from './constants';
import type { Host } from './host';
import { Platform, type PlatformOptions } from './platform';
import type { EntryPointName } from './table/entry-points';

export interface CallResult {
  /** `CL_SUCCESS`, or the negative code of an error. */
  readonly status: number;
  /** The handle or pointer that the call made, or 0. */
  readonly value: number;
}

export interface CApi {
  /**
   * Makes one call, with the arguments that its entry point lists. It never throws. It gives a promise only if the
   * program has to wait, and has by then read and written all that it will of the program's memory, but for transfers.
   */
  call(name: EntryPointName, args: readonly number[]): CallResult | Promise<CallResult>;
  /** `cl_texelcl_canvas`, for a host in a page: queues a drawing of a 2D image on the canvas, if the host found one. */
  drawImage(canvas: HTMLCanvasElement | OffscreenCanvas | undefined, args: DrawArguments): CallResult;
}

const IMPLEMENTATIONS: Readonly<Record<EntryPointName, Implementation>> = {
  ...DEVICE_CALLS,
  ...CONTEXT_CALLS,
  ...QUEUE_CALLS,
  ...EVENT_CALLS,
  ...MEMORY_CALLS,
  ...IMAGE_CALLS,
  ...SAMPLER_CALLS,
  ...PROGRAM_CALLS,
  ...BUILD_CALLS,
  ...KERNEL_CALLS,
  ...LAUNCH_CALLS,
  ...TRANSFER_CALLS,
  ...MAP_CALLS,
  ...COPY_CALLS,
  ...ABSENT_CALLS,
};

const SUCCESS: CallResult = { status: CL.SUCCESS, value: 0 };

/** Offers `context`'s device to the program `host`, as OpenCL's only platform. */
export function createCApi(host: Host, context: Context, options: PlatformOptions = {}): CApi {
  const platform = new Platform(host, context, options);

  const succeeded = (value: unknown): CallResult =>
    typeof value === 'number' ? { status: CL.SUCCESS, value } : SUCCESS;

  const failed = (name: string, error: unknown): CallResult => {
    if (error instanceof OpenClError) {
      platform.observer.refusal?.(name, error);
      return { status: error.status, value: error instanceof FailureWithObject ? error.handle : 0 };
    }
    host.warn(`${name} failed inside texelcl: ${error instanceof Error ? error.message : error}`);
    return { status: CL.OUT_OF_HOST_MEMORY, value: 0 };
  };

  return {
    call(name, args) {
      try {
        const result = IMPLEMENTATIONS[name](platform, ...args);
        if (!(result instanceof Promise)) return succeeded(result);
        return result.then(succeeded, (error) => failed(name, error));
      } catch (error) {
        return failed(name, error);
      }
    },
    drawImage(canvas, args) {
      try {
        return succeeded(enqueueDrawImage(platform, canvas, args));
      } catch (error) {
        return failed('clEnqueueDrawImageTEXELCL', error);
      }
    },
  };
}
