/** Building, compiling and linking. Each finishes before it returns, and a callback then follows. */
import { CompileError } from '@texelcl/compiler';
import { type ErrorCode, OpenClError } from '@texelcl/formats';
import { CL } from '../constants';
import { buildExecutable, compileObject, type Executable, filesOf, loadExecutable } from '../executable';
import { assertPointer, decodeText, readArray, readText } from '../host-values';
import { ClContext, type Notify, optionalNotify } from '../objects/context';
import { ClProgram } from '../objects/program';
import type { Platform } from '../platform';
import type { ProgramBinary } from '../program-binary';
import { type Calls, FailureWithObject } from './implementation';

/** The codes of one of the three calls. */
interface Codes {
  readonly badOptions: ErrorCode;
  readonly failure: ErrorCode;
}

const BUILD: Codes = { badOptions: 'CL_INVALID_BUILD_OPTIONS', failure: 'CL_BUILD_PROGRAM_FAILURE' };
const COMPILE: Codes = { badOptions: 'CL_INVALID_COMPILER_OPTIONS', failure: 'CL_COMPILE_PROGRAM_FAILURE' };
const LINK: Codes = { badOptions: 'CL_INVALID_LINKER_OPTIONS', failure: 'CL_LINK_PROGRAM_FAILURE' };

/** All but the first only allow optimisations, and are ignored. */
const LINK_OPTIONS = [
  '-create-library',
  '-enable-link-options',
  '-cl-denorms-are-zero',
  '-cl-no-signed-zeros',
  '-cl-no-signed-zeroes',
  '-cl-unsafe-math-optimizations',
  '-cl-finite-math-only',
  '-cl-fast-relaxed-math',
  '-cl-no-subgroup-ifp',
  '-cl-kernel-arg-info',
  '-g',
];

export const BUILD_CALLS = {
  clBuildProgram(
    platform,
    handle: number,
    count: number,
    devices: number,
    optionText: number,
    notify: number,
    userData: number,
  ) {
    const { host } = platform;
    const program = platform.objects.get(ClProgram, handle);
    platform.assertDevices(count, devices, 'optional');
    const callback = optionalNotify(notify, userData);
    const options = readText(host, optionText);
    if (program.origin === 'link')
      throw new OpenClError('CL_INVALID_OPERATION', 'a program that clLinkProgram made cannot be built');
    const { binary } = program;
    const attempt = new Attempt(program, options, BUILD, callback);
    if (binary && program.origin === 'binary') return attempt.finishWith(loadExecutable(platform, binary));
    const unit = { source: sourceText(program), options, headers: {} };
    return attempt.finishWith(buildExecutable(platform, [unit], (path) => host.readFile(path)));
  },

  clCompileProgram(
    platform,
    handle: number,
    count: number,
    devices: number,
    optionText: number,
    headerCount: number,
    headerList: number,
    nameList: number,
    notify: number,
    userData: number,
  ) {
    const program = platform.objects.get(ClProgram, handle);
    platform.assertDevices(count, devices, 'optional');
    const callback = optionalNotify(notify, userData);
    const headers = readHeaders(platform, headerCount, headerList, nameList);
    const options = readText(platform.host, optionText);
    if (program.origin !== 'source')
      throw new OpenClError('CL_INVALID_OPERATION', 'the program has no source to compile');
    const attempt = new Attempt(program, options, COMPILE, callback);
    try {
      const { binary, log } = compileObject(platform, { source: sourceText(program), options, headers });
      attempt.succeed({ binary }, log);
    } catch (error) {
      attempt.fail(error);
    }
  },

  async clLinkProgram(
    platform,
    handle: number,
    count: number,
    devices: number,
    optionText: number,
    inputCount: number,
    inputList: number,
    notify: number,
    userData: number,
  ) {
    const context = platform.objects.get(ClContext, handle);
    platform.assertDevices(count, devices, 'optional');
    const callback = optionalNotify(notify, userData);
    const library = joinInputs(platform, inputCount, inputList);
    const options = readText(platform.host, optionText);
    const makesLibrary = linkWords(options).includes('-create-library');
    const program = new ClProgram(context, 'link');
    const attempt = new Attempt(program, options, LINK, callback);
    try {
      if (makesLibrary) attempt.succeed({ binary: library }, '');
      else await attempt.finishWith(buildExecutable(platform, library.units, filesOf(library)));
    } catch (error) {
      throw error instanceof OpenClError ? new FailureWithObject(error, program.handle) : error;
    }
    return program.handle;
  },
} satisfies Calls;

