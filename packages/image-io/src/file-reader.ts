import { checkFileSize, checkLength } from './limits';

/** A file that is read in pieces, so that a large TIFF stack is never in memory twice. */
export interface ByteSource {
  readonly size: number;
  /** Fills `target` with the bytes that start at `position`. They are all inside the file. */
  read(position: number, target: Uint8Array): void;
}

/** One file of a volume that has a file for each slice. */
export interface SliceFile {
  readonly name: string;
  read(): Promise<Uint8Array>;
}

/** Gives parts of a file, be it in memory or not, and refuses those that pass its end. `what` names the part. */
export class FileReader {
  readonly size: number;

  constructor(private source: Uint8Array | ByteSource) {
    this.size = 'read' in source ? source.size : source.length;
  }

  /** The result may share memory with the file. */
  slice(position: number, length: number, what: string): Uint8Array {
    checkLength(this.size, position + length, what);
    if (!('read' in this.source)) return this.source.subarray(position, position + length);
    const bytes = new Uint8Array(length);
    this.source.read(position, bytes);
    return bytes;
  }

  copyTo(target: Uint8Array, position: number, what: string): void {
    checkLength(this.size, position + target.length, what);
    if ('read' in this.source) this.source.read(position, target);
    else target.set(this.source.subarray(position, position + target.length));
  }

  /** At most `length` bytes. */
  start(length: number): Uint8Array {
    return this.slice(0, Math.min(length, this.size), 'its start');
  }

  all(): Uint8Array {
    checkFileSize(this.size);
    this.source = this.slice(0, this.size, 'the file');
    return this.source;
  }
}
