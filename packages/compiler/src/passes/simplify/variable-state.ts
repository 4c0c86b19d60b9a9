import type { Value, Variable } from '../../ir/nodes';

/** What one path has done to the variables since some mark. `undefined` is a value that is not known. */
export type Changes = ReadonlyMap<Variable, Value | undefined>;

/** The value that each variable is known to hold at the point being built. A log of changes lets a branch be undone. */
export class VariableState {
  private readonly current = new Map<Variable, Value | undefined>();
  private readonly log: { readonly variable: Variable; readonly before: Value | undefined }[] = [];

  get(variable: Variable): Value | undefined {
    return this.current.get(variable);
  }

  set(variable: Variable, value: Value | undefined): void {
    const before = this.current.get(variable);
    if (before === value) return;
    this.log.push({ variable, before });
    this.current.set(variable, value);
  }

  mark(): number {
    return this.log.length;
  }

  changesSince(mark: number): Changes {
    const changes = new Map<Variable, Value | undefined>();
    for (let index = mark; index < this.log.length; index++) {
      const { variable } = this.log[index];
      changes.set(variable, this.current.get(variable));
    }
    return changes;
  }

  undoTo(mark: number): void {
    for (const { variable, before } of this.log.splice(mark).reverse()) this.current.set(variable, before);
  }

  /** From the state at the paths' common start, moves to what holds after any of them. */
  join(paths: readonly Changes[], isVisible: (value: Value) => boolean): void {
    const changed = new Set<Variable>();
    for (const path of paths) for (const variable of path.keys()) changed.add(variable);
    for (const variable of changed) {
      const before = this.current.get(variable);
      const on = (path: Changes): Value | undefined => (path.has(variable) ? path.get(variable) : before);
      const value = on(paths[0]);
      const agreed = value && isVisible(value) && paths.every((path) => on(path) === value);
      this.set(variable, agreed ? value : undefined);
    }
  }
}
