import { compileProgram } from '@texelcl/compiler';
import { targetLanguage } from '@texelcl/compiler/internal';
import { describeOnDevices } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { FAULTS, runFault } from './faults';

describeOnDevices('faults that are mended', (device) => {
  it.each(Object.entries(FAULTS))('%s', async (_, fault) => {
    expect(await runFault(device.context, fault)).toEqual(fault.expected);
  });

  it.each(['a return', 'a break', 'a continue', 'a goto'])('constant stores after %s, unoptimised', async (exit) => {
    const fault = FAULTS[`constant stores after ${exit}`];
    expect(await runFault(device.context, fault, { disableOptimizations: ['all'] })).toEqual(fault.expected);
  });
});

describe('a function that nothing calls does not change the type of 1.0', () => {
  it.each([
    ['with cl_khr_fp64', targetLanguage('webgpu', { fp64: true }), 8],
    ['without it', targetLanguage('webgpu'), 4],
  ])('on a device %s', (_, profile, bytes) => {
    for (const before of ['', 'void unused(double x) {}']) {
      const source = `${before} kernel void k() { _Static_assert(sizeof(1.0) == ${bytes}, ""); }`;
      expect(() => compileProgram(source, { profile })).not.toThrow();
    }
  });
});
