/**
 * Takes RGBA8 images from WebGPU to GL without leaving the GPU, by way of a canvas: the one thing that both APIs can
 * touch. No standard promises that a canvas keeps colours brighter than their alpha, so the way is tried before it is used.
 */
import { sameFormat } from '@texelcl/formats';
import type { Backend, Image, Resource } from '@texelcl/runtime';
import { withBorrowedState } from './borrowed-state';
import { glFormatOf } from './gl-formats';
import { attach, type GlPicture } from './gl-picture';
import type { Workshop } from './workshop';
import { writeFromCanvas } from './write-picture';

const RGBA8 = { order: 'RGBA', type: 'UNORM_INT8' } as const;
const TRIAL_SIDE = 16;

export class CanvasBridge {
  private canvas: OffscreenCanvas | undefined;
  private exact: boolean | undefined;

  constructor(
    private readonly workshop: Workshop,
    private readonly backend: Backend,
  ) {}

  /** Call it only from a task of the queue. */
  carries(image: Image, picture: GlPicture): boolean {
    // A software adapter draws a picture far more slowly than it copies one.
    if (!this.backend.copyToCanvas || this.backend.device.type !== 'gpu') return false;
    if (image.type !== '2d' || image.numMipLevels > 1) return false;
    if (!sameFormat(image.format, RGBA8) || picture.format.repack) return false;
    this.exact ??= this.trial();
    return this.exact;
  }

  copy(image: Resource, picture: GlPicture): boolean {
    const { width, height } = picture;
    this.canvas ??= new OffscreenCanvas(width, height);
    const { canvas } = this;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (!this.backend.copyToCanvas?.(image, canvas)) return false;
    writeFromCanvas(this.workshop, picture, canvas);
    return true;
  }

  /** Sends every code of every channel across, with colours both above and below alpha. */
  private trial(): boolean {
    const { workshop, backend } = this;
    const { gl } = workshop;
    const sent = Uint8Array.from({ length: 4 * TRIAL_SIDE ** 2 }, (_, at) => (at >> 2) * [1, 7, 29, 255][at % 4]);
    const size = { width: TRIAL_SIDE, height: TRIAL_SIDE, depth: 1, arraySize: 1, numMipLevels: 1, numSamples: 1 };
    const image = backend.createImage({
      label: 'canvas trial',
      access: 'read_only',
      hostAccess: 'read_write',
      descriptor: { type: '2d', format: RGBA8, ...size },
      data: sent,
      rowPitch: 4 * TRIAL_SIDE,
      slicePitch: sent.length,
    });
    const picture = workshop.texture(glFormatOf(gl, gl.RGBA8), TRIAL_SIDE, TRIAL_SIDE);
    const copied = this.copy(image, picture);
    const received = new Uint8Array(sent.length);
    withBorrowedState(gl, (state) => {
      attach(state, 'READ', workshop.readFramebuffer, picture);
      state.tightPacking(null);
      gl.readPixels(0, 0, TRIAL_SIDE, TRIAL_SIDE, gl.RGBA, gl.UNSIGNED_BYTE, received);
    });
    image.dispose();
    return copied && received.every((byte, at) => byte === sent[at]);
  }
}
