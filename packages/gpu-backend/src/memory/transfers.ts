/**
 * Moves boxes of bytes between the host, buffers and textures. A transfer is one WebGPU command where the rules on
 * alignment and aliasing allow, and otherwise passes through scratch memory a chunk at a time.
 */
import { alignUp } from '@texelcl/compiler/internal';
import { type ByteBox, copyStrided, type Encoding, type Strides } from '@texelcl/formats';
import type { Recorder } from '../device/recorder';
import type { Staging } from '../device/staging';
import { ByteCopier } from './byte-copier';
import {
  chunks,
  inBuffer,
  joined,
  type LinearSurface,
  moved,
  offsetOf,
  type Part,
  ROW_ALIGNMENT,
  type Surface,
  spanBytes,
  stridesAt,
  type TextureSurface,
} from './surface';
import type { ThreadedCopier } from './threaded-copy';
import { WordShader } from './word-shader';

/** Small enough that the device copies one chunk while the host fills or empties the next. */
const CHUNK_BYTES = 1 << 24;
/** Uploads up to this size travel with the launch blocks. */
const INLINE_BYTES = 1 << 14;

const WIDEN_BODY = `
  let code = i32(extractBits(input[index / 2], index % 2 * 16, 16) ^ p.signBit) - i32(p.zero);
  let value = select(max(f32(code) * bitcast<f32>(p.scale), -1.0), 1.0, code == i32(p.one));
  atomicStore(&output[index], bitcast<u32>(value));`;

/** For each 16-bit encoding: the bit that makes codes rise with values, the code of 0, and the distance from it to 1. */
const FIXED_POINT = { unorm: [0, 0, 65535], snorm: [0x8000, 0x8000, 32767], sfixed14: [0, 16384, 16384] } as const;

/** A part of a box, laid out from the start of a temporary buffer. */
interface Chunk {
  readonly part: Part;
  readonly strides: Strides;
  /** In whole words. */
  readonly size: number;
}

/** Records the read of one chunk. `onArrived` is called once it is in place, and its staging buffer is free again. */
export type ReadStep = (onArrived?: () => void) => void;

export class Transfers {
  private readonly bytes: ByteCopier;
  private readonly widener: WordShader;

  constructor(
    private readonly recorder: Recorder,
    private readonly staging: Staging,
    private readonly threads: ThreadedCopier | undefined,
  ) {
    this.bytes = new ByteCopier(recorder);
    this.widener = new WordShader(recorder, 'conversion to float', ['signBit', 'zero', 'one', 'scale'], WIDEN_BODY);
  }

  /** `data` has been copied when this returns. */
  write(data: Uint8Array, strides: Strides, to: Surface, box: ByteBox): void {
    const { recorder } = this;
    for (const chunk of plan(box, [to], strides)) {
      const { part, size } = chunk;
      const from = { ...strides, offsetBytes: offsetOf(strides, part) };
      const target = moved(to, part);
      if (size <= INLINE_BYTES && copiesDirectly(chunk, target)) {
        const inline = { ...chunk.strides, offsetBytes: recorder.reserve(size) };
        copyStrided(data, from, recorder.ringBytes, inline, part);
        this.direct(inBuffer(recorder.ring, inline), target, part);
        continue;
      }
      let buffer = this.staging.upload(size, (bytes) => copyStrided(data, from, bytes, chunk.strides, part));
      if (!copiesDirectly(chunk, target)) {
        const scratch = this.staging.scratch('transfers', size);
        recorder.encoder().copyBufferToBuffer(buffer, 0, scratch, 0, size);
        buffer = scratch;
      }
      this.direct(inBuffer(buffer, chunk.strides), target, part);
      if (size * 2 > CHUNK_BYTES) recorder.flush();
    }
  }

  /** Records nothing yet. Each step fills a part of `data` before its batch completes. */
  readSteps(from: Surface, data: Uint8Array, strides: Strides, box: ByteBox): ReadStep[] {
    return Array.from(plan(box, [from], strides), (chunk) => (onArrived) => {
      const { part, size } = chunk;
      const source = moved(from, part);
      const to = { ...strides, offsetBytes: offsetOf(strides, part) };
      // A mappable buffer cannot be bound to a shader.
      const scratch = copiesDirectly(chunk, source) ? undefined : this.toScratch(source, chunk);
      this.staging.download(
        size,
        (buffer) => {
          if (scratch) this.recorder.encoder().copyBufferToBuffer(scratch, 0, buffer, 0, size);
          else this.direct(source, inBuffer(buffer, chunk.strides), part);
        },
        (bytes) =>
          this.threads
            ? this.threads.copy(bytes, chunk.strides, data, to, part)
            : copyStrided(bytes, chunk.strides, data, to, part),
        onArrived,
      );
      if (size * 2 > CHUNK_BYTES) this.recorder.flush();
    });
  }

  /** The two boxes may lie in one object, but do not overlap. */
  copy(from: Surface, to: Surface, box: ByteBox): void {
    this.recorder.countTraffic(box);
    if (compatible(from, to, box)) {
      this.direct(from, to, box);
      return;
    }
    for (const chunk of plan(box, [from, to])) {
      const scratch = this.toScratch(moved(from, chunk.part), chunk);
      this.direct(inBuffer(scratch, chunk.strides), moved(to, chunk.part), chunk.part);
    }
  }

