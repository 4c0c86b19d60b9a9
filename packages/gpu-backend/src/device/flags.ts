/** WebGPU's bit flags. In Node their namespaces are not globals, and a library should not make them so. */

export const BUFFER_USAGE = {
  mapRead: 0x1,
  mapWrite: 0x2,
  copySource: 0x4,
  copyTarget: 0x8,
  uniform: 0x40,
  storage: 0x80,
  queryResolve: 0x200,
} as const;

export const TEXTURE_USAGE = {
  COPY_SRC: 0x1,
  COPY_DST: 0x2,
  TEXTURE_BINDING: 0x4,
  STORAGE_BINDING: 0x8,
  RENDER_ATTACHMENT: 0x10,
} as const;

export const MAP_MODE = { read: 0x1, write: 0x2 } as const;

export const SHADER_STAGE = { fragment: 0x2, compute: 0x4 } as const;

/** What a buffer that shaders and copies both use needs. */
export const WORKING_BUFFER: number = BUFFER_USAGE.storage | BUFFER_USAGE.copySource | BUFFER_USAGE.copyTarget;
