import { type ByteBox, type ImageDescriptor, imageSizeBytes, levelLayout } from '@texelcl/formats';
import type { Box, Position, Resource } from '@texelcl/runtime';
import { firstPlace, type PlacedImage } from '../storage-policy';
import type { Gpu } from './gpu';
import { type Foreign, ImageStore } from './image-store';
import type { Surface } from './surface';
import { type TextureForm, textureFormsOf } from './texture-forms';

export class GpuImage implements Resource, PlacedImage {
  readonly pixelBytes: number;
  readonly sizeBytes: number;
  readonly firstPlace: 'buffer' | 'texture';

  private constructor(
    gpu: Gpu,
    readonly descriptor: ImageDescriptor,
    readonly store: ImageStore,
    readonly filterable: TextureForm | undefined,
    /** Whether it shows another image's store in another channel order. */
    readonly isView: boolean,
  ) {
    this.pixelBytes = levelLayout(descriptor).pixelBytes;
    this.sizeBytes = imageSizeBytes(descriptor);
    this.firstPlace = firstPlace(this, gpu.capabilities.bindingBytes);
  }

  static allocate(gpu: Gpu, descriptor: ImageDescriptor, label: string, uninitialized: boolean): GpuImage {
    const { exact, filterable } = textureFormsOf(descriptor, gpu.capabilities);
    return new GpuImage(
      gpu,
      descriptor,
      new ImageStore(gpu, descriptor, label, exact, { uninitialized }),
      filterable,
      false,
    );
  }

  /** Such memory can change unseen, so the image never has a copy of it. A texture comes with its `form`. */
  static over(gpu: Gpu, descriptor: ImageDescriptor, label: string, foreign: Foreign, form?: TextureForm): GpuImage {
    return new GpuImage(gpu, descriptor, new ImageStore(gpu, descriptor, label, form, foreign), undefined, false);
  }

  static viewOf(gpu: Gpu, descriptor: ImageDescriptor, parent: GpuImage): GpuImage {
    return new GpuImage(gpu, descriptor, parent.store, undefined, true);
  }

  surface(position: Position, access: 'read' | 'write'): Surface {
    return this.store.surface(position, access, this.firstPlace);
  }

  byteBox({ width, height, depth }: Box): ByteBox {
    return { rowBytes: width * this.pixelBytes, rows: height, slices: depth };
  }

  dispose(): void {
    if (!this.isView) this.store.dispose();
  }
}
