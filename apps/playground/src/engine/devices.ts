import { type Backend, type Context, createContext } from '@texelcl/runtime';
import type { DeviceKind } from './protocol';

export async function createBackend(kind: DeviceKind): Promise<Backend> {
  return kind === 'cpu'
    ? (await import('@texelcl/cpu-backend')).createCpuBackend()
    : (await import('@texelcl/gpu-backend')).createGpuBackend();
}

/** One context for each kind of device, opened when first needed and again after it has been lost. */
export class Devices {
  private readonly contexts = new Map<DeviceKind, Promise<Context>>();

  constructor(private readonly onLost: (kind: DeviceKind, message: string) => void) {}

  open(kind: DeviceKind): Promise<Context> {
    const context = this.contexts.get(kind) ?? this.create(kind);
    this.contexts.set(kind, context);
    return context;
  }

  private async create(kind: DeviceKind): Promise<Context> {
    try {
      // Output is taken from each launch's event.
      const context = createContext(await createBackend(kind), { onPrintf: () => {} });
      void context.lost.then(({ detail }) => {
        this.contexts.delete(kind);
        this.onLost(kind, detail);
      });
      return context;
    } catch (error) {
      this.contexts.delete(kind);
      throw error;
    }
  }
}