  fill(pattern: Uint8Array, to: Surface, box: ByteBox): void {
    this.recorder.countTraffic(box);
    if (to.kind === 'linear') {
      this.bytes.fill(pattern, to, box);
      return;
    }
    let filled: LinearSurface | undefined;
    // No chunk is larger than the first.
    for (const { part, strides, size } of plan(box, [to])) {
      if (!filled) {
        filled = inBuffer(this.staging.scratch('transfers', size), strides);
        this.bytes.fill(pattern, filled, part);
      }
      this.direct(filled, moved(to, part), part);
    }
  }

  /** Converts 16-bit fixed-point channels to floats. `box` measures the source. */
  widen(from: Surface, to: TextureSurface, box: ByteBox, encoding: Encoding): void {
    const [signBit, zero, one] = FIXED_POINT[encoding as keyof typeof FIXED_POINT];
    const [scale] = new Uint32Array(Float32Array.of(1 / one).buffer);
    for (const chunk of plan(box, [from, to])) {
      const { part, strides, size } = chunk;
      const codes = this.toScratch(moved(from, part), chunk);
      const floats = this.staging.scratch('conversions', size * 2);
      this.widener.run(codes, floats, size / 2, () => [signBit, zero, one, scale]);
      const widened = inBuffer(floats, stridesAt(0, strides.rowPitchBytes * 2, part.rows));
      this.direct(widened, moved(to, part), { ...part, rowBytes: part.rowBytes * 2 });
    }
  }

  private toScratch(from: Surface, { part, strides, size }: Chunk): GPUBuffer {
    const scratch = this.staging.scratch('transfers', size);
    this.direct(from, inBuffer(scratch, strides), part);
    return scratch;
  }

  /** Requires `compatible(from, to, box)`. */
  private direct(from: Surface, to: Surface, { rowBytes, rows, slices }: ByteBox): void {
    const extent = ({ pixelBytes }: TextureSurface): number[] => [rowBytes / pixelBytes, rows, slices];
    const box = { rowBytes, rows, slices };
    if (from.kind === 'linear') {
      if (to.kind === 'linear') this.bytes.copy(from, to, box);
      else this.recorder.encoder().copyBufferToTexture(bufferSide(from, box), textureSide(to), extent(to));
    } else if (to.kind === 'linear') {
      this.recorder.encoder().copyTextureToBuffer(textureSide(from), bufferSide(to, box), extent(from));
    }
  }
}

/** Cuts a transfer into chunks, with rows aligned if a texture takes part and tight otherwise. */
function* plan(box: ByteBox, sides: readonly Surface[], host?: Strides): Generator<Chunk> {
  const linear = sides.every((side) => side.kind === 'linear');
  const whole = linear ? joined(box, host ? [...sides, host] : sides) : box;
  const rowPitch = linear ? whole.rowBytes : alignUp(whole.rowBytes, ROW_ALIGNMENT);
  // WebGPU copies a depth texture only in whole layers.
  const layered = sides.some((side) => side.kind === 'texture' && side.texture.format.startsWith('depth'));
  for (const part of chunks(whole, rowPitch, Math.max(CHUNK_BYTES, layered ? rowPitch * box.rows : 0))) {
    const strides = stridesAt(0, rowPitch, part.rows);
    yield { part, strides, size: alignUp(spanBytes(strides, part), 4) };
  }
}

/** Whether WebGPU's own copy commands join this chunk to `surface`, with no shader. */
function copiesDirectly({ part, strides }: Chunk, surface: Surface): boolean {
  if (surface.kind === 'texture') return true;
  const { rowBytes, rows, slices } = joined(part, [strides, surface]);
  return rows * slices === 1 && rowBytes % 4 === 0 && surface.offsetBytes % 4 === 0;
}

function compatible(from: Surface, to: Surface, box: ByteBox): boolean {
  if (from.kind === 'linear') return to.kind === 'linear' ? from.memory !== to.memory : suitsTexture(from, to, box);
  // NVIDIA's Vulkan driver 580 has been seen to spoil a copy between textures of 2048 layers, and to drop all later ones.
  return to.kind === 'linear' && suitsTexture(to, from, box);
}

function suitsTexture(linear: LinearSurface, { pixelBytes }: TextureSurface, { rows, slices }: ByteBox): boolean {
  const { memory, offsetBytes, rowPitchBytes, slicePitchBytes } = linear;
  if (memory.pages.length > 1 || offsetBytes % Math.max(4, pixelBytes) !== 0) return false;
  return rows * slices === 1 || (rowPitchBytes % ROW_ALIGNMENT === 0 && slicePitchBytes % rowPitchBytes === 0);
}

function bufferSide(surface: LinearSurface, { rows, slices }: ByteBox): GPUTexelCopyBufferInfo {
  const { memory, offsetBytes: offset, rowPitchBytes, slicePitchBytes } = surface;
  const [buffer] = memory.pages;
  if (rows * slices === 1) return { buffer, offset };
  return {
    buffer,
    offset,
    bytesPerRow: rowPitchBytes,
    rowsPerImage: slices > 1 ? slicePitchBytes / rowPitchBytes : rows,
  };
}

function textureSide({ texture, mipLevel, origin }: TextureSurface): GPUTexelCopyTextureInfo {
  return { texture, mipLevel, origin: [...origin] };
}
