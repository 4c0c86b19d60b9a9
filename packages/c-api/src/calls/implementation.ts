import { OpenClError } from '@texelcl/formats';
import type { ClObject, Kind } from '../handles';
import { writeArray } from '../host-values';
import { answer, type Queries, type QueryArguments } from '../info';
import type { Platform } from '../platform';
import type { EntryPointName } from '../table/entry-points';

/**
 * One function of the API. Its arguments are those of its entry point. It gives the handle or pointer that it makes, if
 * it makes one, and throws `OpenClError` to fail. It gives a promise only if the program has to wait.
 */
export type Implementation =
  | ((platform: Platform, ...args: number[]) => number | Promise<number>)
  | ((platform: Platform, ...args: number[]) => void | Promise<void>);

export type Calls = Partial<Record<EntryPointName, Implementation>>;

/** A call fails, and still gives an object: a link, whose log the program will want. */
export class FailureWithObject extends OpenClError {
  constructor(
    cause: OpenClError,
    readonly handle: number,
  ) {
    super(cause.code, cause.detail, { cause });
  }
}

export function retainCall<T extends ClObject>(kind: Kind<T>): Implementation {
  return ({ objects }: Platform, handle: number) => objects.get(kind, handle).retain();
}

export function releaseCall<T extends ClObject>(kind: Kind<T>): Implementation {
  return ({ objects }: Platform, handle: number) => objects.get(kind, handle).release();
}

export function queryCall<T extends ClObject>(kind: Kind<T>, queries: Queries<T>): Implementation {
  return ({ host, objects }: Platform, handle: number, ...query: QueryArguments) =>
    answer(host, queries, objects.get(kind, handle), query);
}

/** The last three parameters of a call that lists things. */
export type ListArguments = [room: number, entries: number, countReturned: number];

/** For the lists of platforms and of devices. */
export function listOne({ host }: Platform, handle: number, [, entries, countReturned]: ListArguments): void {
  writeArray(host, entries, [handle]);
  writeArray(host, countReturned, [1], 4);
}
