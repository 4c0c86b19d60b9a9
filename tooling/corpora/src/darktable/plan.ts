/** Plausible arguments for a kernel, from its parameters' types and the names that darktable gives sizes. */

import type { ParameterReflection, TypeLayout } from '@texelcl/compiler';
import { packValue, type Value } from '@texelcl/runtime';
import { type Random, seededRandom } from '@texelcl/test-support';
import type { Plan, PlannedArgument } from './launch';
import type { KernelFacts } from './programs';

/** Unequal, and no multiple of a work-group's side. */
const WIDTH = 44;
const HEIGHT = 28;
const GROUP_SIDE = 8;
/** darktable keeps tables of 65536 entries in square images. */
const TABLE_SIDE = 256;
const BUFFER_BYTES = 1 << 17;
const LOCAL_BYTES = 24 << 10;
const BAYER_PATTERN = 0x94949494;

const SIZES: readonly (readonly [RegExp, number])[] = [
  [/(width|^(r_|rin_)?wd2?|^p?w)$/, WIDTH],
  [/(height|^(r_|rin_)?ht2?|^p?h)$/, HEIGHT],
  [/^blocksize$/, GROUP_SIDE],
  // A grid's sides, and strides that keep work-items out of each other's cells.
  [/^size[xyz123]$/, 6],
  [/^offset1$/, 1],
  [/^offset2$/, 6],
  [/^offset3$/, 36],
];

/** Later attempts try other work-groups, larger inputs and other small integers. */
export function planLaunch({ reflection, planar }: KernelFacts, attempt: number): Plan {
  const random = seededRandom(attempt + 1);
  const group = [
    [GROUP_SIDE, GROUP_SIDE],
    [GROUP_SIDE, 1],
    [1, GROUP_SIDE],
  ][reflection.observesGroup ? attempt % 3 : 0].slice(0, planar ? 2 : 1);
  const largeInputs = Math.floor(attempt / 3) % 2 === 1;
  const locals = reflection.parameters.filter(({ kind }) => kind === 'local').length;
  const plan = (parameter: ParameterReflection): PlannedArgument => {
    switch (parameter.kind) {
      case 'value': {
        const { name, type } = parameter;
        const value = seededValue(name, type, random, attempt);
        // A driver may not tell what an enum is, but takes its bytes.
        return { kind: 'value', value: 'enumerators' in type ? packValue(type, value, name).slice() : value };
      }
      case 'local':
        return { kind: 'value', value: LOCAL_BYTES / locals };
      case 'buffer': {
        const { name, element, readOnly, space } = parameter;
        const count = Math.floor((space === 'constant' ? BUFFER_BYTES / 8 : BUFFER_BYTES) / element.size);
        return { kind: 'buffer', name, element, count: Math.max(count, 1), written: !readOnly };
      }
      case 'image': {
        const written = parameter.access !== 'read_only';
        const [width, height] = largeInputs && !written ? [TABLE_SIDE, TABLE_SIDE] : [WIDTH, HEIGHT];
        return { kind: 'image', integers: parameter.channels.includes('uint'), width, height, written };
      }
      case 'sampler':
        throw new Error('no kernel of darktable takes a sampler');
    }
  };
  return {
    kernel: reflection.name,
    args: reflection.parameters.map(plan),
    global: group.map((side, axis) => Math.ceil([WIDTH, HEIGHT][axis] / side) * side),
    local: group,
  };
}

/** A value of any type. Integers are small, since most are modes, radii and offsets. */
export function seededValue(name: string, type: TypeLayout, random: Random, attempt: number): Value {
  if (type.kind === 'opaque') throw new Error(`${name} has no layout`);
  if (type.kind === 'array')
    return Array.from({ length: type.length }, () => seededValue(name, type.element, random, attempt));
  if (type.kind !== 'number') {
    return Object.fromEntries(
      type.fields.map((field) => [field.name, seededValue(field.name, field.type, random, attempt)]),
    );
  }
  const lane = (): number => {
    if (type.enumerators) return random.pick(Object.values(type.enumerators));
    if (type.scalar === 'float') return random.float(0.1, 1);
    if (name === 'filters') return type.scalar === 'int' ? BAYER_PATTERN | 0 : BAYER_PATTERN;
    return SIZES.find(([pattern]) => pattern.test(name))?.[1] ?? random.int(0, attempt < 12 ? 2 : 5);
  };
  return type.lanes === 1 ? lane() : Array.from({ length: type.lanes }, lane);
}
