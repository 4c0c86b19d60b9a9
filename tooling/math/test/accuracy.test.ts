import { describeOnDevices, failuresOf } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { MATH_FUNCTIONS } from '../src/functions';
import { DOUBLE, FLOAT, HALF } from '../src/precision';
import { sweep } from '../src/sweep';

/** The other functions of `half` only round `float`'s result. */
const OWN_HALF_CODE = /^(exp|fma|fract|frexp|ldexp|nextafter|sincos|copysign|fmax|rint)\(/;

describeOnDevices('math functions', (device) => {
  it.each(MATH_FUNCTIONS)('$call is within $ulp ulp', async (f) => {
    const precisions = [FLOAT, DOUBLE, ...(OWN_HALF_CODE.test(f.call) ? [HALF] : [])];
    // The GPU compiles for longer than it computes, and the less the fewer lanes there are.
    const widths = device.name === 'cpu' ? [1, 3] : [1];
    const results = await sweep(device.context, f, { samples: 1000, seed: 1, widths, precisions });
    expect(results.length).toBeGreaterThan(0);
    expect(failuresOf(results)).toEqual([]);
  });

  it('fails a function that is further off than its bound', async () => {
    const exp = MATH_FUNCTIONS.find(({ call }) => call === 'exp(x)');
    const options = { samples: 1000, seed: 1, widths: [1], precisions: [FLOAT] };
    const [result] = await sweep(
      device.context,
      { ...exp, call: 'as_float(as_int(exp(x)) ^ (x > 1 && x < 2 ? 4 : 0))' },
      options,
    );
    expect(result.reason).toMatch(/^[3-5]\.\d+ ulp of 3/);
  });
});
