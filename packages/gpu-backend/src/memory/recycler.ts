/**
 * Hands the memory of a disposed buffer or image to the next of the same shape. Programs such as darktable make an image
 * for each step, and new device memory has to be allocated and cleared, and needs new bind groups.
 */
import { Spares } from '../device/spares';

/** The most that spare memory adds to a program's peak. */
const SLACK_BYTES = 2 ** 28;

export interface DeviceMemory {
  readonly failure: unknown;
  /** False until WebGPU has said that it could be allocated, and once it has been spoilt. */
  readonly isSound: boolean;
  /** Called when it goes to another object. */
  reuseAs(label: string): void;
  destroy(): void;
}

/** How to make some memory, and which other memory would do as well. */
export interface MemoryOrder<Memory> {
  readonly kind: string;
  readonly bytes: number;
  readonly label: string;
  /** Whether it may start with any contents. Only such memory is recycled. */
  readonly uninitialized: boolean;
  create(): Memory;
}

export class Recycler {
  private readonly spares = new Spares<DeviceMemory>(Infinity, (memory) => memory.destroy());
  private readonly orders = new WeakMap<DeviceMemory, MemoryOrder<DeviceMemory>>();
  private bytesInUse = 0;
  private peakBytesInUse = 0;

  obtain<Memory extends DeviceMemory>(order: MemoryOrder<Memory>): Memory {
    this.bytesInUse += order.bytes;
    this.peakBytesInUse = Math.max(this.peakBytesInUse, this.bytesInUse);
    const spare = order.uninitialized ? (this.spares.take(order.kind) as Memory | undefined) : undefined;
    if (spare?.isSound) {
      spare.reuseAs(order.label);
      return spare;
    }
    spare?.destroy();
    this.spares.shrinkTo(this.peakBytesInUse + SLACK_BYTES - this.bytesInUse);
    const memory = order.create();
    this.orders.set(memory, order);
    return memory;
  }

  /** Commands that are already recorded may still use it, since they run before those of its next owner. */
  release(memory: DeviceMemory | undefined): void {
    if (!memory) return;
    const order = this.orders.get(memory);
    this.bytesInUse -= order?.bytes ?? 0;
    if (order?.uninitialized && memory.isSound) this.spares.keep(order.kind, memory, order.bytes);
    else memory.destroy();
    // A peak that the device refused says nothing of how much it has.
    if (memory.failure) this.peakBytesInUse = this.bytesInUse;
  }

  dispose(): void {
    this.spares.dispose();
  }
}
