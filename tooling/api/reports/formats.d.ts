declare const ADDRESSING_MODES: readonly [
    'none',
    'clamp_to_edge',
    'clamp',
    'repeat',
    'mirrored_repeat'
];
type AddressingMode = (typeof ADDRESSING_MODES)[number];
declare const ALL_FORMATS: readonly ImageFormat[];
interface BitField {
    readonly offsetBits: number;
    readonly bits: number;
}
declare function borderColor(format: ImageFormat): Color;
interface ByteBox {
    readonly rowBytes: number;
    readonly rows: number;
    readonly slices: number;
}
interface Channel extends BitField {
    readonly component: number;
    readonly minCode: number;
    readonly maxCode: number;
    readonly srgb: boolean;
}
declare const CHANNEL_ORDER_TABLE: {
    readonly R: {
        readonly value: 4272;
        readonly memory: 'r';
        readonly read: 'r001';
        readonly borderAlpha: 1;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32",
            "SFIXED14_APPLE",
            "UNORM_INT10X6_EXT",
            "UNORM_INT12X4_EXT",
            "UNORM_INT14X2_EXT",
            "UNSIGNED_INT10X6_EXT",
            "UNSIGNED_INT12X4_EXT",
            "UNSIGNED_INT14X2_EXT",
            "UNSIGNED_INT_RAW10_EXT",
            "UNSIGNED_INT_RAW12_EXT"
        ];
    };
    readonly A: {
        readonly value: 4273;
        readonly memory: 'a';
        readonly read: '000a';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32",
            "SFIXED14_APPLE"
        ];
    };
    readonly RG: {
        readonly value: 4274;
        readonly memory: 'rg';
        readonly read: 'rg01';
        readonly borderAlpha: 1;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32",
            "SFIXED14_APPLE",
            "UNORM_INT10X6_EXT",
            "UNORM_INT12X4_EXT",
            "UNORM_INT14X2_EXT",
            "UNSIGNED_INT10X6_EXT",
            "UNSIGNED_INT12X4_EXT",
            "UNSIGNED_INT14X2_EXT"
        ];
    };
    readonly RA: {
        readonly value: 4275;
        readonly memory: 'ra';
        readonly read: 'r00a';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32",
            "SFIXED14_APPLE"
        ];
    };
    readonly RGB: {
        readonly value: 4276;
        readonly memory: 'rgb';
        readonly read: 'rgb1';
        readonly borderAlpha: 1;
        readonly types: readonly [
            "UNORM_SHORT_565",
            "UNORM_SHORT_555",
            "UNORM_INT_101010",
            "UNORM_SHORT_565_REV",
            "UNORM_SHORT_555_REV",
            "UNORM_INT_101010_REV"
        ];
    };
    readonly RGBA: {
        readonly value: 4277;
        readonly memory: 'rgba';
        readonly read: 'rgba';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32",
            "UNORM_INT_8888",
            "UNORM_INT_8888_REV",
            "UNORM_INT_101010_2",
            "SFIXED14_APPLE",
            "UNORM_INT10X6_EXT",
            "UNORM_INT12X4_EXT",
            "UNORM_INT14X2_EXT",
            "UNSIGNED_INT10X6_EXT",
            "UNSIGNED_INT12X4_EXT",
            "UNSIGNED_INT14X2_EXT"
        ];
    };
    readonly BGRA: {
        readonly value: 4278;
        readonly memory: 'bgra';
        readonly read: 'rgba';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32",
            "UNORM_INT_8888",
            "UNORM_INT_8888_REV"
        ];
    };
    readonly ARGB: {
        readonly value: 4279;
        readonly memory: 'argb';
        readonly read: 'rgba';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32",
            "UNORM_INT_8888",
            "UNORM_INT_8888_REV"
        ];
    };
    readonly INTENSITY: {
        readonly value: 4280;
        readonly memory: 'r';
        readonly read: 'rrrr';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SFIXED14_APPLE"
        ];
    };
    readonly LUMINANCE: {
        readonly value: 4281;
        readonly memory: 'r';
        readonly read: 'rrr1';
        readonly borderAlpha: 1;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SFIXED14_APPLE"
        ];
    };
    readonly Rx: {
        readonly value: 4282;
        readonly memory: 'r';
        readonly read: 'r001';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32"
        ];
    };
    readonly RGx: {
        readonly value: 4283;
        readonly memory: 'rg';
        readonly read: 'rg01';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32"
        ];
    };
    readonly RGBx: {
        readonly value: 4284;
        readonly memory: 'rgbx';
        readonly read: 'rgb1';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32",
            "UNORM_SHORT_565",
            "UNORM_SHORT_555",
            "UNORM_INT_101010",
            "UNORM_SHORT_565_REV",
            "UNORM_SHORT_555_REV",
            "UNORM_INT_101010_REV"
        ];
    };
    readonly DEPTH: {
        readonly value: 4285;
        readonly memory: 'r';
        readonly read: 'r001';
        readonly borderAlpha: 1;
        readonly depth: true;
        readonly types: readonly [
            "UNORM_INT16",
            "FLOAT"
        ];
    };
    readonly DEPTH_STENCIL: {
        readonly value: 4286;
        readonly memory: 'rs';
        readonly read: 'r001';
        readonly borderAlpha: 1;
        readonly depth: true;
        readonly types: readonly [
            "UNORM_INT24",
            "FLOAT"
        ];
    };
    readonly sRGB: {
        readonly value: 4287;
        readonly memory: 'rgb';
        readonly read: 'rgb1';
        readonly borderAlpha: 1;
        readonly srgb: true;
        readonly types: readonly [
            "UNORM_INT8"
        ];
    };
    readonly sRGBx: {
        readonly value: 4288;
        readonly memory: 'rgbx';
        readonly read: 'rgb1';
        readonly borderAlpha: 0;
        readonly srgb: true;
        readonly types: readonly [
            "UNORM_INT8"
        ];
    };
    readonly sRGBA: {
        readonly value: 4289;
        readonly memory: 'rgba';
        readonly read: 'rgba';
        readonly borderAlpha: 0;
        readonly srgb: true;
        readonly types: readonly [
            "UNORM_INT8"
        ];
    };
    readonly sBGRA: {
        readonly value: 4290;
        readonly memory: 'bgra';
        readonly read: 'rgba';
        readonly borderAlpha: 0;
        readonly srgb: true;
        readonly types: readonly [
            "UNORM_INT8"
        ];
    };
    readonly ABGR: {
        readonly value: 4291;
        readonly memory: 'abgr';
        readonly read: 'rgba';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8",
            "UNORM_INT16",
            "SNORM_INT8",
            "SNORM_INT16",
            "HALF_FLOAT",
            "FLOAT",
            "SIGNED_INT8",
            "SIGNED_INT16",
            "SIGNED_INT32",
            "UNSIGNED_INT8",
            "UNSIGNED_INT16",
            "UNSIGNED_INT32",
            "UNORM_INT_8888",
            "UNORM_INT_8888_REV",
            "UNORM_INT_2_101010_EXT"
        ];
    };
    readonly '1RGB_APPLE': {
        readonly value: 268435462;
        readonly memory: '1rgb';
        readonly read: 'rgb1';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8"
        ];
    };
    readonly BGR1_APPLE: {
        readonly value: 268435463;
        readonly memory: 'bgr1';
        readonly read: 'rgb1';
        readonly borderAlpha: 0;
        readonly types: readonly [
            "UNORM_INT8"
        ];
    };
};
declare const CHANNEL_ORDERS: readonly ChannelOrder[];
declare const CHANNEL_TYPE_TABLE: {
    readonly SNORM_INT8: {
        readonly value: 4304;
        readonly encoding: 'snorm';
        readonly bits: 8;
    };
    readonly SNORM_INT16: {
        readonly value: 4305;
        readonly encoding: 'snorm';
        readonly bits: 16;
    };
    readonly UNORM_INT8: {
        readonly value: 4306;
        readonly encoding: 'unorm';
        readonly bits: 8;
    };
    readonly UNORM_INT16: {
        readonly value: 4307;
        readonly encoding: 'unorm';
        readonly bits: 16;
    };
    readonly UNORM_SHORT_565: {
        readonly value: 4308;
        readonly encoding: 'unorm';
        readonly bits: 16;
        readonly packed: readonly [
            readonly [
                11,
                5
            ],
            readonly [
                5,
                6
            ],
            readonly [
                0,
                5
            ]
        ];
    };
    readonly UNORM_SHORT_555: {
        readonly value: 4309;
        readonly encoding: 'unorm';
        readonly bits: 16;
        readonly packed: readonly [
            readonly [
                10,
                5
            ],
            readonly [
                5,
                5
            ],
            readonly [
                0,
                5
            ]
        ];
    };
    readonly UNORM_INT_101010: {
        readonly value: 4310;
        readonly encoding: 'unorm';
        readonly bits: 32;
        readonly packed: readonly [
            readonly [
                20,
                10
            ],
            readonly [
                10,
                10
            ],
            readonly [
                0,
                10
            ]
        ];
    };
    readonly SIGNED_INT8: {
        readonly value: 4311;
        readonly encoding: 'sint';
        readonly bits: 8;
    };
    readonly SIGNED_INT16: {
        readonly value: 4312;
        readonly encoding: 'sint';
        readonly bits: 16;
    };
    readonly SIGNED_INT32: {
        readonly value: 4313;
        readonly encoding: 'sint';
        readonly bits: 32;
    };
    readonly UNSIGNED_INT8: {
        readonly value: 4314;
        readonly encoding: 'uint';
        readonly bits: 8;
    };
    readonly UNSIGNED_INT16: {
        readonly value: 4315;
        readonly encoding: 'uint';
        readonly bits: 16;
    };
    readonly UNSIGNED_INT32: {
        readonly value: 4316;
        readonly encoding: 'uint';
        readonly bits: 32;
    };
    readonly HALF_FLOAT: {
        readonly value: 4317;
        readonly encoding: 'float';
        readonly bits: 16;
    };
    readonly FLOAT: {
        readonly value: 4318;
        readonly encoding: 'float';
        readonly bits: 32;
    };
    readonly UNORM_INT24: {
        readonly value: 4319;
        readonly encoding: 'unorm';
        readonly bits: 32;
        readonly packed: readonly [
            readonly [
                8,
                24
            ],
            readonly [
                0,
                8
            ]
        ];
    };
    readonly UNORM_INT_101010_2: {
        readonly value: 4320;
        readonly encoding: 'unorm';
        readonly bits: 32;
        readonly packed: readonly [
            readonly [
                22,
                10
            ],
            readonly [
                12,
                10
            ],
            readonly [
                2,
                10
            ],
            readonly [
                0,
                2
            ]
        ];
    };
    readonly SFIXED14_APPLE: {
        readonly value: 268435464;
        readonly encoding: 'sfixed14';
        readonly bits: 16;
    };
    readonly UNORM_SHORT_565_REV: {
        readonly value: number;
        readonly encoding: 'unorm';
        readonly bits: 16;
        readonly packed: readonly [
            readonly [
                0,
                5
            ],
            readonly [
                5,
                6
            ],
            readonly [
                11,
                5
            ]
        ];
    };
    readonly UNORM_SHORT_555_REV: {
        readonly value: number;
        readonly encoding: 'unorm';
        readonly bits: 16;
        readonly packed: readonly [
            readonly [
                0,
                5
            ],
            readonly [
                5,
                5
            ],
            readonly [
                10,
                5
            ]
        ];
    };
    readonly UNORM_INT_101010_REV: {
        readonly value: number;
        readonly encoding: 'unorm';
        readonly bits: 32;
        readonly packed: readonly [
            readonly [
                0,
                10
            ],
            readonly [
                10,
                10
            ],
            readonly [
                20,
                10
            ]
        ];
    };
    readonly UNORM_INT_8888: {
        readonly value: number;
        readonly encoding: 'unorm';
        readonly bits: 32;
        readonly packed: readonly [
            readonly [
                0,
                8
            ],
            readonly [
                8,
                8
            ],
            readonly [
                16,
                8
            ],
            readonly [
                24,
                8
            ]
        ];
    };
    readonly UNORM_INT_8888_REV: {
        readonly value: number;
        readonly encoding: 'unorm';
        readonly bits: 32;
        readonly packed: readonly [
            readonly [
                24,
                8
            ],
            readonly [
                16,
                8
            ],
            readonly [
                8,
                8
            ],
            readonly [
                0,
                8
            ]
        ];
    };
    readonly UNORM_INT_2_101010_EXT: {
        readonly value: 4325;
        readonly encoding: 'unorm';
        readonly bits: 32;
        readonly packed: readonly [
            readonly [
                30,
                2
            ],
            readonly [
                20,
                10
            ],
            readonly [
                10,
                10
            ],
            readonly [
                0,
                10
            ]
        ];
    };
    readonly UNORM_INT10X6_EXT: {
        readonly value: 4321;
        readonly encoding: 'unorm';
        readonly bits: 16;
        readonly unusedBits: 6;
    };
    readonly UNORM_INT12X4_EXT: {
        readonly value: 4329;
        readonly encoding: 'unorm';
        readonly bits: 16;
        readonly unusedBits: 4;
    };
    readonly UNORM_INT14X2_EXT: {
        readonly value: 4330;
        readonly encoding: 'unorm';
        readonly bits: 16;
        readonly unusedBits: 2;
    };
    readonly UNSIGNED_INT10X6_EXT: {
        readonly value: 4326;
        readonly encoding: 'uint';
        readonly bits: 16;
        readonly unusedBits: 6;
    };
    readonly UNSIGNED_INT12X4_EXT: {
        readonly value: 4327;
        readonly encoding: 'uint';
        readonly bits: 16;
        readonly unusedBits: 4;
    };
    readonly UNSIGNED_INT14X2_EXT: {
        readonly value: 4328;
        readonly encoding: 'uint';
        readonly bits: 16;
        readonly unusedBits: 2;
    };
    readonly UNSIGNED_INT_RAW10_EXT: {
        readonly value: 4323;
        readonly encoding: 'uint';
        readonly bits: 10;
        readonly pixelsPerGroup: 4;
    };
    readonly UNSIGNED_INT_RAW12_EXT: {
        readonly value: 4324;
        readonly encoding: 'uint';
        readonly bits: 12;
        readonly pixelsPerGroup: 2;
    };
};
declare const CHANNEL_TYPES: readonly ChannelType[];
type ChannelOrder = keyof typeof CHANNEL_ORDER_TABLE;
type ChannelType = keyof typeof CHANNEL_TYPE_TABLE;
declare const CL_ENUMS: {
    readonly channelOrder: Enumeration<ChannelOrder>;
    readonly channelType: Enumeration<ChannelType>;
    readonly imageType: Enumeration<ImageType>;
    readonly addressing: Enumeration<AddressingMode>;
    readonly filter: Enumeration<FilterMode>;
};
type Color = [
    red: number,
    green: number,
    blue: number,
    alpha: number
];
declare function convertPixels(bytes: Uint8Array, from: ImageFormat, to: ImageFormat): Uint8Array<ArrayBuffer>;
declare function copyStrided(source: Uint8Array, from: Strides, target: Uint8Array, to: Strides, box: ByteBox, copyRun?: (source: Uint8Array, target: Uint8Array) => void): void;
declare function didYouMean(word: string, candidates: Iterable<string>): string;
declare function elementSize(format: ImageFormat): number;
type Encoding = 'unorm' | 'snorm' | 'sint' | 'uint' | 'float' | 'sfixed14';
interface Enumeration<Name extends string> {
    value(name: Name): number;
    name(value: number): Name | undefined;
}
declare const ERROR_STATUS: {
    readonly CL_DEVICE_NOT_FOUND: -1;
    readonly CL_DEVICE_NOT_AVAILABLE: -2;
    readonly CL_COMPILER_NOT_AVAILABLE: -3;
    readonly CL_MEM_OBJECT_ALLOCATION_FAILURE: -4;
    readonly CL_OUT_OF_RESOURCES: -5;
    readonly CL_OUT_OF_HOST_MEMORY: -6;
    readonly CL_PROFILING_INFO_NOT_AVAILABLE: -7;
    readonly CL_MEM_COPY_OVERLAP: -8;
    readonly CL_IMAGE_FORMAT_MISMATCH: -9;
    readonly CL_IMAGE_FORMAT_NOT_SUPPORTED: -10;
    readonly CL_BUILD_PROGRAM_FAILURE: -11;
    readonly CL_MAP_FAILURE: -12;
    readonly CL_MISALIGNED_SUB_BUFFER_OFFSET: -13;
    readonly CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: -14;
    readonly CL_COMPILE_PROGRAM_FAILURE: -15;
    readonly CL_LINKER_NOT_AVAILABLE: -16;
    readonly CL_LINK_PROGRAM_FAILURE: -17;
    readonly CL_DEVICE_PARTITION_FAILED: -18;
    readonly CL_KERNEL_ARG_INFO_NOT_AVAILABLE: -19;
    readonly CL_INVALID_VALUE: -30;
    readonly CL_INVALID_DEVICE_TYPE: -31;
    readonly CL_INVALID_PLATFORM: -32;
    readonly CL_INVALID_DEVICE: -33;
    readonly CL_INVALID_CONTEXT: -34;
    readonly CL_INVALID_QUEUE_PROPERTIES: -35;
    readonly CL_INVALID_COMMAND_QUEUE: -36;
    readonly CL_INVALID_HOST_PTR: -37;
    readonly CL_INVALID_MEM_OBJECT: -38;
    readonly CL_INVALID_IMAGE_FORMAT_DESCRIPTOR: -39;
    readonly CL_INVALID_IMAGE_SIZE: -40;
    readonly CL_INVALID_SAMPLER: -41;
    readonly CL_INVALID_BINARY: -42;
    readonly CL_INVALID_BUILD_OPTIONS: -43;
    readonly CL_INVALID_PROGRAM: -44;
    readonly CL_INVALID_PROGRAM_EXECUTABLE: -45;
    readonly CL_INVALID_KERNEL_NAME: -46;
    readonly CL_INVALID_KERNEL_DEFINITION: -47;
    readonly CL_INVALID_KERNEL: -48;
    readonly CL_INVALID_ARG_INDEX: -49;
    readonly CL_INVALID_ARG_VALUE: -50;
    readonly CL_INVALID_ARG_SIZE: -51;
    readonly CL_INVALID_KERNEL_ARGS: -52;
    readonly CL_INVALID_WORK_DIMENSION: -53;
    readonly CL_INVALID_WORK_GROUP_SIZE: -54;
    readonly CL_INVALID_WORK_ITEM_SIZE: -55;
    readonly CL_INVALID_GLOBAL_OFFSET: -56;
    readonly CL_INVALID_EVENT_WAIT_LIST: -57;
    readonly CL_INVALID_EVENT: -58;
    readonly CL_INVALID_OPERATION: -59;
    readonly CL_INVALID_GL_OBJECT: -60;
    readonly CL_INVALID_BUFFER_SIZE: -61;
    readonly CL_INVALID_MIP_LEVEL: -62;
    readonly CL_INVALID_GLOBAL_WORK_SIZE: -63;
    readonly CL_INVALID_PROPERTY: -64;
    readonly CL_INVALID_IMAGE_DESCRIPTOR: -65;
    readonly CL_INVALID_COMPILER_OPTIONS: -66;
    readonly CL_INVALID_LINKER_OPTIONS: -67;
    readonly CL_INVALID_DEVICE_PARTITION_COUNT: -68;
    readonly CL_INVALID_PIPE_SIZE: -69;
    readonly CL_INVALID_DEVICE_QUEUE: -70;
    readonly CL_INVALID_SPEC_ID: -71;
    readonly CL_MAX_SIZE_RESTRICTION_EXCEEDED: -72;
    readonly CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR: -1000;
    readonly CL_PLATFORM_NOT_FOUND_KHR: -1001;
};
type ErrorCode = keyof typeof ERROR_STATUS;
declare function errorCodeFromStatus(status: number): ErrorCode | undefined;
declare function fillStrided(pattern: Uint8Array, target: Uint8Array, to: Strides, box: ByteBox): void;
declare const FILTER_MODES: readonly [
    'nearest',
    'linear'
];
type FilterMode = (typeof FILTER_MODES)[number];
declare function floatToHalf(value: number, rounding?: RoundingMode): number;
interface FormatInfo extends ImageFormat {
    readonly name: string;
    readonly elementSize: number;
    readonly pixelsPerGroup: number;
    readonly encoding: Encoding;
    readonly kind: 'f' | 'i' | 'ui';
    readonly channels: readonly Channel[];
    readonly swizzle: readonly (number | 'zero' | 'one')[];
    readonly ones: BitField | undefined;
    readonly stencil: BitField | undefined;
    readonly borderAlpha: 0 | 1;
    readonly hasAlpha: boolean;
    readonly signed: boolean;
    readonly srgb: boolean;
    readonly depth: boolean;
    readonly packed: boolean;
}
declare function formatInfo(format: ImageFormat): FormatInfo;
declare function formatName({ order, type }: ImageFormat): string;
declare function formatOfTexture(name: string): ImageFormat | undefined;
declare function generateMipmaps(image: ImageDescriptor, base: Uint8Array): Uint8Array<ArrayBuffer>;
declare function halfToFloat(bits: number): number;
interface HostImage {
    readonly descriptor: ImageDescriptor;
    readonly data: Uint8Array;
}
declare const IMAGE_TYPES: readonly [
    '1d',
    '1d_buffer',
    '1d_array',
    '2d',
    '2d_array',
    '3d'
];
interface ImageDescriptor {
    readonly type: ImageType;
    readonly format: ImageFormat;
    readonly width: number;
    readonly height: number;
    readonly depth: number;
    readonly arraySize: number;
    readonly numMipLevels: number;
    readonly numSamples: number;
}
declare function imageDescriptor(given: Pick<ImageDescriptor, 'format' | 'width'> & Partial<ImageDescriptor>): ImageDescriptor;
interface ImageFormat {
    readonly order: ChannelOrder;
    readonly type: ChannelType;
}
declare function imageSizeBytes(image: ImageDescriptor): number;
type ImageType = (typeof IMAGE_TYPES)[number];
declare function isArrayType(type: ImageType): boolean;
declare function isLegalFormat(format: ImageFormat): boolean;
declare function joinBuildOptions(options: string | readonly string[]): string;
interface LevelLayout {
    readonly width: number;
    readonly height: number;
    readonly slices: number;
    readonly offsetBytes: number;
    readonly pixelBytes: number;
    readonly rowPitchBytes: number;
    readonly slicePitchBytes: number;
    readonly sizeBytes: number;
}
declare function levelLayout(image: ImageDescriptor, level?: number): LevelLayout;
declare function linearToSrgb(linear: number): number;
declare function loadPixel(format: ImageFormat, bytes: Uint8Array, offset: number): Uint8Array;
declare function maxMipLevels({ width, height, depth }: Pick<ImageDescriptor, 'width' | 'height' | 'depth'>): number;
declare class OpenClError extends Error {
    readonly name: string;
    readonly code: ErrorCode;
    readonly status: number;
    readonly detail: string;
    constructor(code: ErrorCode, detail: string, options?: ErrorOptions);
}
declare function packPixel(format: ImageFormat, color: ArrayLike<number>): Uint8Array<ArrayBuffer>;
declare function parseFormat(text: string): ImageFormat;
declare function parseSampler(text: string): SamplerState;
declare function pixelCodes(format: ImageFormat, bytes: Uint8Array, offset?: number): number[];
type RoundingMode = 'rte' | 'rtz' | 'rtp' | 'rtn';
declare function roundToEven(value: number): number;
declare function sameFormat(a: ImageFormat, b: ImageFormat): boolean;
declare const SAMPLER_BITS: {
    readonly normalized: 1;
    readonly addressing: 14;
    readonly nearest: 16;
    readonly linear: 32;
    readonly mipLinear: 64;
};
declare function samplerBits(state: Omit<SamplerState, 'lodMin' | 'lodMax'>): number;
declare function samplerFromBits(bits: number): SamplerState;
declare function samplerName(state: SamplerState): string;
declare function samplerSource(state: Pick<SamplerState, 'normalized' | 'addressing' | 'filter'>): string;
interface SamplerState {
    readonly normalized: boolean;
    readonly addressing: AddressingMode;
    readonly filter: FilterMode;
    readonly mipFilter: FilterMode;
    readonly lodMin: number;
    readonly lodMax: number;
}
declare function samplerState(given?: Partial<SamplerState>): SamplerState;
declare function spatialAxes(type: ImageType): 1 | 2 | 3;
declare function srgbToLinear(encoded: number): number;
declare function storePixel(format: ImageFormat, pixel: Uint8Array, bytes: Uint8Array, offset: number): void;
interface Strides {
    readonly offsetBytes: number;
    readonly rowPitchBytes: number;
    readonly slicePitchBytes: number;
}
declare function unpackPixel(format: ImageFormat, bytes: Uint8Array, offset?: number): Color;
export {
    ADDRESSING_MODES,
    ALL_FORMATS,
    CHANNEL_ORDERS,
    CHANNEL_TYPES,
    CL_ENUMS,
    FILTER_MODES,
    IMAGE_TYPES,
    OpenClError,
    SAMPLER_BITS,
    borderColor,
    convertPixels,
    copyStrided,
    didYouMean,
    elementSize,
    errorCodeFromStatus,
    fillStrided,
    floatToHalf,
    formatInfo,
    formatName,
    formatOfTexture,
    generateMipmaps,
    halfToFloat,
    imageDescriptor,
    imageSizeBytes,
    isArrayType,
    isLegalFormat,
    joinBuildOptions,
    levelLayout,
    linearToSrgb,
    loadPixel,
    maxMipLevels,
    packPixel,
    parseFormat,
    parseSampler,
    pixelCodes,
    roundToEven,
    sameFormat,
    samplerBits,
    samplerFromBits,
    samplerName,
    samplerSource,
    samplerState,
    spatialAxes,
    srgbToLinear,
    storePixel,
    unpackPixel
};
export type {
    AddressingMode,
    BitField,
    ByteBox,
    Channel,
    ChannelOrder,
    ChannelType,
    Color,
    Encoding,
    Enumeration,
    ErrorCode,
    FilterMode,
    FormatInfo,
    HostImage,
    ImageDescriptor,
    ImageFormat,
    ImageType,
    LevelLayout,
    RoundingMode,
    SamplerState,
    Strides
};
