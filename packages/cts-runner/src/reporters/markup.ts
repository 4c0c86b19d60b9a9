import { escapeUTF8 } from 'entities/escape';

/** Text for HTML or XML. A driver's output may hold control characters, which XML 1.0 has no way to write. */
export function escaped(text: unknown): string {
  return escapeUTF8(String(text).replace(/[^\P{Cc}\t\n\r]/gu, '\uFFFD'));
}
