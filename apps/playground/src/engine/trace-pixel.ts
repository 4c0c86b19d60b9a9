/** Finds the work-item that writes a pixel, and records what it reads and writes. */
import { findWriter, hasWorkItem, type Trace, traceWorkItem } from '@texelcl/diagnose';
import type { HostImage } from '@texelcl/image-io';
import type { PreparedJob, PreparedStep } from '@texelcl/jobs';
import type { Access, Pixel, PixelTrace } from './protocol';
import { download, nameOf, type Run } from './results';

export interface FoundTrace {
  readonly trace: PixelTrace;
  /** The images that the launch reads, as it found them. */
  readonly inputs: Map<string, HostImage>;
}

/** `run` must not have started. Gives nothing if launch number `index` does not write the pixel. */
export async function tracePixel(
  run: Run,
  index: number,
  pixel: Pixel,
  signal: AbortSignal,
): Promise<FoundTrace | undefined> {
  const { context, steps, objects } = run.prepared;
  for (const { kernel, args, range, updateArgs } of steps.slice(0, index)) {
    await updateArgs?.();
    context.queue.run(kernel, args, { ...range, signal });
  }
  const launch = steps[index];
  await launch.updateArgs?.();
  const trace = await traceWriter(run.prepared, launch, pixel, signal);
  if (!trace) return undefined;

  const inputs = new Map<string, HostImage>();
  for (const name of launch.reads) if (objects.get(name)?.kind === 'image') inputs.set(name, await download(run, name));
  const { kernel, workItem, truncated } = trace;
  const images = objectNames(run.prepared, launch);
  return { trace: { kernel, workItem, truncated, images, accesses: inOrder(trace) }, inputs };
}

async function traceWriter(
  prepared: PreparedJob,
  launch: PreparedStep,
  pixel: Pixel,
  signal: AbortSignal,
): Promise<Trace | undefined> {
  const { context, objects } = prepared;
  const target = objects.get(pixel.image);
  if (!target) return undefined;
  const { level, slice } = pixel;
  const [x, y] = pixel.texel;
  const coord = [x, y, slice];

  // Most kernels write the pixel at their global id, and trying that spares a search through every work-item.
  if (target.kind === 'image' && hasWorkItem(launch, coord)) {
    const trace = await traceWorkItem(context, launch, coord.slice(0, launch.range.global.length), { signal });
    const names = objectNames(prepared, launch);
    const writes = trace.accesses.filter((each) => each.kind === 'write');
    const isAtPixel = (place: readonly number[]): boolean => coord.every((index, axis) => index === (place[axis] ?? 0));
    if (writes.some((each) => names[each.image] === pixel.image && each.level === level && isAtPixel(each.coord)))
      return trace;
  }
  const place = target.kind === 'image' ? { coord, level } : { element: y * target.sides[0] + x };
  const writer = await findWriter(context, launch, target.memory, place, { signal });
  return writer && traceWorkItem(context, launch, writer, { signal });
}

/** The job's name for what each parameter is given. */
function objectNames(prepared: PreparedJob, { kernel, args }: PreparedStep): Record<string, string> {
  const names = kernel.reflection.parameters.map(({ name }, index) => [name, nameOf(prepared, args[index])]);
  return Object.fromEntries(names.filter(([, object]) => object !== undefined));
}

function inOrder({ accesses, bufferAccesses = [] }: Trace): Access[] {
  const placed = [
    ...accesses.map((access, index) => ({ access, position: index })),
    ...bufferAccesses.map((access) => ({ access, position: access.imageCallsBefore - 0.5 })),
  ];
  return placed.sort((a, b) => a.position - b.position).map(({ access }) => access);
}
