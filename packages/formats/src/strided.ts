/** Copies and fills of a box of bytes in pitched memory. Bounds are the caller's to check. */

/** Where a box starts, and how its rows and slices are spaced. A `LevelLayout` is one, for a whole level. */
export interface Strides {
  readonly offsetBytes: number;
  readonly rowPitchBytes: number;
  readonly slicePitchBytes: number;
}

export interface ByteBox {
  readonly rowBytes: number;
  readonly rows: number;
  readonly slices: number;
}

/** Bytes between the rows of the target are left as they are. `copyRun` is for a host that has a faster way than `set`. */
export function copyStrided(
  source: Uint8Array,
  from: Strides,
  target: Uint8Array,
  to: Strides,
  box: ByteBox,
  copyRun?: (source: Uint8Array, target: Uint8Array) => void,
): void {
  const { rowBytes, rows, slices } = joinRows(box, [from, to]);
  for (let slice = 0; slice < slices; slice++) {
    for (let row = 0; row < rows; row++) {
      const start = rowStart(from, row, slice);
      const run = source.subarray(start, start + rowBytes);
      const place = rowStart(to, row, slice);
      if (copyRun) copyRun(run, target.subarray(place, place + rowBytes));
      else target.set(run, place);
    }
  }
}

/** Repeats `pattern`, whose length divides `box.rowBytes`, over the box. */
export function fillStrided(pattern: Uint8Array, target: Uint8Array, to: Strides, box: ByteBox): void {
  const { rowBytes, rows, slices } = joinRows(box, [to]);
  if (rowBytes * rows * slices === 0) return;
  const first = target.subarray(to.offsetBytes, to.offsetBytes + rowBytes);
  first.set(pattern);
  for (let filled = pattern.length; filled < rowBytes; filled *= 2) first.copyWithin(filled, 0, filled);
  for (let row = 1; row < rows * slices; row++) target.set(first, rowStart(to, row % rows, Math.floor(row / rows)));
}

function rowStart({ offsetBytes, rowPitchBytes, slicePitchBytes }: Strides, row: number, slice: number): number {
  return offsetBytes + slice * slicePitchBytes + row * rowPitchBytes;
}

/** Makes one long row of the rows, then of the slices, that follow each other without a gap on every side. */
function joinRows(box: ByteBox, sides: readonly Strides[]): ByteBox {
  if (box.rows > 1 && sides.some((side) => side.rowPitchBytes !== box.rowBytes)) return box;
  const sliceBytes = box.rowBytes * box.rows;
  if (sides.some((side) => side.slicePitchBytes !== sliceBytes))
    return { rowBytes: sliceBytes, rows: 1, slices: box.slices };
  return { rowBytes: sliceBytes * box.slices, rows: 1, slices: 1 };
}
