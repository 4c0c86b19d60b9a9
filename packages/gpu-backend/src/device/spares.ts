/** Device memory that is no longer in use, kept for a while: allocating it again would cost more than filling it. */

const KEEP_MS = 5000;

interface Spare<Item> {
  readonly kind: string;
  readonly item: Item;
  readonly bytes: number;
  readonly keptAt: number;
}

/** Items of one `kind` can stand in for each other. */
export class Spares<Item> {
  /** Both are in order of age, the oldest first. */
  private readonly all = new Set<Spare<Item>>();
  private readonly byKind = new Map<string, Spare<Item>[]>();
  private bytes = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private limitBytes: number,
    private readonly destroy: (item: Item) => void,
  ) {}

  take(kind: string): Item | undefined {
    const newest = this.byKind.get(kind)?.at(-1);
    if (newest) this.remove(newest);
    return newest?.item;
  }

  keep(kind: string, item: Item, bytes: number): void {
    const spare = { kind, item, bytes, keptAt: performance.now() };
    this.all.add(spare);
    const alike = this.byKind.get(kind);
    if (alike) alike.push(spare);
    else this.byKind.set(kind, [spare]);
    this.bytes += bytes;
    this.shrinkTo(this.limitBytes);
    this.scheduleExpiry();
  }

  shrinkTo(bytes: number): void {
    this.destroyOldestWhile(() => this.bytes > bytes);
  }

  /** What it is given from now on is destroyed at once. */
  dispose(): void {
    clearTimeout(this.timer);
    this.limitBytes = 0;
    this.shrinkTo(0);
  }

  private scheduleExpiry(): void {
    if (this.timer !== undefined || this.all.size === 0) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.destroyOldestWhile(({ keptAt }) => performance.now() - keptAt >= KEEP_MS);
      this.scheduleExpiry();
    }, KEEP_MS);
    // In Node, a pending timer would keep the process alive.
    this.timer.unref?.();
  }

  private destroyOldestWhile(condition: (oldest: Spare<Item>) => boolean): void {
    for (const spare of this.all) {
      if (!condition(spare)) return;
      this.remove(spare);
      this.destroy(spare.item);
    }
  }

  private remove(spare: Spare<Item>): void {
    const alike = this.byKind.get(spare.kind) as Spare<Item>[];
    alike.splice(alike.indexOf(spare), 1);
    if (alike.length === 0) this.byKind.delete(spare.kind);
    this.all.delete(spare);
    this.bytes -= spare.bytes;
  }
}
