export { isChild, serveParent, startChild } from '../../../apps/cli/src/workers/child-process';
export { type Answer, Restartable } from '../../../apps/cli/src/workers/restartable';
export { type BrowserPage, CHROMIUM_FLAGS, chromium, openPage, type PageOptions } from './browser';
export { cCompiler, runCProgram } from './c-program';
export { darktable, piglit } from './corpora';
export {
  createBackend,
  type DeviceName,
  describeOnDevices,
  openContext,
  pocl,
  type TestDevice,
  webgpu,
} from './devices';
export { emscripten, emscriptenEnvironment } from './emscripten';
export { type FirefoxPage, firefox, launchFirefox, openFirefoxPage, xvfb } from './firefox';
export { expectMatch } from './match';
export { CORRECT_KERNELS, faultyLine, MISTAKES, runMistake } from './mistakes';
export { describeWith, lavapipe, longRun, type Need, PYTHON, program, pythonModule } from './needs';
export { type Random, seededRandom } from './random';
export { CACHE_DIRECTORY, REPOSITORY_ROOT } from './repository';
export { count, openDevice, required, suiteCommand } from './suite-command';
export { failuresOf, type Result, type Verdict, verdictOf } from './suite-result';
export {
  matchesRead,
  matchesStore,
  type ReadProbe,
  readVectors,
  type StoreProbe,
  storeVectors,
  type VectorSet,
} from './vectors';
