import type { JobObject } from './job-object';

export interface KeptObject {
  readonly object: JobObject;
  /** For an input that no kernel writes: the file that it holds, which need not be read again. Absent with `persist`. */
  readonly file?: string;
}

/** What one run of a series hands to the next. */
export class KeptObjects {
  /** How many runs have been prepared. */
  frame = 0;
  private objects: ReadonlyMap<string, KeptObject> = new Map();

  get(name: string): KeptObject | undefined {
    return this.objects.get(name);
  }

  /** Keeps these instead, and gives the memory that it no longer answers for. */
  replace(objects: ReadonlyMap<string, KeptObject>): JobObject['memory'][] {
    const before = this.memories();
    this.objects = objects;
    this.frame++;
    const after = this.memories();
    return before.filter((memory) => !after.includes(memory));
  }

  dispose(): void {
    for (const memory of this.memories()) memory.dispose();
    this.objects = new Map();
  }

  private memories(): JobObject['memory'][] {
    return [...this.objects.values()].map(({ object }) => object.memory);
  }
}
