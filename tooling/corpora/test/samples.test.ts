import { validateEveryPass } from '@texelcl/compiler/internal';
import {
  chromium,
  darktable,
  describeOnDevices,
  describeWith,
  failuresOf,
  openContext,
  piglit,
  pocl,
} from '@texelcl/test-support';
import { expect, it, onTestFinished } from 'vitest';
import { buildProgramFile, inPage, onContext, openBuildPage } from '../src/darktable/build';
import { compareProgramFile } from '../src/darktable/differential';
import { runPiglitFile } from '../src/piglit/run';
import { listTestFiles } from '../src/piglit/test-file';

/** Every nth of piglit's files. A software GPU takes ten times as long over one. */
const PIGLIT_STEP = { cpu: 9, webgpu: 47 };

describeWith(piglit, 'a sample of piglit', (corpus) => {
  describeOnDevices('passes', (device) => {
    it.each(listTestFiles(corpus).filter((_, index) => index % PIGLIT_STEP[device.name] === 2))('%s', async (file) => {
      const results = await runPiglitFile(device.context, corpus, file);
      expect(results.length).toBeGreaterThan(0);
      expect(failuresOf(results)).toEqual([]);
    });
  });
});

describeWith([darktable, pocl], 'a sample of darktable', (corpus) => {
  describeOnDevices('matches PoCL', (device) => {
    it.each(['sharpen.cl', 'rgbcurve.cl'])('%s', async (file) => {
      const [reference, checker] = [await openContext('pocl'), await openContext('cpu')];
      onTestFinished(() => Promise.all([reference.dispose(), checker.dispose()]));
      const results = await compareProgramFile({ tested: device.context, reference, checker }, corpus, file);
      expect(failuresOf(results)).toEqual([]);
      expect(results.map(({ status }) => status)).toEqual(results.map(() => 'pass'));
      expect(results.length).toBeGreaterThan(0);
    });
  });
});

describeWith(darktable, "darktable's kernels", (corpus) => {
  describeOnDevices('have valid IR after every pass', (device) => {
    it.each(['bilateral.cl', 'nlmeans.cl'])('%s', async (file) => {
      onTestFinished(validateEveryPass());
      const results = await buildProgramFile(onContext(device.context), corpus, file);
      expect(results.length).toBeGreaterThan(0);
      expect(failuresOf(results)).toEqual([]);
    });
  });
});

describeWith([darktable, chromium], "darktable's kernels with the most bindings", (corpus) => {
  it("build within Chromium's limits", async () => {
    const page = await openBuildPage();
    onTestFinished(() => page.close());
    const results = await buildProgramFile(inPage(page), corpus, 'guided_filter.cl');
    expect(results.map(({ name }) => name)).toContain('guided_filter_variances');
    expect(failuresOf(results)).toEqual([]);
  });
});
