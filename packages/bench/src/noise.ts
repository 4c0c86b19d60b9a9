/** Seeded input data. Every case takes a window on one pool, so that a run generates its hundreds of megabytes once. */

/** Between the starts of neighbouring streams, in elements. */
const STREAM_OFFSET = 1021;
const STREAMS = 16;

export class Noise {
  private words = new Int32Array(0);
  private unit = new Float32Array(0);

  /** Uniform bytes. */
  bytes(count: number): Uint8Array {
    if (this.words.byteLength < count) this.words = randomWords(Math.ceil(count / 4));
    return new Uint8Array(this.words.buffer, 0, count);
  }

  /** Uniform in [0, 1). Streams 0 to 15 are unrelated at any one index. Do not write to the result. */
  floats(count: number, stream = 0): Float32Array {
    if (this.unit.length < count + STREAMS * STREAM_OFFSET) {
      const words = randomWords(count + STREAMS * STREAM_OFFSET);
      const unit = new Float32Array(words.buffer);
      for (let i = 0; i < words.length; i++) unit[i] = (words[i] >>> 8) / 2 ** 24;
      this.unit = unit;
    }
    return this.unit.subarray(stream * STREAM_OFFSET, stream * STREAM_OFFSET + count);
  }

  /** Uniform in [low, high). */
  between(count: number, low: number, high: number, stream = 0): Float32Array {
    const unit = this.floats(count, stream);
    const values = new Float32Array(count);
    for (let i = 0; i < count; i++) values[i] = low + (high - low) * unit[i];
    return values;
  }

  /** Fills `values` with whole multiples of `step`, from 0 to `levels` - 1 of them. */
  levels<T extends Uint8Array | Uint16Array | Float32Array>(values: T, levels: number, step = 1): T {
    const unit = this.floats(values.length);
    for (let i = 0; i < values.length; i++) values[i] = Math.floor(unit[i] * levels) * step;
    return values;
  }
}

/** Marsaglia's xorshift32. */
function randomWords(count: number): Int32Array<ArrayBuffer> {
  const words = new Int32Array(count);
  let state = 0x2545f491;
  for (let i = 0; i < count; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    words[i] = state;
  }
  return words;
}
