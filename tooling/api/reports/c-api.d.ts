import { Context } from './runtime';
import { ByteBox } from './formats';
type Callback = {
    readonly function: number;
    readonly userData: number;
} & ({
    readonly kind: 'object';
    readonly handle: number;
} | {
    readonly kind: 'event';
    readonly handle: number;
    readonly status: number;
} | {
    readonly kind: 'error';
    readonly message: string;
});
interface CallResult {
    readonly status: number;
    readonly value: number;
}
interface CApi {
    call(name: EntryPointName, args: readonly number[]): CallResult | Promise<CallResult>;
    drawImage(canvas: HTMLCanvasElement | OffscreenCanvas | undefined, args: DrawArguments): CallResult;
}
declare function createCApi(host: Host, context: Context, options?: PlatformOptions): CApi;
interface DeviceOptions {
    readonly fp64?: boolean;
    readonly asGpu?: boolean;
    readonly threads?: number;
    readonly extensions?: readonly string[];
}
type DrawArguments = readonly [
    queue: number,
    image: number,
    ...WaitArguments
];
declare const ENTRY_POINTS: {
    clGetPlatformIDs: EntryPoint;
    clGetPlatformInfo: EntryPoint;
    clGetExtensionFunctionAddress: EntryPoint;
    clGetExtensionFunctionAddressForPlatform: EntryPoint;
    clUnloadCompiler: EntryPoint;
    clUnloadPlatformCompiler: EntryPoint;
    clGetDeviceIDs: EntryPoint;
    clGetDeviceInfo: EntryPoint;
    clRetainDevice: EntryPoint;
    clReleaseDevice: EntryPoint;
    clCreateContext: EntryPoint;
    clCreateContextFromType: EntryPoint;
    clRetainContext: EntryPoint;
    clReleaseContext: EntryPoint;
    clGetContextInfo: EntryPoint;
    clSetContextDestructorCallback: EntryPoint;
    clCreateCommandQueue: EntryPoint;
    clCreateCommandQueueWithProperties: EntryPoint;
    clRetainCommandQueue: EntryPoint;
    clReleaseCommandQueue: EntryPoint;
    clGetCommandQueueInfo: EntryPoint;
    clSetCommandQueueProperty: EntryPoint;
    clFlush: EntryPoint;
    clFinish: EntryPoint;
    clCreateBuffer: EntryPoint;
    clCreateBufferWithProperties: EntryPoint;
    clCreateSubBuffer: EntryPoint;
    clCreateImage: EntryPoint;
    clCreateImageWithProperties: EntryPoint;
    clCreateImage2D: EntryPoint;
    clCreateImage3D: EntryPoint;
    clRetainMemObject: EntryPoint;
    clReleaseMemObject: EntryPoint;
    clGetSupportedImageFormats: EntryPoint;
    clGetMemObjectInfo: EntryPoint;
    clGetImageInfo: EntryPoint;
    clSetMemObjectDestructorCallback: EntryPoint;
    clCreateSampler: EntryPoint;
    clCreateSamplerWithProperties: EntryPoint;
    clRetainSampler: EntryPoint;
    clReleaseSampler: EntryPoint;
    clGetSamplerInfo: EntryPoint;
    clCreateProgramWithSource: EntryPoint;
    clCreateProgramWithBinary: EntryPoint;
    clCreateProgramWithBuiltInKernels: EntryPoint;
    clRetainProgram: EntryPoint;
    clReleaseProgram: EntryPoint;
    clBuildProgram: EntryPoint;
    clCompileProgram: EntryPoint;
    clLinkProgram: EntryPoint;
    clGetProgramInfo: EntryPoint;
    clGetProgramBuildInfo: EntryPoint;
    clCreateKernel: EntryPoint;
    clCreateKernelsInProgram: EntryPoint;
    clCloneKernel: EntryPoint;
    clRetainKernel: EntryPoint;
    clReleaseKernel: EntryPoint;
    clSetKernelArg: EntryPoint;
    clGetKernelInfo: EntryPoint;
    clGetKernelArgInfo: EntryPoint;
    clGetKernelWorkGroupInfo: EntryPoint;
    clWaitForEvents: EntryPoint;
    clGetEventInfo: EntryPoint;
    clGetEventProfilingInfo: EntryPoint;
    clCreateUserEvent: EntryPoint;
    clSetUserEventStatus: EntryPoint;
    clSetEventCallback: EntryPoint;
    clRetainEvent: EntryPoint;
    clReleaseEvent: EntryPoint;
    clEnqueueReadBuffer: EntryPoint;
    clEnqueueWriteBuffer: EntryPoint;
    clEnqueueReadBufferRect: EntryPoint;
    clEnqueueWriteBufferRect: EntryPoint;
    clEnqueueReadImage: EntryPoint;
    clEnqueueWriteImage: EntryPoint;
    clEnqueueMapBuffer: EntryPoint;
    clEnqueueMapImage: EntryPoint;
    clEnqueueUnmapMemObject: EntryPoint;
    clEnqueueFillBuffer: EntryPoint;
    clEnqueueFillImage: EntryPoint;
    clEnqueueCopyBuffer: EntryPoint;
    clEnqueueCopyBufferRect: EntryPoint;
    clEnqueueCopyImage: EntryPoint;
    clEnqueueCopyImageToBuffer: EntryPoint;
    clEnqueueCopyBufferToImage: EntryPoint;
    clEnqueueMigrateMemObjects: EntryPoint;
    clEnqueueNDRangeKernel: EntryPoint;
    clEnqueueTask: EntryPoint;
    clEnqueueMarker: EntryPoint;
    clEnqueueMarkerWithWaitList: EntryPoint;
    clEnqueueBarrier: EntryPoint;
    clEnqueueBarrierWithWaitList: EntryPoint;
    clEnqueueWaitForEvents: EntryPoint;
    clCreateSubDevices: EntryPoint;
    clGetDeviceAndHostTimer: EntryPoint;
    clGetHostTimer: EntryPoint;
    clSetDefaultDeviceCommandQueue: EntryPoint;
    clCreatePipe: EntryPoint;
    clGetPipeInfo: EntryPoint;
    clCreateProgramWithIL: EntryPoint;
    clSetProgramReleaseCallback: EntryPoint;
    clSetProgramSpecializationConstant: EntryPoint;
    clGetKernelSubGroupInfo: EntryPoint;
    clGetKernelSubGroupInfoKHR: EntryPoint;
    clEnqueueNativeKernel: EntryPoint;
    clSVMAlloc: EntryPoint;
    clSVMFree: EntryPoint;
    clSetKernelArgSVMPointer: EntryPoint;
    clSetKernelExecInfo: EntryPoint;
    clEnqueueSVMFree: EntryPoint;
    clEnqueueSVMMemcpy: EntryPoint;
    clEnqueueSVMMemFill: EntryPoint;
    clEnqueueSVMMap: EntryPoint;
    clEnqueueSVMUnmap: EntryPoint;
    clEnqueueSVMMigrateMem: EntryPoint;
    clCreateFromGLBuffer: EntryPoint;
    clCreateFromGLRenderbuffer: EntryPoint;
    clCreateFromGLTexture: EntryPoint;
    clCreateFromGLTexture2D: EntryPoint;
    clCreateFromGLTexture3D: EntryPoint;
    clGetGLObjectInfo: EntryPoint;
    clGetGLTextureInfo: EntryPoint;
    clGetGLContextInfoKHR: EntryPoint;
    clEnqueueAcquireGLObjects: EntryPoint;
    clEnqueueReleaseGLObjects: EntryPoint;
};
interface EntryPoint {
    readonly returns: string;
    readonly parameters: readonly Parameter[];
    readonly errors: 'result' | 'errcode_ret' | 'none';
    readonly blocks?: true;
}
type EntryPointName = keyof typeof ENTRY_POINTS;
interface HandleSpace {
    readonly platform: number;
    readonly device: number;
    readonly slots: number;
    open(slot: number): number;
    slotOf(handle: number): number;
    describe?(slot: number, traits: number, rules: readonly number[]): void;
}
interface Host {
    readonly pointerBytes: 4 | 8;
    readonly handles: HandleSpace;
    read(address: number, length: number): Uint8Array;
    readString(address: number): Uint8Array;
    write(address: number, bytes: Uint8Array): void;
    allocate(length: number): number;
    free(address: number): void;
    readonly canAlwaysWait: boolean;
    readonly directBytes: number;
    readonly pieceBytes: number;
    fetch(box: HostBox): Promise<Piece>;
    reserve(length: number): Promise<OutgoingPiece>;
    callBack(callback: Callback): Promise<void>;
    print(bytes: Uint8Array): Promise<void>;
    warn(line: string): void;
    readFile(path: string): string | undefined;
}
interface HostBox extends ByteBox {
    readonly address: number;
    readonly rowPitch: number;
    readonly slicePitch: number;
}
type Input = {
    readonly kind: 'string';
} | {
    readonly kind: 'array';
    readonly element: string;
    readonly count: number | string;
    readonly most?: number;
};
interface OutgoingPiece extends Piece {
    store(box: HostBox): Promise<void>;
}
interface Parameter {
    readonly name: string;
    readonly declaration: string;
    readonly type: 'int32' | 'uint32' | 'uint64' | 'size' | 'pointer';
    readonly input?: Input;
}
interface Piece {
    readonly bytes: Uint8Array;
    release(): void;
}
interface PlatformOptions extends DeviceOptions {
    readonly filtering?: 'fast' | 'exact';
}
type WaitArguments = [
    count: number,
    list: number,
    eventReturned: number
];
export {
    ENTRY_POINTS,
    createCApi
};
export type {
    CApi,
    CallResult,
    Callback,
    EntryPoint,
    EntryPointName,
    HandleSpace,
    Host,
    HostBox,
    Input,
    OutgoingPiece,
    Parameter,
    Piece,
    PlatformOptions
};
