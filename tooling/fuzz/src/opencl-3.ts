/**
 * A random kernel of OpenCL C 3.0. Between ordinary random statements it calls work-group functions and C11's atomics.
 * Some of its objects lie behind generic pointers or at program scope, and its last work-groups may be partial.
 *
 * It is launched twice, with `pass` 0 and then 1, so that the second sees what the first left in its variables.
 */

import type { Random } from '@texelcl/test-support';
import { checksum } from './checksum';
import { type Code, code, joined, reducible } from './code';
import { repeat } from './private-idioms';
import type { RandomProgram } from './program';
import { MOST_ITEMS, RESULTS } from './sizes';
import { type Definitions, FunctionBody } from './statements';
import { arrayOf, declare, randomInteger, randomLiteral, UINT } from './types';

/** A driver that stops with this message is no oracle for the program. */
export const LACKS_FEATURES = 'this device lacks the optional features';

const PREAMBLE = `#if !__opencl_c_work_group_collective_functions || !__opencl_c_generic_address_space
#error ${LACKS_FEATURES}
#endif
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF
#define RELAXED memory_order_relaxed
#define IN_GROUP memory_order_relaxed, memory_scope_work_group
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
void flip(global ulong *p, ulong x) { atom_xor(p, x); }
#else
void flip(global ulong *p, ulong x) { atomic_xor((global uint *)p, x); atomic_xor((global uint *)p + 1, x >> 32); }
#endif
atomic_uint totals[2] = {ATOMIC_VAR_INIT(7), ATOMIC_VAR_INIT(9)};
uint exchange(uint x) {
  static uint last[${MOST_ITEMS}] = {3, 1, 4};
  uint old = last[get_global_linear_id()];
  last[get_global_linear_id()] = x;
  return old;
}
#ifdef __TEXELCL__
uint space_of(const void *p) { return (to_global(p) != 0) + 2 * (to_local(p) != 0) + 4 * (to_private(p) != 0); }
#else
// On Intel's CPU runtime all three functions can succeed for one pointer.
#define space_of(p) ((p) == &own ? 4 : (p) == &shared[lid] ? 2 : 1)
#endif
`;

const PARAMETERS = 'global uint *results, global const uchar *input, global atomic_uint *counters, uint pass';

/** The operator of each counter. With one for each, the order of updates does not show. */
const COUNTERS = ['add', 'sub', 'xor', 'or', 'max'];

export function opencl3Program(random: Random, definitions: Definitions, declarations: Code): RandomProgram {
  const local = random.pick([[1], [7], [16], [40], [4, 3], [8, 2], [2, 3, 2]]);
  const groups = local.map((_, axis) => random.int(1, axis === 0 ? 3 : 2));
  const global = local.map((size, axis) => size * groups[axis] + random.pick([0, random.int(0, size - 1)]));
  const range = { global, local, offset: local.map(() => random.pick([0, 0, 5])) };

  const body = new FunctionBody(random, definitions);
  const variables = declareObjects(
    random,
    body,
    local.reduce((a, b) => a * b),
  );
  const steps = new GroupSteps(random, body, local.length);
  const statements = repeat(random.int(2, 4), () => steps.any(0));
  const checksums = body.objects.map(({ type, name }, index) =>
    reducible(code`{ uint h = 0;\n${checksum(type, name)}results[id * ${RESULTS} + ${index}] += h << pass; }\n`),
  );
  const kernel = code`kernel void fuzz(${PARAMETERS}) {\n${body.declarations}${statements}${checksums}}\n`;
  return { source: [PREAMBLE, declarations, variables, kernel], launch: { kind: 'opencl-3', range } };
}

/** Gives the kernel its objects, and returns what is declared for them at program scope. */
function declareObjects(random: Random, body: FunctionBody, groupItems: number): Code {
  const { expressions } = body;
  const type = randomInteger(random, random.pick([1, 1, 2, 4]));
  body.declarations.push(`const uint id = get_global_linear_id(), lid = get_local_linear_id();
local ${type.name} shared[${groupItems}]; local atomic_uint tally; local atomic_flag taken;
uint mixed = id + atomic_load_explicit(totals + (1 - pass), RELAXED);
${type.name} own = 1; shared[lid] = 2;\n`);
  for (const name of ['id', 'lid', 'pass']) body.addObject(UINT, name, { writable: false, addressable: false });
  const objects = [
    { type: UINT, name: 'mixed', space: 'private' },
    { type, name: 'own', space: 'private' },
    { type, name: 'shared[lid]', space: 'local' },
    { type, name: 'kept[id]', space: 'global' },
    { type, name: 'beyond[id]', space: 'global' },
  ] as const;
  for (const object of objects) {
    body.addObject(object.type, object.name, { space: object.space });
    body.objects.push(object);
  }

  const anyAddress = (): string => `(${type.name} *)&${random.pick(objects.slice(1)).name}`;
  const choice = (): Code => code`${expressions.condition(1)} ? ${anyAddress()} : ${anyAddress()}`;
  body.declarations.push(code`${type.name} *one = ${choice()}, *two[2] = {${anyAddress()}, ${choice()}};\n`);
  const pointer = (): Code => random.pick(['one', code`two[${expressions.index(2)}]`]);
  expressions.addPlace({
    type,
    space: 'generic',
    writable: true,
    addressable: true,
    text: () => code`(*${pointer()})`,
  });
  expressions.pointerTests.push(
    () => code`(${pointer()} == ${anyAddress()})`,
    () => code`(space_of(${pointer()}) & ${random.pick([1, 2, 4])})`,
  );
  body.declareVariables(random.int(1, 3));

  const word = (): Code => expressions.of(UINT, 1);
  body.extras.push(
    () => code`${pointer()} = ${choice()};\n`,
    () => code`mixed = exchange(${word()});\n`,
    () => code`atomic_fetch_add_explicit(totals + pass, ${word()}, RELAXED);\n`,
    () => {
      const slot = random.int(0, COUNTERS.length - 1);
      return code`atomic_fetch_${COUNTERS[slot]}_explicit(counters + ${slot}, ${word()}, RELAXED);\n`;
    },
    () => code`flip((global ulong *)counters + 3, upsample(${word()}, ${word()}));\n`,
    () => code`mixed = mixed * 5 + (uint)(as_ulong(${realExpression(random, word, 2)}) >> ${random.int(0, 32)});\n`,
  );
  const first = repeat(random.int(1, 4), () => randomLiteral(random, type));
  return code`${declare(arrayOf(type, 2 * MOST_ITEMS), 'kept')} = {${joined(first, ', ')}};
global ${type.name} *beyond = kept + ${MOST_ITEMS};\n`;
}

