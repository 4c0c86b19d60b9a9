import { describeOnDevices } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { caseSource, LANGUAGE_CASES } from './language-cases';

describeOnDevices(
  'the language',
  (device) => {
    it.each(Object.entries(LANGUAGE_CASES))('%s', async (_, languageCase) => {
      const { context } = device;
      const program = await context.buildProgram(caseSource(languageCase), { options: '-w' });
      const o = context.createBuffer({ data: new Int32Array(32) });
      const n = context.createBuffer({ data: Int32Array.from({ length: 16 }, (_, index) => index) });
      context.queue.run(program.kernel('test'), { o, n }, { global: 1 });
      const result = await context.queue.readBuffer(o, { into: new Int32Array(32) });
      expect([...result]).toEqual(Array.from({ length: 32 }, (_, index) => languageCase.expected[index] ?? 0));
    });
  },
  ['cpu', 'webgpu', 'pocl'],
);
