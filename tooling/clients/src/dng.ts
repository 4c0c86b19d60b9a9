/** A synthetic raw photograph: the least DNG that darktable develops as one. */

const TYPE = { byte: 1, text: 2, short: 3, long: 4, rational: 5, signedRational: 10 } as const;
const HEADER_BYTES = 8;
const ENTRY_BYTES = 12;
const SRGB_FROM_XYZ = [3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.204, 1.057];

type Tag = readonly [id: number, type: number, count: number, bytes: Buffer];

const bytesOf = (array: ArrayBufferView): Buffer => Buffer.from(array.buffer);
const bytes = (id: number, ...values: number[]): Tag => [id, TYPE.byte, values.length, Buffer.from(values)];
const text = (id: number, value: string): Tag => [id, TYPE.text, value.length + 1, Buffer.from(`${value}\0`)];
const shorts = (id: number, ...values: number[]): Tag => [
  id,
  TYPE.short,
  values.length,
  bytesOf(Uint16Array.from(values)),
];
const long = (id: number, value: number): Tag => [id, TYPE.long, 1, bytesOf(Uint32Array.of(value))];
const fractions = (id: number, type: number, values: number[]): Tag => [
  id,
  type,
  values.length,
  bytesOf(Int32Array.from(values.flatMap((value) => [Math.round(value * 1e4), 1e4]))),
];

export function syntheticDng(width: number, height: number): Buffer {
  const pixels = bytesOf(mosaic(width, height));
  const tags = [
    long(254, 0), // NewSubfileType
    long(256, width),
    long(257, height),
    shorts(258, 16), // BitsPerSample
    shorts(259, 1), // Compression: none
    shorts(262, 32803), // PhotometricInterpretation: a colour filter array
    text(271, 'Synthetic'), // Make
    text(272, 'Bayer'), // Model
    long(273, HEADER_BYTES), // StripOffsets
    shorts(274, 1), // Orientation
    shorts(277, 1), // SamplesPerPixel
    long(278, height), // RowsPerStrip
    long(279, pixels.length), // StripByteCounts
    shorts(284, 1), // PlanarConfiguration
    shorts(33421, 2, 2), // CFARepeatPatternDim
    bytes(33422, 0, 1, 1, 2), // CFAPattern: RGGB
    bytes(50706, 1, 4, 0, 0), // DNGVersion
    text(50708, 'Synthetic Bayer'), // UniqueCameraModel
    long(50717, 65535), // WhiteLevel
    fractions(50721, TYPE.signedRational, SRGB_FROM_XYZ), // ColorMatrix1
    fractions(50728, TYPE.rational, [1, 1, 1]), // AsShotNeutral
    shorts(50778, 21), // CalibrationIlluminant1: D65
  ];
  const directoryAt = HEADER_BYTES + pixels.length;
  const directory = Buffer.alloc(2 + ENTRY_BYTES * tags.length + 4);
  directory.writeUInt16LE(tags.length);
  const longValues: Buffer[] = [];
  let end = directoryAt + directory.length;
  for (const [index, [id, type, count, value]] of tags.entries()) {
    const at = 2 + ENTRY_BYTES * index;
    directory.writeUInt16LE(id, at);
    directory.writeUInt16LE(type, at + 2);
    directory.writeUInt32LE(count, at + 4);
    if (value.length <= 4) {
      directory.set(value, at + 8);
      continue;
    }
    directory.writeUInt32LE(end, at + 8);
    longValues.push(value);
    end += value.length;
  }
  return Buffer.concat([Buffer.from('II*\0'), bytesOf(Uint32Array.of(directoryAt)), pixels, directory, ...longValues]);
}

/** Waves of colour under a chequerboard, with a little noise. */
function mosaic(width: number, height: number): Uint16Array {
  const frequencies = [5, 8, 11];
  let noise = 1;
  return Uint16Array.from({ length: width * height }, (_, index) => {
    const [column, row] = [index % width, Math.floor(index / width)];
    const [x, y] = [column / width, row / height];
    const frequency = frequencies[(column % 2) + (row % 2)];
    const wave = 0.25 + 0.2 * Math.sin(frequency * (x + 3 * y * y)) * Math.cos((14 - frequency) * y);
    const isLightSquare = (Math.floor(8 * x) + Math.floor(8 * y)) % 2 === 1;
    noise = (noise * 48271) % 2147483647;
    return 65535 * (wave * (isLightSquare ? 1 : 0.6) + 0.014 * (noise / 2147483647 - 0.5));
  });
}
