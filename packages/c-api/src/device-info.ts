/** The answers of `clGetDeviceInfo`. Hosts use them unchecked, so each limit is one that the device really meets. */
import type { AtomicCapability } from '@texelcl/compiler/internal';
import { CL } from './constants';
import type { Device } from './device';
import { bool, type Info, NO_BYTES, namedVersions, type Queries, size, text, uint, ulong, version } from './info';
import type { Platform } from './platform';
import { extensionsWithVersions, OPENCL_VERSION, PROFILE, VENDOR } from './platform-info';

export const QUEUE_PROPERTIES = CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL.QUEUE_PROFILING_ENABLE;

const ATOMIC_BITS: Readonly<Record<AtomicCapability, number>> = {
  ORDER_RELAXED: CL.DEVICE_ATOMIC_ORDER_RELAXED,
  ORDER_ACQ_REL: CL.DEVICE_ATOMIC_ORDER_ACQ_REL,
  ORDER_SEQ_CST: CL.DEVICE_ATOMIC_ORDER_SEQ_CST,
  SCOPE_WORK_ITEM: CL.DEVICE_ATOMIC_SCOPE_WORK_ITEM,
  SCOPE_WORK_GROUP: CL.DEVICE_ATOMIC_SCOPE_WORK_GROUP,
  SCOPE_DEVICE: CL.DEVICE_ATOMIC_SCOPE_DEVICE,
  SCOPE_ALL_DEVICES: CL.DEVICE_ATOMIC_SCOPE_ALL_DEVICES,
};

const LEAST_FLOATS = CL.FP_ROUND_TO_NEAREST | CL.FP_INF_NAN;
/** OpenCL 1.2 requires the directed roundings, which only conversions can ask for. */
const DOUBLES = LEAST_FLOATS | CL.FP_FMA | CL.FP_DENORM | CL.FP_ROUND_TO_ZERO | CL.FP_ROUND_TO_INF;
const VARIABLE_BYTES = 2 ** 20;

export function deviceTypeBit({ type }: Device): number {
  return type === 'cpu' ? CL.DEVICE_TYPE_CPU : CL.DEVICE_TYPE_GPU;
}

const always = (info: Info) => (): Info => info;
const of =
  (ask: (device: Device) => Info) =>
  ({ device }: Platform): Info =>
    ask(device);
const limit = (name: Exclude<keyof Device['limits'], 'maxWorkItemSizes'>) => of(({ limits }) => size(limits[name]));
const has = ({ language }: Device, name: string): boolean =>
  language.extensions.includes(name) || language.features.includes(name);
const atomicBits = (names: readonly AtomicCapability[]): Info =>
  ulong(names.reduce((bits, name) => bits | ATOMIC_BITS[name], 0));
/** The compiler makes vectors across work-items, so it prefers scalar code. */
const scalarWidth = always(uint(1));
const widthWith = (extension: string) => of((device) => uint(has(device, extension) ? 1 : 0));
const variableBytes = of((device) =>
  size(has(device, '__opencl_c_program_scope_global_variables') ? VARIABLE_BYTES : 0),
);

const IDENTITY: Queries<Platform> = {
  [CL.DEVICE_TYPE]: of((device) => ulong(deviceTypeBit(device))),
  [CL.DEVICE_NAME]: of(({ name }) => text(name)),
  [CL.DEVICE_VENDOR]: always(text(VENDOR)),
  [CL.DEVICE_VENDOR_ID]: always(uint(0)),
  [CL.DRIVER_VERSION]: of(({ driverVersion }) => text(driverVersion)),
  [CL.DEVICE_PROFILE]: always(text(PROFILE)),
  [CL.DEVICE_VERSION]: always(text(OPENCL_VERSION)),
  [CL.DEVICE_NUMERIC_VERSION]: always(uint(version(3, 0))),
  // The value that the specification gives a device that has been through no conformance process.
  [CL.DEVICE_LATEST_CONFORMANCE_VERSION_PASSED]: always(text('v0000-01-01-00')),
  [CL.DEVICE_PLATFORM]: ({ host }) => size(host.handles.platform),
  [CL.DEVICE_REFERENCE_COUNT]: always(uint(1)),
  [CL.DEVICE_AVAILABLE]: always(bool(true)),
  [CL.DEVICE_EXTENSIONS]: of(({ language }) => text(language.extensions.join(' '))),
  [CL.DEVICE_EXTENSIONS_WITH_VERSION]: of(({ language }) => extensionsWithVersions(language.extensions)),
};

