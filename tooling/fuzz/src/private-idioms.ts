/**
 * Statements of the shapes that the optimiser looks for, and near misses of those, which a grammar of arbitrary
 * statements would hardly ever make. These touch only their own variables, and leave their result in `mixed`.
 */

import type { Random } from '@texelcl/test-support';
import { type Code, code } from './code';

/** What an idiom may ask of the kernel that it stands in. */
export interface Surroundings {
  readonly random: Random;
  /** A `uint` that differs between work-items, without side effects. */
  word(): Code;
  /** A name that nothing else has. */
  name(prefix: string): string;
  /** Adds a function before the kernel. */
  define(definition: Code): void;
}

export const PRIVATE_IDIOMS: readonly ((around: Surroundings) => Code)[] = [
  constantTable,
  sortedArray,
  searchedArray,
  guardedCall,
  stackWalk,
];

export const repeat = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const condition = ({ random, word }: Surroundings): Code =>
  code`((${word()} >> ${random.int(0, 5)}) & ${random.pick([1, 1, 3])})`;

/** An array that is given only constants, with ways out between the stores. */
function constantTable(around: Surroundings): Code {
  const { random, word } = around;
  const used = random.pick([2, 4]);
  // The front end clears a small array where it is declared, and not a large one.
  const declaration = `${random.pick(['int', 'uchar', 'float'])} t[${random.pick([used, 300])}];`;
  const store = (index: number): string => `t[${index}] = ${random.int(0, 3)}; `;
  const stores = (exit: string): Code => [
    repeat(used, store),
    repeat(random.int(1, 4), () =>
      random.pick([
        () => code`if (${condition({ ...around, word: () => 'choice' })}) ${exit} `,
        () => code`if (choice & 2) ${exit} ${store(random.int(0, used - 1))}`,
        () => code`if (choice & 4) ${store(random.int(0, used - 1))}`,
        () => store(random.int(0, used - 1)),
      ])(),
    ),
  ];
  const fill = random.pick([
    () => code`do { ${stores('break;')}} while (0);`,
    () => code`for (uint round = 0; round <= (choice & 1); round++) { ${stores(random.pick(['break;', 'continue;']))}}`,
    () => {
      const label = around.name('filled');
      return code`${stores(`goto ${label};`)}${label}:;`;
    },
    () => {
      const name = around.name('fill');
      around.define(code`void ${name}(${declaration.split(' ')[0]} *t, uint choice) { ${stores('return;')}}\n`);
      return code`${name}(t, choice); ${random.pick(['', `mixed += (uint)t[choice & 1]; ${name}(t, choice >> 1);`])}`;
    },
  ])();
  return code`{ const uint choice = ${word()}; ${declaration} ${fill} mixed = mixed * 5 + (uint)t[${word()} & ${used - 1}]; }\n`;
}

/** Declares `v`, of `length` elements. */
function filledArray({ random, word }: Surroundings, length: number): { type: string; declaration: Code } {
  const type = random.pick(['int', 'uint', 'float', 'uchar', 'short']);
  const element = (index: Code): Code => code`(${type})(((seed * (2 * ${index} + 77773)) >> 9) & 63)`;
  const fill = random.pick([
    code`for (int i = 0; i < ${length}; i++) v[i] = ${element('i')};`,
    code`int n = 0; const int c = seed & 255; for (int i = c - 1; i ${random.pick([`< c + ${length - 1}`, `<= c + ${length - 2}`])}; i++) v[n++] = ${element('i')};`,
  ]);
  return { type, declaration: code`const uint seed = ${word()}; ${type} v[${length}]; ${fill}` };
}

