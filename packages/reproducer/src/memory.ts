/** The calls that create memory objects, and ask about them. */

import type { BufferRequest, ImageRequest, ImageUse, Limits, MemoryRequest } from '@texelcl/runtime';
import { cImageShape } from '@texelcl/runtime/internal';
import { cFormat, cImageType } from './c-text';
import type { CallLog, Code } from './call-log';

export const USE_FLAGS: Record<ImageUse, string> = {
  read_write: 'CL_MEM_READ_WRITE',
  read_only: 'CL_MEM_READ_ONLY',
  write_only: 'CL_MEM_WRITE_ONLY',
  kernel_read_write: 'CL_MEM_KERNEL_READ_AND_WRITE',
};
const HOST_FLAGS = {
  read_write: '',
  read_only: 'CL_MEM_HOST_READ_ONLY',
  write_only: 'CL_MEM_HOST_WRITE_ONLY',
  none: 'CL_MEM_HOST_NO_ACCESS',
};
const IMAGE_QUERIES = [
  'elementSize',
  'rowPitch',
  'slicePitch',
  'width',
  'height',
  'depth',
  'arraySize',
  'numMipLevels',
  'numSamples',
  'format',
];

/** `create` makes the object, after the call has been logged. Any object will do, if there is no device. */
export function logCreateBuffer<T>(log: CallLog, request: BufferRequest, create: () => T): T {
  const { size, data } = request;
  const host = data ? log.newName('data') : 'NULL';
  const text = `clCreateBuffer(context, ${flagsOf(request, data)}, ${size}, ${host}, &status)`;
  return logMemory(log, 'buffer', text, data && [[host, data]], create);
}

export function logCreateSubBuffer<T>(
  log: CallLog,
  parent: unknown,
  offset: number,
  size: number,
  request: MemoryRequest,
  create: () => T,
): T {
  const region = `CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){${offset}, ${size}}`;
  return logMemory(
    log,
    'buffer',
    `clCreateSubBuffer(${log.nameOf(parent)}, ${flagsOf(request)}, ${region}, &status)`,
    [],
    create,
  );
}

/** With the device's `limits`, a size just beyond one is written as such, and so is too large for any device. */
export function logCreateImage<T>(
  log: CallLog,
  request: ImageRequest<unknown, unknown>,
  create: () => T,
  limits?: Limits,
): T {
  const { descriptor, data } = request;
  const { type, format, depth, arraySize, numMipLevels, numSamples } = descriptor;
  const parent = request.buffer ?? request.image;
  const fields = Object.entries({
    image_type: cImageType(type),
    ...cImageShape(request),
    ...(limits && sizesBeyond(limits, request)),
    num_mip_levels: numMipLevels > 1 && numMipLevels,
    num_samples: numSamples > 1 && numSamples,
    buffer: parent && log.nameOf(parent),
  }).flatMap(([field, value]) => (value ? [`.${field} = ${value}`] : []));
  const host = data ? log.newName('data') : 'NULL';
  const text = `clCreateImage(context, ${flagsOf(request, data)}, &${cFormat(format)}, &(cl_image_desc){${fields.join(', ')}}, ${host}, &status)`;
  const image = logMemory(log, 'image', text, data && [[host, data, request.slicePitch * depth * arraySize]], create);
  log.describe(image, descriptor);
  return image;
}

export function logImageQuery(log: CallLog, image: unknown): void {
  const variable = log.nameOf(image);
  const queries = IMAGE_QUERIES.map((name) => [name, `CL_IMAGE_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`]);
  log.addQueries('image_answer', 'clGetImageInfo', variable, queries);
}

function sizesBeyond(limits: Limits, request: ImageRequest<unknown, unknown>): Record<string, string> {
  const { type } = request.descriptor;
  const [sizes, axes] = [cImageShape(request), type === '3d' ? '3d' : '2d'] as const;
  const bounds: [field: string, limit: number, query: string][] = [
    type === '1d_buffer'
      ? ['image_width', limits.imageMaxBufferSize, 'IMAGE_MAX_BUFFER_SIZE']
      : ['image_width', limits[`image${axes}MaxWidth`], `IMAGE${axes}_MAX_WIDTH`],
    ['image_height', limits[`image${axes}MaxHeight`], `IMAGE${axes}_MAX_HEIGHT`],
    ['image_depth', limits.image3dMaxDepth, 'IMAGE3D_MAX_DEPTH'],
    ['image_array_size', limits.imageMaxArraySize, 'IMAGE_MAX_ARRAY_SIZE'],
  ];
  return Object.fromEntries(
    bounds
      .filter(([field, limit]) => sizes[field] === limit + 1)
      .map(([field, , query]) => [field, `device_limit(CL_DEVICE_${query.toUpperCase()}) + 1`]),
  );
}

function logMemory<T>(log: CallLog, kind: string, text: string, data: Code['data'], create: () => T): T {
  const variable = log.newName(kind);
  log.addCreation('cl_mem', variable, text, data);
  const object = create();
  log.name(object, variable);
  return object;
}

function flagsOf({ access, hostAccess }: MemoryRequest, data?: Uint8Array): string {
  return [USE_FLAGS[access], HOST_FLAGS[hostAccess], data && 'CL_MEM_COPY_HOST_PTR'].filter(Boolean).join(' | ');
}
