/** The temporary buffers of transfers, kept for reuse: allocating one costs more than filling it. */
import { BUFFER_USAGE, MAP_MODE, WORKING_BUFFER } from './flags';
import type { Recorder } from './recorder';
import { Spares } from './spares';

const SMALLEST_BYTES = 1 << 12;
/** Enough for a 4096 x 4096 float image each way. */
const POOL_BYTES = 1 << 29;

export class Staging {
  /** Those for uploads are mapped. */
  private readonly spares = new Spares<GPUBuffer>(POOL_BYTES, (buffer) => buffer.destroy());
  private readonly scratches = new Map<string, GPUBuffer>();

  constructor(private readonly recorder: Recorder) {}

  /** A copy source for the current batch, whose first `size` bytes `fill` has written. */
  upload(size: number, fill: (bytes: Uint8Array) => void): GPUBuffer {
    const buffer = this.take(BUFFER_USAGE.mapWrite | BUFFER_USAGE.copySource, size);
    fill(new Uint8Array(buffer.getMappedRange(0, size)));
    buffer.unmap();
    this.recorder.afterSubmit(() =>
      buffer.mapAsync(MAP_MODE.write).then(
        () => this.giveBack(buffer),
        () => buffer.destroy(),
      ),
    );
    return buffer;
  }

  /** Has `copyInto` record a copy of `size` bytes, and hands them to `use` before the batch completes. */
  download(
    size: number,
    copyInto: (buffer: GPUBuffer) => void,
    use: (bytes: Uint8Array) => void | Promise<void>,
    onFreed?: () => void,
  ): void {
    const buffer = this.take(BUFFER_USAGE.mapRead | BUFFER_USAGE.copyTarget, size);
    copyInto(buffer);
    this.recorder.afterSubmit(async () => {
      try {
        await buffer.mapAsync(MAP_MODE.read, 0, size);
        await use(new Uint8Array(buffer.getMappedRange(0, size)));
      } catch (error) {
        buffer.destroy();
        throw error;
      }
      buffer.unmap();
      this.giveBack(buffer);
      onFreed?.();
    });
  }

  /** As `download`, for the first `size` bytes of a buffer. */
  downloadStart(source: GPUBuffer, size: number, use: (bytes: Uint8Array) => void): void {
    this.download(size, (buffer) => this.recorder.encoder().copyBufferToBuffer(source, 0, buffer, 0, size), use);
  }

  /** Device memory for the length of one command. Each `purpose` has its own, with stale contents. */
  scratch(purpose: string, size: number): GPUBuffer {
    const kept = this.scratches.get(purpose);
    if (kept && kept.size >= size) return kept;
    if (kept) this.recorder.retire(kept);
    const rounded = Math.min(sizeClass(size), this.recorder.capabilities.bindingBytes);
    const descriptor = { label: purpose, size: Math.max(size, rounded), usage: WORKING_BUFFER };
    const buffer = this.allocate(descriptor, () => this.scratches.delete(purpose));
    this.scratches.set(purpose, buffer);
    return buffer;
  }

  dispose(): void {
    this.spares.dispose();
    for (const buffer of this.scratches.values()) buffer.destroy();
  }

  private take(usage: number, size: number): GPUBuffer {
    const rounded = sizeClass(size);
    const buffer = this.spares.take(`${usage} ${rounded}`);
    const mappedAtCreation = (usage & BUFFER_USAGE.mapWrite) !== 0;
    return buffer ?? this.allocate({ label: 'staging', size: rounded, usage, mappedAtCreation });
  }

  private allocate(descriptor: GPUBufferDescriptor, onFailure?: () => void): GPUBuffer {
    const { recorder } = this;
    const what = `allocate ${descriptor.size} bytes for ${descriptor.label}`;
    return recorder.create(
      what,
      () => recorder.device.createBuffer(descriptor),
      (error) => error && onFailure?.(),
    );
  }

  private giveBack(buffer: GPUBuffer): void {
    const { size, usage } = buffer;
    this.spares.keep(`${usage} ${size}`, buffer, size);
  }
}

function sizeClass(size: number): number {
  return Math.max(SMALLEST_BYTES, 2 ** Math.ceil(Math.log2(size)));
}
