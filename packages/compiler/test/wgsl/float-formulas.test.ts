import { describeOnDevices, seededRandom } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { drawFormula, wrongFormulas } from './float-formulas';

const random = seededRandom(1);
const FORMULAS = Array.from({ length: 80 }, () => drawFormula(random));

describeOnDevices('random float formulas', (device) => {
  it("give IEEE 754's results", async () => {
    expect(await wrongFormulas(device.context, FORMULAS)).toEqual([]);
  });

  it('do not, once the build options allow algebra', async () => {
    expect(await wrongFormulas(device.context, FORMULAS, '-cl-fast-relaxed-math')).not.toEqual([]);
  });
});
