/** The macros that every program starts with (OpenCL C, "Preprocessor Directives and Macros"). */
import type { BuildOptions } from '../build-options';
import type { LanguageProfile } from '../profile';
import { STANDARD_CONSTANTS } from '../standard-constants';
import { DYNAMIC_MACROS } from './expander';

/** What follows `#define NAME` for each predefined name. Parsed only when a program uses it. */
export function predefinedMacros(
  options: Pick<BuildOptions, 'version' | 'flags'>,
  { extensions, features }: LanguageProfile,
  deviceVersion: number,
): Map<string, string> {
  const [, day, month, year, time] = new Date().toUTCString().split(' ');
  const kernelExec =
    '(X, typen) __kernel __attribute__((work_group_size_hint(X, 1, 1))) __attribute__((vec_type_hint(typen)))';
  const macros = new Map([
    ['__STDC__', ' 1'],
    ['__STDC_VERSION__', ' 199901L'],
    ['__DATE__', ` "${month} ${day.replace(/^0/, ' ')} ${year}"`],
    ['__TIME__', ` "${time}"`],
    ['__TEXELCL__', ' 1'],
    ['__OPENCL_VERSION__', ` ${deviceVersion}`],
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
  for (const name of [...extensions, ...(options.version >= 200 ? features : [])]) macros.set(name, ' 1');
  if (options.version >= 200) macros.set('ATOMIC_VAR_INIT', '(value) (value)').set('ATOMIC_FLAG_INIT', ' 0');
  if (options.flags.has('-cl-fast-relaxed-math')) macros.set('__FAST_RELAXED_MATH__', ' 1');
  if (options.flags.has('-cl-finite-math-only')) macros.set('__FINITE_MATH_ONLY__', ' 1');
  for (const name of STANDARD_CONSTANTS.keys()) macros.set(name, ` ${name}`);
  for (const name of DYNAMIC_MACROS) macros.set(name, '');
  return macros;
}

/** A text that changes whenever a predefined macro of a driver does, other than by the clock. */
export function describePredefinedMacros(profile: LanguageProfile): string {
  const flags = new Set(['-cl-fast-relaxed-math', '-cl-finite-math-only']);
  const macros = predefinedMacros({ version: 300, flags }, profile, 300);
  macros.delete('__DATE__');
  macros.delete('__TIME__');
  return JSON.stringify([...macros, ...STANDARD_CONSTANTS], (_, value) =>
    typeof value === 'bigint' ? `${value}` : value,
  );
}
