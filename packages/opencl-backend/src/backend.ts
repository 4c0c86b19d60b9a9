import { CL_ENUMS, type ImageFormat, type ImageType, levelLayout } from '@texelcl/formats';
import type { Backend, ImageUse } from '@texelcl/runtime';
import { CommandQueue } from './command-queue';
import { CONTEXT_PLATFORM, DEVICE, MEM_USE } from './constants';
import { chooseDevice, type Device, deviceLimits, optionalNumber } from './devices';
import { type Handle, words } from './library';
import { Allocator, imageInfo, type NativeBuffer, type NativeImage } from './memory';
import { buildProgram } from './programs';
import { Samplers } from './samplers';

export interface OpenClBackendOptions {
  /** Part of the name of a driver or a device, in any letter case. It may be left out where there is one device. */
  readonly device?: string;
}

const MAX_FORMATS = 1024;

/** Rejects with `CL_DEVICE_NOT_FOUND` and the list of devices, unless exactly one matches. */
export async function createOpenClBackend(options: OpenClBackendOptions = {}): Promise<Backend> {
  const device = await chooseDevice(options.device);
  const { cl } = device;
  const context = cl.create(
    'clCreateContext',
    words(CONTEXT_PLATFORM, device.platform, 0),
    1,
    words(device.id),
    null,
    null,
  );
  let lose!: (cause: string) => void;
  const lost = new Promise<string>((resolve) => {
    lose = resolve;
  });
  const samplers = new Samplers(device, context);
  const queue = new CommandQueue(device, context, samplers, lose);
  // A release must not overtake a deferred call that uses the object.
  const allocator = new Allocator(cl, context, (memory) =>
    queue.betweenWaits(() => cl.call('clReleaseMemObject', memory)),
  );

  const backend: Backend<NativeBuffer, NativeImage, Handle> = {
    device: device.info,
    limits: deviceLimits(device),
    lost,
    // A driver that does not gives the same error itself.
    runsPartialGroups: true,
    supportsFormat: formatSupport(device, context),
    createBuffer: (request) => allocator.buffer(request),
    createSubBuffer: (parent, offset, size, request) => allocator.subBuffer(parent, offset, size, request),
    createImage(request) {
      const image = allocator.image(request);
      // A mipmapped image takes no host pointer, so its zeros have to be filled in.
      const levels = request.descriptor.numMipLevels;
      for (let level = 0; levels > 1 && level < levels && !allocator.passThrough; level++) {
        const { width, height, slices } = levelLayout(request.descriptor, level);
        queue.clear(image, { x: 0, y: 0, z: 0, level, width, height, depth: slices });
      }
      return image;
    },
    buildProgram: (request) => buildProgram(device, context, request),
    // A driver has one variant of a kernel, which it compiled with the program.
    prepare: () => Promise.resolve(),
    submit: (command, outcome) => queue.submit(command, outcome),
    driver: {
      passThrough() {
        allocator.passThrough = true;
      },
      imageInfo: (image) => imageInfo(cl, image),
      samplerInfo: (state) => samplers.info(state),
      mapImage: (image, box, mode) => queue.mapImage(image, box, mode),
      mapBuffer: (buffer, offset, size, mode) => queue.mapBuffer(buffer, offset, size, mode),
    },
    dispose() {
      samplers.dispose();
      queue.dispose();
      cl.call('clReleaseContext', context);
    },
  };
  return backend;
}

function formatSupport(device: Device, context: Handle): Backend['supportsFormat'] {
  // A driver that lacks such images may list formats for them all the same.
  const readsAndWrites = device.info.version >= '2' && optionalNumber(device, DEVICE.MAX_READ_WRITE_IMAGE_ARGS) > 0;
  const lists = new Map<string, Set<string>>();
  const list = (imageType: ImageType, use: ImageUse): Set<string> => {
    if (use === 'kernel_read_write' && !readsAndWrites) return new Set();
    const [pairs, count] = [new Uint32Array(2 * MAX_FORMATS), new Uint32Array(1)];
    device.cl.call(
      'clGetSupportedImageFormats',
      context,
      MEM_USE[use],
      CL_ENUMS.imageType.value(imageType),
      MAX_FORMATS,
      pairs,
      count,
    );
    return new Set(Array.from({ length: count[0] }, (_, i) => `${pairs[2 * i]} ${pairs[2 * i + 1]}`));
  };
  return (format: ImageFormat, imageType, use) => {
    const key = `${imageType} ${use}`;
    const formats = lists.get(key) ?? list(imageType, use);
    lists.set(key, formats);
    return formats.has(`${CL_ENUMS.channelOrder.value(format.order)} ${CL_ENUMS.channelType.value(format.type)}`);
  };
}
