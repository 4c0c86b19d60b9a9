/** Creating and querying `cl_mem` objects. */
import {
  CL_ENUMS,
  formatInfo,
  type ImageDescriptor,
  type ImageFormat,
  type ImageType,
  isArrayType,
  levelLayout,
  OpenClError,
  spatialAxes,
} from '@texelcl/formats';
import type { BufferRequest, ImageInfo, ImageRequest, MemoryRequest, Pitches, Resource } from '@texelcl/runtime';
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
    const { type, format, width, height, depth, arraySize, numMipLevels, numSamples } = descriptor;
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
    const pitches =
      request.givenPitches ?? (request.data || (parent && type === '2d') ? nativePitches(type, request) : [0, 0]);
    const counts = this.passThrough
      ? BigInt(numMipLevels) | (BigInt(numSamples) << 32n)
      : numMipLevels > 1
        ? numMipLevels
        : 0;
    const sizes = [
      width,
      spatialAxes(type) > 1 ? height : 0,
      type === '3d' ? depth : 0,
      isArrayType(type) ? arraySize : 0,
    ];
    // `cl_image_desc`, in which the two counts share a word.
    const native = words(CL_ENUMS.imageType.value(type), ...sizes, ...pitches, counts, parent?.handle ?? 0);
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
    return { handle, dispose: () => this.cl.call('clReleaseMemObject', handle) };
  }
}

/** A driver may read the padding after the last row, which the caller need not have. */
export function padded(data: Uint8Array, size: number): Uint8Array {
  if (data.length >= size) return data;
  const whole = new Uint8Array(size);
  whole.set(data);
  return whole;
}

export function nativePitches(type: ImageType, pitches: Pitches): readonly [row: number, slice: number] {
  return pitches.givenPitches ?? [pitches.rowPitch, type === '3d' || isArrayType(type) ? pitches.slicePitch : 0];
}

/** The colour of `clEnqueueFillImage`. */
export function nativeColor(format: ImageFormat, color: readonly number[]): ArrayBufferView {
  const vector = new { f: Float32Array, i: Int32Array, ui: Uint32Array }[formatInfo(format).kind](4);
  vector.set(color);
  return vector;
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
