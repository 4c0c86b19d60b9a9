/** Two codes in which a signed byte says how many bytes follow as they are, or how often the next one repeats. */

/** TIFF's and DICOM's PackBits. Gives at most `capacity` bytes. */
export function expandPackBits(input: Uint8Array, capacity: number): Uint8Array {
  return expand(input, capacity, (count) => (count >= 0 ? count + 1 : count === -128 ? 0 : count - 1));
}

/** OpenEXR's, in which the signs are the other way round. */
export function expandExrRuns(input: Uint8Array, capacity: number): Uint8Array {
  return expand(input, capacity, (count) => (count < 0 ? -count : -count - 1));
}

/** `runOf` gives a count of plain bytes, or minus a count of repeats. */
function expand(input: Uint8Array, capacity: number, runOf: (signedByte: number) => number): Uint8Array {
  const output = new Uint8Array(capacity);
  let written = 0;
  for (let at = 0; at + 1 < input.length && written < capacity; ) {
    const run = runOf((input[at++] << 24) >> 24);
    if (run < 0) {
      output.fill(input[at++], written, written - run);
      written -= run;
    } else {
      for (const end = Math.min(at + run, input.length); at < end; ) output[written++] = input[at++];
    }
  }
  return output.subarray(0, written);
}

const MIN_RUN = 3;
const MAX_RUN = 127;

export function compressExrRuns(input: Uint8Array): Uint8Array {
  const output = new Uint8Array(input.length + Math.ceil(input.length / MAX_RUN));
  const startsRun = (at: number): boolean =>
    at + MIN_RUN <= input.length && input[at] === input[at + 1] && input[at] === input[at + 2];
  let written = 0;
  for (let at = 0; at < input.length; ) {
    const [start, limit] = [at, Math.min(at + MAX_RUN, input.length)];
    if (startsRun(at)) {
      while (at < limit && input[at] === input[start]) at++;
      output[written++] = at - start - 1;
      output[written++] = input[start];
    } else {
      const countAt = written++;
      while (at < limit && !startsRun(at)) output[written++] = input[at++];
      output[countAt] = start - at;
    }
  }
  return output.subarray(0, written);
}
