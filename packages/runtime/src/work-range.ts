/** The sizes of a launch, by the rules of `clEnqueueNDRangeKernel`. */
import type { KernelReflection } from '@texelcl/compiler';
import { type ErrorCode, OpenClError } from '@texelcl/formats';
import type { Backend, Launch, Size3 } from './backend';
import { describeValue } from './checks';
import type { Session } from './session';

/** One to three sizes. A number is one dimension. */
export type WorkSize = number | readonly number[];

export interface WorkRange {
  /** The count of work-items. If it is 0, nothing runs. */
  readonly global: WorkSize;
  /** The size of a work-group, which must divide `global` before OpenCL C 2.0. See `defaultLocalSize`. */
  readonly local?: WorkSize;
  /** The first global id. */
  readonly offset?: WorkSize;
}

const ORIGIN: Size3 = [0, 0, 0];
const PREFERRED_GROUPS: readonly Size3[] = [
  [256, 1, 1],
  [16, 16, 1],
  [8, 8, 4],
];
/** `size_t` has 32 bits. */
const ID_LIMIT = 2 ** 32;

/**
 * The work-group of a launch with no `local`, for a kernel that can observe its group and requires no size. It is 256,
 * 16 x 16 or 8 x 8 x 4, with each side lowered to the nearest that divides the global size. Only a device whose groups
 * hold fewer than 256 work-items changes it: the last side is halved until it fits.
 */
export function defaultLocalSize(global: readonly number[], maxWorkGroupSize = 256): number[] {
  const preferred = PREFERRED_GROUPS[global.length - 1].slice(0, global.length);
  while (preferred.reduce((items, side) => items * side) > maxWorkGroupSize)
    preferred[preferred.findLastIndex((side) => side > 1)] /= 2;
  return global.map((size, axis) => {
    let side = preferred[axis];
    while (size % side !== 0) side--;
    return side;
  });
}

export function resolveRange(
  session: Session,
  kernel: KernelReflection,
  range: WorkRange,
): Pick<Launch, 'dimensions' | 'global' | 'local' | 'offset'> {
  const dimensions = typeof range.global === 'number' ? 1 : range.global?.length;
  if (!(dimensions >= 1 && dimensions <= 3)) {
    throw fault(
      'CL_INVALID_WORK_DIMENSION',
      kernel,
      `global must have 1 to 3 sizes, not ${describeValue(range.global)}`,
    );
  }
  const global = sizes(kernel, 'global', range.global, dimensions, 'CL_INVALID_GLOBAL_WORK_SIZE');
  const offset =
    range.offset === undefined ? ORIGIN : sizes(kernel, 'offset', range.offset, dimensions, 'CL_INVALID_GLOBAL_OFFSET');
  let local =
    range.local === undefined
      ? undefined
      : sizes(kernel, 'local', range.local, dimensions, 'CL_INVALID_WORK_GROUP_SIZE');
  if (!session.validates) return { dimensions, global, local, offset };

  if (global.some((size) => size >= ID_LIMIT / 2)) {
    throw fault(
      'CL_INVALID_GLOBAL_WORK_SIZE',
      kernel,
      `global is ${text(global, dimensions)}, and each side must be below 2^31`,
    );
  }
  if (global.some((size, axis) => size + offset[axis] > ID_LIMIT)) {
    throw fault(
      'CL_INVALID_GLOBAL_OFFSET',
      kernel,
      `offset ${text(offset, dimensions)} takes ids past ${ID_LIMIT - 1}`,
    );
  }
  local ??= kernel.requiredLocalSize;
  if (!local && kernel.observesGroup) {
    const [x, y = 1, z = 1] = defaultLocalSize(global.slice(0, dimensions), session.backend.limits.maxWorkGroupSize);
    local = [x, y, z];
  }
  if (local) checkGroup(kernel, global, local, dimensions, session.backend);
  return { dimensions, global, local, offset };
}

function sizes(
  kernel: KernelReflection,
  name: keyof WorkRange,
  given: WorkSize,
  dimensions: number,
  code: ErrorCode,
): Size3 {
  const list = typeof given === 'number' ? [given] : given;
  const unused = name === 'offset' ? 0 : 1;
  const result: [number, number, number] = [unused, unused, unused];
  if (!Array.isArray(list) || list.length > 3)
    throw fault(code, kernel, `${name} must have 1 to 3 sizes, not ${describeValue(given)}`);
  for (let axis = 0; axis < list.length; axis++) {
    const size = list[axis];
    if (!Number.isInteger(size) || size < 0 || size >= ID_LIMIT) {
      throw fault(code, kernel, `${name}[${axis}] must be a whole number below 2^32, not ${describeValue(size)}`);
    }
    if (axis >= dimensions && size !== unused) {
      throw fault(code, kernel, `${name} has ${list.length} dimensions, and global has ${dimensions}`);
    }
    result[axis] = size;
  }
  return result;
}

function checkGroup(kernel: KernelReflection, global: Size3, local: Size3, dimensions: number, backend: Backend): void {
  const { limits } = backend;
  const refuse = (problem: string, code: ErrorCode = 'CL_INVALID_WORK_GROUP_SIZE'): never => {
    throw fault(code, kernel, `the work-group ${text(local, dimensions)} ${problem}`);
  };
  const items = local[0] * local[1] * local[2];
  const required = kernel.requiredLocalSize;
  if (items === 0) refuse('is empty');
  if (required?.some((side, axis) => side !== local[axis]))
    refuse(`is not the reqd_work_group_size, ${text(required, 3)}`);
  if (items > limits.maxWorkGroupSize)
    refuse(`has ${items} work-items, and the device limit is ${limits.maxWorkGroupSize}`);
  if (local.some((side, axis) => side > limits.maxWorkItemSizes[axis])) {
    refuse(`exceeds the device limit of ${text(limits.maxWorkItemSizes, 3)}`, 'CL_INVALID_WORK_ITEM_SIZE');
  }
  const mustDivide = !(kernel.allowsPartialGroups && backend.runsPartialGroups);
  if (mustDivide && local.some((side, axis) => global[axis] % side !== 0)) {
    const rounded = global.map((size, axis) => Math.ceil(size / local[axis]) * local[axis]);
    refuse(`does not divide the global size ${text(global, dimensions)}; round it up to ${text(rounded, dimensions)}`);
  }
}

function text(size: readonly number[], dimensions: number): string {
  return size.filter((side, axis) => axis < dimensions || side > 1).join('x');
}

function fault(code: ErrorCode, kernel: KernelReflection, detail: string): OpenClError {
  return new OpenClError(code, `${kernel.name}: ${detail}`);
}
