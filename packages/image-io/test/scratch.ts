import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseFormat } from '@texelcl/formats';
import { convertImage, decodeImage, descriptorOfSize, encodeImage } from '@texelcl/image-io';
import { PYTHON, program } from '@texelcl/test-support';
import { afterAll } from 'vitest';

export const imageMagick = program('convert', 'imagemagick');
export const openImageIo = program('oiiotool', 'openimageio-tools');

export const numbers = (Type, bytes) => [...new Type(new Uint8Array(bytes).buffer)];
export const as16Bits = (image) => numbers(Uint16Array, convertImage(image, parseFormat('RGBA/UNORM_INT16')).data);
export const largestGap = (a, b) =>
  a.reduce((worst, value, i) => Math.max(worst, Math.abs(value - b[i])), a.length === b.length ? 0 : Infinity);
export const imageOf = (format, size, array, type) => ({
  descriptor: descriptorOfSize(parseFormat(format), size, type),
  data: new Uint8Array(array.buffer),
});

/** An empty folder for one test file, in which other programs write and read images. */
export function useScratch() {
  const folder = mkdtempSync(join(tmpdir(), 'image-io-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, maxBuffer: 1 << 26, stdio: 'pipe' });
  const bytesIn = (name) => readFileSync(join(folder, name));
  return {
    folder,
    run,
    bytesIn,
    python: (code) => run(PYTHON, '-c', `import numpy as np\n${code}`).toString().trim(),
    magickPixels: (name) =>
      numbers(Uint16Array, run('convert', name, '-auto-orient', '-depth', '16', '-endian', 'LSB', 'rgba:-')),
    write: async (image, name) => writeFileSync(join(folder, name), await encodeImage(image, name)),
    /** The image, with what was warned of. */
    async read(name, options) {
      const warnings = [];
      const image = await decodeImage(bytesIn(name), name, { ...options, onWarning: (text) => warnings.push(text) });
      return { ...image, warnings };
    },
  };
}
