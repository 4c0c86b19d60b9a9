/**
 * As `private-idioms.ts`, for what a work-group does together. These stand before any work-item can have returned.
 * `slot` is the work-item's place in its group.
 */

import { type Code, code } from './code';
import { condition, repeat, type Surroundings } from './private-idioms';
import { TILE } from './sizes';

export const GROUP_ITEMS = TILE[0] * TILE[1];
const BARRIER = 'barrier(CLK_LOCAL_MEM_FENCE);';

export const LOCAL_IDIOMS: readonly ((around: Surroundings) => Code)[] = [
  exchange,
  vectors,
  partlyUsedVectors,
  partlyUsedVectors,
  filledTile,
  reduction,
  histogram,
];

const elementType = ({ random }: Surroundings): string => random.pick(['uchar', 'char', 'ushort', 'short', 'uint']);

/** Each work-item stores a few elements, and reads some of another's. */
function exchange(around: Surroundings): Code {
  const { random } = around;
  const tile = around.name('tile');
  const each = random.int(1, 3);
  const stores = repeat(each, (index) => `${tile}[slot * ${each} + ${index}] = noise >> ${index}; `);
  const first = random.pick([`(slot ^ 5) % ${GROUP_ITEMS - 4}`, `min(slot, ${GROUP_ITEMS - 4})`]);
  const reads = repeat(random.int(1, 4), (index) => `mixed = mixed * 9 + ${tile}[${first} + ${index}]; `);
  const asBytes = random.pick(['', '', `mixed += ((local uchar *)${tile})[slot];`]);
  return code`local ${elementType(around)} ${tile}[${each * GROUP_ITEMS}]; ${stores}${BARRIER} ${reads}${asBytes}\n`;
}

/** Elements of several narrow lanes, one of them with padding. */
function vectors(around: Surroundings): Code {
  const tile = around.name('tile');
  const [scalar, lanes] = [around.random.pick(['uchar', 'char', 'ushort']), around.random.pick([2, 3])];
  return code`local ${scalar}${lanes} ${tile}[${GROUP_ITEMS}]; ${tile}[slot] = convert_${scalar}${lanes}(vload${lanes}(id, input)); ${BARRIER}
{ const ${scalar}${lanes} v = ${tile}[slot ^ 3]; mixed += v.x * 5 + v.s${lanes - 1}; }\n`;
}

/** Elements of several words, which go round through local memory twice. Only some lanes reach the result. */
function partlyUsedVectors(around: Surroundings): Code {
  const { random } = around;
  const tile = around.name('tile');
  const lanes = (count: number): string => repeat(count, () => random.pick([...'xxxyzw'])).join('');
  const step = random.pick([
    'v * 3',
    `v + v.${lanes(4)}`,
    `(uint4)(v.${lanes(2)}, noise, v.${lanes(1)})`,
    `v.${lanes(1)} & 1 ? v : ~v`,
    'as_uint4(as_ulong2(v) >> 5)',
    `select(v, v * v, v.${lanes(4)} << 31)`,
  ]);
  const oneLane = random.pick(['', `${tile}[slot].${lanes(1)} ^= v.${lanes(1)}; `]);
  const asWords = random.pick(['', '', '', `mixed += ((local uint *)${tile})[slot];`]);
  return code`local uint4 ${tile}[${GROUP_ITEMS}]; ${tile}[slot] = noise * (uint4)(1, 3, 5, 7); ${BARRIER}
{ const uint4 v = ${tile}[slot ^ 1]; ${BARRIER} ${tile}[slot] = ${step}; ${oneLane}${BARRIER} }
${repeat(random.int(1, 2), () => `mixed = mixed * 5 + ${tile}[slot ^ 6].${lanes(1)}; `)}${asWords}\n`;
}

/** A tile with a border, which is larger than the group, so that some work-items go round again. */
function filledTile(around: Surroundings): Code {
  const { random } = around;
  const tile = around.name('tile');
  const [columns, rows] = TILE.map((side) => side + random.int(1, 4));
  const size = columns * rows;
  const end = random.pick([size, size, `min(${size}, width * height)`]);
  const value = `input[get_group_id(0) * 7 + i]`;
  const fill = random.pick([
    `for (${random.pick(['int', 'uint'])} i = slot; i < ${end}; i += ${GROUP_ITEMS}) ${tile}[i / ${columns}][i % ${columns}] = ${value};`,
    `for (int i = slot; ; i += ${GROUP_ITEMS}) { if (i >= width * height || i >= ${size}) break; ${tile}[i / ${columns}][i % ${columns}] = ${value}; }`,
  ]);
  const tap = (): string =>
    `mixed = mixed * 3 + ${tile}[slot / ${TILE[0]} + ${random.int(0, rows - TILE[1])}][slot % ${TILE[0]} + ${random.int(0, columns - TILE[0])}]; `;
  return code`local ${elementType(around)} ${tile}[${rows}][${columns}]; ${fill} ${BARRIER} ${repeat(random.int(1, 4), tap)}\n`;
}

/** Barriers in a loop, whose length the compiler may or may not know. */
function reduction(around: Surroundings): Code {
  const { random } = around;
  const sums = around.name('sums');
  const half = random.pick([GROUP_ITEMS / 8, `min(${GROUP_ITEMS / 2}, width)`]);
  return code`local ${elementType(around)} ${sums}[${GROUP_ITEMS}]; ${sums}[slot] = noise; ${BARRIER}
for (int step = ${half}; step > 0; step /= 2) { if (slot < step) ${sums}[slot] ^= ${sums}[slot + step]; ${BARRIER} }
mixed += ${sums}[slot & 3];\n`;
}

/** Atomics whose order does not show. */
function histogram(around: Surroundings): Code {
  const { random } = around;
  const bins = around.name('bins');
  const update = `atomic_${random.pick(['add', 'xor', 'max'])}(${bins} + input[id + 31 * i] % ${GROUP_ITEMS}, noise);`;
  const trips = random.pick(['1', 'count', '(int)(noise & 7)']);
  const guard = random.pick(['', code`if (${condition(around)}) `]);
  return code`local uint ${bins}[${GROUP_ITEMS}]; ${bins}[slot] = 0; ${BARRIER}
for (int i = 0; i < ${trips}; i++) ${guard}${update} ${BARRIER} mixed += ${bins}[slot];\n`;
}
