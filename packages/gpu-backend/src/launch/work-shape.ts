/** The shape in which a kernel that cannot observe its work-group is run. */
import type { Size3 } from '@texelcl/runtime';

const LINE: Size3 = [256, 1, 1];
/** A short line is spread over as many of the GPU's processors as it can be. */
const SHORT_LINE: Size3 = [32, 1, 1];
const LONGEST_SHORT_LINE = 1 << 14;
const TILE: Size3 = [32, 8, 1];
/** Reads along a slanted line touch fewer rows if a warp is shorter. */
const GATHERING_TILE: Size3 = [16, 8, 1];
const COLUMN: Size3 = [1, 64, 1];
const PILLAR: Size3 = [1, 1, 64];
/** Every device allows this many invocations. */
const PLAIN_LINE: Size3 = [64, 1, 1];
const PLAIN_TILE: Size3 = [8, 8, 1];

export function chooseGroupShape([width, height, depth]: Size3, maxInvocations: number): Size3 {
  if (width === 1 && height * depth > 1) return height >= depth ? COLUMN : PILLAR;
  if (maxInvocations < 256) return plainGroupShape([width, height, depth]);
  if (height > 1) return TILE;
  return width * depth <= LONGEST_SHORT_LINE ? SHORT_LINE : LINE;
}

/** The shape that was chosen before compiling, or a better one for a shader that turned out to gather. */
export function adaptGroupShape(chosen: Size3, gathers = false): Size3 {
  return gathers && chosen.every((side, axis) => side === TILE[axis]) ? GATHERING_TILE : chosen;
}

export function plainGroupShape(global: Size3): Size3 {
  return global[1] === 1 ? PLAIN_LINE : PLAIN_TILE;
}