function sortedArray(around: Surroundings): Code {
  const { random, word } = around;
  const n = random.int(2, 6);
  const { type, declaration } = filledArray(around, n);
  const swap = (a: string, b: string): string => `{ ${type} t = v[${a}]; v[${a}] = v[${b}]; v[${b}] = t; }`;
  const sort = random.pick([
    `for (int i = 1; i < ${n}; i++) for (int j = i; j > 0 && v[j] < v[j - 1]; j--) ${swap('j', 'j - 1')}`,
    `for (int i = 1; i < ${n}; i++) { ${type} key = v[i]; int j = i - 1; while (j >= 0 && v[j] > key) { v[j + 1] = v[j]; j--; } v[j + 1] = key; }`,
    `for (int i = 0; i < ${n}; i++) { int least = i; for (int j = i + 1; j < ${n}; j++) if (v[j] < v[least]) least = j; ${swap('i', 'least')} }`,
    `for (int i = ${n - 1}, moved = 1; i > 0 && moved; i--) { moved = 0; for (int j = 0; j < i; j++) if (v[j] > v[j + 1]) { ${swap('j', 'j + 1')} moved = 1; } }`,
  ]);
  const use = random.pick([
    code`mixed += (uint)v[${n >> 1}];`,
    code`mixed += (uint)v[${word()} % ${n}];`,
    code`for (int i = 0; i < ${n}; i++) mixed = mixed * 67 + (uint)v[i];`,
  ]);
  return code`{ ${declaration}\n${sort}\n${use} }\n`;
}

function searchedArray(around: Surroundings): Code {
  const { random, word } = around;
  const n = random.int(2, 8);
  const { declaration } = filledArray(around, n);
  const limit = random.int(10, 50);
  const test = random.pick([
    code`i < ${n} && v[i] < ${limit}`,
    code`i < (int)(${word()} % ${n})`,
    code`i < min((int)(${word()} & 15), ${n})`,
  ]);
  const exit = random.pick(['', `if (v[i] > ${limit}) continue;`, `if (v[i] == ${limit >> 1}) { mixed++; break; }`]);
  return code`{ ${declaration}\nint i = 0; for (; ${test}; i++) { ${exit} mixed = mixed * 3 + (uint)v[i]; v[0] = v[i]; } mixed += i + (uint)v[0]; }\n`;
}

/** A loop with no counter, over an array that stays indexed. */
function stackWalk({ random, word }: Surroundings): Code {
  const type = random.pick(['uint', 'uchar', 'float']);
  return code`{ const uint seed = ${word()}; ${type} stack[${random.pick([5, 8, 12])}]; int top = 1; stack[0] = 1;
while (top > 0) { const uint node = stack[--top]; mixed = mixed * 3 + node;
if (node < 8) { if ((seed >> node) & 3) stack[top++] = 2 * node; if ((seed >> (node + 9)) & 1) stack[top++] = 2 * node + 1; } } }\n`;
}

/** Defines a function of one `int` that ends only if that is positive, and is too large to be inlined. */
export function definePartialFunction(around: Surroundings): string {
  const { random } = around;
  const name = around.name('partial');
  const loop = random.pick([
    'while (n != 1) { n = n & 1 ? 3 * n + 1 : n / 2; h++; }',
    'for (; n != 1; n >>= 1) h += n;',
    'for (int rest = n; rest >= 0; h++) rest -= max(n, 0);',
  ]);
  // Evaluation removes nearly all of this, but what to inline is decided before that.
  const padding = repeat(40, (index) => `if (unused > ${index}) h = h * 3 + (h >> 5);`).join(' ');
  around.define(`uint ${name}(int n) { uint h = 0; int unused = ${random.int(0, 2)}; ${loop} ${padding} return h; }\n`);
  return name;
}

function guardedCall(around: Surroundings): Code {
  const name = definePartialFunction(around);
  const call = around.random.pick([
    `if (n > 0) mixed += ${name}(n);`,
    `mixed ^= n > 0 ? ${name}(n) : 7;`,
    `if (n && ${name}(n) & 1) mixed++;`,
    `for (int j = n; j > 0; j--) mixed += ${name}(j);`,
  ]);
  return code`{ const int n = ${around.word()} & 3; ${call} }\n`;
}
