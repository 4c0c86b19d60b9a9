import { seededRandom as unitRandom } from '@texelcl/sampler-reference';

export interface Random {
  /** Uniform in [low, high), by default [0, 1). */
  float(low?: number, high?: number): number;
  /** Uniform in [low, high], both included. */
  int(low: number, high: number): number;
  pick<T>(items: readonly T[]): T;
  bytes(count: number): Uint8Array<ArrayBuffer>;
  floats(count: number, low?: number, high?: number): Float32Array<ArrayBuffer>;
}

/** A generator whose values depend on the seed alone. */
export function seededRandom(seed: number): Random {
  const next = unitRandom(seed);
  const float = (low = 0, high = 1): number => low + next() * (high - low);
  const int = (low: number, high: number): number => Math.floor(float(low, high + 1));
  return {
    float,
    int,
    pick: (items) => items[int(0, items.length - 1)],
    bytes: (count) => new Uint8Array(count).map(() => int(0, 255)),
    floats: (count, low, high) => new Float32Array(count).map(() => float(low, high)),
  };
}
