import { validateEveryPass } from '@texelcl/compiler/internal';
import { CORRECT_KERNELS, describeOnDevices, faultyLine, MISTAKES, runMistake } from '@texelcl/test-support';
import { afterAll, expect, it } from 'vitest';

afterAll(validateEveryPass());

describeOnDevices(
  'the checker',
  (device) => {
    const check = async (text, options = true) =>
      (await runMistake(device.context, text, { check: options })).map(
        ({ kind, location }) => `${kind} on line ${location?.line}`,
      );

    for (const [kind, texts] of Object.entries(MISTAKES))
      it.each(texts)(`names ${kind}, and no other kind, in %j`, async (text) => {
        const found = await check(text);
        expect(found).toContain(`${kind} on line ${faultyLine(text)}`);
        expect(found.filter((each) => !each.startsWith(kind))).toEqual([]);
      });

    it.each(Object.entries(CORRECT_KERNELS))('finds nothing in %s', async (_, text) => {
      expect(await check(text)).toEqual([]);
    });

    it('reports writes of one value to one place, if it is asked', async () => {
      const text = 'if (v > 0.5f) counts[0] = 1; // !';
      expect(await check(text, { enable: ['same-value-race'] })).toEqual([
        `same-value-race on line ${faultyLine(text)}`,
      ]);
    });

    it('says where a NaN was made, and not where it was passed on, if it is asked', async () => {
      const text = 'float root = sqrt(v - 0.5f); // !\n out[i] = 2 * root + 1;';
      expect(await check(text)).toEqual([]);
      expect(await check(text, { enable: ['non-finite-result'] })).toEqual([
        `non-finite-result on line ${faultyLine(text)}`,
      ]);
    });
  },
  ['cpu'],
);
