/** Times passes by timestamp queries, which are read back once for a whole batch. */
import { BUFFER_USAGE } from '../device/flags';
import type { Gpu } from '../memory/gpu';

/** Two for each launch block that one batch can hold. */
const QUERIES = 2048;
const QUERY_BYTES = 8;

interface Listener {
  addTime(ms: number): void;
}

export class DeviceTimer {
  private objects: { readonly querySet: GPUQuerySet; readonly results: GPUBuffer } | undefined;
  private listeners: Listener[] = [];

  constructor(private readonly gpu: Gpu) {}

  /** For the next pass. `listener` hears its length before the batch completes. */
  time(listener: Listener): GPUComputePassTimestampWrites {
    const { device, recorder } = this.gpu;
    this.objects ??= recorder.create('create timestamp queries', () => ({
      querySet: device.createQuerySet({ type: 'timestamp', count: QUERIES }),
      results: device.createBuffer({
        size: QUERIES * QUERY_BYTES,
        usage: BUFFER_USAGE.queryResolve | BUFFER_USAGE.copySource,
      }),
    }));
    const { querySet, results } = this.objects;
    if (this.listeners.length === 0) recorder.beforeSubmit(() => this.collect(querySet, results));
    const index = 2 * (this.listeners.push(listener) - 1);
    return { querySet, beginningOfPassWriteIndex: index, endOfPassWriteIndex: index + 1 };
  }

  dispose(): void {
    this.objects?.querySet.destroy();
    this.objects?.results.destroy();
  }

  private collect(querySet: GPUQuerySet, results: GPUBuffer): void {
    const { listeners, gpu } = this;
    this.listeners = [];
    const size = 2 * listeners.length * QUERY_BYTES;
    gpu.recorder.encoder().resolveQuerySet(querySet, 0, 2 * listeners.length, results, 0);
    gpu.staging.downloadStart(results, size, (bytes) => {
      const nanoseconds = new BigInt64Array(bytes.buffer, bytes.byteOffset, 2 * listeners.length);
      // A device may reset its counter between the two.
      for (const [at, listener] of listeners.entries())
        listener.addTime(Math.max(0, Number(nanoseconds[2 * at + 1] - nanoseconds[2 * at])) / 1e6);
    });
  }
}
