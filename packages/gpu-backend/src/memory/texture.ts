import { elementSize, type ImageDescriptor, imageSizeBytes } from '@texelcl/formats';
import type { Position } from '@texelcl/runtime';
import { TEXTURE_USAGE } from '../device/flags';
import type { Fallible, Gpu } from './gpu';
import type { DeviceMemory } from './recycler';
import type { TextureSurface } from './surface';
import type { TextureForm } from './texture-forms';

/** A `GPUTexture` that holds an image, with the view that kernels bind. */
export class ImageTexture implements Fallible, DeviceMemory {
  readonly id: number;
  readonly texture: GPUTexture;
  failure: unknown;
  private isAllocated = false;
  private cachedView: GPUTextureView | undefined;

  /** Give it back through `gpu.recycler`. */
  static obtain(
    gpu: Gpu,
    image: ImageDescriptor,
    form: TextureForm,
    label: string,
    uninitialized: boolean,
  ): ImageTexture {
    const { format, dimension } = form.storage;
    const sizes = [image.width, image.height, image.depth, image.arraySize, image.numMipLevels];
    return gpu.recycler.obtain({
      kind: `texture ${format} ${dimension} ${sizes} ${form.storable} ${form.widened}`,
      bytes: imageSizeBytes(image) * (form.widened ? 2 : 1),
      label,
      uninitialized,
      create: () => new ImageTexture(gpu, image, form, label),
    });
  }

  /** Allocates a texture, unless one is `borrowed`. */
  constructor(
    private readonly gpu: Gpu,
    private readonly image: ImageDescriptor,
    readonly form: TextureForm,
    label: string,
    readonly borrowed?: GPUTexture,
  ) {
    this.id = gpu.newId();
    this.texture = borrowed ?? this.allocate(label);
  }

  get isSound(): boolean {
    return this.isAllocated && !this.failure;
  }

  reuseAs(label: string): void {
    this.texture.label = label;
  }

  /** Creation may fail, so call this inside an error scope. */
  view(): GPUTextureView {
    const { dimension, format } = this.form.storage;
    this.cachedView ??= this.texture.createView({
      dimension,
      aspect: format.startsWith('depth') ? 'depth-only' : 'all',
    });
    return this.cachedView;
  }

  surface({ x, y, z, level }: Position): TextureSurface {
    if (this.failure) throw this.failure;
    return {
      kind: 'texture',
      texture: this.texture,
      mipLevel: level,
      origin: [x, y, z],
      pixelBytes: this.pixelBytes(),
    };
  }

  destroy(): void {
    if (!this.borrowed) this.gpu.recorder.retire(this.texture);
  }

  private pixelBytes(): number {
    return elementSize(this.image.format) * (this.form.widened ? 2 : 1);
  }

  private allocate(label: string): GPUTexture {
    const { type, width, height, depth, arraySize, numMipLevels } = this.image;
    const { COPY_SRC, COPY_DST, TEXTURE_BINDING, STORAGE_BINDING } = TEXTURE_USAGE;
    const size = [width, height, depth * arraySize];
    const descriptor: GPUTextureDescriptor = {
      label,
      size,
      format: this.form.storage.format as GPUTextureFormat,
      dimension: type === '3d' ? '3d' : '2d',
      mipLevelCount: numMipLevels,
      // Compatibility mode fixes it at creation, and would take an array of one layer for a plain 2D texture.
      textureBindingViewDimension: this.form.storage.dimension,
      usage: COPY_SRC | COPY_DST | TEXTURE_BINDING | (this.form.storable ? STORAGE_BINDING : 0),
    };
    const what = `allocate a ${size.join('x')} ${descriptor.format} texture for ${label}`;
    return this.gpu.recorder.create(
      what,
      () => this.gpu.device.createTexture(descriptor),
      (error) => {
        if (error) this.gpu.spoil(this, error);
        else this.isAllocated = true;
      },
    );
  }
}
