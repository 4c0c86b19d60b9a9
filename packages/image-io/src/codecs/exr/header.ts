/** "OpenEXR File Layout": each part's header is a list of attributes, and a table of each part's chunks follows them all. */

import { Refusal } from '../../errors';
import { checkLength } from '../../limits';
import { viewOf } from '../../raster';

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export interface Channel {
  readonly name: string;
  readonly type: (typeof PIXEL_TYPES)[number];
  readonly sampleBytes: number;
  /** Tells a lossy compression that equal steps of the value look equal. */
  readonly isPerceptuallyLinear: boolean;
  readonly xSampling: number;
  readonly ySampling: number;
}

export interface Part {
  readonly name: string;
  /** Absent in a file of one part, whose chunks do not say whose they are. */
  readonly number: number | undefined;
  readonly channels: readonly Channel[];
  readonly compression: string;
  readonly rowsPerChunk: number;
  readonly dataWindow: Box;
  readonly displayWindow: Box;
  readonly tiles: { readonly width: number; readonly height: number; readonly hasLevels: boolean } | undefined;
  readonly isDeep: boolean;
  /** The x and y of red, green, blue and white. */
  readonly chromaticities: readonly number[] | undefined;
  /** Where the offsets of its chunks are. */
  readonly tablePosition: number;
}

export const PIXEL_TYPES = ['uint32', 'float16', 'float32'] as const;

/** By the number in the `compression` attribute: its name, and the rows that it packs together. */
// biome-ignore format: a table
const COMPRESSIONS: readonly (readonly [string, number])[] = [
  ['none', 1], ['RLE', 1], ['ZIP', 1], ['ZIP', 16], ['PIZ', 32], ['PXR24', 16], ['B44', 32], ['B44', 32],
  ['DWA', 32], ['DWA', 256], ['HTJ2K', 256], ['HTJ2K', 32],
];
const [TILED, DEEP, MULTI_PART] = [0x200, 0x800, 0x1000];

/** Reads values one after another, and refuses to pass the end. */
export class Cursor {
  private readonly view: DataView;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly what: string,
    public at = 0,
  ) {
    this.view = viewOf(bytes);
  }

  isAtEnd(): boolean {
    return this.at >= this.bytes.length;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.advance(length), this.at);
  }

  uint8(): number {
    return this.bytes[this.advance(1)];
  }

  uint16(): number {
    return this.view.getUint16(this.advance(2), true);
  }

  int32(): number {
    return this.view.getInt32(this.advance(4), true);
  }

  uint64(): number {
    return Number(this.view.getBigUint64(this.advance(8), true));
  }

  float32(): number {
    return this.view.getFloat32(this.advance(4), true);
  }

  /** A text that ends in a zero. */
  name(): string {
    const end = this.bytes.indexOf(0, this.at);
    return new TextDecoder().decode(this.take((end < 0 ? this.bytes.length : end) + 1 - this.at).subarray(0, -1));
  }

  private advance(length: number): number {
    if (length < 0) throw new Error(`${this.what} has a negative length`);
    checkLength(this.bytes.length, this.at + length, this.what);
    this.at += length;
    return this.at - length;
  }
}

export function readParts(bytes: Uint8Array): Part[] {
  const cursor = new Cursor(bytes, 'its header', 4);
  const flags = cursor.int32();
  if ((flags & 0xff) !== 2) throw new Refusal(`OpenEXR of version ${flags & 0xff} is not supported`);
  const headers: Map<string, Uint8Array>[] = [];
  do {
    const attributes = new Map<string, Uint8Array>();
    for (let name = cursor.name(); name !== ''; name = cursor.name()) {
      cursor.name();
      attributes.set(name, cursor.take(cursor.int32()));
    }
    if (attributes.size === 0 && headers.length > 0) break;
    headers.push(attributes);
  } while (flags & MULTI_PART);

  let tablePosition = cursor.at;
  return headers.map((attributes, index) => {
    const attribute = (name: string): Cursor => {
      const value = attributes.get(name);
      if (!value) throw new Error(`its header has no ${name}`);
      return new Cursor(value, `its ${name}`);
    };
    const text = (name: string): string => new TextDecoder().decode(attributes.get(name));
    const method = attribute('compression').uint8();
    const [compression, rowsPerChunk] = COMPRESSIONS[method] ?? [`number ${method}`, 1];
    const isTiled = flags & (MULTI_PART | DEEP) ? text('type').includes('tile') : flags & TILED;
    const colours = attributes.has('chromaticities') ? attribute('chromaticities') : undefined;
    const part: Part = {
      name: text('name'),
      number: flags & MULTI_PART ? index : undefined,
      channels: readChannels(attribute('channels')),
      compression,
      rowsPerChunk,
      dataWindow: readBox(attribute('dataWindow')),
      displayWindow: readBox(attribute('displayWindow')),
      tiles: isTiled ? readTiles(attribute('tiles')) : undefined,
      isDeep: text('type').startsWith('deep'),
      chromaticities: colours && Array.from({ length: 8 }, () => colours.float32()),
      tablePosition,
    };
    if (flags & MULTI_PART) tablePosition += 8 * (attribute('chunkCount').int32() >>> 0);
    return part;
  });
}

function readChannels(cursor: Cursor): Channel[] {
  const channels: Channel[] = [];
  for (let name = cursor.name(); name !== ''; name = cursor.name()) {
    const type = PIXEL_TYPES[cursor.int32()];
    const isPerceptuallyLinear = cursor.take(4)[0] !== 0;
    const [xSampling, ySampling] = [cursor.int32(), cursor.int32()];
    if (!type || xSampling < 1 || ySampling < 1) throw new Error(`the channel '${name}' has no valid type or sampling`);
    channels.push({ name, type, sampleBytes: type === 'float16' ? 2 : 4, isPerceptuallyLinear, xSampling, ySampling });
  }
  if (channels.length === 0) throw new Error('it has no channels');
  return channels;
}

function readBox(cursor: Cursor): Box {
  const [left, top, right, bottom] = [cursor.int32(), cursor.int32(), cursor.int32(), cursor.int32()];
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

function readTiles(cursor: Cursor): Part['tiles'] {
  const [width, height, mode] = [cursor.int32(), cursor.int32(), cursor.uint8()];
  if (width < 1 || height < 1) throw new Error(`its tiles are ${width} x ${height}`);
  return { width, height, hasLevels: (mode & 15) !== 0 };
}
