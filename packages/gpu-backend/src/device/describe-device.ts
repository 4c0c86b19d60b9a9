/** What a WebGPU device is and can do, in the runtime's terms. */
import { deviceExtensions } from '@texelcl/launch/internal';
import type { DeviceInfo, Limits } from '@texelcl/runtime';
import { adapterName, isSoftware } from './request-device';

/** The facts that choices depend on, as plain data: reading `device.limits` is a call into the implementation. */
export interface Capabilities {
  readonly software: boolean;
  /** Whether it is in compatibility mode, WebGPU's subset for OpenGL ES and Direct3D 11. */
  readonly compatibility: boolean;
  readonly float32Filterable: boolean;
  /** Whether shaders can store to one and two-channel textures of 8 and 16 bits. */
  readonly narrowStorage: boolean;
  readonly timestamps: boolean;
  /** The most that one storage binding, and so one `GPUBuffer` of ours, holds. */
  readonly bindingBytes: number;
  /** The size of each part of an object larger than that: a power of two. */
  readonly pageBytes: number;
  readonly storageBuffers: number;
  readonly storageTextures: number;
  readonly sampledTextures: number;
  readonly texture2d: number;
  readonly texture3d: number;
  readonly textureLayers: number;
  readonly invocationsPerGroup: number;
  readonly workgroupBytes: number;
  readonly groupsPerDimension: number;
  readonly offsetAlignment: number;
}

/** Kernels hold offsets in 32 bits, and signed indices must reach every byte. */
const ADDRESSABLE_BYTES = 2 ** 31;

/** Work-group memory that the compiler may take for itself. */
const BARRIER_VOTE_BYTES = 16;
/** The least that OpenCL allows. Where a device has less, the arrays that do not fit lie in a buffer. */
const LEAST_LOCAL_MEMORY_BYTES = 32768;

export function capabilitiesOf({ limits, features, adapterInfo }: GPUDevice): Capabilities {
  const largest = Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, ADDRESSABLE_BYTES);
  return {
    software: isSoftware(adapterInfo),
    // An implementation that has no such mode knows neither the feature nor the limit.
    compatibility: !features.has('core-features-and-limits') && limits.maxStorageBuffersInVertexStage !== undefined,
    float32Filterable: features.has('float32-filterable'),
    narrowStorage: features.has('texture-formats-tier1'),
    timestamps: features.has('timestamp-query'),
    bindingBytes: largest - (largest % 256),
    pageBytes: 2 ** Math.floor(Math.log2(largest)),
    storageBuffers: limits.maxStorageBuffersPerShaderStage,
    storageTextures: limits.maxStorageTexturesPerShaderStage,
    sampledTextures: limits.maxSampledTexturesPerShaderStage,
    texture2d: limits.maxTextureDimension2D,
    texture3d: limits.maxTextureDimension3D,
    textureLayers: limits.maxTextureArrayLayers,
    invocationsPerGroup: limits.maxComputeInvocationsPerWorkgroup,
    workgroupBytes: limits.maxComputeWorkgroupStorageSize,
    groupsPerDimension: limits.maxComputeWorkgroupsPerDimension,
    offsetAlignment: Math.max(limits.minUniformBufferOffsetAlignment, 256),
  };
}

export function deviceInfoOf({ adapterInfo: info }: GPUDevice): DeviceInfo {
  return {
    backend: 'webgpu',
    name: adapterName(info),
    vendor: info.vendor,
    driver: info.description || info.architecture,
    type: isSoftware(info) ? 'cpu' : 'gpu',
    version: '3.0',
    extensions: deviceExtensions('webgpu'),
  };
}

/** An image too large for a texture lies in buffers, so image sizes are at least OpenCL's minimums on any device. */
export function limitsOf({ limits }: GPUDevice, capabilities: Capabilities): Limits {
  const side2d = Math.max(16384, capabilities.texture2d);
  const side3d = Math.max(2048, capabilities.texture3d);
  return {
    image2dMaxWidth: side2d,
    image2dMaxHeight: side2d,
    image3dMaxWidth: side3d,
    image3dMaxHeight: side3d,
    image3dMaxDepth: side3d,
    imageMaxArraySize: Math.max(2048, capabilities.textureLayers),
    imageMaxBufferSize: 2 ** 27,
    imagePitchAlignment: 1,
    subBufferAlignmentBytes: 128,
    maxWorkGroupSize: limits.maxComputeInvocationsPerWorkgroup,
    maxWorkItemSizes: [
      limits.maxComputeWorkgroupSizeX,
      limits.maxComputeWorkgroupSizeY,
      limits.maxComputeWorkgroupSizeZ,
    ],
    localMemoryBytes: Math.max(LEAST_LOCAL_MEMORY_BYTES, capabilities.workgroupBytes - BARRIER_VOTE_BYTES),
    maxObjectBytes: Math.min(ADDRESSABLE_BYTES, capabilities.pageBytes * capabilities.storageBuffers),
  };
}
