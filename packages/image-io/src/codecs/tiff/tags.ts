/** Numbers from TIFF 6.0 and its supplements. */

export const TAG = {
  NewSubfileType: 254,
  SubfileType: 255,
  ImageWidth: 256,
  ImageLength: 257,
  BitsPerSample: 258,
  Compression: 259,
  PhotometricInterpretation: 262,
  FillOrder: 266,
  ImageDescription: 270,
  StripOffsets: 273,
  Orientation: 274,
  SamplesPerPixel: 277,
  RowsPerStrip: 278,
  StripByteCounts: 279,
  XResolution: 282,
  YResolution: 283,
  PlanarConfiguration: 284,
  ResolutionUnit: 296,
  Predictor: 317,
  WhitePoint: 318,
  ColorMap: 320,
  TileWidth: 322,
  TileLength: 323,
  TileOffsets: 324,
  TileByteCounts: 325,
  SubIFDs: 330,
  InkSet: 332,
  ExtraSamples: 338,
  SampleFormat: 339,
  JPEGTables: 347,
  YCbCrCoefficients: 529,
  YCbCrSubSampling: 530,
  ReferenceBlackWhite: 532,
  ImageDepth: 32997,
  ImageSourceData: 37724,
  LercParameters: 50674,
} as const;

export type TagName = keyof typeof TAG;

export const FIELD_TYPE = { ASCII: 2, SHORT: 3, LONG: 4, RATIONAL: 5 } as const;

export const PHOTOMETRIC = {
  whiteIsZero: 0,
  blackIsZero: 1,
  rgb: 2,
  palette: 3,
  mask: 4,
  inks: 5,
  yCbCr: 6,
  cieLab: 8,
  iccLab: 9,
} as const;

export const EXTRA_SAMPLE = { premultiplied: 1, straight: 2 } as const;

export const SAMPLE_FORMAT = { uint: 1, int: 2, float: 3 } as const;

// biome-ignore format: a table
export const COMPRESSIONS = new Map([
  [1, 'none'], [2, 'CCITT'], [3, 'CCITT'], [4, 'CCITT'], [5, 'LZW'], [6, 'old-style JPEG'], [7, 'JPEG'], [8, 'Deflate'],
  [32773, 'PackBits'], [32809, 'ThunderScan'], [32909, 'PixarLog'], [32946, 'Deflate'], [33003, 'JPEG 2000'],
  [33005, 'JPEG 2000'], [34661, 'JBIG'], [34676, 'SGILog'], [34677, 'SGILog'], [34712, 'JPEG 2000'], [34887, 'LERC'],
  [34925, 'LZMA'], [34933, 'PNG'], [34934, 'JPEG XR'], [50000, 'Zstandard'], [50001, 'WebP'], [50002, 'JPEG XL'],
  [52546, 'JPEG XL'],
]);
