/**
 * Random short formulas that use their values more than once, which is what tempts a driver's algebra, on arguments for
 * which that algebra is wrong. A result must be near one that IEEE 754 gives, with each product fused or not.
 */
import type { Context } from '@texelcl/runtime';
import type { Random } from '@texelcl/test-support';

interface Term {
  /** A literal, or the variable that holds it. */
  readonly name: string;
  /** Every legal value, for these arguments. */
  values(args: readonly number[]): number[];
  /** The same, and for a product also before it is rounded. */
  addends(args: readonly number[]): number[];
}

export interface Formula {
  readonly statements: string;
  readonly result: Term;
}

/** `u` is a kernel argument, which a driver likes to group with constants. The others are loaded. */
const INPUTS = ['a', 'b', 'c', 'u'];
const LOADED = INPUTS.slice(0, 3);
const UNIFORMS = [3, -0, 2 ** 27, Infinity];
const ARGUMENTS = [0, -0, 1, -1, 3, 0.75, 2 ** 27, -(2 ** 27) - 16, 2 ** 100, Infinity, -Infinity, NaN];
const CONSTANTS = [0, -0, 1, -1, 2, 0.5, 3, 2 ** 24, Infinity];
const RELATIVE_TOLERANCE = 2 ** -20;

const BINARY: [text: string, compute: (x: number, y: number) => number][] = [
  ['X + Y', (x, y) => x + y],
  ['X + Y', (x, y) => x + y],
  ['X - Y', (x, y) => x - y],
  ['X - Y', (x, y) => x - y],
  ['X - Y', (x, y) => x - y],
  ['X * Y', (x, y) => x * y],
  ['X * Y', (x, y) => x * y],
  ['-X', (x) => -x],
  ['fabs(X)', Math.abs],
  ['X < Y ? X : Y', (x, y) => [y, x][Number(x < y)]],
  ['X >= Y ? 1.0f : 0.0f', (x, y) => Number(x >= y)],
  ['X == Y ? Y : 3.0f', (x, y) => (x === y ? y : 3)],
  ['X != Y ? X : 2.0f', (x, y) => (x !== y ? x : 2)],
];

const plain = (name: string, values: Term['values']): Term => ({ name, values, addends: values });

function literal(value: number): Term {
  const text = Number.isFinite(value) ? `${Object.is(value, -0) ? '-0' : value}.0f`.replace('.5.0', '.5') : 'INFINITY';
  return plain(`(${text})`, () => [value]);
}

function combine(name: string, [text, compute]: (typeof BINARY)[number], x: Term, y: Term): Term {
  const operands = (term: Term, args: readonly number[]) =>
    /^X [+-] Y$/.test(text) ? term.addends(args) : term.values(args);
  const exact = (args: readonly number[]) =>
    operands(x, args).flatMap((first) => operands(y, args).map((second) => compute(first, second)));
  const values = (args: readonly number[]) => distinct(exact(args).map(Math.fround));
  const carriesProduct = text === 'X * Y' || text === '-X' || text === 'fabs(X)';
  if (!carriesProduct) return plain(name, values);
  const unrounded =
    text === 'X * Y' ? exact : (args: readonly number[]) => x.addends(args).map((each) => compute(each, 0));
  return { name, values, addends: (args) => distinct([...values(args), ...unrounded(args)]) };
}

const distinct = (values: number[]) =>
  values.filter((value, at) => values.findIndex((v) => Object.is(v, value)) === at);

export function drawFormula(random: Random): Formula {
  const inputs = random.pick(['a', 'ba', 'cba', 'ua', 'uba']).split('');
  const terms = inputs.map((name) => plain(name, (args) => [args[INPUTS.indexOf(name)]]));
  let statements = '';
  for (let step = 0, steps = random.int(1, 4); step < steps; step++) {
    const operation = random.pick(BINARY);
    const other = random.int(0, 3) === 0 ? literal(random.pick(CONSTANTS)) : random.pick(terms);
    const latest = terms[terms.length - 1];
    const [x, y] = operation[0].includes('Y') && random.int(0, 1) ? [other, latest] : [latest, other];
    terms.push(combine(`t${step}`, operation, x, y));
    statements += `float t${step} = ${operation[0].replace(/[XY]/g, (letter) => (letter === 'X' ? x : y).name)}; `;
  }
  return { statements, result: terms[terms.length - 1] };
}

/** Runs the formulas in one kernel, each on loads of its own, and describes the first wrong result of each. */
export async function wrongFormulas(context: Context, formulas: readonly Formula[], options = ''): Promise<string[]> {
  const rows = ARGUMENTS.flatMap((a) => ARGUMENTS.flatMap((b) => ARGUMENTS.map((c) => [a, b, c])));
  const blocks = formulas.map(({ statements, result }, index) => {
    const loads = LOADED.map((name, column) => `${name} = args[3 * i + ${column} + zeros[${index}]]`);
    return `{ float ${loads.join(', ')}; ${statements} o[${formulas.length} * i + ${index}] = ${result.name}; }`;
  });
  const source = `kernel void k(global float *o, global const float *args, global const int *zeros, float u) {
    int i = get_global_id(0);
    ${blocks.join('\n')}
  }`;
  const program = await context.buildProgram(source, { options });
  const results = new Float32Array(rows.length * formulas.length);
  const buffers = [results, Float32Array.from(rows.flat()), new Int32Array(formulas.length)].map((data) =>
    context.createBuffer({ data }),
  );
  const wrong = new Map<Formula, string>();
  for (const u of UNIFORMS) {
    context.queue.run(program.kernel(), [...buffers, u], { global: rows.length });
    await context.queue.readBuffer(buffers[0], { into: results });
    for (const [index, formula] of formulas.entries()) {
      const { statements, result } = formula;
      const unused = LOADED.flatMap((name, column) => (statements.match(`\\b${name}\\b`) ? [] : column));
      // Reordering a sum or a product is let pass, and can change the sign of a zero.
      const mayBeReordered = statements.split(/ [-+*] /).length > 2;
      if (u !== UNIFORMS[0] && !/\bu\b/.test(statements)) continue;
      for (const [row, loaded] of rows.entries()) {
        if (wrong.has(formula) || unused.some((column) => !Object.is(loaded[column], 0))) continue;
        const [args, got] = [[...loaded, u], results[formulas.length * row + index]] as const;
        const legal = result.values(args);
        if (legal.some((each) => isNear(got, each, mayBeReordered))) continue;
        wrong.set(formula, `${statements}of ${show(args)} gave ${show([got])}, not ${show(legal)}`);
      }
    }
  }
  for (const object of [program, ...buffers]) object.dispose();
  return [...wrong.values()];
}

const isNear = (got: number, legal: number, anyZero: boolean) =>
  Object.is(got, legal) || (anyZero && got === legal) || Math.abs(got / legal - 1) <= RELATIVE_TOLERANCE;

const show = (values: readonly number[]) => values.map((value) => (Object.is(value, -0) ? '-0' : value)).join(', ');
