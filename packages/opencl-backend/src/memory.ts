/** Creating and querying `cl_mem` objects. */
import { CL_ENUMS, type ImageDescriptor, type ImageFormat, levelLayout, OpenClError } from '@texelcl/formats';
import type { BufferRequest, ImageInfo, ImageRequest, MemoryRequest, Resource } from '@texelcl/runtime';
import { cImageShape } from '@texelcl/runtime/internal';
import { BUFFER_CREATE_TYPE_REGION, IMAGE, MEM_COPY_HOST_PTR, MEM_HOST, MEM_USE } from './constants';
import { type Handle, type Library, words } from './library';

export interface NativeBuffer extends Resource {
  readonly handle: Handle;
}

export interface NativeImage extends NativeBuffer {
  readonly descriptor: ImageDescriptor;
}

export class Allocator {
  /** Outside pass-through the runtime enforces host access itself, and new memory is made zero. */
  passThrough = false;

  constructor(
    private readonly cl: Library,
    private readonly context: Handle,
    private readonly release: (memory: Handle) => void,
  ) {}

  buffer(request: BufferRequest): NativeBuffer {
    const data = request.data ?? (this.passThrough ? null : new Uint8Array(request.size));
    return this.#owning(this.cl.create('clCreateBuffer', this.context, this.#flags(request, data), request.size, data));
  }

  subBuffer(parent: NativeBuffer, offset: number, size: number, request: MemoryRequest): NativeBuffer {
    const flags = this.#flags(request, null);
    return this.#owning(
      this.cl.create('clCreateSubBuffer', parent.handle, flags, BUFFER_CREATE_TYPE_REGION, words(offset, size)),
    );
  }

  image(request: ImageRequest<NativeBuffer, NativeImage>): NativeImage {
    const { descriptor } = request;
    const { type, format, depth, arraySize, numMipLevels, numSamples } = descriptor;
    if (!this.passThrough && numSamples > 1) {
      throw new OpenClError('CL_INVALID_OPERATION', 'an OpenCL driver makes multisample images only from GL textures');
    }
    const parent = request.buffer ?? request.image;
    const startsZero = !this.passThrough && !parent && numMipLevels === 1;
    const data = request.data
      ? padded(request.data, request.slicePitch * depth * arraySize)
      : startsZero
        ? new Uint8Array(levelLayout(descriptor).sizeBytes)
        : null;
    const counts = this.passThrough
      ? BigInt(numMipLevels) | (BigInt(numSamples) << 32n)
      : numMipLevels > 1
        ? numMipLevels
        : 0;
    // `cl_image_desc`, in which the two counts share a word.
    const native = words(
      CL_ENUMS.imageType.value(type),
      ...Object.values(cImageShape(request)),
      counts,
      parent?.handle ?? 0,
    );
    const nativeFormat = Uint32Array.of(
      CL_ENUMS.channelOrder.value(format.order),
      CL_ENUMS.channelType.value(format.type),
    );
    const handle = this.cl.create(
      'clCreateImage',
      this.context,
      this.#flags(request, data),
      nativeFormat,
      native,
      data,
    );
    return { ...this.#owning(handle), descriptor };
  }

  #flags({ access, hostAccess }: MemoryRequest, data: Uint8Array | null): number {
    return MEM_USE[access] | (this.passThrough ? MEM_HOST[hostAccess] : 0) | (data ? MEM_COPY_HOST_PTR : 0);
  }

  #owning(handle: Handle): NativeBuffer {
    return { handle, dispose: () => this.release(handle) };
  }
}

/** A driver may read the padding after the last row, which the caller need not have. */
export function padded(data: Uint8Array, size: number): Uint8Array {
  if (data.length >= size) return data;
  const whole = new Uint8Array(size);
  whole.set(data);
  return whole;
}

export function imageInfo(cl: Library, { handle }: NativeImage): ImageInfo {
  const number = (name: number): number => cl.queryNumber('clGetImageInfo', handle, name);
  const pair = cl.query('clGetImageInfo', handle, IMAGE.FORMAT);
  const [order, type] = [pair.readUInt32LE(0), pair.readUInt32LE(4)];
  return {
    format: {
      order: CL_ENUMS.channelOrder.name(order) ?? order,
      type: CL_ENUMS.channelType.name(type) ?? type,
    } as ImageFormat,
    elementSize: number(IMAGE.ELEMENT_SIZE),
    rowPitch: number(IMAGE.ROW_PITCH),
    slicePitch: number(IMAGE.SLICE_PITCH),
    width: number(IMAGE.WIDTH),
    height: number(IMAGE.HEIGHT),
    depth: number(IMAGE.DEPTH),
    arraySize: number(IMAGE.ARRAY_SIZE),
    numMipLevels: number(IMAGE.NUM_MIP_LEVELS),
    numSamples: number(IMAGE.NUM_SAMPLES),
  };
}
