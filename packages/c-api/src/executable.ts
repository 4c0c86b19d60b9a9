/** Compiling and linking, and the program that results. */
import { formatDiagnostics } from '@texelcl/compiler';
import { compileUnit } from '@texelcl/compiler/internal';
import type { ProgramRequest } from '@texelcl/runtime';
import type { BuiltProgram, ProgramUnit } from '@texelcl/runtime/internal';
import type { CodeUnit, ProgramCode } from './observer';
import type { Platform } from './platform';
import type { ProgramBinary } from './program-binary';

type Include = (path: string) => string | undefined;

/** The name of a program's own text in diagnostics. */
export const SOURCE_NAME = 'program.cl';

export interface Executable {
  readonly binary: ProgramBinary;
  readonly built: BuiltProgram;
}

/** Rejects with `CompileError`. */
export async function buildExecutable(
  platform: Platform,
  units: readonly CodeUnit[],
  include: Include,
): Promise<Executable> {
  const { files, recording } = recordFiles(include);
  const built = await buildOnDevice(platform, units, { include: recording });
  const description = built.snapshot && {
    driverVersion: platform.device.driverVersion,
    reflection: { kernels: built.snapshot.kernels, variables: built.snapshot.variables },
    triedPaths: built.snapshot.includes.map(([path]) => path),
  };
  return { binary: { type: 'executable', units, files, description }, built };
}

/** An executable of this very driver is not parsed until a launch needs code that the cache on disk lacks. */
export async function loadExecutable(platform: Platform, binary: ProgramBinary): Promise<Executable> {
  const { description, units } = binary;
  const include = filesOf(binary);
  if (description?.driverVersion !== platform.device.driverVersion) return buildExecutable(platform, units, include);
  const includes = description.triedPaths.map((path) => [path, include(path) ?? null] as const);
  const snapshot = { ...description.reflection, log: '', includes };
  return { binary, built: await buildOnDevice(platform, units, { include, snapshot }) };
}

/** `clCompileProgram`. Throws `CompileError`. */
export function compileObject({ host, device }: Platform, unit: CodeUnit): { binary: ProgramBinary; log: string } {
  const { files, recording } = recordFiles((path) => host.readFile(path));
  const { sources, options, headers } = programUnit(unit);
  const warnings = compileUnit(sources, { options, headers, include: recording, profile: device.profile });
  return { binary: { type: 'object', units: [unit], files }, log: formatDiagnostics(warnings) };
}

export function filesOf({ files }: ProgramCode): Include {
  return (path) => (Object.hasOwn(files, path) ? files[path] : undefined);
}

function buildOnDevice(
  { session, device, observer, filtering }: Platform,
  code: readonly CodeUnit[],
  inputs: Pick<ProgramRequest, 'include' | 'snapshot'>,
): Promise<BuiltProgram> {
  const [first, ...units] = code.map(programUnit);
  return session.buildProgram({
    ...first,
    ...(units.length > 0 && { units }),
    ...inputs,
    profile: device.profile,
    filtering,
    disableOptimizations: [],
    check: observer.check,
  });
}

function programUnit({ source, options, headers }: CodeUnit): ProgramUnit {
  return { sources: [{ name: SOURCE_NAME, text: source }], options, headers };
}

function recordFiles(include: Include): { files: Record<string, string>; recording: Include } {
  const files: Record<string, string> = Object.create(null);
  const recording: Include = (path) => {
    const text = include(path);
    if (text !== undefined) files[path] = text;
    return text;
  };
  return { files, recording };
}
