/** A random OpenCL C program, free of undefined behaviour and of races, from a seed. */

import { type Random, seededRandom } from '@texelcl/test-support';
import { type Code, code, joined, reducible } from './code';
import { type Definitions, FunctionBody, type Procedure } from './statements';
import {
  arrayOf,
  type CType,
  declare,
  definition,
  integer,
  randomInteger,
  randomLiteral,
  randomRecord,
  UINT,
} from './types';

/** Enough for the CPU back end to put work-items in vector lanes, which it does not do for a small launch. */
export const GLOBAL_SIZE = 256;
export const LOCAL_SIZE = 8;
/** The checksums that each work-item writes. */
export const RESULTS = 16;
/** Each work-item's share of `input`, `left` and `right`. No record is larger. */
export const RECORD_BYTES = 2048;

export interface RandomProgram {
  readonly source: Code;
  /** Whether work-items may return before a barrier: defined on our back ends, but not in OpenCL. */
  readonly returnsEarly: boolean;
}

const PARAMETERS = `global uint *results, global const uchar *input, global uchar *left, global uchar *right,
  global uchar *bytes, global uint *counters, uint scalar`;

export function generateProgram(seed: number): RandomProgram {
  const random = seededRandom(seed);
  const definitions: Definitions = { records: [], functions: [], procedures: [], constants: [] };
  const parts: Code[] = [];
  for (let index = random.int(1, 2); index > 0; index--) {
    const record = randomRecord(random, `Record${index}`, definitions.records);
    definitions.records.push(record);
    parts.push(definition(record));
  }
  const element = randomInteger(random, random.pick([1, 1, 4]));
  const table = arrayOf(element, random.pick([4, 8, 32]));
  const entries = Array.from({ length: table.length }, () => randomLiteral(random, element));
  parts.push(`constant ${declare(table, 'table')} = {${entries.join(', ')}};\n`);
  definitions.constants.push({
    type: table,
    space: 'constant',
    writable: false,
    addressable: true,
    text: () => 'table',
  });

  for (let index = random.int(0, 2); index > 0; index--) parts.push(helper(random, definitions, `helper${index}`));
  const returnsEarly = random.int(0, 7) === 0;
  parts.push(kernel(random, definitions, returnsEarly));
  return { source: parts, returnsEarly };
}

function helper(random: Random, definitions: Definitions, name: string): Code {
  const body = new FunctionBody(random, definitions);
  const pure = random.int(0, 1) === 0;
  const anyType = (): CType => (pure || random.int(0, 1) ? randomInteger(random) : random.pick(definitions.records));
  const parameters: Procedure['parameters'][number][] = Array.from({ length: random.int(1, 3) }, () => ({
    type: anyType(),
  }));
  if (!pure)
    parameters.push({ type: random.pick([UINT, ...definitions.records]), pointer: random.pick(['private', 'global']) });
  const declared = parameters.map(({ type, pointer }, index) => {
    body.addObject(type, pointer ? `(*a${index})` : `a${index}`, { space: pointer ?? 'private' });
    return pointer ? `${pointer} ${type.name} *a${index}` : `${type.name} a${index}`;
  });
  const result = anyType();
  body.declareVariables(random.int(0, 2));
  body.extras.push(() => code`if (${body.expressions.condition(1)}) return ${body.value(result)};\n`);
  const statements = code`${body.region(random.int(1, 5))}return ${body.value(result)};\n`;

  const integers = parameters.flatMap(({ type }) => (type.kind === 'integer' ? [type] : []));
  if (pure && result.kind === 'integer') definitions.functions.push({ name, result, parameters: integers });
  else definitions.procedures.push({ name, result, parameters });
  return code`${result.name} ${name}(${declared.join(', ')}) {\n${body.declarations}${statements}}\n`;
}

function kernel(random: Random, definitions: Definitions, returnsEarly: boolean): Code {
  const body = new FunctionBody(random, definitions);
  const { expressions } = body;
  const readOnly = { writable: false, addressable: false };
  body.declarations.push('const uint id = get_global_id(0);\n');
  for (const name of ['id', 'scalar']) body.addObject(UINT, name, readOnly);
  for (let count = 0; count < 2; count++) {
    const type = randomInteger(random);
    const text = (): Code => code`((global const ${type.name} *)input)[id + ${expressions.index(8)}]`;
    expressions.addPlace({ type, space: 'global', ...readOnly, text });
  }
  // Neighbouring work-items own neighbouring bytes.
  const byte = (): Code => code`bytes[${expressions.index(4)} * ${GLOBAL_SIZE} + id]`;
  expressions.addPlace({ type: integer(8, false), space: 'global', writable: true, addressable: true, text: byte });
  const stored = random.pick([...definitions.records, arrayOf(randomInteger(random), 2)]);
  for (const buffer of ['left', 'right'].slice(random.int(0, 2))) {
    const name = body.name('g');
    const pointer = (declarator: string): string => `global ${declare(stored, `(*${declarator})`)}`;
    body.declarations.push(`${pointer(name)} = (${pointer('')})(${buffer} + id * ${RECORD_BYTES});\n`);
    body.addObject(stored, `(*${name})`, { space: 'global' });
    body.objects.push({ type: stored, name: `(*${name})` });
  }
  body.addObject(UINT, 'mixed');
  body.objects.push({ type: UINT, name: 'mixed' });
  body.declarations.push('uint mixed = id;\n');
  body.declareVariables(random.int(2, 5));
  // Each counter has one operator, so the order of updates does not show.
  const atomics = ['add', 'xor', 'max', 'or'];
  body.extras.push(() => {
    const slot = random.int(0, atomics.length - 1);
    return code`atomic_${atomics[slot]}(counters + ${slot}, ${expressions.of(UINT, 1)});\n`;
  });

  const statements =
    returnsEarly || random.int(0, 2) === 0
      ? new Phases(random, body, returnsEarly).all()
      : body.region(random.int(8, 24));
  const checksums = body.objects.map(({ type, name }, index) =>
    reducible(code`{ uint h = 0;\n${checksum(type, name)}results[id * ${RESULTS} + ${index}] = h; }\n`),
  );
  return code`kernel void fuzz(${PARAMETERS}) {\n${body.declarations}${statements}${checksums}}\n`;
}

