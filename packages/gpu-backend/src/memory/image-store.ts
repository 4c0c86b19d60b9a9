/**
 * The memory behind an image. Its exact bits lie in one place at a time, a buffer or a texture, and nowhere until the
 * image is first used. A filterable copy may stand beside them until they next change.
 */
import {
  type ByteBox,
  formatInfo,
  type ImageDescriptor,
  imageSizeBytes,
  levelLayout,
  OpenClError,
  type Strides,
} from '@texelcl/formats';
import type { Position } from '@texelcl/runtime';
import { TEXTURE_USAGE } from '../device/flags';
import type { Place } from '../storage-policy';
import { Allocation } from './buffer';
import type { Fallible, Gpu } from './gpu';
import { offsetOf, type Surface } from './surface';
import { ImageTexture } from './texture';
import type { TextureForm } from './texture-forms';

/** An image's bytes in an allocation. The strides are level 0's. */
export interface LinearImage extends Strides {
  readonly allocation: Allocation;
}

/** Memory that is somebody else's: a buffer's, or the application's texture. */
export type Foreign = { readonly linear: LinearImage } | { readonly texture: GPUTexture };

export class ImageStore implements Fallible {
  home: 'buffer' | 'texture' | undefined;
  /** Whether the latest change came from a kernel. */
  writtenByKernel = false;
  failure: unknown;
  /** The application's texture. It is always the home; a launch that cannot bind it works on a copy in a buffer. */
  readonly borrowed: GPUTexture | undefined;
  /** The allocation of the buffer that the image is a view of. */
  readonly underlying: Allocation | undefined;

  private linear: LinearImage | undefined;
  private texture: ImageTexture | undefined;
  private filterable: ImageTexture | undefined;
  private filterableForm: TextureForm | undefined;
  private filterableIsCurrent = false;

  constructor(
    private readonly gpu: Gpu,
    private readonly descriptor: ImageDescriptor,
    private readonly label: string,
    readonly exact: TextureForm | undefined,
    private readonly origin: Foreign | { readonly uninitialized: boolean },
  ) {
    if ('linear' in origin) {
      this.home = 'buffer';
      this.linear = origin.linear;
      this.underlying = origin.linear.allocation;
    } else if ('texture' in origin && exact) {
      this.home = 'texture';
      this.borrowed = origin.texture;
      this.texture = new ImageTexture(gpu, descriptor, exact, label, origin.texture);
    }
  }

  /** Where the pixel at `position` lies, for a transfer that reads or changes it. An unused image goes to `first`. */
  surface(position: Position, access: 'read' | 'write', first: 'buffer' | 'texture'): Surface {
    this.requireCopyUsage(access);
    if (!this.borrowed) this.moveTo(this.home ?? first);
    if (access === 'write') this.changed(false);
    return this.surfaceIn(this.home === 'buffer' ? this.inBuffer() : this.inTexture(), position);
  }

  /** For a launch. A borrowed texture is copied afresh, since its owner may have drawn in it. */
  asBuffer(): LinearImage {
    if (this.borrowed) {
      this.requireCopyUsage('read');
      this.copyLevels(this.inTexture(), this.inBuffer());
    } else this.moveTo('buffer');
    return this.inBuffer();
  }

  asTexture(): ImageTexture {
    this.moveTo('texture');
    return this.inTexture();
  }

  asFilterable(form: TextureForm, first: 'buffer' | 'texture'): ImageTexture {
    this.moveTo(this.home ?? first);
    if (!this.filterable || this.filterableForm !== form) {
      this.gpu.recycler.release(this.filterable);
      this.filterable = ImageTexture.obtain(this.gpu, this.descriptor, form, this.label, this.uninitialized);
      this.filterableForm = form;
      this.filterableIsCurrent = false;
    }
    const copy = this.filterable;
    if (!this.filterableIsCurrent) {
      this.gpu.populate(copy, () => this.copyLevels(this.home === 'buffer' ? this.inBuffer() : this.inTexture(), copy));
      this.filterableIsCurrent = true;
    }
    return copy;
  }

