/** Copies and fills boxes in buffers at any byte offset, which WebGPU's own commands do only for rows of whole words. */
import type { ByteBox, Strides } from '@texelcl/formats';
import type { Recorder } from '../device/recorder';
import { joined, type LinearSurface, offsetOf, oneRow, type Part, withinPages } from './surface';
import { WordShader } from './word-shader';

const FIELDS = [
  'inOffset',
  'inRow',
  'inSlice',
  'outOffset',
  'outRow',
  'outSlice',
  'rowBytes',
  'rows',
  'rowWords',
  'phase',
  'period',
];

// A word at the end of a row may also hold bytes of the next row, or of neither, so it is merged atomically.
const BODY = `
  let line = index / p.rowWords;
  let y = line % p.rows;
  let z = line / p.rows;
  let rowStart = p.outOffset + z * p.outSlice + y * p.outRow;
  let word = rowStart / 4 + index % p.rowWords;
  let first = max(word * 4, rowStart);
  let end = min(word * 4 + 4, rowStart + p.rowBytes);
  if (first >= end) { return; }
  let at = p.inOffset + z * p.inSlice + y * p.inRow + (first - rowStart + p.phase) % p.period;
  var bytes = input[at / 4] >> (at % 4 * 8);
  if (at % 4 + end - first > 4) { bytes |= input[at / 4 + 1] << (32 - at % 4 * 8); }
  if (end - first == 4) {
    atomicStore(&output[word], bytes);
  } else {
    let mask = ((1u << ((end - first) * 8)) - 1) << (first % 4 * 8);
    atomicAnd(&output[word], ~mask);
    atomicOr(&output[word], (bytes << (first % 4 * 8)) & mask);
  }`;

const NO_PERIOD = 0xffffffff;

/** A box's start within one `GPUBuffer`. */
interface Located extends Strides {
  readonly buffer: GPUBuffer;
}

export class ByteCopier {
  private readonly shader: WordShader;

  constructor(private readonly recorder: Recorder) {
    this.shader = new WordShader(recorder, 'byte copy', FIELDS, BODY);
  }

  /** The two sides share no `GPUBuffer`. */
  copy(from: LinearSurface, to: LinearSurface, box: ByteBox): void {
    for (const part of withinPages(joined(box, [from, to]), [from, to])) {
      const [source, target] = [locate(from, part), locate(to, part)];
      const done = source.offsetBytes % 4 === 0 ? wholeWords(target, part) : 0;
      if (done > 0) {
        this.recorder
          .encoder()
          .copyBufferToBuffer(source.buffer, source.offsetBytes, target.buffer, target.offsetBytes, done);
      }
      if (done === part.rowBytes) continue;
      const rest = { ...part, x: part.x + done, rowBytes: part.rowBytes - done };
      const input = locate(from, rest);
      this.run(
        input.buffer,
        locate(to, rest),
        rest,
        () => [input.offsetBytes, input.rowPitchBytes, input.slicePitchBytes],
        0,
      );
    }
  }

  /** Every row starts with the start of `pattern`, whose length divides it. */
  fill(pattern: Uint8Array, to: LinearSurface, box: ByteBox): void {
    const zeros = pattern.every((byte) => byte === 0);
    for (const part of withinPages(joined(box, [to]), [to])) {
      const target = locate(to, part);
      const done = zeros ? wholeWords(target, part) : 0;
      if (done > 0) this.recorder.encoder().clearBuffer(target.buffer, target.offsetBytes, done);
      if (done === part.rowBytes) continue;
      const rest = done > 0 ? { ...part, ...oneRow(part.rowBytes - done), x: part.x + done } : part;
      this.run(
        this.recorder.ring,
        locate(to, rest),
        rest,
        (offset) => [offset, 0, 0],
        rest.x % pattern.length,
        pattern,
      );
    }
  }

  private run(
    input: GPUBuffer,
    to: Located,
    box: ByteBox,
    source: (patternOffset: number) => number[],
    phase: number,
    pattern?: Uint8Array,
  ): void {
    const { offsetBytes, rowPitchBytes, slicePitchBytes } = to;
    const aligned = (offsetBytes | rowPitchBytes | slicePitchBytes) % 4 === 0;
    const rowWords = Math.ceil((box.rowBytes + (aligned ? 0 : 3)) / 4);
    const rest = [
      offsetBytes,
      rowPitchBytes,
      slicePitchBytes,
      box.rowBytes,
      box.rows,
      rowWords,
      phase,
      pattern?.length ?? NO_PERIOD,
    ];
    // A word may be read from any byte of the pattern, so its start follows its end.
    const repeated =
      pattern && Uint8Array.from({ length: pattern.length + 3 }, (_, at) => pattern[at % pattern.length]);
    this.shader.run(
      input,
      to.buffer,
      rowWords * box.rows * box.slices,
      (offset) => [...source(offset), ...rest],
      repeated,
    );
  }
}

function locate(surface: LinearSurface, part: Part): Located {
  const { memory, rowPitchBytes, slicePitchBytes } = surface;
  const offset = offsetOf(surface, part);
  const buffer = memory.pages[Math.floor(offset / memory.pageBytes)];
  return { buffer, offsetBytes: offset % memory.pageBytes, rowPitchBytes, slicePitchBytes };
}

/** How many bytes at the start of the box WebGPU's own commands can reach. */
function wholeWords({ offsetBytes }: Strides, { rowBytes, rows, slices }: ByteBox): number {
  return rows * slices === 1 && offsetBytes % 4 === 0 ? rowBytes - (rowBytes % 4) : 0;
}
