import { formatInfo, type ImageFormat, isLegalFormat, levelLayout, OpenClError, type Strides } from '@texelcl/formats';
import type {
  Backend,
  BackendProgram,
  BufferRequest,
  Command,
  Context,
  DeviceInfo,
  ImageRequest,
  Limits,
  Outcome,
  ProgramRequest,
  RectCopy,
  WebSource,
} from '@texelcl/runtime';
import { deviceInfoOf, limitsOf } from './device/describe-device';
import { type AdapterOptions, requestDevice } from './device/request-device';
import { buildGpuProgram, type GpuKernel, type GpuLaunch } from './launch/kernel';
import { Launcher } from './launch/launcher';
import { wgslTarget } from './launch/wgsl-target';
import { Allocation, GpuBuffer } from './memory/buffer';
import { readSteps, recordMemoryCommand, touchesBorrowedTexture } from './memory/commands';
import { Gpu } from './memory/gpu';
import { GpuImage } from './memory/image';
import { recordRead } from './memory/long-read';
import { ThreadedCopier } from './memory/threaded-copy';
import { CanvasPainter } from './web/canvas-painter';
import { SourceUploader } from './web/source-uploader';

export interface GpuBackendOptions extends AdapterOptions {
  /** A device to share, with whatever limits and features it has. It is never destroyed. */
  readonly device?: GPUDevice;
  /**
   * With `false`, a kernel is compiled as exported WGSL is, with image formats and samplers as run-time values. One
   * shader then serves every format, slowly.
   */
  readonly specialize?: boolean;
}

/**
 * Opens a back end on WebGPU: `navigator.gpu` in a browser, and Dawn in Node. Rejects with `CL_DEVICE_NOT_FOUND` if there
 * is no suitable adapter.
 */
export async function createGpuBackend(options: GpuBackendOptions = {}): Promise<Backend> {
  return new GpuBackend(
    options.device ?? (await requestDevice(options)),
    options.device === undefined,
    options.specialize ?? true,
  );
}

/** The device that a context runs on, for creating textures to share with it. */
export function gpuDeviceOf(context: Context): GPUDevice {
  return gpuOf(context).device;
}

export function gpuOf({ backend }: Context): Gpu {
  if (backend instanceof GpuBackend) return backend.gpu;
  throw new OpenClError(
    'CL_INVALID_CONTEXT',
    `the context runs on the ${backend.device.backend} back end, not on WebGPU`,
  );
}

class GpuBackend implements Backend<GpuBuffer, GpuImage, GpuKernel> {
  readonly device: DeviceInfo;
  readonly limits: Limits;
  readonly lost: Promise<string>;
  readonly runsPartialGroups = true;
  readonly gpu: Gpu;
  private readonly launcher: Launcher;
  private readonly uploader: SourceUploader;
  private readonly painter: CanvasPainter;

  constructor(
    device: GPUDevice,
    private readonly ownsDevice: boolean,
    private readonly specialized: boolean,
  ) {
    // The owner of a shared device could destroy it, and so unmap memory, while threads are reading that.
    this.gpu = new Gpu(device, ownsDevice && !globalThis.navigator?.gpu ? new ThreadedCopier() : undefined);
    this.launcher = new Launcher(this.gpu);
    this.uploader = new SourceUploader(this.gpu);
    this.painter = new CanvasPainter(this.gpu);
    this.device = deviceInfoOf(device);
    this.limits = limitsOf(device, this.gpu.capabilities);
    this.lost = this.gpu.recorder.lost;
  }

  supportsFormat(format: ImageFormat): boolean {
    // WGSL that leaves the format open has no code for RAW pixels.
    return isLegalFormat(format) && (this.specialized || formatInfo(format).pixelsPerGroup === 1);
  }

  createBuffer({ size, data, label, uninitialized = false }: BufferRequest): GpuBuffer {
    const { gpu } = this;
    const buffer = new GpuBuffer(Allocation.obtain(gpu, size, label, true));
    if (!data && !uninitialized) buffer.allocation.zeroIfReused();
    if (data)
      gpu.populate(buffer.allocation, () => recordMemoryCommand(gpu, { kind: 'writeBuffer', buffer, offset: 0, data }));
    return buffer;
  }

  createSubBuffer(parent: GpuBuffer, offset: number): GpuBuffer {
    return new GpuBuffer(parent.allocation, offset, true);
  }

  createImage({
    descriptor,
    label,
    data,
    buffer,
    image: parent,
    rowPitch,
    slicePitch,
    uninitialized = false,
  }: ImageRequest<GpuBuffer, GpuImage>): GpuImage {
    const { gpu } = this;
    if (parent) return GpuImage.viewOf(gpu, descriptor, parent);
    if (buffer) {
      const linear = {
        allocation: buffer.allocation,
        offsetBytes: buffer.offset,
        rowPitchBytes: rowPitch,
        slicePitchBytes: slicePitch,
      };
      return GpuImage.over(gpu, descriptor, label, { linear });
    }
    const filledByData = data !== undefined && descriptor.numMipLevels === 1;
    const image = GpuImage.allocate(gpu, descriptor, label, uninitialized || filledByData);
    if (data) {
      const { width, height, slices: depth } = levelLayout(descriptor);
      const box = { x: 0, y: 0, z: 0, level: 0, width, height, depth };
      gpu.populate(image.store, () =>
        recordMemoryCommand(gpu, { kind: 'writeImage', image, box, data, rowPitch, slicePitch }),
      );
    }
    return image;
  }

  async buildProgram(request: ProgramRequest): Promise<BackendProgram<GpuKernel>> {
    return buildGpuProgram(request, wgslTarget(this.gpu), this.specialized);
  }

  prepare(launch: GpuLaunch): Promise<void> {
    return this.launcher.prepare(launch);
  }

  submit(command: Command<GpuBuffer, GpuImage, GpuKernel>, outcome: Outcome): void | Promise<void> {
    const { gpu } = this;
    if (command.kind === 'launch') return this.launcher.run(command, outcome);
    const encode = (): void => recordMemoryCommand(gpu, command);
    if (touchesBorrowedTexture(command)) return gpu.recorder.recordAlone(outcome, encode);
    const isRead = command.kind === 'readBuffer' || command.kind === 'readImage';
    return isRead ? recordRead(gpu.recorder, readSteps(gpu, command), outcome) : gpu.recorder.record(outcome, encode);
  }

  copyBufferRect({ source, from, target, to, box }: RectCopy<GpuBuffer>, outcome: Outcome): void {
    const { recorder, transfers } = this.gpu;
    const surfaceOf = (buffer: GpuBuffer, strides: Strides) =>
      buffer.surface(strides.offsetBytes, strides.rowPitchBytes, strides.slicePitchBytes);
    recorder.record(outcome, () => transfers.copy(surfaceOf(source, from), surfaceOf(target, to), box));
  }

  uploadSource(image: GpuImage, source: WebSource): boolean {
    return this.uploader.upload(image, source);
  }

  drawToCanvas(image: GpuImage, canvas: HTMLCanvasElement | OffscreenCanvas): boolean {
    return this.painter.paint(image, canvas, 'colors');
  }

  copyToCanvas(image: GpuImage, canvas: OffscreenCanvas): boolean {
    const painted = this.painter.paint(image, canvas, 'bytes');
    // The caller reads the canvas at once.
    this.gpu.recorder.flush();
    return painted;
  }

  async dispose(): Promise<void> {
    await this.gpu.recorder.idle();
    this.launcher.dispose();
    this.uploader.dispose();
    this.gpu.dispose();
    if (this.ownsDevice) this.gpu.device.destroy();
  }
}
