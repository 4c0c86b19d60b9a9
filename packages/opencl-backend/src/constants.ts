/** Numbers from `CL/cl.h`, without the `CL_` prefix. */

export const PLATFORM = { VERSION: 0x0901, NAME: 0x0902 } as const;

export const DEVICE_TYPE = { CPU: 2, ALL: 0xffffffff } as const;

export const DEVICE = {
  TYPE: 0x1000,
  MAX_WORK_GROUP_SIZE: 0x1004,
  MAX_WORK_ITEM_SIZES: 0x1005,
  MAX_MEM_ALLOC_SIZE: 0x1010,
  IMAGE2D_MAX_WIDTH: 0x1011,
  IMAGE2D_MAX_HEIGHT: 0x1012,
  IMAGE3D_MAX_WIDTH: 0x1013,
  IMAGE3D_MAX_HEIGHT: 0x1014,
  IMAGE3D_MAX_DEPTH: 0x1015,
  MEM_BASE_ADDR_ALIGN: 0x1019,
  LOCAL_MEM_SIZE: 0x1023,
  NAME: 0x102b,
  VENDOR: 0x102c,
  DRIVER_VERSION: 0x102d,
  VERSION: 0x102f,
  EXTENSIONS: 0x1030,
  IMAGE_MAX_BUFFER_SIZE: 0x1040,
  IMAGE_MAX_ARRAY_SIZE: 0x1041,
  IMAGE_PITCH_ALIGNMENT: 0x104a,
  MAX_READ_WRITE_IMAGE_ARGS: 0x104c,
} as const;

export const CONTEXT_PLATFORM = 0x1084;
export const QUEUE_PROFILING_ENABLE = 2;
export const PROFILING_COMMAND = { START: 0x1282, END: 0x1283 } as const;

export const MEM_USE = { read_write: 0x1, write_only: 0x2, read_only: 0x4, kernel_read_write: 0x1000 } as const;
export const MEM_HOST = { read_write: 0, write_only: 0x80, read_only: 0x100, none: 0x200 } as const;
export const MEM_COPY_HOST_PTR = 0x20;
export const BUFFER_CREATE_TYPE_REGION = 0x1220;
export const MAP = { read: 1, write: 2, read_write: 3, write_invalidate: 4 } as const;

export const IMAGE = {
  FORMAT: 0x1110,
  ELEMENT_SIZE: 0x1111,
  ROW_PITCH: 0x1112,
  SLICE_PITCH: 0x1113,
  WIDTH: 0x1114,
  HEIGHT: 0x1115,
  DEPTH: 0x1116,
  ARRAY_SIZE: 0x1117,
  NUM_MIP_LEVELS: 0x1119,
  NUM_SAMPLES: 0x111a,
} as const;

export const SAMPLER = {
  NORMALIZED_COORDS: 0x1152,
  ADDRESSING_MODE: 0x1153,
  FILTER_MODE: 0x1154,
  MIP_FILTER_MODE: 0x1155,
  LOD_MIN: 0x1156,
  LOD_MAX: 0x1157,
} as const;

export const PROGRAM = { KERNEL_NAMES: 0x1168, BUILD_LOG: 0x1183 } as const;
export const KERNEL = { NUM_ARGS: 0x1191, COMPILE_WORK_GROUP_SIZE: 0x11b1, LOCAL_MEM_SIZE: 0x11b2 } as const;

export const KERNEL_ARG = {
  ADDRESS_QUALIFIER: 0x1196,
  ACCESS_QUALIFIER: 0x1197,
  TYPE_NAME: 0x1198,
  TYPE_QUALIFIER: 0x1199,
  NAME: 0x119a,
  ADDRESS_GLOBAL: 0x119b,
  ACCESS_READ_ONLY: 0x11a0,
  TYPE_CONST: 1,
} as const;
