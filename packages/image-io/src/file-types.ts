import { didYouMean } from '@texelcl/formats';
import { Refusal } from './errors';

/** Each type of file: the endings of its names, and what its first bytes match as Latin-1 text. */
const FILE_TYPES = {
  PNG: { endings: ['png'], starts: ['\x89PNG\r\n\x1a\n'] },
  JPEG: { endings: ['jpg', 'jpeg'], starts: ['\xff\xd8\xff'] },
  // A DICOM file may start as a TIFF does, so it is looked for first.
  DICOM: { endings: ['dcm', 'dicom', 'ima'], starts: [/^.{128}DICM/s] },
  TIFF: { endings: ['tif', 'tiff', 'ome.tif', 'ome.tiff', 'btf'], starts: ['II*\0', 'MM\0*', 'II+\0', 'MM\0+'] },
  PNM: { endings: ['pnm', 'pgm', 'ppm', 'pbm'], starts: [/^P[1-6][\s#]/] },
  PAM: { endings: ['pam'], starts: [/^P7\s/] },
  PFM: { endings: ['pfm'], starts: ['PF', 'Pf'] },
  OpenEXR: { endings: ['exr'], starts: ['v/1\x01'] },
  KTX2: { endings: ['ktx2'], starts: ['\xabKTX 20\xbb\r\n\x1a\n'] },
  NumPy: { endings: ['npy'], starts: ['\x93NUMPY'] },
  NIfTI: { endings: ['nii', 'nii.gz'], starts: [/^.{344}n\+1/s, /^.{4}n\+2/s] },
  NRRD: { endings: ['nrrd', 'nhdr'], starts: ['NRRD000'] },
  Y4M: { endings: ['y4m'], starts: ['YUV4MPEG2'] },
  raw: { endings: ['raw', 'bin', 'yuv'], starts: [] },
} as const;

export type FileType = keyof typeof FILE_TYPES;

const TYPES = Object.keys(FILE_TYPES) as FileType[];
const ENDINGS = TYPES.flatMap((type): readonly string[] => FILE_TYPES[type].endings);
/** Those that can be read and not written, with what to use instead. */
const READ_ONLY = new Map([
  ...FILE_TYPES.DICOM.endings.map((ending) => [ending, '.nii or .nrrd'] as const),
  ['nhdr', '.nrrd'],
  ['pbm', '.pgm'],
]);

/** How many bytes `typeOfContents` looks at. */
export const SIGNATURE_BYTES = 348;

/** The type that a file's name gives it, in any letter case. */
export function fileTypeOf(fileName: string): FileType | undefined {
  const ending = endingOf(fileName);
  return TYPES.find((type) => FILE_TYPES[type].endings.some((known) => known === ending));
}

/** In lower case, and with both parts of `nii.gz`. For standard input or output, that of `png:-`. */
export function endingOf(fileName: string): string {
  return /(?:^(?=.+:-$)|\.)(nii\.gz|ome\.tiff?|[^./\\:]+)(?::-)?$/i.exec(fileName)?.[1].toLowerCase() ?? '';
}

export function typeOfContents(start: Uint8Array): FileType | undefined {
  const text = String.fromCharCode(...start.subarray(0, SIGNATURE_BYTES));
  const matches = (signature: string | RegExp): boolean =>
    typeof signature === 'string' ? text.startsWith(signature) : signature.test(text);
  return TYPES.find((type) => FILE_TYPES[type].starts.some(matches));
}

export function typeToWrite(fileName: string): Exclude<FileType, 'DICOM' | 'Y4M'> {
  const type = fileName === '-' ? 'raw' : fileTypeOf(fileName);
  const ending = endingOf(fileName);
  if (type === 'Y4M') throw new Refusal('a Y4M video is written only from a video input');
  if (type === 'DICOM' || READ_ONLY.has(ending)) {
    throw new Refusal(`writing .${ending} is not supported; use ${READ_ONLY.get(ending)}`);
  }
  if (type) return type;
  const writable = ENDINGS.filter((each) => !READ_ONLY.has(each));
  const cause = ending ? `.${ending} is not a known type of file` : 'the name does not give a type of file';
  throw new Refusal(`${cause}${didYouMean(ending, writable) || `; end it in one of ${list(writable)}`}`);
}

/** The name and the contents must agree. A name that says nothing leaves it to the contents. */
export function typeToRead(fileName: string, start: Uint8Array): FileType {
  if (start.length === 0) throw new Refusal('the file is empty');
  const named = fileTypeOf(fileName);
  if (named === 'raw') return named;
  const found = typeOfContents(start);
  const netpbm: unknown[] = ['PNM', 'PAM'];
  if (found && ((named ?? found) === found || (netpbm.includes(named) && netpbm.includes(found)))) return found;
  if (found === 'DICOM' && named === 'TIFF') return named;
  if (found)
    throw new Refusal(
      `misnamed: it holds ${found} data, not ${named}; end its name in .${FILE_TYPES[found].endings[0]}`,
    );
  // These two may have no signature: one is often compressed, and old files of the other lack it.
  if (named === 'NIfTI' || named === 'DICOM') return named;
  if (named) throw new Refusal(`not a ${named} file: it does not start with the signature of one`);
  throw new Refusal(`not a type of file that can be read; these are: ${list(ENDINGS)}`);
}

function list(endings: readonly string[]): string {
  return endings.map((ending) => `.${ending}`).join(' ');
}
