/**
 * DWAA and DWAB. Rules in each chunk sort the channels by name: colour goes through a cosine transform as in JPEG, alpha
 * is run-length coded, and the rest is deflated.
 */

import { floatToHalf } from '@texelcl/formats';
import { inflate } from '../../compression/deflate';
import { expandExrRuns } from '../../compression/run-length';
import { Refusal } from '../../errors';
import { floatsFromHalves, halfValues } from '../../numbers';
import { bytesOf, samplesOf } from '../../raster';
import { undoDifferences } from './bytes';
import { type Chunk, expandedBytes, planeBytes, planeSize } from './chunks';
import { type Channel, Cursor, type Part, PIXEL_TYPES } from './header';
import { expandHuffman } from './huffman';

interface Rule {
  readonly scheme: (typeof SCHEMES)[number];
  /** 0, 1 or 2 for red, green and blue, which are coded together. Otherwise -1. */
  readonly colour: number;
  matches(channel: Channel): boolean;
}

/** The coefficients that are left to read, as the bits of halves. */
interface Coefficients {
  readonly dc: Uint16Array;
  readonly ac: Uint16Array;
  dcAt: number;
  acAt: number;
}

const SCHEMES = ['deflate', 'cosine', 'runs'] as const;
/** The place in a block of each coefficient, from the lowest frequency along one diagonal after another. */
const ZIGZAG = [...Array(64).keys()].sort((a, b) => {
  const [diagonalA, diagonalB] = [a, b].map((place) => (place >> 3) + (place & 7));
  return diagonalA - diagonalB || (diagonalA % 2 ? a - b : b - a);
});
/** What frequency `i % 8` adds to position `i / 8`. */
const COSINES = Float32Array.from(
  { length: 64 },
  (_, i) => ((i & 7 ? 1 : Math.SQRT1_2) / 2) * Math.cos(((2 * (i >> 3) + 1) * (i & 7) * Math.PI) / 16),
);
/** Colour is coded with a gamma of 2.2 up to 1, and as a logarithm above. */
const TO_LINEAR = Uint16Array.from(halfValues(), (value) => {
  const size = Math.abs(value);
  return Number.isFinite(value)
    ? floatToHalf(Math.sign(value) * (size <= 1 ? size ** 2.2 : Math.exp(2.2 * (size - 1))))
    : 0;
});
const ZERO_RUN = 0xff00;

export function expandDwa(part: Part, chunk: Chunk): Uint8Array[] {
  const cursor = new Cursor(chunk.data, 'a chunk');
  const [
    version,
    plainLength,
    plainStored,
    acStored,
    dcStored,
    runsStored,
    runsLength,
    runsExpanded,
    acCount,
    dcCount,
    acMethod,
  ] = Array.from({ length: 11 }, () => cursor.uint64());
  if (version !== 2) throw new Refusal(`OpenEXR with version ${version} of DWA compression is not supported`);
  // Blocks are whole even where they pass the edge.
  const most = 2 * expandedBytes(part, { ...chunk, width: chunk.width + 8, height: chunk.height + 8 });
  if (Math.max(plainLength, runsLength, runsExpanded, acCount, dcCount) > most)
    throw new Error('a DWA chunk claims too many bytes');
  const rules = readRules(new Cursor(cursor.take(cursor.uint16() - 2), 'a DWA rule'));
  const inflated = (stored: number, length: number): Uint8Array =>
    stored === 0 ? new Uint8Array(0) : inflate(cursor.take(stored), length);
  const plain = new Cursor(inflated(plainStored, plainLength), 'a chunk');
  const ac =
    acMethod === 0
      ? expandHuffman(cursor.take(acStored), acCount)
      : samplesOf(inflated(acStored, 2 * acCount), 'uint16');
  const dc = samplesOf(undoDifferences(inflated(dcStored, 2 * dcCount)), 'uint16');
  const runs = new Cursor(expandExrRuns(inflated(runsStored, runsLength), runsExpanded), 'a chunk');

  const ruleOf = new Map(part.channels.map((channel) => [channel, rules.findLast((rule) => rule.matches(channel))]));
  const coefficients = { ac, dc, acAt: 0, dcAt: 0 } as Coefficients;
  const planes = new Map<Channel, Uint8Array>();
  for (const group of cosineGroups(ruleOf)) {
    for (const [index, halves] of undoCosines(group, chunk, coefficients).entries()) {
      planes.set(group[index], bytesOf(group[index].type === 'float32' ? floatsFromHalves(halves) : halves));
    }
  }
  return part.channels.map((channel) => {
    const length = planeBytes(channel, chunk);
    if (ruleOf.get(channel)?.scheme !== 'runs') return planes.get(channel) ?? plain.take(length);
    // All the samples' first bytes, then all their second bytes.
    const [bytes, size] = [runs.take(length), channel.sampleBytes];
    return bytes.map((_, i) => bytes[(i % size) * (length / size) + Math.floor(i / size)]);
  });
}

