/** The long run. See this package's README. */

import { count, darktable, required } from '@texelcl/test-support';
import { Option, program } from 'commander';
import { HOSTS } from '../../../packages/gpu-backend/test/hosts';
import { collectShaders, refusedBy } from './check';
import { darktableSources, exampleSources, randomSources, testCaseSources } from './sources';

const HOST_NAMES = ['Deno', 'Firefox'];

const { args: filters } = program
  .name('naga')
  .description(
    "checks that Firefox and Deno accept the shaders of darktable's kernels, the examples and random programs",
  )
  .argument('[filters...]', 'take the sources whose name contains one of these')
  .option('--random <programs>', 'how many random programs', count, 500)
  .addOption(new Option('--hosts <names...>', 'where to check').choices(HOST_NAMES).default(HOST_NAMES))
  .parse();
const { random, hosts } = program.opts<{ random: number; hosts: string[] }>();
for (const need of hosts.flatMap((name) => HOSTS[name].needs)) required(need);

// A kernel from the cache would not go through the passes.
process.env.TEXELCL_CACHE = 'off';
const all = [
  ...darktableSources(required(darktable)),
  ...exampleSources(),
  ...testCaseSources(),
  ...randomSources(random),
];
const sources = all.filter(({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
if (sources.length === 0) program.error('no source matches', { exitCode: 2 });

const { shaders, failures } = await collectShaders(sources);
report(failures, `${sources.length - failures.length} of ${sources.length} sources gave ${shaders.length} shaders`);
for (const host of hosts) {
  const refused = await refusedBy(host, shaders);
  report(refused, `${host} accepts ${shaders.length - refused.length} of ${shaders.length}`);
}
// Dawn keeps a process alive.
process.exit();

function report(faults: readonly string[], summary: string): void {
  for (const fault of faults) console.log(`FAIL ${fault}`);
  console.log(summary);
  if (faults.length > 0) process.exitCode = 1;
}
