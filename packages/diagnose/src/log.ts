/**
 * The buffer in which an instrumented kernel records what it does, and the OpenCL C that fills it. It is plain OpenCL C
 * 1.2, so that it builds on any driver. All of it is 32-bit words.
 *
 * The header is followed by a slot for each work-item that is watched. Code is handed a pointer to its slot or, if it is
 * not watched, to the header. Either starts with a count of the words in use, which in the header is `UNWATCHED`. A
 * record is the index of its site, and then the values that the site declares.
 */

/** A global id, or a pixel's coordinates. */
export type Point = readonly number[];

export const MAX_WATCHED = 8;

const UNWATCHED = 0xffffffff;
/**
 * `points` are the watched work-items or, in a search, the places in parameter `object` whose `writers` are wanted.
 * `address` is where that parameter starts, if it is a buffer.
 */
const HEADER = {
  watched: 1,
  searched: 2,
  object: 3,
  slotWords: 4,
  address: 6,
  points: 8,
  writers: 8 + 4 * MAX_WATCHED,
};
const HEADER_WORDS = HEADER.writers + 4 * MAX_WATCHED;
const SLOT = { used: 0, capacity: 1, truncated: 2, records: 3 };

export const LOG_FUNCTIONS: readonly string[] = [
  `global uint *texelcl_slot(global uint *log) {
    for (uint i = 0; i < log[${HEADER.watched}]; i++) {
      global uint *id = log + ${HEADER.points} + 4 * i;
      if (id[0] == (uint)get_global_id(0) && id[1] == (uint)get_global_id(1) && id[2] == (uint)get_global_id(2))
        return log + ${HEADER_WORDS} + i * log[${HEADER.slotWords}];
    }
    return log;
  }`,
  `bool texelcl_searches(global uint *log) {
    return log[0] == ${UNWATCHED}u && log[${HEADER.searched}] != 0;
  }`,
  `bool texelcl_idle(global uint *log) {
    return log[0] == ${UNWATCHED}u && log[${HEADER.searched}] == 0;
  }`,
  // Starts a record, and gives the index at which its values go, or 0 if they are not wanted.
  `uint texelcl_open(global uint *log, uint site, uint words) {
    uint at = log[${SLOT.used}];
    if (at == ${UNWATCHED}u) return 0;
    if (at + words >= log[${SLOT.capacity}]) {
      log[${SLOT.capacity}] = 0;
      log[${SLOT.truncated}] = 1;
      return 0;
    }
    log[at] = site;
    log[${SLOT.used}] = at + 1 + words;
    return at + 1;
  }`,
  `void texelcl_found(global uint *log, uint i) {
    global uint *writer = log + ${HEADER.writers} + 4 * i;
    // Of several writers the first stays, so that the three ids belong together.
    if (atomic_xchg(writer + 3, 1) != 0) return;
    writer[0] = get_global_id(0); writer[1] = get_global_id(1); writer[2] = get_global_id(2);
  }`,
  `void texelcl_wrote_pixel(global uint *log, uint image, int4 pixel) {
    if (!texelcl_searches(log) || image != log[${HEADER.object}]) return;
    for (uint i = 0; i < log[${HEADER.searched}]; i++)
      if (all(as_int4(vload4(i, log + ${HEADER.points})) == pixel)) texelcl_found(log, i);
  }`,
  `void texelcl_buffer_starts(global uint *log, uint buffer, ulong address) {
    if (texelcl_searches(log) && buffer == log[${HEADER.object}]) vstore2(as_uint2(address), 0, log + ${HEADER.address});
  }`,
  `void texelcl_wrote_bytes(global uint *log, ulong address, uint bytes) {
    if (!texelcl_searches(log)) return;
    long offset = address - as_ulong(vload2(0, log + ${HEADER.address}));
    for (uint i = 0; i < log[${HEADER.searched}]; i++) {
      long start = log[${HEADER.points} + 4 * i], end = start + log[${HEADER.points + 1} + 4 * i];
      if (offset < end && start < offset + bytes) texelcl_found(log, i);
    }
  }`,
];

/** A log that keeps the first `capacity` words of each of these work-items. */
export function watchingLog(workItems: readonly Point[], capacity: number): Uint32Array<ArrayBuffer> {
  const log = header(workItems, workItems.length * capacity);
  log[HEADER.watched] = workItems.length;
  log[HEADER.slotWords] = capacity;
  for (let slot = 0; slot < workItems.length; slot++) log.set([SLOT.records, capacity], HEADER_WORDS + slot * capacity);
  return log;
}

export function recordsOf(log: Uint32Array, slot: number): { words: Uint32Array; truncated: boolean } {
  const words = log.subarray(HEADER_WORDS + slot * log[HEADER.slotWords]);
  return { words: words.subarray(SLOT.records, words[SLOT.used]), truncated: words[SLOT.truncated] !== 0 };
}

/** A log that finds who writes these places of a parameter: x, y, z and level in an image, an offset and a count of bytes in a buffer. */
export function searchingLog(parameter: number, places: readonly Point[]): Uint32Array<ArrayBuffer> {
  const log = header(places, 0);
  log[HEADER.searched] = places.length;
  log[HEADER.object] = parameter;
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