/** Statements that mix every bit of an object, but for padding, into `h`. */
function checksum(type: CType, text: string, depth = 0): Code {
  if (type.kind === 'array') {
    const index = `k${depth}`;
    const inner = checksum(type.element, `${text}[${index}]`, depth + 1);
    return code`for (int ${index} = 0; ${index} < ${type.length}; ${index}++) { ${inner}}\n`;
  }
  if (type.kind !== 'integer') {
    const fields = type.kind === 'union' ? type.fields.slice(0, 1) : type.fields;
    return fields.map((field, index) => checksum(field, `${text}.f${index}`, depth));
  }
  const lanes = Array.from({ length: type.lanes }, (_, lane) =>
    type.lanes > 1 ? `${text}.s${lane.toString(16)}` : text,
  );
  const words = lanes.flatMap((lane) => (type.bits === 64 ? [lane, `(${lane} >> 32)`] : [lane]));
  return reducible([
    joined(
      words.map((word) => `h = h * 33 + (uint)${word};`),
      ' ',
    ),
    '\n',
  ]);
}

/** Regions of private work between barriers, under control flow that is the same for a whole group. */
class Phases {
  private readonly type;
  private remaining: number;

  constructor(
    private readonly random: Random,
    private readonly body: FunctionBody,
    private readonly returnsEarly: boolean,
  ) {
    this.type = randomInteger(random, random.pick([1, 1, 1, 2, 4]));
    this.remaining = random.int(2, 6);
    body.declarations.push(`local ${this.type.name} shared[${LOCAL_SIZE}]; local uint agreed[4];\n`);
    body.declarations.push(`const uint lid = get_local_id(0); ${this.type.name} received = 0;\n`);
    body.addObject(this.type, 'received');
    body.objects.push({ type: this.type, name: 'received' });
  }

  all(): Code {
    const phases: Code[] = [
      'shared[lid] = 0; if (lid < 4) agreed[lid] = input[get_group_id(0) * 4 + lid];\nbarrier(CLK_LOCAL_MEM_FENCE);\n',
    ];
    while (this.remaining > 0) phases.push(this.list(0, false));
    return phases;
  }

  private list(depth: number, inLoop: boolean): Code {
    return Array.from({ length: this.random.int(1, 3) }, () => reducible(this.phase(depth, inLoop)));
  }

  /** A small number that a group agrees on, whether or not a compiler can tell. */
  private agreed(): string {
    const slot = this.random.int(0, 3);
    return `(${this.random.pick([`agreed[${slot}]`, `agreed[${slot}]`, `input[get_group_id(0) + ${slot}]`, `scalar >> ${slot}`])} & 3)`;
  }

  private phase(depth: number, inLoop: boolean): Code {
    const { random, body } = this;
    const { expressions } = body;
    this.remaining--;
    const exchange = (): Code => code`shared[lid] = ${expressions.of(this.type, 2)};
barrier(CLK_LOCAL_MEM_FENCE);
received ^= shared[(lid + ${expressions.index(LOCAL_SIZE)}) % ${LOCAL_SIZE}];
barrier(CLK_LOCAL_MEM_FENCE);\n`;
    const choices = [exchange, exchange, () => body.region(random.int(1, 4))];
    if (this.returnsEarly) {
      const leave = (): Code =>
        code`if ((id + ${expressions.of(UINT, 1)}) % 5 == 0) { results[id * ${RESULTS}] = mixed; return; }\n`;
      choices.push(leave, leave);
    }
    if (inLoop) choices.push(() => `if (${this.agreed()} == 1) ${random.pick(['break', 'continue'])};\n`);
    if (depth < 3 && this.remaining > 0) {
      const inner = (loop = inLoop): Code => this.list(depth + 1, loop);
      const counter = body.name('round');
      choices.push(
        () => code`if (${this.agreed()}) {\n${inner()}}\n`,
        () => code`if (${this.agreed()} > 1) {\n${inner()}} else {\n${inner()}}\n`,
        () => code`for (uint ${counter} = 0; ${counter} < ${this.agreed()}; ${counter}++) {\n${inner(true)}}\n`,
        () => code`switch (${this.agreed()}) {\ncase 1:;\n${inner(false)}case 2:;\n${inner(false)}}\n`,
      );
    }
    return random.pick(choices)();
  }
}
