/** Asks the device what WGSL leaves open, and what makes `fma`, `fmin`, `fmax` and `exp2` one instruction each. */
import type { Gpu } from '../memory/gpu';
import { WordShader } from '../memory/word-shader';

export interface Arithmetic {
  readonly fusedMad: boolean;
  readonly fineExp2: boolean;
  readonly minMaxIgnoreNan: boolean;
}

// The operands come from memory, so that the shader compiler cannot work out the answers itself.
const BODY = `
  atomicStore(&output[2 + index], bitcast<u32>(exp2(bitcast<f32>(input[p.exponents + index]))));
  if (index > 0) { return; }
  let e = bitcast<f32>(p.nearOne);
  let nan = bitcast<f32>(p.nan);
  let chosen = bitcast<vec4u>(vec4f(min(nan, e), min(e, nan), max(nan, e), max(e, nan)));
  let withConstant = bitcast<vec4u>(vec4f(min(nan, 1.0), min(1.0, nan), max(nan, 1.0), max(1.0, nan)));
  atomicStore(&output[0], u32(fma(e, e, -bitcast<f32>(p.square)) != 0.0));
  atomicStore(&output[1], u32(all(chosen == vec4u(p.nearOne)) && all(withConstant == vec4u(0x3f800000))));`;

/** The square of the first differs from the second by 2^-24, which only a fused operation keeps. */
const OPERANDS = [...new Uint32Array(Float32Array.of(1 + 2 ** -12, 1 + 2 ** -11).buffer), 0x7fc00000];
const EXP2_SAMPLES = 512;
const RESULT_BYTES = 4 * (2 + EXP2_SAMPLES);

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

/** Never rejects: a device that cannot answer is taken to promise nothing. */
export async function probeArithmetic({ recorder, staging }: Gpu): Promise<Arithmetic> {
  const exponents = exponentsToTry();
  let answers = new Uint32Array(RESULT_BYTES / 4);
  const probe = (): void => {
    const output = staging.scratch('transfers', RESULT_BYTES);
    new WordShader(recorder, 'arithmetic probe', ['nearOne', 'square', 'nan', 'exponents'], BODY).run(
      recorder.ring,
      output,
      EXP2_SAMPLES,
      (offset) => [...OPERANDS, offset / 4],
      new Uint8Array(exponents.buffer),
    );
    staging.download(
      RESULT_BYTES,
      (buffer) => recorder.encoder().copyBufferToBuffer(output, 0, buffer, 0, RESULT_BYTES),
      (bytes) => {
        answers = new Uint32Array(bytes.slice().buffer);
      },
    );
  };
  await recorder.perform(probe).catch(() => answers.fill(0));
  const fusedMad = answers[0] === 1;
  const powers = new Float32Array(answers.buffer, 8);
  const fineExp2 = fusedMad && powers.every((power, index) => isWithinTwoUlp(power, exponents[index]));
  return { fusedMad, fineExp2, minMaxIgnoreNan: answers[1] === 1 };
}
