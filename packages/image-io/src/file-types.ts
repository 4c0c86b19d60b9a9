import { didYouMean } from '@texelcl/formats';
import { Refusal } from './errors';

/** Each type of file: the endings of its names, and the ways in which it can start. */
const FILE_TYPES = {
  PNG: { extensions: ['png'], starts: ['\x89PNG\r\n\x1a\n'] },
  JPEG: { extensions: ['jpg', 'jpeg'], starts: ['\xff\xd8\xff'] },
  TIFF: { extensions: ['tif', 'tiff'], starts: ['II*\0', 'MM\0*', 'II+\0', 'MM\0+'] },
  PFM: { extensions: ['pfm'], starts: ['PF', 'Pf'] },
  OpenEXR: { extensions: ['exr'], starts: ['v/1\x01'] },
  KTX2: { extensions: ['ktx2'], starts: ['\xabKTX 20\xbb\r\n\x1a\n'] },
  NumPy: { extensions: ['npy'], starts: ['\x93NUMPY'] },
  raw: { extensions: ['raw', 'bin'], starts: [] },
} as const;

export type FileType = keyof typeof FILE_TYPES;

const TYPES = Object.keys(FILE_TYPES) as FileType[];
const EXTENSIONS = TYPES.flatMap((type): readonly string[] => FILE_TYPES[type].extensions);

/** The type that a file's name gives it, in any letter case. */
export function fileTypeOf(fileName: string): FileType | undefined {
  const extension = extensionOf(fileName);
  return TYPES.find((type) => FILE_TYPES[type].extensions.some((known) => known === extension));
}

export function typeToWrite(fileName: string): FileType {
  const type = fileTypeOf(fileName);
  if (type) return type;
  const extension = extensionOf(fileName);
  const cause = extension ? `.${extension} is not a known type of file` : 'the name does not give a type of file';
  throw new Refusal(`${cause}${didYouMean(extension, EXTENSIONS) || `; end it in one of ${listExtensions()}`}`);
}

/** The name and the contents must agree. A name that says nothing leaves it to the contents. */
export function typeToRead(fileName: string, bytes: Uint8Array): FileType {
  if (bytes.length === 0) throw new Refusal('the file is empty');
  const named = fileTypeOf(fileName);
  if (named === 'raw') return named;
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const found = TYPES.find((type) => FILE_TYPES[type].starts.some((signature: string) => start.startsWith(signature)));
  if (found && (named ?? found) === found) return found;
  if (found)
    throw new Refusal(
      `misnamed: it holds ${found} data, not ${named}; end its name in .${FILE_TYPES[found].extensions[0]}`,
    );
  if (named) throw new Refusal(`not a ${named} file: it does not start with the signature of one`);
  throw new Refusal(`not a type of file that can be read; these are: ${listExtensions()}`);
}

function extensionOf(fileName: string): string {
  return /\.([^./\\]+)$/.exec(fileName)?.[1].toLowerCase() ?? '';
}

function listExtensions(): string {
  return EXTENSIONS.map((extension) => `.${extension}`).join(' ');
}