const EXECUTION: Queries<Platform> = {
  [CL.DEVICE_MAX_COMPUTE_UNITS]: of(({ computeUnits }) => uint(computeUnits)),
  // Neither WebAssembly nor WebGPU tells, and hosts multiply by it to rank devices.
  [CL.DEVICE_MAX_CLOCK_FREQUENCY]: always(uint(1000)),
  [CL.DEVICE_MAX_WORK_ITEM_DIMENSIONS]: always(uint(3)),
  [CL.DEVICE_MAX_WORK_ITEM_SIZES]: of(({ limits }) => size(...limits.maxWorkItemSizes)),
  [CL.DEVICE_MAX_WORK_GROUP_SIZE]: of((device) => size(workGroupLimit(device))),
  [CL.DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE]: of((device) => size(workGroupMultiple(device))),
  [CL.DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT]: of(({ language }) => bool(language.nonUniformWorkGroups)),
  [CL.DEVICE_EXECUTION_CAPABILITIES]: always(ulong(CL.EXEC_KERNEL)),
  [CL.DEVICE_QUEUE_ON_HOST_PROPERTIES]: always(ulong(QUEUE_PROPERTIES)),
  [CL.DEVICE_PROFILING_TIMER_RESOLUTION]: always(size(1000)),
  [CL.DEVICE_MAX_PARAMETER_SIZE]: always(size(1024)),
  [CL.DEVICE_PRINTF_BUFFER_SIZE]: always(size(2 ** 20)),
  [CL.DEVICE_PREFERRED_INTEROP_USER_SYNC]: always(bool(true)),
};

const MEMORY: Queries<Platform> = {
  [CL.DEVICE_ADDRESS_BITS]: always(uint(32)),
  [CL.DEVICE_ENDIAN_LITTLE]: always(bool(true)),
  [CL.DEVICE_GLOBAL_MEM_SIZE]: of(({ globalMemoryBytes }) => ulong(globalMemoryBytes)),
  [CL.DEVICE_MAX_MEM_ALLOC_SIZE]: of(({ maxObjectBytes }) => ulong(maxObjectBytes)),
  [CL.DEVICE_MAX_CONSTANT_BUFFER_SIZE]: of(({ maxObjectBytes }) => ulong(Math.min(maxObjectBytes, 2 ** 22))),
  [CL.DEVICE_MAX_CONSTANT_ARGS]: always(uint(8)),
  [CL.DEVICE_LOCAL_MEM_TYPE]: of(({ type }) => uint(type === 'gpu' ? CL.LOCAL : CL.GLOBAL)),
  [CL.DEVICE_LOCAL_MEM_SIZE]: of(({ limits }) => ulong(limits.localMemoryBytes)),
  [CL.DEVICE_MEM_BASE_ADDR_ALIGN]: of(({ limits }) => uint(8 * Math.max(128, limits.subBufferAlignmentBytes))),
  [CL.DEVICE_MIN_DATA_TYPE_ALIGN_SIZE]: always(uint(128)),
  [CL.DEVICE_GLOBAL_MEM_CACHE_TYPE]: always(uint(CL.READ_WRITE_CACHE)),
  [CL.DEVICE_GLOBAL_MEM_CACHELINE_SIZE]: always(uint(64)),
  [CL.DEVICE_GLOBAL_MEM_CACHE_SIZE]: always(ulong(2 ** 20)),
  [CL.DEVICE_ERROR_CORRECTION_SUPPORT]: always(bool(false)),
  [CL.DEVICE_HOST_UNIFIED_MEMORY]: always(bool(false)),
  [CL.DEVICE_MAX_GLOBAL_VARIABLE_SIZE]: variableBytes,
  [CL.DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE]: variableBytes,
};

