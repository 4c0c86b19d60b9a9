import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Recycler } from '../src/memory/recycler';

const MIB = 2 ** 20;

let recycler: Recycler;
let allocatedMib: number;

beforeEach(() => {
  vi.useFakeTimers();
  recycler = new Recycler();
  allocatedMib = 0;
});
afterEach(() => vi.useRealTimers());

function obtain(mib: number) {
  const create = () => {
    allocatedMib += mib;
    const destroy = () => {
      allocatedMib -= mib;
    };
    return { failure: undefined, isSound: true, reuseAs() {}, destroy };
  };
  return recycler.obtain({ kind: String(mib), bytes: mib * MIB, label: '', uninitialized: true, create });
}

describe('recycling', () => {
  it('keeps a large image through the making of a small table', () => {
    const image = obtain(400);
    recycler.release(image);
    obtain(1);
    expect(obtain(400)).toBe(image);
  });

  it('adds at most 256 MiB to the peak, where no two sizes are alike', () => {
    for (let mib = 100; mib <= 200; mib++) {
      const memory = obtain(mib);
      expect(allocatedMib).toBeLessThanOrEqual(mib + 256);
      recycler.release(memory);
    }
  });

  it('does not hand on memory that was spoilt', () => {
    const memory = obtain(1);
    recycler.release(memory);
    memory.isSound = false;
    expect(obtain(1)).not.toBe(memory);
    expect(allocatedMib).toBe(1);
  });

  it('frees what is unused within ten seconds, while other sizes stay in use', () => {
    recycler.release(obtain(50));
    for (let second = 0; second < 10; second++) {
      recycler.release(obtain(1));
      vi.advanceTimersByTime(1000);
    }
    expect(allocatedMib).toBe(1);
    recycler.dispose();
    expect(allocatedMib).toBe(0);
  });
});
