import { OpenClError } from '@texelcl/formats';
import { CL } from '../constants';
import { readProperties } from '../host-values';
import { type Queries, size, uint } from '../info';
import { ClContext, optionalNotify, requiredNotify } from '../objects/context';
import type { Platform } from '../platform';
import { assertDeviceOfType } from './devices';
import { type Calls, queryCall, releaseCall, retainCall } from './implementation';

const QUERIES: Queries<ClContext> = {
  [CL.CONTEXT_REFERENCE_COUNT]: ({ references }) => uint(references),
  [CL.CONTEXT_NUM_DEVICES]: () => uint(1),
  [CL.CONTEXT_DEVICES]: ({ platform }) => size(platform.host.handles.device),
  [CL.CONTEXT_PROPERTIES]: ({ properties }) => size(...properties),
};

export const CONTEXT_CALLS = {
  clCreateContext(platform, list: number, count: number, devices: number, notify: number, userData: number) {
    const properties = contextProperties(platform, list);
    const onError = optionalNotify(notify, userData);
    platform.assertDevices(count, devices, 'required');
    return new ClContext(platform, properties, onError).handle;
  },
  clCreateContextFromType(platform, list: number, type: number, notify: number, userData: number) {
    const properties = contextProperties(platform, list);
    const onError = optionalNotify(notify, userData);
    assertDeviceOfType(platform, type);
    return new ClContext(platform, properties, onError).handle;
  },
  clRetainContext: retainCall(ClContext),
  clReleaseContext: releaseCall(ClContext),
  clGetContextInfo: queryCall(ClContext, QUERIES),
  clSetContextDestructorCallback({ objects }, context: number, notify: number, userData: number) {
    objects.get(ClContext, context).destructors.push(requiredNotify(notify, userData));
  },
} satisfies Calls;

function contextProperties(platform: Platform, list: number): readonly number[] {
  const { host } = platform;
  const known = [CL.CONTEXT_PLATFORM, CL.CONTEXT_INTEROP_USER_SYNC];
  const { given, values } = readProperties(host, list, host.pointerBytes, known, 'CL_INVALID_PROPERTY');
  platform.assertPlatform(values.get(CL.CONTEXT_PLATFORM) ?? host.handles.platform);
  if ((values.get(CL.CONTEXT_INTEROP_USER_SYNC) ?? 0) > 1) {
    throw new OpenClError('CL_INVALID_PROPERTY', 'CL_CONTEXT_INTEROP_USER_SYNC is neither CL_TRUE nor CL_FALSE');
  }
  return given;
}
