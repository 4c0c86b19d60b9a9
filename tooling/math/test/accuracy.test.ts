import { describeOnDevices, failuresOf } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { MATH_FUNCTIONS } from '../src/functions';
import { DOUBLE, FLOAT, HALF } from '../src/precision';
import { sweep } from '../src/sweep';

/** The other functions of `half` only round `float`'s result. */
const OWN_HALF_CODE = /^(exp|fma|fract|frexp|ldexp|nextafter|sincos|copysign|fmax|rint)\(/;

/** Software double runs the CPU's code for each function, which takes a software GPU up to seconds to compile. */
const SOFTWARE_DOUBLE_SAMPLE = /^(exp|log|sincos|ldexp|round)\(/;

describeOnDevices('math functions', (device) => {
  // On WebGPU, relaxed functions are the adapter's own.
  it.each(MATH_FUNCTIONS.filter(({ relaxed }) => !relaxed || device.name === 'cpu'))(
    '$call is within $ulp ulp',
    async (f) => {
      const doubles = device.name === 'cpu' || SOFTWARE_DOUBLE_SAMPLE.test(f.call) ? [DOUBLE] : [];
      const precisions = [FLOAT, ...doubles, ...(OWN_HALF_CODE.test(f.call) ? [HALF] : [])];
      const options = { samples: 600, seed: 1 };
      const results = await sweep(device.context, f, { ...options, widths: [1], precisions });
      // Compiling is most of the time, and most of all on a software GPU.
      if (device.name === 'cpu') {
        results.push(...(await sweep(device.context, f, { ...options, widths: [3], precisions: [FLOAT] })));
      }
      expect(results.length).toBeGreaterThan(0);
      expect(failuresOf(results)).toEqual([]);
    },
  );

  it.each(['asinh(x)', 'acosh(x)'])('%s keeps its accuracy where it turns into a logarithm', async (call) => {
    const f = { ...MATH_FUNCTIONS.find((each) => each.call === call), range: [2 ** 30, 2 ** 40] };
    expect(failuresOf(await sweep(device.context, f, { samples: 2000, seed: 1, widths: [1] }))).toEqual([]);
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
