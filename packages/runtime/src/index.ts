export { type ImageFormat, type ImageType, OpenClError, type SamplerState } from '@texelcl/formats';
export type { KernelArgument, KernelArguments } from './arguments';
export type {
  Access,
  Backend,
  BackendProgram,
  Box,
  BufferRequest,
  CheckReport,
  Command,
  DeviceInfo,
  Driver,
  DriverMapping,
  HostAccess,
  ImageInfo,
  ImageRequest,
  ImageUse,
  Launch,
  LaunchArgument,
  Limits,
  MapMode,
  MemoryRequest,
  Outcome,
  Pitches,
  Position,
  PrintfCall,
  ProgramRequest,
  RectCopy,
  Resource,
  Size3,
  WebSource,
} from './backend';
export type { HostData } from './checks';
export { type Context, type ContextOptions, createContext } from './context';
export type { BufferOptions, ImageOptions } from './create-memory';
export type { Mapping } from './mapping';
export type { Buffer, Image, MemoryObject, MemoryOptions, SubBufferOptions } from './memory';
export type { BuildOptions, Kernel, LaunchOptions, LinkOptions, Program, ProgramPart, ProgramSource } from './program';
export type { Queue, QueueOptions, ReadInto } from './queue';
export type { RectOptions, RectPlace } from './rectangles';
export type { HostPitches, Region } from './regions';
export type { Sampler } from './sampler';
export type { Event, Waits } from './ticket';
export type { BufferCopyOptions, ByteRange, ImageBufferCopyOptions, ImageCopyOptions } from './transfers';
export { packValue, type Value } from './values';
export { frameFromPlanes, planesFromFrame } from './video-planes';
export {
  drawToCanvas,
  type FrameInit,
  imageFromSource,
  type SourceImageOptions,
  toImageBitmap,
  toVideoFrame,
  writeSource,
} from './web';
export { defaultLocalSize, type WorkRange, type WorkSize } from './work-range';
