/** TIFF 6.0, "Image File Directory", and BigTIFF, whose counts and offsets have 64 bits. */

import { Refusal } from '../../errors';
import { FileReader } from '../../file-reader';
import { viewOf } from '../../raster';
import { TAG, type TagName } from './tags';

type ReadNumber = (view: DataView, at: number, littleEndian: boolean) => number;

const byte: ReadNumber = (view, at) => view.getUint8(at);
const uint16: ReadNumber = (view, at, little) => view.getUint16(at, little);
const uint32: ReadNumber = (view, at, little) => view.getUint32(at, little);
const int32: ReadNumber = (view, at, little) => view.getInt32(at, little);
const uint64: ReadNumber = (view, at, little) => Number(view.getBigUint64(at, little));
const ratioOf =
  (read: ReadNumber): ReadNumber =>
  (view, at, little) =>
    read(view, at, little) / read(view, at + 4, little);

/** By the number of each type of field: the bytes of one value, and how to read it. */
// biome-ignore format: a table
const FIELD_TYPES = new Map<number, readonly [number, ReadNumber]>([
  [1, [1, byte]], [2, [1, byte]], [3, [2, uint16]], [4, [4, uint32]], [5, [8, ratioOf(uint32)]],
  [6, [1, byte]], [7, [1, byte]], [8, [2, uint16]], [9, [4, int32]], [10, [8, ratioOf(int32)]],
  [11, [4, (view, at, little) => view.getFloat32(at, little)]], [12, [8, (view, at, little) => view.getFloat64(at, little)]],
  [13, [4, uint32]], [16, [8, uint64]], [17, [8, uint64]], [18, [8, uint64]],
]);
const BIG_TIFF = 43;
/** As in libtiff. */
const MAX_ENTRIES = 4096;
const MAX_PAGES = 1 << 17;

interface Layout {
  readonly file: FileReader;
  readonly littleEndian: boolean;
  /** The width of an offset, and of an entry's count and value. */
  readonly offsetBytes: 4 | 8;
  readOffset(view: DataView, at: number): number;
}

/** The tags of one page. A value is read only when it is asked for. */
export class Directory {
  readonly littleEndian: boolean;
  /** Where each tag's entry starts in `table`. */
  private readonly entries = new Map<number, number>();

  constructor(
    private readonly layout: Layout,
    private readonly table: Uint8Array,
    /** Its place in the file's chain, from 0. */
    readonly index: number,
  ) {
    this.littleEndian = layout.littleEndian;
    const view = viewOf(table);
    for (let at = 0; at < table.length; at += 4 + 2 * layout.offsetBytes)
      this.entries.set(uint16(view, at, this.littleEndian), at);
  }

  has(name: TagName): boolean {
    return this.entries.has(TAG[name]);
  }

  /** The first `most` values, and none if the tag is absent. */
  numbers(name: TagName, most = 4096): number[] {
    const field = this.field(name, most);
    if (!field) return [];
    const view = viewOf(field.bytes);
    return Array.from({ length: field.bytes.length / field.size }, (_, i) =>
      field.read(view, i * field.size, this.littleEndian),
    );
  }

  number(name: TagName, fallback: number): number {
    return this.numbers(name, 1)[0] ?? fallback;
  }

  bytes(name: TagName): Uint8Array {
    return this.field(name, Infinity)?.bytes ?? new Uint8Array(0);
  }

  text(name: TagName): string {
    return new TextDecoder().decode(this.bytes(name)).replace(/\0.*/s, '');
  }

  private field(name: TagName, most: number): { bytes: Uint8Array; size: number; read: ReadNumber } | undefined {
    const { file, offsetBytes, readOffset } = this.layout;
    const at = this.entries.get(TAG[name]);
    if (at === undefined) return undefined;
    const view = viewOf(this.table);
    const type = FIELD_TYPES.get(uint16(view, at + 2, this.littleEndian));
    if (!type) throw new Error(`the tag ${name} has an unknown type`);
    const [size, read] = type;
    const [count, valueAt] = [readOffset(view, at + 4), at + 4 + offsetBytes];
    const length = Math.min(count, most) * size;
    const isInline = count * size <= offsetBytes;
    const bytes = isInline
      ? this.table.subarray(valueAt, valueAt + length)
      : file.slice(readOffset(view, valueAt), length, `its tag ${name}`);
    return { bytes, size, read };
  }
}

export interface Chain {
  readonly directories: readonly Directory[];
  /** Why the chain could not be followed to its end. */
  readonly fault?: Refusal;
}

export function readDirectories(file: FileReader, most = MAX_PAGES + 1): Chain {
  const header = viewOf(file.slice(0, 8, 'its header'));
  const littleEndian = header.getUint8(0) === 'I'.charCodeAt(0);
  const isBig = uint16(header, 2, littleEndian) === BIG_TIFF;
  const offsetBytes = isBig ? 8 : 4;
  const readOffset = (view: DataView, at: number): number => (isBig ? uint64 : uint32)(view, at, littleEndian);
  const layout = { file, littleEndian, offsetBytes, readOffset } as const;

  const directories: Directory[] = [];
  const seen = new Set<number>();
  let position = readOffset(viewOf(file.slice(offsetBytes, offsetBytes, 'its header')), 0);
  if (position === 0) throw new Refusal('truncated: it has no pages');
  try {
    while (position !== 0 && directories.length < most) {
      if (seen.has(position)) throw new Refusal('its list of pages runs in a circle');
      seen.add(position);
      const what = `page ${directories.length}`;
      const countBytes = isBig ? 8 : 2;
      const count = (isBig ? uint64 : uint16)(viewOf(file.slice(position, countBytes, what)), 0, littleEndian);
      if (count === 0 || count > MAX_ENTRIES) throw new Refusal(`${what} is corrupt: it claims ${count} tags`);
      const tableBytes = count * (4 + 2 * offsetBytes);
      const table = file.slice(position + countBytes, tableBytes + offsetBytes, what);
      directories.push(new Directory(layout, table.subarray(0, tableBytes), directories.length));
      position = readOffset(viewOf(table), tableBytes);
    }
  } catch (fault) {
    if (directories.length === 0 || !(fault instanceof Refusal)) throw fault;
    return { directories, fault };
  }
  if (directories.length > MAX_PAGES) throw new Refusal(`TIFF of more than ${MAX_PAGES} pages is not supported`);
  return { directories };
}

/** EXIF data is a TIFF file with no pixels. Where it is damaged, the picture is taken as it lies. */
export function exifOrientation(exif: Uint8Array): number {
  try {
    return readDirectories(new FileReader(exif), 1).directories[0].number('Orientation', 1);
  } catch {
    return 1;
  }
}
