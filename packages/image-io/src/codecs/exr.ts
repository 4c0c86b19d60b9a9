import { decodeExr, encodeExr, init } from 'exrs';
import { Refusal } from '../errors';
import { checkClaimedSize, checkLength, MAX_DEFLATE_RATIO } from '../limits';
import { type Raster, viewOf } from '../raster';

const CHANNEL_SETS = [['R', 'G', 'B', 'A'], ['R', 'G', 'B'], ['Y', 'A'], ['Y']];
/** By the number in the `compression` attribute: its name, and the rows that it packs together. */
const COMPRESSIONS: readonly (readonly [string, number])[] = [
  ['none', 1],
  ['RLE', 1],
  ['ZIPS', 1],
  ['ZIP', 16],
  ['PIZ', 32],
  ['PXR24', 16],
  ['B44', 32],
  ['B44A', 32],
];
const TILED = 0x200;
const DEEP = 0x800;

/** Reads the first layer, as floats whatever its precision. */
export async function decode(bytes: Uint8Array): Promise<Raster> {
  checkHeader(bytes);
  await init();
  const { width, height, layers } = decodeExr(bytes);
  const [layer] = layers;
  const present = layer.channelNamesAlphabetical;
  const names = present.length === 1 ? present : CHANNEL_SETS.find((set) => layer.containsChannelNames(set));
  const samples = names && !present.includes('RY') && layer.getInterleavedPixels(names);
  if (!samples)
    throw new Refusal(`its channels are ${present.join(', ')}; RGB, RGBA, Y, YA or a single one are supported`);
  return { width, height, channels: names.length, sampleType: 'float32', samples };
}

/** ZIP would take four times as long, for a fifth less. */
export async function encode({ width, height, channels, samples }: Raster): Promise<Uint8Array> {
  await init();
  const channelNames = CHANNEL_SETS[4 - channels];
  const interleavedPixels = samples as Float32Array;
  return encodeExr({
    width,
    height,
    layers: [{ channelNames, interleavedPixels, precision: 'f32', compression: 'rle' }],
  });
}

/** The library takes memory for whatever size the header gives, so look first. */
function checkHeader(bytes: Uint8Array): void {
  const view = viewOf(bytes);
  let at = 8;
  const word = (): string => {
    const end = bytes.indexOf(0, at);
    checkLength(bytes.length, (end < 0 ? bytes.length : end) + 5, 'its header');
    const text = new TextDecoder().decode(bytes.subarray(at, end));
    at = end + 1;
    return text;
  };
  const attributes = new Map<string, number>();
  for (let name = word(); name !== ''; name = word()) {
    word();
    attributes.set(name, at + 4);
    at += 4 + view.getUint32(at, true);
  }
  const [window, method] = [attributes.get('dataWindow'), attributes.get('compression')];
  if (window === undefined || method === undefined) throw new Refusal('its header lacks dataWindow or compression');
  const [left, top, right, bottom] = [0, 4, 8, 12].map((offset) => view.getInt32(window + offset, true));
  const [width, height] = [right - left + 1, bottom - top + 1];
  checkClaimedSize([width, height], 16);

  const flags = view.getUint32(4, true);
  if (flags & DEEP) throw new Refusal('deep OpenEXR is not supported');
  if (bytes[method] >= COMPRESSIONS.length) {
    throw new Refusal(`its compression is not supported; these are: ${COMPRESSIONS.map(([name]) => name).join(', ')}`);
  }
  // Each block of rows has an 8-byte entry in the offset table, and an 8-byte header.
  const blocks = flags & TILED ? 1 : Math.ceil(height / COMPRESSIONS[bytes[method]][1]);
  const needed = Math.max(at + 16 * blocks, (2 * width * height) / MAX_DEFLATE_RATIO);
  checkLength(bytes.length, needed, `a picture of ${width} x ${height}`);
}