function readRules(cursor: Cursor): Rule[] {
  const rules: Rule[] = [];
  while (!cursor.isAtEnd()) {
    const [suffix, flags, type] = [cursor.name(), cursor.uint8(), PIXEL_TYPES[cursor.uint8()]];
    const folded = (name: string): string => (flags & 1 ? name.toLowerCase() : name);
    const matches = (channel: Channel): boolean =>
      channel.type === type && folded(channel.name.split('.').at(-1) ?? '') === folded(suffix);
    rules.push({ scheme: SCHEMES[(flags >> 2) & 3], colour: (flags >> 4) - 1, matches });
  }
  return rules;
}

/** In the order of their coefficients: each layer's red, green and blue together, and then the other channels alone. */
function cosineGroups(ruleOf: ReadonlyMap<Channel, Rule | undefined>): Channel[][] {
  const lossy = [...ruleOf.keys()].filter((channel) => ruleOf.get(channel)?.scheme === 'cosine');
  const layerOf = ({ name }: Channel): string => name.slice(0, Math.max(0, name.lastIndexOf('.')));
  const triples = [...new Set(lossy.map(layerOf))]
    .sort()
    .map((layer) =>
      [0, 1, 2].flatMap(
        (colour) => lossy.findLast((each) => layerOf(each) === layer && ruleOf.get(each)?.colour === colour) ?? [],
      ),
    )
    .filter(
      (triple) =>
        triple.length === 3 &&
        new Set(triple.map(({ xSampling, ySampling }) => `${xSampling} ${ySampling}`)).size === 1,
    );
  const inTriples = new Set(triples.flat());
  return [...triples, ...lossy.filter((channel) => !inTriples.has(channel)).map((channel) => [channel])];
}

/** Gives the bits of halves. Each channel's first coefficients lie together; the others go block by block. */
function undoCosines(group: readonly Channel[], chunk: Chunk, coefficients: Coefficients): Uint16Array[] {
  const { width, height } = planeSize(group[0], chunk);
  const [across, down] = [Math.ceil(width / 8), Math.ceil(height / 8)];
  const planes = group.map(() => new Uint16Array(width * height));
  const blocks = group.map(() => new Float32Array(64));
  const isLinear = group.length === 1 && group[0].isPerceptuallyLinear;
  for (let index = 0; index < across * down; index++) {
    for (const [c, block] of blocks.entries())
      readBlock(coefficients, coefficients.dcAt + c * across * down + index, block);
    if (blocks.length === 3) yCbCrToRgb(blocks);
    const [left, top] = [8 * (index % across), 8 * Math.floor(index / across)];
    for (const [c, block] of blocks.entries()) {
      for (let y = 0; y < Math.min(8, height - top); y++) {
        for (let x = 0; x < Math.min(8, width - left); x++) {
          const bits = floatToHalf(block[8 * y + x]);
          planes[c][(top + y) * width + left + x] = isLinear ? bits : TO_LINEAR[bits];
        }
      }
    }
  }
  coefficients.dcAt += group.length * across * down;
  if (coefficients.dcAt > coefficients.dc.length || coefficients.acAt > coefficients.ac.length)
    throw new Error('a DWA chunk has too few coefficients');
  return planes;
}

function readBlock(coefficients: Coefficients, dcAt: number, block: Float32Array): void {
  const values = halfValues();
  block.fill(0);
  // The transform is a sum of one pattern for each coefficient, and most coefficients are zero.
  const addPattern = (place: number, weight: number): void => {
    for (let y = 0; y < 8; y++) {
      const rowWeight = weight * COSINES[8 * y + (place >> 3)];
      for (let x = 0; x < 8; x++) block[8 * y + x] += rowWeight * COSINES[8 * x + (place & 7)];
    }
  };
  addPattern(0, values[coefficients.dc[dcAt]]);
  for (let index = 1; index < 64; ) {
    const word = coefficients.ac[coefficients.acAt++];
    // A run of no zeros ends the block.
    if (word >= ZERO_RUN) index += word - ZERO_RUN || 64;
    else addPattern(ZIGZAG[index++], values[word]);
  }
}

/** By ITU-R BT.709. */
function yCbCrToRgb([first, second, third]: readonly Float32Array[]): void {
  for (let i = 0; i < 64; i++) {
    const [y, cb, cr] = [first[i], second[i], third[i]];
    first[i] = y + 1.5747 * cr;
    second[i] = y - 0.1873 * cb - 0.4682 * cr;
    third[i] = y + 1.8556 * cb;
  }
}
