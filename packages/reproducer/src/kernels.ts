/** The calls that build programs, make samplers and launch kernels. */

import { type SamplerState, samplerName, samplerState } from '@texelcl/formats';
import type { Launch, LaunchArgument, ProgramRequest } from '@texelcl/runtime';
import { cList, cSizes, cString, NO_EVENTS } from './c-text';
import type { CallLog } from './call-log';

/** A program that includes no headers. */
export type ProgramText = Pick<ProgramRequest, 'sources' | 'options'>;

/** What stands for the kernel in a launch. A program is built once, where the log first meets that object. */
export interface KernelSource {
  readonly program: ProgramText;
  readonly name: string;
}

const SAMPLER_QUERIES = {
  normalized: 'CL_SAMPLER_NORMALIZED_COORDS',
  addressing: 'CL_SAMPLER_ADDRESSING_MODE',
  filter: 'CL_SAMPLER_FILTER_MODE',
};

/** Gives the program's variable. */
export function logBuild(log: CallLog, program: ProgramText): string {
  return log.declareOnce(program, 'program', (variable) => {
    const source = `${variable}_source`;
    log.add(`clBuildProgram(${variable}, 1, &device, ${cString(program.options)}, NULL, NULL)`, (text) => ({
      statements: [
        `const char *${source} =\n    ${cString(program.sources.map((each) => each.text).join('\n'))};`,
        `cl_program ${variable} = CREATE(clCreateProgramWithSource(context, 1, &${source}, NULL, &status));`,
        `check(with_log(${variable}, ${text}), "clBuildProgram");`,
      ],
    }));
  });
}

export function logLaunch(
  log: CallLog,
  { kernel, args, dimensions, global, offset, local }: Launch<unknown, unknown, KernelSource>,
): void {
  const program = logBuild(log, kernel.program);
  const variable = log.declareOnce(kernel, 'kernel', (name) =>
    log.addCreation('cl_kernel', name, `clCreateKernel(${program}, ${cString(kernel.name)}, &status)`),
  );
  const range = [offset.some(Boolean) ? offset : undefined, global, local].map((size) =>
    size ? cSizes(size.slice(0, dimensions)) : 'NULL',
  );
  const texts = [
    ...args.map((argument, index) => `clSetKernelArg(${variable}, ${index}, ${kernelArgument(log, argument)})`),
    `clEnqueueNDRangeKernel(queue, ${variable}, ${dimensions}, ${range.join(', ')}, ${NO_EVENTS})`,
  ];
  for (const text of texts) log.add(text, () => ({ statements: [`CHECK(${text});`] }));
}

export function logSamplerQuery(log: CallLog, state: SamplerState): void {
  log.addQueries('sampler_answer', 'clGetSamplerInfo', logSampler(log, state), Object.entries(SAMPLER_QUERIES));
}

/** Its size and its value. */
function kernelArgument(log: CallLog, argument: LaunchArgument<unknown, unknown>): string {
  switch (argument.kind) {
    case 'value':
      return `${argument.bytes.length}, ${cList('cl_uchar', argument.bytes)}`;
    case 'local':
      return `${argument.size}, NULL`;
    case 'null':
      return 'sizeof(cl_mem), NULL';
    case 'sampler':
      return `sizeof(cl_sampler), &${logSampler(log, argument.sampler)}`;
    default:
      return `sizeof(cl_mem), &${log.nameOf(argument.kind === 'image' ? argument.image : argument.buffer)}`;
  }
}

function logSampler(log: CallLog, state: SamplerState): string {
  return log.declareOnce(samplerName(state), 'sampler', (variable) =>
    log.addCreation('cl_sampler', variable, samplerCall(state)),
  );
}

function samplerCall(state: SamplerState): string {
  const { normalized, addressing, filter, mipFilter, lodMin, lodMax } = state;
  const modes = [
    normalized ? 'CL_TRUE' : 'CL_FALSE',
    `CL_ADDRESS_${addressing.toUpperCase()}`,
    `CL_FILTER_${filter.toUpperCase()}`,
  ];
  if (samplerName(state) === samplerName(samplerState({ normalized, addressing, filter })))
    return `clCreateSampler(context, ${modes.join(', ')}, &status)`;
  // A float property is its bits.
  const [least, most] = new Uint32Array(Float32Array.of(lodMin, lodMax).buffer);
  const properties = [
    ...Object.values(SAMPLER_QUERIES).map((name, index) => `${name}, ${modes[index]}`),
    `CL_SAMPLER_MIP_FILTER_MODE, CL_FILTER_${mipFilter.toUpperCase()}`,
    `CL_SAMPLER_LOD_MIN, 0x${least.toString(16)} /* ${lodMin} */`,
    `CL_SAMPLER_LOD_MAX, 0x${most.toString(16)} /* ${lodMax} */`,
  ];
  return `clCreateSamplerWithProperties(context, (cl_sampler_properties[]){${properties.join(', ')}, 0}, &status)`;
}
