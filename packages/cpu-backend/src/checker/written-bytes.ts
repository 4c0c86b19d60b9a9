/** Knows which bytes of buffers and images nothing has written, for checked kernels to report the use of. */

import { OpenClError } from '@texelcl/formats';
import type { Block, Heap } from '../heap';
import type { CpuBuffer } from '../objects';
import { blocksOf, type Transfer, transfer } from '../transfers';

const WRITTEN = Uint8Array.of(0xff);

/** Undefined if there is no room, in which case the checker does without. */
export function tryToAllocate(heap: Heap, size: number): Block | undefined {
  try {
    return heap.allocate(size, "the checker's memory");
  } catch (error) {
    if (error instanceof OpenClError) return undefined;
    throw error;
  }
}

/**
 * Until a checked program is built this takes no memory: any write then counts for its whole object. From then on, an
 * object that is partly written has a *shadow*, with a byte for each of its own that is 0 until that one is written.
 */
export class WrittenBytes {
  /** Null where nothing at all is written. A block that is not here is written all over. */
  private readonly shadows = new Map<Block, Block | null>();
  private isExact = false;

  constructor(private readonly heap: Heap) {}

  becomeExact(): void {
    this.isExact = true;
  }

  /** Takes in an object that has just been created with a block of its own, and gives the one to use in its place. */
  created<Memory extends CpuBuffer>(object: Memory, data: Uint8Array | undefined): Memory {
    const { block } = object;
    if (!data) this.shadows.set(block, null);
    const dispose = (): void => {
      const shadow = this.shadows.get(block);
      if (shadow) this.heap.free(shadow);
      this.shadows.delete(block);
      object.dispose();
    };
    return { ...object, dispose };
  }

  /** Undefined if the block counts as written all over. */
  shadowOf(block: Block): Block | undefined {
    const known = this.shadows.get(block);
    return known === null ? this.addShadow(block) : known;
  }

  /** For a kernel that is not checked, which does not say what it wrote. */
  writtenSomewhere(block: Block): void {
    const shadow = this.shadows.get(block);
    // A job in flight may be using a shadow, so it stays.
    if (shadow) this.fill(shadow);
    else this.shadows.delete(block);
  }

  /** Does to the shadows what a transfer has done to their objects. */
  transferred(command: Transfer): void {
    if (this.shadows.size === 0) return;
    const { read, written } = blocksOf(command);
    const [target] = written;
    if (!this.shadows.has(target)) return;
    const shadow = this.isExact ? this.shadowOf(target) : undefined;
    if (shadow && read.every((source) => this.shadowOf(source) ?? this.fill(this.addShadow(source)))) {
      transfer(this.heap, this.onShadows(command));
      shadow.version++;
    } else this.writtenSomewhere(target);
  }

  private addShadow(block: Block): Block | undefined {
    const shadow = tryToAllocate(this.heap, block.size);
    if (shadow) this.shadows.set(block, shadow);
    else this.shadows.delete(block);
    return shadow;
  }

  private fill(shadow: Block | undefined): Block | undefined {
    if (!shadow) return undefined;
    this.heap.bytes.fill(WRITTEN[0], shadow.address, shadow.address + shadow.size);
    shadow.version++;
    return shadow;
  }

  private onShadows(command: Transfer): Transfer {
    const moved = <Memory extends CpuBuffer>(object: Memory): Memory => {
      const block = this.shadows.get(object.block) ?? object.block;
      return { ...object, block };
    };
    switch (command.kind) {
      case 'writeBuffer':
      case 'fillBuffer': {
        const size = command.kind === 'fillBuffer' ? command.size : command.data.length;
        return { kind: 'fillBuffer', buffer: moved(command.buffer), offset: command.offset, size, pattern: WRITTEN };
      }
      case 'writeImage':
      case 'fillImage':
        return { kind: 'fillImage', image: moved(command.image), box: command.box, pixel: WRITTEN, color: [] };
      case 'copyBuffer':
      case 'copyBufferRect':
        return { ...command, source: moved(command.source), target: moved(command.target) };
      case 'copyImage':
        return { ...command, source: moved(command.source), target: moved(command.target) };
      case 'copyImageToBuffer':
      case 'copyBufferToImage':
        return { ...command, image: moved(command.image), buffer: moved(command.buffer) };
      default:
        return command;
    }
  }
}
