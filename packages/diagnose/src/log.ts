/**
 * The buffer in which an instrumented kernel records its image accesses, and the OpenCL C that fills it. It is plain
 * OpenCL C 1.2, so that it builds on any driver. All of it is 32-bit words.
 *
 * The header is followed by a slot for each work-item that is watched. Code is handed a pointer to its slot or, if it is
 * not watched, to the header. Either starts with a count of records, which in the header is `UNWATCHED`.
 */

/** A global id, or a pixel's coordinates. */
export type Point = readonly number[];

export const MAX_WATCHED = 8;

const UNWATCHED = 0xffffffff;
const RECORD_WORDS = 8;
/** `points` are the watched work-items or, in a search, the pixels of `image` whose `writers` are wanted. */
const HEADER = { watched: 1, searched: 2, image: 3, slotWords: 4, points: 8, writers: 8 + 4 * MAX_WATCHED };
const HEADER_WORDS = HEADER.writers + 4 * MAX_WATCHED;

/** Marks the coordinate of a write among the tags. */
export const WRITE_COORDINATE = 0x40000000;

/** One argument or result of a call. `image` and `sampler` are as the instrumented code tracks them. */
export interface LogRecord {
  readonly tag: number;
  readonly image: number;
  readonly sampler: number;
  readonly words: Uint32Array;
}

export const LOG_SOURCE = `
global uint *texelcl_slot(global uint *log) {
  for (uint i = 0; i < log[${HEADER.watched}]; i++) {
    global uint *id = log + ${HEADER.points} + 4 * i;
    if (id[0] == (uint)get_global_id(0) && id[1] == (uint)get_global_id(1) && id[2] == (uint)get_global_id(2))
      return log + ${HEADER_WORDS} + i * log[${HEADER.slotWords}];
  }
  return log;
}
bool texelcl_idle(global uint *log) {
  return log[0] == ${UNWATCHED}u && log[${HEADER.searched}] == 0;
}
void texelcl_record(global uint *log, uint tag, uint image, uint sampler, uint4 value) {
  uint count = log[0];
  if (count != ${UNWATCHED}u) {
    log[0] = min(count + 1, log[1] + 1);
    if (count < log[1]) {
      global uint *record = log + ${RECORD_WORDS} * (count + 1);
      record[0] = tag; record[1] = image; record[2] = sampler;
      record[4] = value.x; record[5] = value.y; record[6] = value.z; record[7] = value.w;
    }
  } else if ((tag & ${WRITE_COORDINATE}u) != 0 && image == log[${HEADER.image}]) {
    for (uint i = 0; i < log[${HEADER.searched}]; i++) {
      global uint *pixel = log + ${HEADER.points} + 4 * i, *writer = log + ${HEADER.writers} + 4 * i;
      if (pixel[0] == value.x && pixel[1] == value.y && pixel[2] == value.z) {
        writer[0] = get_global_id(0); writer[1] = get_global_id(1); writer[2] = get_global_id(2); writer[3] = 1;
      }
    }
  }
}
`;

/** A function that records a value of `type` and returns it. Halves are recorded as floats. */
export function recorderSource(type: string): string {
  const lanes = Number(/\d*$/.exec(type)?.[0] || 1);
  const bits = `as_uint${lanes > 1 ? lanes : ''}(${type === 'half4' ? 'convert_float4(value)' : 'value'})`;
  return `${type === 'half4' ? '#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n' : ''}${type} texelcl_${type}(global uint *log, uint tag, uint image, uint sampler, ${type} value) {
  texelcl_record(log, tag, image, sampler, (uint4)(${bits}${', 0u'.repeat(4 - lanes)}));
  return value;
}
`;
}

/** A log that keeps the first `capacity` records of each of these work-items. */
export function watchingLog(workItems: readonly Point[], capacity: number): Uint32Array<ArrayBuffer> {
  const slotWords = RECORD_WORDS * (capacity + 1);
  const log = header(workItems, workItems.length * slotWords);
  log[HEADER.watched] = workItems.length;
  log[HEADER.slotWords] = slotWords;
  for (let slot = 0; slot < workItems.length; slot++) log[HEADER_WORDS + slot * slotWords + 1] = capacity;
  return log;
}

export function recordsOf(log: Uint32Array, slot: number): { records: LogRecord[]; truncated: boolean } {
  const words = log.subarray(HEADER_WORDS + slot * log[HEADER.slotWords]);
  const [count, capacity] = words;
  const records = Array.from({ length: Math.min(count, capacity) }, (_, index) => {
    const record = words.subarray(RECORD_WORDS * (index + 1));
    return { tag: record[0], image: record[1], sampler: record[2], words: record.slice(4, 8) };
  });
  return { records, truncated: count > capacity };
}

/** A log that finds which work-items write these pixels of the image that is parameter `image`. */
export function searchingLog(image: number, pixels: readonly Point[]): Uint32Array<ArrayBuffer> {
  const log = header(pixels, 0);
  log[HEADER.searched] = pixels.length;
  log[HEADER.image] = image;
  return log;
}

export function writerOf(log: Uint32Array, index: number): Point | undefined {
  const [x, y, z, found] = log.subarray(HEADER.writers + 4 * index);
  return found ? [x, y, z] : undefined;
}

function header(points: readonly Point[], moreWords: number): Uint32Array<ArrayBuffer> {
  const log = new Uint32Array(HEADER_WORDS + moreWords);
  log[0] = UNWATCHED;
  for (const [index, point] of points.entries()) log.set(point, HEADER.points + 4 * index);
  return log;
}
