/** The macros that every program starts with (OpenCL C, "Preprocessor Directives and Macros"). */
import type { BuildOptions } from '../build-options';
import { STANDARD_CONSTANTS } from '../standard-constants';
import { DYNAMIC_MACROS } from './expander';

/** The optional features of OpenCL C 3.0 that every back end has, besides those that follow from an extension. */
const FEATURES = ['__opencl_c_images', '__opencl_c_read_write_images', '__opencl_c_int64'];
const FEATURES_OF_EXTENSIONS: Record<string, string> = {
  cl_khr_fp64: '__opencl_c_fp64',
  cl_khr_3d_image_writes: '__opencl_c_3d_image_writes',
};

const EXTENSIONS = [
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
];

/** The extensions that a program can see, each of which is a macro. */
export function languageExtensions(doubles: boolean): readonly string[] {
  return doubles ? [...EXTENSIONS, 'cl_khr_fp64'] : EXTENSIONS;
}

/** What follows `#define NAME` for each predefined name. Parsed only when a program uses it. */
export function predefinedMacros(options: BuildOptions, extensions: readonly string[]): Map<string, string> {
  const [, day, month, year, time] = new Date().toUTCString().split(' ');
  const kernelExec =
    '(X, typen) __kernel __attribute__((work_group_size_hint(X, 1, 1))) __attribute__((vec_type_hint(typen)))';
  const macros = new Map([
    ['__STDC__', ' 1'],
    ['__STDC_VERSION__', ' 199901L'],
    ['__DATE__', ` "${month} ${day.replace(/^0/, ' ')} ${year}"`],
    ['__TIME__', ` "${time}"`],
    ['__TEXELCL__', ' 1'],
    ['__OPENCL_VERSION__', ` ${Math.max(120, options.version)}`],
    ['__OPENCL_C_VERSION__', ` ${options.version}`],
    ['__ENDIAN_LITTLE__', ' 1'],
    ['__IMAGE_SUPPORT__', ' 1'],
    ['CL_VERSION_1_0', ' 100'],
    ['CL_VERSION_1_1', ' 110'],
    ['CL_VERSION_1_2', ' 120'],
    ['CL_VERSION_2_0', ' 200'],
    ['CL_VERSION_3_0', ' 300'],
    ['NULL', ' ((void *)0)'],
    ['__kernel_exec', kernelExec],
    ['kernel_exec', kernelExec],
  ]);
  const features = [...FEATURES, ...extensions.flatMap((name) => FEATURES_OF_EXTENSIONS[name] ?? [])];
  for (const name of [...extensions, ...(options.version >= 200 ? features : [])]) macros.set(name, ' 1');
  if (options.flags.has('-cl-fast-relaxed-math')) macros.set('__FAST_RELAXED_MATH__', ' 1');
  if (options.flags.has('-cl-finite-math-only')) macros.set('__FINITE_MATH_ONLY__', ' 1');
  for (const name of STANDARD_CONSTANTS.keys()) macros.set(name, ` ${name}`);
  for (const name of DYNAMIC_MACROS) macros.set(name, '');
  return macros;
}
