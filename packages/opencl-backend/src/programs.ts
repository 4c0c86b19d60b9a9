import { CompileError, compileProgram, type KernelReflection } from '@texelcl/compiler';
import { OpenClError } from '@texelcl/formats';
import type { BackendProgram, ProgramRequest } from '@texelcl/runtime';
import { KERNEL, PROGRAM } from './constants';
import type { Device } from './devices';
import { reflectByDriver } from './driver-reflection';
import { inlineHeaders } from './includes';
import { type Handle, words } from './library';

export async function buildProgram(
  device: Device,
  context: Handle,
  request: ProgramRequest,
): Promise<BackendProgram<Handle>> {
  if (request.check)
    throw new OpenClError('CL_INVALID_OPERATION', 'only the CPU back end can check for undefined behaviour');
  const { cl, id, info } = device;
  const { text, options } = inlineHeaders(request);
  const ours = ourReflection(request);

  // Without -cl-std a driver takes OpenCL C 1.2, which has no read_write images.
  const readsAndWrites = ours.some(({ parameters }) =>
    parameters.some((p) => p.kind === 'image' && p.access === 'read_write'),
  );
  const standard =
    readsAndWrites && !options.includes('-cl-std=') ? ` -cl-std=CL${info.version >= '3' ? '3.0' : '2.0'}` : '';

  const program = cl.create('clCreateProgramWithSource', context, 1, [text], null);
  const handles: Handle[] = [];
  const dispose = (): void => {
    for (const kernel of handles) cl.call('clReleaseKernel', kernel);
    cl.call('clReleaseProgram', program);
  };
  const log = (): string => cl.queryText('clGetProgramBuildInfo', program, id, PROGRAM.BUILD_LOG);
  try {
    await cl
      .callAsync(
        'clBuildProgram',
        program,
        1,
        words(id),
        `${options} -cl-kernel-arg-info${standard}`.trim(),
        null,
        null,
      )
      .catch((error: OpenClError) => {
        throw new OpenClError(error.code, `${info.name} did not build the program\n${log() || error.detail}`);
      });
    const names = cl.queryText('clGetProgramInfo', program, PROGRAM.KERNEL_NAMES).split(';').filter(Boolean);
    const kernels = names.map((name) => {
      const handle = cl.create('clCreateKernel', program, name);
      handles.push(handle);
      const count = cl.queryNumber('clGetKernelInfo', handle, KERNEL.NUM_ARGS);
      const known = ours.find((kernel) => kernel.name === name && kernel.parameters.length === count);
      return { handle, reflection: known ?? reflectByDriver(device, handle, name, request.sources[0].name, text) };
    });
    return { log: log(), kernels, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}

/** Our compiler knows the layout of structs, which a driver does not tell. Whether the source is valid is the driver's to say. */
function ourReflection({ sources, options, headers }: ProgramRequest): readonly KernelReflection[] {
  try {
    return compileProgram(sources, { options, headers, doubles: true }).reflection.kernels;
  } catch (error) {
    if (error instanceof CompileError || error instanceof OpenClError) return [];
    throw error;
  }
}
