/** A small random kernel over buffers, in one dimension or two, made of the idioms that the optimiser looks for. */

import type { Random } from '@texelcl/test-support';
import { type Code, code, reducible } from './code';
import { floatIdiom } from './floats';
import { GROUP_ITEMS, LOCAL_IDIOMS } from './local-idioms';
import { type BufferSurroundings, MEMORY_IDIOMS } from './memory-idioms';
import { condition, PRIVATE_IDIOMS, repeat } from './private-idioms';
import type { BufferLaunch, RandomProgram } from './program';
import { COLUMN_LENGTH, HEIGHT, LARGEST_PIXEL_BYTES, LARGEST_SHIFT, REALS, TILE, WIDTH } from './sizes';

const PARAMETERS = `global uint *results, global float *reals, global const uchar *input, global uchar *bytes,
  global uint *columns, global uint *alias, int width, int height, int count, int radius, int shift, int limit`;

export function bufferProgram(random: Random): RandomProgram {
  const definitions: Code[] = [];
  let names = 0;
  const around: BufferSurroundings = {
    random,
    pixelBytes: random.pick([1, 1, 2, 3, 3, 4, 6, LARGEST_PIXEL_BYTES]),
    word: () => random.pick(['noise', '(noise >> 11)', '(noise + mixed)', 'mixed', '(uint)id', '(uint)(x ^ y)']),
    name: (prefix) => `${prefix}${names++}`,
    define: (definition) => definitions.push(definition),
  };
  const flat = random.int(0, 1) === 0;
  const grouped = random.int(0, 3) === 0;
  const offset = repeat(flat ? 1 : 2, () => random.pick([0, 0, 0, 3]));

  let reals = 0;
  const step = (): Code => {
    const roll = random.int(0, 11);
    if (roll === 0) return code`if (${condition(around)}) return;\n`;
    if (roll < 3) return code`{ float real; ${floatIdiom(around)} reals[id * ${REALS} + ${reals++}] = real; }\n`;
    const idiom = random.pick(roll < 6 ? PRIVATE_IDIOMS : MEMORY_IDIOMS)(around);
    return random.int(0, 5) === 0 ? code`if (${condition(around)}) {\n${idiom}}\n` : idiom;
  };
  const [first, second] = offset.map((start, axis) => `(int)get_global_id(${axis}) - ${start}`);
  const columns = random.pick(['width', 'width', WIDTH, 32]);
  const place = flat
    ? `id = ${first}, y = id / ${columns}, x = ${random.pick([`id % ${columns}`, `id - y * ${columns}`])}`
    : `x = ${first}, y = ${second}, id = y * width + x`;
  const exchange = grouped ? inGroup(around) : '';
  const steps = repeat(random.int(1, REALS - 1), () => reducible(step()));
  const source = code`${definitions}kernel void buffers(${PARAMETERS}) {
const int ${place};
const uint noise = ((global const uint *)input)[id]; uint mixed = id;
${exchange}if (x >= ${random.pick(['width', 'limit'])} || y >= height) return;
${steps}results[id] = mixed;
}\n`;
  const scalars = {
    // Too large to be compiled in, but a multiple of 4 is known to be one.
    limit: random.pick([36, 40, 41, 44]),
    count: random.int(0, COLUMN_LENGTH - 1),
    radius: random.int(0, 2),
    shift: random.int(0, LARGEST_SHIFT),
  };
  let range = rangeOf(flat, grouped, offset, random.pick([1, 4]));
  if (grouped && random.int(0, 3) === 0) range = withSingleGroup(range, random.int(0, flat ? 0 : 1));
  return { source, launch: { kind: 'buffers', range, scalars, aliased: random.int(0, 1) === 0 } };
}

function rangeOf(flat: boolean, grouped: boolean, offset: number[], multiple: number): BufferLaunch['range'] {
  const extent = (flat ? [WIDTH * HEIGHT] : [WIDTH, HEIGHT]).map((size) => Math.ceil(size / multiple) * multiple);
  if (!grouped) return { global: extent, offset };
  const local = flat ? [GROUP_ITEMS] : [...TILE];
  return { global: extent.map((size, axis) => Math.ceil(size / local[axis]) * local[axis]), local, offset };
}

function withSingleGroup(range: BufferLaunch['range'], axis: number): BufferLaunch['range'] {
  return { ...range, global: range.global.with(axis, range.local?.[axis] ?? 1) };
}

function inGroup(around: BufferSurroundings): Code {
  const { random } = around;
  // No launch has a group beyond its last, but a merged invocation does.
  const never = random.pick([
    '',
    'if (get_group_id(0) >= get_num_groups(0) || get_group_id(1) >= get_num_groups(1)) while (width > 0);',
  ]);
  return code`const int slot = get_local_id(1) * get_local_size(0) + get_local_id(0);
${reducible(random.pick(LOCAL_IDIOMS)(around))}mixed += get_group_id(0) + 64 * get_group_id(1); ${never}\n`;
}
