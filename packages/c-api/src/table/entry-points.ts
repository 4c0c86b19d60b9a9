/** Every function of the C API. The driver's stubs, its wire format and the Emscripten bindings are generated from this. */
import { array, bitfield, callback, handle, int, type Parameter, pointer, size, string, uint } from './parameters';

export interface EntryPoint {
  /** The C type of its result. */
  readonly returns: string;
  readonly parameters: readonly Parameter[];
  /**
   * How it reports a failure: as its result, through one more parameter `cl_int *errcode_ret` that `parameters` leaves
   * out, or not at all.
   */
  readonly errors: 'result' | 'errcode_ret' | 'none';
  /** Whether it may wait for the device or the compiler. */
  readonly blocks?: true;
}

const status = (...parameters: Parameter[]): EntryPoint => ({ returns: 'cl_int', parameters, errors: 'result' });
const makes = (returns: string, ...parameters: Parameter[]): EntryPoint => ({
  returns,
  parameters,
  errors: 'errcode_ret',
});
const silent = (returns: string, ...parameters: Parameter[]): EntryPoint => ({ returns, parameters, errors: 'none' });
const blocking = (entryPoint: EntryPoint): EntryPoint => ({ ...entryPoint, blocks: true });

const platform = handle('cl_platform_id', 'platform');
const device = handle('cl_device_id', 'device');
const context = handle('cl_context', 'context');
const queue = handle('cl_command_queue', 'queue');
const sampler = handle('cl_sampler', 'sampler');
const program = handle('cl_program', 'program');
const kernel = handle('cl_kernel', 'kernel');
const event = handle('cl_event', 'event');
const memory = handle('cl_mem', 'memory');
const sourceAndTarget = [handle('cl_mem', 'source'), handle('cl_mem', 'target')];

const flags = bitfield('flags');
const blocks = uint('blocking');
const hostPointer = pointer('void', 'host_ptr');
const readInto = pointer('void', 'ptr');
const writeFrom = pointer('const void', 'ptr');
const userData = pointer('void', 'user_data');
const options = string('options');
const properties = pointer('const cl_properties', 'properties');
const contextProperties = pointer('const cl_context_properties', 'properties');
const format = array('cl_image_format', 'format', 1);
const descriptor = array('cl_image_desc', 'descriptor', 1);
const triple = (name: string): Parameter => array('size_t', name, 3);
const pitches = (of: string): Parameter[] => [size(`${of}_row_pitch`), size(`${of}_slice_pitch`)];
const range = [size('offset'), size('size')];
const box = [triple('origin'), triple('region')];
const hostRect = [
  triple('buffer_origin'),
  triple('host_origin'),
  triple('region'),
  ...pitches('buffer'),
  ...pitches('host'),
];
const devices = [uint('num_devices'), array('cl_device_id', 'devices', 'num_devices')];
const events = [uint('num_events'), array('cl_event', 'events', 'num_events')];
const memories = [uint('num_objects'), array('cl_mem', 'objects', 'num_objects')];
const waitList = [...events, pointer('cl_event', 'event')];
const answer = [size('value_size'), pointer('void', 'value'), pointer('size_t', 'value_size_ret')];
const query = [uint('name'), ...answer];
const listOf = (type: string): Parameter[] => [
  uint('num_entries'),
  pointer(type, 'entries'),
  pointer('cl_uint', 'count'),
];
const notify = (parameters: string): Parameter[] => [callback('notify', `${parameters}, void *`), userData];
const onError = notify('const char *, const void *, size_t');
const subGroupQuery = [kernel, device, uint('name'), size('input_size'), pointer('const void', 'input'), ...answer];
const glTexture = [context, flags, uint('target'), int('level'), uint('texture')];

