import { cCompiler, describeWith, longRun, pocl, program, pythonModule, webgpu } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { buildDriver } from '../../packaging/src/driver';
import { compareOutputs, inScratchFolder, peakSignalToNoise } from '../src/client';
import { darktable, developWithoutOpenCl } from '../src/darktable';
import { nativeDriver, ourDriver } from '../src/drivers';
import { ffmpeg } from '../src/ffmpeg';
import { opencv, pyopencl } from '../src/python';

const SAMPLES = [
  [ffmpeg, ['unsharp', 'overlay'], [program('ffmpeg')]],
  [opencv, ['GaussianBlur', 'sumElems', 'bitwise_not'], [pythonModule('cv2', 'python3-opencv')]],
  [pyopencl, ['sum', 'cumsum', 'images', 'user_event'], [pythonModule('pyopencl')]],
] as const;

for (const [client, cases, needs] of SAMPLES) {
  describeWith([pocl, webgpu, cCompiler, longRun, ...needs], client.name, (poclFile) => {
    it('launches its kernels on both our devices, and gets what it gets on PoCL', async () => {
      const outputsOn = (driver) => inScratchFolder((folder) => client.run(driver, folder, cases));
      const expected = outputsOn(nativeDriver('PoCL', poclFile));
      for (const device of ['cpu', 'webgpu']) {
        const results = compareOutputs(outputsOn(ourDriver(await buildDriver(), device, { compared: true })), expected);
        expect(results, device).toMatchObject(cases.map((name) => ({ name, agrees: true })));
      }
    });
  });
}

// A native driver takes minutes to build darktable's 36 programs, so here darktable's own code for the CPU is the judge.
describeWith(
  [webgpu, cCompiler, longRun, program('darktable-cli', 'darktable'), program('sqlite3'), program('clinfo')],
  'darktable',
  () => {
    it.each(['cpu', 'webgpu'])('develops a picture on %s as it does without OpenCL', async (device) => {
      const driver = ourDriver(await buildDriver(), device, { compared: true });
      const modules = ['exposure', 'tonecurve', 'colorzones', 'flip'];
      const [ours, expected] = inScratchFolder((folder) => [
        darktable.run(driver, folder, modules),
        developWithoutOpenCl(driver, folder),
      ]);
      expect(compareOutputs(ours, expected)).toMatchObject([{ name: 'an export with 10 modules', agrees: true }]);
    });
  },
);

describe('a comparison', () => {
  it('measures the error against the largest expected value', () => {
    expect(peakSignalToNoise([100, 1, 0, 0], [100, 0, 0, 0])).toBeCloseTo(46.02);
  });

  it.each([
    ['a wrong result', [1, 3], 'texelcl: launch 1: k'],
    ['a NaN', [1, Number.NaN], 'texelcl: launch 1: k'],
    ['a result of another length', [1], 'texelcl: launch 1: k'],
    ['no launch', [1, 2], ''],
    ['a refused call', [1, 2], 'texelcl: launch 1: k\ntexelcl: clBuildProgram: CL_BUILD_PROGRAM_FAILURE'],
  ])('fails %s', (_, values, log) => {
    expect(compareOutputs([{ name: 'a', values, log }], [{ name: 'a', values: [1, 2], log: '' }])[0].agrees).toBe(
      false,
    );
  });
});
