import { expect, it } from 'vitest';
import { parseConfiguration } from '../src/piglit/test-file';
import { compare, encode, parseLane, parseType } from '../src/piglit/values';

it('reads comments, continued lines, defaults and repeated values', () => {
  const { tests } = parseConfiguration(`
    [config]
    kernel_name: shared # a comment
    [test]
    name: first
    arg_out: 1 buffer uchar3[2] repeat 1 \\
             0xff tolerance 2
    arg_in: 0 float -0x1.8p1`);
  expect(tests).toMatchObject([
    {
      name: 'first',
      settings: { kernel_name: 'shared' },
      inputs: [{ index: 0, kind: 'value', bytes: Uint8Array.of(0, 0, 0x40, 0xc0) }],
      outputs: [{ index: 1, bytes: Uint8Array.of(1, 255, 1, 0, 255, 1, 255, 0), tolerance: { amount: 2, ulp: false } }],
    },
  ]);
});

it.each([
  ['float', '0x1.000004p0', '1', 2, true, true],
  ['float', '0x1.000006p0', '1', 2, true, false],
  ['float', '3', '2', 2, false, false],
  ['float', '0.55', '0.5', 0.1, false, true],
  ['float', '-0', '0', 0, false, true],
  ['float', '-nan', 'NaN', 0, false, true],
  ['float', '1', 'nan', 16, true, false],
  ['float', 'nan', '1', 16, true, false],
  ['float', '3.4e38', 'inf', 16, true, false],
  ['long', '0x7fffffffffffffff', '0x7ffffffffffffffe', 0, false, false],
  ['char', '255', '0', 1, false, true],
])('judges %s %s against %s within %d', (name, got, wanted, amount, ulp, passes) => {
  const type = parseType(name);
  const [actual, expected] = [got, wanted].map((text) => encode(type, 1, [parseLane(text, type)]));
  expect(compare(type, actual, expected, { amount, ulp }) === undefined).toBe(passes);
});
