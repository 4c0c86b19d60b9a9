import { OpenClError } from '@texelcl/formats';
import type { DeviceInfo, Limits } from '@texelcl/runtime';
import { DEVICE, DEVICE_TYPE, PLATFORM } from './constants';
import { type Handle, type Library, loadLibrary } from './library';

export interface Device {
  readonly cl: Library;
  readonly platform: Handle;
  readonly id: Handle;
  readonly info: DeviceInfo;
}

const MAX_LISTED = 64;

/** The devices of every installed driver: none, where there is no driver or no loader. */
export async function listOpenClDevices(): Promise<DeviceInfo[]> {
  try {
    return (await findDevices()).map((device) => device.info);
  } catch (error) {
    if (error instanceof OpenClError && error.code === 'CL_PLATFORM_NOT_FOUND_KHR') return [];
    throw error;
  }
}

export async function chooseDevice(name = ''): Promise<Device> {
  const devices = await findDevices();
  const matching = (text: (info: DeviceInfo) => string): Device[] =>
    devices.filter(({ info }) => text(info).toLowerCase().includes(name.toLowerCase()));
  // Drivers come first, because every CPU driver names its device after the same processor.
  const byDriver = matching((info) => info.driver);
  const matches = byDriver.length > 0 ? byDriver : matching((info) => `${info.name} (${info.driver})`);
  if (matches.length === 1) return matches[0];
  if (devices.length === 0) {
    throw new OpenClError(
      'CL_DEVICE_NOT_FOUND',
      "there is no OpenCL device; install a driver, such as Debian's pocl-opencl-icd",
    );
  }
  const problem =
    name === ''
      ? 'give part of the name of an OpenCL device'
      : `${matches.length || 'no'} OpenCL devices match '${name}'`;
  const list = devices.map(({ info }) => `\n  ${info.name} (${info.driver})`).join('');
  throw new OpenClError('CL_DEVICE_NOT_FOUND', `${problem}; the devices are:${list}`);
}

async function findDevices(): Promise<Device[]> {
  const cl = await loadLibrary();
  // Both calls return an error for "none", and leave the count at 0.
  const list = (name: 'clGetPlatformIDs' | 'clGetDeviceIDs', ...args: unknown[]): Handle[] => {
    const [handles, count] = [new BigUint64Array(MAX_LISTED), new Uint32Array(1)];
    cl.status(name, ...args, MAX_LISTED, handles, count);
    return [...handles.subarray(0, count[0])];
  };
  return list('clGetPlatformIDs').flatMap((platform) =>
    list('clGetDeviceIDs', platform, DEVICE_TYPE.ALL).map((id) => ({
      cl,
      platform,
      id,
      info: describe(cl, platform, id),
    })),
  );
}

function describe(cl: Library, platform: Handle, id: Handle): DeviceInfo {
  const text = (name: number): string => cl.queryText('clGetDeviceInfo', id, name);
  const platformName = cl.queryText('clGetPlatformInfo', platform, PLATFORM.NAME);
  // The version reads "OpenCL 3.0 PoCL 7.1 Linux, Release, ...", of which the words before the comma name the driver.
  const [platformVersion] = cl.queryText('clGetPlatformInfo', platform, PLATFORM.VERSION).split(',');
  return {
    backend: 'opencl',
    name: text(DEVICE.NAME),
    vendor: text(DEVICE.VENDOR),
    driver: `${platformName}, ${platformVersion.replace(/\s+/g, ' ')}, driver ${text(DEVICE.DRIVER_VERSION)}`,
    type: cl.queryNumber('clGetDeviceInfo', id, DEVICE.TYPE) & DEVICE_TYPE.CPU ? 'cpu' : 'gpu',
    version: text(DEVICE.VERSION).split(' ')[1],
    extensions: text(DEVICE.EXTENSIONS).split(/\s+/).filter(Boolean),
  };
}

export function deviceLimits(device: Device): Limits {
  const { cl, id } = device;
  const number = (name: number): number => cl.queryNumber('clGetDeviceInfo', id, name);
  return {
    image2dMaxWidth: number(DEVICE.IMAGE2D_MAX_WIDTH),
    image2dMaxHeight: number(DEVICE.IMAGE2D_MAX_HEIGHT),
    image3dMaxWidth: number(DEVICE.IMAGE3D_MAX_WIDTH),
    image3dMaxHeight: number(DEVICE.IMAGE3D_MAX_HEIGHT),
    image3dMaxDepth: number(DEVICE.IMAGE3D_MAX_DEPTH),
    imageMaxArraySize: number(DEVICE.IMAGE_MAX_ARRAY_SIZE),
    imageMaxBufferSize: number(DEVICE.IMAGE_MAX_BUFFER_SIZE),
    imagePitchAlignment: optionalNumber(device, DEVICE.IMAGE_PITCH_ALIGNMENT) || 1,
    subBufferAlignmentBytes: number(DEVICE.MEM_BASE_ADDR_ALIGN) / 8,
    maxWorkGroupSize: number(DEVICE.MAX_WORK_GROUP_SIZE),
    maxWorkItemSizes: cl.querySizes('clGetDeviceInfo', id, DEVICE.MAX_WORK_ITEM_SIZES),
    localMemoryBytes: number(DEVICE.LOCAL_MEM_SIZE),
    maxObjectBytes: number(DEVICE.MAX_MEM_ALLOC_SIZE),
  };
}

/** A `cl_uint` that OpenCL 1.2 does not have, for which such a driver gives 0. */
export function optionalNumber({ cl, id }: Device, name: number): number {
  const value = new Uint32Array(1);
  cl.status('clGetDeviceInfo', id, name, value.byteLength, value, null);
  return value[0];
}
