/** `printf` works on bytes, which need not be UTF-8: widths count bytes, and `%c` prints any one of them. */

/** A string literal. `bytes` is there only if it is not UTF-8, so that `text` has lost some. */
export interface Literal {
  readonly text: string;
  readonly bytes?: readonly number[] | undefined;
}

/** A string with one character, from 0 to 255, for each byte. */
export type ByteString = string;

const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true });

export const decodeUtf8 = (bytes: Uint8Array): string => UTF8.decode(bytes);

export const toBytes = (text: ByteString): Uint8Array => Uint8Array.from(text, (character) => character.charCodeAt(0));

/** As far as the first zero byte. */
export function toByteString(bytes: ArrayLike<number>): ByteString {
  return Array.from(bytes, (byte) => String.fromCharCode(byte))
    .join('')
    .split('\0')[0];
}

export function literalOf(given: readonly number[]): Literal {
  const bytes = toBytes(toByteString(given));
  const text = decodeUtf8(bytes);
  return text.includes('\ufffd') ? { text, bytes: [...bytes] } : { text };
}

export function literalByteString({ text, bytes }: Literal): ByteString {
  return toByteString(bytes ?? new TextEncoder().encode(text));
}
