/** Turns the records of a launch into text. */

import type { SourcePlace } from '../../ir/nodes';
import { SCALARS } from '../../ir/types';
import { type Conversion, type Piece, parseFormat, takesFloat } from './format';
import { formatFloat, formatInteger, pad, type Style } from './numbers';
import {
  argumentBytes,
  HEADER,
  laneBytes,
  PRINTF_BUFFER_BYTES,
  type PrintfSite,
  printfBytesUsed,
  RECORD_HEADER_BYTES,
  recordBytes,
  STRING_BYTES,
  type StoredArgument,
} from './record';
import { type ByteString, decodeUtf8, literalByteString, toByteString, toBytes } from './text';

export interface PrintfEntry {
  readonly text: string;
  readonly place: SourcePlace;
  /** Its global id. */
  readonly workItem: readonly [number, number, number];
}

export interface PrintfOutput {
  /** Every entry, and then a notice if calls were dropped. */
  readonly text: string;
  /** What `text` was decoded from, which need not be UTF-8. Absent from a back end that has only text. */
  readonly bytes?: Uint8Array | undefined;
  /** By work-item, row by row, and within one in the order of the calls. */
  readonly entries: readonly PrintfEntry[];
  /** How many calls found the buffer full. */
  readonly dropped: number;
}

type Argument = ByteString | { readonly bits: number; readonly lanes: readonly (number | bigint)[] };

/** A width or precision beyond this, the least that C asks for, is cut to it. */
const LONGEST_FIELD = 4095;

/** `buffer` is the `printf` root after a launch, or its first `printfBytesUsed` bytes. */
export function decodePrintf(buffer: Uint8Array, sites: readonly PrintfSite[]): PrintfOutput {
  const view = new DataView(buffer.buffer, buffer.byteOffset, buffer.byteLength);
  const word = (offset: number): number => view.getUint32(offset, true);
  const end = Math.min(printfBytesUsed(word(HEADER.claimed)), buffer.length);
  const formats = new Map<PrintfSite, Piece[]>();
  const records: (Omit<PrintfEntry, 'text'> & { readonly printed: ByteString })[] = [];
  for (let start: number = HEADER.bytes; start + RECORD_HEADER_BYTES <= end; ) {
    const site = sites[word(start) - 1];
    if (!site || start + recordBytes(site) > end) break;
    const workItem = [word(start + 4), word(start + 8), word(start + 12)] as const;
    start += RECORD_HEADER_BYTES;
    const args: Argument[] = [];
    for (const stored of site.args) {
      args.push(readArgument(view, start, stored));
      start += argumentBytes(stored);
    }
    const pieces = formats.get(site) ?? parseFormat(literalByteString({ text: site.format, bytes: site.formatBytes }));
    formats.set(site, pieces);
    records.push({ printed: render(pieces, args), place: site.place, workItem });
  }
  records.sort(({ workItem: a }, { workItem: b }) => a[2] - b[2] || a[1] - b[1] || a[0] - b[0]);
  const dropped = word(HEADER.dropped);
  const all = records.map(({ printed }) => printed).join('');
  const bytes = toBytes(dropped > 0 ? all + overflowNotice(all, dropped) : all);
  const entries = records.map(({ printed, ...rest }) => ({ text: decodeUtf8(toBytes(printed)), ...rest }));
  return { text: decodeUtf8(bytes), bytes, entries, dropped };
}

function overflowNotice(after: string, dropped: number): string {
  const lost = dropped === 1 ? '1 call was' : `${dropped} calls were`;
  const notice = `[printf: ${lost} dropped because a launch has room for ${PRINTF_BUFFER_BYTES >> 20} MiB of records]\n`;
  return after.endsWith('\n') ? notice : `\n${notice}`;
}

function readArgument(view: DataView, offset: number, stored: StoredArgument): Argument {
  if (stored.kind === 'literal') return literalByteString(stored);
  if (stored.kind === 'string')
    return toByteString(new Uint8Array(view.buffer, view.byteOffset + offset, STRING_BYTES));
  const { bits, family } = SCALARS[stored.scalar];
  const lanes = Array.from({ length: stored.lanes }, (_, lane) => {
    const at = offset + lane * laneBytes(stored.scalar);
    if (family === 'float') return bits === 64 ? view.getFloat64(at, true) : view.getFloat32(at, true);
    const value = bits === 64 ? view.getBigUint64(at, true) : BigInt(view.getUint32(at, true));
    return family === 'signed' ? BigInt.asIntN(bits, value) : value;
  });
  return { bits, lanes };
}

function render(pieces: readonly Piece[], args: readonly Argument[]): ByteString {
  let next = 0;
  const amount = (given: number | '*' | undefined): number | undefined => {
    const argument = given === '*' ? args[next++] : undefined;
    const value = given === '*' ? Number(typeof argument === 'object' ? argument.lanes[0] : 0) : given;
    return value && Math.sign(value) * Math.min(Math.trunc(Math.abs(value)), LONGEST_FIELD);
  };
  const texts = pieces.map((piece) => {
    if (typeof piece === 'string') return piece;
    if ('invalid' in piece) return piece.invalid;
    const [width = 0, precision = -1] = [amount(piece.width), amount(piece.precision)];
    const style = {
      flags: width < 0 ? `-${piece.flags}` : piece.flags,
      width: Math.abs(width),
      precision: precision >= 0 ? precision : undefined,
      letter: piece.letter,
    };
    const argument = args[next++];
    if (argument === undefined) return piece.text;
    if (typeof argument === 'string') return pad(argument.slice(0, style.precision), style);
    return argument.lanes.map((lane) => renderLane(lane, argument.bits, piece, style)).join(',');
  });
  return texts.join('');
}

/** A number of another kind than the conversion's is printed by its value, which helps more than its bits would. */
function renderLane(lane: number | bigint, storedBits: number, conversion: Conversion, style: Style): string {
  if (takesFloat(conversion)) return formatFloat(Number(lane), style);
  if (typeof lane === 'number') return formatFloat(lane, { ...style, letter: 'g' });
  if (style.letter === 'c') return pad(String.fromCharCode(Number(lane & 0xffn)), style);
  if (style.letter === 'p' || style.letter === 's') return pad(`0x${lane.toString(16)}`, style);
  const bits = conversion.bits ?? (conversion.lanes > 1 ? storedBits : Math.max(storedBits, 32));
  return formatInteger('di'.includes(style.letter) ? BigInt.asIntN(bits, lane) : BigInt.asUintN(bits, lane), style);
}
