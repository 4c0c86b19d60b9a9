import type { Backend, Driver } from '@texelcl/runtime';
import type { CallLog } from './call-log';
import { logCommand, logMapImage } from './commands';
import { type KernelSource, logBuild, logSamplerQuery } from './kernels';
import { logCreateBuffer, logCreateImage, logCreateSubBuffer, logImageQuery } from './memory';

/** The same back end, with each request logged before it is passed on. `currentLog` may give a new log for each piece of work. */
export function recordCalls(backend: Backend, currentLog: () => CallLog): Backend {
  const kernels = new Map<unknown, KernelSource>();
  const sourceOf = (handle: unknown): KernelSource => kernels.get(handle) as KernelSource;
  return overridden<Backend>(backend, {
    createBuffer: (request) => logCreateBuffer(currentLog(), request, () => backend.createBuffer(request)),
    createSubBuffer: (...args) => logCreateSubBuffer(currentLog(), ...args, () => backend.createSubBuffer(...args)),
    createImage: (request) => logCreateImage(currentLog(), request, () => backend.createImage(request), backend.limits),
    async buildProgram(program) {
      logBuild(currentLog(), program);
      const built = await backend.buildProgram(program);
      for (const { handle, reflection } of built.kernels) kernels.set(handle, { program, name: reflection.name });
      return built;
    },
    submit(command, ...rest) {
      logCommand(currentLog(), command.kind === 'launch' ? { ...command, kernel: sourceOf(command.kernel) } : command);
      return backend.submit(command, ...rest);
    },
    driver: backend.driver && recordDriver(backend.driver, currentLog),
  });
}

function recordDriver(driver: Driver, currentLog: () => CallLog): Driver {
  return overridden<Driver>(driver, {
    imageInfo(image) {
      logImageQuery(currentLog(), image);
      return driver.imageInfo(image);
    },
    samplerInfo(state) {
      logSamplerQuery(currentLog(), state);
      return driver.samplerInfo(state);
    },
    mapImage: (...args) => logMapImage(currentLog(), ...args, () => driver.mapImage(...args)),
  });
}

/** A proxy keeps the object's class, and whatever optional methods it has. */
function overridden<T extends object>(object: T, members: Partial<T>): T {
  return new Proxy(object, {
    get(_, key) {
      const value: unknown = Reflect.get(Object.hasOwn(members, key) ? members : object, key);
      return typeof value === 'function' ? value.bind(object) : value;
    },
  });
}
