/** A random OpenCL C program, free of undefined behaviour and of races, from a seed. */

import { type Random, seededRandom } from '@texelcl/test-support';
import { bufferProgram } from './buffer-kernel';
import { checksum } from './checksum';
import { type Code, code, reducible } from './code';
import { opencl3Program } from './opencl-3';
import { Phases } from './phases';
import { PRIVATE_IDIOMS, type Surroundings } from './private-idioms';
import type { RandomProgram } from './program';
import { GLOBAL_SIZE, RECORD_BYTES, RESULTS } from './sizes';
import { type Definitions, FunctionBody, type Procedure } from './statements';
import { stencilKernel } from './stencil';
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

const PARAMETERS = `global uint *results, global const uchar *input, global uchar *left, global uchar *right,
  global uchar *bytes, global uint *counters, uint scalar`;

export const KINDS = ['stencil', 'general', 'buffers', 'opencl-3'] as const;
export type Kind = (typeof KINDS)[number];

/** Buffer kernels are the most, as they are small and give the passes the most work for their size. */
export function kindOf(seed: number): Kind {
  if (seed % 16 === 15) return 'opencl-3';
  if (seed % 8 === 0) return 'stencil';
  return seed % 8 > 2 ? 'buffers' : 'general';
}

export function generateProgram(seed: number): RandomProgram {
  const random = seededRandom(seed);
  const kind = kindOf(seed);
  if (kind === 'buffers') return bufferProgram(random);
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
  if (kind === 'opencl-3') return opencl3Program(random, definitions, parts);
  if (kind === 'stencil') return { source: [parts, stencilKernel(random, definitions)], launch: { kind: 'stencil' } };
  const returnsEarly = random.int(0, 7) === 0;
  return { source: [parts, kernel(random, definitions, returnsEarly)], launch: { kind: 'general', returnsEarly } };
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
  const functions: Code[] = [];
  const around: Surroundings = {
    random,
    word: () => expressions.of(UINT, 0),
    name: (prefix) => body.name(prefix),
    define: (definition) => functions.push(definition),
  };
  body.extras.push(() => random.pick(PRIVATE_IDIOMS)(around));

  const statements =
    returnsEarly || random.int(0, 2) === 0
      ? new Phases(random, body, returnsEarly).all()
      : body.region(random.int(8, 24));
  const checksums = body.objects.map(({ type, name }, index) =>
    reducible(code`{ uint h = 0;\n${checksum(type, name)}results[id * ${RESULTS} + ${index}] = h; }\n`),
  );
  return code`${functions}kernel void fuzz(${PARAMETERS}) {\n${body.declarations}${statements}${checksums}}\n`;
}
