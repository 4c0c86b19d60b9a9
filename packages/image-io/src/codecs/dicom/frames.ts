/** What a DICOM file says of each of its frames. The tags are those of PS3.6, the data dictionary. */

import dicomParser, { type DataSet } from 'dicom-parser';
import { InflatingReader } from '../../compression/deflate';
import { Refusal } from '../../errors';
import { typeOfContents } from '../../file-types';
import { checkClaimedSize, checkLength } from '../../limits';
import { concatenate, SAMPLE_ARRAYS, type SampleType } from '../../raster';

export interface Frame {
  readonly fileName: string | undefined;
  readonly data: DataSet;
  /** Its number in the file, and how many the file has. */
  readonly index: number;
  readonly count: number;
  readonly transferSyntax: string;
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly sampleType: SampleType;
  readonly photometric: string;
  readonly slope: number;
  readonly intercept: number;
  readonly hasModalityTable: boolean;
  readonly series: string;
  readonly description: string;
  readonly instance: number;
  /** The centre of its first pixel, in millimetres. */
  readonly position: readonly number[] | undefined;
  /** The direction along a row, and then that down a column. */
  readonly orientation: readonly number[] | undefined;
  readonly pixelSpacing: readonly number[] | undefined;
  readonly thickness: number | undefined;
}

export const TAG = {
  transferSyntax: 'x00020010',
  seriesDescription: 'x0008103e',
  sliceThickness: 'x00180050',
  spacingBetweenSlices: 'x00180088',
  imagerPixelSpacing: 'x00181164',
  seriesInstance: 'x0020000e',
  instanceNumber: 'x00200013',
  imagePosition: 'x00200032',
  imageOrientation: 'x00200037',
  samplesPerPixel: 'x00280002',
  photometric: 'x00280004',
  planarConfiguration: 'x00280006',
  numberOfFrames: 'x00280008',
  rows: 'x00280010',
  columns: 'x00280011',
  pixelSpacing: 'x00280030',
  bitsAllocated: 'x00280100',
  bitsStored: 'x00280101',
  highBit: 'x00280102',
  pixelRepresentation: 'x00280103',
  rescaleIntercept: 'x00281052',
  rescaleSlope: 'x00281053',
  modalityLut: 'x00283000',
  gridFrameOffsets: 'x3004000c',
  doseGridScaling: 'x3004000e',
  sharedGroups: 'x52009229',
  perFrameGroups: 'x52009230',
  floatPixelData: 'x7fe00008',
  pixelData: 'x7fe00010',
} as const;

export const IMPLICIT_LITTLE_ENDIAN = '1.2.840.10008.1.2';
const EXPLICIT_LITTLE_ENDIAN = '1.2.840.10008.1.2.1';
export const DEFLATED = '1.2.840.10008.1.2.1.99';