/** A positive double, by operations that every device rounds correctly. */
function realExpression(random: Random, word: () => Code, depth: number): Code {
  if (depth === 0) return code`((double)${word()} + 0.${random.int(1, 999)})`;
  const [a, b, c] = [0, 1, 2].map(() => realExpression(random, word, depth - 1));
  return random.pick([
    code`(${a} ${random.pick(['+', '*', '/'])} ${b})`,
    code`(fabs(${a} - ${b}) + 0.5)`,
    code`sqrt(${a})`,
    code`fma(${a}, ${b}, ${c})`,
    code`(double)(float)${a}`,
  ]);
}

/** Statements that a whole work-group reaches together. */
class GroupSteps {
  constructor(
    private readonly random: Random,
    private readonly body: FunctionBody,
    private readonly dimensions: number,
  ) {}

  any(depth: number): Code {
    const { random, body } = this;
    const region = (): Code => body.region(random.int(1, 5));
    const choices = [
      region,
      region,
      () => this.collective(),
      () => this.collective(),
      () => this.tally(),
      () => this.query(),
    ];
    if (depth < 2) {
      const inner = (): Code => repeat(random.int(1, 2), () => this.any(depth + 1));
      const round = body.name('round');
      choices.push(
        () => code`if (${this.agreed()} > 1) {\n${inner()}} else {\n${inner()}}\n`,
        () => code`for (uint ${round} = 0; ${round} < ${this.agreed()}; ${round}++) {\n${inner()}}\n`,
      );
    }
    return reducible(random.pick(choices)());
  }

  /** A small number that a group agrees on. */
  private agreed(): string {
    const sources = ['input[get_group_id(0) + pass]', 'get_local_size(0)', 'work_group_reduce_max(mixed)'];
    return `(${this.random.pick(sources)} & 3)`;
  }

  private collective(): Code {
    const { random, body } = this;
    const type = random.pick(['int', 'uint', 'long', 'ulong', 'float', 'double']);
    // Sums of shorts neither overflow nor round.
    const value = code`(${type})(short)${body.expressions.of(UINT, 1)}`;
    const ids = repeat(this.dimensions, (axis) => `${random.int(0, 99)} % get_local_size(${axis})`);
    const scan = `${random.pick(['reduce', 'scan_inclusive', 'scan_exclusive'])}_${random.pick(['add', 'min', 'max'])}`;
    const call = random.pick([
      code`work_group_${scan}(${value})`,
      code`work_group_${scan}(${value})`,
      code`work_group_broadcast(${value}, ${joined(ids, ', ')})`,
      code`!work_group_${random.pick(['any', 'all'])}(${body.expressions.condition(1)} ? 1 : 0)`,
    ]);
    return code`{ uint got = convert_long_sat(${call}); mixed = mixed * 31 + got; }\n`;
  }

  private tally(): Code {
    const { random, body } = this;
    const update = random.pick([
      'atomic_fetch_add_explicit(&tally, x, IN_GROUP);',
      'atomic_fetch_min_explicit(&tally, x, IN_GROUP);',
      'if (!atomic_flag_test_and_set_explicit(&taken, IN_GROUP)) atomic_store_explicit(&tally, pass, IN_GROUP);',
      `uint old = atomic_load_explicit(&tally, IN_GROUP);
while (!atomic_compare_exchange_weak_explicit(&tally, &old, old ^ x, RELAXED, IN_GROUP));`,
    ]);
    return code`if (lid == 0) { atomic_init(&tally, ${random.int(0, 2 ** 30)}); atomic_flag_clear_explicit(&taken, IN_GROUP); }
work_group_barrier(CLK_LOCAL_MEM_FENCE);
{ uint x = ${body.expressions.of(UINT, 1)}; ${update} }
work_group_barrier(CLK_LOCAL_MEM_FENCE);
mixed += atomic_load_explicit(&tally, IN_GROUP);
work_group_barrier(CLK_LOCAL_MEM_FENCE);\n`;
  }

  private query(): Code {
    const name = this.random.pick([
      'local_size',
      'enqueued_local_size',
      'num_groups',
      'group_id',
      'local_id',
      'global_id',
    ]);
    return code`mixed = mixed * 7 + (uint)get_${name}(${this.body.expressions.index(4)});\n`;
  }
}
