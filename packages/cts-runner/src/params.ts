/** The axes of a test, from which its cases are made. */

/** A case's parameters. Their text is part of its query, so none holds a comma, a colon or a space. */
export type Params = Readonly<Record<string, string | number | boolean>>;

/** A list of cases, made only when it is iterated. */
export class ParamsBuilder<P extends Params> implements Iterable<P> {
  readonly #generate: () => Iterable<P>;

  constructor(generate: () => Iterable<P>) {
    this.#generate = generate;
  }

  /** Crosses every case with every value. A function gives the values for each case. */
  combine<Key extends string, const Value extends Params[string]>(
    key: Key,
    values: readonly Value[] | ((params: P) => readonly Value[]),
  ): ParamsBuilder<P & Record<Key, Value>> {
    const valuesFor = typeof values === 'function' ? values : () => values;
    return new ParamsBuilder(() =>
      [...this].flatMap((p) => valuesFor(p).map((value) => ({ ...p, [key]: value }) as P & Record<Key, Value>)),
    );
  }

  filter(keep: (params: P) => boolean): ParamsBuilder<P> {
    return new ParamsBuilder(() => [...this].filter(keep));
  }

  [Symbol.iterator](): Iterator<P> {
    return this.#generate()[Symbol.iterator]();
  }
}

/** One case with no parameters, to be combined. */
export function params(): ParamsBuilder<Record<never, never>> {
  return new ParamsBuilder(() => [{}]);
}