/** None for a file that is not an image, such as a DICOMDIR. */
export async function readFrames(bytes: Uint8Array, fileName: string | undefined): Promise<Frame[]> {
  const { data, transferSyntax } = await parse(bytes);
  const isFloat = TAG.floatPixelData in data.elements;
  const pixels = data.elements[isFloat ? TAG.floatPixelData : TAG.pixelData];
  if (!pixels && data.elements[TAG.rows])
    throw new Refusal('truncated: it describes an image, and has no pixel data of a supported kind');
  if (!pixels) return [];
  const [width = 0, height = 0, channels = 1, bits = 0, isSigned] = [
    TAG.columns,
    TAG.rows,
    TAG.samplesPerPixel,
    TAG.bitsAllocated,
    TAG.pixelRepresentation,
  ].map((tag) => data.uint16(tag));
  const sampleType = (isFloat ? 'float32' : `${isSigned ? 'int' : 'uint'}${bits === 1 ? 8 : bits}`) as SampleType;
  if (!(sampleType in SAMPLE_ARRAYS)) throw new Refusal(`DICOM of ${bits} bits a sample is not supported`);
  const photometric = data.string(TAG.photometric) ?? 'MONOCHROME2';
  const isCompressed = Boolean(pixels.encapsulatedPixelData);
  const supported = channels === 1 ? /^MONOCHROME/ : isCompressed ? /^(RGB|YBR_)/ : /^(RGB|YBR_FULL)$/;
  if (!supported.test(photometric) || ![1, 3].includes(channels))
    throw new Refusal(`DICOM of ${photometric} is not supported`);
  const count = data.intString(TAG.numberOfFrames) || 1;
  checkClaimedSize([width, height, count], (channels === 1 ? 1 : 4) * Math.ceil(bits / 8));
  const available = Math.min(pixels.length, data.byteArray.length - pixels.dataOffset);
  checkLength(
    available,
    isCompressed ? 8 * count : (width * height * channels * count * bits) / 8,
    `an image of ${width} x ${height} x ${count}`,
  );

  const firstItem = (set: DataSet | undefined, tag: string, index = 0): DataSet | undefined =>
    set?.elements[tag]?.items?.[index]?.dataSet;
  const groupsOf = (set: DataSet | undefined): DataSet[] =>
    Object.keys(set?.elements ?? {}).flatMap((tag) => firstItem(set, tag) ?? []);
  const shared = groupsOf(firstItem(data, TAG.sharedGroups));
  const gridOffsets = numbersIn([data], TAG.gridFrameOffsets, count);
  return Array.from({ length: count }, (_, index) => {
    // An enhanced file has these in groups: a frame's own, and those that all share.
    const places = [...groupsOf(firstItem(data, TAG.perFrameGroups, index)), ...shared, data];
    const numbers = (tag: string, length: number): number[] | undefined => numbersIn(places, tag, length);
    const position = numbers(TAG.imagePosition, 3);
    return {
      fileName,
      data,
      index,
      count,
      transferSyntax,
      width,
      height,
      channels,
      sampleType,
      photometric,
      slope: numbers(TAG.rescaleSlope, 1)?.[0] || numbers(TAG.doseGridScaling, 1)?.[0] || 1,
      intercept: numbers(TAG.rescaleIntercept, 1)?.[0] ?? 0,
      hasModalityTable: TAG.modalityLut in data.elements,
      series: data.string(TAG.seriesInstance) ?? '',
      description: data.string(TAG.seriesDescription) ?? '',
      instance: data.intString(TAG.instanceNumber) || 0,
      position,
      orientation: numbers(TAG.imageOrientation, 6),
      pixelSpacing: numbers(TAG.pixelSpacing, 2) ?? numbers(TAG.imagerPixelSpacing, 2),
      thickness:
        gridOffsets && count > 1
          ? gridOffsets[1] - gridOffsets[0]
          : (numbers(TAG.spacingBetweenSlices, 1) ?? numbers(TAG.sliceThickness, 1))?.[0],
    };
  });
}

/** The first of `places` that has `length` numbers under the tag. */
function numbersIn(places: readonly DataSet[], tag: string, length: number): number[] | undefined {
  const lists = places.map((set) => set.string(tag)?.split('\\').map(Number));
  return lists.find((list) => list?.length === length && list.every(Number.isFinite));
}

async function parse(bytes: Uint8Array): Promise<{ data: DataSet; transferSyntax: string }> {
  try {
    // An old file has no preamble, and only the letters of its first element's type show how it is written.
    if (typeOfContents(bytes) !== 'DICOM') {
      const transferSyntax = /^[A-Z]{2}$/.test(String.fromCharCode(bytes[4], bytes[5]))
        ? EXPLICIT_LITTLE_ENDIAN
        : IMPLICIT_LITTLE_ENDIAN;
      if (bytes[0] !== 8 || bytes[1] !== 0)
        throw new Refusal('not a DICOM file: it does not start with the signature of one');
      return { data: dicomParser.parseDicom(bytes, { TransferSyntaxUID: transferSyntax }), transferSyntax };
    }
    const header = dicomParser.readPart10Header(bytes) as DataSet & { position: number };
    const transferSyntax = header.string(TAG.transferSyntax) ?? '';
    if (transferSyntax !== DEFLATED) return { data: dicomParser.parseDicom(bytes), transferSyntax };
    const whole = concatenate(
      bytes.subarray(0, header.position),
      await new InflatingReader(bytes.subarray(header.position), 'deflate-raw').readRest(),
    );
    return { data: dicomParser.parseDicom(bytes, { inflater: () => whole }), transferSyntax };
  } catch (thrown) {
    // The library throws texts, and objects that hold one.
    const cause = (thrown as { exception?: unknown }).exception ?? thrown;
    throw cause instanceof Error ? cause : new Error(String(cause).replace(/^dicomParser[.:\w]*:\s*/, ''));
  }
}
