import { describe, expect, test } from 'vitest';
import { measureAgreement } from '../src/agreement';

describe('agreement', () => {
  const agree = (type, Type, actual, expected, bound = {}) =>
    measureAgreement(
      { kind: 'image', memory: { format: { order: 'R', type } } },
      ...[actual, expected].map((values) => new Uint8Array(Type.from(values).buffer)),
      bound,
    );

  test('floats may differ by 1e-4 of max(1, |value|), and NaN matches only NaN', () => {
    expect(
      agree('FLOAT', Float32Array, [0.00009, 1000.09, Number.NaN, Infinity], [0, 1000, Number.NaN, Infinity]).matches,
    ).toBe(true);
    for (const [actual, expected] of [
      [0.00011, 0],
      [1000.11, 1000],
      [Number.NaN, 1],
      [1, Number.NaN],
      [1, Infinity],
    ]) {
      expect(agree('FLOAT', Float32Array, [7, actual], [7, expected])).toMatchObject({
        matches: false,
        beyond: 1,
        first: { index: 1 },
      });
    }
  });

  test('integers are equal, and only normalised ones get the codes of a bound', () => {
    expect(agree('UNORM_INT8', Uint8Array, [5], [6]).matches).toBe(false);
    expect(agree('UNORM_INT8', Uint8Array, [5, 9], [6, 7], { codes: 1 })).toMatchObject({ beyond: 1, worst: 2 });
    expect(agree('UNSIGNED_INT8', Uint8Array, [5], [6], { codes: 1 }).matches).toBe(false);
  });
});
