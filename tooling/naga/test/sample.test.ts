import { describeWith, longRun, webgpu } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { HOSTS } from '../../../packages/gpu-backend/test/hosts';
import { type Collected, collectShaders, refusedBy } from '../src/check';
import { exampleSources, randomSources, testCaseSources } from '../src/sources';

/** Tint takes it. */
const REFUSED_BY_NAGA = {
  name: 'an index that is constant behind a let',
  code: '@compute @workgroup_size(1) fn main() { var a: array<i32, 4>; let at = 4; a[at] = 1; }',
};

let collecting: Promise<Collected> | undefined;

function sample(): Promise<Collected> {
  const examples = exampleSources().filter(({ name }) => /(blur|histogram)\.(cl|json)$/.test(name));
  collecting ??= collectShaders([...testCaseSources(), ...examples, ...randomSources(12)]);
  return collecting;
}

for (const host of ['Deno', 'Firefox']) {
  describeWith([longRun, webgpu, ...HOSTS[host].needs], host, () => {
    it('accepts a sample of our shaders, and not every shader', async () => {
      const { shaders, failures } = await sample();
      expect(failures).toEqual([]);
      expect(shaders.length).toBeGreaterThan(70);
      const refused = await refusedBy(host, [...shaders, REFUSED_BY_NAGA]);
      expect(refused).toEqual([expect.stringMatching(/behind_a_let\.wgsl: .*index 4/s)]);
    });
  });
}
