import { OpenClError } from '@texelcl/formats';
import type { BuiltProgram } from '@texelcl/runtime/internal';
import { CL } from '../constants';
import type { Executable } from '../executable';
import { ClObject } from '../handles';
import { encodeBinary, type ProgramBinary } from '../program-binary';
import type { ClContext } from './context';

export class ClProgram extends ClObject {
  static readonly cType = 'cl_program';
  static readonly invalid = 'CL_INVALID_PROGRAM';
  /** These are of the latest build, compilation or link. */
  status: number = CL.BUILD_NONE;
  options = '';
  log = '';
  /** It cannot be built again while it has kernels. */
  kernelCount = 0;
  binary: ProgramBinary | undefined;
  #built: BuiltProgram | undefined;
  #binaryBytes: Uint8Array | undefined;

  /** `source` is the bytes that the program gave, for `CL_PROGRAM_SOURCE`. */
  constructor(
    readonly context: ClContext,
    readonly origin: 'source' | 'binary' | 'link',
    readonly source: Uint8Array = new Uint8Array(0),
  ) {
    super(context.platform.objects, [context]);
  }

  /** Hosts ask for the size and then for the bytes, so they are kept. */
  get binaryBytes(): Uint8Array {
    this.#binaryBytes ??= this.binary ? encodeBinary(this.binary) : new Uint8Array(0);
    return this.#binaryBytes;
  }

  get executable(): Executable {
    if (this.binary && this.#built) return { binary: this.binary, built: this.#built };
    throw new OpenClError('CL_INVALID_PROGRAM_EXECUTABLE', 'the program has not been built');
  }

  get variableBytes(): number {
    return this.#built?.variables?.bytes ?? 0;
  }

  replaceContents({ binary, built }: Partial<Executable>): void {
    if (this.#built) this.context.platform.session.release(this.#built);
    this.binary = binary;
    this.#built = built;
    this.#binaryBytes = undefined;
  }

  protected override destroy(): void {
    this.replaceContents({});
  }
}
