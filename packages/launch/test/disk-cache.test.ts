import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { DiskCache } from '../src/cache/disk-cache';

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'texelcl-cache-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

const open = (version = '1', limitBytes?: number) => new DiskCache(process, folder, version, limitBytes);
const files = () =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

describe('the cache on disk', () => {
  const VALUE = { bytes: Uint8Array.of(1, 2, 3), limit: Infinity, name: 'ü' };

  it('gives a value back under its key and version, and under no other', () => {
    open().write('key', VALUE);
    expect(open().read('key')).toEqual(VALUE);
    expect([open().read('Key'), open('2').read('key')]).toEqual([undefined, undefined]);
  });

  it.each([
    ['empty', () => Buffer.alloc(0)],
    ['cut short', (bytes: Buffer) => bytes.subarray(0, -1)],
    ['changed in one bit', (bytes: Buffer) => bytes.map((byte, at) => (at === bytes.length - 4 ? byte ^ 1 : byte))],
  ])('takes an entry that is %s for a missing one, and replaces it', (_, damage) => {
    const cache = open();
    cache.write('key', VALUE);
    const [file] = files();
    writeFileSync(file, damage(readFileSync(file)));
    expect(cache.read('key')).toBeUndefined();
    cache.write('key', VALUE);
    expect(cache.read('key')).toEqual(VALUE);
  });

  it('refuses a whole entry in another’s place', () => {
    const cache = open();
    for (const key of ['a', 'b']) cache.write(key, key);
    const [first, second] = files();
    writeFileSync(first, readFileSync(second));
    expect([cache.read('a'), cache.read('b')].filter(Boolean)).toHaveLength(1);
  });

  it('is empty, and throws nothing, where its folder cannot be made', () => {
    writeFileSync(join(folder, 'file'), '');
    const cache = new DiskCache(process, join(folder, 'file', 'cache'), '1');
    cache.write('key', VALUE);
    expect(cache.read('key')).toBeUndefined();
  });

  it('stays within its limit, keeps what is used, and deletes nothing that is not its own', () => {
    const limitBytes = 64 * 2 * 4096;
    const cache = open('1', limitBytes);
    cache.write('favourite', 1);
    const stranger = join(files()[0], '..', 'notes.txt');
    writeFileSync(stranger, 'mine');
    utimesSync(stranger, 0, 0);
    for (let round = 1; round <= 300; round++) {
      // File times are too coarse to order what happens within a millisecond.
      if (round % 10 === 0) for (const file of files()) utimesSync(file, round, round);
      expect(cache.read('favourite')).toBe(1);
      cache.write(`key ${round}`, round);
    }
    expect(4096 * (files().length - 1)).toBeLessThanOrEqual(limitBytes);
    expect([cache.read('key 300'), readFileSync(stranger, 'utf8')]).toEqual([300, 'mine']);
  });
});
