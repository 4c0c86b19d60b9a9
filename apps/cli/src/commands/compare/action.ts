import { join, parse } from 'node:path';
import { type Comparison, compareJob, comparisonText } from '@texelcl/diagnose';
import { encodeImage } from '@texelcl/image-io';
import { buildJob } from '@texelcl/jobs';
import { openDevice } from '../../devices';
import { UsageError } from '../../errors';
import { writeOutput } from '../../files';
import { buildOptionsOf, jobFromCommandLine } from '../../job-from-flags';
import { expandBatch } from '../../run/batch';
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
  const built = await buildJob(loaded, contexts[0], build);
  const items = await expandBatch(loaded, built, flags.arg);
  const results: object[] = [];
  for (const { input = '', mapPath } of items) {
    const comparison = await compareJob(loaded, contexts, { ...build, checker, mapPath, onWarning: warn });
    await execute(built, { alsoOn: contexts, mapPath });
    const files = await saveEvidence(
      comparison,
      items.length > 1 ? join(flags.outDir, parse(input).name) : flags.outDir,
    );
    if (comparison.verdict !== 'identical' && comparison.verdict !== 'legal') process.exitCode = 1;
    if (flags.json) results.push({ ...(items.length > 1 && { input }), ...withoutData(comparison), files });
    else
      print(
        [
          ...(items.length > 1 ? [`${input}:`] : []),
          comparisonText(comparison),
          ...evidenceLines(comparison, files),
        ].join('\n'),
      );
  }
  if (flags.json) printJson(items.length > 1 ? { comparisons: results } : results[0]);
}

interface Evidence {
  readonly heatMaps: readonly string[];
  readonly minimalCase?: string | undefined;
  readonly reproducer?: string | undefined;
}

function withoutData(comparison: Comparison): object {
  return JSON.parse(
    JSON.stringify(comparison, (key, value) => (key === 'heatMap' || key === 'files' ? undefined : value)),
  );
}

function evidenceLines({ decisiveStep }: Comparison, { heatMaps, minimalCase, reproducer }: Evidence): string[] {
  const fails = decisiveStep?.finding?.minimalCase?.reproduces ? 'fails' : 'does not fail';
  return [
    ...heatMaps.map((file) => `heat map: ${file}`),
    ...(minimalCase ? [`minimal case: ${minimalCase}, which ${fails} on that device alone`] : []),
    ...(reproducer ? [`the same in C: cc ${reproducer} -lOpenCL`] : []),
  ];
}

async function saveEvidence({ outputs, decisiveStep }: Comparison, folder: string): Promise<Evidence> {
  const heatMaps: string[] = [];
  for (const { object, heatMap } of outputs) {
    if (!heatMap) continue;
    const file = join(folder, `${object.replace(/[^\w-]/g, '_')}-heat-map.png`);
    await writeOutput(file, await encodeImage(heatMap, file));
    heatMaps.push(file);
  }
  const files = decisiveStep?.finding?.minimalCase?.files ?? {};
  const pathOf = (name: string): string | undefined => (name in files ? join(folder, 'case', name) : undefined);
  for (const [name, data] of Object.entries(files)) await writeOutput(join(folder, 'case', name), data);
  return { heatMaps, minimalCase: pathOf('job.json'), reproducer: pathOf('reproducer.c') };
}
