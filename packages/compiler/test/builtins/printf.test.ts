import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { checkProgram } from '@texelcl/compiler';
import { describeWith, pocl, program, seededRandom } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { formatFloat, formatInteger } from '../../src/builtins/printf/numbers';
import { PRINTF_TEXT } from './printf-cases';

describeWith(pocl, 'the printf cases', () => {
  it('are what PoCL prints', () => {
    const script = fileURLToPath(new URL('printf-on-pocl.ts', import.meta.url));
    expect(execFileSync(process.execPath, ['--import', 'tsx', script], { encoding: 'utf8' })).toBe(PRINTF_TEXT);
  });
});

describeWith(program('printf', 'coreutils'), 'numbers', (printf) => {
  it("are formatted as the C library's printf formats them", () => {
    const random = seededRandom(5);
    const cases = Array.from({ length: 3000 }, () => {
      const letter = random.pick([...'dioxXfeEgG']);
      const flags = [...'-+ 0#']
        .filter((flag) => random.float() < 0.2 && !(flag === '#' && /[dig]/i.test(letter)))
        .join('');
      const style = { letter, flags, width: random.int(1, 14), precision: random.pick([undefined, 0, 1, 3, 9, 120]) };
      const format = `%${flags}${style.width}${style.precision === undefined ? '' : `.${style.precision}`}${letter}`;
      const whole = random.int(0, 2 ** random.int(0, 24)) * (/[oxX]/.test(letter) ? 1 : random.pick([1, -1]));
      if (/[dioxX]/.test(letter)) return { format, argument: `${whole}`, ours: formatInteger(BigInt(whole), style) };
      const power = random.pick([-1, -3, -10, -24, random.int(-1000, 990)]);
      const argument = `${whole < 0 ? '-' : ''}0x${Math.abs(whole).toString(16)}p${power}`;
      return { format, argument, ours: formatFloat((whole + 0) * 2 ** power, style) };
    });
    const args = [cases.map(({ format }) => format).join('\n'), ...cases.map(({ argument }) => argument)];
    const theirs = execFileSync(printf, args, { encoding: 'utf8', env: { LC_ALL: 'C' } }).split('\n');
    expect(cases.filter(({ ours }, index) => ours !== theirs[index])).toEqual([]);
  });
});

it.each([
  [1, undefined, 'a', '', '0x1p+0'],
  [-0.1, undefined, 'a', '', '-0x1.999999999999ap-4'],
  [1.5, 0, 'a', '', '0x2p+0'],
  [255.5, 3, 'A', '', '0X1.FF0P+7'],
  [0, undefined, 'a', '#', '0x0.p+0'],
  [100, undefined, 'g', '#', '100.000'],
])('formats %d with precision %s as %%%s', (value, precision, letter, flags, text) => {
  expect(formatFloat(value, { precision, letter, flags, width: 0 })).toBe(text);
});

it.each([
  ['"%d", 1.0f', "'%d' takes one integer"],
  ['"%f", (float4)0', "'%f' takes one float"],
  ['"%v4hlf", (float2)0', "'%v4hlf' takes a vector of 4 floats"],
  ['"%s", 1', "'%s' takes a string"],
  ['"%d %d", 1', "'%d' has no argument"],
  ['"%d", 1, 2', 'the format does not use this argument'],
  ['"50%!"', "'%!' does not start a conversion; write '%%' for a percent sign"],
])('warns about printf(%s)', (args, message) => {
  expect(checkProgram(`kernel void f() { printf(${args}); }`)).toMatchObject([{ severity: 'warning', message }]);
});
