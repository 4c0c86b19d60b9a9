import { join } from 'node:path';
import { type Comparison, compareJob, comparisonText } from '@texelcl/diagnose';
import { encodeImage } from '@texelcl/image-io';
import { buildJob } from '@texelcl/jobs';
import { openDevice } from '../../devices';
import { UsageError } from '../../errors';
import { writeOutput } from '../../files';
import { buildOptionsOf, jobFromCommandLine } from '../../job-from-flags';
import { execute } from '../../run/execute';
import { print, printJson, warn } from '../../terminal';
import type { CompareFlags } from './flags';

export async function compareCommand(paths: readonly string[], flags: CompareFlags): Promise<void> {
  if (flags.device.length !== 2)
    throw new UsageError('compare takes --device twice, such as --device cpu --device webgpu');
  const loaded = await jobFromCommandLine(paths, flags);
  const build = buildOptionsOf(flags);
  // Every kernel runs several times, so what it prints is dropped.
  const quiet = { threads: flags.threads, onPrintf: () => {}, onReport: () => {} };
  const contexts = [await openDevice(flags.device[0], quiet), await openDevice(flags.device[1], quiet)] as const;
  const checker = contexts.find(({ device }) => device.backend === 'cpu') ?? (await openDevice('cpu', quiet));
  const comparison = await compareJob(loaded, contexts, { ...build, checker, onWarning: warn });
  await execute(await buildJob(loaded, contexts[0], build), { alsoOn: contexts });
  const files = await saveEvidence(comparison, flags.outDir);

  if (flags.json) {
    const withoutData = JSON.parse(
      JSON.stringify(comparison, (key, value) => (key === 'heatMap' || key === 'files' ? undefined : value)),
    );
    printJson({ ...withoutData, files });
  } else {
    print(comparisonText(comparison));
    for (const file of files.heatMaps) print(`heat map: ${file}`);
    if (files.minimalCase) {
      const reproduces = comparison.decisiveStep?.finding?.minimalCase?.reproduces;
      print(`minimal case: ${files.minimalCase}, which ${reproduces ? 'fails' : 'does not fail'} on that device alone`);
    }
  }
  if (comparison.verdict !== 'identical' && comparison.verdict !== 'legal') process.exitCode = 1;
}

async function saveEvidence(
  { outputs, decisiveStep }: Comparison,
  folder: string,
): Promise<{ heatMaps: string[]; minimalCase?: string }> {
  const heatMaps: string[] = [];
  for (const { object, heatMap } of outputs) {
    if (!heatMap) continue;
    const file = join(folder, `${object.replace(/[^\w-]/g, '_')}-heat-map.png`);
    await writeOutput(file, await encodeImage(heatMap, file));
    heatMaps.push(file);
  }
  const minimal = decisiveStep?.finding?.minimalCase;
  for (const [name, data] of Object.entries(minimal?.files ?? {})) await writeOutput(join(folder, 'case', name), data);
  return { heatMaps, minimalCase: minimal && join(folder, 'case', 'job.json') };
}
