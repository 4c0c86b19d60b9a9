import { compileProgram } from '@texelcl/compiler';
import { emitWasm, type Variant } from '@texelcl/compiler/internal';
import { expect, it } from 'vitest';

const VARIANT: Variant = { args: [{ kind: 'buffer', allocation: 0 }, { kind: 'value' }], localSize: [64, 1, 1] };

function codeBytes(body: string, variant: Variant = VARIANT): number {
  const source = `kernel void k(global int *o, int a) { local int t[64]; int l = get_local_id(0), s = o[l]; ${body} o[l] = s; }`;
  return emitWasm(compileProgram(source).kernel('k'), variant, { sharedMemory: true }).bytes.length;
}

it.each(['a', 'o[99]'])('makes code in proportion to the barriers that depend on %s', (tested) => {
  const barriers = (count: number): string =>
    Array.from(
      { length: count },
      (_, at) => `if (${tested} > ${at}) { s += t[l]; t[l] = s; barrier(CLK_LOCAL_MEM_FENCE); }`,
    ).join('\n');
  expect(codeBytes(barriers(100)) / codeBytes(barriers(25))).toBeLessThan(1.5 * 4);
});

it('does not multiply the checks of a loop by unrolling it', () => {
  const sum = (side: number): string => `for (int n = 0; n < ${side}; n++) s += o[l + n] * t[n];`;
  const checked = { ...VARIANT, checked: true };
  expect(codeBytes(sum(25), checked) / codeBytes(sum(3), checked)).toBeLessThan(1.1);
});