  /** Called once a launch that may have written the image in `place` is recorded. */
  afterKernelWrite(place: Place): void {
    this.changed(true);
    if (!this.borrowed || place !== 'buffer') return;
    this.requireCopyUsage('write');
    this.copyLevels(this.inBuffer(), this.inTexture());
  }

  dispose(): void {
    const { recycler } = this.gpu;
    if (!this.underlying) recycler.release(this.linear?.allocation);
    recycler.release(this.texture);
    recycler.release(this.filterable);
  }

  private get uninitialized(): boolean {
    return 'uninitialized' in this.origin && this.origin.uninitialized;
  }

  private changed(byKernel: boolean): void {
    if (this.filterableIsCurrent || this.writtenByKernel !== byKernel) this.gpu.storageEpoch++;
    this.writtenByKernel = byKernel;
    this.filterableIsCurrent = false;
  }

  private moveTo(place: 'buffer' | 'texture'): void {
    const failure = this.failure ?? this.linear?.allocation.failure ?? this.texture?.failure;
    if (failure) throw failure;
    if (this.home === place) return;
    if (this.home) this.gpu.storageEpoch++;
    if (this.home === 'buffer') {
      this.gpu.populate(this, () => this.copyLevels(this.inBuffer(), this.inTexture()));
      this.gpu.recycler.release(this.linear?.allocation);
      this.linear = undefined;
    } else if (this.home === 'texture') {
      this.gpu.populate(this, () => this.copyLevels(this.inTexture(), this.inBuffer()));
      this.gpu.recycler.release(this.texture);
      this.texture = undefined;
    }
    this.home = place;
  }

  private inBuffer(): LinearImage {
    if (!this.linear) {
      const { rowPitchBytes, slicePitchBytes } = levelLayout(this.descriptor);
      const allocation = Allocation.obtain(this.gpu, imageSizeBytes(this.descriptor), this.label, this.uninitialized);
      this.linear = { allocation, offsetBytes: 0, rowPitchBytes, slicePitchBytes };
    }
    return this.linear;
  }

  private inTexture(): ImageTexture {
    this.texture ??= ImageTexture.obtain(
      this.gpu,
      this.descriptor,
      this.exact as TextureForm,
      this.label,
      this.uninitialized,
    );
    return this.texture;
  }

  private surfaceIn(holder: LinearImage | ImageTexture, position: Position): Surface {
    if (holder instanceof ImageTexture) return holder.surface(position);
    const layout = levelLayout(this.descriptor, position.level);
    const strides = position.level === 0 ? holder : layout;
    const offsetBytes = offsetOf(strides, { ...position, x: position.x * layout.pixelBytes });
    return holder.allocation.surface({ ...strides, offsetBytes });
  }

  private copyLevels(from: LinearImage | ImageTexture, to: LinearImage | ImageTexture): void {
    const { descriptor, gpu } = this;
    for (let level = 0; level < descriptor.numMipLevels; level++) {
      const { rowPitchBytes, height, slices } = levelLayout(descriptor, level);
      const box: ByteBox = { rowBytes: rowPitchBytes, rows: height, slices };
      const corner = { x: 0, y: 0, z: 0, level };
      if (to instanceof ImageTexture && to.form.widened) {
        gpu.transfers.widen(
          this.surfaceIn(from, corner),
          to.surface(corner),
          box,
          formatInfo(descriptor.format).encoding,
        );
      } else gpu.transfers.copy(this.surfaceIn(from, corner), this.surfaceIn(to, corner), box);
    }
  }

  private requireCopyUsage(access: 'read' | 'write'): void {
    const flag = access === 'read' ? 'COPY_SRC' : 'COPY_DST';
    if (!this.borrowed || this.borrowed.usage & TEXTURE_USAGE[flag]) return;
    throw new OpenClError(
      'CL_INVALID_OPERATION',
      `the GPUTexture behind ${this.label} needs the usage ${flag} for this`,
    );
  }
}
