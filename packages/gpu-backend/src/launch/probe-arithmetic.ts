/** Asks the device two things that WGSL leaves open, and that make `fma`, `fmin` and `fmax` one instruction each. */
import type { Gpu } from '../memory/gpu';
import { WordShader } from '../memory/word-shader';

export interface Arithmetic {
  readonly fusedMad: boolean;
  readonly minMaxIgnoreNan: boolean;
}

// The operands come from memory, so that the shader compiler cannot work out the answers itself.
const BODY = `
  let e = bitcast<f32>(p.nearOne);
  let nan = bitcast<f32>(p.nan);
  let chosen = bitcast<vec4u>(vec4f(min(nan, e), min(e, nan), max(nan, e), max(e, nan)));
  let withConstant = bitcast<vec4u>(vec4f(min(nan, 1.0), min(1.0, nan), max(nan, 1.0), max(1.0, nan)));
  atomicStore(&output[0], u32(fma(e, e, -bitcast<f32>(p.square)) != 0.0));
  atomicStore(&output[1], u32(all(chosen == vec4u(p.nearOne)) && all(withConstant == vec4u(0x3f800000))));`;

/** The square of the first differs from the second by 2^-24, which only a fused operation keeps. */
const OPERANDS = [...new Uint32Array(Float32Array.of(1 + 2 ** -12, 1 + 2 ** -11).buffer), 0x7fc00000];
const RESULT_BYTES = 8;

/** Never rejects: a device that cannot answer is taken to promise nothing. */
export async function probeArithmetic({ recorder, staging }: Gpu): Promise<Arithmetic> {
  let answers = new Uint32Array(2);
  const probe = (): void => {
    const output = staging.scratch('transfers', RESULT_BYTES);
    new WordShader(recorder, 'arithmetic probe', ['nearOne', 'square', 'nan'], BODY).run(
      recorder.ring,
      output,
      1,
      () => OPERANDS,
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
  return { fusedMad: answers[0] === 1, minMaxIgnoreNan: answers[1] === 1 };
}
