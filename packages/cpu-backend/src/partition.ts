/** Divides a launch into units, and decides how many threads share them. */

import type { LaunchRange } from '@texelcl/compiler';
import type { Size3 } from '@texelcl/runtime';

export interface Partition {
  /** The width and height of a unit, in work-items, where it is not a work-group. */
  readonly tile: readonly [number, number];
  readonly units: Size3;
  readonly unitsPerBatch: number;
  /** 0 for a launch so small that the calling thread does it sooner than it could ask another. */
  readonly threads: number;
}

/** About the instructions that a thread runs in the time that it takes to wake one. */
const WAKE_COST = 200_000;
/** Wide enough for the prefetcher, and low enough for a stencil's rows to stay in the cache. */
const TILE_WIDTH = 512;
const TILE_ITEMS = 8192;
/** Threads finish together only if each takes several units. */
const UNITS_PER_THREAD = 8;
/** Every batch is one atomic on a shared counter, and one look at the stop flag. */
const BATCH_ITEMS = 4096;
const MAX_BATCHES = 2 ** 30;

export function partition(range: LaunchRange, byGroups: boolean, itemCost: number, available: number): Partition {
  const [width, height, depth] = range.global;
  const items = width * height * depth;
  const wanted = Math.min(available, Math.floor((items * (itemCost + 1)) / WAKE_COST));
  const share = wanted === 0 ? items : items / (wanted * UNITS_PER_THREAD);

  const tileItems = Math.min(TILE_ITEMS, share);
  const tileWidth = multipleOf4(Math.min(width, tileItems, height > 1 ? TILE_WIDTH : TILE_ITEMS));
  const tileHeight = tileItems >= 4 * tileWidth ? multipleOf4(tileItems / tileWidth) : 1;
  const unit = byGroups ? range.local : [tileWidth, tileHeight, 1];
  const units: Size3 = [Math.ceil(width / unit[0]), Math.ceil(height / unit[1]), depth / unit[2]];
  const count = units[0] * units[1] * units[2];
  const unitsPerBatch = Math.ceil(Math.max(Math.min(BATCH_ITEMS, share) / (items / count), count / MAX_BATCHES));
  return { tile: [tileWidth, tileHeight], units, unitsPerBatch, threads: Math.min(wanted, count) };
}

const multipleOf4 = (value: number): number => Math.ceil(value / 4) * 4;
