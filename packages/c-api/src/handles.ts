/** The objects behind the handles that a program holds, and their lifetimes. */
import { type ErrorCode, OpenClError } from '@texelcl/formats';
import type { HandleSpace } from './host';
import { hex } from './host-values';

/** A kind of object: its class, with its C type and the code that a bad handle to it gets. */
export type Kind<T> = (abstract new (...args: never[]) => T) & { readonly cType: string; readonly invalid: ErrorCode };

/** A freed slot rests until this many others are free, so that a stale handle is nearly always refused. */
const RESTING_SLOTS = 1024;

export class HandleTable {
  readonly #objects: (ClObject | undefined)[] = [];
  #freed: number[] = [];
  #reusable: number[] = [];

  constructor(readonly space: HandleSpace) {}

  /** How many objects are alive. */
  get count(): number {
    return this.#objects.length - this.#freed.length - this.#reusable.length;
  }

  add(object: ClObject): number {
    const isFull = this.#objects.length === this.space.slots;
    if (this.#reusable.length === 0 && (this.#freed.length > 2 * RESTING_SLOTS || isFull)) {
      this.#reusable = this.#freed.splice(0, RESTING_SLOTS).reverse();
    }
    const slot = this.#reusable.pop() ?? this.#objects.length;
    if (slot === this.space.slots) {
      throw new OpenClError('CL_OUT_OF_HOST_MEMORY', `${slot} objects are alive, which is the limit; release some`);
    }
    this.#objects[slot] = object;
    return slot;
  }

  remove(slot: number): void {
    this.#objects[slot] = undefined;
    this.#freed.push(slot);
  }

  get<T extends ClObject>(kind: Kind<T>, handle: number, code: ErrorCode = kind.invalid): T {
    const slot = this.space.slotOf(handle);
    const object = slot < 0 ? undefined : this.#objects[slot];
    if (object instanceof kind && object.alive) return object;
    throw new OpenClError(code, `${hex(handle)} is no live ${kind.cType}`);
  }
}

/**
 * An object lives while the program has a reference to it or we hold it: a kernel holds its program, and a callback that
 * has not yet run holds its event.
 */
export abstract class ClObject {
  readonly handle: number;
  /** The program's own. */
  references = 1;
  #holds = 0;
  readonly #slot: number;
  readonly #table: HandleTable;
  readonly #held: readonly ClObject[];

  /** It holds each of `held` for as long as it lives. */
  constructor(table: HandleTable, held: readonly ClObject[]) {
    this.#table = table;
    this.#slot = table.add(this);
    this.handle = table.space.open(this.#slot);
    this.#held = held;
    for (const object of held) object.hold();
  }

  get alive(): boolean {
    return this.references + this.#holds > 0;
  }

  retain(): void {
    this.references++;
  }

  release(): void {
    if (this.references === 0) {
      const { invalid, cType } = this.constructor as Kind<this>;
      throw new OpenClError(invalid, `the ${cType} ${hex(this.handle)} has been released more often than retained`);
    }
    this.references--;
    this.#endIfUnused();
  }

  hold(): void {
    this.#holds++;
  }

  letGo(): void {
    this.#holds--;
    this.#endIfUnused();
  }

  /** See `HandleSpace.describe`. */
  protected describe(traits: number, rules: readonly number[] = []): void {
    this.#table.space.describe?.(this.#slot, traits, rules);
  }

  /** Frees what the object owns. Until a promise resolves, its handle is not reused and it keeps what it holds. */
  protected destroy(): void | Promise<void> {}

  #endIfUnused(): void {
    if (this.alive) return;
    this.describe(0);
    const destroying = this.destroy();
    if (destroying) void destroying.then(() => this.#end());
    else this.#end();
  }

  #end(): void {
    this.#table.remove(this.#slot);
    for (const object of this.#held) object.letGo();
  }
}
