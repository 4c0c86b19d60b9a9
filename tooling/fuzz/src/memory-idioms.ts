/**
 * As `private-idioms.ts`, for a buffer kernel's memory. Work-item `id` is at `x` and `y` in a picture of `width` by
 * `height`, and owns `results[id]`, its pixel of `bytes`, and every element of `columns` and `alias` that `column` names.
 */

import { type Code, code } from './code';
import { condition, definePartialFunction, repeat, type Surroundings } from './private-idioms';
import { COLUMN_LENGTH, HEIGHT, WIDTH } from './sizes';

export interface BufferSurroundings extends Surroundings {
  /** How many bytes of `bytes` each work-item owns. */
  readonly pixelBytes: number;
}

export const MEMORY_IDIOMS: readonly ((around: BufferSurroundings) => Code)[] = [
  window,
  window,
  narrowStores,
  narrowStores,
  narrowReads,
  steppedStores,
  guardedRows,
  walkingOffset,
  columnWalk,
  columnWalk,
  similarArms,
  storeThenRead,
];

const inputWord = (index: Code): Code => code`((global const uint *)input)[${index}]`;
const column = (row: Code, buffer = 'columns'): Code => code`${buffer}[(${row}) * ${WIDTH * HEIGHT} + id]`;

/** Loops whose bounds follow the work-item. */
function window(around: BufferSurroundings): Code {
  const { random } = around;
  const loop = (counter: string, centre: string, size: string): Code => {
    const [before, after] = repeat(2, () => random.pick([0, 1, 1, 2, 'radius']));
    const [first, last] = [`${centre} - ${before}`, `${centre} + ${after}`];
    const start = random.pick([first, `max(${first}, 0)`, `max(${first}, 0)`, `max(${first}, ${counter}_min)`]);
    const test = random.pick([
      `${counter} <= ${last}`,
      `${counter} < ${last}`,
      `${counter} <= min(${last}, ${size} - 1)`,
      `${counter} < min(${size}, ${last})`,
      `${counter} <= ${last} && ${counter} < ${size}`,
      `${last} >= ${counter} && ${counter} != 5`,
      `${counter} <= min(${last}, (int)(mixed & 63))`,
    ]);
    return `for (${counter} = ${start}; ${test}; ${counter} += ${random.pick([1, 1, 1, 2])})`;
  };
  const at = `clamp(j, 0, height - 1) * width + clamp(i, 0, width - 1)`;
  const exit = random.pick(['', '', code`if (((i ^ j) & 7) == 3) ${random.pick(['break', 'continue'])};`]);
  const tap = code`{ ${exit} mixed = mixed * 3 + ${random.pick([inputWord(at), `input[${at}]`])} + i; }`;
  const loops = random.pick([
    () => [loop('j', 'y', 'height'), ' ', loop('i', 'x', 'width')],
    () => loop('j', 'y', 'height'),
    () => loop('i', 'x', 'width'),
    () => `for (uint u = x; u < min((uint)width, (uint)x + ${random.int(1, 3)}); u++, i++)`,
  ])();
  const after = random.pick(['', 'mixed += i * 64 + j;']);
  return code`{ int i = x, j = y; const int i_min = y, j_min = ${around.word()} & 15;\n${loops} ${tap} ${after} }\n`;
}

/** Bytes, shorts and halves within the work-item's own pixel, whose neighbours share its words. */
function narrowStores(around: BufferSurroundings): Code {
  const { random, pixelBytes, word } = around;
  const fitting = (bytes: number): number => random.int(0, pixelBytes - bytes);
  const byte = (at: Code = fitting(1)): Code => code`pixel[${at}] = ${word()}; `;
  const choices: (() => Code)[] = [
    () => repeat(pixelBytes, byte),
    () => repeat(pixelBytes, byte),
    byte,
    () => byte(code`${word()} % ${pixelBytes}`),
    () => code`pixel[${fitting(1)}] += ${word()}; `,
    () => code`mixed += pixel[${fitting(1)}]; `,
  ];
  for (const lanes of [2, 3, 4, 8].filter((count) => count <= pixelBytes)) {
    const value = (): Code => code`(uchar${lanes})((uchar)${word()}) + vload${lanes}(0, input + id)`;
    choices.push(() => code`vstore${lanes}(${value()}, 0, pixel + ${fitting(lanes)}); `);
  }
  if (pixelBytes >= 2) {
    // Whether a short is aligned is known only at run time.
    const ifAligned = (store: Code): Code =>
      code`{ global uchar *p = pixel + ${fitting(2)}; if ((p - bytes) & 1) { p[0] = mixed; p[1] = 9; } else ${store}; } `;
    choices.push(
      () => ifAligned(code`*(global ushort *)p = ${word()}`),
      () => ifAligned(code`vstore_half((${word()} & 1023) * 0.25f, 0, (global half *)p)`),
    );
  }
  const statement = (): Code => {
    const store = random.pick(choices);
    return random.pick([
      store,
      store,
      () => code`if (${condition(around)}) { ${store()}} `,
      () => code`if (${condition(around)}) { ${store()}} else { ${store()}} `,
    ])();
  };
  return code`{ global uchar *pixel = bytes + id * ${pixelBytes} + shift; ${repeat(random.int(1, 3), statement)}}\n`;
}

