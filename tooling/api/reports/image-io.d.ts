import { HostImage, ImageFormat, ImageType, ImageDescriptor } from './formats';
interface ByteSource {
    readonly size: number;
    read(position: number, target: Uint8Array): void;
}
declare function checkEncodable(fileName: string, size: readonly number[]): Promise<void>;
declare function convertImage(image: FileImage, format: ImageFormat, onWarning?: (message: string) => void): FileImage;
declare function decodeArray(bytes: Uint8Array, fileName: string): Promise<NumberArray>;
declare function decodeImage(bytes: Uint8Array | ByteSource, fileName: string, options?: DecodeOptions): Promise<FileImage>;
interface DecodeOptions {
    readonly format?: ImageFormat;
    readonly size?: readonly number[];
    readonly type?: ImageType;
    readonly part?: string | number;
    readonly offset?: number;
    readonly levels?: number;
    readonly wholeNumbers?: boolean;
    readonly readBeside?: (path: string) => Promise<Uint8Array>;
    readonly onWarning?: (message: string) => void;
}
declare function decodeSlices(files: readonly SliceFile[], name: string, options?: DecodeOptions): Promise<FileImage>;
declare function descriptorOfSize(format: ImageFormat, size: readonly number[], type?: ImageType): ImageDescriptor;
type ElementType = SampleType | 'int64' | 'uint64' | 'float64';
declare function encodeImage(image: FileImage, fileName: string, { onWarning }?: EncodeOptions): Promise<Uint8Array>;
declare function encodeNpy({ elementType, shape, bytes }: NumberArray): Uint8Array;
interface EncodeOptions {
    readonly onWarning?: (message: string) => void;
}
declare const FILE_TYPES: {
    readonly PNG: {
        readonly endings: readonly [
            'png'
        ];
        readonly starts: readonly [
            'PNG\r\n\u001A\n'
        ];
    };
    readonly JPEG: {
        readonly endings: readonly [
            'jpg',
            'jpeg'
        ];
        readonly starts: readonly [
            'ÿØÿ'
        ];
    };
    readonly DICOM: {
        readonly endings: readonly [
            'dcm',
            'dicom',
            'ima'
        ];
        readonly starts: readonly [
            RegExp
        ];
    };
    readonly TIFF: {
        readonly endings: readonly [
            'tif',
            'tiff',
            'ome.tif',
            'ome.tiff',
            'btf'
        ];
        readonly starts: readonly [
            'II*\0',
            'MM\0*',
            'II+\0',
            'MM\0+'
        ];
    };
    readonly PNM: {
        readonly endings: readonly [
            'pnm',
            'pgm',
            'ppm',
            'pbm'
        ];
        readonly starts: readonly [
            RegExp
        ];
    };
    readonly PAM: {
        readonly endings: readonly [
            'pam'
        ];
        readonly starts: readonly [
            RegExp
        ];
    };
    readonly PFM: {
        readonly endings: readonly [
            'pfm'
        ];
        readonly starts: readonly [
            'PF',
            'Pf'
        ];
    };
    readonly OpenEXR: {
        readonly endings: readonly [
            'exr'
        ];
        readonly starts: readonly [
            'v/1\u0001'
        ];
    };
    readonly KTX2: {
        readonly endings: readonly [
            'ktx2'
        ];
        readonly starts: readonly [
            '«KTX 20»\r\n\u001A\n'
        ];
    };
    readonly NumPy: {
        readonly endings: readonly [
            'npy'
        ];
        readonly starts: readonly [
            'NUMPY'
        ];
    };
    readonly NIfTI: {
        readonly endings: readonly [
            'nii',
            'nii.gz'
        ];
        readonly starts: readonly [
            RegExp,
            RegExp
        ];
    };
    readonly NRRD: {
        readonly endings: readonly [
            'nrrd',
            'nhdr'
        ];
        readonly starts: readonly [
            'NRRD000'
        ];
    };
    readonly Y4M: {
        readonly endings: readonly [
            'y4m'
        ];
        readonly starts: readonly [
            'YUV4MPEG2'
        ];
    };
    readonly raw: {
        readonly endings: readonly [
            'raw',
            'bin',
            'yuv'
        ];
        readonly starts: readonly [
        ];
    };
};
interface FileImage extends HostImage, Metadata {
}
type FileType = keyof typeof FILE_TYPES;
declare function fileTypeOf(fileName: string): FileType | undefined;
interface Geometry {
    readonly spacing: Vector;
    readonly unit?: string;
    readonly placement?: {
        readonly origin: Vector;
        readonly directions: readonly [
            Vector,
            Vector,
            Vector
        ];
        readonly alignment?: number;
    };
}
declare class ImageFileError extends Error {
    readonly name = "ImageFileError";
}
interface Metadata {
    readonly alpha?: 'straight' | 'premultiplied';
    readonly geometry?: Geometry;
}
interface NumberArray {
    readonly elementType: ElementType;
    readonly shape: readonly number[];
    readonly bytes: Uint8Array;
}
declare const SAMPLE_ARRAYS: {
    readonly uint8: Uint8ArrayConstructor;
    readonly uint16: Uint16ArrayConstructor;
    readonly uint32: Uint32ArrayConstructor;
    readonly int8: Int8ArrayConstructor;
    readonly int16: Int16ArrayConstructor;
    readonly int32: Int32ArrayConstructor;
    readonly float16: Uint16ArrayConstructor;
    readonly float32: Float32ArrayConstructor;
};
type SampleType = keyof typeof SAMPLE_ARRAYS;
declare function sizeOf({ type, width, height, depth, arraySize }: ImageDescriptor): number[];
interface SliceFile {
    readonly name: string;
    read(): Promise<Uint8Array>;
}
type Vector = readonly [
    x: number,
    y: number,
    z: number
];
export {
    HostImage
} from './formats';
export {
    ImageFileError,
    checkEncodable,
    convertImage,
    decodeArray,
    decodeImage,
    decodeSlices,
    descriptorOfSize,
    encodeNpy as encodeArray,
    encodeImage,
    fileTypeOf,
    sizeOf
};
export type {
    ByteSource,
    DecodeOptions,
    ElementType,
    EncodeOptions,
    FileImage,
    FileType,
    Geometry,
    NumberArray,
    SliceFile
};
