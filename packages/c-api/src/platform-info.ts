import { version as release } from '../package.json';
import { CL } from './constants';
import { namedVersions, type Queries, text, uint, ulong, version } from './info';

export const VENDOR = 'texelcl';
export const PROFILE = 'FULL_PROFILE';
export const OPENCL_VERSION = `OpenCL 3.0 texelcl ${release}`;

export function extensionsWithVersions(names: readonly string[]): ReturnType<typeof namedVersions> {
  return namedVersions(names.map((name) => [name, version(1, 0)]));
}

/** The subject is the extensions that the host provides. No answer depends on the device, so none needs it opened. */
export const PLATFORM_QUERIES: Queries<readonly string[]> = {
  [CL.PLATFORM_PROFILE]: () => text(PROFILE),
  [CL.PLATFORM_VERSION]: () => text(OPENCL_VERSION),
  [CL.PLATFORM_NUMERIC_VERSION]: () => uint(version(3, 0)),
  [CL.PLATFORM_NAME]: () => text('texelcl'),
  [CL.PLATFORM_VENDOR]: () => text(VENDOR),
  [CL.PLATFORM_EXTENSIONS]: (extensions) => text(extensions.join(' ')),
  [CL.PLATFORM_EXTENSIONS_WITH_VERSION]: extensionsWithVersions,
  [CL.PLATFORM_HOST_TIMER_RESOLUTION]: () => ulong(0),
  [CL.PLATFORM_ICD_SUFFIX_KHR]: () => text('TEXELCL'),
};
