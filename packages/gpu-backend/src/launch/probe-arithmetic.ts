/**
 * Asks the device what WGSL leaves open, and what makes `fma`, `fmin`, `fmax` and `exp2` one instruction each.
 *
 * A shader compiler may work out an answer itself, or take `max(a, b)` and `max(b, a)` for one expression and so try only
 * the order that happens to work. Every case therefore loads operands of its own from memory and stores its bare result,
 * and the host does the judging.
 */
import type { Gpu } from '../memory/gpu';
import { WordShader } from '../memory/word-shader';

export interface Arithmetic {
  readonly fusedMad: boolean;
  readonly fineExp2: boolean;
  readonly minMaxIgnoreNan: boolean;
}

interface Case {
  /** WGSL in which `$0`, `$1` and `$2` stand for the operands. */
  readonly expression: string;
  /** The bits of floats. */
  readonly operands: readonly number[];
  readonly expected: number;
}

const bitsOf = (value: number): number => new Uint32Array(Float32Array.of(value).buffer)[0];

/** Quiet, quiet and negative, and signalling. */
const NANS = [0x7fc00000, 0xffc00000, 0x7f800001];

function minMaxCases(): Case[] {
  const forms = ['F($0, $1)', 'F($1, $0)', 'F($0, 1.5)', 'F(1.5, $0)', 'F(vec2f($0, $1), vec2f($2, $1)).x'];
  return ['min', 'max'].flatMap((name) =>
    forms.flatMap((form) =>
      NANS.map((nan) => ({
        expression: form.replace('F', name),
        operands: [nan, bitsOf(1.5), bitsOf(1.5)],
        expected: 1.5,
      })),
    ),
  );
}

/** (1 + 2^-12)^2 is 1 + 2^-11 + 2^-24, and only a fused operation keeps the last term. */
function fmaCases(): Case[] {
  const factor = 1 + 2 ** -12;
  const operands = [factor, factor, -(1 + 2 ** -11)].map(bitsOf);
  const forms = ['fma($0, $1, $2)', `fma($0, ${factor}, $2)`, 'fma(vec2f($0), vec2f($1), vec2f($2, $0)).x'];
  return forms.map((expression) => ({ expression, operands, expected: 2 ** -24 }));
}

const EXP2_SAMPLES = 512;

/** The special values, and then fractions spread by the golden ratio over the range of normal results. */
function exponentsToTry(): Float32Array {
  const exponents = new Float32Array(EXP2_SAMPLES).map((_, k) => ((k * 0.618034) % 1) + (k % 2 ? 0 : (k % 254) - 126));
  exponents.set([Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 128, -200, 1e30, -1e30]);
  return exponents;
}

function isWithinTwoUlp(power: number, exponent: number): boolean {
  const wanted = 2 ** exponent;
  if (Object.is(power, Math.fround(wanted))) return true;
  return Math.abs(exponent) < 128 && Math.abs(power - wanted) <= 2 ** (Math.floor(exponent) - 22);
}

/** The input holds the exponents and then three operands for each case; the output the powers and then the cases' results. */
function shaderBody(cases: readonly Case[]): string {
  const load = (index: string): string => `bitcast<f32>(input[p.start + ${index}])`;
  const store = (index: string, value: string): string => `atomicStore(&output[${index}], bitcast<u32>(${value}));`;
  const lines = cases.map(({ expression }, at) => {
    const value = expression.replace(/\$(\d)/g, (_, operand) => load(`${EXP2_SAMPLES + 3 * at + Number(operand)}`));
    return store(`${EXP2_SAMPLES + at}`, value);
  });
  return [store('index', `exp2(${load('index')})`), 'if (index > 0) { return; }', ...lines].join('\n');
}

/** Never rejects: a device that cannot answer is taken to promise nothing. */
export async function probeArithmetic({ recorder, staging }: Gpu): Promise<Arithmetic> {
  const exponents = exponentsToTry();
  const fma = fmaCases();
  const minMax = minMaxCases();
  const cases = [...fma, ...minMax];
  const input = Uint32Array.from([...new Uint32Array(exponents.buffer), ...cases.flatMap(({ operands }) => operands)]);
  const results = new Float32Array(EXP2_SAMPLES + cases.length);
  const probe = (): void => {
    const output = staging.scratch('transfers', results.byteLength);
    const shader = new WordShader(recorder, 'arithmetic probe', ['start'], shaderBody(cases));
    shader.run(recorder.ring, output, EXP2_SAMPLES, (offset) => [offset / 4], new Uint8Array(input.buffer));
    staging.downloadStart(output, results.byteLength, (bytes) => new Uint8Array(results.buffer).set(bytes));
  };
  await recorder.perform(probe).catch(() => results.fill(0));

  const passes = (each: Case): boolean => results[EXP2_SAMPLES + cases.indexOf(each)] === each.expected;
  const fusedMad = fma.every(passes);
  const fineExp2 = fusedMad && exponents.every((exponent, at) => isWithinTwoUlp(results[at], exponent));
  return { fusedMad, fineExp2, minMaxIgnoreNan: minMax.every(passes) };
}