/** One run of the compiler on a program, from its start to the callback. */
class Attempt {
  constructor(
    private readonly program: ClProgram,
    options: string,
    private readonly codes: Codes,
    private readonly callback: Notify | undefined,
  ) {
    if (program.kernelCount > 0) throw new OpenClError('CL_INVALID_OPERATION', 'the program still has kernels');
    if (program.status === CL.BUILD_IN_PROGRESS)
      throw new OpenClError('CL_INVALID_OPERATION', 'the program is being built');
    program.status = CL.BUILD_IN_PROGRESS;
    program.options = options;
    program.hold();
  }

  finishWith(building: Promise<Executable>): Promise<void> {
    return building.then(
      (executable) => this.succeed(executable, executable.built.log),
      (error) => this.fail(error),
    );
  }

  succeed(contents: Partial<Executable>, log: string): void {
    this.program.replaceContents(contents);
    void this.#end(CL.BUILD_SUCCESS, log);
  }

  fail(error: unknown): never {
    const log = error instanceof Error ? error.message : String(error);
    if (this.program.origin !== 'binary') this.program.replaceContents({});
    void this.#end(CL.BUILD_ERROR, log);
    if (!(error instanceof OpenClError)) throw error;
    const hasBadOptions =
      error instanceof CompileError
        ? error.diagnostics.some(({ code }) => code === 'invalid-option')
        : error.code === 'CL_INVALID_BUILD_OPTIONS';
    throw new OpenClError(hasBadOptions ? this.codes.badOptions : this.codes.failure, error.detail, { cause: error });
  }

  async #end(status: number, log: string): Promise<void> {
    const { program, callback } = this;
    program.status = status;
    program.log = log;
    if (callback) await program.context.platform.host.callBack({ ...callback, kind: 'object', handle: program.handle });
    program.letGo();
  }
}

/** Programs often count a string's terminating zero in its length. */
function sourceText({ source }: ClProgram): string {
  return decodeText(source).replaceAll('\0', '');
}

/** Of two headers with one name, the first counts. */
function readHeaders(
  { host, objects }: Platform,
  count: number,
  programs: number,
  names: number,
): Record<string, string> {
  if ((count === 0) !== (programs === 0) || (count === 0) !== (names === 0)) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `the count of headers is ${count}, and their two lists must be null just if it is 0`,
    );
  }
  if (count === 0) return {};
  const texts = readArray(host, programs, count).map((handle) => sourceText(objects.get(ClProgram, handle)));
  const entries = readArray(host, names, count).map((address, index) => {
    assertPointer(address, `the name of header ${index}`);
    return [readText(host, address), texts[index]];
  });
  return Object.fromEntries(entries.reverse());
}

function joinInputs({ host, objects }: Platform, count: number, list: number): ProgramBinary {
  if (count === 0 || list === 0) throw new OpenClError('CL_INVALID_VALUE', 'no programs are given');
  const inputs = readArray(host, list, count).map((handle) => objects.get(ClProgram, handle));
  const binaries = inputs.map(({ binary }, index) => {
    if (binary && binary.type !== 'executable') return binary;
    throw new OpenClError('CL_INVALID_OPERATION', `input ${index} is neither a compiled object nor a library`);
  });
  const files = Object.fromEntries(binaries.flatMap((binary) => Object.entries(binary.files)));
  return { type: 'library', units: binaries.flatMap(({ units }) => units), files };
}

function linkWords(options: string): string[] {
  const words = options.split(/\s+/).filter(Boolean);
  const unknown = words.find((word) => !LINK_OPTIONS.includes(word));
  if (unknown) throw new OpenClError(LINK.badOptions, `'${unknown}' is no option of the linker`);
  if (words.includes('-enable-link-options') && !words.includes('-create-library')) {
    throw new OpenClError(LINK.badOptions, '-enable-link-options goes with -create-library');
  }
  return words;
}
