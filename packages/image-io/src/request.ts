import type { ImageType } from '@texelcl/formats';
import { Refusal } from './errors';

/** What a codec is told of the image that is wanted. */
export interface DecodeRequest {
  readonly type: ImageType | undefined;
  /** Whether a volume or an array may come of it. If not, a file of many pages gives one. */
  readonly wantsSlices: boolean;
  readonly part: string | number | undefined;
  readonly wholeNumbers: boolean;
  readonly readBeside: ((path: string) => Promise<Uint8Array>) | undefined;
  warn(message: string): void;
}

/** Which of a file's `count` pages or volumes to read. Without a choice it is the first, with a warning. */
export function choosePart({ part, warn }: DecodeRequest, count: number, what: string): number {
  if (part === undefined) {
    if (count > 1) warn(`only the first of its ${count} ${what} was read; 'part' chooses another, from 0`);
    return 0;
  }
  if (/^\d+$/.test(String(part)) && Number(part) < count) return Number(part);
  throw new Refusal(`it has no part '${part}'; its ${what} are numbered 0 to ${count - 1}`);
}
