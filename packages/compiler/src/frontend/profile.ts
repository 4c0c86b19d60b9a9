/** What each target offers of OpenCL C. The compiler's macros and the driver's answers both come from here. */

/** What an OpenCL 3.0 device reports of its language. Each name is a macro in its kernels, and no other such name is. */
export interface LanguageProfile {
  /** Such as `cl_khr_fp16`. With `cl_khr_fp64`, a literal such as `1.0` is always a double. */
  readonly extensions: readonly string[];
  /** Such as `__opencl_c_images`. They are macros from `-cl-std=CL2.0` on. */
  readonly features: readonly string[];
}

export type LanguageTarget = 'cpu' | 'webgpu';

/** A bit of `cl_device_atomic_capabilities`, named as in the OpenCL API without `CL_DEVICE_ATOMIC_`. */
export type AtomicCapability =
  | 'ORDER_RELAXED'
  | 'ORDER_ACQ_REL'
  | 'ORDER_SEQ_CST'
  | 'SCOPE_WORK_ITEM'
  | 'SCOPE_WORK_GROUP'
  | 'SCOPE_DEVICE'
  | 'SCOPE_ALL_DEVICES';

export interface TargetLanguage extends LanguageProfile {
  /** `CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES`. */
  readonly atomicMemory: readonly AtomicCapability[];
  /** `CL_DEVICE_ATOMIC_FENCE_CAPABILITIES`. */
  readonly atomicFence: readonly AtomicCapability[];
  /** `CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT`, which has no macro. */
  readonly nonUniformWorkGroups: boolean;
}

const EVERY_TARGET: TargetLanguage = {
  extensions: [
    'cl_ext_image_raw10_raw12',
    'cl_ext_image_unorm_int_2_101010',
    'cl_ext_image_unsigned_10x6_12x4_14x2',
    'cl_khr_3d_image_writes',
    'cl_khr_byte_addressable_store',
    'cl_khr_depth_images',
    'cl_khr_fp16',
    'cl_khr_gl_msaa_sharing',
    'cl_khr_global_int32_base_atomics',
    'cl_khr_global_int32_extended_atomics',
    'cl_khr_local_int32_base_atomics',
    'cl_khr_local_int32_extended_atomics',
    'cl_khr_mipmap_image',
    'cl_khr_mipmap_image_writes',
    'cl_khr_srgb_image_writes',
  ],
  features: [
    '__opencl_c_3d_image_writes',
    '__opencl_c_ext_image_raw10_raw12',
    '__opencl_c_ext_image_unorm_int_2_101010',
    '__opencl_c_ext_image_unsigned_10x6_12x4_14x2',
    '__opencl_c_generic_address_space',
    '__opencl_c_images',
    '__opencl_c_int64',
    '__opencl_c_program_scope_global_variables',
    '__opencl_c_read_write_images',
    '__opencl_c_work_group_collective_functions',
  ],
  // The least that OpenCL 3.0 allows.
  atomicMemory: ['ORDER_RELAXED', 'SCOPE_WORK_GROUP'],
  atomicFence: ['ORDER_RELAXED', 'ORDER_ACQ_REL', 'SCOPE_WORK_GROUP'],
  nonUniformWorkGroups: true,
};

const DOUBLES: LanguageProfile = { extensions: ['cl_khr_fp64'], features: ['__opencl_c_fp64'] };

const ATOMICS_OF_THE_CPU: LanguageProfile = {
  extensions: ['cl_khr_int64_base_atomics', 'cl_khr_int64_extended_atomics'],
  features: [
    '__opencl_c_atomic_order_acq_rel',
    '__opencl_c_atomic_order_seq_cst',
    '__opencl_c_atomic_scope_all_devices',
    '__opencl_c_atomic_scope_device',
  ],
};

const EVERY_ORDER_AND_SCOPE: readonly AtomicCapability[] = [
  'ORDER_RELAXED',
  'ORDER_ACQ_REL',
  'ORDER_SEQ_CST',
  'SCOPE_WORK_GROUP',
  'SCOPE_DEVICE',
  'SCOPE_ALL_DEVICES',
];

const TARGETS: Readonly<Record<LanguageTarget, TargetLanguage>> = {
  cpu: {
    ...extended(extended(EVERY_TARGET, DOUBLES), ATOMICS_OF_THE_CPU),
    atomicMemory: EVERY_ORDER_AND_SCOPE,
    atomicFence: [...EVERY_ORDER_AND_SCOPE, 'SCOPE_WORK_ITEM'],
  },
  webgpu: EVERY_TARGET,
};

function extended(language: TargetLanguage, more: LanguageProfile): TargetLanguage {
  return {
    ...language,
    extensions: [...new Set([...language.extensions, ...more.extensions])],
    features: [...new Set([...language.features, ...more.features])],
  };
}

/** `fp64` adds `cl_khr_fp64` on a target that does not report it unasked. */
export function targetLanguage(target: LanguageTarget, { fp64 = false } = {}): TargetLanguage {
  return fp64 ? extended(TARGETS[target], DOUBLES) : TARGETS[target];
}

/** The profile of a build that names none. Of the two targets, only the CPU has `cl_khr_fp64` unasked. */
export function defaultProfile(doubles: boolean): LanguageProfile {
  return targetLanguage(doubles ? 'cpu' : 'webgpu');
}

/** The extensions that a program can see, each of which is a macro. */
export function languageExtensions(doubles: boolean): readonly string[] {
  return defaultProfile(doubles).extensions;
}