export const ENTRY_POINTS = {
  clGetPlatformIDs: status(...listOf('cl_platform_id')),
  clGetPlatformInfo: status(platform, ...query),
  clGetExtensionFunctionAddress: silent('void *', string('name')),
  clGetExtensionFunctionAddressForPlatform: silent('void *', platform, string('name')),
  clUnloadCompiler: status(),
  clUnloadPlatformCompiler: status(platform),

  clGetDeviceIDs: status(platform, bitfield('type'), ...listOf('cl_device_id')),
  clGetDeviceInfo: status(device, ...query),
  clRetainDevice: status(device),
  clReleaseDevice: status(device),

  clCreateContext: makes('cl_context', contextProperties, ...devices, ...onError),
  clCreateContextFromType: makes('cl_context', contextProperties, bitfield('type'), ...onError),
  clRetainContext: status(context),
  clReleaseContext: status(context),
  clGetContextInfo: status(context, ...query),
  clSetContextDestructorCallback: status(context, ...notify('cl_context')),

  clCreateCommandQueue: makes('cl_command_queue', context, device, flags),
  clCreateCommandQueueWithProperties: makes('cl_command_queue', context, device, properties),
  clRetainCommandQueue: status(queue),
  clReleaseCommandQueue: status(queue),
  clGetCommandQueueInfo: status(queue, ...query),
  clSetCommandQueueProperty: status(queue, flags, uint('enable'), pointer('cl_bitfield', 'old_flags')),
  clFlush: status(queue),
  clFinish: blocking(status(queue)),

  clCreateBuffer: makes('cl_mem', context, flags, size('size'), hostPointer),
  clCreateBufferWithProperties: makes('cl_mem', context, properties, flags, size('size'), hostPointer),
  clCreateSubBuffer: makes('cl_mem', memory, flags, uint('type'), pointer('const void', 'region')),
  clCreateImage: makes('cl_mem', context, flags, format, descriptor, hostPointer),
  clCreateImageWithProperties: makes('cl_mem', context, properties, flags, format, descriptor, hostPointer),
  clCreateImage2D: makes(
    'cl_mem',
    context,
    flags,
    format,
    size('width'),
    size('height'),
    size('row_pitch'),
    hostPointer,
  ),
  clCreateImage3D: makes(
    'cl_mem',
    context,
    flags,
    format,
    size('width'),
    size('height'),
    size('depth'),
    ...pitches('image'),
    hostPointer,
  ),
  clRetainMemObject: status(memory),
  clReleaseMemObject: status(memory),
  clGetSupportedImageFormats: status(context, flags, uint('type'), ...listOf('cl_image_format')),
  clGetMemObjectInfo: status(memory, ...query),
  clGetImageInfo: status(memory, ...query),
  clSetMemObjectDestructorCallback: status(memory, ...notify('cl_mem')),

  clCreateSampler: makes('cl_sampler', context, uint('normalized'), uint('addressing'), uint('filter')),
  clCreateSamplerWithProperties: makes('cl_sampler', context, properties),
  clRetainSampler: status(sampler),
  clReleaseSampler: status(sampler),
  clGetSamplerInfo: status(sampler, ...query),

  clCreateProgramWithSource: makes(
    'cl_program',
    context,
    uint('count'),
    array('const char *', 'strings', 'count'),
    array('size_t', 'lengths', 'count'),
  ),
  clCreateProgramWithBinary: makes(
    'cl_program',
    context,
    ...devices,
    array('size_t', 'lengths', 'num_devices'),
    array('const unsigned char *', 'binaries', 'num_devices'),
    pointer('cl_int', 'statuses'),
  ),
  clCreateProgramWithBuiltInKernels: makes('cl_program', context, ...devices, string('names')),
  clRetainProgram: status(program),
  clReleaseProgram: status(program),
  clBuildProgram: blocking(status(program, ...devices, options, ...notify('cl_program'))),
  clCompileProgram: status(
    program,
    ...devices,
    options,
    uint('num_headers'),
    array('cl_program', 'headers', 'num_headers'),
    array('const char *', 'header_names', 'num_headers'),
    ...notify('cl_program'),
  ),
  clLinkProgram: blocking(
    makes(
      'cl_program',
      context,
      ...devices,
      options,
      uint('num_inputs'),
      array('cl_program', 'inputs', 'num_inputs'),
      ...notify('cl_program'),
    ),
  ),
  clGetProgramInfo: status(program, ...query),
  clGetProgramBuildInfo: status(program, device, ...query),

  clCreateKernel: makes('cl_kernel', program, string('name')),
  clCreateKernelsInProgram: status(program, ...listOf('cl_kernel')),
  clCloneKernel: makes('cl_kernel', kernel),
  clRetainKernel: status(kernel),
  clReleaseKernel: status(kernel),
  clSetKernelArg: status(kernel, uint('index'), size('size'), pointer('const void', 'value')),
  clGetKernelInfo: status(kernel, ...query),
  clGetKernelArgInfo: status(kernel, uint('index'), ...query),
  clGetKernelWorkGroupInfo: status(kernel, device, ...query),

  clWaitForEvents: blocking(status(...events)),
  clGetEventInfo: status(event, ...query),
  clGetEventProfilingInfo: status(event, ...query),
  clCreateUserEvent: makes('cl_event', context),
  clSetUserEventStatus: status(event, int('status')),
  clSetEventCallback: status(event, int('status'), ...notify('cl_event, cl_int')),
  clRetainEvent: status(event),
  clReleaseEvent: status(event),

  clEnqueueReadBuffer: blocking(status(queue, memory, blocks, ...range, readInto, ...waitList)),
  clEnqueueWriteBuffer: blocking(status(queue, memory, blocks, ...range, writeFrom, ...waitList)),
  clEnqueueReadBufferRect: blocking(status(queue, memory, blocks, ...hostRect, readInto, ...waitList)),
  clEnqueueWriteBufferRect: blocking(status(queue, memory, blocks, ...hostRect, writeFrom, ...waitList)),
  clEnqueueReadImage: blocking(status(queue, memory, blocks, ...box, ...pitches('host'), readInto, ...waitList)),
  clEnqueueWriteImage: blocking(status(queue, memory, blocks, ...box, ...pitches('host'), writeFrom, ...waitList)),
  clEnqueueMapBuffer: blocking(makes('void *', queue, memory, blocks, flags, ...range, ...waitList)),
  clEnqueueMapImage: blocking(
    makes(
      'void *',
      queue,
      memory,
      blocks,
      flags,
      ...box,
      pointer('size_t', 'row_pitch'),
      pointer('size_t', 'slice_pitch'),
      ...waitList,
    ),
  ),
  clEnqueueUnmapMemObject: status(queue, memory, pointer('void', 'mapped'), ...waitList),
  clEnqueueFillBuffer: status(
    queue,
    memory,
    pointer('const void', 'pattern'),
    size('pattern_size'),
    ...range,
    ...waitList,
  ),
  clEnqueueFillImage: status(queue, memory, pointer('const void', 'color'), ...box, ...waitList),
  clEnqueueCopyBuffer: status(
    queue,
    ...sourceAndTarget,
    size('source_offset'),
    size('target_offset'),
    size('size'),
    ...waitList,
  ),
  clEnqueueCopyBufferRect: status(
    queue,
    ...sourceAndTarget,
    triple('source_origin'),
    triple('target_origin'),
    triple('region'),
    ...pitches('source'),
    ...pitches('target'),
    ...waitList,
  ),
  clEnqueueCopyImage: status(
    queue,
    ...sourceAndTarget,
    triple('source_origin'),
    triple('target_origin'),
    triple('region'),
    ...waitList,
  ),
  clEnqueueCopyImageToBuffer: status(queue, ...sourceAndTarget, ...box, size('offset'), ...waitList),
  clEnqueueCopyBufferToImage: status(queue, ...sourceAndTarget, size('offset'), ...box, ...waitList),
  clEnqueueMigrateMemObjects: status(queue, ...memories, flags, ...waitList),
  clEnqueueNDRangeKernel: status(
    queue,
    kernel,
    uint('work_dim'),
    array('size_t', 'offset', 'work_dim', 3),
    array('size_t', 'global', 'work_dim', 3),
    array('size_t', 'local', 'work_dim', 3),
    ...waitList,
  ),
  clEnqueueTask: status(queue, kernel, ...waitList),
  clEnqueueMarker: status(queue, pointer('cl_event', 'event')),
  clEnqueueMarkerWithWaitList: status(queue, ...waitList),
  clEnqueueBarrier: status(queue),
  clEnqueueBarrierWithWaitList: status(queue, ...waitList),
  clEnqueueWaitForEvents: status(queue, ...events),

  // Optional features that the device lacks. These only give the error that the specification names.
  clCreateSubDevices: status(
    device,
    pointer('const cl_device_partition_property', 'properties'),
    ...listOf('cl_device_id'),
  ),
  clGetDeviceAndHostTimer: status(device, pointer('cl_ulong', 'device_time'), pointer('cl_ulong', 'host_time')),
  clGetHostTimer: status(device, pointer('cl_ulong', 'host_time')),
  clSetDefaultDeviceCommandQueue: status(context, device, queue),
  clCreatePipe: makes(
    'cl_mem',
    context,
    flags,
    uint('packet_size'),
    uint('packets'),
    pointer('const cl_pipe_properties', 'properties'),
  ),
  clGetPipeInfo: status(memory, ...query),
  clCreateProgramWithIL: makes('cl_program', context, pointer('const void', 'il'), size('length')),
  clSetProgramReleaseCallback: status(program, ...notify('cl_program')),
  clSetProgramSpecializationConstant: status(program, uint('id'), size('size'), pointer('const void', 'value')),
  clGetKernelSubGroupInfo: status(...subGroupQuery),
  clGetKernelSubGroupInfoKHR: status(...subGroupQuery),
  clEnqueueNativeKernel: status(
    queue,
    callback('function', 'void *'),
    pointer('void', 'args'),
    size('args_size'),
    uint('num_objects'),
    pointer('const cl_mem', 'objects'),
    pointer('const void *', 'places'),
    ...waitList,
  ),
  clSVMAlloc: silent('void *', context, flags, size('size'), uint('alignment')),
  clSVMFree: silent('void', context, readInto),
  clSetKernelArgSVMPointer: status(kernel, uint('index'), writeFrom),
  clSetKernelExecInfo: status(kernel, uint('name'), size('size'), pointer('const void', 'value')),
  clEnqueueSVMFree: status(
    queue,
    uint('count'),
    pointer('void *', 'pointers'),
    ...notify('cl_command_queue, cl_uint, void **'),
    ...waitList,
  ),
  clEnqueueSVMMemcpy: status(
    queue,
    blocks,
    pointer('void', 'target'),
    pointer('const void', 'source'),
    size('size'),
    ...waitList,
  ),
  clEnqueueSVMMemFill: status(
    queue,
    readInto,
    pointer('const void', 'pattern'),
    size('pattern_size'),
    size('size'),
    ...waitList,
  ),
  clEnqueueSVMMap: status(queue, blocks, flags, readInto, size('size'), ...waitList),
  clEnqueueSVMUnmap: status(queue, readInto, ...waitList),
  clEnqueueSVMMigrateMem: status(
    queue,
    uint('count'),
    pointer('const void *', 'pointers'),
    pointer('const size_t', 'sizes'),
    flags,
    ...waitList,
  ),
  clCreateFromGLBuffer: makes('cl_mem', context, flags, uint('buffer')),
  clCreateFromGLRenderbuffer: makes('cl_mem', context, flags, uint('renderbuffer')),
  clCreateFromGLTexture: makes('cl_mem', ...glTexture),
  clCreateFromGLTexture2D: makes('cl_mem', ...glTexture),
  clCreateFromGLTexture3D: makes('cl_mem', ...glTexture),
  clGetGLObjectInfo: status(memory, pointer('cl_uint', 'type'), pointer('cl_uint', 'name')),
  clGetGLTextureInfo: status(memory, ...query),
  clGetGLContextInfoKHR: status(contextProperties, ...query),
  clEnqueueAcquireGLObjects: status(queue, ...memories, ...waitList),
  clEnqueueReleaseGLObjects: status(queue, ...memories, ...waitList),
} satisfies Record<string, EntryPoint>;

export type EntryPointName = keyof typeof ENTRY_POINTS;
