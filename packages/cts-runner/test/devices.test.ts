import { assess, renderText, runConformance } from '@texelcl/cts-runner';
import { createGpuBackend } from '@texelcl/gpu-backend';
import { createBackend, describeWith, pocl, webgpu } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';

/** On our own devices there is nothing to skip, and nothing unclear. */
async function expectAllToPass(options) {
  const report = await runConformance({ quick: true, ...options });
  expect(assess(report).counts.pass, renderText(report)).toBe(report.selected);
  expect(report.selected).toBeGreaterThan(0);
}

// `texelcl cts` runs the whole; these are even samples of it.
describe('the CPU back end', () => {
  it('passes a sixth of the quick run', () =>
    expectAllToPass({ createBackend: () => createBackend('cpu'), shard: { index: 1, count: 6 } }));
  it('gives every error code', () =>
    expectAllToPass({ createBackend: () => createBackend('cpu'), queries: ['errors'] }));
});

describeWith(webgpu, 'the WebGPU back end', () => {
  it('passes a thirteenth of the quick run', () =>
    expectAllToPass({ createBackend: () => createBackend('webgpu'), shard: { index: 2, count: 13 } }));
  it('passes reads and writes with the WGSL that is exported', () =>
    expectAllToPass({
      createBackend: () => createGpuBackend({ specialize: false }),
      queries: ['read:sampler:type=2d,format=RG*', 'write:format:type=2d,format=*A/*'],
    }));
});

describeWith(pocl, 'PoCL', () => {
  it('passes what it gets right, and is blamed for its border alpha', async () => {
    const queries = [
      'read:sampler:format=R*/FLOAT,type=2d,coords=int,addressing=clamp',
      'transfer:format:format=RGBA/FLOAT',
      'map:image:format=RGBA/FLOAT,type=3d',
    ];
    const report = await runConformance({ createBackend: () => createBackend('pocl'), queries });
    expect(report.device.driver).toContain('Portable Computing Language');
    const statusOf = (format) =>
      report.results.filter(({ query }) => query.includes(`=${format}/`)).map(({ status }) => status);
    expect(new Set(statusOf('RGBA'))).toEqual(new Set(['pass']));
    expect(report.results[0]).toMatchObject({ query: expect.stringContaining('format=R/FLOAT'), status: 'fail' });
  });
});
