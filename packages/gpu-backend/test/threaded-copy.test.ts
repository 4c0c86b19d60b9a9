import { describe, expect, it, vi } from 'vitest';
import { oneRow, stridesAt } from '../src/memory/surface';
import { ThreadedCopier } from '../src/memory/threaded-copy';

describe('a copy on several threads', () => {
  const SIZE = 2 ** 22 + 3;
  const source = Buffer.alloc(SIZE, 'seven b');

  async function loadedCopier(): Promise<ThreadedCopier> {
    const copier = new ThreadedCopier();
    const usesThreads = () => copier.copy(source, stridesAt(0), new Uint8Array(SIZE), stridesAt(0), oneRow(SIZE));
    await vi.waitUntil(() => usesThreads() !== undefined, 60_000);
    return copier;
  }

  it.each([ArrayBuffer, SharedArrayBuffer])('writes its bytes and no others, in a %o', async (Memory) => {
    const target = Buffer.from(new Memory(SIZE + 2));
    await (await loadedCopier()).copy(source, stridesAt(0), target, stridesAt(1), oneRow(SIZE));
    expect(target.equals(Buffer.concat([Uint8Array.of(0), source, Uint8Array.of(0)]))).toBe(true);
  });

  it('is not overtaken by a small one', async () => {
    const copier = await loadedCopier();
    const target = new Uint8Array(SIZE);
    await Promise.all([
      copier.copy(source, stridesAt(0), target, stridesAt(0), oneRow(SIZE)),
      copier.copy(Uint8Array.of(1), stridesAt(0), target, stridesAt(SIZE - 1), oneRow(1)),
    ]);
    expect(target.at(-1)).toBe(1);
  });

  it('refuses a target that is too short', async () => {
    const copying = (await loadedCopier()).copy(source, stridesAt(0), new Uint8Array(8), stridesAt(0), oneRow(SIZE));
    await expect(copying).rejects.toThrow(/has shrunk/);
  });
});
