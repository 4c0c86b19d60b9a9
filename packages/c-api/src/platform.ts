import { OpenClError } from '@texelcl/formats';
import type { Context } from '@texelcl/runtime';
import { type Session, sessionOf } from '@texelcl/runtime/internal';
import { type Device, type DeviceOptions, describeDevice } from './device';
import { HandleTable } from './handles';
import type { Host } from './host';
import { HostTransfers } from './host-transfers';
import { hex, readArray } from './host-values';
import type { Observer } from './observer';
import { Timeline } from './profiling';

export interface PlatformOptions extends DeviceOptions {
  /** `exact` computes the weights of linear reads in float. `fast`, the default, may use a GPU's sampler. */
  readonly filtering?: 'fast' | 'exact';
  /** @internal */
  readonly observer?: Observer;
}

/** What every call shares: one platform with one device. All of a program's contexts use the one runtime context. */
export class Platform {
  readonly session: Session;
  readonly device: Device;
  readonly objects: HandleTable;
  readonly transfers: HostTransfers;
  readonly timeline = new Timeline();
  readonly observer: Observer;
  readonly hostExtensions: readonly string[];
  readonly filtering: 'fast' | 'exact';
  launchCount = 0;

  constructor(
    readonly host: Host,
    readonly runtime: Context,
    options: PlatformOptions,
  ) {
    this.session = sessionOf(runtime);
    this.device = describeDevice(runtime.backend, options);
    this.objects = new HandleTable(host.handles);
    this.transfers = new HostTransfers(host, this.session);
    this.observer = options.observer ?? {};
    this.filtering = options.filtering ?? 'fast';
    this.hostExtensions = options.extensions ?? [];
  }

  assertPlatform(handle: number): void {
    if (handle !== this.host.handles.platform)
      throw new OpenClError('CL_INVALID_PLATFORM', `${hex(handle)} is no platform`);
  }

  assertDevice(handle: number): void {
    if (handle !== this.host.handles.device) throw new OpenClError('CL_INVALID_DEVICE', `${hex(handle)} is no device`);
  }

  /** Checks a call's list of devices. An `optional` one may be null with a count of 0. */
  assertDevices(count: number, list: number, presence: 'optional' | 'required'): void {
    if (count === 0 && list === 0 && presence === 'optional') return;
    if (count === 0 || list === 0) {
      throw new OpenClError('CL_INVALID_VALUE', `the list of devices is at ${hex(list)}, with a count of ${count}`);
    }
    for (const handle of readArray(this.host, list, count)) this.assertDevice(handle);
  }
}
