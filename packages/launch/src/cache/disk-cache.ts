/**
 * A bounded store of plain data in a folder, which any number of processes may use at once.
 *
 * An entry is one file, named by a digest of its key, that holds a checksum and then the value. It is written under
 * another name and renamed, so a reader sees all of it or none. Nothing here throws: a damaged entry is a missing one,
 * and a folder that cannot be written stays as it is.
 */
import { debug, environmentVariable, nodeProcess } from '../node-host';
import { codeVersion } from './code-version';

const CACHE_BYTES = 256 * 2 ** 20;
/** Entries are spread over this many folders, each with its share of the room, so that making room lists only one. */
const SHARDS = 64;
/** What even the smallest file takes on disk. */
const BLOCK_BYTES = 4096;
const CHECKSUM_BYTES = 32;
/** An entry, or one that is being written. No other file is ever deleted. */
const OWN_FILE = /^[0-9a-f]{64}(\.[0-9a-f-]{36})?$/;

let ownVersion: { readonly text: string | undefined } | undefined;

/** The cache that `TEXELCL_CACHE` names, or else the user's. There is none in a browser. */
export function openDiskCache(): DiskCache | undefined {
  const node = nodeProcess();
  const chosen = environmentVariable('TEXELCL_CACHE');
  if (!node || chosen?.toLowerCase() === 'off') return undefined;
  return attempt('find the cache', () => {
    ownVersion ??= { text: codeVersion(node, import.meta.url) };
    if (ownVersion.text !== undefined) return new DiskCache(node, chosen ?? defaultFolder(node), ownVersion.text);
    debug('the cache is not used, because the code has changed since the process started');
    return undefined;
  });
}

function defaultFolder(node: NodeJS.Process): string {
  const { join } = node.getBuiltinModule('node:path');
  const system = environmentVariable(node.platform === 'win32' ? 'LOCALAPPDATA' : 'XDG_CACHE_HOME');
  const inHome = node.platform === 'darwin' ? 'Library/Caches' : '.cache';
  return join(system ?? join(node.getBuiltinModule('node:os').homedir(), inHome), 'texelcl');
}

export class DiskCache {
  private readonly fs: typeof import('node:fs');
  private readonly path: typeof import('node:path');
  private readonly crypto: typeof import('node:crypto');
  private readonly v8: typeof import('node:v8');
  private readonly folder: string;
  private readonly version: string;

  /** Entries that were written under another `version` are never found, and in time give way to new ones. */
  constructor(
    node: NodeJS.Process,
    folder: string,
    version: string,
    private readonly limitBytes = CACHE_BYTES,
  ) {
    this.fs = node.getBuiltinModule('node:fs');
    this.path = node.getBuiltinModule('node:path');
    this.crypto = node.getBuiltinModule('node:crypto');
    this.v8 = node.getBuiltinModule('node:v8');
    this.folder = this.path.resolve(folder);
    // The engine decides how values are serialised, and the last bit of a constant that `Math` folds.
    this.version = this.digest(`${node.versions.v8} ${node.arch} ${version}`);
  }

  digest(text: string): string {
    return this.crypto.createHash('sha256').update(text).digest('hex');
  }

  read<Value>(key: string): Value | undefined {
    const { fs } = this;
    const file = this.fileOf(key);
    const value = attempt('read the cache', () => {
      if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
      const bytes = fs.readFileSync(file);
      const payload = bytes.subarray(CHECKSUM_BYTES);
      if (!this.checksum(file, payload).equals(bytes.subarray(0, CHECKSUM_BYTES)))
        throw new Error(`${file} is damaged`);
      return this.v8.deserialize(payload) as Value;
    });
    // The time of a file is that of its last use.
    if (value !== undefined)
      attempt('mark an entry of the cache as used', () => fs.utimesSync(file, new Date(), new Date()));
    return value;
  }

  write(key: string, value: unknown): void {
    const { fs } = this;
    const file = this.fileOf(key);
    const shard = this.path.dirname(file);
    attempt('write the cache', () => {
      const payload = this.v8.serialize(value);
      const room = this.limitBytes / SHARDS - sizeOnDisk(CHECKSUM_BYTES + payload.length);
      if (room < 0) return;
      fs.mkdirSync(shard, { recursive: true, mode: 0o700 });
      this.shrink(shard, room);
      const unfinished = `${file}.${this.crypto.randomUUID()}`;
      try {
        fs.writeFileSync(unfinished, Buffer.concat([this.checksum(file, payload), payload]));
        fs.renameSync(unfinished, file);
      } finally {
        fs.rmSync(unfinished, { force: true });
      }
    });
  }

  private fileOf(key: string): string {
    const name = this.digest(this.version + key);
    const shard = Number.parseInt(name.slice(0, 2), 16) % SHARDS;
    return this.path.join(this.folder, String(shard).padStart(2, '0'), name);
  }

  /** It covers the name too, so that a whole entry in another's place is refused. */
  private checksum(file: string, payload: Uint8Array): Buffer {
    return this.crypto.createHash('sha256').update(this.path.basename(file)).update(payload).digest();
  }

  /** Keeps the most recently used files that fit in `bytes`, and deletes the rest. */
  private shrink(shard: string, bytes: number): void {
    const { fs } = this;
    const files = fs.readdirSync(shard).flatMap((name) => {
      const file = this.path.join(shard, name);
      // Another process may have deleted it since.
      const stats = OWN_FILE.test(name) ? fs.statSync(file, { throwIfNoEntry: false }) : undefined;
      return stats?.isFile() ? [{ file, stats }] : [];
    });
    let total = 0;
    for (const { file, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      total += sizeOnDisk(stats.size);
      if (total > bytes) fs.rmSync(file, { force: true });
    }
  }
}

function sizeOnDisk(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
}

function attempt<Result>(what: string, action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    debug(`could not ${what}: ${(error as Error).message}`);
    return undefined;
  }
}
