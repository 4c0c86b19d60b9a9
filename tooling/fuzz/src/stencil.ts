/**
 * A random image kernel. These are small and regular on purpose: they are what the back ends merge, vectorise and
 * split into an interior and a border.
 */

import type { Random } from '@texelcl/test-support';
import { checksum } from './checksum';
import { type Code, code, reducible } from './code';
import { TILE } from './sizes';
import { type Definitions, FunctionBody } from './statements';
import { integer, UINT } from './types';

const INT = integer(32, true);
const TEXEL = integer(32, false, 4);
const READ_ONLY = { space: 'global', writable: false, addressable: false } as const;

const PARAMETERS = `read_only image2d_t source, write_only image2d_t target, global const uint *input,
  global uint *results, int width, int height, int radius`;

export function stencilKernel(random: Random, definitions: Definitions): Code {
  const body = new FunctionBody(random, definitions);
  const { expressions, declarations } = body;
  declarations.push('const int x = get_global_id(0), y = get_global_id(1);\nuint4 sum = 0; uint mixed = 0;\n');
  for (const name of ['x', 'y', 'radius']) body.addObject(INT, name, READ_ONLY);
  body.addObject(TEXEL, 'sum');
  body.addObject(UINT, 'mixed');

  const near = (): number => random.int(-2, 2);
  const texel = (dx: Code, dy: Code): Code => {
    const scale = random.pick(['', '', '', '', ' * 2', ' / 2']);
    return code`read_imageui(source, nearest, (int2)(x${scale} + ${dx}, y + ${dy}))`;
  };
  const word = (dx: Code, dy: Code): Code =>
    code`input[clamp(y + ${dy}, 0, height - 1) * width + ${random.pick([code`clamp(x + ${dx}, 0, width - 1)`, code`min((int)abs(x + ${dx}), width - 1)`])}]`;
  expressions.addPlace({ type: TEXEL, ...READ_ONLY, text: () => texel(near(), near()) });
  expressions.addPlace({ type: UINT, ...READ_ONLY, text: () => word(near(), near()) });
  body.declareVariables(random.pick([0, 0, 0, 1]));

  const edge = (dx: Code = near(), dy: Code = near()): Code =>
    random.pick([
      code`x + ${dx} < ${random.int(0, 3)}`,
      code`y + ${dy} >= height - ${random.int(0, 3)}`,
      code`(uint)(x + ${dx}) >= width || (uint)(y + ${dy}) >= height`,
      code`((y + ${dy}) & ${random.pick([1, 2, 3])})`,
      code`(mixed ^ x) % 3 == 0`,
    ]);
  const taps = (): Code => {
    const [rows, columns] = [random.pick([1, 2, 'radius']), random.pick([0, 1, 'radius'])];
    const skip = random.int(0, 2)
      ? ''
      : code`if (${edge('dx', 'dy')}) ${random.pick(['continue', 'continue', 'break'])};\n`;
    const add = random.pick([
      code`sum = sum * 3 + ${texel('dx', 'dy')};`,
      code`sum = max(sum, ${texel('dx', code`dy * ${random.pick([1, -1, 'radius'])}`)});`,
      code`mixed = mixed * 5 + ${word('dx', 'dy')};`,
    ]);
    return code`for (int dy = -${rows}; dy <= ${rows}; dy++) for (int dx = -${columns}; dx <= ${columns}; dx++) {\n${skip}${add} }\n`;
  };
  const step = (): Code =>
    random.pick([
      taps,
      taps,
      () => code`sum ^= ${texel(near(), near())};\n`,
      () => code`if (${edge()}) mixed += ${expressions.of(UINT, 1)}; else sum.y -= ${expressions.of(UINT, 1)};\n`,
      () =>
        code`if (${edge()}) { results[y * width + x] = ${expressions.of(UINT, 1)}; ${random.pick(['return;', ''])} }\n`,
      () => code`mixed ^= results[y * width + x];\n`,
      () => body.region(1),
    ])();

  const tile = random.int(0, 2) === 0 ? throughLocalMemory(random, word(near(), near())) : '';
  const steps = Array.from({ length: random.int(1, 4) }, () => reducible(step()));
  const checksums = body.objects.map(({ type, name }) => checksum(type, name));
  const addressing = `CLK_ADDRESS_${random.pick(['CLAMP_TO_EDGE', 'CLAMP'])}`;
  return code`constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | ${addressing} | CLK_FILTER_NEAREST;
kernel void stencil(${PARAMETERS}) {
${declarations}${tile}if (x >= width || y >= height) return;
${steps}uint h = mixed;
${checksums}${reducible('results[y * width + x] += h;\n')}write_imageui(target, (int2)(x, y), (sum + h) & 255);
}\n`;
}

function throughLocalMemory(random: Random, value: Code): Code {
  const size = TILE[0] * TILE[1];
  return reducible(code`local uint tile[${size}]; const int slot = get_local_id(1) * ${TILE[0]} + get_local_id(0);
tile[slot] = ${value} + ${random.pick(['0', 'get_group_id(1)', 'get_num_groups(1)'])};
barrier(CLK_LOCAL_MEM_FENCE);
mixed = tile[(slot + ${random.int(1, size)}) % ${size}];\n`);
}
