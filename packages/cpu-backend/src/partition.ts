/** Divides a launch into units, and decides how many threads share them. */

import { alignUp, type LaunchRange, type WasmKernel } from '@texelcl/compiler/internal';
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
/** Long rows suit the prefetcher, unless a row of work-items cuts across the rows of an image. */
const TILE_WIDTHS = { streaming: 4096, scattered: 256 } as const;
const TILE_ITEMS = { least: 1024, most: 32768 } as const;
/** An engine switches to its optimised code only between calls, so a tile takes about a millisecond. */
const TILE_COST = 8_000_000;
/** Threads finish together only if each takes several units. */
const UNITS_PER_THREAD = 8;
/** Every batch is one atomic on a shared counter, and one look at the stop flag. */
const BATCH_ITEMS = 4096;
const MAX_BATCHES = 2 ** 30;

export function partition(
  range: LaunchRange,
  byGroups: boolean,
  { itemCost, loops, scattered }: Pick<WasmKernel, 'itemCost' | 'loops' | 'scattered'>,
  available: number,
): Partition {
  const [width, height, depth] = range.global;
  const items = width * height * depth;
  const wanted = loops ? available : Math.min(available, Math.floor((items * (itemCost + 1)) / WAKE_COST));
  const share = wanted === 0 ? items : items / (wanted * UNITS_PER_THREAD);

  const tileItems = Math.min(share, TILE_ITEMS.most, Math.max(TILE_ITEMS.least, TILE_COST / itemCost));
  const tileWidth = alignUp(
    Math.min(width, tileItems, TILE_WIDTHS[scattered && height > 1 ? 'scattered' : 'streaming']),
    16,
  );
  const tileHeight = Math.ceil(tileItems / tileWidth);
  const unit = byGroups ? range.local : [tileWidth, tileHeight, 1];
  const units: Size3 = [Math.ceil(width / unit[0]), Math.ceil(height / unit[1]), Math.ceil(depth / unit[2])];
  const count = units[0] * units[1] * units[2];
  const unitsPerBatch = Math.ceil(Math.max(Math.min(BATCH_ITEMS, share) / (items / count), count / MAX_BATCHES));
  return { tile: [tileWidth, tileHeight], units, unitsPerBatch, threads: Math.min(wanted, count) };
}
