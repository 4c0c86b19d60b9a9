/** The sub-tests that expect what the specification does not give. piglit's own runner is too loose to notice most. */

import type { SubTest } from './test-file';
import { encode } from './values';

export interface Erratum {
  /** Matches `file: sub-test`. */
  readonly tests: RegExp;
  readonly cause: string;
  /** The output lists `cases` results, each repeated for every lane, and the one at `index` should be `value`. */
  readonly correction?: { readonly index: number; readonly cases: number; readonly value: number };
}

const INF = Number.POSITIVE_INFINITY;

export const ERRATA: readonly Erratum[] = [
  {
    tests: /builtin-float-copysign-/,
    cause: 'copysign(-4, NaN) is 4, not NaN',
    correction: { index: 5, cases: 9, value: 4 },
  },
  { tests: /builtin-float-fmod-/, cause: 'fmod(3, inf) is 3, not NaN', correction: { index: 5, cases: 6, value: 3 } },
  {
    tests: /builtin-float-pow-/,
    cause: 'pow(2147483647, -inf) is 0, not inf',
    correction: { index: 5, cases: 6, value: 0 },
  },
  {
    tests: /builtin-float-tgamma-/,
    cause: 'tgamma(0) is inf, not NaN',
    correction: { index: 3, cases: 6, value: INF },
  },
  {
    tests: /fdiv-modifiers-f(32|64)\.cl: fdiv 4\.0, y$/,
    cause: '4 / 0 is inf, not NaN',
    correction: { index: 10, cases: 12, value: INF },
  },
  {
    tests: /amdgcn-f32-inline-immediates\.cl: add integer 64$/,
    cause: '-cl-denorms-are-zero allows a subnormal to be flushed, and does not require it',
    correction: { index: 0, cases: 10, value: 64 * 2 ** -149 },
  },
  { tests: /constant-load\.cl: constant load global write int$/, cause: 'it stores 8 bytes in a buffer of 4' },
  { tests: /pyrit-wpa-psk\.cl: Full$/, cause: 'it stores 40 bytes in a buffer of 32' },
];

/** The sub-test as it should have been written. One whose behaviour is undefined expects nothing. */
export function corrected(test: SubTest, { correction }: Erratum): SubTest {
  const [output] = test.outputs;
  if (!correction || !('bytes' in output)) return { ...test, inputs: [...test.outputs, ...test.inputs], outputs: [] };
  const bytes = output.bytes.slice();
  const caseBytes = bytes.length / correction.cases;
  bytes.set(encode(output.type, caseBytes / output.type.bytes, [correction.value]), correction.index * caseBytes);
  return { ...test, outputs: [{ ...output, bytes }] };
}
