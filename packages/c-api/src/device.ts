/** What the one device offers through the C API, worked out from its back end. */
import type { LanguageProfile } from '@texelcl/compiler';
import { describePredefinedMacros, type TargetLanguage, targetLanguage } from '@texelcl/compiler/internal';
import { CL_ENUMS, formatInfo, type ImageFormat } from '@texelcl/formats';
import type { Backend, Limits } from '@texelcl/runtime';
import CRC32 from 'crc-32';
import { version } from '../package.json';

export interface DeviceOptions {
  /** Reports `cl_khr_fp64` on WebGPU, where doubles are computed in software. */
  readonly fp64?: boolean;
  /** Calls the device a GPU whatever it is, for a program that takes nothing else. */
  readonly asGpu?: boolean;
  /** How many threads the CPU device has. Hosts size their launches by it. */
  readonly threads?: number;
  /** Extensions that the host itself provides, such as `cl_khr_icd`. */
  readonly extensions?: readonly string[];
}

export interface Device {
  /** WebGPU is a `gpu` even on a software adapter, so that the type is known before an adapter is. */
  readonly type: 'cpu' | 'gpu';
  readonly name: string;
  /** Changes with any predefined macro, because hosts key their caches of binaries by it. */
  readonly driverVersion: string;
  readonly language: TargetLanguage;
  /** The part of `language` that the compiler is told. */
  readonly profile: LanguageProfile;
  readonly limits: Limits;
  readonly computeUnits: number;
  readonly globalMemoryBytes: number;
  readonly maxObjectBytes: number;
}

/** Addresses have 32 bits, and the back ends keep some room for themselves. */
const ADDRESSABLE_BYTES = 2 ** 32 - 2 ** 28;
/** WebGPU does not tell. This is of the order of a desktop card's. */
const GPU_COMPUTE_UNITS = 64;
const HOST_API_EXTENSIONS = ['cl_khr_extended_versioning', 'cl_khr_image2d_from_buffer'];

export function describeDevice({ device, limits }: Backend, options: DeviceOptions): Device {
  const isWebGpu = device.backend === 'webgpu';
  const ours = targetLanguage(isWebGpu ? 'webgpu' : 'cpu', { fp64: options.fp64 });
  const passesOn = device.backend === 'opencl';
  const worksHere = (name: string): boolean =>
    !name.startsWith('cl_khr_gl_') && (!passesOn || device.extensions.includes(name));
  const extensions = [...ours.extensions.filter(worksHere), ...HOST_API_EXTENSIONS, ...(options.extensions ?? [])];
  const hasDoubles = extensions.includes('cl_khr_fp64');
  const features = ours.features.filter((name) => hasDoubles || name !== '__opencl_c_fp64');
  const language = { ...ours, extensions: extensions.sort(), features };
  const maxObjectBytes = Math.min(limits.maxObjectBytes, 2 ** 31);
  const macros = (CRC32.str(describePredefinedMacros(language)) >>> 0).toString(16).padStart(8, '0');
  return {
    type: isWebGpu || options.asGpu ? 'gpu' : device.type,
    name: `texelcl ${device.backend === 'cpu' ? 'CPU' : `on ${device.name}`}`,
    driverVersion: `${version}+${macros}`,
    language,
    profile: { extensions, features },
    limits,
    computeUnits: device.type === 'gpu' || options.asGpu ? GPU_COMPUTE_UNITS : (options.threads ?? 1),
    // OpenCL wants an object of a quarter of the memory to be possible.
    globalMemoryBytes: Math.min(4 * maxObjectBytes, ADDRESSABLE_BYTES),
    maxObjectBytes,
  };
}

/** Formats from this number on are a vendor's, or ours. */
const FIRST_VENDOR_NUMBER = 0x10000000;
/** The specification and Khronos's tests differ on the alpha of the first four. The last comes only from OpenGL. */
const WITHHELD_ORDERS = ['Rx', 'RGx', 'RGBx', 'sRGBx', 'DEPTH_STENCIL'];

/** Whether the C API offers a format that the back end has. */
export function isOfferedFormat({ order, type }: ImageFormat): boolean {
  const highestNumber = Math.max(CL_ENUMS.channelOrder.value(order), CL_ENUMS.channelType.value(type));
  return highestNumber < FIRST_VENDOR_NUMBER && !WITHHELD_ORDERS.includes(order);
}

/**
 * A program that goes through the list of formats takes a pixel to be whole bytes, as Khronos's tests do. So RAW10 and
 * RAW12, whose pixels share bytes, are known only by their extension.
 */
export function isListedFormat(format: ImageFormat): boolean {
  return isOfferedFormat(format) && formatInfo(format).pixelsPerGroup === 1;
}
