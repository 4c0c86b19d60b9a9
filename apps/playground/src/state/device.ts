import { computed, signal } from '@preact/signals';
import type { DeviceKind } from '../engine/protocol';

/** What the browser's WebGPU runs on. */
export const adapterKind = signal<'hardware' | 'software' | 'none'>('none');
export const chosenDevice = signal<DeviceKind>('cpu');
/** The checker is part of the CPU device. */
export const checking = signal(false);
export const device = computed<DeviceKind>(() => (checking.value ? 'cpu' : chosenDevice.value));

/** Starts on WebGPU where that is a real GPU. A software adapter is slower than the CPU device. */
export async function chooseDevice(): Promise<void> {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  adapterKind.value = !adapter ? 'none' : adapter.info?.isFallbackAdapter ? 'software' : 'hardware';
  if (adapterKind.value === 'hardware') chosenDevice.value = 'webgpu';
}
