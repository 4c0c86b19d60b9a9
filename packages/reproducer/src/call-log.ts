import { type ImageDescriptor, imageDescriptor } from '@texelcl/formats';
import { cData } from './c-text';
import type { RecordedCall } from './program';

/** Host memory that a call filled. */
export interface Fetched {
  readonly data: Uint8Array;
  readonly call: RecordedCall;
  /** The C pointer to a byte of `data`. */
  pointerTo(offset: number): string;
}

/** The statements round a call, and the arrays that they need. */
export interface Code {
  readonly statements: readonly string[];
  /** By name, each with the size of the memory that it starts. */
  readonly data?: readonly (readonly [name: string, bytes: Uint8Array, size?: number])[];
}

interface Answer {
  /** A C expression for it. */
  readonly value: string;
  readonly call: RecordedCall;
  /** That call, for this answer alone. */
  readonly text: string;
}

/** Stands for that of an image that was made before the log began. */
const UNKNOWN_DESCRIPTOR = { format: { order: 'RGBA', type: 'UNORM_INT8' }, width: 1, height: 1 } as const;

/** The calls that a C program would make for a back end's requests, and the names of its variables. */
export class CallLog {
  readonly calls: RecordedCall[] = [];
  /** @internal */
  readonly fetched: Fetched[] = [];
  /** @internal */
  readonly answers = new Map<string, Answer>();
  readonly #onCall: ((call: RecordedCall) => void) | undefined;
  readonly #counts = new Map<string, number>();
  readonly #names = new Map<unknown, string>();
  readonly #descriptors = new Map<unknown, ImageDescriptor>();
  #replayable: boolean;

  /** Without `withData` the log is cheap, and holds only the text of each call. `onCall` is told before the device is. */
  constructor(options: { readonly withData?: boolean; readonly onCall?: (call: RecordedCall) => void } = {}) {
    this.#replayable = options.withData ?? false;
    this.#onCall = options.onCall;
  }

  /** Whether it keeps data, and has seen the making of every object that its calls use. */
  get replayable(): boolean {
    return this.#replayable;
  }

  /** @internal */
  add(text: string, codeOf: (text: string) => Code, passive = false): RecordedCall {
    let call: RecordedCall = { text, passive };
    if (this.#replayable) {
      const { statements, data = [] } = codeOf(text);
      const arrays = data.map((each) => cData(...each));
      const definitions = arrays.map(({ definition }) => definition).join('\n\n') || undefined;
      call = {
        ...call,
        statements: [...arrays.map(({ statement }) => statement), ...statements].join('\n'),
        definitions,
      };
    }
    this.calls.push(call);
    this.#onCall?.(call);
    return call;
  }

  /** @internal */
  addCreation(type: string, variable: string, text: string, data?: Code['data']): void {
    this.add(`${variable} = ${text}`, () => ({ statements: [`${type} ${variable} = CREATE(${text});`], data }));
  }

  /**
   * Each query is the name of an answer and its C constant. `helper` is the C function that asks with `functionName`.
   * @internal
   */
  addQueries(helper: string, functionName: string, object: string, queries: readonly string[][]): void {
    const value = (query: string): string => `${helper}(${object}, ${query})`;
    const call = this.add(`${functionName}(${object}, ...)`, () => ({
      statements: queries.map(([, query]) => `${value(query)};`),
    }));
    for (const [name, query] of queries)
      this.answers.set(name, { value: value(query), call, text: `${functionName}(${object}, ${query}, ...)` });
  }

  /**
   * The next of `buffer1`, `buffer2` and so on.
   * @internal
   */
  newName(kind: string): string {
    const count = (this.#counts.get(kind) ?? 0) + 1;
    this.#counts.set(kind, count);
    return `${kind}${count}`;
  }

  /** @internal */
  name(object: unknown, name: string): void {
    this.#names.set(object, name);
  }

  /** @internal */
  nameOf(object: unknown): string {
    if (!this.#names.has(object)) this.#replayable = false;
    return this.#names.get(object) ?? 'earlier_object';
  }

  /**
   * The variable of a program, kernel or sampler, which `declare` logs the making of when it is first needed.
   * @internal
   */
  declareOnce(key: unknown, kind: string, declare: (name: string) => void): string {
    if (!this.#names.has(key)) {
      this.name(key, this.newName(kind));
      declare(this.nameOf(key));
    }
    return this.nameOf(key);
  }

  /** @internal */
  describe(image: unknown, descriptor: ImageDescriptor): void {
    this.#descriptors.set(image, descriptor);
  }

  /** @internal */
  descriptorOf(image: unknown): ImageDescriptor {
    return this.#descriptors.get(image) ?? imageDescriptor(UNKNOWN_DESCRIPTOR);
  }
}