const IMAGES: Queries<Platform> = {
  [CL.DEVICE_IMAGE_SUPPORT]: always(bool(true)),
  [CL.DEVICE_MAX_READ_IMAGE_ARGS]: always(uint(128)),
  [CL.DEVICE_MAX_WRITE_IMAGE_ARGS]: always(uint(64)),
  [CL.DEVICE_MAX_READ_WRITE_IMAGE_ARGS]: always(uint(64)),
  [CL.DEVICE_MAX_SAMPLERS]: always(uint(16)),
  [CL.DEVICE_IMAGE2D_MAX_WIDTH]: limit('image2dMaxWidth'),
  [CL.DEVICE_IMAGE2D_MAX_HEIGHT]: limit('image2dMaxHeight'),
  [CL.DEVICE_IMAGE3D_MAX_WIDTH]: limit('image3dMaxWidth'),
  [CL.DEVICE_IMAGE3D_MAX_HEIGHT]: limit('image3dMaxHeight'),
  [CL.DEVICE_IMAGE3D_MAX_DEPTH]: limit('image3dMaxDepth'),
  [CL.DEVICE_IMAGE_MAX_BUFFER_SIZE]: limit('imageMaxBufferSize'),
  [CL.DEVICE_IMAGE_MAX_ARRAY_SIZE]: limit('imageMaxArraySize'),
  [CL.DEVICE_IMAGE_PITCH_ALIGNMENT]: of(({ limits }) => uint(Math.max(1, limits.imagePitchAlignment))),
  [CL.DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT]: always(uint(1)),
};

const LANGUAGE: Queries<Platform> = {
  [CL.DEVICE_COMPILER_AVAILABLE]: always(bool(true)),
  [CL.DEVICE_LINKER_AVAILABLE]: always(bool(true)),
  // The highest version of which every feature is there.
  [CL.DEVICE_OPENCL_C_VERSION]: always(text('OpenCL C 1.2 texelcl')),
  [CL.DEVICE_OPENCL_C_NUMERIC_VERSION_KHR]: always(uint(version(1, 2))),
  [CL.DEVICE_OPENCL_C_ALL_VERSIONS]: always(
    namedVersions([version(1, 0), version(1, 1), version(1, 2), version(3, 0)].map((each) => ['OpenCL C', each])),
  ),
  [CL.DEVICE_OPENCL_C_FEATURES]: of(({ language }) =>
    namedVersions(language.features.map((name) => [name, version(3, 0)])),
  ),
  [CL.DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT]: of((device) => bool(has(device, '__opencl_c_generic_address_space'))),
  [CL.DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT]: of((device) =>
    bool(has(device, '__opencl_c_work_group_collective_functions')),
  ),
  [CL.DEVICE_ATOMIC_MEMORY_CAPABILITIES]: of(({ language }) => atomicBits(language.atomicMemory)),
  [CL.DEVICE_ATOMIC_FENCE_CAPABILITIES]: of(({ language }) => atomicBits(language.atomicFence)),
  [CL.DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT]: always(uint(0)),
  [CL.DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT]: always(uint(0)),
  [CL.DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT]: always(uint(0)),
  [CL.DEVICE_SINGLE_FP_CONFIG]: of(({ type }) => ulong(LEAST_FLOATS | (type === 'cpu' ? CL.FP_DENORM : 0))),
  [CL.DEVICE_HALF_FP_CONFIG]: of((device) => ulong(has(device, 'cl_khr_fp16') ? LEAST_FLOATS : 0)),
  [CL.DEVICE_DOUBLE_FP_CONFIG]: of((device) => ulong(has(device, 'cl_khr_fp64') ? DOUBLES : 0)),
  [CL.DEVICE_PREFERRED_VECTOR_WIDTH_CHAR]: scalarWidth,
  [CL.DEVICE_PREFERRED_VECTOR_WIDTH_SHORT]: scalarWidth,
  [CL.DEVICE_PREFERRED_VECTOR_WIDTH_INT]: scalarWidth,
  [CL.DEVICE_PREFERRED_VECTOR_WIDTH_LONG]: scalarWidth,
  [CL.DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT]: scalarWidth,
  [CL.DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE]: widthWith('cl_khr_fp64'),
  [CL.DEVICE_PREFERRED_VECTOR_WIDTH_HALF]: widthWith('cl_khr_fp16'),
  [CL.DEVICE_NATIVE_VECTOR_WIDTH_CHAR]: scalarWidth,
  [CL.DEVICE_NATIVE_VECTOR_WIDTH_SHORT]: scalarWidth,
  [CL.DEVICE_NATIVE_VECTOR_WIDTH_INT]: scalarWidth,
  [CL.DEVICE_NATIVE_VECTOR_WIDTH_LONG]: scalarWidth,
  [CL.DEVICE_NATIVE_VECTOR_WIDTH_FLOAT]: scalarWidth,
  [CL.DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE]: widthWith('cl_khr_fp64'),
  [CL.DEVICE_NATIVE_VECTOR_WIDTH_HALF]: widthWith('cl_khr_fp16'),
};