/** A pointer that moves in a loop, which neighbours may leave at different times. */
function steppedStores(around: BufferSurroundings): Code {
  const { random, pixelBytes, word } = around;
  const trips = random.pick([`min(count, ${pixelBytes})`, code`(int)(${word()} % ${pixelBytes + 1})`]);
  const exit = (): Code =>
    random.pick(['', code`if (${condition(around)}) ${random.pick(['break', 'continue', 'return'])}; `]);
  const inner = random.pick(['', code`for (int k = 0; k < radius; k++) { ${exit()}mixed += k + n; } `]);
  const after = random.pick(['', 'mixed += p - bytes;']);
  return code`{ global uchar *p = bytes + id * ${pixelBytes} + shift; const int trips = ${trips};
for (int n = 0; n < trips; n++, p++) { ${exit()}${inner}*p = mixed += input[id + n]; ${exit()}} ${after} }\n`;
}

/** Several rows for one work-item, each under a test of the edge, side by side or one inside another. */
function guardedRows(around: BufferSurroundings): Code {
  const { random } = around;
  const nests = random.int(0, 1) === 0;
  const rows = repeat(random.int(2, 4), (row) => {
    const source = random.pick([inputWord('at'), 'input[at]', column(random.int(0, 3), 'alias')]);
    const exit = random.pick(['', '', '', code`if (${condition(around)}) return; `]);
    const test = `y + ${5 * row} ${random.pick(['<', '<='])} height`;
    return code`if (${test}) { mixed += ${source}; ${exit}${column(row)} = mixed; at += width; ${nests ? '' : '} '}`;
  });
  return code`{ int at = id; ${rows}${nests ? '}'.repeat(rows.length) : ''} mixed += at; }\n`;
}

/** An offset that stays a multiple of 4 as it moves, or only nearly does. */
function walkingOffset(around: BufferSurroundings): Code {
  const { random } = around;
  const step = (): Code =>
    random.pick(['4', '8', 'limit', 'next', code`(${condition(around)} ? 4 : ${random.pick([8, 6])})`]);
  return code`{ int at = ${random.pick(['4 * id', '4 * id', 'id'])}, next = 4;
for (int n = 0; n < min(count, 3); n++) { mixed = mixed * 7 + input[at] + input[at + 1]; at += ${step()}; next += ${random.pick([4, 4, 1])}; } }\n`;
}

function narrowReads({ random }: BufferSurroundings): Code {
  const type = random.pick(['uchar', 'char', 'ushort', 'short']);
  const read = (): string =>
    random.pick([
      `mixed = mixed * 7 + p[${random.int(0, 6)}]; `,
      `mixed = mixed * 7 + p[${random.int(0, 6)}]; `,
      `if (id > 2) mixed += p[${random.int(-3, 0)}]; `,
      `{ ${type}3 v = vload3(0, p + ${random.int(0, 3)}); mixed += v.x * 5 + v.y * 3 + v.z; } `,
    ]);
  const start = `(global const ${type} *)input + id * ${random.int(1, 4)} + ${random.pick(['0', 'shift', 'limit', 'y * limit'])}`;
  return code`{ global const ${type} *p = ${start}; ${repeat(random.int(1, 5), read)}}\n`;
}

/** A long serial loop, as in a recursive filter. Its rows run from 1 to `count`. */
function columnWalk(around: BufferSurroundings): Code {
  const { random } = around;
  const header = random.pick([
    'for (int r = 1; r <= count; r++)',
    'for (int r = count; r > 0; r--)',
    'for (int r = count - (int)(id & 3); r > 0; r--)',
  ]);
  const row = (): Code =>
    random.pick([
      () => 'r',
      () => 'r',
      () => 'r - 1',
      () => `(r + id) % ${COLUMN_LENGTH}`,
      () => `${definePartialFunction(around)}(r) % ${COLUMN_LENGTH}`,
    ])();
  const element = (): Code => column(row(), random.pick(['columns', 'columns', 'alias']));
  const statement = (): Code =>
    random.pick([
      () => code`mixed = mixed / 2 + ${element()}; `,
      () => code`mixed ^= ${inputWord('r * 32 + id')}; `,
      () => code`${element()} += mixed; `,
      () => code`${element()} += 1; `,
      () => code`if (r & 2) mixed += ${inputWord('r + id')}; `,
      () => code`if (mixed & 4) ${element()} = r; `,
      () => code`if ((mixed & 31) == 9) ${random.pick(['break', 'continue', 'return'])}; `,
    ])();
  return code`${header} { ${repeat(random.int(1, 3), statement)}}\n`;
}

/** Branches that do the same arithmetic on different elements, or nearly. */
function similarArms(around: BufferSurroundings): Code {
  const { random } = around;
  const arm = (): Code => {
    const read = (): Code => inputWord(`${random.pick(['id', 'x', '(mixed & 63)'])} + ${random.int(0, 3)}`);
    return code`mixed = (mixed ${random.pick(['+', '+', '+', '^'])} ${read()}) * ${random.pick([3, 3, 5])} - ${read()};`;
  };
  const rest = random.pick([arm, () => code`if (${condition(around)}) ${arm()} else ${arm()}`])();
  return code`if (${condition(around)}) ${arm()} else ${rest}\n`;
}

/** Reads of what was just written, perhaps through another name or another type. */
function storeThenRead({ random, word }: BufferSurroundings): Code {
  const place = (): Code => {
    const element = column(random.pick([0, 0, 1, code`${word()} & 1`]), random.pick(['columns', 'alias']));
    return random.pick([
      element,
      element,
      code`((global uchar *)&${element})[${random.int(0, 3)}]`,
      code`*(volatile global uint *)&${element}`,
    ]);
  };
  return [repeat(random.int(1, 3), () => code`${place()} = ${word()}; `), code`mixed += ${place()};\n`];
}
