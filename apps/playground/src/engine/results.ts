/** The images and buffers of a job that has run, as the viewer sees them. */
import { type ImageDescriptor, parseFormat } from '@texelcl/formats';
import { descriptorOfSize, type HostImage } from '@texelcl/image-io';
import type { PreparedJob, PreparedStep } from '@texelcl/jobs';
import { isOutput } from '../pipeline/ports';
import { own } from '../project/project';
import type { RunRequest } from './protocol';

export interface Run {
  readonly request: RunRequest;
  readonly prepared: PreparedJob;
}

/** That of an image, or of the picture in a buffer. Other buffers have none. */
export function descriptorOf({ request, prepared }: Run, name: string): ImageDescriptor | undefined {
  const object = prepared.objects.get(name);
  if (object?.kind !== 'buffer') return object?.memory.descriptor;
  const format = own(request.pixelFormats, name);
  return format && object.sides.length === 2 ? descriptorOfSize(parseFormat(format), object.sides) : undefined;
}

export async function download(run: Run, name: string): Promise<HostImage> {
  const descriptor = descriptorOf(run, name);
  if (!descriptor) throw new Error(`the job has no image '${name}'`);
  return { descriptor, data: await run.prepared.read(name) };
}

/** What a launch writes, without the buffers that are inputs in all but their declaration. */
export function outputsOf({ prepared }: Run, { kernel, args }: PreparedStep): string[] {
  const { parameters } = kernel.reflection;
  const written = args.filter((_, index) => isOutput(parameters[index], parameters));
  return written.flatMap((memory) => nameOf(prepared, memory) ?? []);
}

export function nameOf({ objects }: PreparedJob, argument: unknown): string | undefined {
  return [...objects].find(([, { memory }]) => memory === argument)?.[0];
}

/** Where steps repeat, this is the first launch of the step's kernel. */
export function launchOf({ request, prepared }: Run, step: number): PreparedStep | undefined {
  const { steps } = request.job;
  const hasLoops = steps.some(({ loops }) => loops?.length);
  return hasLoops ? prepared.steps.find(({ kernel }) => kernel.name === steps[step]?.kernel) : prepared.steps[step];
}
