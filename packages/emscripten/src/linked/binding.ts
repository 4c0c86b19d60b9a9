/** Turns the program's calls into the C API's, and their results into C's. */
import { type CApi, type CallResult, createCApi, ENTRY_POINTS, type EntryPointName } from '@texelcl/c-api';
import { CL, encodeIntegers, integerAt, readText } from '@texelcl/c-api/internal';
import { OpenClError } from '@texelcl/formats';
import { debug, environmentVariable } from '@texelcl/launch/internal';
import { createContext } from '@texelcl/runtime';
import { openBackend, type PageOptions } from './device';
import { HeapHost } from './heap-host';
import type { Program } from './program';
import { Turns } from './turns';

const CANVAS_EXTENSION = 'cl_texelcl_canvas';
const DRAW_IMAGE = 'clEnqueueDrawImageTEXELCL';

const NO_PLATFORM: CallResult = { status: new OpenClError('CL_PLATFORM_NOT_FOUND_KHR', '').status, value: 0 };
const REFUSED: CallResult = { status: new OpenClError('CL_INVALID_OPERATION', '').status, value: 0 };

export class Binding {
  readonly #program: Program;
  readonly #host: HeapHost;
  readonly #turns = new Turns();
  readonly #said = new Set<string>();
  #api: CApi | undefined;

  constructor(program: Program) {
    this.#program = program;
    this.#host = new HeapHost(program);
  }

  /** It never rejects: without a device the program runs, and finds no platform. */
  async open(options: PageOptions): Promise<void> {
    try {
      this.#api = createCApi(this.#host, createContext(await openBackend(options)), {
        fp64: options.fp64 ?? environmentVariable('TEXELCL_FP64') === '1',
        threads: options.threads ?? globalThis.navigator?.hardwareConcurrency,
        extensions: this.#hasCanvas ? [CANVAS_EXTENSION] : [],
        observer: { refusal: (name, error) => debug(`${name}: ${error.message}`) },
      });
    } catch (error) {
      this.#host.warn(`no OpenCL platform: ${(error as Error).message}`);
    }
  }

  /** For a function that never waits. `errorAddress` is its `errcode_ret`. */
  call(name: EntryPointName, args: readonly number[], errorAddress = 0): number {
    return this.#returned(name, this.#ask(name, args) as CallResult, errorAddress);
  }

  /** Gives a promise only if the program has to wait. */
  callOrWait(name: EntryPointName, args: readonly number[], errorAddress = 0): number | Promise<number> {
    const result = this.#ask(name, args);
    const mustWait = result instanceof Promise;
    const isPolling = name === 'clGetEventInfo' && this.#isSpinning(args, result as CallResult);
    const givesWay = (name === 'clFinish' || name === 'clWaitForEvents') && this.#turns.isOverdue;
    if (!mustWait && !isPolling && !givesWay) return this.#returned(name, result, errorAddress);
    if (this.#host.isInCallback || this.#program.isAsleep()) {
      if (mustWait)
        this.#sayOnce(`${name} cannot wait in a callback, or while the program waits elsewhere; use an event`);
      return this.#returned(name, mustWait ? REFUSED : result, errorAddress);
    }
    return this.#after(result, isPolling).then((final) => this.#returned(name, final, errorAddress));
  }

  drawImage(queue: number, image: number, selector: number, count: number, list: number, event: number): number {
    if (!this.#api) return this.#unavailable(DRAW_IMAGE).status;
    const canvas = selector
      ? this.#find(readText(this.#host, selector))
      : (this.#program.canvas() ?? this.#find('canvas'));
    if (!canvas)
      this.#sayOnce(`${DRAW_IMAGE}: there is no canvas '${readText(this.#host, selector) || 'Module.canvas'}'`);
    return this.#api.drawImage(canvas, [queue, image, count, list, event]).status;
  }

  /** Explains JSPI's own error. */
  reportRefusedWait(name: string): void {
    this.#sayOnce(
      `${name} has to wait, but under JSPI only main and the functions in -sJSPI_EXPORTS can. ` +
        "For a main-loop callback or -fexceptions, link with 'texelcl emcc-flags --asyncify'",
    );
  }

  get #hasCanvas(): boolean {
    return 'document' in globalThis || this.#program.canvas() !== undefined;
  }

  #find(selector: string): HTMLCanvasElement | undefined {
    try {
      return globalThis.document?.querySelector<HTMLCanvasElement>(selector) ?? undefined;
    } catch {
      // It is no selector.
      return undefined;
    }
  }

  #ask(name: EntryPointName, args: readonly number[]): CallResult | Promise<CallResult> {
    if (!this.#api) {
      if (name === 'clGetPlatformIDs' && args[2]) this.#host.write(args[2], encodeIntegers([0], 4));
      return this.#unavailable(name);
    }
    if (name === 'clGetExtensionFunctionAddress' || name === 'clGetExtensionFunctionAddressForPlatform') {
      const isOurs = this.#hasCanvas && readText(this.#host, args[args.length - 1]) === DRAW_IMAGE;
      return { status: CL.SUCCESS, value: isOurs ? this.#program.drawImageAddress() : 0 };
    }
    return this.#api.call(name, args);
  }

  #unavailable(name: string): CallResult {
    if (this.#program.isMainThread) return NO_PLATFORM;
    this.#sayOnce(`${name} was called on another thread; make every OpenCL call on the thread that runs main`);
    return REFUSED;
  }

  #isSpinning([event, query, , answer]: readonly number[], { status }: CallResult): boolean {
    if (status !== CL.SUCCESS || query !== CL.EVENT_COMMAND_EXECUTION_STATUS || answer === 0) return false;
    const state = integerAt(this.#host.read(answer, 4), 0, 4) | 0;
    return state > CL.COMPLETE && this.#turns.isSpinningOn(event);
  }

  async #after(waiting: CallResult | Promise<CallResult>, needsTurn: boolean): Promise<CallResult> {
    const result = await waiting;
    if (needsTurn || this.#turns.isOverdue) await this.#turns.next();
    // Programs often look at what a callback did as soon as their wait is over.
    this.#host.runCallbacks();
    return result;
  }

  #returned(name: EntryPointName, { status, value }: CallResult, errorAddress: number): number {
    if (errorAddress !== 0) this.#host.write(errorAddress, encodeIntegers([status], 4));
    return ENTRY_POINTS[name].errors === 'result' ? status : value;
  }

  #sayOnce(line: string): void {
    if (!this.#said.has(line)) this.#host.warn(line);
    this.#said.add(line);
  }
}
