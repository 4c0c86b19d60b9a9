/** Fills an image from a canvas, bitmap or video frame without its pixels passing through the page. */
import { formatName } from '@texelcl/formats';
import type { WebSource } from '@texelcl/runtime';
import { TEXTURE_USAGE } from '../device/flags';
import type { Gpu } from '../memory/gpu';
import type { GpuImage } from '../memory/image';
import type { TextureSurface } from '../memory/surface';

/** The formats that the browser converts to by itself. An sRGB image keeps the source's codes. */
const LANDING_FORMATS: Readonly<Record<string, GPUTextureFormat>> = {
  'R/UNORM_INT8': 'r8unorm',
  'RG/UNORM_INT8': 'rg8unorm',
  'RGBA/UNORM_INT8': 'rgba8unorm',
  'RGBA/UNSIGNED_INT8': 'rgba8unorm',
  'sRGBA/UNORM_INT8': 'rgba8unorm',
  'BGRA/UNORM_INT8': 'bgra8unorm',
  'sBGRA/UNORM_INT8': 'bgra8unorm',
  'RGBA/HALF_FLOAT': 'rgba16float',
  'R/FLOAT': 'r32float',
  'RGBA/FLOAT': 'rgba32float',
};

export class SourceUploader {
  /** The browser writes only to a render attachment, which images are not. It is kept for the next frame. */
  private landing: GPUTexture | undefined;

  constructor(private readonly gpu: Gpu) {}

  /** Returns false where the runtime has to do it. */
  upload(image: GpuImage, source: WebSource): boolean {
    const { device, recorder, capabilities, transfers } = this.gpu;
    const { width, height } = image.descriptor;
    const format = LANDING_FORMATS[formatName(image.descriptor.format)];
    if (!format || Math.max(width, height) > capabilities.texture2d) return false;
    // The copy goes straight to the queue, and must not overtake a recorded read of the last one.
    recorder.flush();
    const texture = this.landingFor(format, width, height);
    try {
      recorder.create('copy the source', () =>
        device.queue.copyExternalImageToTexture({ source }, { texture }, [width, height]),
      );
    } catch {
      // Browsers differ in the sources that they take here; a 2D canvas takes all, or says why not.
      return false;
    }
    const from: TextureSurface = {
      kind: 'texture',
      texture,
      mipLevel: 0,
      origin: [0, 0, 0],
      pixelBytes: image.pixelBytes,
    };
    const box = { x: 0, y: 0, z: 0, level: 0, width, height, depth: 1 };
    this.gpu.populate(image.store, () => transfers.copy(from, image.surface(box, 'write'), image.byteBox(box)));
    recorder.flush();
    return true;
  }

  dispose(): void {
    this.landing?.destroy();
  }

  private landingFor(format: GPUTextureFormat, width: number, height: number): GPUTexture {
    const { landing, gpu } = this;
    if (landing?.format === format && landing.width === width && landing.height === height) return landing;
    landing?.destroy();
    const usage = TEXTURE_USAGE.COPY_SRC | TEXTURE_USAGE.COPY_DST | TEXTURE_USAGE.RENDER_ATTACHMENT;
    const descriptor = { label: 'web source', format, size: [width, height], usage };
    this.landing = gpu.recorder.create('allocate a texture for the source', () => gpu.device.createTexture(descriptor));
    return this.landing;
  }
}
