/** Optional features that the device lacks, with the codes of the OpenCL API's "OpenCL 3.0 Backwards Compatibility". */
import { type ErrorCode, OpenClError } from '@texelcl/formats';
import type { ClObject, Kind } from '../handles';
import { ClContext } from '../objects/context';
import { ClKernel } from '../objects/kernel';
import { ClProgram } from '../objects/program';
import { ClQueue } from '../objects/queue';
import type { Platform } from '../platform';
import type { Calls, Implementation } from './implementation';

/** `first` is the kind of the call's first argument, which is checked as usual. */
function lacks(
  feature: string,
  first?: Kind<ClObject> | 'device',
  code: ErrorCode = 'CL_INVALID_OPERATION',
): Implementation {
  return (platform: Platform, handle: number): never => {
    if (first === 'device') platform.assertDevice(handle);
    else if (first) platform.objects.get(first, handle);
    throw new OpenClError(code, `texelcl has no ${feature}`);
  };
}

const SVM = 'shared virtual memory';
const GL = 'sharing with OpenGL in its C API';
const svmCommand = lacks(SVM, ClQueue);
const glContext = lacks(GL, undefined, 'CL_INVALID_CONTEXT');
const glObject = lacks(GL, undefined, 'CL_INVALID_GL_OBJECT');

export const ABSENT_CALLS = {
  clCreateSubDevices: lacks('sub-devices', 'device', 'CL_INVALID_VALUE'),
  clGetDeviceAndHostTimer: lacks('timer in step with the host', 'device'),
  clGetHostTimer: lacks('timer in step with the host', 'device'),
  clSetDefaultDeviceCommandQueue: lacks('queues on the device', ClContext),
  clCreatePipe: lacks('pipes', ClContext),
  clGetPipeInfo: lacks('pipes', undefined, 'CL_INVALID_MEM_OBJECT'),
  clCreateProgramWithIL: lacks('SPIR-V', ClContext),
  clSetProgramSpecializationConstant: lacks('SPIR-V', ClProgram),
  clSetProgramReleaseCallback: lacks('destructors of program-scope variables', ClProgram),
  clGetKernelSubGroupInfo: lacks('sub-groups', ClKernel),
  clGetKernelSubGroupInfoKHR: lacks('sub-groups', ClKernel),
  clEnqueueNativeKernel: lacks('native kernels', ClQueue),
  clSVMAlloc: lacks(SVM),
  clSVMFree() {},
  clSetKernelArgSVMPointer: lacks(SVM, ClKernel),
  clSetKernelExecInfo: lacks(SVM, ClKernel),
  clEnqueueSVMFree: svmCommand,
  clEnqueueSVMMemcpy: svmCommand,
  clEnqueueSVMMemFill: svmCommand,
  clEnqueueSVMMap: svmCommand,
  clEnqueueSVMUnmap: svmCommand,
  clEnqueueSVMMigrateMem: svmCommand,
  clCreateFromGLBuffer: glContext,
  clCreateFromGLRenderbuffer: glContext,
  clCreateFromGLTexture: glContext,
  clCreateFromGLTexture2D: glContext,
  clCreateFromGLTexture3D: glContext,
  clEnqueueAcquireGLObjects: glContext,
  clEnqueueReleaseGLObjects: glContext,
  clGetGLObjectInfo: glObject,
  clGetGLTextureInfo: glObject,
  clGetGLContextInfoKHR: lacks(GL),
} satisfies Calls;
