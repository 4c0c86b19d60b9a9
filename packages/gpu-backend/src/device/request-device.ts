/** Finds WebGPU, in a page or in Node, and opens a device with all that the adapter offers. */
import { OpenClError } from '@texelcl/formats';

export interface AdapterOptions {
  /** By default `high-performance`. */
  readonly powerPreference?: GPUPowerPreference;
  /** Refuse an adapter that runs on the CPU, such as SwiftShader or lavapipe. */
  readonly hardwareOnly?: boolean;
}

const WANTED_FEATURES = [
  'core-features-and-limits',
  'float32-filterable',
  'texture-formats-tier1',
  'timestamp-query',
  'bgra8unorm-storage',
];

const WANTED_LIMITS = [
  'maxBufferSize',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupSizeX',
  'maxComputeWorkgroupSizeY',
  'maxComputeWorkgroupSizeZ',
  'maxComputeWorkgroupStorageSize',
  'maxComputeWorkgroupsPerDimension',
  'maxSampledTexturesPerShaderStage',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
  'maxStorageTexturesPerShaderStage',
  'maxTextureArrayLayers',
  'maxTextureDimension2D',
  'maxTextureDimension3D',
] as const;

/** Dawn crashes if its `GPU` object is collected while a device is in use. */
let dawn: Promise<GPU> | undefined;

export async function requestDevice(options: AdapterOptions): Promise<GPUDevice> {
  const gpu = await findGpu();
  const powerPreference = options.powerPreference ?? 'high-performance';
  // A machine with only OpenGL ES or Direct3D 11 answers just the second request.
  const adapter =
    (await gpu.requestAdapter({ powerPreference })) ??
    (await gpu.requestAdapter({ powerPreference, featureLevel: 'compatibility' }));
  if (!adapter) throw notFound('WebGPU has no adapter here; it needs a GPU with a Vulkan, Metal or Direct3D 12 driver');
  if (options.hardwareOnly && isSoftware(adapter.info)) {
    throw notFound(`the only WebGPU adapter, ${adapterName(adapter.info)}, runs on the CPU`);
  }
  try {
    return await adapter.requestDevice({
      label: 'texelcl',
      requiredFeatures: WANTED_FEATURES.filter((name) => adapter.features.has(name)) as GPUFeatureName[],
      requiredLimits: Object.fromEntries(WANTED_LIMITS.map((name) => [name, adapter.limits[name]])),
    });
  } catch (cause) {
    const detail = `${adapterName(adapter.info)} gave no device: ${(cause as Error).message}`;
    throw new OpenClError('CL_DEVICE_NOT_AVAILABLE', detail, { cause });
  }
}

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|lavapipe|software|\bwarp\b|basic render driver/i;

/** Not every implementation calls a software adapter a fallback, and each names it in another field. */
export function isSoftware({ isFallbackAdapter, architecture, device, description }: GPUAdapterInfo): boolean {
  return isFallbackAdapter || [architecture, device, description].some((name) => SOFTWARE_RENDERERS.test(name));
}

/**
 * Dawn gives the name in `device`, with a hyphen for each space or bracket. Deno has a number there and the name in
 * `description`. A browser may give only the vendor and the family, or nothing.
 */
export function adapterName({ vendor, architecture, device, description }: GPUAdapterInfo): string {
  const isNumber = /^(0x[\da-f]+|\d*)$/i.test(device);
  const name = isNumber ? description || `${vendor} ${architecture}` : device.replaceAll('-', ' ');
  return name.trim() || 'unnamed adapter';
}

async function findGpu(): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  if (!globalThis.process?.versions?.node) {
    throw notFound('this browser has no WebGPU, or the page is not served over HTTPS or from localhost');
  }
  dawn ??= loadDawn();
  return dawn;
}

async function loadDawn(): Promise<GPU> {
  // The name is a variable so that a bundler for the browser leaves the native module alone.
  const name = 'webgpu';
  try {
    const { create }: typeof import('webgpu') = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
    // Dawn otherwise rounds timestamps to tens of microseconds, as a defence that only web pages need.
    return create(['disable-dawn-features=timestamp_quantization']);
  } catch (cause) {
    throw notFound(`the 'webgpu' package did not load: ${(cause as Error).message}`);
  }
}

function notFound(detail: string): OpenClError {
  return new OpenClError('CL_DEVICE_NOT_FOUND', detail);
}
