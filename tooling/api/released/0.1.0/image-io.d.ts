import { ImageDescriptor, ImageFormat, ImageType } from './formats';
declare function checkEncodable(fileName: string, size: readonly number[]): Promise<void>;
declare function convertImage(image: HostImage, format: ImageFormat, onWarning?: (message: string) => void): HostImage;
declare function decodeArray(bytes: Uint8Array, fileName: string): Promise<NumberArray>;
declare function decodeImage(bytes: Uint8Array, fileName: string, options?: DecodeOptions): Promise<HostImage>;
interface DecodeOptions {
    readonly format?: ImageFormat;
    readonly size?: readonly number[];
    readonly type?: ImageType;
    readonly onWarning?: (message: string) => void;
}
declare function descriptorOfSize(format: ImageFormat, size: readonly number[], type?: ImageType): ImageDescriptor;
type ElementType = SampleType | 'int64' | 'uint64' | 'float64';
declare function encodeImage(image: HostImage, fileName: string, { onWarning }?: EncodeOptions): Promise<Uint8Array>;
declare function encodeNpy({ elementType, shape, bytes }: NumberArray): Uint8Array;
interface EncodeOptions {
    readonly onWarning?: (message: string) => void;
}
declare const FILE_TYPES: {
    readonly PNG: {
        readonly extensions: readonly [
            'png'
        ];
        readonly starts: readonly [
            'PNG\r\n\u001A\n'
        ];
    };
    readonly JPEG: {
        readonly extensions: readonly [
            'jpg',
            'jpeg'
        ];
        readonly starts: readonly [
            'ÿØÿ'
        ];
    };
    readonly TIFF: {
        readonly extensions: readonly [
            'tif',
            'tiff'
        ];
        readonly starts: readonly [
            'II*\0',
            'MM\0*',
            'II+\0',
            'MM\0+'
        ];
    };
    readonly PFM: {
        readonly extensions: readonly [
            'pfm'
        ];
        readonly starts: readonly [
            'PF',
            'Pf'
        ];
    };
    readonly OpenEXR: {
        readonly extensions: readonly [
            'exr'
        ];
        readonly starts: readonly [
            'v/1\u0001'
        ];
    };
    readonly KTX2: {
        readonly extensions: readonly [
            'ktx2'
        ];
        readonly starts: readonly [
            '«KTX 20»\r\n\u001A\n'
        ];
    };
    readonly NumPy: {
        readonly extensions: readonly [
            'npy'
        ];
        readonly starts: readonly [
            'NUMPY'
        ];
    };
    readonly raw: {
        readonly extensions: readonly [
            'raw',
            'bin'
        ];
        readonly starts: readonly [
        ];
    };
};
type FileType = keyof typeof FILE_TYPES;
declare function fileTypeOf(fileName: string): FileType | undefined;
interface HostImage {
    readonly descriptor: ImageDescriptor;
    readonly data: Uint8Array;
}
declare class ImageFileError extends Error {
    readonly name = "ImageFileError";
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
export {
    ImageFileError,
    checkEncodable,
    convertImage,
    decodeArray,
    decodeImage,
    descriptorOfSize,
    encodeNpy as encodeArray,
    encodeImage,
    fileTypeOf,
    sizeOf
};
export type {
    DecodeOptions,
    ElementType,
    EncodeOptions,
    FileType,
    HostImage,
    NumberArray
};
