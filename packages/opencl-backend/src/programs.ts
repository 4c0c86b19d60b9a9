import { CompileError, compileProgram, type KernelReflection } from '@texelcl/compiler';
import { OpenClError } from '@texelcl/formats';
import type { BackendProgram, ProgramRequest } from '@texelcl/runtime';
import type { ProgramUnit } from '@texelcl/runtime/internal';
import { KERNEL, PROGRAM } from './constants';
import type { Device } from './devices';
import { reflectByDriver } from './driver-reflection';
import { Headers, withHeadersOnDisk } from './includes';
import { type Handle, words } from './library';

export async function buildProgram(
  device: Device,
  context: Handle,
  request: ProgramRequest,
): Promise<BackendProgram<Handle>> {
  if (request.check)
    throw new OpenClError('CL_INVALID_OPERATION', 'only the CPU back end can check for undefined behaviour');
  const { cl, id, info } = device;
  const headers = new Headers(request);
  const ours = ourReflection(request, headers);
  const units = [request, ...(request.units ?? [])];

  const programs: Handle[] = [];
  const handles: Handle[] = [];
  const dispose = (): void => {
    for (const kernel of handles) cl.call('clReleaseKernel', kernel);
    for (const program of programs) cl.call('clReleaseProgram', program);
  };
  const log = (): string =>
    programs
      .map((program) => cl.queryText('clGetProgramBuildInfo', program, id, PROGRAM.BUILD_LOG))
      .filter(Boolean)
      .join('\n');
  const compile = (unit: ProgramUnit): Promise<void> =>
    withHeadersOnDisk(unit, headers, ({ text, options }) => {
      const program = cl.create('clCreateProgramWithSource', context, 1, [text], null);
      programs.push(program);
      const all = `${options} -cl-kernel-arg-info${standardOption(device, ours, options)}`.trim();
      return units.length > 1
        ? cl.callAsync('clCompileProgram', program, 1, words(id), all, 0, null, null, null, null)
        : cl.callAsync('clBuildProgram', program, 1, words(id), all, null, null);
    });
  const build = async (): Promise<Handle> => {
    for (const unit of units) await compile(unit);
    if (units.length > 1)
      programs.push(
        cl.create('clLinkProgram', context, 1, words(id), '', units.length, words(...programs), null, null),
      );
    return programs[programs.length - 1];
  };

  try {
    const program = await build().catch((error: unknown) => {
      if (!(error instanceof OpenClError)) throw error;
      throw new OpenClError(error.code, `${info.name} did not build the program\n${log() || error.detail}`);
    });
    const names = cl.queryText('clGetProgramInfo', program, PROGRAM.KERNEL_NAMES).split(';').filter(Boolean);
    const kernels = names.map((name) => {
      const handle = cl.create('clCreateKernel', program, name);
      handles.push(handle);
      const count = cl.queryNumber('clGetKernelInfo', handle, KERNEL.NUM_ARGS);
      const known = ours.find((kernel) => kernel.name === name && kernel.parameters.length === count);
      const reflection =
        known ?? reflectByDriver(device, handle, name, request.sources[0].name, wholeText(units, headers));
      return { handle, reflection };
    });
    return { log: log(), kernels, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}

/** Our compiler knows the layout of structs, which a driver does not tell. Whether the source is valid is the driver's to say. */
function ourReflection(request: ProgramRequest, { read }: Headers): readonly KernelReflection[] {
  const { sources, options, headers, units, profile } = request;
  try {
    return compileProgram(sources, { options, headers, units, profile, include: read, doubles: true }).reflection
      .kernels;
  } catch (error) {
    if (error instanceof CompileError || error instanceof OpenClError) return [];
    throw error;
  }
}

/** Without `-cl-std` a driver takes OpenCL C 1.2, which has no `read_write` images. */
function standardOption({ info }: Device, kernels: readonly KernelReflection[], options: string): string {
  const readsAndWrites = kernels.some(({ parameters }) =>
    parameters.some((each) => each.kind === 'image' && each.access === 'read_write'),
  );
  return readsAndWrites && !options.includes('-cl-std=') ? ` -cl-std=CL${info.version >= '3' ? '3.0' : '2.0'}` : '';
}

function wholeText(units: readonly ProgramUnit[], { found }: Headers): string {
  const texts = units.flatMap(({ sources, headers }) => [
    ...sources.map(({ text }) => text),
    ...Object.values(headers),
  ]);
  return [...texts, ...found.values()].join('\n');
}