/** OpenCL API, "OpenCL 3.0 Backwards Compatibility", gives the answers for a feature that a device lacks. */
const ABSENT_FEATURES: Queries<Platform> = {
  [CL.DEVICE_PARENT_DEVICE]: always(size(0)),
  [CL.DEVICE_PARTITION_MAX_SUB_DEVICES]: always(uint(0)),
  [CL.DEVICE_PARTITION_PROPERTIES]: always(size(0)),
  [CL.DEVICE_PARTITION_AFFINITY_DOMAIN]: always(ulong(0)),
  [CL.DEVICE_PARTITION_TYPE]: always(NO_BYTES),
  [CL.DEVICE_BUILT_IN_KERNELS]: always(text('')),
  [CL.DEVICE_BUILT_IN_KERNELS_WITH_VERSION]: always(NO_BYTES),
  [CL.DEVICE_IL_VERSION]: always(text('')),
  [CL.DEVICE_ILS_WITH_VERSION]: always(NO_BYTES),
  [CL.DEVICE_SVM_CAPABILITIES]: always(ulong(0)),
  [CL.DEVICE_MAX_NUM_SUB_GROUPS]: always(uint(0)),
  [CL.DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS]: always(bool(false)),
  [CL.DEVICE_PIPE_SUPPORT]: always(bool(false)),
  [CL.DEVICE_MAX_PIPE_ARGS]: always(uint(0)),
  [CL.DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS]: always(uint(0)),
  [CL.DEVICE_PIPE_MAX_PACKET_SIZE]: always(uint(0)),
  [CL.DEVICE_DEVICE_ENQUEUE_CAPABILITIES]: always(ulong(0)),
  [CL.DEVICE_QUEUE_ON_DEVICE_PROPERTIES]: always(ulong(0)),
  [CL.DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE]: always(uint(0)),
  [CL.DEVICE_QUEUE_ON_DEVICE_MAX_SIZE]: always(uint(0)),
  [CL.DEVICE_MAX_ON_DEVICE_QUEUES]: always(uint(0)),
  [CL.DEVICE_MAX_ON_DEVICE_EVENTS]: always(uint(0)),
};

export const DEVICE_QUERIES: Queries<Platform> = {
  ...IDENTITY,
  ...EXECUTION,
  ...MEMORY,
  ...IMAGES,
  ...LANGUAGE,
  ...ABSENT_FEATURES,
};

/** Hosts use it as a one-dimensional local size, so it never exceeds the first axis's limit. */
export function workGroupLimit({ limits }: Device): number {
  return Math.min(limits.maxWorkGroupSize, limits.maxWorkItemSizes[0]);
}

export function workGroupMultiple({ type }: Device): number {
  return type === 'gpu' ? 32 : 8;
}
