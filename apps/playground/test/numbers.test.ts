import { expect, it } from 'vitest';
import { parseSize } from '../src/arguments/size-text';
import { floatNumber, parseNumber, shortNumber } from '../src/ui/numbers';

it.each([
  [12345.678, '12345.7'],
  [1.00004, '1.00004'],
  [0.0012345, '0.001234'],
  [0.00001234, '1.234e-5'],
  [4294967295, '4294967295'],
  [Number.NaN, 'NaN'],
])('shortens %f to %s, which does not pass for a whole number', (value, text) => {
  expect(shortNumber(value)).toBe(text);
});

it.each([0.1, 12345.678, 1.00004, 1 / 3, 1e-40, 3e38, 16777216])(
  'writes the float %f so that it reads back',
  (value) => {
    expect(Math.fround(Number(floatNumber(Math.fround(value))))).toBe(Math.fround(value));
  },
);

it.each([
  ['0.5f', 0.5],
  ['-1e-3F', -0.001],
  ['0x1f', 31],
  ['NaN', Number.NaN],
  ['-inf', Number.NEGATIVE_INFINITY],
  ['0,5', undefined],
  ['', undefined],
])('reads "%s" as %f', (text, value) => {
  expect(parseNumber(text)).toBe(value);
});

it.each([
  ['640 X 480', [640, 480]],
  ['8,8,2', [8, 8, 2]],
  ['src.width / 2 × 4', ['src.width / 2', '4']],
  ['src.width x src.height', 'src.width x src.height'],
  ['2 * 8', '2 * 8'],
])('reads the size "%s"', (text, size) => {
  expect(parseSize(text)).toEqual(size);
});
