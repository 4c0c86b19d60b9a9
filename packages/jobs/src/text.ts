import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Decodes a kernel or job file as a browser would: by its byte order mark, and otherwise as UTF-8. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}
